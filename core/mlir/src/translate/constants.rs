//! Constants: attributes, the operations that stand for one, and the regions that initialise globals.

use super::body::Values;
use super::{Result, Translator};
use crate::attr::Attr;
use crate::tree::{Block, Op};
use crate::unsupported;
use coroscope_ir as ir;
use coroscope_ir::diag::Code;
use coroscope_ir::view::{self, View};
use coroscope_ir::{BinaryOp, CastOp, Constant};
use coroscope_llvm::type_name;

/// An expression names each operand once but is printed in full, so each level may double its length.
const EXPRESSION_DEPTH: usize = 6;

impl Translator<'_> {
    /// The value of an operation that is no instruction in IR.
    pub(super) fn inlined(&mut self, op: &Op) -> Result<Option<ir::Value>> {
        let Some(what) = op.name().strip_prefix("llvm.mlir.") else { return Ok(None) };
        self.span = self.tables.span(op.origin);
        let ty = self.value_type(self.tables.ty(op.results[0]))?;
        Ok(Some(match (what, op.attrs.get("value")) {
            ("constant", Some(value)) => self.constant(value, ty)?,
            ("addressof", _) => self.address(op.attrs.text("global_name"))?,
            ("undef", _) => ir::Value::Undef(ty),
            ("poison", _) => ir::Value::Poison(ty),
            _ => self.module.zero(ty),
        }))
    }

    /// The verifier has seen that the attribute fits the type.
    pub(super) fn constant(&mut self, value: &Attr, ty: ir::Type) -> Result<ir::Value> {
        Ok(match value {
            Attr::Int(number, _) => self.module.wide_int(ty, *number as u128),
            Attr::Float(number, _) if ty == ir::Type::FLOAT => ir::Value::float(*number),
            Attr::Float(number, _) => ir::Value::Float(ty, number.to_bits()),
            Attr::Str(bytes) => self.module.intern(Constant::Bytes(ty, bytes.to_vec())),
            Attr::Dense(elements, _) if !value.is_zero() => self.dense(&mut elements.iter().cycle(), ty)?,
            Attr::Array(members) => {
                let members = members.iter().zip(self.member_types(ty)?).map(|(member, ty)| self.constant(member, ty));
                let members = members.collect::<Result<_>>()?;
                self.module.intern(Constant::Aggregate(ty, members))
            }
            _ => self.module.zero(ty),
        })
    }

    fn dense(&mut self, elements: &mut dyn Iterator<Item = &Attr>, ty: ir::Type) -> Result<ir::Value> {
        if self.module.types.member_count(ty).is_none() {
            return self.constant(elements.next().unwrap_or(&Attr::Unit), ty);
        }
        let members =
            self.member_types(ty)?.into_iter().map(|member| self.dense(elements, member)).collect::<Result<_>>()?;
        Ok(self.module.intern(Constant::Aggregate(ty, members)))
    }

    /// For spelling out a constant of this type, which is paid for here.
    fn member_types(&mut self, ty: ir::Type) -> Result<Vec<ir::Type>> {
        let count = self.module.types.member_count(ty).unwrap_or(0);
        let message = || format!("the constants are too large: the limit is {} elements", super::ELEMENTS);
        self.room = self.room.checked_sub(count).ok_or_else(|| self.error(Code::Limit, message()))?;
        Ok((0..count).filter_map(|index| self.module.types.member(ty, index)).map(|(member, _)| member).collect())
    }

    /// What the region of a global returns.
    pub(super) fn evaluate(&mut self, block: &Block) -> Result<ir::Value> {
        let (mut values, mut last) = (Values::default(), ir::Value::NULL);
        for op in &block.ops {
            last = match self.inlined(op)? {
                Some(constant) => constant,
                None => {
                    let data = self.instruction(op, &values)?;
                    self.fold(op, data)?
                }
            };
            values.extend(op.results.first().map(|&result| (result, last)));
        }
        Ok(last)
    }

    fn fold(&mut self, op: &Op, data: ir::InstData) -> Result<ir::Value> {
        use {BinaryOp::*, CastOp::*};
        let types: Vec<_> = data.args.iter().map(|&arg| self.module.constant_type(arg)).collect();
        if let Err(problem) = self.module.check_operands(&data.op, data.ty, &data.args, &types) {
            return Err(self.error(Code::TypeMismatch, problem.describe(|ty| type_name(&self.module, ty))));
        }
        match data.view() {
            View::Ret(view::Ret { value: Some(value) }) => Ok(value),
            View::InsertValue(insert) => self.with_member(insert.aggregate, insert.indices, insert.value),
            View::InsertElement(view::InsertElement { vector, value, index })
                if let Some(lane) = index.as_int().and_then(|it| u32::try_from(it).ok())
                    && self.module.constant_lane(vector, 0).is_some()
                    && Some(lane) < self.module.types.lanes(data.ty) =>
            {
                self.with_member(vector, &[lane], value)
            }
            View::Cast(view::Cast { op: BitCast, value }) if self.module.constant_type(value) == data.ty => Ok(value),
            View::Gep(gep) if gep.has_zero_indices() => Ok(gep.base),
            View::Gep(_)
            | View::Cast(view::Cast { op: Trunc | PtrToInt | IntToPtr | BitCast, .. })
            | View::Binary(view::Binary { op: Add | Sub | Xor, .. })
                if data.args.iter().all(|&arg| self.expression_depth(arg) < EXPRESSION_DEPTH) =>
            {
                Ok(self.module.intern(Constant::Expr(data.ty, data.op, data.args.to_vec())))
            }
            _ => Err(unsupported(self.span, &format!("this `{}` in the initialiser of a global", op.name()))),
        }
    }

    fn expression_depth(&self, value: ir::Value) -> usize {
        match value {
            ir::Value::Const(it) if let Constant::Expr(_, _, args) = self.module.constant(it) => {
                1 + args.iter().map(|&arg| self.expression_depth(arg)).max().unwrap_or(0)
            }
            _ => 0,
        }
    }

    fn with_member(&mut self, whole: ir::Value, path: &[u32], new: ir::Value) -> Result<ir::Value> {
        let Some((&index, path)) = path.split_first() else { return Ok(new) };
        let ty = self.module.constant_type(whole);
        let types = self.member_types(ty)?;
        let member = |(index, ty): (usize, ir::Type)| match whole {
            ir::Value::Const(it) => match self.module.constant(it) {
                Constant::Bytes(_, bytes) => self.module.int(ty, bytes[index].into()),
                other => other.operands()[index],
            },
            ir::Value::Undef(_) => ir::Value::Undef(ty),
            ir::Value::Poison(_) => ir::Value::Poison(ty),
            _ => self.module.zero(ty),
        };
        let mut members: Vec<_> = types.into_iter().enumerate().map(member).collect();
        members[index as usize] = self.with_member(members[index as usize], path, new)?;
        Ok(self.module.intern(Constant::Aggregate(ty, members)))
    }
}
