//! Interned types. Equal types have equal handles, and each one's layout is worked out once, when it is interned.

use super::{DataLayout, FloatFormat, Layout, Name};
use crate::diag::limits;
use rustc_hash::FxHashMap;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Type(u32);

/// The types that every table starts with, so that code can name them without one.
macro_rules! common_types {
    ($($index:literal $name:ident = $data:expr,)*) => {
        impl Type { $(pub const $name: Type = Type($index);)* }
        const COMMON: [TypeData; [$($index),*].len()] = [$($data),*];
    };
}

common_types! {
    0 VOID = TypeData::Void,
    1 TOKEN = TypeData::Token,
    2 PTR = TypeData::Pointer { space: 0 },
    3 I1 = TypeData::Int(1),
    4 I8 = TypeData::Int(8),
    5 I16 = TypeData::Int(16),
    6 I32 = TypeData::Int(32),
    7 I64 = TypeData::Int(64),
    8 FLOAT = TypeData::Float,
    9 DOUBLE = TypeData::Double,
}

impl Default for Type {
    fn default() -> Type {
        Type::VOID
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TypeData {
    Void,
    Token,
    Pointer {
        space: u32,
    },
    Int(u32),
    /// An integer of over 128 bits, which can only be copied.
    HugeInt(u32),
    Float,
    Double,
    OtherFloat(FloatFormat),
    Array(Type, u64),
    /// Its members are called lanes. Arithmetic on vectors works on each lane by itself.
    Vector(Type, u32),
    /// `<vscale x 4 x i32>`, whose length is a multiple of this one that only the processor knows.
    Scalable(Type, u32),
    /// The text of a type that only a code generator knows, such as `target("aarch64.svcount")`, or `metadata`.
    Target(Name),
    Struct(StructType),
    /// A named struct whose fields are unknown.
    Opaque(Name),
    Function(Signature),
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct StructType {
    pub name: Option<Name>,
    pub fields: Vec<Type>,
    pub packed: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Signature {
    pub result: Type,
    pub params: Vec<Type>,
    pub variadic: bool,
}

impl Signature {
    /// Whether a call may pass arguments of these types.
    pub fn accepts(&self, given: &[Type]) -> bool {
        given == self.params || (self.variadic && given.starts_with(&self.params))
    }
}

#[derive(Clone)]
struct Entry {
    data: TypeData,
    layout: Option<Layout>,
    offsets: Vec<u64>,
    depth: usize,
    has_unknown_size: bool,
    is_incomplete: bool,
}

#[derive(Clone)]
pub struct Types {
    target: DataLayout,
    entries: Vec<Entry>,
    handles: FxHashMap<TypeData, Type>,
}

impl std::ops::Index<Type> for Types {
    type Output = TypeData;

    fn index(&self, ty: Type) -> &TypeData {
        &self.entry(ty).data
    }
}

impl Types {
    pub fn new(target: DataLayout) -> Types {
        let mut types = Types { target, entries: Vec::new(), handles: FxHashMap::default() };
        for data in COMMON {
            types.intern(data);
        }
        types
    }

    pub fn target(&self) -> &DataLayout {
        &self.target
    }

    pub fn intern(&mut self, data: TypeData) -> Type {
        if let Some(&ty) = self.handles.get(&data) {
            return ty;
        }
        let ty = Type(self.entries.len() as u32);
        let mut offsets = Vec::new();
        let layout = self.lay_out(&data, &mut offsets).filter(|layout| layout.size <= limits::TYPE_BYTES);
        let depth = 1 + parts(&data).iter().map(|&part| self.depth(part)).max().unwrap_or(0);
        let (has_unknown_size, is_incomplete) = match &data {
            TypeData::Scalable(..) | TypeData::Target(_) => (true, false),
            TypeData::Opaque(_) => (true, true),
            TypeData::Function(_) => (false, false),
            _ => parts(&data).iter().fold((false, false), |(unknown, incomplete), &part| {
                (unknown || self.has_unknown_size(part), incomplete || self.is_incomplete(part))
            }),
        };
        self.entries.push(Entry { data: data.clone(), layout, offsets, depth, has_unknown_size, is_incomplete });
        self.handles.insert(data, ty);
        ty
    }

    pub fn int(&mut self, bits: u32) -> Type {
        self.intern(TypeData::Int(bits))
    }

    pub fn array(&mut self, element: Type, length: u64) -> Type {
        self.intern(TypeData::Array(element, length))
    }

    /// A literal struct, `{ a, b }`.
    pub fn tuple(&mut self, fields: Vec<Type>) -> Type {
        self.intern(TypeData::Struct(StructType { name: None, fields, packed: false }))
    }

    pub fn function(&mut self, result: Type, params: Vec<Type>) -> Type {
        self.intern(TypeData::Function(Signature { result, params, variadic: false }))
    }

    /// The integer as wide as a pointer.
    pub fn size_type(&self) -> Type {
        match self.target.pointer.size {
            1 => Type::I8,
            2 => Type::I16,
            4 => Type::I32,
            _ => Type::I64,
        }
    }

    /// # Panics
    /// If `ty` is not a function type.
    pub fn signature(&self, ty: Type) -> &Signature {
        match &self[ty] {
            TypeData::Function(signature) => signature,
            other => panic!("{other:?} is not a function type"),
        }
    }

    pub fn int_bits(&self, ty: Type) -> Option<u32> {
        if let TypeData::Int(bits) = self[ty] { Some(bits) } else { None }
    }

    pub fn is_int(&self, ty: Type) -> bool {
        self.int_bits(ty).is_some()
    }

    /// Whether this is one of the two floating-point types that coroscope computes with.
    pub fn is_float(&self, ty: Type) -> bool {
        ty == Type::FLOAT || ty == Type::DOUBLE
    }

    pub fn is_any_float(&self, ty: Type) -> bool {
        self.is_float(ty) || matches!(self[ty], TypeData::OtherFloat(_))
    }

    /// Whether this is an integer of over 128 bits, or a vector of such.
    pub fn is_huge(&self, ty: Type) -> bool {
        matches!(self[self.scalar(ty)], TypeData::HugeInt(_))
    }

    /// Whether this is an integer of any width.
    pub fn is_any_int(&self, ty: Type) -> bool {
        matches!(self[ty], TypeData::Int(_) | TypeData::HugeInt(_))
    }

    /// Whether this is the type that only a code generator knows by this word: `metadata` or `x86_amx`.
    pub fn is_target(&self, ty: Type, word: &str) -> bool {
        matches!(&self[ty], TypeData::Target(text) if **text == *word)
    }

    /// Whether a scalable vector is why the type's size is unknown.
    pub fn is_scalable(&self, ty: Type) -> bool {
        let cause = |&ty: &Type| self.parts(ty).into_iter().find(|&part| self.has_unknown_size(part));
        self.has_unknown_size(ty)
            && std::iter::successors(Some(ty), cause).any(|ty| matches!(self[ty], TypeData::Scalable(..)))
    }

    pub fn is_pointer(&self, ty: Type) -> bool {
        matches!(self[ty], TypeData::Pointer { .. })
    }

    pub fn is_aggregate(&self, ty: Type) -> bool {
        matches!(self[ty], TypeData::Array(..) | TypeData::Struct(_))
    }

    /// The length of a vector.
    pub fn lanes(&self, ty: Type) -> Option<u32> {
        if let TypeData::Vector(_, length) = self[ty] { Some(length) } else { None }
    }

    /// The type of a vector's lanes, or else the type itself.
    pub fn scalar(&self, ty: Type) -> Type {
        if let TypeData::Vector(element, _) | TypeData::Scalable(element, _) = self[ty] { element } else { ty }
    }

    /// A vector of `scalar` as long as the first vector among `others`, or `scalar` itself if there is none.
    pub fn like(&mut self, scalar: Type, others: &[Type]) -> Type {
        let vector = others.iter().find_map(|&other| match self[other] {
            TypeData::Vector(_, length) => Some(TypeData::Vector(scalar, length)),
            TypeData::Scalable(_, length) => Some(TypeData::Scalable(scalar, length)),
            _ => None,
        });
        vector.map_or(scalar, |vector| self.intern(vector))
    }

    /// Whether this is a vector such as `<8 x i1>`. Memory packs a vector bit by bit, so its lanes lie as an array's
    /// members do only if their type has no padding.
    pub fn is_bit_packed(&self, ty: Type) -> bool {
        matches!(self[ty], TypeData::Vector(lane, _) if self.bits(lane) != Some(self.layout(lane).size * 8))
    }

    /// The bits of a scalar or a vector, without padding.
    pub fn bits(&self, ty: Type) -> Option<u64> {
        match self[ty] {
            TypeData::Int(bits) | TypeData::HugeInt(bits) => Some(bits.into()),
            TypeData::Float => Some(32),
            TypeData::Double => Some(64),
            TypeData::OtherFloat(format) => Some(format.bits().into()),
            TypeData::Pointer { .. } => Some(self.target.pointer.size * 8),
            TypeData::Vector(element, length) => Some(self.bits(element)? * u64::from(length)),
            _ => None,
        }
    }

    /// Whether memory can hold the type: not `void`, a token, a function, an opaque struct or an absurd array.
    pub fn is_sized(&self, ty: Type) -> bool {
        self.entry(ty).layout.is_some()
    }

    /// Whether values of the type exist, though their size is not known here, as for a scalable vector.
    pub fn has_unknown_size(&self, ty: Type) -> bool {
        self.entry(ty).has_unknown_size
    }

    /// Whether the type is or holds an opaque struct. Its values can be passed on, but never lie in memory.
    pub fn is_incomplete(&self, ty: Type) -> bool {
        self.entry(ty).is_incomplete
    }

    /// Size and alignment. A type that memory cannot hold takes no room.
    pub fn layout(&self, ty: Type) -> Layout {
        self.entry(ty).layout.unwrap_or(Layout { size: 0, align: 1 })
    }

    /// The bytes that a store writes, which for `i24` is fewer than its size.
    pub fn store_size(&self, ty: Type) -> u64 {
        self.bits(ty).map_or(self.layout(ty).size, |bits| bits.div_ceil(8))
    }

    /// How many members an array, vector or struct has.
    pub fn member_count(&self, ty: Type) -> Option<u64> {
        match &self[ty] {
            TypeData::Array(_, length) => Some(*length),
            TypeData::Vector(_, length) => Some((*length).into()),
            TypeData::Struct(body) => Some(body.fields.len() as u64),
            _ => None,
        }
    }

    /// The type and byte offset of one member.
    pub fn member(&self, ty: Type, index: u64) -> Option<(Type, u64)> {
        if index >= self.member_count(ty)? {
            return None;
        }
        match &self[ty] {
            TypeData::Struct(body) => {
                Some((body.fields[index as usize], self.entry(ty).offsets.get(index as usize).copied().unwrap_or(0)))
            }
            data => parts(data).first().map(|&element| (element, self.layout(element).size.wrapping_mul(index))),
        }
    }

    /// The type that `extractvalue` reaches by `path`.
    pub fn member_at(&self, ty: Type, path: &[u32]) -> Option<Type> {
        path.iter().try_fold(ty, |ty, &index| Some(self.member(ty, index.into()).filter(|_| self.is_aggregate(ty))?.0))
    }

    /// The values that a result stands for: none for `void`, a struct's fields, or else itself.
    pub fn unpacked(&self, ty: Type) -> Vec<Type> {
        match &self[ty] {
            TypeData::Void => Vec::new(),
            TypeData::Struct(body) => body.fields.clone(),
            _ => vec![ty],
        }
    }

    /// The types that `ty` is written with.
    pub fn parts(&self, ty: Type) -> Vec<Type> {
        parts(&self[ty])
    }

    /// Levels of nesting, named structs included.
    pub fn depth(&self, ty: Type) -> usize {
        self.entry(ty).depth
    }

    fn entry(&self, ty: Type) -> &Entry {
        &self.entries[ty.0 as usize]
    }

    fn lay_out(&self, data: &TypeData, offsets: &mut Vec<u64>) -> Option<Layout> {
        Some(match *data {
            TypeData::Void | TypeData::Token | TypeData::Opaque(_) | TypeData::Function(_) => return None,
            TypeData::Scalable(..) | TypeData::Target(_) => return None,
            TypeData::Pointer { .. } => Layout::padded(self.target.pointer.size, self.target.pointer.align),
            TypeData::Int(bits) | TypeData::HugeInt(bits) => self.target.integer(bits),
            TypeData::Float => self.target.natural('f', 32),
            TypeData::Double => self.target.natural('f', 64),
            TypeData::OtherFloat(format) => self.target.natural('f', format.bits().into()),
            TypeData::Vector(element, length) => self.target.natural('v', self.bits(element)? * u64::from(length)),
            TypeData::Array(element, length) => {
                let element = self.entry(element).layout?;
                Layout { size: element.size.checked_mul(length)?, align: element.align }
            }
            TypeData::Struct(ref body) => {
                let (mut end, mut align) = (0u64, if body.packed { 1 } else { self.target.aggregate_align });
                for &field in &body.fields {
                    let field = self.entry(field).layout?;
                    let field_align = if body.packed { 1 } else { field.align };
                    offsets.push(end.checked_next_multiple_of(field_align)?);
                    end = offsets.last()?.checked_add(field.size)?;
                    align = align.max(field_align);
                }
                Layout { size: end.checked_next_multiple_of(align)?, align }
            }
        })
    }
}

fn parts(data: &TypeData) -> Vec<Type> {
    match data {
        TypeData::Array(element, _) | TypeData::Vector(element, _) | TypeData::Scalable(element, _) => vec![*element],
        TypeData::Struct(body) => body.fields.clone(),
        TypeData::Function(signature) => [&[signature.result][..], &signature.params].concat(),
        _ => Vec::new(),
    }
}
