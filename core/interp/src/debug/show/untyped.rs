//! Values that have only a type of the IR, and memory that has no type at all.

use super::{Bytes, Gap, Result, Shower, TypedValue};
use crate::cell::{self, Cell, low_bits};
use coroscope_ir::{Type, TypeData, debug_info};

impl Shower<'_> {
    /// A value of a type of the IR.
    pub fn untyped(&self, bytes: Bytes, ty: Type) -> TypedValue {
        self.nodes.set(super::NODES);
        self.untyped_part(bytes, 0, ty)
    }

    /// The text of the `ty` that lies at `offset` in a row of cells.
    pub fn value(&self, row: &[Cell], offset: u64, ty: Type) -> String {
        self.nodes.set(super::NODES);
        self.untyped_part(Bytes::In(row), offset, ty).text
    }

    /// A block of unknown type, as pointers where it has any, and as 32-bit numbers elsewhere.
    pub fn raw(&self, start: Cell, size: u64) -> TypedValue {
        self.nodes.set(super::NODES);
        let (word, mut offset, mut members) = (self.program.pointer_bytes(), 0, Vec::new());
        while offset < size && (members.len() as u64) < super::MEMBERS {
            let is_pointer = self.machine.pointer_at(start.plus(offset)).is_some_and(|it| it.tag != 0);
            let (ty, bytes) = match size - offset {
                _ if is_pointer && offset % word == 0 => (Type::PTR, word),
                4.. => (Type::I32, 4),
                _ => (Type::I8, 1),
            };
            members.push((format!("+{offset}"), self.untyped_part(Bytes::At(start), offset, ty)));
            offset += bytes;
        }
        let value = TypedValue::aggregate(["{", "}"], false, members, size.saturating_sub(offset).div_ceil(4));
        TypedValue { bytes: start.bits..start.bits + size, ..value }
    }

    fn untyped_part(&self, whole: Bytes, offset: u64, ty: Type) -> TypedValue {
        let types = &self.program.module.types;
        let end = offset.saturating_add(types.store_size(ty));
        let value = self.node(&|| {
            let (row, start) = self.locate(whole, end)?;
            let Some(count) = types.member_count(ty) else { return self.untyped_scalar(row, start + offset, ty) };
            let list = self.sequence(count, &|index| match types.member(ty, index) {
                Some((member, at)) => self.untyped_part(whole, offset + at, member),
                None => Gap::Undescribed.into(),
            });
            Ok(match (&types[ty], &list.members[..]) {
                (_, [_, ..]) if list.omitted == 0 && list.members.iter().all(|(_, it)| it.text == super::UNSET) => {
                    Gap::Unset.into()
                }
                (TypeData::Struct(_), [(_, only)]) if count == 1 => only.clone(),
                (TypeData::Struct(_), _) => TypedValue::aggregate(["{", "}"], false, list.members, list.omitted),
                _ => list,
            })
        });
        match whole {
            Bytes::At(start) => TypedValue { bytes: start.plus(offset).bits..start.plus(end).bits, ..value },
            Bytes::In(_) => value,
        }
    }

    fn untyped_scalar(&self, row: &[Cell], offset: u64, ty: Type) -> Result<TypedValue> {
        let types = &self.program.module.types;
        let width = types.bits(ty).filter(|width| (1..=128).contains(width)).ok_or(Gap::Undescribed)?;
        let half = |at: u64| {
            let bits = width.checked_sub(at * 8).filter(|&bits| bits > 0).map(|bits| bits.min(64));
            bits.map_or(Cell::ZERO, |bits| cell::read(row, offset + at, bits.div_ceil(8)).masked(low_bits(bits)))
        };
        let (low, high) = (half(0), half(8));
        let bits = u128::from(high.bits) << 64 | u128::from(low.bits);
        Ok(TypedValue::new(match types[ty] {
            _ if low.unset | high.unset != 0 => return Err(Gap::Unset),
            TypeData::Pointer { .. } => return Ok(self.pointer(low, debug_info::Type::UNKNOWN)),
            TypeData::Float => format!("{:?}", f32::from_bits(low.bits as u32)),
            TypeData::Double => format!("{:?}", f64::from_bits(low.bits)),
            TypeData::OtherFloat(format) => format!("{:?}", format.approximate(bits)),
            TypeData::Int(1) => (bits == 1).to_string(),
            _ => ((bits << (128 - width)) as i128 >> (128 - width)).to_string(),
        }))
    }
}
