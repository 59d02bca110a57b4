//! From the value of an attribute in MLIR to its value in LLVM IR.

use super::Meaning;
use crate::attr::{Attr, Quoted};
use crate::types::Type;
use coroscope_ir::{Access, AttrKind, AttrValue, IntRange, MemoryEffects, MemoryKind};

/// The fields of `#llvm.memory_effects`. Until MLIR 22 there were only the first three.
const MEMORY: [(&str, MemoryKind); 6] = [
    ("other", MemoryKind::Other),
    ("argMem", MemoryKind::Argument),
    ("inaccessibleMem", MemoryKind::Inaccessible),
    ("errnoMem", MemoryKind::Errno),
    ("targetMem0", MemoryKind::Target0),
    ("targetMem1", MemoryKind::Target1),
];

const FRAME_POINTERS: [&str; 5] = ["none", "non-leaf", "all", "reserved", "non-leaf-no-reserve"];

/// Why an attribute of a function or a call gives LLVM nothing.
#[derive(Clone, Copy, PartialEq)]
pub enum Unread {
    /// It is of another kind than its name takes. MLIR passes over that.
    OtherKind,
    /// It is of the right kind, with something wrong between its brackets.
    Malformed,
    /// It says that the attribute is absent.
    Absent,
}

pub fn of_function(meaning: Meaning, value: &Attr) -> Result<(AttrKind, AttrValue), Unread> {
    let inner = |mnemonic| parameters(value, mnemonic).ok_or(Unread::OtherKind);
    match (meaning, value) {
        (Meaning::Flag(kind), Attr::Unit) => Ok((kind, AttrValue::Unit)),
        (Meaning::Marker(key), Attr::Unit) => Ok(setting(key, b"")),
        (Meaning::Text(key), Attr::Str(text)) => Ok(setting(key, text)),
        (Meaning::Truth(key), Attr::Int(_, Type::Int(1))) => Ok(setting(key, value.literal().as_bytes())),
        (Meaning::Setting(key, mnemonic), _) => {
            let text = inner(mnemonic)?;
            let word = || Some(text.trim_matches('"')).filter(|word| FRAME_POINTERS.contains(word)).map(String::from);
            let text = if key == "frame-pointer" { word() } else { features(text) };
            Ok(setting(key, text.ok_or(Unread::Malformed)?.as_bytes()))
        }
        (Meaning::Valued(kind, mnemonic), _) => {
            let value = match (kind, inner(mnemonic)?.trim_matches('"')) {
                (AttrKind::UwTable, "none") => return Err(Unread::Absent),
                (AttrKind::UwTable, "sync") => Some(AttrValue::Sync),
                (AttrKind::UwTable, word) => (word == "async").then_some(AttrValue::Unit),
                (AttrKind::Memory, text) => memory_effects(text).map(AttrValue::Memory),
                (_, text) => vscale_range(text),
            };
            Ok((kind, value.ok_or(Unread::Malformed)?))
        }
        _ => Err(Unread::OtherKind),
    }
}

/// What a message says that an attribute takes.
pub fn wanted(meaning: Meaning) -> String {
    match meaning {
        Meaning::Flag(_) | Meaning::Marker(_) => "no value".into(),
        Meaning::Text(_) => "a string".into(),
        Meaning::Truth(_) => "`true` or `false`".into(),
        Meaning::Setting("frame-pointer", _) => {
            format!("`#llvm.framePointerKind<…>` with one of `{}`", FRAME_POINTERS.join(" "))
        }
        Meaning::Setting(..) => {
            "a list such as `#llvm.target_features<[\"+sse2\", \"-avx\"]>`, where each begins with its sign".into()
        }
        Meaning::Valued(AttrKind::UwTable, _) => "`#llvm.uwtableKind<…>` with one of `none sync async`".into(),
        Meaning::Valued(AttrKind::Memory, _) => {
            format!("`{}`, with one of `none read write readwrite` in each field", memory_attr(MemoryEffects::NONE))
        }
        Meaning::Valued(..) => "two bounds, as in `#llvm.vscale_range<minRange = 1, maxRange = 16>`".into(),
    }
}

/// A string attribute.
pub fn setting(key: &str, value: &[u8]) -> (AttrKind, AttrValue) {
    let key = Quoted(key.as_bytes());
    let text = if value.is_empty() { key.to_string() } else { format!("{key}={}", Quoted(value)) };
    (AttrKind::Custom, AttrValue::Text(text.into()))
}

/// What stands between the brackets of `#llvm.mnemonic<…>`.
pub fn parameters<'a>(value: &'a Attr, mnemonic: &str) -> Option<&'a str> {
    let Attr::Other(text) = value else { return None };
    Some(text.strip_prefix("#llvm.")?.strip_prefix(mnemonic)?.strip_prefix('<')?.strip_suffix('>')?.trim())
}

/// The value of one field of `a = 1, b = 2`.
fn field<'t>(text: &'t str, name: &str) -> Option<&'t str> {
    text.split(',').find_map(|field| Some(field.trim().strip_prefix(name)?.trim_start().strip_prefix('=')?.trim()))
}

pub fn memory_effects(text: &str) -> Option<MemoryEffects> {
    let count = text.split(',').count();
    let mut effects = MemoryEffects::NONE;
    for &(name, kind) in MEMORY.get(..count).filter(|_| count >= 3)? {
        let word = field(text, name)?.trim_matches('"');
        let access = Access::ALL.into_iter().find(|access| access.keyword() == word)?;
        effects =
            if kind == MemoryKind::Other { MemoryEffects::everywhere(access) } else { effects.with(kind, access) };
    }
    Some(effects)
}

pub fn memory_attr(effects: MemoryEffects) -> Attr {
    let fields = MEMORY.map(|(name, kind)| format!("{name} = {}", effects.on(kind).keyword()));
    Attr::Other(format!("#llvm.memory_effects<{}>", fields.join(", ")).into())
}

fn vscale_range(text: &str) -> Option<AttrValue> {
    let bound = |name| Some(integer(field(text, name)?.split(':').next()?)? as u32);
    (text.split(',').count() == 2).then_some(AttrValue::VScale(bound("minRange")?, bound("maxRange")?))
}

/// `["+a", "-b"]` becomes `+a,-b`.
fn features(text: &str) -> Option<String> {
    let list = text.strip_prefix('[')?.strip_suffix(']')?.trim();
    let mut features = Vec::new();
    for quoted in list.split_terminator(',') {
        let feature = quoted.trim().strip_prefix('"')?.strip_suffix('"')?;
        features.push(feature.starts_with(['+', '-']).then_some(feature)?);
    }
    Some(features.join(","))
}

/// `#llvm.constant_range<i32, 0, 9>`. A bound that is too large loses its high bits.
pub fn range(value: &Attr) -> Option<IntRange> {
    let mut parts = parameters(value, "constant_range")?.split(',');
    let bits = parts.next()?.trim().strip_prefix('i')?.parse().ok().filter(|bits| (1..=128).contains(bits))?;
    let range = IntRange::new(bits, integer(parts.next()?)?, integer(parts.next()?)?);
    parts.next().is_none().then_some(range)
}

/// Whether it is how LLVM writes the range of all numbers, which promises nothing.
pub fn is_full_range(value: &Attr) -> bool {
    range(value).is_some_and(|range| (range.low, range.high) == (-1, -1))
}

fn integer(text: &str) -> Option<i128> {
    let text = text.trim();
    let digits = text.strip_prefix('-').unwrap_or(text);
    let magnitude = match digits {
        "false" => 0,
        "true" => 1,
        _ => digits.strip_prefix("0x").map_or(digits.parse(), |hex| u128::from_str_radix(hex, 16)).ok()? as i128,
    };
    Some(if text.starts_with('-') { magnitude.wrapping_neg() } else { magnitude })
}
