//! `passthrough = ["noreturn", ["alignstack", "16"], ["key", "value"]]`: attributes of a function by LLVM's names.
//!
//! A value is the integer that LLVM keeps inside, so `["memory", "0"]` is `memory(none)`. An unknown name makes a
//! string attribute, and so does a value that is no number.

use super::values::setting;
use crate::attr::Attr;
use crate::tree::Op;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{Access, AllocKinds, AttrKind, AttrValue, Attribute, MemoryEffects, MemoryKind, Place, ValueKind};

/// Each entry, with its key. One that a pass has added has the function's place, which is `owner`.
pub fn entries(op: &Op, owner: Span) -> impl Iterator<Item = Result<(&str, Attribute), Diagnostic>> {
    let list = op.attrs.entry("passthrough");
    op.attrs.array("passthrough").iter().enumerate().map(move |(index, entry)| {
        let own = list.and_then(|list| list.items.get(index)).copied();
        read(entry, own.unwrap_or(owner)).map_err(|error| if own.is_some() { error } else { error.without_fix() })
    })
}

fn read(entry: &Attr, span: Span) -> Result<(&str, Attribute), Diagnostic> {
    let (key, text) = match entry {
        Attr::Str(_) => (entry.as_text(), &[][..]),
        Attr::Array(pair) if let [key @ Attr::Str(_), Attr::Str(text)] = &pair[..] => (key.as_text(), &text[..]),
        _ => (None, &[][..]),
    };
    let Some(key) = key else {
        let message = "`passthrough` takes a list of names and `[name, value]` pairs of strings";
        let error = Diagnostic::error(Code::AttributeValue, span, message);
        return Err(mended(entry).into_iter().fold(error, |error, entry| error.with_fix(span, entry)));
    };
    let (kind, value) = match AttrKind::from_keyword(key) {
        Some(kind) => keyword(kind, text, span)
            .map_err(|error| error.with_help(format!("`{key}` means: “{}”", kind.meaning())))?,
        None => setting(key, text),
    };
    Ok((key, Attribute { kind, value, span }))
}

/// `["name"]` without its brackets, and `["name", 8]` with quotes round its value.
fn mended(entry: &Attr) -> Option<String> {
    let Attr::Array(items) = entry else { return None };
    match &items[..] {
        [key @ Attr::Str(_)] => Some(key.to_string()),
        [key @ Attr::Str(_), value @ Attr::Int(..)] => Some(format!("[{key}, \"{}\"]", value.literal())),
        _ => None,
    }
}

fn keyword(kind: AttrKind, text: &[u8], span: Span) -> Result<(AttrKind, AttrValue), Diagnostic> {
    let key = kind.keyword();
    let error = |message| Diagnostic::error(Code::AttributeValue, span, message);
    let takes_number = matches!(kind.value_kind(), ValueKind::Int | ValueKind::Special);
    let number = str::from_utf8(text).ok().and_then(number);
    match number {
        None if takes_number && !text.is_empty() => Ok(setting(key, text)),
        _ if !kind.places().contains(&Place::Function) || kind.value_kind() == ValueKind::Type => {
            let instead = match kind {
                AttrKind::ReadNone | AttrKind::ReadOnly | AttrKind::WriteOnly => ": a function has `memory_effects`",
                _ => "",
            };
            let message = format!("`\"{key}\"` describes a value, so it cannot stand in `passthrough`{instead}");
            Err(Diagnostic::error(Code::AttributePlacement, span, message).with_fix(span, ""))
        }
        Some(number) if takes_number => Ok((kind, decoded(kind, number))),
        _ if takes_number => {
            let error = error(format!("`\"{key}\"` expects a value, so it must stand in a pair: `[\"{key}\", \"…\"]`"));
            Err(if kind == AttrKind::UwTable { error.with_fix(span, "[\"uwtable\", \"2\"]") } else { error })
        }
        _ if text.is_empty() => Ok((kind, AttrValue::Unit)),
        _ => {
            let error = error(format!("`\"{key}\"` does not expect a value: it holds wherever it is listed"));
            let is_denied = matches!(text, b"0" | b"false");
            Err(error.with_fix(span, if is_denied { String::new() } else { format!("\"{key}\"") }))
        }
    }
}

/// As in C, a prefix gives the radix.
fn number(text: &str) -> Option<u64> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let prefixed = [("0x", 16), ("0X", 16), ("0b", 2), ("0o", 8), ("0", 8)]
        .into_iter()
        .find_map(|(prefix, radix)| Some((unsigned.strip_prefix(prefix).filter(|rest| !rest.is_empty())?, radix)));
    let (digits, radix) = prefixed.unwrap_or((unsigned, 10));
    let magnitude = u64::from_str_radix(digits, radix).ok()?;
    Some(if text.starts_with('-') { magnitude.wrapping_neg() } else { magnitude })
}

fn decoded(kind: AttrKind, number: u64) -> AttrValue {
    let (high, low) = ((number >> 32) as u32, number as u32);
    match kind {
        AttrKind::Memory => {
            use MemoryKind::*;
            let kinds = [Argument, Inaccessible, Errno, Other, Target0, Target1].into_iter().enumerate();
            let access = |index: usize| Access::ALL[(low >> (2 * index) & 3) as usize];
            AttrValue::Memory(kinds.fold(MemoryEffects::NONE, |all, (index, kind)| all.with(kind, access(index))))
        }
        AttrKind::AllocSize => AttrValue::AllocSize(high, Some(low).filter(|&count| count != u32::MAX)),
        AttrKind::AllocKind => AttrValue::AllocKinds(AllocKinds(low as u16 & 63)),
        AttrKind::VScaleRange => AttrValue::VScale(high, low),
        AttrKind::UwTable if number == 2 => AttrValue::Unit,
        AttrKind::UwTable => AttrValue::Sync,
        _ => AttrValue::Int(number),
    }
}
