//! The text a learner gave us, and diagnostics shown against it.

use super::{Call, Chapter, Code, Diagnostic, Severity, Span};
use annotate_snippets::{AnnotationKind, Group, Level, Patch, Renderer, Snippet};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use std::sync::OnceLock;

/// A named text that knows where its lines begin.
pub struct Source {
    name: String,
    text: String,
    /// Found when a place is first asked for, which a program without problems seldom needs.
    line_starts: OnceLock<Vec<usize>>,
}

/// A line and a column, both from 1. Columns count characters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Position {
    pub line: usize,
    pub column: usize,
}

/// A diagnostic as `verify --json` prints it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub line: usize,
    pub column: usize,
    pub labels: Vec<ReportLabel>,
    pub help: Option<String>,
    pub story: Vec<ReportChapter>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportChapter {
    pub text: String,
    pub calls: Vec<ReportCall>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportCall {
    pub text: String,
    pub line: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportLabel {
    pub message: String,
    pub line: usize,
    pub column: usize,
}

impl Source {
    pub fn new(name: impl Into<String>, text: impl Into<String>) -> Source {
        Source { name: name.into(), text: with_line_feeds(text.into()), line_starts: OnceLock::new() }
    }

    /// Reads UTF-8, or UTF-16 behind its byte order mark.
    pub fn from_bytes(name: impl Into<String>, bytes: &[u8]) -> Source {
        Source::new(name, encoding_rs::UTF_8.decode(bytes).0)
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    fn line_starts(&self) -> &[usize] {
        self.line_starts
            .get_or_init(|| std::iter::once(0).chain(self.text.match_indices('\n').map(|(at, _)| at + 1)).collect())
    }

    /// The line in which a span starts, from 1.
    pub fn line(&self, span: Span) -> usize {
        self.line_starts().partition_point(|&start| start <= span.start as usize)
    }

    /// The bytes of a line, without its newline.
    pub fn line_range(&self, line: usize) -> Option<Range<usize>> {
        let start = *self.line_starts().get(line.checked_sub(1)?)?;
        Some(start..self.line_starts().get(line).map_or(self.text.len(), |next| next - 1))
    }

    /// Where a span starts.
    pub fn position(&self, span: Span) -> Position {
        let (line, offset) = (self.line(span), span.start as usize);
        Position { line, column: self.text[self.line_starts()[line - 1]..offset].chars().count() + 1 }
    }

    pub fn report(&self, diagnostic: &Diagnostic) -> Report {
        let Position { line, column } = self.position(diagnostic.span);
        let labels = diagnostic.labels.iter().map(|label| {
            let Position { line, column } = self.position(label.span);
            ReportLabel { message: label.message.clone(), line, column }
        });
        let call = |call: &Call| ReportCall { text: call.text.clone(), line: call.span.map(|span| self.line(span)) };
        let chapter =
            |it: &Chapter| ReportChapter { text: it.text.clone(), calls: it.calls.iter().map(call).collect() };
        Report {
            severity: diagnostic.severity,
            code: diagnostic.code,
            message: diagnostic.message.clone(),
            line,
            column,
            labels: labels.collect(),
            help: diagnostic.help.clone(),
            story: diagnostic.story.iter().map(chapter).collect(),
        }
    }

    /// The bytes of the lines that hold all these spans, with a line to spare on each side, and the number of the
    /// first. The renderer reads all that it is given, for each diagnostic anew.
    fn lines_around(&self, others: impl Iterator<Item = Span>, span: Span) -> (Range<usize>, usize) {
        let all =
            others.fold(span, |all, other| Span { start: all.start.min(other.start), end: all.end.max(other.end) });
        let (first, starts) = (self.line(all).max(2) - 1, self.line_starts());
        (starts[first - 1]..starts.get(self.line(all.behind()) + 1).copied().unwrap_or(self.text.len()), first)
    }

    /// The diagnostic with its source lines, for a terminal.
    pub fn render(&self, diagnostic: &Diagnostic, colour: bool) -> String {
        let level = if diagnostic.is_error() { Level::ERROR } else { Level::WARNING };
        let labelled = diagnostic.labels.iter().map(|label| label.span);
        let (lines, first_line) =
            self.lines_around(labelled.chain(diagnostic.fix.as_ref().map(|fix| fix.span)), diagnostic.span);
        let within = |span: Span| span.start as usize - lines.start..span.end as usize - lines.start;
        let labels = diagnostic.labels.iter().map(|l| AnnotationKind::Context.span(within(l.span)).label(&l.message));
        let snippet = Snippet::source(&self.text[lines.clone()])
            .line_start(first_line)
            .path(&self.name)
            .annotation(AnnotationKind::Primary.span(within(diagnostic.span)))
            .annotations(labels);
        let title = level.primary_title(&diagnostic.message).id(diagnostic.code.name());
        let story = diagnostic.story.iter().map(|chapter| Level::NOTE.message(self.chapter_text(chapter)));
        let mut groups = vec![Group::with_title(title).element(snippet).elements(story)];
        match (&diagnostic.help, &diagnostic.fix) {
            (Some(help), Some(fix)) => {
                let patch = Patch::new(within(fix.span), &fix.replacement);
                let fixed = Snippet::source(&self.text[lines.clone()]).line_start(first_line).patch(patch);
                groups.push(Level::HELP.secondary_title(help).element(fixed));
            }
            (Some(help), None) => groups[0] = groups[0].clone().element(Level::HELP.message(help)),
            (None, _) => {}
        }
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&groups)
    }

    fn chapter_text(&self, chapter: &Chapter) -> String {
        let line = |call: &Call| match call.span {
            Some(span) => format!("\n  {}, line {}", call.text, self.line(span)),
            None => format!("\n  {}", call.text),
        };
        chapter.calls.iter().map(line).fold(chapter.text.clone(), |text, line| text + &line)
    }
}

/// Turns each carriage return that ends a line by itself into a line feed. Every offset stays as it was.
fn with_line_feeds(text: String) -> String {
    if !text.contains('\r') {
        return text;
    }
    text.split("\r\n").map(|part| part.replace('\r', "\n")).collect::<Vec<_>>().join("\r\n")
}
