//! Writes each address as one offset from a variable, and from a frame's variable if it lies in that frame.

use super::Translator;
use super::frames::FramePointer;
use crate::tree::{Expr, Kind, Offset, Step, Var};
use coroscope_ir::{Inst, InstData, Type, Value};

impl Translator<'_> {
    /// An offset from a constant offset is one offset.
    pub(super) fn offset(
        &self,
        data: &InstData,
        base: Value,
        terms: (i64, Vec<(Value, u64)>),
        element: Option<Type>,
    ) -> Expr {
        let ((bytes, indices), mut base) = (terms, self.operand(base));
        let mut offset =
            Offset { bytes, strides: indices.iter().map(|it| it.1).collect(), element, origin: data.origin };
        if let Kind::Offset(first) = &base.kind {
            let element = first.element.or(element.filter(|_| first.bytes == 0));
            offset = Offset { bytes: bytes.wrapping_add(first.bytes), element, origin: first.origin, ..offset };
            base = base.operands.remove(0);
        }
        if let Kind::Read(var) | Kind::Address(var) = base.kind
            && let Some((frame, bytes)) = self.inner_frames.get(&var).filter(|it| it.1.contains(&offset.bytes))
        {
            // The frame's own address says nothing about the slot that is meant.
            offset = Offset { bytes: offset.bytes - bytes.start, element: None, origin: data.origin, ..offset };
            base = self.graph.read(*frame);
        }
        let operands = [base].into_iter().chain(indices.iter().map(|&(index, _)| self.operand(index)));
        Expr::new(Kind::Offset(offset.into()), data.ty, operands.collect())
    }

    /// Notes the frame that a new variable leads to, if there is one. That gets a variable of its own, unless this
    /// one can be it.
    pub(super) fn find_frame(&mut self, var: Var, inst: Inst, steps: &mut Vec<Step>) {
        let Some(value) = self.graph.variables[var].value else { return };
        let Some(&FramePointer { coroutine, offset, size, is_whole }) = self.frames.get(&value) else { return };
        if is_whole {
            return self.graph.variables[var].frame = Some(coroutine);
        }
        let frame = self.graph.temporary(Type::PTR, None);
        self.graph.variables[frame].frame = Some(coroutine);
        let start = Offset { bytes: offset, strides: Vec::new(), element: None, origin: Default::default() };
        let address = Expr::new(Kind::Offset(start.into()), Type::PTR, vec![self.operand(value)]);
        steps.push(Step { target: Some(frame), value: address, inst });
        self.inner_frames.insert(var, (frame, offset..offset.saturating_add_unsigned(size)));
        if offset == 0 {
            self.values.insert(value, self.graph.read(frame));
        }
    }
}
