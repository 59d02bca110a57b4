//! The words for a place in a coroutine.

use super::tokens;
use crate::source::SourceMap;
use coroscope_ir::Origin;
use coroscope_ir::debug_info::{Suspend, SuspendKind};

/// The suspends of a line that reaches further than this from one of them are not counted.
const LONGEST_LINE: usize = 200;

/// " on line 7", with its blank, or nothing if no line is known.
///
/// IR that has debug information speaks of the program that it was compiled from, and a library's header is named.
pub fn on_line(source: SourceMap, origin: Origin) -> String {
    let (data, info) = (&source.module.origins[origin], &*source.module.debug_info);
    let is_cpp = !source.module.cpp_functions.is_empty();
    let in_header = || {
        let location = &info.locations[data.location.filter(|_| is_cpp)?];
        let path = &info.files[info.scopes[location.scope?].file?].name;
        Some(format!(" on line {} of `{}`", location.line?, path.rsplit(['/', '\\']).next()?))
    };
    match (data.source_line, source.line(origin)) {
        (Some(line), _) if data.location.is_some() && !is_cpp => format!(" on source line {line}"),
        (_, Some(line)) => format!(" on {}", source.words(line)),
        (_, None) => in_header().unwrap_or_default(),
    }
}

/// "the `co_await` on line 7", "the second `co_await` on line 8", or "the initial suspend".
pub fn suspend_words(source: SourceMap, suspend: Suspend) -> String {
    let info = &*source.module.debug_info;
    let keyword = match info.suspends[suspend].kind {
        SuspendKind::Initial => return "the initial suspend".into(),
        SuspendKind::Final => return "the final suspend".into(),
        SuspendKind::Await => "await",
        SuspendKind::Yield => "yield",
    };
    let prefix = if info.subprograms.is_empty() { "" } else { "co_" };
    let (keyword, data) = (format!("{prefix}{keyword}"), &info.suspends[suspend]);
    let which = data.span.and_then(|span| ordinal(source.file.text(), span.start as usize, &keyword));
    format!("the {}`{keyword}`{}", which.unwrap_or_default(), on_line(source, data.origin))
}

/// Which of its line's several keywords starts at the byte `at`, counted from the left.
fn ordinal(text: &str, at: usize, keyword: &str) -> Option<&'static str> {
    let (before, after) = text.as_bytes().split_at_checked(at)?;
    let is_break = |&byte: &u8| byte == b'\n';
    let start = at - before.iter().rev().chain(b"\n").take(LONGEST_LINE).position(is_break)?;
    let end = at + after.iter().chain(b"\n").take(LONGEST_LINE).position(is_break)?;
    let keywords: Vec<_> = tokens::from(&text[..end], start).filter(|token| token.text == keyword).collect();
    let index = keywords.iter().position(|token| token.start as usize == at).filter(|_| keywords.len() > 1)?;
    ["first ", "second ", "third ", "fourth ", "fifth ", "sixth "].get(index).copied()
}
