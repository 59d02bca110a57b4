//! Some bytes together with their type of the source, and the ways from there to members and elements.

use super::{Bytes, Gap, Result, Shower};
use crate::cell::{self, Cell, low_bits};
use coroscope_ir::debug_info::{DebugInfo, Member, MemberKind, TemplateArgument, TemplateValue, Type, TypeKind};
use std::ops::Range;

/// The most members and bases of one class that are looked at. Broken metadata can make a class its own base.
const PARTS: usize = 512;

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

/// The type behind any typedefs and qualifiers.
pub(super) fn bare(info: &DebugInfo, mut ty: Type) -> Type {
    while let TypeKind::Typedef(base) | TypeKind::Qualified(_, base) = info.types[ty].kind {
        ty = base;
    }
    ty
}

/// In bytes.
pub(super) fn size_of(info: &DebugInfo, ty: Type) -> Result<u64> {
    info.types[bare(info, ty)].size.map(|bits| bits / 8).ok_or(Gap::Undescribed)
}

/// A type's name without its template arguments.
pub(super) fn template_name(info: &DebugInfo, ty: Type) -> &str {
    let name = info.types[bare(info, ty)].name.as_deref().unwrap_or_default();
    name.split('<').next().unwrap_or_default()
}

/// The members and bases of a class, each with its offset in bits. A base is followed by its own.
pub(super) fn parts(info: &DebugInfo, class: Type) -> Vec<(&Member, u64)> {
    let direct = |ty, at: u64| {
        let TypeKind::Struct { members, .. } = &info.types[bare(info, ty)].kind else { return Vec::new() };
        let placed = members.iter().take(PARTS).rev().filter_map(|member| match member.kind {
            MemberKind::Field { offset } | MemberKind::BitField { offset, .. } | MemberKind::Base { offset } => {
                Some((member, at.checked_add(offset)?))
            }
            MemberKind::VirtualBase => None,
        });
        placed.collect()
    };
    let (mut pending, mut found) = (direct(class, 0), Vec::new());
    while let Some((member, offset)) = pending.pop().filter(|_| found.len() < PARTS) {
        found.push((member, offset));
        if matches!(member.kind, MemberKind::Base { .. }) {
            pending.extend(direct(member.ty, offset));
        }
    }
    found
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
        &self.info.types[bare(self.info, self.ty)].kind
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
                let (member, offset) = object.named(name)?;
                object.part(offset / 8, member.ty)
            })
        };
        paths.split('|').find_map(|path| follow(path).ok()).ok_or(Gap::Undescribed)
    }

    /// A member of the class or of a base, and its offset in bits. An anonymous union has the empty name.
    pub fn named(self, name: &str) -> Result<(&'a Member, u64)> {
        let is_it = |(member, _): &(&Member, u64)| {
            !matches!(member.kind, MemberKind::Base { .. }) && member.name.as_deref().unwrap_or_default() == name
        };
        parts(self.info, self.ty).into_iter().find(is_it).ok_or(Gap::Undescribed)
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
        match self.named(name)? {
            (&Member { kind: MemberKind::BitField { width, .. }, .. }, offset) => Ok(self.bits(offset, width)? as u64),
            _ => self.member(name)?.number(),
        }
    }
}
