//! Places in the source, and what we tell the learner about them.
//!
//! A [`Diagnostic`] holds byte offsets; [`Source`] turns those into lines and columns, terminal text or JSON.

mod code;
mod file_line;
pub mod limits;
mod render;
mod report;
mod source;

pub use code::{Code, Explanation};
pub use file_line::{FileLine, normal_path, short_name};
pub use report::{Report, ReportCall, ReportChapter, ReportFix, ReportLabel};
pub use source::{Position, Source};

use crate::sort::sort_by_rank;
use serde::{Deserialize, Serialize};
use std::ops::Range;

/// A range of bytes in the source text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Span {
    pub start: u32,
    pub end: u32,
}

impl Span {
    pub fn range(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }

    /// From the start of this span to the end of `last`.
    pub fn to(self, last: Span) -> Span {
        Span { start: self.start, end: last.end.max(self.end) }
    }

    /// The empty span just behind this one, where a fix inserts text.
    pub fn behind(self) -> Span {
        Span { start: self.end, end: self.end }
    }
}

impl From<Range<usize>> for Span {
    fn from(range: Range<usize>) -> Span {
        Span { start: range.start as u32, end: range.end as u32 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    Error,
    Warning,
}

/// Another place that takes part in a problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Label {
    pub span: Span,
    pub message: String,
}

/// An edit that is certain to mend a problem.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fix {
    pub span: Span,
    pub replacement: String,
}

/// One part of the story of a fault, such as where an object died, with the calls that were under way then.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chapter {
    pub text: String,
    /// Innermost first.
    pub calls: Vec<Call>,
}

/// One line of a call stack, or of a chain of coroutines that await each other.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Call {
    pub text: String,
    /// A line that stands for many calls has no place.
    pub span: Option<Span>,
}

/// One problem. Boxed, since it is the error of every `Result` in the parser.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnostic(Box<Problem>);

/// The fields of a [`Diagnostic`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Problem {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    pub span: Span,
    pub labels: Vec<Label>,
    pub help: Option<String>,
    pub fix: Option<Fix>,
    /// What led to a fault of a run, in the order in which it happened.
    pub story: Vec<Chapter>,
}

impl std::ops::Deref for Diagnostic {
    type Target = Problem;

    fn deref(&self) -> &Problem {
        &self.0
    }
}

impl Diagnostic {
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        let (severity, message) = (Severity::Error, message.into());
        let (labels, help, fix, story) = Default::default();
        Diagnostic(Box::new(Problem { severity, code, message, span, labels, help, fix, story }))
    }

    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Diagnostic {
        Diagnostic::error(code, span, message).with_severity(Severity::Warning)
    }

    /// The same, at another place.
    pub fn at(mut self, span: Span) -> Diagnostic {
        self.0.span = span;
        self
    }

    pub fn with_severity(mut self, severity: Severity) -> Diagnostic {
        self.0.severity = severity;
        self
    }

    pub fn with_label(mut self, span: Span, message: impl Into<String>) -> Diagnostic {
        self.0.labels.push(Label { span, message: message.into() });
        self
    }

    pub fn with_help(mut self, help: impl Into<String>) -> Diagnostic {
        self.0.help = Some(help.into());
        self
    }

    pub fn with_fix(mut self, span: Span, replacement: impl Into<String>) -> Diagnostic {
        self.0.fix = Some(Fix { span, replacement: replacement.into() });
        self
    }

    pub fn with_chapter(mut self, chapter: Chapter) -> Diagnostic {
        self.0.story.push(chapter);
        self
    }

    /// Offers the `known` name that is nearest to a misspelt one, if a third of their letters at most differ.
    pub fn with_suggestion<'n>(self, sigil: &str, name: &str, known: impl Iterator<Item = &'n str>) -> Diagnostic {
        let is_word = |name: &str| name.len() <= 100 && name.contains(|c: char| !c.is_ascii_digit());
        let is_bare = |name: &str| name.chars().all(|c| c.is_alphanumeric() || "_.$-".contains(c));
        let near = |other: &'n str| {
            let most = name.len().max(other.len()) / 3;
            let distance = (other.len().abs_diff(name.len()) <= most).then(|| strsim::osa_distance(name, other))?;
            (distance <= most && is_bare(other)).then_some((distance, other))
        };
        let Some((_, similar)) = known.filter(|_| is_word(name)).filter_map(near).min() else { return self };
        let span = self.span;
        self.with_help(format!("Did you mean `{sigil}{similar}`?")).with_fix(span, format!("{sigil}{similar}"))
    }

    /// For a text that is not in the language which the fix is written in.
    pub fn without_fix(mut self) -> Diagnostic {
        self.0.fix = None;
        self
    }

    /// The same problem, in a text that has `bytes` more before it.
    pub fn shifted(mut self, bytes: u32) -> Diagnostic {
        let Problem { span, labels, fix, .. } = &mut *self.0;
        for span in
            labels.iter_mut().map(|label| &mut label.span).chain(fix.as_mut().map(|fix| &mut fix.span)).chain([span])
        {
            *span = Span { start: span.start + bytes, end: span.end + bytes };
        }
        self
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }
}

/// "1 value", "2 values".
pub fn count<N: std::fmt::Display + PartialEq + From<u8>>(n: N, noun: &str) -> String {
    format!("{n} {noun}{}", if n == N::from(1) { "" } else { "s" })
}

/// Sorts by place, drops repeats, and cuts a flood short without losing its first error.
pub fn tidied(mut diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    sort_by_rank(&mut diagnostics, |diagnostic| (diagnostic.severity == Severity::Warning).into());
    diagnostics.truncate(limits::DIAGNOSTICS);
    diagnostics.sort_unstable_by(|a, b| (a.span, &a.message).cmp(&(b.span, &b.message)));
    diagnostics.dedup();
    diagnostics
}
