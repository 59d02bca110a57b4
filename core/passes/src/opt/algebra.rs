//! Rules that make one instruction simpler, by looking at its operands and at what computes them.
//!
//! This is no pass, and changes nothing: [`simplify`] says what an instruction could be, and its caller acts on that.
//!
//! ```text
//! add i32 %x, 0                  is       %x
//! mul i32 2, %x                  becomes  mul i32 %x, 2       so that other rules find a constant on the right
//! xor (icmp slt %a, %b), true    becomes  icmp sge %a, %b
//! ```
//!
//! `fold` applies rules until none fits, so a new rule must not undo another.

use super::evaluate;
use coroscope_ir::analysis::{constant_offset, is_alloca};
use coroscope_ir::*;

pub enum Simpler {
    /// The instruction gives a value that exists already.
    Is(Value),
    /// It can be this operation on these operands, without its flags.
    Becomes(Op, [Value; 2]),
}

use Simpler::{Becomes, Is};

/// How long a chain of `insertvalue` is searched for a member.
pub const MOST_INSERTS: usize = 64;

pub fn simplify(module: &Module, function: &Function, data: &InstData) -> Option<Simpler> {
    let rules = Rules { module, function, data };
    if let Some(value) = evaluate::result(module, data, |value| value.as_int().map(|_| value)) {
        return Some(Is(value));
    }
    match data.view() {
        View::Binary(binary) => rules.binary(binary),
        View::ICmp(icmp) if data.ty == Type::I1 => rules.compare(icmp),
        View::Cast(cast) => rules.cast(cast).map(Is),
        View::Select(select) => selected(select).map(Is),
        View::Gep(gep) => rules.address(gep.base, constant_offset(module, gep.element, gep.indices)?),
        View::ExtractValue(extract) => rules.member(extract.aggregate, extract.indices).map(Is),
        View::InsertValue(insert) => rules.rebuilt(insert).map(Is),
        View::Load(load) if !data.flags.contains(Flags::VOLATILE) => rules.constant_at(load.address).map(Is),
        View::Expect(expect) => Some(Is(expect.value)),
        View::OtherIntrinsic(Intrinsic::IsConstant) => Some(Is(Value::FALSE)),
        _ => None,
    }
}

fn selected(view::Select { condition, if_true, if_false }: view::Select) -> Option<Value> {
    match condition {
        Value::TRUE => Some(if_true),
        Value::FALSE => Some(if_false),
        _ if (if_true, if_false) == (Value::TRUE, Value::FALSE) => Some(condition),
        _ => (if_true == if_false).then_some(if_true),
    }
}

struct Rules<'a> {
    module: &'a Module,
    function: &'a Function,
    data: &'a InstData,
}

impl<'a> Rules<'a> {
    /// The instruction or constant expression that computes a value.
    fn definition(&self, value: Value) -> Option<View<'a>> {
        match value {
            Value::Inst(inst) => Some(self.function[inst].view()),
            Value::Const(constant) if let Constant::Expr(_, op, operands) = self.module.constant(constant) => {
                Some(View::of_expression(op, operands))
            }
            _ => None,
        }
    }

    /// The `i1` of which a value is the `zext`, if it is one.
    fn extended_bit(&self, value: Value) -> Option<Value> {
        let View::Cast(cast) = self.definition(value)? else { return None };
        (cast.op == CastOp::ZExt && self.type_of(cast.value) == Type::I1).then_some(cast.value)
    }

    fn type_of(&self, value: Value) -> Type {
        self.module.type_of(self.function, value)
    }

    fn binary(&self, view::Binary { op, left, right }: view::Binary) -> Option<Simpler> {
        use BinaryOp::*;
        match (op, left.as_int(), right.as_int()) {
            (Add | Mul | And | Or | Xor, Some(_), None) => Some(Becomes(Op::Binary(op), [right, left])),
            (Add | Sub | Or | Xor | Shl | LShr | AShr, _, Some(0)) => Some(Is(left)),
            (Mul | UDiv | SDiv, _, Some(1)) | (And, _, Some(-1)) => Some(Is(left)),
            (Mul | And, _, Some(0)) | (Or, _, Some(-1)) => Some(Is(right)),
            (And | Or, ..) if left == right => Some(Is(left)),
            (Sub | Xor, ..) if left == right => Some(Is(self.module.zero(self.data.ty))),
            (And, _, Some(1)) if self.extended_bit(left).is_some() => Some(Is(left)),
            // A `xor` with all ones is how LLVM writes "not".
            (Xor, _, Some(-1)) => match self.definition(left)? {
                View::ICmp(icmp) => Some(Becomes(Op::ICmp(icmp.predicate.inverse()), [icmp.left, icmp.right])),
                View::Binary(inner) if inner.op == Xor && inner.right == right => Some(Is(inner.left)),
                _ => None,
            },
            _ => None,
        }
    }

    fn compare(&self, view::ICmp { predicate, left, right }: view::ICmp) -> Option<Simpler> {
        let is_equal = match predicate {
            IntPredicate::Eq => true,
            IntPredicate::Ne => false,
            _ => return None,
        };
        let answer = |are_equal: bool| Some(Is(Value::bool(are_equal == is_equal)));
        match (left, right) {
            _ if left == right => answer(true),
            _ if left.is_constant() && !right.is_constant() => Some(Becomes(Op::ICmp(predicate), [right, left])),
            (pointer, Value::NULL) | (Value::NULL, pointer) if self.is_not_null(pointer) => answer(false),
            (_, Value::Int(_, 0)) if let Some(bit) = self.extended_bit(left) => {
                Some(if is_equal { Becomes(Op::Binary(BinaryOp::Xor), [bit, Value::TRUE]) } else { Is(bit) })
            }
            _ => None,
        }
    }

    fn is_not_null(&self, pointer: Value) -> bool {
        let inbounds = self.function.definition(pointer).filter(|data| data.flags.contains(Flags::INBOUNDS));
        let object = inbounds.and_then(InstData::as_gep).map_or(pointer, |gep| gep.base);
        match object {
            Value::Global(symbol) => {
                self.module.global(symbol).is_some_and(|global| global.header().linkage != Linkage::ExternWeak)
            }
            // A frame's address is only as good as its memory, unless the frame is written to at once.
            Value::Inst(inst) if let Some(begin) = self.function[inst].as_coro_begin() => {
                self.function.definition(begin.id).is_some_and(|id| id.is(Intrinsic::CoroId))
            }
            Value::Param(index) => {
                let attrs = self.function.attrs.param(index as usize);
                attrs.has(AttrKind::NonNull) && attrs.has(AttrKind::NoUndef)
            }
            _ => is_alloca(self.function, object),
        }
    }

    fn cast(&self, view::Cast { op, value: from }: view::Cast) -> Option<Value> {
        use CastOp::*;
        let (to, size) = (self.data.ty, self.module.types.size_type());
        match (op, from, self.definition(from)) {
            (BitCast, ..) if self.type_of(from) == to => Some(from),
            (PtrToInt, Value::NULL, _) => Some(Value::Int(to, 0)),
            (IntToPtr, Value::Int(_, 0), _) => Some(Value::Zero(to)),
            (SiToFp, Value::Int(_, number), _) if to == Type::DOUBLE => {
                Some(Value::Float(to, (number as f64).to_bits()))
            }
            (_, _, Some(View::Cast(inner))) if self.type_of(inner.value) == to => match (inner.op, op) {
                (ZExt | SExt, Trunc) | (BitCast, BitCast) => Some(inner.value),
                (PtrToInt, IntToPtr) if self.type_of(from) == size => Some(inner.value),
                (IntToPtr, PtrToInt) if to == size => Some(inner.value),
                _ => None,
            },
            _ => None,
        }
    }

    /// What a pointer is a constant offset from, and that offset.
    fn offset_from(&self, pointer: Value) -> Option<(Value, i64)> {
        let View::Gep(gep) = self.definition(pointer)? else { return None };
        Some((gep.base, constant_offset(self.module, gep.element, gep.indices)?))
    }

    fn address(&self, base: Value, offset: i64) -> Option<Simpler> {
        if offset == 0 {
            return Some(Is(base));
        }
        let (first, more) = self.offset_from(base)?;
        let total = self.module.int(self.module.types.size_type(), offset.wrapping_add(more));
        Some(if total.as_int() == Some(0) { Is(first) } else { Becomes(Op::GetElementPtr(Type::I8), [first, total]) })
    }

    fn member(&self, mut whole: Value, path: &[u32]) -> Option<Value> {
        for _ in 0..MOST_INSERTS {
            match (whole, self.definition(whole)) {
                (Value::Zero(_), _) => return Some(self.module.zero(self.data.ty)),
                (Value::Undef(_) | Value::Poison(_), _) => return Some(Value::Undef(self.data.ty)),
                (Value::Const(constant), _)
                    if let ([index], Constant::Aggregate(_, members)) = (path, self.module.constant(constant)) =>
                {
                    return members.get(*index as usize).copied();
                }
                (_, Some(View::InsertValue(insert))) if insert.indices == path => return Some(insert.value),
                (_, Some(View::InsertValue(insert))) if insert.indices.first() != path.first() => {
                    whole = insert.aggregate
                }
                _ => break,
            }
        }
        None
    }

    /// The pair that was taken apart and is put together again here, as an exception is before a `resume`.
    fn rebuilt(&self, second: view::InsertValue) -> Option<Value> {
        let source = |insert: view::InsertValue, index: u32| {
            let View::ExtractValue(extract) = self.definition(insert.value)? else { return None };
            (insert.indices == [index] && extract.indices == [index]).then_some(extract.aggregate)
        };
        let View::InsertValue(first) = self.definition(second.aggregate)? else { return None };
        let whole = source(second, 1)?;
        let is_pair = self.module.types.member_count(self.data.ty) == Some(2) && self.type_of(whole) == self.data.ty;
        (is_pair && source(first, 0)? == whole).then_some(whole)
    }

    fn constant_at(&self, address: Value) -> Option<Value> {
        let (base, offset) = self.offset_from(address).unwrap_or((address, 0));
        let variable =
            self.module.variable_at(base).filter(|v| v.constant && !super::is_interposable(v.header.linkage))?;
        let (types, wanted) = (&self.module.types, self.data.ty);
        // An async function pointer is a constant struct of integers, one of which coro-split has yet to set.
        if types.is_int(wanted) && matches!(types[variable.ty], TypeData::Struct(_)) {
            return None;
        }
        let (mut value, mut offset) = (variable.initializer?, u64::try_from(offset).ok()?);
        while offset != 0 || self.type_of(value) != wanted {
            let Value::Const(constant) = value else { return None };
            let (ty, members) = match self.module.constant(constant) {
                Constant::Bytes(_, bytes) if wanted == Type::I8 => {
                    return Some(self.module.int(wanted, (*bytes.get(usize::try_from(offset).ok()?)?).into()));
                }
                Constant::Aggregate(ty, members) => (*ty, members),
                _ => return None,
            };
            let index = match types[ty] {
                TypeData::Array(element, _) => offset.checked_div(types.layout(element).size)?,
                TypeData::Struct(_) => {
                    (0..).take_while(|&i| types.member(ty, i).is_some_and(|(_, at)| at <= offset)).last()?
                }
                _ => return None,
            };
            offset -= types.member(ty, index)?.1;
            value = members[index as usize];
        }
        Some(value)
    }
}
