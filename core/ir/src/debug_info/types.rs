//! The types of the source language. Sizes and offsets are in bits, as in LLVM's metadata.
//!
//! Types form a graph with cycles: a list's node has a member that points to a node. Going from a pointer, typedef or
//! array to its base type, and on, always ends. A walk over members, parameters or template arguments must note where
//! it has been.

use super::{File, Scope};
use crate::Name;
use cranelift_entity::entity_impl;
use std::rc::Rc;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Type(u32);
entity_impl!(Type, "source_type");

impl Type {
    /// What the metadata lacks, or gives in a form that we do not know.
    pub const UNKNOWN: Type = Type(0);
    pub const VOID: Type = Type(1);
}

#[derive(Debug)]
pub struct TypeData {
    pub kind: TypeKind,
    /// Without its namespace, but with its template arguments: `vector<int, std::allocator<int> >`.
    pub name: Option<Name>,
    /// The namespace, class or function in which it is declared.
    pub scope: Option<Scope>,
    /// A typedef or a qualified type has none of its own.
    pub size: Option<u64>,
}

#[derive(Clone, Debug)]
pub enum TypeKind {
    Unknown,
    Void,
    Basic(Encoding),
    Pointer(Type),
    Reference(Type),
    RvalueReference(Type),
    MemberPointer {
        base: Type,
        class: Type,
    },
    Qualified(Qualifier, Type),
    Typedef(Type),
    /// There is a count for each dimension, outermost first, unless it is open or not a constant.
    Array {
        element: Type,
        counts: Rc<[Option<u64>]>,
    },
    /// Clang gives only a declaration, with no members, of a class that another file is sure to describe.
    Struct {
        keyword: StructKeyword,
        is_declaration: bool,
        members: Rc<[Member]>,
        arguments: Rc<[TemplateArgument]>,
        /// The file and line of its declaration.
        place: Option<(File, u32)>,
    },
    /// An `enum class` is scoped.
    Enum {
        underlying: Type,
        is_scoped: bool,
        enumerators: Rc<[Enumerator]>,
    },
    /// The parameters of a member function begin with `this`.
    Subroutine {
        result: Type,
        parameters: Rc<[Type]>,
        is_variadic: bool,
        has_this: bool,
    },
}

impl TypeKind {
    /// The one type that this is made from: what it points to, qualifies, renames, repeats or returns.
    pub fn base_mut(&mut self) -> Option<&mut Type> {
        match self {
            TypeKind::Pointer(base)
            | TypeKind::Reference(base)
            | TypeKind::RvalueReference(base)
            | TypeKind::MemberPointer { base, .. }
            | TypeKind::Qualified(_, base)
            | TypeKind::Typedef(base)
            | TypeKind::Array { element: base, .. }
            | TypeKind::Enum { underlying: base, .. }
            | TypeKind::Subroutine { result: base, .. } => Some(base),
            TypeKind::Unknown | TypeKind::Void | TypeKind::Basic(_) | TypeKind::Struct { .. } => None,
        }
    }
}

/// What the bits of a basic type mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    Boolean,
    Signed,
    Unsigned,
    SignedChar,
    UnsignedChar,
    /// `char8_t`, `char16_t` or `char32_t`.
    Utf,
    Float,
    /// Such as a complex number or `nullptr_t`.
    Other,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Qualifier {
    Const,
    Volatile,
    Restrict,
    Atomic,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StructKeyword {
    Struct,
    Class,
    Union,
}

/// A part of an object. Static members and member functions are left out.
#[derive(Clone, Debug)]
pub struct Member {
    pub kind: MemberKind,
    /// A base class or an anonymous union has none.
    pub name: Option<Name>,
    pub ty: Type,
    /// Whether the compiler made it up, as it does the pointer to the virtual table.
    pub is_artificial: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MemberKind {
    Field {
        offset: u64,
    },
    BitField {
        offset: u64,
        width: u64,
    },
    Base {
        offset: u64,
    },
    /// Its offset depends on the whole object, and is found in the virtual table.
    VirtualBase,
}

#[derive(Clone, Debug)]
pub struct Enumerator {
    pub name: Name,
    pub value: i128,
}

#[derive(Clone, Debug)]
pub struct TemplateArgument {
    /// The name of the parameter.
    pub name: Option<Name>,
    pub value: TemplateValue,
    /// Whether it equals the parameter's default.
    pub is_default: bool,
}

#[derive(Clone, Debug)]
pub enum TemplateValue {
    Type(Type),
    /// As the text spells it, so an unsigned value with its top bit set is negative.
    Int(Type, i128),
    /// The arguments of a parameter such as `class... Rest`. None of them is a pack.
    Pack(Rc<[TemplateArgument]>),
    /// Such as a template, or the address of a function.
    Other,
}
