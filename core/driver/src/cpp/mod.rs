//! C++, as Clang translated it: its IR and its messages, with every place moved into the C++ text.
//!
//! The IR must have debug information. Any messages must have their source ranges and parseable fix-its.

mod describe;
mod files;
mod library;
mod messages;
mod places;
mod text;

pub(crate) use describe::describe;
pub use library::Library;

use crate::lines;
use crate::read::Reading;
use coroscope_ir::diag::{Diagnostic, Source, Span};
use coroscope_ir::{Module, Origin};
use coroscope_llvm as llvm;
use coroscope_llvm::Parsed;
use coroscope_llvm::verify;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// All that Clang gave for one text.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Translation {
    /// There is none if the text has an error.
    pub ir: Option<String>,
    /// Its standard error.
    pub messages: String,
}

pub(crate) fn read(source: &Source, translation: &Translation) -> Reading {
    let mut diagnostics = messages::diagnostics(source, translation);
    let module = translation.ir.as_deref().and_then(|ir| {
        let Parsed { mut module, diagnostics: mut found, damaged } = llvm::parse(ir);
        found.extend(verify::module(&module, &damaged));
        if let Some(info) = Rc::get_mut(&mut module.debug_info) {
            files::locate(source, info);
        }
        let starts: Vec<_> = module.origins.iter().map(|(origin, data)| (data.span.start, origin)).collect();
        let is_valid = !found.iter().any(Diagnostic::is_error);
        if is_valid {
            describe(&mut module, Some(source));
        }
        places::move_to(source, &mut module);
        let is_valid = !found.iter().any(Diagnostic::is_error);
        if is_valid {
            lines::mark_cpp(source, &mut module);
        }
        if !found.is_empty() {
            diagnostics.extend(moved(source, ir, &module, starts, &found));
        }
        is_valid.then_some(module)
    });
    Reading { module, diagnostics }
}

/// Problems of the IR, as problems of the C++. Their labels, help and fixes speak of IR, and are dropped.
///
/// `starts` tells where each origin was in the IR. A problem without a place of its own takes the last one's.
fn moved(
    source: &Source,
    ir: &str,
    module: &Module,
    mut starts: Vec<(u32, Origin)>,
    problems: &[Diagnostic],
) -> Vec<Diagnostic> {
    starts.sort_unstable();
    let places = llvm::source_places(ir, problems.iter().map(|problem| problem.span));
    let moved = |(problem, place): (&Diagnostic, Option<(u32, u32)>)| {
        let (_, before) = starts[starts.partition_point(|&(start, _)| start <= problem.span.start) - 1];
        let start = place.and_then(|(line, column)| source.offset(line, column));
        let span = start.map_or(module.span(before), |start| token_at(source, start));
        Diagnostic::error(problem.code, span, format!("in Clang's IR for this, {}", problem.message))
            .with_severity(problem.severity)
    };
    problems.iter().zip(places).map(moved).collect()
}

/// The word or sign at an offset, or behind the blanks there.
fn token_at(source: &Source, offset: usize) -> Span {
    let rest = source.text()[offset..].trim_start_matches([' ', '\t']);
    let start = source.text().len() - rest.len();
    let word = rest.find(|c: char| !c.is_alphanumeric() && c != '_').unwrap_or(rest.len());
    let sign = rest.chars().next().filter(|c| !c.is_whitespace()).map_or(0, char::len_utf8);
    (start..start + word.max(sign)).into()
}
