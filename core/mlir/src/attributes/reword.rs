//! Puts what is said of the translation's attributes into the words of the MLIR that they were written in.
//!
//! The verifier and the interpreter of IR know one spelling. But each attribute keeps its place in the MLIR text, and
//! what stands there tells how the user spelled it. So `align 3` becomes `llvm.align = 3`, in a message and in a fix.

use super::{function_name, of_function, of_value};
use coroscope_ir::diag::{Chapter, Code, Diagnostic, Fix, Span};
use coroscope_ir::{AttrKind, ValueKind};

/// An attribute in the MLIR text.
#[derive(Clone, Copy)]
struct Written<'t> {
    span: Span,
    /// LLVM's keyword, or the key of its string attribute.
    key: &'t str,
    /// `None` in `passthrough`.
    name: Option<&'t str>,
}

/// For a diagnostic about the translation of `text`. It keeps a fix only if that can be made in MLIR.
pub fn reworded(diagnostic: Diagnostic, text: &str) -> Diagnostic {
    let spans = diagnostic.labels.iter().map(|label| label.span).chain([diagnostic.span]);
    let written: Vec<_> = spans.filter_map(|span| written(text, span)).collect();
    if written.is_empty() && diagnostic.code != Code::BrokenAttribute {
        return diagnostic.without_fix();
    }
    // Backticks mark code, so that is every second piece.
    let words = |sentence: &str| {
        let piece = |(index, piece): (usize, &str)| {
            Some(piece).filter(|_| index % 2 == 1).and_then(|code| mention(code, &written)).unwrap_or(piece.into())
        };
        sentence.split('`').enumerate().map(piece).collect::<Vec<_>>().join("`")
    };
    let mut new = Diagnostic::error(diagnostic.code, diagnostic.span, words(&diagnostic.message));
    for label in &diagnostic.labels {
        new = new.with_label(label.span, words(&label.message));
    }
    for chapter in &diagnostic.story {
        new = new.with_chapter(Chapter { text: words(&chapter.text), calls: chapter.calls.clone() });
    }
    if let Some(help) = &diagnostic.help {
        new = new.with_help(words(help));
    }
    if let Some(Fix { span, replacement }) = diagnostic.fix.as_ref().and_then(|fix| edit(fix, &written)) {
        new = new.with_fix(span, replacement);
    }
    new.with_severity(diagnostic.severity)
}

fn written(text: &str, span: Span) -> Option<Written<'_>> {
    let whole = text.get(span.range())?;
    let (word, rest) = split_key(whole.trim_start_matches('[').trim_start());
    let key = of_value(word).map(AttrKind::keyword).or(of_function(word).map(|(_, meaning)| meaning.key()));
    match key {
        _ if whole.starts_with('[') => Some(Written { span, key: word, name: None }),
        Some(key) => Some(Written { span, key, name: Some(word) }),
        None => (whole.starts_with('"') && rest.is_empty()).then_some(Written { span, key: word, name: None }),
    }
}

/// A name, with or without quotes, and what follows it.
fn split_key(code: &str) -> (&str, &str) {
    let quoted = code.strip_prefix('"').and_then(|rest| rest.split_once('"'));
    quoted.unwrap_or_else(|| {
        code.split_at(code.find(|c: char| c.is_whitespace() || "(=/".contains(c)).unwrap_or(code.len()))
    })
}

/// What a sentence calls a type or an attribute of IR.
fn mention(code: &str, written: &[Written]) -> Option<String> {
    let (key, value) = split_key(code);
    // `llvm.readnone` on a `func.func` is what becomes `memory(none)`.
    let is_own = |it: &&Written| it.key == key || (it.name == Some("llvm.readnone") && key == "memory");
    match code {
        "ptr" => Some("!llvm.ptr".into()),
        "float" => Some("f32".into()),
        "double" => Some("f64".into()),
        _ => {
            let name = written.iter().find(is_own).map_or_else(|| usual_name(key), |own| own.name.map(String::from));
            spelled(key, value, name.as_deref()).or(name)
        }
    }
}

/// The dialect's name for a keyword, where it has one.
fn usual_name(keyword: &str) -> Option<String> {
    AttrKind::from_keyword(keyword)?;
    let of_values = if keyword == "captures" { "llvm.nocapture".into() } else { format!("llvm.{keyword}") };
    function_name(keyword).map(String::from).or(of_value(&of_values).map(|_| of_values))
}

/// An attribute in full, under a name of the dialect or else for `passthrough`, if its value is a simple one.
fn spelled(key: &str, value: &str, name: Option<&str>) -> Option<String> {
    let (kind, value) = (AttrKind::from_keyword(key)?, value.trim_matches([' ', '(', ')']));
    match (name, kind.value_kind()) {
        (Some(name), ValueKind::Unit) if value.is_empty() => Some(name.into()),
        (None, ValueKind::Unit) if value.is_empty() => Some(format!("\"{key}\"")),
        (Some(name), ValueKind::Int) if value.parse::<u64>().is_ok() => Some(format!("{name} = {value}")),
        (None, ValueKind::Int) if value.parse::<u64>().is_ok() => Some(format!("[\"{key}\", \"{value}\"]")),
        (Some(name), _) if kind == AttrKind::Range => {
            let (ty, bounds) = value.split_once(' ')?;
            Some(format!("{name} = #llvm.constant_range<{ty}, {bounds}>"))
        }
        _ => None,
    }
}

/// The same edit in MLIR, if it removes or replaces an attribute, or puts another behind it.
fn edit(fix: &Fix, written: &[Written]) -> Option<Fix> {
    let own = written.iter().find(|it| fix.span == it.span || fix.span == it.span.behind())?;
    if fix.replacement.is_empty() {
        return Some(fix.clone());
    }
    let (key, value) = split_key(fix.replacement.trim());
    let new = match (own.name, value.strip_prefix('=')) {
        (Some(name), Some(setting)) => format!("{name} = {setting}"),
        (None, Some(setting)) => format!("[\"{key}\", {setting}]"),
        (Some(_), None) => spelled(key, value, Some(&usual_name(key)?))?,
        (None, None) => spelled(key, value, None)?,
    };
    Some(Fix { span: fix.span, replacement: if fix.span == own.span { new } else { format!(", {new}") } })
}
