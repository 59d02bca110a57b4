//! The types of the printed C++.
//!
//! The IR has one type of pointer, and its integers have no sign. The text has the source's types wherever they are
//! known, so that `*(int*)((char*)p + 20)` can be written `p->n`. A type here is only ever a way to write something:
//! if it does not fit what the IR does, `spell` adds a cast.

mod members;
mod signatures;
mod values;

pub use members::Member;
pub use signatures::{Form, LAST_REGISTER, Parameter, Passing, Signature};
pub use values::Pointees;

use crate::Printer;
use crate::catalog::struct_name;
use coroscope_ir::debug_info::{self, DebugInfo, Encoding, TypeKind};
use coroscope_ir::{FloatFormat, Layout, Symbol, Type, TypeData};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::RefCell;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Ty {
    Void,
    /// What has no type in C++, such as a token.
    Auto,
    Bool,
    Int {
        bits: u32,
        is_signed: bool,
    },
    /// A byte of memory that has no type of its own.
    Char,
    Float,
    Double,
    /// Such as `long double`.
    OtherFloat(FloatFormat),
    /// `const char*`.
    Text,
    Pointer(Rc<Ty>),
    Array(Rc<Ty>, u64),
    /// A function of this type in the IR. An async one guarantees its tail calls.
    Function {
        signature: Type,
        is_async: bool,
    },
    /// A resume or a destroy function, which takes a pointer to this.
    Clone(Rc<Ty>),
    Struct(Type),
    /// The result of a `landingpad`: what was thrown, and its type.
    Exception,
    /// The frame of a coroutine. Without one, it is the two pointers with which every switch frame starts.
    Frame(Option<Symbol>),
    /// The frame of any coroutine with this type of promise, which is what a `std::coroutine_handle` points to.
    FrameWith(debug_info::Type),
    /// A type of the user's C++. [`Types::shape`] tells what it is.
    Source(debug_info::Type),
}

/// Something that the text has used, and that a whole program must declare.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Need {
    Struct(Type),
    Alias(Type, bool),
    Frame(Option<Symbol>),
    Global(Symbol),
    /// The struct in which a function takes its last arguments.
    Arguments(Symbol),
    /// The functions that catch an exception, and throw it on.
    Exceptions,
    /// A line of the program's start.
    Prelude(&'static str),
}

pub struct Types<'a> {
    pub printer: Printer<'a>,
    pub info: &'a DebugInfo,
    /// In the order of their first use.
    pub needs: RefCell<Vec<Need>>,
    known_needs: RefCell<FxHashSet<Need>>,
    known_members: RefCell<FxHashMap<Ty, Rc<[Member]>>>,
}

impl Ty {
    pub const INT: Ty = Ty::Int { bits: 32, is_signed: true };

    pub fn pointer(self) -> Ty {
        Ty::Pointer(self.into())
    }
}

impl<'a> Types<'a> {
    pub fn new(printer: Printer<'a>) -> Types<'a> {
        let (needs, known_needs, known_members) = Default::default();
        Types { printer, info: &printer.module.debug_info, needs, known_needs, known_members }
    }

    pub fn need(&self, need: Need) {
        if self.known_needs.borrow_mut().insert(need) {
            self.needs.borrow_mut().push(need);
        }
    }

    pub fn ir(&self) -> &'a coroscope_ir::Types {
        &self.printer.module.types
    }

    pub fn of_ir(&self, ty: Type) -> Ty {
        match self.ir()[ty] {
            TypeData::Void | TypeData::Opaque(_) => Ty::Void,
            TypeData::Token | TypeData::Scalable(..) | TypeData::Target(_) => Ty::Auto,
            TypeData::Pointer { .. } => Ty::Void.pointer(),
            TypeData::Int(1) => Ty::Bool,
            TypeData::Int(bits) | TypeData::HugeInt(bits) => Ty::Int { bits, is_signed: true },
            TypeData::Float => Ty::Float,
            TypeData::Double => Ty::Double,
            TypeData::OtherFloat(format) => Ty::OtherFloat(format),
            TypeData::Array(element, count) => Ty::Array(self.of_ir(element).into(), count),
            TypeData::Vector(element, count) => Ty::Array(self.of_ir(element).into(), count.into()),
            // In Coro the result of a continuation may have the same type.
            TypeData::Struct(_) if self.info.describes_cpp && self.is_like_exception(ty) => Ty::Exception,
            TypeData::Struct(_) => Ty::Struct(ty),
            TypeData::Function(_) => Ty::Function { signature: ty, is_async: false },
        }
    }

    /// A reference is the pointer that it is in the IR. Only C++ keeps the names of its types.
    pub fn of_source(&self, ty: debug_info::Type) -> Ty {
        match self.info.kind_of(ty) {
            TypeKind::Unknown | TypeKind::Void => Ty::Void,
            &TypeKind::Reference(base) | &TypeKind::RvalueReference(base) => self.of_source(base).pointer(),
            _ if self.info.describes_cpp => Ty::Source(ty),
            _ => Some(self.shape(&Ty::Source(ty))).filter(|it| !matches!(it, Ty::Source(_))).unwrap_or(Ty::Void),
        }
    }

    /// What a type of the source is made of. A class stays what it is, without typedefs and qualifiers.
    pub fn shape(&self, ty: &Ty) -> Ty {
        let &Ty::Source(source) = ty else { return ty.clone() };
        let (source, bits) = (self.info.peeled(source), self.info.size_of(source).unwrap_or(0) as u32 * 8);
        let is_unsigned =
            |it: &TypeKind| matches!(it, TypeKind::Basic(Encoding::Unsigned | Encoding::UnsignedChar | Encoding::Utf));
        match &self.info.types[source].kind {
            TypeKind::Unknown | TypeKind::Void | TypeKind::Subroutine { .. } => Ty::Void,
            TypeKind::Basic(Encoding::Boolean) => Ty::Bool,
            TypeKind::Basic(Encoding::Float) if bits == 32 => Ty::Float,
            TypeKind::Basic(Encoding::Float) => Ty::Double,
            kind @ TypeKind::Basic(_) => Ty::Int { bits, is_signed: !is_unsigned(kind) },
            &TypeKind::Enum { underlying, .. } => {
                Ty::Int { bits, is_signed: !is_unsigned(self.info.kind_of(underlying)) }
            }
            &TypeKind::Pointer(base) | &TypeKind::Reference(base) | &TypeKind::RvalueReference(base) => {
                self.of_source(base).pointer()
            }
            TypeKind::Array { element, counts } => counts
                .iter()
                .rev()
                .fold(self.of_source(*element), |inner, count| Ty::Array(inner.into(), count.unwrap_or(0))),
            _ => Ty::Source(source),
        }
    }

    pub fn pointee(&self, ty: &Ty) -> Option<Ty> {
        match self.shape(ty) {
            Ty::Pointer(pointee) => Some(Ty::clone(&pointee)),
            Ty::Text => Some(Ty::Char),
            _ => None,
        }
    }

    pub fn is_class(&self, ty: &Ty) -> bool {
        matches!(self.shape(ty), Ty::Source(_))
    }

    /// Whether they differ at most in typedefs and qualifiers.
    pub fn are_alike(&self, a: &Ty, b: &Ty) -> bool {
        match (self.shape(a), self.shape(b)) {
            (Ty::Pointer(a), Ty::Pointer(b)) => self.shape(&a) == self.shape(&b),
            (a, b) => a == b,
        }
    }

    pub fn size(&self, ty: &Ty) -> u64 {
        self.layout(ty).size
    }

    /// The alignment of a class of the source is not known, and is given as 1.
    pub fn layout(&self, ty: &Ty) -> Layout {
        let (pointer, natural) = (self.ir().target().pointer, |size: u64| Layout { size, align: size.max(1) });
        match ty {
            Ty::Void | Ty::Auto | Ty::Function { .. } | Ty::Clone(_) => natural(0),
            Ty::Bool | Ty::Char => natural(1),
            Ty::Int { bits, .. } => natural(u64::from(bits.div_ceil(8)).next_power_of_two()),
            Ty::Float => natural(4),
            Ty::Double => natural(8),
            Ty::OtherFloat(format) => natural(u64::from(format.bits() / 8).next_power_of_two()),
            Ty::Text | Ty::Pointer(_) => pointer,
            Ty::Array(element, count) => {
                let element = self.layout(element);
                Layout { size: element.size.saturating_mul(*count), ..element }
            }
            &Ty::Struct(ty) => self.ir().layout(ty),
            Ty::Exception => Layout { size: 2 * pointer.size, ..pointer },
            &Ty::Frame(coroutine) => match coroutine.and_then(|it| self.printer.catalog.coroutine(it)) {
                Some(coroutine) => Layout { size: coroutine.layout.size, align: coroutine.layout.align },
                None => Layout { size: 2 * pointer.size, ..pointer },
            },
            Ty::FrameWith(_) => {
                let end = self.members(ty).last().map_or(0, |last| last.offset + self.size(&last.ty));
                Layout { size: end, ..pointer }
            }
            &Ty::Source(ty) => Layout { size: self.info.size_of(ty).unwrap_or(0), align: 1 },
        }
    }

    /// As in a cast.
    pub fn name(&self, ty: &Ty) -> String {
        self.declare(ty, "")
    }

    /// `int n`, `int table[3]` or `void (*resume)(fib_frame*)`.
    pub fn declare(&self, ty: &Ty, declarator: &str) -> String {
        let grouped = || if declarator.starts_with('*') { format!("({declarator})") } else { declarator.into() };
        let base = match ty {
            Ty::Pointer(pointee) => return self.declare(pointee, &format!("*{declarator}")),
            Ty::Text => return join("const char", &format!("*{declarator}")),
            Ty::Array(element, count) => return self.declare(element, &format!("{}[{count}]", grouped())),
            Ty::Clone(frame) => return format!("void {}({}*)", grouped(), self.name(frame)),
            &Ty::Function { signature, is_async } => match self.printer.catalog.type_name(signature) {
                Some(alias) => {
                    self.need(Need::Alias(signature, is_async));
                    alias.into()
                }
                None => return self.declare_function(signature, &grouped()),
            },
            Ty::Void => "void".into(),
            Ty::Auto => "auto".into(),
            Ty::Bool => "bool".into(),
            Ty::Char => "char".into(),
            Ty::Float => "float".into(),
            Ty::Double => "double".into(),
            Ty::OtherFloat(FloatFormat::Half) => "_Float16".into(),
            Ty::OtherFloat(FloatFormat::BFloat) => "__bf16".into(),
            Ty::OtherFloat(FloatFormat::Quad) => "__float128".into(),
            Ty::OtherFloat(FloatFormat::X86 | FloatFormat::DoubleDouble) => "long double".into(),
            &Ty::Int { bits, is_signed } => match (bits, if is_signed { "" } else { "u" }) {
                (32, "") => "int".into(),
                (32, _) => "unsigned".into(),
                (8 | 16 | 64, sign) => format!("{sign}int{bits}_t"),
                (_, "") => format!("_BitInt({bits})"),
                _ => format!("unsigned _BitInt({bits})"),
            },
            &Ty::Struct(ty) => self.struct_name(ty),
            Ty::Exception => {
                self.need(Need::Exceptions);
                "exception_info".into()
            }
            &Ty::Frame(coroutine) => {
                self.need(Need::Frame(coroutine));
                coroutine.and_then(|it| self.printer.catalog.frame(it)).map_or("any_frame", |it| &it.name).into()
            }
            &Ty::FrameWith(promise) => format!("frame_with<{}>", self.name(&Ty::Source(promise))),
            Ty::Source(_) if let array @ Ty::Array(..) = self.shape(ty) => return self.declare(&array, declarator),
            &Ty::Source(ty) => {
                let mut name = self.info.type_name(ty).replace(char::is_control, "");
                while let Some(start) = name.find("(lambda on line ") {
                    let end = name[start..].find(')').map_or(name.len(), |length| start + length + 1);
                    name.replace_range(start..end, &crate::names::identifier(&name[start..end]));
                }
                match name.split_once("(*)") {
                    Some((result, parameters)) => return format!("{result}(*{declarator}){parameters}"),
                    None => name,
                }
            }
        };
        join(&base, declarator)
    }

    pub fn declare_function(&self, signature: Type, declarator: &str) -> String {
        let signature = self.ir().signature(signature);
        let mut parameters: Vec<String> = signature.params.iter().map(|&ty| self.name(&self.of_ir(ty))).collect();
        parameters.extend(signature.variadic.then(|| "...".into()));
        self.declare(&self.of_ir(signature.result), &format!("{declarator}({})", parameters.join(", ")))
    }

    fn struct_name(&self, ty: Type) -> String {
        self.need(Need::Struct(ty));
        match (self.printer.catalog.type_name(ty), &self.ir()[ty]) {
            (Some(name), _) => name.into(),
            (_, TypeData::Struct(body)) if let Some(name) = &body.name => struct_name(name),
            _ if let Some(number) = self.checked_number(ty) => format!("checked<{}>", self.name(&self.of_ir(number))),
            _ => crate::names::identifier(&format!("tuple {}", coroscope_llvm::type_name(self.printer.module, ty))),
        }
    }

    /// The type of the number, if this is the result of an intrinsic such as `umul.with.overflow`.
    fn checked_number(&self, ty: Type) -> Option<Type> {
        let TypeData::Struct(body) = &self.ir()[ty] else { return None };
        let (None, &[number, Type::I1]) = (&body.name, &body.fields[..]) else { return None };
        Some(number).filter(|&it| self.info.describes_cpp && self.ir().is_int(it))
    }

    pub fn is_like_exception(&self, ty: Type) -> bool {
        matches!(&self.ir()[ty], TypeData::Struct(body) if body.name.is_none() && body.fields == [Type::PTR, Type::I32])
    }
}

/// A star stands with the type, as in `int* p`.
fn join(base: &str, declarator: &str) -> String {
    let (stars, rest) = declarator.split_at(declarator.len() - declarator.trim_start_matches('*').len());
    let space = if rest.is_empty() || rest.starts_with('[') { "" } else { " " };
    format!("{base}{stars}{space}{rest}")
}
