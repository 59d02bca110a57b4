//! Places in the source. The compiler knows them as origins and UTF-8 offsets, and an editor as lines and UTF-16
//! columns.

use crate::names;
use coroscope_ir::diag::{self, Code, Diagnostic, Fix, Severity, Source, Span};
use coroscope_ir::{Module, Origin};
use serde::{Deserialize, Serialize};

/// The most characters of a line that a problem quotes.
const EXCERPT: usize = 200;

/// A sentence about some lines of the source.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Note {
    pub text: String,
    /// Their [keys](coroscope_ir::diag::FileLine), as are all lines in this crate unless they come with a file.
    pub lines: Vec<u32>,
    /// The name of a function that the sentence links to.
    pub opens: Option<String>,
}

/// A place as an editor counts: columns are UTF-16 units, from 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Point {
    pub line: u32,
    pub column: u32,
}

/// A diagnostic that can be shown without the source at hand.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub from: Point,
    pub to: Point,
    /// The text of the line that it starts on.
    pub excerpt: String,
    pub labels: Vec<Note>,
    /// Where each label starts and ends.
    pub label_spans: Vec<[Point; 2]>,
    pub help: Option<String>,
    /// The fix's span counts the bytes of all the files that were compiled.
    pub fix: Option<Fix>,
    /// What led to a fault of a run, in the order in which it happened. It is shown before the help, which is the cure.
    pub story: Vec<Chapter>,
}

/// One part of a story, such as where an object died.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chapter {
    pub text: String,
    /// The call stack of that time, or a chain of coroutines that await each other, innermost first. Each has one
    /// line, unless it stands for many calls.
    pub calls: Vec<Note>,
}

impl Point {
    pub fn at(source: &Source, offset: u32) -> Point {
        let line = source.line(Span { start: offset, end: offset });
        let column = source.text()[line_start(source, offset)..offset as usize].encode_utf16().count();
        Point { line: line as u32, column: column as u32 }
    }

    /// The reverse of [`Point::at`]. A column past the end of its line gives that end.
    pub(crate) fn offset(self, source: &Source) -> Option<usize> {
        let (line, mut column) = (source.line_range(self.line as usize)?, 0);
        let found = source.text()[line.clone()].char_indices().find(|(_, c)| {
            column += c.len_utf16();
            column > self.column as usize
        });
        Some(found.map_or(line.end, |(at, _)| line.start + at))
    }
}

impl Problem {
    pub(crate) fn of(source: &Source, diagnostic: &Diagnostic) -> Problem {
        let span = diagnostic.span;
        let labels = diagnostic.labels.iter().map(|label| Note {
            text: label.message.clone(),
            lines: vec![source.line(label.span) as u32],
            opens: None,
        });
        let call = |call: &diag::Call| Note {
            text: call.text.clone(),
            lines: call.span.iter().map(|&span| source.line(span) as u32).collect(),
            opens: None,
        };
        let chapter =
            |it: &diag::Chapter| Chapter { text: it.text.clone(), calls: it.calls.iter().map(call).collect() };
        let ends = |span: Span| [Point::at(source, span.start), Point::at(source, span.end)];
        let line = source.text()[line_start(source, span.start)..].lines().next().unwrap_or_default();
        Problem {
            severity: diagnostic.severity,
            code: diagnostic.code,
            message: diagnostic.message.clone(),
            from: Point::at(source, span.start),
            to: Point::at(source, span.end),
            excerpt: line.trim().chars().take(EXCERPT).collect(),
            labels: labels.collect(),
            label_spans: diagnostic.labels.iter().map(|label| ends(label.span)).collect(),
            help: diagnostic.help.clone(),
            fix: diagnostic.fix.clone(),
            story: diagnostic.story.iter().map(chapter).collect(),
        }
    }
}

fn line_start(source: &Source, offset: u32) -> usize {
    source.text()[..offset as usize].rfind('\n').map_or(0, |newline| newline + 1)
}

/// Leads from the origins of a module to the lines of its source.
#[derive(Clone, Copy)]
pub struct SourceMap<'a> {
    pub file: &'a Source,
    /// The module after the last pass, whose tables serve every stage.
    pub module: &'a Module,
}

impl SourceMap<'_> {
    /// Code from the runtime or from a C++ library has no line.
    pub fn line(self, origin: Origin) -> Option<u32> {
        // The linker may have made origins that this module never had.
        let span = self.module.origins.get(origin)?.span;
        self.module.is_own(origin).then(|| self.line_of(span))
    }

    pub fn line_of(self, span: Span) -> u32 {
        self.file.line(span) as u32
    }

    /// "line 12", or in a header "line 12 of task.h".
    pub fn words(self, line: u32) -> String {
        self.file.line_words(line)
    }

    /// " on line 12", with its blank, or nothing.
    pub fn on_line(self, origin: Origin) -> String {
        self.line(origin).map(|line| format!(" on {}", self.words(line))).unwrap_or_default()
    }

    pub fn note(self, text: impl ToString, origins: impl IntoIterator<Item = Origin>) -> Note {
        let mut lines: Vec<u32> = origins.into_iter().filter_map(|origin| self.line(origin)).collect();
        lines.dedup();
        Note { text: names::readable_in_prose(self.module, &text.to_string()), lines, opens: None }
    }
}
