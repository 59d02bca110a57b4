//! Some bytes together with their type of the source, and the ways from there to members and elements.

use super::{Bytes, Gap, Result, Shower};
use crate::cell::{self, Cell, low_bits};
use coroscope_ir::debug_info::{DebugInfo, Field, Member, MemberKind, TemplateArgument, TemplateValue, Type, TypeKind};
use std::ops::Range;

/// All of its bytes are within `row`.
#[derive(Clone, Copy)]
pub(super) struct Object<'a> {
    info: &'a DebugInfo,
    row: &'a [Cell],
    offset: u64,
    /// Registers have none.
    pub address: Option<Cell>,
    pub ty: Type,
    pub size: u64,
}

/// In bytes.
pub(super) fn size_of(info: &DebugInfo, ty: Type) -> Result<u64> {
    info.size_of(ty).ok_or(Gap::Undescribed)
}

impl Shower<'_> {
    pub(super) fn info(&self) -> &DebugInfo {
        &self.program.module.debug_info
    }

    pub(super) fn object<'b>(&'b self, bytes: Bytes<'b>, ty: Type) -> Result<Object<'b>> {
        let size = size_of(self.info(), ty)?;
        let (row, offset) = self.locate(bytes, size)?;
        let address = if let Bytes::At(address) = bytes { Some(address) } else { None };
        Ok(Object { info: self.info(), row, offset, address, ty, size })
    }
}

impl<'a> Object<'a> {
    pub fn kind(self) -> &'a TypeKind {
        self.info.kind_of(self.ty)
    }

    pub fn addresses(self) -> Range<u64> {
        self.address.map_or(0..0, |address| address.bits..address.bits + self.size)
    }

    /// The object of type `ty` that lies `offset` bytes into this one.
    pub fn part(self, offset: u64, ty: Type) -> Result<Object<'a>> {
        Ok(Object { ty, ..self.slice(offset, size_of(self.info, ty)?)? })
    }

    pub fn slice(self, offset: u64, size: u64) -> Result<Object<'a>> {
        offset.checked_add(size).filter(|&end| end <= self.size).ok_or(Gap::Undescribed)?;
        Ok(Object { offset: self.offset + offset, address: self.address.map(|it| it.plus(offset)), size, ..self })
    }

    /// The member that the first of some paths leads to, as in `_M_impl._M_start|__begin_`.
    pub fn member(self, paths: &str) -> Result<Object<'a>> {
        let follow = |path: &str| {
            path.split('.').try_fold(self, |object, name| {
                let field = object.field(name)?;
                object.part(field.offset / 8, field.ty)
            })
        };
        paths.split('|').find_map(|path| follow(path).ok()).ok_or(Gap::Undescribed)
    }

    fn field(self, name: &str) -> Result<Field> {
        self.info.fields(self.ty).into_iter().find(|field| *field.name == *name).ok_or(Gap::Undescribed)
    }

    /// The parts of it that are its direct base classes.
    pub fn bases(self) -> Vec<Object<'a>> {
        let TypeKind::Struct { members, .. } = self.kind() else { return Vec::new() };
        let base = |member: &Member| match member.kind {
            MemberKind::Base { offset } => self.part(offset / 8, member.ty).ok(),
            _ => None,
        };
        members.iter().filter_map(base).collect()
    }

    /// The class's template arguments, with those of a pack in its place.
    pub fn argument(self, index: u64) -> Result<&'a TemplateValue> {
        let TypeKind::Struct { arguments, .. } = self.kind() else { return Err(Gap::Undescribed) };
        let unpacked = |argument: &'a TemplateArgument| match &argument.value {
            TemplateValue::Pack(pack) => &pack[..],
            _ => std::slice::from_ref(argument),
        };
        let found = arguments.iter().flat_map(unpacked).nth(index as usize);
        found.map(|argument| &argument.value).ok_or(Gap::Undescribed)
    }

    pub fn type_argument(self, index: u64) -> Result<Type> {
        if let &TemplateValue::Type(ty) = self.argument(index)? { Ok(ty) } else { Err(Gap::Undescribed) }
    }

    pub fn number_argument(self, index: u64) -> Result<u64> {
        if let &TemplateValue::Int(_, number) = self.argument(index)? {
            Ok(number as u64)
        } else {
            Err(Gap::Undescribed)
        }
    }

    /// Whether none of its bytes has been written.
    pub fn is_unset(self) -> bool {
        let is_unset = |(at, bytes)| cell::read(self.row, self.offset + at, bytes).unset == low_bits(bytes * 8);
        self.size > 0 && cell::pieces(self.size).all(is_unset)
    }

    /// The byte at an offset, if there is one and it is set.
    pub fn byte(self, offset: u64) -> Result<u8> {
        Ok(self.slice(offset, 1)?.number()? as u8)
    }

    /// An object of up to eight bytes, all of them set.
    pub fn cell(self) -> Result<Cell> {
        let cell = (1..=8).contains(&self.size).then(|| cell::read(self.row, self.offset, self.size));
        Some(cell.ok_or(Gap::Undescribed)?).filter(|cell| cell.unset == 0).ok_or(Gap::Unset)
    }

    pub fn number(self) -> Result<u64> {
        Ok(self.cell()?.bits)
    }

    /// Up to 128 of its bits.
    pub fn bits(self, offset: u64, width: u64) -> Result<u128> {
        if !(1..=128).contains(&width) || offset.saturating_add(width) > self.size * 8 {
            return Err(Gap::Undescribed);
        }
        (offset..offset + width).rev().try_fold(0, |number, bit| {
            let byte = cell::read(self.row, self.offset + bit / 8, 1).map(|plane| plane >> (bit % 8) & 1);
            if byte.unset == 0 { Ok(number << 1 | u128::from(byte.bits)) } else { Err(Gap::Unset) }
        })
    }

    /// A member that is a number, and may be a bit-field.
    pub fn number_in(self, name: &str) -> Result<u64> {
        match self.field(name)? {
            Field { offset, width: Some(width), .. } => Ok(self.bits(offset, width)? as u64),
            field => self.part(field.offset / 8, field.ty)?.number(),
        }
    }
}
