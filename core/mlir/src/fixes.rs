//! Fits a fix to the text round it, which the verifier does not see.

use coroscope_ir::diag::Diagnostic;

/// Has a fix that removes an attribute take its comma too, or the braces that it leaves empty.
/// The comments of `text` must be blanked out.
pub fn tidy_removal(text: &str, diagnostic: Diagnostic) -> Diagnostic {
    let Some(span) = diagnostic.fix.as_ref().filter(|fix| fix.replacement.is_empty()).map(|fix| fix.span.range())
    else {
        return diagnostic;
    };
    let (before, after) = (text[..span.start].trim_end(), text[span.end..].trim_start());
    let (before, after) = match (before.strip_suffix('{').map(str::trim_end), after.strip_prefix('}')) {
        _ if let Some(next) = after.strip_prefix(',') => (&text[..span.start], next.trim_start()),
        // In a list, in an alias and as properties, even an empty dictionary is needed.
        (Some(owner), Some(rest)) if !owner.ends_with(['[', ',', '=', '<']) => {
            (owner.strip_suffix("attributes").unwrap_or(owner).trim_end(), rest)
        }
        _ if let Some(previous) = before.strip_suffix(',') => (previous, &text[span.end..]),
        _ if before.ends_with(['{', '[']) && after.starts_with(['}', ']']) => (before, after),
        _ => return diagnostic.without_fix(),
    };
    diagnostic.with_fix((before.len()..text.len() - after.len()).into(), "")
}
