//! One attribute by itself: its place, the type of what it describes, and its own value.

use super::{error, help, removal, settings};
use crate::type_name;
use AttrKind::*;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::{AllocKinds, AttrKind, AttrValue, Attribute, Fits, IntRange, Module, Place, Type, TypeData, Types};
use std::ops;

/// `ty` is the type of the result or the parameter.
pub fn problem(module: &Module, attribute: &Attribute, place: Place, ty: Type) -> Option<Diagnostic> {
    if attribute.kind == Custom {
        return settings::bad_value(attribute, place);
    }
    misplaced(attribute, place)
        .or_else(|| (place != Place::Function).then(|| misfit(module, attribute, ty))?)
        .or_else(|| bad_value(module, attribute, ty))
}

pub fn misplaced(attribute: &Attribute, place: Place) -> Option<Diagnostic> {
    let kind = attribute.kind;
    (!kind.places().contains(&place)).then(|| {
        let message = format!("`{}` describes {}, not {}", kind.keyword(), kind.place_words(), place.words());
        removal(Code::AttributePlacement, attribute, &message)
    })
}

fn misfit(module: &Module, attribute: &Attribute, ty: Type) -> Option<Diagnostic> {
    let (types, kind) = (&module.types, attribute.kind);
    let fits = match kind.fits() {
        // LLVM lets these stand on anything, where they say nothing.
        _ if matches!(kind, WriteOnly | NoFree | NoExt) => true,
        Fits::Any => !(kind == NoUndef && ty == Type::VOID),
        Fits::Pointer => types.is_pointer(if kind == Align { types.scalar(ty) } else { ty }),
        Fits::Integer => int_bits(types, if kind == Range { types.scalar(ty) } else { ty }).is_some(),
        Fits::Float => holds_floats(types, ty),
    };
    (!fits).then(|| {
        let message = match ty {
            Type::VOID => format!("`{}` cannot describe a `void` result: there is no value", kind.keyword()),
            _ => format!(
                "`{}` describes {}, but this is `{}`",
                kind.keyword(),
                kind.fits().words(),
                type_name(module, ty)
            ),
        };
        removal(Code::AttributeType, attribute, &message)
    })
}

pub(super) fn int_bits(types: &Types, ty: Type) -> Option<u32> {
    if let TypeData::Int(bits) | TypeData::HugeInt(bits) = types[ty] { Some(bits) } else { None }
}

/// A floating-point number or a vector of them, nested arrays of those, or an unnamed struct of one such type.
fn holds_floats(types: &Types, mut ty: Type) -> bool {
    if let TypeData::Struct(body) = &types[ty] {
        let first =
            body.fields.first().filter(|&first| body.name.is_none() && body.fields.iter().all(|it| it == first));
        return first.is_some_and(|&field| types.is_any_float(types.scalar(field)));
    }
    while let TypeData::Array(element, _) = types[ty] {
        ty = element;
    }
    types.is_any_float(types.scalar(ty))
}

fn bad_value(module: &Module, attribute: &Attribute, ty: Type) -> Option<Diagnostic> {
    let keyword = attribute.kind.keyword();
    let refuse = |message: &str| Some(error(Code::AttributeValue, attribute, message, ""));
    let remove = |message: &str| Some(removal(Code::AttributeValue, attribute, message));
    match (attribute.kind, &attribute.value) {
        (Align | AlignStack, &AttrValue::Int(bytes)) => {
            let (error, better) = bad_alignment(attribute.kind, bytes, attribute.span)?;
            Some(error.with_fix(attribute.span, with_value(attribute, AttrValue::Int(better))))
        }
        (Dereferenceable | DereferenceableOrNull, AttrValue::Int(0)) => {
            remove(&format!("`{keyword}` of zero bytes promises nothing"))
        }
        (NoFpClass, AttrValue::FpClasses(classes)) if classes.0 == 0 => {
            remove("`nofpclass(0)` rules out no class, so it promises nothing")
        }
        (_, AttrValue::Type(Type::VOID)) => {
            refuse(&format!("`{keyword}` names the type of what is pointed to, and `void` is none"))
        }
        (ByVal | ByRef | InAlloca | Preallocated, &AttrValue::Type(pointee)) => {
            let types = &module.types;
            let name = || type_name(module, pointee);
            if types.has_unknown_size(pointee) && !types.is_incomplete(pointee) {
                None
            } else if !types.is_sized(pointee) {
                refuse(&format!("`{keyword}` needs a type with a size, and `{}` has none", name()))
            } else if types.layout(pointee).size >= 1 << 32 {
                refuse(&format!("`{keyword}` needs a type of less than 4 GiB, and `{}` is larger", name()))
            } else {
                None
            }
        }
        (Range, _) => bad_range(module, attribute, ty),
        (Initializes, AttrValue::ByteRanges(ranges)) => bad_byte_ranges(attribute, ranges),
        (AllocSize, &AttrValue::AllocSize(size, Some(count))) if size == count => {
            refuse("`allocsize` multiplies two different arguments, but names the same one twice")
        }
        (AllocKind, &AttrValue::AllocKinds(kinds)) => refuse(bad_alloc_kinds(kinds)?),
        // To LLVM this is the same as no attribute.
        (VScaleRange, AttrValue::VScale(0, 0)) => None,
        (VScaleRange, &AttrValue::VScale(min, max)) if !min.is_power_of_two() || max.count_ones() > 1 => {
            refuse("`vscale` is a power of two, so each bound must be one too; only the second may be 0, for no limit")
        }
        (VScaleRange, &AttrValue::VScale(min, max)) if max != 0 && min > max => {
            refuse(&format!("no `vscale` is at least {min} and at most {max}"))
        }
        _ => None,
    }
}

/// What is wrong with an `align` or an `alignstack` of so many bytes, and the number to write instead.
pub fn bad_alignment(kind: AttrKind, bytes: u64, span: Span) -> Option<(Diagnostic, u64)> {
    let most = if kind == Align { 32 } else { 31 };
    if bytes.is_power_of_two() && bytes <= 1 << most {
        return None;
    }
    // A promise must not grow, and a demand must not shrink.
    let better = match kind {
        _ if bytes == 0 => 1,
        Align => 1 << bytes.trailing_zeros().min(most),
        _ => bytes.min(1 << most).next_power_of_two(),
    };
    let advice = match kind {
        Align if bytes != 0 => format!("Write {better}, the largest alignment that divides {bytes}."),
        _ => format!("Write {better}."),
    };
    let attribute = Attribute { kind, value: AttrValue::Int(bytes), span };
    let message = format!("`{attribute}` is no alignment: it must be a power of two, up to 2^{most}");
    Some((Diagnostic::error(Code::AttributeValue, span, message).with_help(help(&attribute, &advice)), better))
}

fn bad_range(module: &Module, attribute: &Attribute, ty: Type) -> Option<Diagnostic> {
    let (bits, is_ambiguous) = match &attribute.value {
        AttrValue::Range(range) => (range.bits, range.low == range.high && range.low != 0),
        AttrValue::HugeRange(bits, bounds) => (*bits, bounds[0] == bounds[1] && bounds[0].parse() != Ok(0)),
        _ => return None,
    };
    let wanted = int_bits(&module.types, module.types.scalar(ty))?;
    if is_ambiguous {
        let message = "the bounds of this `range` are equal, which could mean every integer or none";
        return Some(removal(Code::AttributeValue, attribute, message));
    } else if bits == wanted {
        return None;
    }
    let message = format!("`range` must have the width of its value, `i{wanted}`");
    Some(match &attribute.value {
        // Bounds that are in order and keep their values hold the same numbers at the other width.
        AttrValue::Range(old)
            if wanted <= 128
                && let new = IntRange::new(wanted, old.low, old.high)
                && old.low < old.high
                && (new.low, new.high) == (old.low, old.high) =>
        {
            error(Code::AttributeValue, attribute, &message, &format!("Give its bounds as `i{wanted}`."))
                .with_fix(attribute.span, with_value(attribute, AttrValue::Range(new.into())))
        }
        _ => removal(Code::AttributeValue, attribute, &message),
    })
}

fn bad_byte_ranges(attribute: &Attribute, ranges: &[ops::Range<i64>]) -> Option<Diagnostic> {
    if let Some(ops::Range { start, end }) = ranges.iter().find(|range| range.is_empty()) {
        let message = format!("`initializes` names no byte with `({start}, {end})`: a range must end after it starts");
        return Some(error(Code::AttributeValue, attribute, &message, ""));
    } else if ranges.is_sorted_by(|a, b| a.end < b.start) {
        return None;
    }
    let mut joined = ranges.to_vec();
    sort_by_rank(&mut joined, |range| range.start.abs_diff(i64::MIN));
    joined.dedup_by(|next, last| {
        let touches = next.start <= last.end;
        if touches {
            last.end = last.end.max(next.end);
        }
        touches
    });
    let message = "the ranges of `initializes` must ascend, with a gap between each two";
    let error = error(Code::AttributeValue, attribute, message, "Sort them, and join those that touch.");
    Some(error.with_fix(attribute.span, with_value(attribute, AttrValue::ByteRanges(joined.into()))))
}

fn bad_alloc_kinds(kinds: AllocKinds) -> Option<&'static str> {
    let jobs = [AllocKinds::ALLOC, AllocKinds::REALLOC, AllocKinds::FREE];
    if jobs.into_iter().filter(|&job| kinds.contains(job)).count() != 1 {
        Some("`allockind` must say exactly one of `alloc`, `realloc` and `free`")
    } else if kinds.contains(AllocKinds::FREE) && kinds != AllocKinds::FREE {
        Some("a function that frees gives no new block, so its `allockind` cannot describe one")
    } else if kinds.contains(AllocKinds::ZEROED) && kinds.contains(AllocKinds::UNINITIALIZED) {
        Some("`allockind` cannot say that a new block is both `zeroed` and `uninitialized`")
    } else {
        None
    }
}

/// The text of the attribute with another value.
pub(super) fn with_value(attribute: &Attribute, value: AttrValue) -> String {
    Attribute { value, ..*attribute }.to_string()
}
