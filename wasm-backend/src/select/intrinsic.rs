//! The intrinsics that are left once coroutines are lowered and the runtime is linked.

use super::Selector;
use super::guard::Access;
use crate::machine::{Extend, Int, Val, Vals};
use crate::refusal::{Refusal, Result};
use crate::trap::Trap;
use coroscope_ir::BinaryOp::{self, *};
use coroscope_ir::integer::mask;
use coroscope_ir::{Family, InstData, IntPredicate, Intrinsic, Value, View};
use smallvec::smallvec;
use wasm_encoder::Instruction::*;

impl Selector<'_, '_> {
    pub(super) fn intrinsic(&mut self, intrinsic: Intrinsic, data: &InstData) -> Result<Vals> {
        match intrinsic.family() {
            Family::General => self.general_intrinsic(intrinsic, data),
            Family::Integer => self.integer_intrinsic(intrinsic, data),
            Family::Float => self.float_intrinsic(intrinsic, data),
            Family::Reduction => Err(unsupported(intrinsic)),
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
            (Ctlz | Cttz | Ctpop, &[value, ..]) => self.count_bits(intrinsic, self.int(value)?),
            (Fshl | Fshr, _) => self.funnel_shift(intrinsic, data.operands())?,
            (SAddWithOverflow, _) => return self.with_overflow(Add, Extend::Sign, data.operands()),
            (UAddWithOverflow, _) => return self.with_overflow(Add, Extend::Zero, data.operands()),
            (SSubWithOverflow, _) => return self.with_overflow(Sub, Extend::Sign, data.operands()),
            (USubWithOverflow, _) => return self.with_overflow(Sub, Extend::Zero, data.operands()),
            (SMulWithOverflow, _) => return self.with_overflow(Mul, Extend::Sign, data.operands()),
            (UMulWithOverflow, _) => return self.with_overflow(Mul, Extend::Zero, data.operands()),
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

    fn swap_bytes(&mut self, value: Int) -> Int {
        (0..value.bits / 8 * 8).step_by(8).fold(Int::constant(value.bits, 0), |swapped, from| {
            let byte = self.b.int_with(LShr, value, from.into());
            let byte = self.b.int_with(And, byte, 0xff);
            let byte = self.b.int_with(Shl, byte, (value.bits - 8 - from).into());
            self.b.int(Or, swapped, byte)
        })
    }

    fn count_bits(&mut self, intrinsic: Intrinsic, Int { bits, low, high }: Int) -> Int {
        if let Some(high) = high {
            let count = self.count_in_halves(intrinsic, Int::narrow(64, low), Int::narrow(bits - 64, high));
            return self.b.resize(Int::narrow(32, count), bits, Extend::Zero);
        }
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

    /// A count of zeros goes on into the second half only if it has passed the whole of the first.
    fn count_in_halves(&mut self, intrinsic: Intrinsic, low: Int, high: Int) -> Val {
        let halves = if intrinsic == Intrinsic::Ctlz { [high, low] } else { [low, high] };
        let [first, second] = halves.map(|half| {
            let count = self.count_bits(intrinsic, half);
            self.b.resize(count, 32, Extend::Zero).low
        });
        let goes_on = match intrinsic {
            Intrinsic::Ctpop => Val::i32(1),
            _ => self.b.compare(IntPredicate::Eq, first, Val::i32(halves[0].bits.into())),
        };
        let sum = self.b.binary(Add, first, second);
        self.b.select(goes_on, sum, first)
    }

    fn funnel_shift(&mut self, intrinsic: Intrinsic, [high, low, count]: [Value; 3]) -> Result<Int> {
        let (high, low, count) = (self.int(high)?, self.int(low)?, self.int(count)?);
        let (bits, leftwards) = (high.bits, intrinsic == Intrinsic::Fshl);
        if high == low && bits == high.low.width() {
            let ops = if leftwards { [I32Rotl, I64Rotl] } else { [I32Rotr, I64Rotr] };
            return Ok(Int::narrow(bits, self.b.either(ops, high.low, count.low, high.low.ty)));
        }
        let count = match bits.is_power_of_two() {
            true => self.b.int_with(And, count, (bits - 1).into()),
            false => self.b.int_with(URem, count, bits.into()),
        };
        let ((kept, onward), (other, back)) =
            if leftwards { ((high, Shl), (low, LShr)) } else { ((low, LShr), (high, Shl)) };
        // Back by bits - count in two steps, since a shift by the whole width would do nothing.
        let rest = self.b.int(Sub, Int::constant(bits, (bits - 1).into()), count);
        let by_one = self.b.int_with(back, other, 1);
        let (kept, entering) = (self.b.int(onward, kept, count), self.b.int(back, by_one, rest));
        Ok(self.b.int(Or, kept, entering))
    }

    fn with_overflow(&mut self, op: BinaryOp, extend: Extend, [left, right]: [Value; 2]) -> Result<Vals> {
        let (left, right) = (self.int(left)?, self.int(right)?);
        let (result, overflows) = if left.bits > 64 {
            let result = self.b.int(op, left, right);
            (result, self.wide_overflows(op, extend, [left, right, result]))
        } else {
            // Twice the width cannot overflow, so see whether the result survives truncation.
            let wide = 2 * left.low.width();
            let (wide_left, wide_right) = (self.b.resize(left, wide, extend), self.b.resize(right, wide, extend));
            let exact = self.b.int(op, wide_left, wide_right);
            let result = self.b.resize(exact, left.bits, extend);
            let restored = self.b.resize(result, wide, extend);
            (result, self.b.int_compare(IntPredicate::Ne, exact, restored))
        };
        Ok(result.leaves().into_iter().chain([overflows]).collect())
    }

    /// There is no wider integer to compute in, so an overflow is told from the wrapped result.
    fn wide_overflows(&mut self, op: BinaryOp, extend: Extend, [left, right, result]: [Int; 3]) -> Val {
        use IntPredicate::*;
        let (b, constant) = (&mut self.b, |bits| Int::constant(left.bits, bits));
        match (op, extend) {
            (Add, Extend::Zero) => b.int_compare(Ult, result, left),
            (Sub, Extend::Zero) => b.int_compare(Ugt, result, left),
            // The result has moved from `left` the wrong way for the sign of `right`.
            (Add | Sub, Extend::Sign) => {
                let moved = b.int_compare(if op == Add { Slt } else { Sgt }, result, left);
                let is_negative = b.int_compare(Slt, right, constant(0));
                b.binary(Xor, moved, is_negative)
            }
            // A product fits if one factor is at most the largest magnitude divided by the other.
            _ => {
                let [(left_sign, left), (right_sign, right)] = [left, right].map(|it| b.sign_and_magnitude(it, extend));
                let most = mask(left.bits - u32::from(extend == Extend::Sign));
                let is_negative = b.binary(Xor, left_sign, right_sign);
                let largest = b.int_select(is_negative, constant(most.wrapping_add(1)), constant(most));
                let is_zero = b.int_compare(Eq, left, constant(0));
                let (divisor, factor) = (b.int_select(is_zero, constant(1), left), b.int_select(is_zero, left, right));
                let bound = b.int(UDiv, largest, divisor);
                b.int_compare(Ugt, factor, bound)
            }
        }
    }
}

fn unsupported(intrinsic: Intrinsic) -> Refusal {
    Refusal::unsupported(format_args!("`llvm.{}`", intrinsic.name()))
}
