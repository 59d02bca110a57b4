//! Calls and exceptions.

use super::Decoder;
use crate::cell::{Cell, IDENTITY};
use crate::code::*;
use coroscope_ir::*;

impl Decoder<'_> {
    pub(super) fn parameters(&mut self, params: &[Row]) {
        for (index, row) in params.iter().enumerate() {
            let (attrs, param) = (self.function.attrs.param(index), &self.function.params[index]);
            let Some(layout) = attrs.ty(AttrKind::ByVal).map(|ty| self.module.types.layout(ty)) else { continue };
            let (copy, count, bytes) = (self.fresh(Type::PTR).first, self.known(1), self.known(layout.size));
            let align = attrs.int(AttrKind::Align).unwrap_or(1).max(layout.align);
            self.origin = param.origin;
            self.fault_place = Some(param.origin).filter(|&it| self.module.is_own(it)).unwrap_or_default();
            let is_kept = self.body.coroutine.is_some();
            self.emit(Step::Alloca(Local { to: copy, count, size: layout.size, align, is_kept }));
            self.emit(Step::Copy { to: copy, from: row.first, bytes, may_overlap: false });
            self.emit(Step::Move { to: *row, from: copy });
        }
    }

    pub(super) fn call_instruction(&mut self, inst: Inst, data: &InstData) {
        let view::Call { callee, arguments, site } = view::Call::of(data);
        let result = self.row(inst.into());
        self.note_uncaught(callee);
        self.unless_unbuilt(inst, |decoder| {
            let call = CallStep {
                shape: Some(decoder.shape_of(site)),
                contract: decoder.contract_of_call(inst, data),
                is_direct: decoder.module.function_at(callee).is_some_and(|it| it.signature == site.signature),
                effects: decoder.effects_of_call(inst, data),
                is_tail: decoder.is_tail_call(inst, data, site),
                link: decoder.link(result, data),
                ..decoder.call_of(callee, arguments)
            };
            decoder.emit(Step::Call(Box::new(call)));
        });
    }

    pub(super) fn shape_of(&self, site: CallSite) -> CallShape {
        CallShape::of(&self.module.types, site.signature)
    }

    /// As in the backend, a `tail` call whose result is returned takes no stack either.
    fn is_tail_call(&self, inst: Inst, data: &InstData, site: CallSite) -> bool {
        let is_returned = match self.function[self.block].insts[..] {
            [.., call, last] if call == inst => self.function[last].as_ret().is_some_and(|ret| ret.returns(inst, data)),
            _ => false,
        };
        let copies_from_stack = data.attrs.sets().iter().any(|set| set.has(AttrKind::ByVal));
        let is_marked = site.tail == Some(Tail::MustTail) || site.tail == Some(Tail::Tail) && is_returned;
        is_marked && !copies_from_stack
    }

    pub(super) fn link(&mut self, result: Row, data: &InstData) -> Link {
        Link { result, unwind: data.as_invoke().map(|invoke| self.edge(self.block, invoke.unwind)) }
    }

    /// A call that ignores the result.
    pub(super) fn call_of(&mut self, callee: Value, args: &[Value]) -> CallStep {
        let rows = args.iter().map(|&arg| self.row(arg));
        let arguments = rows.flat_map(|row| row.first..row.first + row.cells).collect();
        CallStep { callee: self.reg(callee), arguments, ..CallStep::default() }
    }

    pub(super) fn call(&mut self, callee: Reg, arguments: &[Reg], link: Link) {
        self.emit(Step::Call(Box::new(CallStep { callee, arguments: arguments.into(), link, ..CallStep::default() })));
    }

    pub(super) fn landing_pad(&mut self, to: Row, ty: Type, pad: view::LandingPad) {
        let (exception, selector, found) = (self.fresh(Type::PTR).first, self.fresh(Type::I32), self.label());
        self.emit(Step::Landed { to: exception });
        for (clause, &operand) in pad.clauses.iter().zip(pad.values) {
            let (word, image) = (self.program.pointer_bytes(), self.program.constant(operand));
            let listed = u64::from(self.bytes(self.type_of(operand))) / word;
            let matched = self.fresh(Type::I1);
            let no = self.known(0);
            self.emit(Step::Move { to: matched, from: no });
            for index in 0..listed {
                let typeinfo = self.pooled(&[crate::cell::read(&image, index * word, word)]);
                self.when(matched.first, false, |decoder| decoder.matches(matched, exception, typeinfo));
            }
            let id = if *clause == Clause::Catch { self.type_id(operand) } else { self.known(u32::MAX.into()) };
            self.when(matched.first, *clause == Clause::Catch, |decoder| {
                decoder.emit(Step::Move { to: selector, from: id });
                decoder.emit(Step::Jump(found));
            });
        }
        let none = self.known(0);
        self.emit(if pad.cleanup { Step::Move { to: selector, from: none } } else { Step::Rethrow });
        self.place(found);
        self.pack(to, ty, &[(exception, Type::PTR), (selector.first, Type::I32)]);
    }

    fn matches(&mut self, result: Row, exception: Reg, typeinfo: Reg) {
        let matches = self.module.find("__coroscope_matches").expect("the linker defines it if there is a clause");
        let (callee, zero) = (self.reg(Value::Global(matches)), self.known(0));
        self.call(callee, &[exception, typeinfo], Link { result, unwind: None });
        let to = result.first;
        self.emit(Step::Compare { predicate: IntPredicate::Ne, width: 32, to, left: to, right: zero });
    }

    /// Any positive number will do that differs from type to type, so it is made from the address.
    pub(super) fn type_id(&mut self, typeinfo: Value) -> Reg {
        let address = if typeinfo.is_constant() { self.program.constant(typeinfo)[0].bits } else { 0 };
        self.pooled(&[Cell { bits: address + 1, unset: 0, tag: IDENTITY }])
    }

    /// The exception is the first field, if there is room for it.
    pub(super) fn resume(&mut self, resumed: Value) {
        let (whole, ty) = (self.reg(resumed), self.type_of(resumed));
        let first = self.module.types.member(ty, 0).map_or(ty, |(first, _)| first);
        if !self.module.types.is_pointer(first) {
            return self.emit(Step::Rethrow);
        }
        let exception = self.fresh(Type::PTR).first;
        self.emit(Step::Extract { to: exception, whole, offset: 0, bytes: self.bytes(first) });
        self.emit(Step::Throw { exception });
    }
}
