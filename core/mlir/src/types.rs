//! MLIR's types, compared by structure. `Display` spells them as MLIR 22 does.

use super::attr::Quoted;
use coroscope_ir::Name;
use std::fmt::{self, Display};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum Type {
    Int(u32),
    Index,
    F32,
    F64,
    Vector(Rc<Shaped>),
    /// Only as the type of a `dense` attribute.
    Tensor(Rc<Shaped>),
    MemRef(Rc<Shaped>),
    Function(Rc<Signature>),
    /// With its address space.
    Ptr(u32, Pointee),
    Array(u64, Rc<Type>),
    Struct(Rc<Struct>),
    LlvmFunction(Rc<Signature>),
    Token,
    Void,
    AsyncToken,
    AsyncGroup,
    AsyncValue(Rc<Type>),
    CoroId,
    CoroHandle,
    CoroState,
}

/// What a typed pointer was written to point to. Only the parser looks at it, so it tells no two types apart.
#[derive(Clone, Debug)]
pub struct Pointee(pub Option<Rc<Type>>);

impl PartialEq for Pointee {
    fn eq(&self, _: &Pointee) -> bool {
        true
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Shaped {
    /// An unranked memref has none, and a dynamic size is `None`.
    pub sizes: Option<Vec<Option<u64>>>,
    pub element: Type,
    /// Without one, the elements lie in row-major order from the start of the buffer.
    pub layout: Option<Layout>,
}

/// Where a memref's elements are, counted in elements. What is known only at run time is `None`.
#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub strides: Vec<Option<i64>>,
    pub offset: Option<i64>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Signature {
    pub params: Vec<Type>,
    /// Never `void`.
    pub results: Vec<Type>,
    pub variadic: bool,
}

#[derive(Debug, PartialEq)]
pub struct Struct {
    pub name: Option<Name>,
    /// An opaque struct has none.
    pub fields: Option<Vec<Type>>,
    pub packed: bool,
}

pub const I1: Type = Type::Int(1);
pub const I32: Type = Type::Int(32);
pub const I64: Type = Type::Int(64);
pub const PTR: Type = Type::Ptr(0, Pointee(None));

/// The types that are a name and nothing more.
pub const NAMED: &[(&str, Type)] = &[
    ("index", Type::Index),
    ("f32", Type::F32),
    ("f64", Type::F64),
    ("!llvm.token", Type::Token),
    ("!llvm.void", Type::Void),
    ("!async.token", Type::AsyncToken),
    ("!async.group", Type::AsyncGroup),
    ("!async.coro.id", Type::CoroId),
    ("!async.coro.handle", Type::CoroHandle),
    ("!async.coro.state", Type::CoroState),
];

impl Type {
    /// A type of [`NAMED`], or an integer.
    pub fn named(name: &str) -> Option<Type> {
        let known = NAMED.iter().find(|(known, _)| *known == name).map(|(_, ty)| ty.clone());
        known.or_else(|| name.strip_prefix('i')?.parse().ok().map(Type::Int))
    }

    pub fn tuple(fields: Vec<Type>) -> Type {
        Type::Struct(Rc::new(Struct { name: None, fields: Some(fields), packed: false }))
    }

    pub fn function(params: Vec<Type>, results: Vec<Type>) -> Type {
        Type::Function(Rc::new(Signature { params, results, variadic: false }))
    }

    pub fn is_float(&self) -> bool {
        matches!(self, Type::F32 | Type::F64)
    }

    /// The width of an integer, an index or a floating-point number.
    pub fn bits(&self) -> Option<u32> {
        match self {
            Type::Int(bits) => Some(*bits),
            Type::F32 => Some(32),
            Type::Index | Type::F64 => Some(64),
            _ => None,
        }
    }

    /// Whether the `llvm` dialect can work with it.
    pub fn is_llvm(&self) -> bool {
        use Type::*;
        match self {
            Vector(shaped) => shaped.element.is_llvm(),
            other => {
                matches!(other, Int(_) | F32 | F64 | Ptr(..) | Array(..) | Struct(_) | LlvmFunction(_) | Token | Void)
            }
        }
    }

    /// Whether the async runtime counts references to it.
    pub fn is_counted(&self) -> bool {
        matches!(self, Type::AsyncToken | Type::AsyncGroup | Type::AsyncValue(_))
    }

    pub fn shaped(&self) -> Option<&Shaped> {
        if let Type::Vector(shaped) | Type::Tensor(shaped) | Type::MemRef(shaped) = self { Some(shaped) } else { None }
    }

    pub fn sizes(&self) -> Option<&[Option<u64>]> {
        self.shaped()?.sizes.as_deref()
    }

    /// Whether it is a `memref<*x…>`.
    pub fn is_unranked(&self) -> bool {
        matches!(self, Type::MemRef(shaped) if shaped.sizes.is_none())
    }

    /// Whether it has a layout of its own.
    pub fn is_strided(&self) -> bool {
        self.shaped().is_some_and(|shaped| shaped.layout.is_some())
    }

    /// The layout of a ranked memref, be it its own or the usual one.
    pub fn layout(&self) -> Layout {
        self.shaped().and_then(|shaped| shaped.layout.clone()).unwrap_or_else(|| {
            let (mut strides, mut product) = (Vec::new(), Some(1i64));
            for &size in self.sizes().unwrap_or_default().iter().rev() {
                strides.insert(0, product);
                product = product.zip(size).map(|(product, size)| product.wrapping_mul(size as i64));
            }
            Layout { strides, offset: Some(0) }
        })
    }

    /// How many elements a static shape has.
    pub fn count(&self) -> Option<u64> {
        self.sizes()?.iter().try_fold(1u64, |count, &size| count.checked_mul(size?))
    }

    /// How many members an array or a vector has.
    pub fn length(&self) -> Option<u64> {
        if let Type::Array(length, _) = self { Some(*length) } else { self.count() }
    }

    /// What a memref, a vector, an array or an async value holds.
    pub fn element(&self) -> Option<&Type> {
        match self {
            Type::Array(_, element) | Type::AsyncValue(element) => Some(element),
            other => Some(&other.shaped()?.element),
        }
    }

    /// A vector of this length.
    pub fn vector(length: u64, element: Type) -> Type {
        Type::Vector(Rc::new(Shaped { sizes: Some(vec![Some(length)]), element, layout: None }))
    }

    /// What a comparison of two values of this type gives.
    pub fn mask(&self) -> Type {
        if let Type::Vector(_) = self { Type::vector(self.count().unwrap_or(1), I1) } else { I1 }
    }

    pub fn pointee(&self) -> Option<&Type> {
        if let Type::Ptr(_, pointee) = self { pointee.0.as_deref() } else { None }
    }

    pub fn signature(&self) -> Option<&Rc<Signature>> {
        if let Type::Function(signature) | Type::LlvmFunction(signature) = self { Some(signature) } else { None }
    }

    /// The member of a struct or an array that `llvm.extractvalue` reaches by `path`.
    pub fn member_at(&self, path: &[i64]) -> Option<&Type> {
        path.iter().try_fold(self, |ty, &index| match ty {
            Type::Array(length, element) => ((index as u64) < *length).then_some(&**element),
            Type::Struct(body) => body.fields.as_ref()?.get(usize::try_from(index).ok()?),
            _ => None,
        })
    }

    /// What it is in the `llvm` dialect. A ranked memref is `{allocated, aligned, offset, sizes, strides}`, and an
    /// unranked one its rank and a pointer to that.
    pub fn lowered(&self) -> Type {
        match self {
            Type::Index => I64,
            Type::MemRef(_) => Type::tuple(match self.sizes() {
                None => vec![I64, PTR],
                Some([]) => vec![PTR, PTR, I64],
                Some(sizes) => {
                    let list = Type::Array(sizes.len() as u64, Rc::new(I64));
                    vec![PTR, PTR, I64, list.clone(), list]
                }
            }),
            Type::Vector(shaped) => {
                Type::Vector(Rc::new(Shaped { element: shaped.element.lowered(), ..Shaped::clone(shaped) }))
            }
            Type::CoroId | Type::CoroState => Type::Token,
            other if other.is_llvm() => other.clone(),
            _ => PTR,
        }
    }

    /// Inside another type of the `llvm` dialect, the dialect's name is left out.
    fn nested(&self) -> String {
        self.to_string().trim_start_matches("!llvm.").to_owned()
    }
}

/// `a, b, c`
pub fn listed(types: &[Type]) -> String {
    types.iter().map(Type::to_string).collect::<Vec<_>>().join(", ")
}

/// What follows an arrow: one type, or a list in parentheses.
pub fn results(types: &[Type]) -> String {
    match types {
        [only] if !matches!(only, Type::Function(_)) => only.to_string(),
        _ => format!("({})", listed(types)),
    }
}

impl Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let nested = |types: &[Type]| types.iter().map(Type::nested).collect::<Vec<_>>();
        match self {
            Type::Int(bits) => write!(f, "i{bits}"),
            Type::Vector(shaped) => write!(f, "vector<{shaped}>"),
            Type::Tensor(shaped) => write!(f, "tensor<{shaped}>"),
            Type::MemRef(shaped) => write!(f, "memref<{shaped}>"),
            Type::Function(signature) => {
                write!(f, "({}) -> {}", listed(&signature.params), results(&signature.results))
            }
            Type::Ptr(0, _) => write!(f, "!llvm.ptr"),
            Type::Ptr(space, _) => write!(f, "!llvm.ptr<{space}>"),
            Type::Array(length, element) => write!(f, "!llvm.array<{length} x {}>", element.nested()),
            Type::Struct(body) => {
                let name = body.name.as_ref().map(|name| format!("{}, ", Quoted(name.as_bytes()))).unwrap_or_default();
                let Some(fields) = &body.fields else { return write!(f, "!llvm.struct<{name}opaque>") };
                let packed = if body.packed { "packed " } else { "" };
                write!(f, "!llvm.struct<{name}{packed}({})>", nested(fields).join(", "))
            }
            Type::LlvmFunction(signature) => {
                let mut params = nested(&signature.params);
                params.extend(signature.variadic.then(|| "...".to_owned()));
                let result = signature.results.first().unwrap_or(&Type::Void).nested();
                write!(f, "!llvm.func<{result} ({})>", params.join(", "))
            }
            Type::AsyncValue(payload) => write!(f, "!async.value<{payload}>"),
            plain => f.write_str(NAMED.iter().find(|(_, ty)| ty == plain).map_or("", |(name, _)| name)),
        }
    }
}

impl Display for Shaped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(sizes) = &self.sizes else { return write!(f, "*x{}", self.element) };
        for size in sizes {
            match size {
                Some(size) => write!(f, "{size}x")?,
                None => f.write_str("?x")?,
            }
        }
        self.element.fmt(f)?;
        self.layout.iter().try_for_each(|layout| write!(f, ", {layout}"))
    }
}

impl Display for Layout {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let number = |number: &Option<i64>| number.map_or("?".into(), |known| known.to_string());
        write!(f, "strided<[{}]", self.strides.iter().map(number).collect::<Vec<_>>().join(", "))?;
        if self.offset == Some(0) { write!(f, ">") } else { write!(f, ", offset: {}>", number(&self.offset)) }
    }
}
