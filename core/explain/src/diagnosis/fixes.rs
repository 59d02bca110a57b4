//! The edits of C++ text that are certain to work. Each gives nothing unless the text has the simplest form.

use super::words::Words;
use coroscope_ir::Origin;
use coroscope_ir::debug_info::{Role, TypeKind, VariableData};
use coroscope_ir::diag::Span;

/// Where the name of a function stands in its definition, of which the debug information gives only the line.
pub fn name_of(words: Words, header: Origin, name: &str) -> Option<Span> {
    let line = words.source.line_range(words.source.line(words.span(header)?))?;
    let start = line.start + only(&words.source.text()[line], name)?;
    Some((start..start + name.len()).into())
}

/// `std::suspend_never final_suspend() noexcept { return {}; }`, given the function's name.
pub fn suspend_always(words: Words, name: Span) -> Option<(Span, String)> {
    const NEVER: &str = "suspend_never";
    let (before, after) = words.source.text().split_at(name.start as usize);
    let body = after.split_once('{')?.1.split_once(';')?.0;
    let ty = before.trim_end();
    let start = ty.strip_suffix(NEVER)?.len();
    let is_simple = body.split_whitespace().eq(["return", "{}"]) && !after.split_once('{')?.0.contains(';');
    is_simple.then(|| ((start..ty.len()).into(), "suspend_always".into()))
}

/// `const std::string& word` to `std::string word`, for a string or a number, which can always be copied.
pub fn by_value(words: Words, coroutine: &str, parameter: &VariableData) -> Option<(Span, String)> {
    let (info, text) = (words.info, words.source.text());
    let parameter = if let Role::ParameterCopy(of) = parameter.role { &info.variables[of] } else { parameter };
    let referent = info.pointee(parameter.ty)?;
    let is_copyable =
        info.std_name(referent) == Some("basic_string") || matches!(info.kind_of(referent), TypeKind::Basic(_));
    let name = parameter.span?.start as usize;
    let start = text[..name].rfind(['(', ','])? + 1;
    let declaration = text[start..name].trim_start();
    let ty = declaration.strip_prefix("const ")?.trim_end().strip_suffix('&')?.trim();
    let is_simple =
        ty.chars().all(|it| it.is_alphanumeric() || "_: ".contains(it)) && info.type_name(parameter.ty).contains(ty);
    (is_copyable && is_simple && is_declared_once(words, coroutine))
        .then(|| ((name - declaration.len()..name).into(), format!("{ty} ")))
}

/// Whether the function's name is followed only once by a list that has a `const`, as a declaration's would.
fn is_declared_once(words: Words, function: &str) -> bool {
    let (text, name) = (words.source.text(), words.bare_name(function));
    let lists = text.match_indices(name).filter_map(|(at, _)| text[at + name.len()..].trim_start().strip_prefix('('));
    words.is_lambda(function)
        || lists.filter(|list| list.split(')').next().is_some_and(|it| it.contains("const"))).count() == 1
}

fn only(text: &str, word: &str) -> Option<usize> {
    text.find(word).filter(|&first| text.rfind(word) == Some(first))
}
