//! Fits a fix to the text round it, which the verifier does not see.

use coroscope_ir::diag::{Diagnostic, Span};

/// A fix that removes a word takes a space along. If the word is all that an attribute group holds, it takes the
/// group, since LLVM refuses an empty group and allows a missing one.
/// The comments of `text` must be blanked out.
pub fn tidy_removal(text: &str, diagnostic: Diagnostic) -> Diagnostic {
    let Some(span) = diagnostic.fix.as_ref().filter(|fix| fix.replacement.is_empty()).map(|fix| fix.span) else {
        return diagnostic;
    };
    let (before, after) = (&text[..span.range().start], &text[span.range().end..]);
    let (before, after) = match (before_group(before), after.trim_start().strip_prefix('}')) {
        (Some(before), Some(after)) => (before, after),
        _ if after.is_empty() || after.starts_with([' ', ',', ')', '\r', '\n']) => {
            (before.strip_suffix(' ').unwrap_or(before), after)
        }
        _ => (before, after),
    };
    diagnostic.with_fix(Span::from(before.len()..text.len() - after.len()), "")
}

/// The text without the `attributes #0 = {` that it ends in.
fn before_group(text: &str) -> Option<&str> {
    let text = text.trim_end().strip_suffix('{')?.trim_end().strip_suffix('=')?.trim_end();
    text.trim_end_matches(|c: char| c.is_ascii_digit()).strip_suffix('#')?.trim_end().strip_suffix("attributes")
}
