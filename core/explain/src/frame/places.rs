//! The words for a place in a coroutine.

use crate::source::SourceMap;
use coroscope_ir::Origin;
use coroscope_ir::debug_info::{Suspend, SuspendKind};

/// " on line 7", with its blank, or nothing if no line is known.
///
/// IR that has debug information speaks of the program that it was compiled from, and a C++ header is named.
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
        (_, Some(line)) => format!(" on line {line}"),
        (_, None) => in_header().unwrap_or_default(),
    }
}

/// "the `co_await` on line 7", or "the initial suspend".
pub fn suspend_words(source: SourceMap, suspend: Suspend) -> String {
    let info = &*source.module.debug_info;
    let keyword = match info.suspends[suspend].kind {
        SuspendKind::Initial => return "the initial suspend".into(),
        SuspendKind::Final => return "the final suspend".into(),
        SuspendKind::Await => "await",
        SuspendKind::Yield => "yield",
    };
    let prefix = if info.subprograms.is_empty() { "" } else { "co_" };
    format!("the `{prefix}{keyword}`{}", on_line(source, info.suspends[suspend].origin))
}
