//! The intrinsics that are left once coroutines are lowered and the runtime is linked.

use super::guard::Access;
use super::{Selector, too_wide};
use crate::machine::{Extend, Int, Val, Vals};
use crate::refusal::{Refusal, Result};
use crate::trap::Trap;
use coroscope_ir::BinaryOp::{self, *};
use coroscope_ir::{Family, InstData, IntPredicate, Intrinsic, Value, View};
use smallvec::smallvec;
use wasm_encoder::Instruction::*;

impl Selector<'_, '_> {
    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, data: &InstData) -> Result<Vals> {
        match intrinsic.family() {
            Family::General => self.general_intrinsic(intrinsic, data),
            Family::Integer => self.integer_intrinsic(intrinsic, data),
            Family::Float => self.float_intrinsic(intrinsic, data),
            Family::Coroutine => {
                let refusal =
                    Refusal::unsupported(format_args!("`llvm.{}`, which no pass has lowered,", intrinsic.name()));
                Err(refusal.with_help("coro-early, coro-split and coro-cleanup must all run first"))
            }
        }
    }

    fn general_intrinsic(&mut self, intrinsic: Intrinsic, data: &InstData) -> Result<Vals> {
        match data.view() {
            View::Expect(expect) => return self.value(expect.value),
            View::ThreadLocalAddress(address) => return self.value(address.variable),
            View::EhTypeidFor(typeid) => return Ok(smallvec![self.type_id(typeid.type_info)?]),
            View::OtherIntrinsic(Intrinsic::IsConstant) => return Ok(smallvec![Val::i32(0)]),
            // "Unknown" is 0 as a lower bound, and all ones as an upper one.
            View::ObjectSize(size) => {
                let unknown = if size.min == Value::TRUE { 0 } else { u128::MAX };
                return Ok(Int::constant(self.bits(data.ty), unknown).leaves());
            }
            View::OtherIntrinsic(Intrinsic::StackSave) => {
                let pointer = self.stack_pointer();
                return Ok(smallvec![self.b.convert(pointer, self.program.pointer)]);
            }

            // The rest have no result.
            View::StackRestore(restore) => {
                let saved = self.address(restore.saved)?;
                self.set_stack_pointer(saved);
            }
            View::MemTransfer(copy) => {
                let (to, from) = (self.address(copy.destination)?, self.address(copy.source)?);
                let length = self.length(copy.length)?;
                self.guard(Access::Read, copy.source, length)?;
                self.guard(Access::Write, copy.destination, length)?;
                self.copy(to, from, length);
            }
            View::Memset(fill) => {
                let (to, byte) = (self.address(fill.destination)?, self.scalar(fill.byte)?);
                let length = self.length(fill.length)?;
                self.guard(Access::Write, fill.destination, length)?;
                self.set(to, byte, length);
            }
            View::OtherIntrinsic(Intrinsic::Trap) => self.trap(Trap::Requested),
            View::Lifetime(_) | View::Assume(_) | View::OtherIntrinsic(Intrinsic::DoNothing) => {}
            _ => return Err(unsupported(intrinsic)),
        }
        Ok(Vals::new())
    }

    fn integer_intrinsic(&mut self, intrinsic: Intrinsic, data: &InstData) -> Result<Vals> {
        use IntPredicate::*;
        use Intrinsic::*;
        let result = match (intrinsic, data.call_args()) {
            (Abs, &[value, _is_min_poison]) => {
                let value = self.int(value)?;
                let negated = self.b.int(Sub, Int::constant(value.bits, 0), value);
                self.pick(Sgt, value, negated)
            }
            (SMax, &[left, right]) => self.pick(Sgt, self.int(left)?, self.int(right)?),
            (SMin, &[left, right]) => self.pick(Slt, self.int(left)?, self.int(right)?),
            (UMax, &[left, right]) => self.pick(Ugt, self.int(left)?, self.int(right)?),
            (UMin, &[left, right]) => self.pick(Ult, self.int(left)?, self.int(right)?),
            (Bswap, &[value]) => self.swap_bytes(self.int(value)?),
            (Ctlz | Cttz | Ctpop, &[value, ..]) => self.count_bits(intrinsic, self.narrow(intrinsic, value)?),
            (Fshl | Fshr, _) => self.funnel_shift(intrinsic, data.operands())?,
            (SAddWithOverflow, _) => return self.with_overflow(intrinsic, Add, Extend::Sign, data.operands()),
            (UAddWithOverflow, _) => return self.with_overflow(intrinsic, Add, Extend::Zero, data.operands()),
            (SSubWithOverflow, _) => return self.with_overflow(intrinsic, Sub, Extend::Sign, data.operands()),
            (USubWithOverflow, _) => return self.with_overflow(intrinsic, Sub, Extend::Zero, data.operands()),
            (SMulWithOverflow, _) => return self.with_overflow(intrinsic, Mul, Extend::Sign, data.operands()),
            (UMulWithOverflow, _) => return self.with_overflow(intrinsic, Mul, Extend::Zero, data.operands()),
            _ => return Err(unsupported(intrinsic)),
        };
        Ok(result.leaves())
    }

    /// The linker has made calls of those that WebAssembly lacks.
    fn float_intrinsic(&mut self, intrinsic: Intrinsic, data: &InstData) -> Result<Vals> {
        use Intrinsic::*;
        match (intrinsic, data.call_args()) {
            (FAbs, &[value]) => self.float_unary([F32Abs, F64Abs], value),
            (Floor, &[value]) => self.float_unary([F32Floor, F64Floor], value),
            (Ceil, &[value]) => self.float_unary([F32Ceil, F64Ceil], value),
            (Trunc, &[value]) => self.float_unary([F32Trunc, F64Trunc], value),
            (Rint, &[value]) => self.float_unary([F32Nearest, F64Nearest], value),
            (Sqrt, &[value]) => self.float_unary([F32Sqrt, F64Sqrt], value),
            (CopySign, &[magnitude, sign]) => {
                let (magnitude, sign) = (self.scalar(magnitude)?, self.scalar(sign)?);
                Ok(smallvec![self.b.either([F32Copysign, F64Copysign], magnitude, sign, magnitude.ty)])
            }
            _ => Err(unsupported(intrinsic)),
        }
    }

    /// A number of bytes as an `i32`. One that does not fit must trap, not wrap around to a small one.
    fn length(&mut self, value: Value) -> Result<Val> {
        let mut length = self.int(value)?;
        if length.bits > 32 {
            length = self.pick(IntPredicate::Ult, length, Int::constant(length.bits, u32::MAX.into()));
        }
        Ok(self.b.resize(length, 32, Extend::Zero).low)
    }

    /// `left` if it compares so with `right`, and else `right`.
    pub(super) fn pick(&mut self, predicate: IntPredicate, left: Int, right: Int) -> Int {
        let holds = self.b.int_compare(predicate, left, right);
        self.b.int_select(holds, left, right)
    }

    fn narrow(&self, intrinsic: Intrinsic, value: Value) -> Result<Int> {
        let value = self.int(value)?;
        if value.bits > 64 { Err(too_wide(&format!("llvm.{}", intrinsic.name()), value.bits)) } else { Ok(value) }
    }

    fn swap_bytes(&mut self, value: Int) -> Int {
        (0..value.bits / 8 * 8).step_by(8).fold(Int::constant(value.bits, 0), |swapped, from| {
            let byte = self.b.int_with(LShr, value, from.into());
            let byte = self.b.int_with(And, byte, 0xff);
            let byte = self.b.int_with(Shl, byte, (value.bits - 8 - from).into());
            self.b.int(Or, swapped, byte)
        })
    }

    fn count_bits(&mut self, intrinsic: Intrinsic, Int { bits, low, .. }: Int) -> Int {
        let spare = low.width() - bits;
        let ([narrow, wide], operand, excess) = match intrinsic {
            Intrinsic::Ctlz => ([I32Clz, I64Clz], self.b.fill(low, bits, Extend::Zero), spare),
            // A bit just above the integer stops the count at its width.
            Intrinsic::Cttz if spare > 0 => ([I32Ctz, I64Ctz], self.b.with(Or, low, 1 << bits), 0),
            Intrinsic::Cttz => ([I32Ctz, I64Ctz], low, 0),
            _ => ([I32Popcnt, I64Popcnt], self.b.fill(low, bits, Extend::Zero), 0),
        };
        let count = self.b.unary(if low.width() == 64 { wide } else { narrow }, operand, low.ty);
        Int::narrow(bits, self.b.with(Sub, count, excess.into()))
    }

    fn funnel_shift(&mut self, intrinsic: Intrinsic, [high, low, count]: [Value; 3]) -> Result<Int> {
        let (high, low, count) = (self.narrow(intrinsic, high)?, self.int(low)?, self.int(count)?);
        let (bits, leftwards) = (high.bits, intrinsic == Intrinsic::Fshl);
        if high == low && bits == high.low.width() {
            let ops = if leftwards { [I32Rotl, I64Rotl] } else { [I32Rotr, I64Rotr] };
            return Ok(Int::narrow(bits, self.b.either(ops, high.low, count.low, high.low.ty)));
        }
        let count = self.b.resize(count, count.low.width(), Extend::Zero);
        let count = Int { bits, ..self.b.int_with(URem, count, bits.into()) };
        let ((kept, onward), (other, back)) =
            if leftwards { ((high, Shl), (low, LShr)) } else { ((low, LShr), (high, Shl)) };
        // Back by bits - count in two steps, since a shift by the whole width would do nothing.
        let rest = self.b.int(Sub, Int::constant(bits, (bits - 1).into()), count);
        let by_one = self.b.int_with(back, other, 1);
        let (kept, entering) = (self.b.int(onward, kept, count), self.b.int(back, by_one, rest));
        Ok(self.b.int(Or, kept, entering))
    }

    /// Computes at a width that cannot overflow, and sees whether the result survives truncation.
    fn with_overflow(
        &mut self,
        intrinsic: Intrinsic,
        op: BinaryOp,
        extend: Extend,
        [left, right]: [Value; 2],
    ) -> Result<Vals> {
        let (left, right) = (self.narrow(intrinsic, left)?, self.int(right)?);
        let wide = 2 * left.low.width();
        let (wide_left, wide_right) = (self.b.resize(left, wide, extend), self.b.resize(right, wide, extend));
        let exact = self.b.int(op, wide_left, wide_right);
        let result = self.b.resize(exact, left.bits, extend);
        let restored = self.b.resize(result, wide, extend);
        Ok(smallvec![result.low, self.b.int_compare(IntPredicate::Ne, exact, restored)])
    }
}

fn unsupported(intrinsic: Intrinsic) -> Refusal {
    Refusal::unsupported(format_args!("`llvm.{}`", intrinsic.name()))
}
