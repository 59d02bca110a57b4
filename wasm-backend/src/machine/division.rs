//! Division of integers of over 64 bits, by long division and without a branch.
//!
//! This is Knuth's Algorithm D (The Art of Computer Programming, 4.3.1). Once a divisor is shifted so that its top bit
//! is set, its leading digit gives an estimate of the quotient that is only a little too large.

use super::{Builder, Extend, Instr, Int, Val};
use coroscope_ir::BinaryOp::{self, *};
use coroscope_ir::IntPredicate::*;
use wasm_encoder::ValType::I64;

impl Builder {
    /// A quotient is rounded towards zero, so a remainder has the sign of the dividend.
    pub(super) fn wide_division(&mut self, op: BinaryOp, left: Int, right: Int, extend: Extend) -> Int {
        let [(left_sign, dividend), (right_sign, divisor)] = [left, right].map(|value| {
            let value = self.resize(value, 128, extend);
            self.sign_and_magnitude(value, extend)
        });
        let (quotient, remainder) = self.divide_128(dividend, divisor);
        let result = if matches!(op, UDiv | SDiv) {
            let is_negative = self.binary(Xor, left_sign, right_sign);
            self.negate_if(is_negative, quotient)
        } else {
            self.negate_if(left_sign, remainder)
        };
        self.resize(result, left.bits, extend)
    }

    /// The unsigned quotient and remainder. A divisor of zero traps.
    fn divide_128(&mut self, dividend: Int, divisor: Int) -> (Int, Int) {
        // Divide by the divisor's leading 64 bits, which are all of it if its high half is zero.
        let (_, high) = self.halves(divisor, Extend::Zero);
        let (is_short, zeros) = (self.is_zero(high), self.unary(Instr::I64Clz, high, I64));
        let (_, leading) = self.shift_left(divisor, zeros);
        let (low, high) = self.halves(dividend, Extend::Zero);
        let (upper, carried) = (self.binary(UDiv, high, leading), self.binary(URem, high, leading));
        let rest = self.join(128, low, carried);
        let lower = self.divide_by_64(rest, leading);

        // Make up for the bits that were cut off a long divisor. The quotient is then right, or too large by one.
        let (whole, cut) = (self.join(128, lower, upper), self.binary(Sub, Val::i64(64), zeros));
        let cut = self.join(128, cut, Val::i64(0));
        let estimate = self.int(LShr, whole, cut);
        let is_zero = self.int_compare(Eq, estimate, Int::constant(128, 0));
        let (is_right, lowered) = (self.binary(Or, is_short, is_zero), self.int_with(Sub, estimate, 1));
        let quotient = self.int_select(is_right, estimate, lowered);

        // Now it is right or too small by one, which the remainder tells.
        let product = self.int(Mul, quotient, divisor);
        let remainder = self.int(Sub, dividend, product);
        let is_too_small = self.int_compare(Uge, remainder, divisor);
        let (raised, reduced) = (self.int_with(Add, quotient, 1), self.int(Sub, remainder, divisor));
        (self.int_select(is_too_small, raised, quotient), self.int_select(is_too_small, reduced, remainder))
    }

    /// The quotient of a dividend whose high half is less than the divisor, as two digits of 32 bits.
    fn divide_by_64(&mut self, dividend: Int, divisor: Val) -> Val {
        let zeros = self.unary(Instr::I64Clz, divisor, I64);
        let (divisor, (low, mut remainder)) = (self.binary(Shl, divisor, zeros), self.shift_left(dividend, zeros));
        let mut quotient = Val::i64(0);
        for next in self.digits(low) {
            let digit = self.quotient_digit(remainder, next, divisor);
            let (joined, product) = (self.append_digit(remainder, next), self.binary(Mul, digit, divisor));
            remainder = self.binary(Sub, joined, product);
            quotient = self.append_digit(quotient, digit);
        }
        quotient
    }

    /// Divides the two digits of `high` and the digit `next` by two digits, of which the top bit is set.
    fn quotient_digit(&mut self, high: Val, next: Val, divisor: Val) -> Val {
        let [first, second] = self.digits(divisor);
        let (estimate, left_over) = (self.binary(UDiv, high, first), self.binary(URem, high, first));
        let (owed, at_hand) = (self.binary(Mul, estimate, second), self.append_digit(left_over, next));
        // The estimate is too large by at most two.
        let (is_too_large, debt) = (self.compare(Ugt, owed, at_hand), self.binary(Sub, owed, at_hand));
        let is_far = self.compare(Ugt, debt, divisor);
        let excess = self.select(is_far, Val::i64(2), Val::i64(1));
        let corrected = self.binary(Sub, estimate, excess);
        self.select(is_too_large, corrected, estimate)
    }

    /// The high digit first.
    fn digits(&mut self, value: Val) -> [Val; 2] {
        [self.with(LShr, value, 32), self.with(And, value, u32::MAX.into())]
    }

    fn append_digit(&mut self, value: Val, digit: Val) -> Val {
        let shifted = self.with(Shl, value, 32);
        self.binary(Or, shifted, digit)
    }

    /// Gives the halves of the result, the low one first.
    pub(super) fn shift_left(&mut self, value: Int, count: Val) -> (Val, Val) {
        let count = self.join(128, count, Val::i64(0));
        let shifted = self.int(Shl, value, count);
        self.halves(shifted, Extend::Zero)
    }
}
