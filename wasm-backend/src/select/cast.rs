//! Conversions between types.

use super::Selector;
use crate::leaves::{Leaf, container};
use crate::machine::{Extend, Int, Val, Vals};
use crate::refusal::Result;
use coroscope_ir::{BinaryOp, CastOp, Type, Value};
use smallvec::smallvec;
use wasm_encoder::Instruction::*;
use wasm_encoder::ValType::{F32, F64};

impl Selector<'_, '_> {
    pub(super) fn cast(&mut self, op: CastOp, value: Value, to: Type) -> Result<Vals> {
        use CastOp::*;
        let extend = if matches!(op, SExt | FpToSi | SiToFp) { Extend::Sign } else { Extend::Zero };
        let (from_bits, to_bits) = (self.bits(self.type_of(value)), self.bits(to));
        // The tables below have a row for each sign and, within it, an entry for each pair of widths.
        let entry =
            4 * usize::from(extend == Extend::Sign) + 2 * usize::from(to_bits > 32) + usize::from(from_bits > 32);
        Ok(match op {
            Trunc | ZExt | SExt | PtrToInt | PtrToAddr | IntToPtr | AddrSpaceCast => {
                self.b.resize(self.int(value)?, to_bits, extend).leaves()
            }
            BitCast => self.bitcast(value, to)?,
            FpTrunc => smallvec![self.b.unary(F32DemoteF64, self.scalar(value)?, F32)],
            FpExt => smallvec![self.b.unary(F64PromoteF32, self.scalar(value)?, F64)],
            FpToUi | FpToSi if to_bits > 64 => self.b.float_to_wide(self.scalar(value)?, to_bits).leaves(),
            UiToFp | SiToFp if from_bits > 64 => {
                smallvec![self.b.wide_to_float(self.int(value)?, extend, if to_bits == 32 { F32 } else { F64 })]
            }
            // A float out of range gives poison, which must not trap.
            FpToUi | FpToSi => {
                let ops = [
                    [I32TruncSatF32U, I32TruncSatF64U, I64TruncSatF32U, I64TruncSatF64U],
                    [I32TruncSatF32S, I32TruncSatF64S, I64TruncSatF32S, I64TruncSatF64S],
                ];
                smallvec![self.b.unary(ops.as_flattened()[entry].clone(), self.scalar(value)?, container(to_bits))]
            }
            UiToFp | SiToFp => {
                let ops = [
                    [F32ConvertI32U, F32ConvertI64U, F64ConvertI32U, F64ConvertI64U],
                    [F32ConvertI32S, F32ConvertI64S, F64ConvertI32S, F64ConvertI64S],
                ];
                let filled = self.b.fill(self.scalar(value)?, from_bits, extend);
                smallvec![self.b.unary(
                    ops.as_flattened()[entry].clone(),
                    filled,
                    if to_bits == 32 { F32 } else { F64 }
                )]
            }
        })
    }

    fn bitcast(&mut self, value: Value, to: Type) -> Result<Vals> {
        let sources: Vec<_> = self.leaves(self.type_of(value))?.into_iter().zip(self.value(value)?).collect();
        Ok(self.leaves(to)?.into_iter().map(|leaf| self.assemble(leaf, &sources)).collect())
    }

    /// Makes one leaf from the bits of those leaves that would share its memory.
    fn assemble(&mut self, leaf: Leaf, sources: &[(Leaf, Val)]) -> Val {
        let bit_range = |leaf: Leaf| (leaf.offset * 8, leaf.offset * 8 + u64::from(leaf.bits));
        let (start, end) = bit_range(leaf);
        let mut gathered = Val::i64(0);
        for &(source, value) in sources {
            let (from, to) = bit_range(source);
            if (from, to) == (start, end) {
                return self.b.reinterpret(value, leaf.ty);
            }
            if from < end && start < to {
                let bits = self.b.reinterpret(value, container(source.bits));
                let bits = self.b.resize(Int::narrow(source.bits, bits), 64, Extend::Zero).low;
                let shift = if from < start { BinaryOp::LShr } else { BinaryOp::Shl };
                let moved = self.b.with(shift, bits, from.abs_diff(start));
                gathered = self.b.binary(BinaryOp::Or, gathered, moved);
            }
        }
        let bits = self.b.convert(gathered, container(leaf.bits));
        self.b.reinterpret(bits, leaf.ty)
    }
}
