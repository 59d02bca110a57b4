//! Clang's errors and warnings as diagnostics. A line of its output is one of:
//!
//! ```text
//! In file included from main.cpp:2:
//! main.cpp:7:12:{7:3-7:11}: error: what is wrong
//! main.cpp:4:8: note: more about the last one
//! fix-it:"main.cpp":{7:12-7:12}:";"
//! ```

use super::{Translation, token_at};
use coroscope_ir::diag::{Code, Diagnostic, FileLine, Severity, Source, Span};

/// A failed call of an overloaded function has a note for each candidate.
const NOTES: usize = 5;

struct Message<'a> {
    /// `None` for a note.
    severity: Option<Severity>,
    text: &'a str,
    /// `None` in the library.
    span: Option<Span>,
    included_at: Option<Span>,
    edits: Vec<(Span, String)>,
}

pub fn diagnostics(source: &Source, translation: &Translation) -> Vec<Diagnostic> {
    let (mut messages, mut included_at) = (Vec::<Message>::new(), None);
    // Clang prints its fixes only along with quotations of the text, which are indented.
    for line in translation.messages.lines().filter(|line| !line.starts_with(' ')) {
        if let Some(place) = line.strip_prefix("In file included from ") {
            included_at = span(source, &format!("{place}1")).or(included_at);
        } else if let Some(edit) = line.strip_prefix("fix-it:\"") {
            messages.last_mut().into_iter().for_each(|last| last.edits.extend(fix_it(source, edit)));
        } else {
            messages.extend(message(source, line, included_at));
        }
    }
    let groups = messages.chunk_by(|_, next| next.severity.is_none());
    let groups = groups.filter(|group| !group[0].text.starts_with("too many errors emitted"));
    let mut diagnostics: Vec<_> = groups.filter_map(|group| diagnostic(source, &group[0], &group[1..])).collect();
    if translation.ir.is_none() && !diagnostics.iter().any(Diagnostic::is_error) {
        let error = Diagnostic::error(Code::Clang, Span::default(), "Clang stopped without naming an error");
        diagnostics.push(translation.messages.lines().take(1).fold(error, Diagnostic::with_help));
    }
    diagnostics
}

fn message<'a>(source: &Source, line: &'a str, included_at: Option<Span>) -> Option<Message<'a>> {
    let kinds = [("error: ", Some(Severity::Error)), ("warning: ", Some(Severity::Warning)), ("note: ", None)];
    let found = kinds.iter().filter_map(|&(word, severity)| Some((line.split_once(word)?, severity)));
    let ((place, text), severity) = found.min_by_key(|((place, _), _)| place.len())?;
    Some(Message { severity, text, span: span(source, place), included_at, edits: Vec::new() })
}

/// An error in the library is shown where the program asked for that code.
fn diagnostic(source: &Source, first: &Message, notes: &[Message]) -> Option<Diagnostic> {
    let mut notes = notes.iter().filter_map(|note| Some((note.span?, note.text)));
    let span = first.span.or_else(|| Some(notes.next()?.0)).or(first.included_at).unwrap_or_default();
    let text = if first.span.is_none() && span != Span::default() { "in the library, " } else { "" };
    let mut diagnostic = Diagnostic::error(Code::Clang, span, text.to_owned() + &prose(first.text));
    for (span, text) in notes.take(NOTES) {
        diagnostic = diagnostic.with_label(span, prose(text));
    }
    if let Some((span, replacement)) = joined(source, &first.edits) {
        diagnostic = diagnostic.with_fix(span, replacement);
    }
    Some(diagnostic.with_severity(first.severity?))
}

/// Reads `main.cpp:7:12:{7:3-7:11}`: the token at the caret, and the ranges that lie on its line.
fn span(source: &Source, place: &str) -> Option<Span> {
    // A path may hold colons too.
    let mut splits = place.match_indices(':').map(|(colon, _)| (&place[..colon], &place[colon + 1..]));
    let (file, place) = splits.find_map(|(path, place)| Some((file_named(source, path)?, place)))?;
    let caret = token_at(source, point(source, file, place)?);
    let ranges = place.split('{').skip(1).filter_map(|text| range(source, file, text));
    let is_near = |range: &Span| [*range, range.behind()].map(|end| source.line(end)) == [source.line(caret); 2];
    Some(ranges.filter(is_near).fold(caret, |a, b| Span { start: a.start.min(b.start), end: a.end.max(b.end) }))
}

fn point(source: &Source, file: usize, text: &str) -> Option<usize> {
    let mut numbers = text.split([':', '}']).map(str::parse);
    source.offset(FileLine { file, number: numbers.next()?.ok()? }.key(), numbers.next()?.ok()?)
}

fn range(source: &Source, file: usize, text: &str) -> Option<Span> {
    let (from, to) = text.split_once('-')?;
    Some((point(source, file, from)?..point(source, file, to)?).into()).filter(|span: &Span| span.start <= span.end)
}

fn fix_it(source: &Source, edit: &str) -> Option<(Span, String)> {
    let (path, edit) = edit.split_once("\":{")?;
    let (place, text) = edit.split_once("}:\"")?;
    Some((range(source, file_named(source, &unescaped(path)?)?, place)?, unescaped(text.strip_suffix('"')?)?))
}

/// The page's Clang may know the main file by another name than the user does.
fn file_named(source: &Source, path: &str) -> Option<usize> {
    source.file_named(path).or((path == "main.cpp").then_some(0))
}

/// The text of a string literal, in which Clang writes each byte beyond ASCII as three octal digits.
fn unescaped(mut literal: &str) -> Option<String> {
    let mut bytes = Vec::new();
    while let Some((plain, rest)) = literal.split_once('\\') {
        let (byte, length) = match *rest.as_bytes().first()? {
            b'n' => (b'\n', 1),
            b't' => (b'\t', 1),
            byte @ (b'"' | b'\\') => (byte, 1),
            _ => (u8::from_str_radix(rest.get(..3)?, 8).ok()?, 3),
        };
        bytes.extend(plain.bytes().chain([byte]));
        literal = &rest[length..];
    }
    String::from_utf8(bytes).ok().map(|text| text + literal)
}

/// Several edits as one, which holds the text between them.
fn joined(source: &Source, edits: &[(Span, String)]) -> Option<(Span, String)> {
    let (mut span, mut replacement) = edits.first()?.clone();
    for (next, text) in &edits[1..] {
        replacement = replacement + source.text().get(span.end as usize..next.start as usize)? + text;
        span = span.to(*next);
    }
    Some((span, replacement))
}

/// Clang quotes code with `'`, and we with backticks. An apostrophe follows a letter and opens nothing.
fn prose(text: &str) -> String {
    let (mut is_code, mut previous) = (false, ' ');
    let quote = |letter: char| {
        let is_mark = letter == '\'' && (is_code || !previous.is_alphanumeric());
        (is_code, previous) = (is_code != is_mark, letter);
        if is_mark { '`' } else { letter }
    };
    text.chars().map(quote).collect()
}
