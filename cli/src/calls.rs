//! The calls of coroutines and their cures, as text for a terminal.

use crate::terminal::{self, BOLD, DIM, harmless, wrap};
use clap::builder::styling::{AnsiColor, Style};
use coroscope_driver::{Compilation, Language};
use coroscope_explain::calls::{CAVEAT, Call};
use coroscope_explain::cure::Cure;
use coroscope_explain::second_opinion::CallOpinion;
use coroscope_ir::diag::Source;

const DIFFERS: Style = AnsiColor::Yellow.on_default().bold();

/// A paragraph for each call. A cure that several calls share shows its edits once.
pub fn paragraphs(compilation: &Compilation, calls: &[(&Call, Option<&CallOpinion>)]) -> String {
    if calls.is_empty() {
        return String::new();
    }
    let (mut text, mut shown) = (format!("\n{BOLD}Calls of coroutines{BOLD:#}\n"), Vec::new());
    for (call, clang) in calls {
        let line = compilation.source().line_words(call.line as u32).replacen("line", "Line", 1);
        text += &format!("\n{}", indented(&format!("{line}: {}", call.text), 2));
        text.extend(clang.map(|clang| clang_says(&clang.text, clang.differs, 4)));
        let Some(cure) = &call.cure else { continue };
        text += &indented(&format!("Cure: {}", cure.text), 4);
        if !shown.contains(&&cure.edits) {
            text += &changed_lines(cure, compilation.source());
            shown.push(&cure.edits);
        }
    }
    if compilation.language() == Language::Cpp && calls.iter().all(|(_, clang)| clang.is_none()) {
        text += &format!("\n{DIM}{}{DIM:#}", indented(CAVEAT, 2));
    }
    text
}

/// Clang's second opinion, which stands out where it differs.
pub fn clang_says(text: &str, differs: bool, blanks: usize) -> String {
    let style = if differs { DIFFERS } else { DIM };
    format!("{style}{}{style:#}", indented(text, blanks))
}

/// The lines of `source` as they read after the cure's edits. Those of a header stand below its name.
pub fn changed_lines(cure: &Cure, source: &Source) -> String {
    let mut text = String::new();
    for file in 0..source.file_count() {
        let header = (file > 0).then(|| source.file_name(file));
        if !cure.edits.iter().any(|edit| edit.file.as_deref() == header) {
            continue;
        }
        text.extend(header.map(|name| format!("{DIM}{:8} {}{DIM:#}\n", "", harmless(name))));
        for (number, line) in cure.changed_lines(header, source.file_text(file)) {
            text += &format!("{DIM}{number:>8} │{DIM:#} {}\n", harmless(&line));
        }
    }
    text
}

fn indented(prose: &str, blanks: usize) -> String {
    let lines = wrap(&harmless(prose), terminal::width().saturating_sub(blanks));
    lines.iter().map(|line| format!("{:blanks$}{line}\n", "")).collect()
}
