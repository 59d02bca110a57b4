//! Conversions between floats and integers of over 64 bits.

use super::{Builder, Extend, Int, Val};
use coroscope_ir::BinaryOp::*;
use coroscope_ir::IntPredicate::Ne;
use wasm_encoder::Instruction::*;
use wasm_encoder::ValType::{self, F32, F64, I32, I64};

/// What a `double` stores as the exponent of 1, and where.
const EXPONENT_BIAS: u64 = 1023;
const FRACTION_BITS: u64 = 52;

impl Builder {
    /// Converts the leading 64 bits, which is the only step that rounds, and scales the result by a power of two.
    pub fn wide_to_float(&mut self, value: Int, extend: Extend, ty: ValType) -> Val {
        let value = self.resize(value, 128, extend);
        let (is_negative, magnitude) = self.sign_and_magnitude(value, extend);
        let (_, high) = self.halves(magnitude, Extend::Zero);
        let zeros = self.unary(I64Clz, high, I64);
        let (dropped, leading) = self.shift_left(magnitude, zeros);
        // A one in the last place stands for all the dropped bits, so that they can still break a tie.
        let is_inexact = self.compare(Ne, dropped, Val::i64(0));
        let sticky = self.convert(is_inexact, I64);
        let leading = self.binary(Or, leading, sticky);
        let rounded = self.unary(if ty == F32 { F32ConvertI64U } else { F64ConvertI64U }, leading, ty);

        let exponent = self.binary(Sub, Val::i64(EXPONENT_BIAS + 64), zeros);
        let scale = self.with(Shl, exponent, FRACTION_BITS);
        let scale = self.reinterpret(scale, F64);
        let scale = if ty == F32 { self.unary(F32DemoteF64, scale, F32) } else { scale };
        let result = self.binary(FMul, rounded, scale);
        let negated = self.unary(if ty == F32 { F32Neg } else { F64Neg }, result, ty);
        self.select(is_negative, negated, result)
    }

    /// Rounds towards zero. A number out of range is poison, so the same steps serve for both signs.
    pub fn float_to_wide(&mut self, value: Val, bits: u32) -> Int {
        let value = if value.ty == F32 { self.unary(F64PromoteF32, value, F64) } else { value };
        let (magnitude, base) = (self.unary(F64Abs, value, F64), Val::new(F64, 2f64.powi(64).to_bits()));
        let quotient = self.binary(FDiv, magnitude, base);
        let high = self.unary(F64Trunc, quotient, F64);
        let product = self.binary(FMul, high, base);
        let low = self.binary(FSub, magnitude, product);
        let [low, high] = [low, high].map(|half| self.unary(I64TruncSatF64U, half, I64));
        let (whole, is_negative) = (self.join(bits, low, high), self.compute(F64Lt, &[value, value.like(0)], I32));
        self.negate_if(is_negative, whole)
    }
}
