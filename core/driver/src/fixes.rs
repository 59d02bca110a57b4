//! Fits the fixes of LLVM IR and MLIR to the user's text. Parsers and verifiers skip comments, so they make their fixes
//! as if there were none. Here each fix comes to keep the comments in the text that it replaces, or is withdrawn.

use crate::Language;
use coroscope_ir::diag::{Diagnostic, Fix};
use std::ops::Range;

pub fn fitted(text: &str, language: Language, diagnostics: Vec<Diagnostic>) -> Vec<Diagnostic> {
    let tidy_removal = match language {
        _ if diagnostics.iter().all(|diagnostic| diagnostic.fix.is_none()) => return diagnostics,
        Language::Llvm => coroscope_llvm::tidy_removal,
        Language::Mlir => coroscope_mlir::tidy_removal,
        Language::Coro | Language::Cpp => return diagnostics,
    };
    let comments = comments(text, language);
    let code = blanked(text, &comments);
    let fit = |diagnostic| {
        let diagnostic = tidy_removal(&code, diagnostic);
        match diagnostic.fix.as_ref().and_then(|fix| with_comments(fix, text, &comments, language)) {
            Some(Fix { span, replacement }) => diagnostic.with_fix(span, replacement),
            None => diagnostic.without_fix(),
        }
    };
    diagnostics.into_iter().map(fit).collect()
}

/// A fix that copies the text, as a move does, has its comments already. Any other gets them behind its new text.
fn with_comments(fix: &Fix, text: &str, all: &[Range<usize>], language: Language) -> Option<Fix> {
    let Range { start, end } = fix.span.range();
    let rest = &all[all.partition_point(|comment| comment.end <= start)..];
    let touched = &rest[..rest.partition_point(|comment| comment.start < end)];
    if touched.iter().any(|comment| comment.start < start || comment.end > end) {
        return None;
    }
    let copied = comments(&fix.replacement, language).len();
    if copied > 0 {
        return (copied == touched.len()).then(|| fix.clone());
    }
    let mut replacement = fix.replacement.clone();
    for comment in touched {
        let before = if replacement.is_empty() { &text[..start] } else { &replacement };
        if before.ends_with(|c: char| !c.is_whitespace()) {
            replacement.push(' ');
        }
        // The blanks behind a comment hold the line end that closes it.
        let next = end - text[comment.end..end].trim_start().len();
        replacement.push_str(&text[comment.start..next]);
    }
    Some(Fix { span: fix.span, replacement })
}

/// In order, and without their line ends.
fn comments(text: &str, language: Language) -> Vec<Range<usize>> {
    let (mut comments, mut at, mut is_quoted) = (Vec::new(), 0, false);
    while at < text.len() {
        let mut comment = |length: Option<usize>| {
            let length = length.unwrap_or(text.len() - at);
            comments.push(at..at + length);
            length
        };
        at += match (language, &text.as_bytes()[at..]) {
            (Language::Mlir, [b'\\', b'"' | b'\\', ..]) if is_quoted => 2,
            (_, [byte @ (b'"' | b'\n'), ..]) => {
                is_quoted = !is_quoted && *byte == b'"';
                1
            }
            _ if is_quoted => 1,
            (Language::Llvm, [b';', ..]) | (Language::Mlir, [b'/', b'/', ..]) => comment(text[at..].find(['\r', '\n'])),
            (Language::Llvm, [b'/', b'*', ..]) => comment(text[at + 2..].find("*/").map(|inner| inner + "/**/".len())),
            _ => 1,
        };
    }
    comments
}

/// The text with tabs for its comments. A removal may take a single space along, which must not be a part of one.
fn blanked(text: &str, comments: &[Range<usize>]) -> String {
    let mut code = String::with_capacity(text.len());
    for comment in comments {
        code.push_str(&text[code.len()..comment.start]);
        code.extend(comment.clone().map(|_| '\t'));
    }
    code.push_str(&text[code.len()..]);
    code
}
