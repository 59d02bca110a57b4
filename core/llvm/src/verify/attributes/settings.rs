//! The string attributes that LLVM checks, such as `"frame-pointer"="all"`. Any other may say anything.

use super::{Checker, Owner, alternatives, error, quoted};
use crate::lexer::unquote;
use coroscope_ir::diag::{Code, Diagnostic, count};
use coroscope_ir::{AllocKinds, Attribute, Place, Setting};

/// What is wrong with the value, whoever has the attribute.
pub(super) fn bad_value(attribute: &Attribute, place: Place) -> Option<Diagnostic> {
    let (key, value) = attribute.setting()?;
    let (setting, purpose) = Setting::of(key).filter(|&(it, _)| place == Place::Function || it == Setting::Flag)?;
    let value = &*unquote(value);
    let words = match setting {
        Setting::Flag => &["true", "false", ""],
        Setting::Word(words) | Setting::WordPair(words) => words,
        _ => &[],
    };
    let listed = || alternatives(words.strip_suffix(&[""]).unwrap_or(words));
    let wanted = match setting {
        Setting::Flag | Setting::Word(_) if !words.contains(&value) => listed(),
        Setting::WordPair(_) if !value.splitn(2, ',').all(|word| words.contains(&word)) => {
            format!("one or two of {}", listed())
        }
        Setting::Count if number(value).is_none() => "a decimal number from 0 to 4294967295".to_owned(),
        Setting::Name | Setting::ZeroedVariant if value.is_empty() => "a name".to_owned(),
        Setting::Features if !value.is_empty() && !value.split(',').all(|it| it.starts_with(['+', '-'])) => {
            "a list such as `+sse2,-avx`, with a sign before each name".to_owned()
        }
        Setting::ModularFormat if formatted_position(value).is_none() => {
            "five or more fields, of which the third is a number".to_owned()
        }
        Setting::VectorVariant if vector_parameters(value).is_none() => "a name such as `_ZGVnN2v_sin`".to_owned(),
        _ => return None,
    };
    let message = format!("{} {purpose}, so its value must be {wanted}", quoted(attribute));
    let error = error(Code::AttributeValue, attribute, &message, "");
    let meant = match value {
        "yes" | "on" | "1" if words.contains(&"true") => Some("true".to_owned()),
        "no" | "off" | "0" if words.contains(&"false") => Some("false".to_owned()),
        _ => error.clone().with_suggestion("", value, words.iter().copied()).fix.clone().map(|fix| fix.replacement),
    };
    Some(match meant {
        Some(word) => {
            error.with_help(format!("Did you mean `{word}`?")).with_fix(attribute.span, format!("\"{key}\"=\"{word}\""))
        }
        None => error,
    })
}

impl Checker<'_> {
    /// The rules that look at the owner too.
    pub(super) fn settings(&mut self, owner: &Owner) {
        for attribute in owner.attrs.function().iter() {
            let Some((key, value)) = attribute.setting() else { continue };
            if let Some(why) = self.unsuited(owner, key, &unquote(value)) {
                self.refuse(owner, Code::AttributeConflict, attribute, &format!("{} {why}", quoted(attribute)));
            }
        }
    }

    fn unsuited(&self, owner: &Owner, key: &str, value: &str) -> Option<String> {
        match Setting::of(key)?.0 {
            _ if key == "sign-return-address-key" => {
                let is_signed = owner.attrs.function().iter().any(|it| it.is_setting("sign-return-address"));
                (!is_signed).then(|| "names a key, but there is no `\"sign-return-address\"` to use it".to_owned())
            }
            Setting::ZeroedVariant => Some(format!("names `@{value}`, which {}", self.unlike_allocator(owner, value)?)),
            Setting::ModularFormat => {
                let position = formatted_position(value)? as usize;
                let exists = (1..=owner.fixed + usize::from(owner.is_variadic)).contains(&position);
                (!exists).then(|| format!("formats from argument {position} on, counting from 1, and there is none"))
            }
            Setting::VectorVariant => {
                let params = vector_parameters(value).filter(|&params| params != owner.fixed)?;
                Some(format!("names a function of {}, but this one has {}", count(params, "parameter"), owner.fixed))
            }
            _ => None,
        }
    }

    fn unlike_allocator(&self, owner: &Owner, name: &str) -> Option<&'static str> {
        let variant = self.module.function(self.module.find(name)?)?;
        let (ours, theirs) = (owner.attrs.function(), variant.attrs.function());
        let signature = self.module.types.signature(variant.signature);
        if ours.setting("alloc-family").is_some_and(|family| theirs.setting("alloc-family") != Some(family)) {
            Some("is not of the same `\"alloc-family\"`")
        } else if !theirs.alloc_kinds().is_some_and(|kinds| kinds.contains(AllocKinds::ZEROED)) {
            Some("has no `zeroed` in its `allockind`")
        } else if (signature.result, &signature.params[..], signature.variadic)
            != (owner.result, &owner.params[..owner.fixed], owner.is_variadic)
        {
            Some("has another type")
        } else {
            None
        }
    }
}

fn number(text: &str) -> Option<u32> {
    text.parse().ok().filter(|_| !text.starts_with('+'))
}

/// The third field of `printf,1,2,__printf,printf`.
fn formatted_position(value: &str) -> Option<u32> {
    value.split(',').nth(4).and(value.split(',').nth(2)).and_then(number)
}

/// How many parameters a name of the form `_ZGV<target><mask><lanes><parameters>_<scalar>(<vector>)` describes.
fn vector_parameters(name: &str) -> Option<usize> {
    let rest = name.strip_prefix("_ZGV")?;
    let internal = rest.strip_prefix("_LLVM_");
    let (shape, names) = internal.or(rest.get(1..))?.strip_prefix(['M', 'N'])?.split_once('_')?;
    let params = shape.trim_start_matches(|c: char| c.is_ascii_digit() || c == 'x');
    let lanes = &shape[..shape.len() - params.len()];
    // Only the scalable vectors of Arm and RISC-V have no number of lanes.
    let has_lanes = number(lanes).is_some_and(|lanes| lanes > 0) || (lanes == "x" && rest.starts_with(['s', 'r']));
    let has_names = names.split_once('(').map_or(internal.is_none(), |(_, vector)| vector.ends_with(')'));
    let is_spelt = params.chars().all(|c| c.is_ascii_digit() || "vlRLUusna".contains(c));
    let count = params.matches(['v', 'l', 'R', 'L', 'U', 'u']).count();
    (has_lanes && has_names && !names.is_empty() && is_spelt && count > 0).then_some(count)
}
