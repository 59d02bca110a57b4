//! Values of the source language's own types: numbers, characters, enums, arrays, classes and references.

use super::object::{Object, size_of};
use super::{Bytes, Gap, MEMBERS, Result, Shower, TypedValue, WIDTH};
use crate::cell::Cell;
use coroscope_ir::debug_info::{Encoding, Field, Type, TypeKind};

impl Shower<'_> {
    pub(super) fn show(&self, object: Object) -> TypedValue {
        TypedValue { ty: object.ty, bytes: object.addresses(), ..self.node(&|| self.by_kind(object)) }
    }

    pub(super) fn show_or_why_not(&self, object: Result<Object>, ty: Type) -> TypedValue {
        object.map_or_else(|gap| TypedValue { ty, ..gap.into() }, |object| self.show(object))
    }

    fn by_kind(&self, object: Object) -> Result<TypedValue> {
        match object.kind() {
            TypeKind::Basic(Encoding::Other) if self.name_of(object.ty).contains("nullptr") => {
                Ok(TypedValue::new("null"))
            }
            TypeKind::Basic(_) | TypeKind::Enum { .. } => {
                let bits = self.info().types[self.info().peeled(object.ty)].size;
                self.scalar(object, 0, bits.unwrap_or(object.size * 8), object.ty)
            }
            // The IR's own `ptr` points to no type either, but need not be a handle.
            TypeKind::Pointer(Type::VOID) if self.name_of(object.ty).starts_with("handle") => {
                Ok(self.coro_handle(object.cell()?))
            }
            &TypeKind::Pointer(base) if self.is_char(base) => Ok(self.c_string(object.cell()?, base)),
            &TypeKind::Pointer(base) => Ok(self.pointer(object.cell()?, base)),
            &TypeKind::Reference(base) | &TypeKind::RvalueReference(base) => Ok(self.reference(object.cell()?, base)),
            TypeKind::Array { element, counts } => self.array(object, *element, counts),
            TypeKind::Struct { is_declaration: false, .. } => self.class(object),
            _ => Err(Gap::Undescribed),
        }
    }

    fn name_of(&self, ty: Type) -> &str {
        self.info().types[self.info().peeled(ty)].name.as_deref().unwrap_or_default()
    }

    /// `signed char` and `unsigned char` are taken for small numbers, since `int8_t` and `uint8_t` are those.
    pub(super) fn is_char(&self, ty: Type) -> bool {
        matches!(self.name_of(ty), "char" | "char8_t")
    }

    /// The number, character or enumerator of type `ty` in some bits of an object.
    fn scalar(&self, object: Object, offset: u64, width: u64, ty: Type) -> Result<TypedValue> {
        let kind_of = |ty| self.info().kind_of(ty);
        // Coro stores only the lowest bit of a `bool`.
        let width = if matches!(kind_of(ty), TypeKind::Basic(Encoding::Boolean)) { 1 } else { width };
        let bits = object.bits(offset, width)?;
        let signed = (bits << (128 - width)) as i128 >> (128 - width);
        let is_unsigned = |ty| matches!(kind_of(ty), TypeKind::Basic(Encoding::Unsigned | Encoding::UnsignedChar));
        Ok(TypedValue::new(match kind_of(ty) {
            TypeKind::Enum { underlying, enumerators, .. } => {
                match enumerators.iter().find(|it| it.value == signed || it.value as u128 == bits) {
                    Some(enumerator) => enumerator.name.to_string(),
                    None if is_unsigned(*underlying) => bits.to_string(),
                    None => signed.to_string(),
                }
            }
            _ if self.is_char(ty) => format!("'{}'", escaped(&[bits as u8], '\'')),
            TypeKind::Basic(Encoding::Boolean) => (bits == 1).to_string(),
            TypeKind::Basic(Encoding::Float) if width == 32 => format!("{:?}", f32::from_bits(bits as u32)),
            TypeKind::Basic(Encoding::Float) if width == 64 => format!("{:?}", f64::from_bits(bits as u64)),
            TypeKind::Basic(Encoding::Signed | Encoding::SignedChar) => signed.to_string(),
            TypeKind::Basic(Encoding::Utf) => match char::from_u32(bits as u32) {
                Some(character) => format!("'{}'", escaped(character.to_string().as_bytes(), '\'')),
                None => bits.to_string(),
            },
            _ if is_unsigned(ty) => bits.to_string(),
            _ => return Err(Gap::Undescribed),
        }))
    }

    fn array(&self, object: Object, element: Type, counts: &[Option<u64>]) -> Result<TypedValue> {
        let [Some(count), inner @ ..] = counts else { return Err(Gap::Undescribed) };
        if object.is_unset() {
            return Err(Gap::Unset);
        }
        if inner.is_empty()
            && self.is_char(element)
            && let Some(text) = text_in(object)
        {
            return Ok(TypedValue::new(text));
        }
        let stride = object.size.checked_div(*count).unwrap_or_default();
        Ok(self.sequence(*count, &|index| match object.slice(index * stride, stride) {
            Ok(row) if !inner.is_empty() => {
                TypedValue { bytes: row.addresses(), ..self.node(&|| self.array(row, element, inner)) }
            }
            _ => self.show_or_why_not(object.part(index * stride, element), element),
        }))
    }

    /// `count` objects of one type that follow each other in memory.
    pub(super) fn elements(&self, first: Cell, count: u64, element: Type) -> Result<TypedValue> {
        let stride = size_of(self.info(), element)?;
        let size = stride.checked_mul(count).ok_or(Gap::Invalid)?;
        if count > 0 {
            self.locate(Bytes::At(first), size)?;
        }
        let at = |index| self.show_or_why_not(self.object(Bytes::At(first.plus(index * stride)), element), element);
        Ok(TypedValue { buffer: first.bits..first.bits + size, ..self.sequence(count, &at) })
    }

    /// The text of `length` characters in memory.
    pub(super) fn text(&self, first: Cell, length: u64) -> Result<TypedValue> {
        let mut bytes = Vec::new();
        if length > 0 {
            let (row, offset) = self.locate(Bytes::At(first), length)?;
            for at in offset..offset + length.min(WIDTH as u64) {
                let Cell { bits, unset: 0, .. } = crate::cell::read(row, at, 1) else { return Err(Gap::Unset) };
                bytes.push(bits as u8);
            }
        }
        Ok(TypedValue { buffer: first.bits..first.bits + length, ..TypedValue::new(quoted(&bytes, length)) })
    }

    fn class(&self, object: Object) -> Result<TypedValue> {
        if let Some(value) = self.library_class(object) {
            return value;
        }
        let value = self.members(object, &|_, _| true);
        if !value.members.is_empty() && value.members.iter().all(|(_, member)| !member.is_known) && object.is_unset() {
            return Ok(TypedValue { members: value.members, ..Gap::Unset.into() });
        }
        Ok(value)
    }

    /// A class by those of its members that are `wanted`, with the members of its bases as its own.
    pub(super) fn members(&self, object: Object, wanted: &dyn Fn(&str, &TypedValue) -> bool) -> TypedValue {
        let (mut fields, mut members, mut omitted) = (self.info().fields(object.ty), Vec::new(), 0);
        fields.retain(|field| !field.name.starts_with("_vptr"));
        // Nothing says which member of a union was written last.
        let shared = fields.iter().filter(|field| field.is_in_union).count();
        let is_union = shared > 1 && shared == fields.len();
        for &Field { ref name, ty, offset, width, is_in_union, .. } in &fields {
            let value = match width {
                _ if members.len() as u64 == MEMBERS || self.nodes.get() == 0 => None,
                Some(width) => Some(TypedValue { ty, ..self.node(&|| self.scalar(object, offset, width, ty)) }),
                None => Some(self.show_or_why_not(object.part(offset / 8, ty), ty)),
            };
            let doubt = if is_in_union && shared > 1 && !is_union { " (in a union)" } else { "" };
            match value.filter(|value| wanted(name, value)) {
                Some(value) => members.push((format!("{name}{doubt}"), value)),
                None => omitted += 1,
            }
        }
        TypedValue::aggregate([if is_union { "one of {" } else { "{" }, "}"], true, members, omitted)
    }

    /// A reference is shown as what it refers to.
    pub(super) fn reference(&self, address: Cell, base: Type) -> TypedValue {
        self.view(address, base, &|| Ok(self.show(self.object(Bytes::At(address), base)?)))
    }

    /// Something that shows `contents` which it does not own, and which start at `address`.
    pub(super) fn view(&self, address: Cell, base: Type, contents: &dyn Fn() -> Result<TypedValue>) -> TypedValue {
        let pointer = self.bare_pointer(address, base);
        let is_dangling = pointer.pointee.as_ref().is_some_and(|pointee| pointee.death.is_some());
        match if is_dangling { Err(Gap::Freed) } else { contents() } {
            Ok(value) => TypedValue { pointee: pointer.pointee, buffer: 0..0, ..value },
            Err(_) => pointer,
        }
    }

    /// A `char*` is its text, if it points to any.
    fn c_string(&self, address: Cell, base: Type) -> TypedValue {
        self.view(address, base, &|| {
            let byte = |index| self.object(Bytes::At(address.plus(index)), base)?.byte(0);
            let mut bytes = Vec::new();
            while bytes.len() <= WIDTH && bytes.last() != Some(&0) {
                bytes.push(byte(bytes.len() as u64)?);
            }
            let length = bytes.len() - usize::from(bytes.pop() == Some(0));
            is_text(&bytes).then(|| TypedValue::new(quoted(&bytes, length as u64))).ok_or(Gap::Invalid)
        })
    }
}

/// An array of `char` as text, up to its first zero, unless that would hide something.
fn text_in(array: Object) -> Option<String> {
    let is_character = |&index: &u64| array.byte(index).is_ok_and(|byte| byte != 0);
    let length = (0..array.size.min(WIDTH as u64 + 1)).take_while(is_character).count() as u64;
    let bytes: Vec<u8> = (0..length.min(WIDTH as u64)).filter_map(|index| array.byte(index).ok()).collect();
    let hides_all = length == 0 && (array.byte(0).is_err() || (0..array.size).any(|index| is_character(&index)));
    let rest = if length <= WIDTH as u64 && array.byte(length) == Err(Gap::Unset) { ", then unset" } else { "" };
    (is_text(&bytes) && !hides_all).then(|| quoted(&bytes, length) + rest)
}

fn is_text(bytes: &[u8]) -> bool {
    bytes.iter().all(|byte| !byte.is_ascii_control() || byte.is_ascii_whitespace())
}

/// The first bytes of a text of this length, as a string literal.
pub(super) fn quoted(bytes: &[u8], length: u64) -> String {
    format!("\"{}\"{}", escaped(bytes, '"'), if (bytes.len() as u64) < length { "…" } else { "" })
}

/// As between the quotes of a literal in C++.
fn escaped(bytes: &[u8], quote: char) -> String {
    let mut text = String::new();
    for chunk in bytes.utf8_chunks() {
        for character in chunk.valid().chars() {
            match character {
                '\n' | '\r' | '\t' | '\\' => text.extend(character.escape_default()),
                '\0' => text.push_str("\\0"),
                _ if character == quote => text.extend(['\\', quote]),
                _ if character.is_control() => text.push_str(&format!("\\x{:02x}", u32::from(character))),
                _ => text.push(character),
            }
        }
        chunk.invalid().iter().for_each(|byte| text.push_str(&format!("\\x{byte:02x}")));
    }
    text
}
