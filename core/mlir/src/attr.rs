//! Attributes: the constants that an operation carries. `Display` spells them as MLIR 22 does.

use super::types::{I1, Type};
use coroscope_ir as ir;
use coroscope_ir::diag::Span;
use coroscope_ir::{AttrKind, Name};
use std::fmt::{self, Display};
use std::rc::Rc;

#[derive(Clone, Debug)]
pub enum Attr {
    Unit,
    /// Sign-extended from its type's width, so `true` is -1.
    Int(i128, Type),
    Float(f64, Type),
    /// Also one word of a fixed choice, such as a predicate or a linkage.
    Str(Rc<[u8]>),
    Type(Type),
    Symbol(Name),
    Array(Rc<[Attr]>),
    Dict(Rc<Attrs>),
    /// `array<i32: 1, 2>`
    Ints(Type, Rc<[i64]>),
    /// All elements in row-major order, or one that stands for all.
    Dense(Rc<[Attr]>, Type),
    /// One that is kept as it was written, such as `#llvm.fastmath<fast>`.
    Other(Name),
}

impl Attr {
    pub fn int(value: i128, ty: Type) -> Attr {
        let unused = 128 - ty.bits().unwrap_or(128);
        Attr::Int(value << unused >> unused, ty)
    }

    pub fn bool(value: bool) -> Attr {
        Attr::int(value.into(), I1)
    }

    pub fn str(text: &str) -> Attr {
        Attr::Str(text.as_bytes().into())
    }

    /// A null pointer.
    pub fn zero() -> Attr {
        Attr::Other("#llvm.zero".into())
    }

    /// A list of integers, in any of the ways that releases have written one.
    pub fn to_ints(&self) -> Vec<i64> {
        let each = |items: &[Attr]| items.iter().map(|item| item.as_int().unwrap_or(-1) as i64).collect::<Vec<_>>();
        match self {
            Attr::Ints(_, ints) => ints.to_vec(),
            Attr::Dense(one, ty) if one.len() == 1 => each(one).repeat(ty.count().unwrap_or(0).min(1 << 12) as usize),
            Attr::Dense(items, _) | Attr::Array(items) => each(items),
            _ => Vec::new(),
        }
    }

    /// A string, or the name of a symbol.
    pub fn as_text(&self) -> Option<&str> {
        match self {
            Attr::Str(bytes) => str::from_utf8(bytes).ok(),
            Attr::Symbol(name) => Some(name),
            _ => None,
        }
    }

    pub fn as_int(&self) -> Option<i128> {
        if let Attr::Int(value, _) = self { Some(*value) } else { None }
    }

    /// Whether all its bits are zero.
    pub fn is_zero(&self) -> bool {
        match self {
            Attr::Int(value, _) => *value == 0,
            Attr::Float(value, _) => value.to_bits() == 0,
            Attr::Str(bytes) => bytes.iter().all(|&byte| byte == 0),
            Attr::Array(items) | Attr::Dense(items, _) => items.iter().all(Attr::is_zero),
            _ => false,
        }
    }

    /// The type of a number, or of a dense array of them.
    pub fn ty(&self) -> Option<&Type> {
        if let Attr::Int(_, ty) | Attr::Float(_, ty) | Attr::Dense(_, ty) = self { Some(ty) } else { None }
    }

    /// What stands between the angle brackets of a dialect's attribute.
    pub fn parameters(&self) -> Option<&str> {
        if let Attr::Other(text) = self { text.split_once('<')?.1.strip_suffix('>') } else { None }
    }

    /// Without its type.
    pub fn literal(&self) -> String {
        match self {
            Attr::Int(value, Type::Int(1)) => (*value != 0).to_string(),
            Attr::Int(value, _) => value.to_string(),
            Attr::Float(value, Type::F32) if !value.is_finite() => {
                format!("0x{:08X}", ir::stored_float(ir::Type::FLOAT, value.to_bits()))
            }
            Attr::Float(value, _) if !value.is_finite() => format!("0x{:016X}", value.to_bits()),
            Attr::Float(value, ty) => {
                let text = if *ty == Type::F32 { format!("{:?}", *value as f32) } else { format!("{value:?}") };
                if text.contains('.') { text } else { text.replace('e', ".0e") }
            }
            Attr::Dense(elements, ty) => {
                let mut rows: Vec<_> = elements.iter().map(Attr::literal).collect();
                for size in ty.sizes().filter(|_| rows.len() > 1).into_iter().flatten().rev() {
                    rows = rows.chunks(size.unwrap_or(1) as usize).map(|row| format!("[{}]", row.join(", "))).collect();
                }
                format!("dense<{}>", rows.concat())
            }
            other => other.to_string(),
        }
    }
}

#[derive(Clone, Debug)]
pub struct Named {
    pub name: Name,
    pub value: Attr,
    pub span: Span,
    /// Where each entry of a `passthrough` was written.
    pub items: Vec<Span>,
}

impl Named {
    /// The attribute of an argument or a result in LLVM IR that this stands for, if any.
    pub fn llvm_kind(&self) -> Option<AttrKind> {
        crate::attributes::of_value(&self.name)
    }
}

impl Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.value {
            Attr::Unit => f.write_str(&identifier(&self.name)),
            value => write!(f, "{} = {value}", identifier(&self.name)),
        }
    }
}

/// A dictionary, in the order it was written. Asking for what it lacks gives nothing, or an empty answer.
#[derive(Clone, Debug, Default)]
pub struct Attrs(pub Vec<Named>);

impl Attrs {
    pub fn entry(&self, name: &str) -> Option<&Named> {
        self.0.iter().find(|entry| *entry.name == *name)
    }

    pub fn get(&self, name: &str) -> Option<&Attr> {
        Some(&self.entry(name)?.value)
    }

    pub fn has(&self, name: &str) -> bool {
        self.entry(name).is_some()
    }

    pub fn text(&self, name: &str) -> &str {
        self.get(name).and_then(Attr::as_text).unwrap_or_default()
    }

    pub fn int(&self, name: &str) -> Option<i128> {
        self.get(name)?.as_int()
    }

    pub fn ty(&self, name: &str) -> Option<&Type> {
        if let Attr::Type(ty) = self.get(name)? { Some(ty) } else { None }
    }

    pub fn array(&self, name: &str) -> &[Attr] {
        if let Some(Attr::Array(items) | Attr::Dense(items, _)) = self.get(name) { items } else { &[] }
    }

    pub fn ints(&self, name: &str) -> &[i64] {
        if let Some(Attr::Ints(_, ints)) = self.get(name) { ints } else { &[] }
    }

    /// The attributes of one argument or result, from `arg_attrs` or `res_attrs`.
    pub fn of_value(&self, list: &str, index: usize) -> &[Named] {
        if let Some(Attr::Dict(attrs)) = self.array(list).get(index) { &attrs.0 } else { &[] }
    }

    /// Sets `arg_attrs` or `res_attrs`, which is left out if it would say nothing.
    pub fn set_of_values(&mut self, list: &str, values: Vec<Attrs>) {
        self.take(list);
        if values.iter().any(|attrs| !attrs.0.is_empty()) {
            self.set(list, Attr::Array(values.into_iter().map(|attrs| Attr::Dict(Rc::new(attrs))).collect()));
        }
    }

    pub fn set(&mut self, name: &str, value: Attr) {
        match self.0.iter_mut().find(|entry| *entry.name == *name) {
            Some(entry) => entry.value = value,
            None => self.0.push(Named { name: name.into(), value, span: Span::default(), items: Vec::new() }),
        }
    }

    /// Gives an entry another name, unless that is taken.
    pub fn rename(&mut self, old: &str, new: &str) {
        if !self.has(new) {
            self.0.iter_mut().filter(|entry| *entry.name == *old).for_each(|entry| entry.name = new.into());
        }
    }

    pub fn take(&mut self, name: &str) -> Option<Attr> {
        let index = self.0.iter().position(|entry| *entry.name == *name)?;
        Some(self.0.remove(index).value)
    }
}

/// A string with its quotes and escapes.
pub struct Quoted<'a>(pub &'a [u8]);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("\"")?;
        for &byte in self.0 {
            match byte {
                b' '..=b'~' if byte != b'"' && byte != b'\\' => write!(f, "{}", char::from(byte))?,
                _ => write!(f, "\\{byte:02X}")?,
            }
        }
        f.write_str("\"")
    }
}

/// The length of the identifier with which `text` begins.
pub fn word_length(text: &str) -> usize {
    let is_word = text.starts_with(|c: char| c.is_ascii_alphabetic() || c == '_');
    text.bytes().take_while(|byte| is_word && (byte.is_ascii_alphanumeric() || b"_$.".contains(byte))).count()
}

/// A name, in quotes if it needs them.
pub fn identifier(name: &str) -> String {
    if !name.is_empty() && word_length(name) == name.len() { name.into() } else { Quoted(name.as_bytes()).to_string() }
}

/// `{a, b = 1 : i64}`
pub fn dictionary(entries: &[Named]) -> String {
    format!("{{{}}}", entries.iter().map(Named::to_string).collect::<Vec<_>>().join(", "))
}

pub fn numbers(ints: &[i64]) -> String {
    ints.iter().map(i64::to_string).collect::<Vec<_>>().join(", ")
}

impl Display for Attr {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Attr::Unit => f.write_str("unit"),
            Attr::Int(_, Type::Int(1)) => f.write_str(&self.literal()),
            Attr::Int(_, ty) | Attr::Float(_, ty) | Attr::Dense(_, ty) => write!(f, "{} : {ty}", self.literal()),
            Attr::Str(bytes) => Quoted(bytes).fmt(f),
            Attr::Type(ty) => ty.fmt(f),
            Attr::Symbol(name) => write!(f, "@{}", identifier(name)),
            Attr::Array(items) => write!(f, "[{}]", items.iter().map(Attr::to_string).collect::<Vec<_>>().join(", ")),
            Attr::Dict(attrs) => f.write_str(&dictionary(&attrs.0)),
            Attr::Ints(ty, ints) if ints.is_empty() => write!(f, "array<{ty}>"),
            Attr::Ints(ty, ints) => write!(f, "array<{ty}: {}>", numbers(ints)),
            Attr::Other(text) => f.write_str(text),
        }
    }
}
