//! Integers of any width up to 128 bits, on a machine that has only 32 and 64.
//!
//! The bits of a register above the integer's width may hold anything. They are filled only where they would show:
//! before a comparison, a division, a right shift or an extension.

use super::{Builder, Instr, Val, Vals};
use crate::leaves::container;
use coroscope_ir::BinaryOp;
use coroscope_ir::BinaryOp::*;
use coroscope_ir::IntPredicate;
use coroscope_ir::IntPredicate::*;
use coroscope_ir::integer::mask;
use smallvec::smallvec;
use wasm_encoder::ValType::{I32, I64};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Int {
    pub bits: u32,
    pub low: Val,
    /// The bits from 64 on, if there are any.
    pub high: Option<Val>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extend {
    Zero,
    Sign,
}

impl Int {
    pub fn narrow(bits: u32, low: Val) -> Int {
        Int { bits, low, high: None }
    }

    pub fn constant(bits: u32, value: u128) -> Int {
        let value = value & mask(bits);
        let high = (bits > 64).then(|| Val::new(container(bits - 64), (value >> 64) as u64));
        Int { bits, low: Val::new(container(bits), value as u64), high }
    }

    pub fn from_leaves(bits: u32, leaves: &[Val]) -> Int {
        Int { bits, low: leaves[0], high: leaves.get(1).copied() }
    }

    pub fn leaves(self) -> Vals {
        match self.high {
            Some(high) => smallvec![self.low, high],
            None => smallvec![self.low],
        }
    }
}

impl Builder {
    /// Makes the bits above the low `bits` zero, or copies of the sign.
    pub fn fill(&mut self, value: Val, bits: u32, extend: Extend) -> Val {
        let (spare, significant) = (value.width() - bits, self.significant(value));
        let op = match (extend, value.ty, bits) {
            _ if spare == 0 || significant < bits => return value,
            (Extend::Zero, ..) if significant == bits => return value,
            (Extend::Zero, ..) => return self.with(And, value, (1 << bits) - 1),
            (Extend::Sign, I32, 8) if value.reg.is_some() => Instr::I32Extend8S,
            (Extend::Sign, I32, 16) if value.reg.is_some() => Instr::I32Extend16S,
            (Extend::Sign, ..) => {
                let raised = self.with(Shl, value, spare.into());
                return self.with(AShr, raised, spare.into());
            }
        };
        self.unary(op, value, value.ty)
    }

    /// Truncates or extends.
    pub fn resize(&mut self, value: Int, bits: u32, extend: Extend) -> Int {
        if bits == value.bits {
            return value;
        }
        if bits > 64 {
            let (low, high) = self.halves(value, extend);
            return self.join(bits, low, high);
        }
        let low = if bits > value.bits { self.fill(value.low, value.bits, extend) } else { value.low };
        let low = match (extend, low.ty, container(bits), low.known()) {
            (Extend::Sign, I32, I64, Some(known)) => Val::i64(known as i32 as u64),
            (Extend::Sign, I32, I64, None) => self.unary(Instr::I64ExtendI32S, low, I64),
            (_, _, ty, _) => self.convert(low, ty),
        };
        Int::narrow(bits, low)
    }

    pub fn int(&mut self, op: BinaryOp, left: Int, right: Int) -> Int {
        let bits = left.bits;
        let extend = if matches!(op, SDiv | SRem | AShr) { Extend::Sign } else { Extend::Zero };
        if bits > 64 && op.is_division() {
            return self.wide_division(op, left, right, extend);
        } else if bits > 64 {
            let (left, right) = (self.halves(left, extend), self.halves(right, Extend::Zero));
            let (low, high) = self.wide(op, left, right);
            return self.join(bits, low, high);
        }
        let (mut left, mut right) = (left.low, right.low);
        if matches!(op, UDiv | SDiv | URem | SRem | LShr | AShr) {
            left = self.fill(left, bits, extend);
        }
        match op {
            UDiv | SDiv | URem | SRem => right = self.fill(right, bits, extend),
            // A shift reads only the low five bits of its count.
            Shl | LShr | AShr if bits < 5 => right = self.fill(right, bits, Extend::Zero),
            _ => {}
        }
        Int::narrow(bits, self.binary(op, left, right))
    }

    pub fn int_with(&mut self, op: BinaryOp, left: Int, right: u128) -> Int {
        self.int(op, left, Int::constant(left.bits, right))
    }

    pub fn int_compare(&mut self, predicate: IntPredicate, left: Int, right: Int) -> Val {
        let extend = if predicate.is_signed() { Extend::Sign } else { Extend::Zero };
        if left.bits <= 64 {
            let (left, right) = (self.fill(left.low, left.bits, extend), self.fill(right.low, right.bits, extend));
            return self.compare(predicate, left, right);
        }
        let (left, right) = (self.halves(left, extend), self.halves(right, extend));
        let unsigned = match predicate {
            Sgt => Ugt,
            Sge => Uge,
            Slt => Ult,
            Sle => Ule,
            other => other,
        };
        let (by_low, by_high) = (self.compare(unsigned, left.0, right.0), self.compare(predicate, left.1, right.1));
        let tie = self.compare(Eq, left.1, right.1);
        self.select(tie, by_low, by_high)
    }

    pub fn int_select(&mut self, condition: Val, yes: Int, no: Int) -> Int {
        let low = self.select(condition, yes.low, no.low);
        Int { bits: yes.bits, low, high: yes.high.zip(no.high).map(|(yes, no)| self.select(condition, yes, no)) }
    }

    /// Whether the integer is negative, and its absolute value as an unsigned integer of the same width.
    pub fn sign_and_magnitude(&mut self, value: Int, extend: Extend) -> (Val, Int) {
        if extend == Extend::Zero {
            return (Val::i32(0), value);
        }
        let is_negative = self.int_compare(Slt, value, Int::constant(value.bits, 0));
        (is_negative, self.negate_if(is_negative, value))
    }

    pub fn negate_if(&mut self, condition: Val, value: Int) -> Int {
        let negated = self.int(Sub, Int::constant(value.bits, 0), value);
        self.int_select(condition, negated, value)
    }

    /// The integer extended to 128 bits, as two `i64`, the low one first.
    pub fn halves(&mut self, value: Int, extend: Extend) -> (Val, Val) {
        if let Some(high) = value.high {
            return (value.low, self.resize(Int::narrow(value.bits - 64, high), 64, extend).low);
        }
        let low = self.resize(value, 64, extend).low;
        (low, if extend == Extend::Sign { self.with(AShr, low, 63) } else { Val::i64(0) })
    }

    pub(super) fn join(&mut self, bits: u32, low: Val, high: Val) -> Int {
        Int { bits, low, high: Some(self.convert(high, container(bits - 64))) }
    }

    fn wide(&mut self, op: BinaryOp, left: (Val, Val), right: (Val, Val)) -> (Val, Val) {
        match op {
            And | Or | Xor => (self.binary(op, left.0, right.0), self.binary(op, left.1, right.1)),
            Add | Sub => {
                let (low, high) = (self.binary(op, left.0, right.0), self.binary(op, left.1, right.1));
                let carry = self.compare(if op == Add { Ult } else { Ugt }, low, left.0);
                let carry = self.convert(carry, I64);
                (low, self.binary(op, high, carry))
            }
            Mul => {
                let crossed = [self.binary(Mul, left.0, right.1), self.binary(Mul, left.1, right.0)];
                let high = self.high_product(left.0, right.0);
                (self.binary(Mul, left.0, right.0), crossed.into_iter().fold(high, |sum, x| self.binary(Add, sum, x)))
            }
            Shl => self.wide_shift(op, left, right.0),
            LShr | AShr => {
                let (high, low) = self.wide_shift(op, (left.1, left.0), right.0);
                (low, high)
            }
            _ => unreachable!("`{}` does not work half by half", op.keyword()),
        }
    }

    /// Shifts bits out of the half `from` and into the half `to`, and gives the two in that order.
    fn wide_shift(&mut self, op: BinaryOp, (from, to): (Val, Val), count: Val) -> (Val, Val) {
        let (onward, back) = if op == Shl { (Shl, LShr) } else { (LShr, Shl) };
        // Back by 64 - count in two steps, since a shift by 64 would do nothing.
        let (by_one, rest) = (self.with(back, from, 1), self.with(Xor, count, 63));
        let (crossing, staying) = (self.binary(back, by_one, rest), self.binary(onward, to, count));
        let (shifted, merged) = (self.binary(op, from, count), self.binary(Or, staying, crossing));
        let emptied = if op == AShr { self.with(AShr, from, 63) } else { Val::i64(0) };
        let is_far = self.compare(Uge, count, Val::i64(64));
        (self.select(is_far, emptied, shifted), self.select(is_far, shifted, merged))
    }

    /// The high 64 bits of an unsigned product, by long multiplication with digits of 32 bits.
    fn high_product(&mut self, left: Val, right: Val) -> Val {
        let digits = |b: &mut Builder, value| (b.with(And, value, u32::MAX.into()), b.with(LShr, value, 32));
        let multiply_add = |b: &mut Builder, x, y, carry| {
            let product = b.binary(Mul, x, y);
            b.binary(Add, product, carry)
        };
        let ((a0, a1), (b0, b1)) = (digits(self, left), digits(self, right));
        let lowest = self.binary(Mul, a0, b0);
        let carry = self.with(LShr, lowest, 32);
        let first = multiply_add(self, a1, b0, carry);
        let (kept, carry) = digits(self, first);
        let second = multiply_add(self, a0, b1, kept);
        let (highest, second_carry) = (multiply_add(self, a1, b1, carry), self.with(LShr, second, 32));
        self.binary(Add, highest, second_carry)
    }
}
