//! What an object of a source type consists of: its size, its fields, and what it points to.

use super::{DebugInfo, MemberKind, ScopeKind, StructKeyword, TemplateValue, Type, TypeKind};
use crate::Name;
use std::iter::successors;

/// [`DebugInfo::fields`] looks at no more members than this. Only broken metadata comes near it.
const MOST_MEMBERS: usize = 10_000;

/// A data member of an object, or a capture of a closure.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Field {
    pub name: Name,
    pub ty: Type,
    /// In bits from the start of the whole object.
    pub offset: u64,
    /// The number of bits, if it is a bit-field.
    pub width: Option<u64>,
    /// Whether it shares its bytes with other fields, so that it may hold no value of its own.
    pub is_in_union: bool,
    /// Whether the compiler made it up, as it does the pointer to the virtual table.
    pub is_artificial: bool,
}

impl DebugInfo {
    /// A type, then what it renames or qualifies, and so on.
    pub fn layers(&self, ty: Type) -> impl Iterator<Item = Type> {
        successors(Some(ty), |&outer| match self.types[outer].kind {
            TypeKind::Typedef(base) | TypeKind::Qualified(_, base) => Some(base),
            _ => None,
        })
    }

    /// The type behind any typedefs and qualifiers.
    pub fn peeled(&self, ty: Type) -> Type {
        self.layers(ty).last().unwrap_or(ty)
    }

    /// The kind of the type behind any typedefs and qualifiers.
    pub fn kind_of(&self, ty: Type) -> &TypeKind {
        &self.types[self.peeled(ty)].kind
    }

    /// In bytes. That of a reference is a pointer's.
    pub fn size_of(&self, ty: Type) -> Option<u64> {
        self.layers(ty).find_map(|layer| self.types[layer].size).map(|bits| bits.div_ceil(8))
    }

    /// What a pointer or a reference leads to.
    pub fn pointee(&self, ty: Type) -> Option<Type> {
        match *self.kind_of(ty) {
            TypeKind::Pointer(base) | TypeKind::Reference(base) | TypeKind::RvalueReference(base) => Some(base),
            _ => None,
        }
    }

    pub fn is_reference(&self, ty: Type) -> bool {
        matches!(self.kind_of(ty), TypeKind::Reference(_) | TypeKind::RvalueReference(_))
    }

    /// Whether this is the type of a lambda, which Clang describes as a class without a name.
    pub fn is_closure(&self, ty: Type) -> bool {
        let data = &self.types[self.peeled(ty)];
        data.name.is_none() && matches!(data.kind, TypeKind::Struct { keyword: StructKeyword::Class, .. })
    }

    /// The name of a class without its scope and its template arguments: `vector`.
    pub fn class_name(&self, ty: Type) -> Option<&str> {
        self.types[self.peeled(ty)].name.as_deref()?.split('<').next()
    }

    /// [`Self::class_name`], if the class is declared right in `std`: `basic_string`, `coroutine_handle`.
    pub fn std_name(&self, ty: Type) -> Option<&str> {
        let mut around = self.scopes_around(self.types[self.peeled(ty)].scope?).map(|scope| &self.scopes[scope].kind);
        let first = around.find(|kind| !matches!(kind, ScopeKind::Namespace { is_inline: true, .. }))?;
        let is_std = matches!(first, ScopeKind::Namespace { name: Some(name), .. } if &**name == "std");
        self.class_name(ty).filter(|_| is_std && around.next().is_none())
    }

    /// A template argument of a class, from 0, if it is a type.
    pub fn type_argument(&self, ty: Type, index: usize) -> Option<Type> {
        let TypeKind::Struct { arguments, .. } = self.kind_of(ty) else { return None };
        if let TemplateValue::Type(argument) = arguments.get(index)?.value { Some(argument) } else { None }
    }

    /// The fields of a class in the order of their declarations. Those of its bases and of its anonymous unions and
    /// structs count as its own. A virtual base is left out, since it has no fixed offset. Other types have none.
    pub fn fields(&self, ty: Type) -> Vec<Field> {
        let mut fields = Vec::new();
        // Each entry is a class, the index of its next member, its offset, and whether it lies in a union.
        let mut open = vec![(ty, 0, 0u64, false)];
        for _ in 0..MOST_MEMBERS {
            let Some((class, next, start, is_in_union)) = open.pop() else { break };
            let TypeKind::Struct { keyword, members, .. } = self.kind_of(class) else { continue };
            let Some(member) = members.get(next) else { continue };
            open.push((class, next + 1, start, is_in_union));
            let (offset, width) = match member.kind {
                MemberKind::Field { offset } | MemberKind::Base { offset } => (offset, None),
                MemberKind::BitField { offset, width } => (offset, Some(width)),
                MemberKind::VirtualBase => continue,
            };
            let (offset, is_in_union) = (start.saturating_add(offset), is_in_union || *keyword == StructKeyword::Union);
            let name = match member.name.as_deref() {
                Some("__this") if self.is_closure(class) => Some("this".into()),
                _ => member.name.clone(),
            };
            let (ty, is_artificial) = (member.ty, member.is_artificial);
            match name {
                Some(name) => fields.push(Field { name, ty, offset, width, is_in_union, is_artificial }),
                None => open.push((ty, 0, offset, is_in_union)),
            }
        }
        fields
    }
}
