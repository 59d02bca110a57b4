//! A diagnostic as `verify --json` prints it. A place has a `file` only if it is in a header.

use super::{Call, Chapter, Code, Diagnostic, Fix, Label, Position, Severity, Source};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Report {
    pub severity: Severity,
    pub code: Code,
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: usize,
    pub column: usize,
    pub labels: Vec<ReportLabel>,
    pub help: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fix: Option<ReportFix>,
    pub story: Vec<ReportChapter>,
}

/// `text` is to replace what lies from `from` up to, but not including, `to`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportFix {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub from: Position,
    pub to: Position,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportChapter {
    pub text: String,
    pub calls: Vec<ReportCall>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportCall {
    pub text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: Option<usize>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ReportLabel {
    pub message: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<String>,
    pub line: usize,
    pub column: usize,
}

impl Source {
    pub fn report(&self, diagnostic: &Diagnostic) -> Report {
        let file = |span| self.header_at(span).map(String::from);
        let label = |label: &Label| {
            let Position { line, column } = self.position(label.span);
            ReportLabel { message: label.message.clone(), file: file(label.span), line, column }
        };
        let call = |call: &Call| {
            let line = call.span.map(|span| self.position(span).line);
            ReportCall { text: call.text.clone(), file: call.span.and_then(file), line }
        };
        let chapter =
            |it: &Chapter| ReportChapter { text: it.text.clone(), calls: it.calls.iter().map(call).collect() };
        let fix = |Fix { span, replacement }: &Fix| {
            let [from, to] = [*span, span.behind()].map(|end| self.position(end));
            ReportFix { file: file(*span), from, to, text: replacement.clone() }
        };
        let Position { line, column } = self.position(diagnostic.span);
        Report {
            severity: diagnostic.severity,
            code: diagnostic.code,
            message: diagnostic.message.clone(),
            file: file(diagnostic.span),
            line,
            column,
            labels: diagnostic.labels.iter().map(label).collect(),
            help: diagnostic.help.clone(),
            fix: diagnostic.fix.as_ref().map(fix),
            story: diagnostic.story.iter().map(chapter).collect(),
        }
    }
}
