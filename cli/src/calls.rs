//! The calls of coroutines and their cures, as text for a terminal.

use crate::terminal::{self, BOLD, DIM, harmless, wrap};
use coroscope_driver::{Compilation, Language};
use coroscope_explain::calls::{CAVEAT, Call};
use coroscope_explain::cure::Cure;

/// A paragraph for each call. A cure that several calls share shows its edits once.
pub fn paragraphs(compilation: &Compilation, calls: &[Call]) -> String {
    if calls.is_empty() {
        return String::new();
    }
    let (mut text, mut shown) = (format!("\n{BOLD}Calls of coroutines{BOLD:#}\n"), Vec::new());
    for call in calls {
        text += &format!("\n{}", indented(&format!("Line {}: {}", call.line, call.text), 2));
        let Some(cure) = &call.cure else { continue };
        text += &indented(&format!("Cure: {}", cure.text), 4);
        if !shown.contains(&&cure.edits) {
            text += &changed_lines(cure, compilation.source().text());
            shown.push(&cure.edits);
        }
    }
    if compilation.language() == Language::Cpp {
        text += &format!("\n{DIM}{}{DIM:#}", indented(CAVEAT, 2));
    }
    text
}

/// The lines of `source` as they read after the cure's edits.
pub fn changed_lines(cure: &Cure, source: &str) -> String {
    let lines = cure.changed_lines(source).into_iter();
    lines.map(|(number, line)| format!("{DIM}{number:>8} │{DIM:#} {}\n", harmless(&line))).collect()
}

fn indented(prose: &str, blanks: usize) -> String {
    let lines = wrap(&harmless(prose), terminal::width().saturating_sub(blanks));
    lines.iter().map(|line| format!("{:blanks$}{line}\n", "")).collect()
}
