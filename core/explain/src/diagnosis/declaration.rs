//! Where the text of a C++ program makes a promise. Debug information has no attributes, so they are looked for in the
//! text around the function's name. One that a macro hides is not found.

use super::words::Words;
use coroscope_ir::debug_info::{Role, VariableData};
use coroscope_ir::diag::Span;
use coroscope_ir::{Function, Value};
use std::ops::Range;

pub const PROMISED: &str = "promised here";

/// The parameter of the source that the IR has in this place. Clang copies most of them to a local at once.
pub fn parameter<'a>(words: Words<'a>, function: &Function, index: usize) -> Option<&'a VariableData> {
    let stores = function.instructions().filter_map(|(_, data)| data.as_store());
    let mut homes = stores.filter(|it| it.value == Value::Param(index as u32)).map(|it| it.address);
    let home = || words.variable(function.definition(homes.next()?)?.origin);
    words.variable(function.params.get(index)?.origin).or_else(home).filter(|it| it.role == Role::Parameter)
}

/// An attribute with one of these names, on the function's definition or else on the only declaration that has one.
pub fn attribute(words: Words, function: &Function, names: &[&str]) -> Option<Span> {
    let (text, name) = (words.source.text(), words.bare_name(function.name()));
    let line = words.source.line(words.span(function.header.origin).filter(|_| !name.is_empty())?);
    let uses = occurrences(text, name).filter(|it| text[it.end..].trim_start().starts_with('('));
    let found: Vec<_> =
        uses.filter_map(|it| Some((words.source.line(it.clone().into()), near(text, it, names)?))).collect();
    let on_definition = found.iter().find(|it| it.0 == line);
    on_definition.or(found.first().filter(|_| found.len() == 1)).map(|it| it.1)
}

/// One of these names, within the brackets of an attribute, in the declaration around a function's name.
fn near(text: &str, function: Range<usize>, names: &[&str]) -> Option<Span> {
    const ENDS: [char; 3] = [';', '{', '}'];
    let start = text[..function.start].rfind(ENDS).map_or(0, |at| at + 1);
    let end = text[function.end..].find(ENDS).map_or(text.len(), |at| function.end + at);
    let declaration = &text[start..end];
    let is_attribute = |word: &Range<usize>| {
        let before = &declaration[..word.start];
        let is_in = |opening: &str, open: char, close: char| {
            before.rsplit_once(opening).is_some_and(|(_, it)| it.matches(close).count() <= it.matches(open).count())
        };
        is_in("[[", '[', ']') || is_in("__attribute__((", '(', ')')
    };
    let word = names.iter().flat_map(|name| occurrences(declaration, name)).find(is_attribute)?;
    Some((start + word.start..start + word.end).into())
}

/// Where a word stands whole.
fn occurrences(text: &str, word: &str) -> impl Iterator<Item = Range<usize>> {
    let is_letter = |it: char| it.is_alphanumeric() || it == '_';
    let places = text.match_indices(word).map(|(at, word)| at..at + word.len());
    places.filter(move |it| !text[..it.start].ends_with(is_letter) && !text[it.end..].starts_with(is_letter))
}
