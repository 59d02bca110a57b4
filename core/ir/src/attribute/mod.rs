//! Attributes: what a function, a call, a parameter or a result promises.
//!
//! [`table`] says what each attribute is and [`rules`] how they combine, [`values`] has what may follow a keyword, and
//! [`sets`] holds them.

mod rules;
mod sets;
mod table;
mod values;

pub use rules::Setting;
pub use sets::{AttributeSet, Attributes};
pub use table::{AttrKind, Fits, Place, ValueKind};
pub use values::{Access, AllocKinds, CaptureInfo, Components, FpClasses, IntRange, MemoryEffects, MemoryKind};

use crate::diag::Span;
use crate::{Name, Type};
use std::fmt::{self, Display, Formatter};
use std::ops::Range;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct Attribute {
    pub kind: AttrKind,
    pub value: AttrValue,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum AttrValue {
    Unit,
    Int(u64),
    Type(Type),
    Memory(MemoryEffects),
    Captures(CaptureInfo),
    Range(Rc<IntRange>),
    /// A range of integers of over 128 bits: their width, and the two bounds as they are written.
    HugeRange(u32, Rc<[Name; 2]>),
    FpClasses(FpClasses),
    /// Offsets from a pointer.
    ByteRanges(Rc<[Range<i64>]>),
    /// The positions of one or two arguments.
    AllocSize(u32, Option<u32>),
    AllocKinds(AllocKinds),
    /// The least and the greatest `vscale`, where 0 is no limit.
    VScale(u32, u32),
    /// The `sync` of `uwtable(sync)`. `uwtable(async)` is plain `uwtable`.
    Sync,
    /// The whole of a custom attribute, with its quotes.
    Text(Name),
    /// A bundle's tag with its quotes, and the number of its operands.
    Bundle(Name, u32),
}

impl Attribute {
    /// The key and the value of a custom attribute, without their quotes. No value is the same as an empty one.
    pub fn setting(&self) -> Option<(&str, &str)> {
        let AttrValue::Text(text) = &self.value else { return None };
        let (key, rest) = text.strip_prefix('"')?.split_once('"')?;
        Some((key, rest.trim_start_matches('=').trim_matches('"')))
    }

    pub fn is_setting(&self, key: &str) -> bool {
        self.setting().is_some_and(|(own, _)| own == key)
    }

    /// Its keyword, or the key of a custom attribute.
    pub fn key(&self) -> &str {
        self.setting().map_or(self.kind.keyword(), |(key, _)| key)
    }
}

impl From<AttrKind> for Attribute {
    fn from(kind: AttrKind) -> Attribute {
        Attribute { kind, value: AttrValue::Unit, span: Span::default() }
    }
}

/// As LLVM prints it, but without the type of `byval(i32)` and the like, which only a module can spell.
impl Display for Attribute {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(self.kind.keyword())?;
        match &self.value {
            AttrValue::Unit | AttrValue::Type(_) | AttrValue::Bundle(..) => Ok(()),
            AttrValue::Int(bytes) if self.kind == AttrKind::Align => write!(f, " {bytes}"),
            AttrValue::Int(number) => write!(f, "({number})"),
            AttrValue::Memory(effects) => write!(f, "({effects})"),
            AttrValue::Captures(info) => write!(f, "({info})"),
            AttrValue::Range(range) => write!(f, "({range})"),
            AttrValue::HugeRange(bits, bounds) => write!(f, "(i{bits} {}, {})", bounds[0], bounds[1]),
            AttrValue::FpClasses(classes) => write!(f, "({classes})"),
            AttrValue::ByteRanges(ranges) => {
                let ranges: Vec<_> = ranges.iter().map(|range| format!("({}, {})", range.start, range.end)).collect();
                write!(f, "({})", ranges.join(", "))
            }
            AttrValue::AllocSize(size, None) => write!(f, "({size})"),
            AttrValue::AllocSize(first, Some(second)) | AttrValue::VScale(first, second) => {
                write!(f, "({first},{second})")
            }
            AttrValue::AllocKinds(kinds) => write!(f, "(\"{kinds}\")"),
            AttrValue::Sync => f.write_str("(sync)"),
            AttrValue::Text(text) => f.write_str(text),
        }
    }
}
