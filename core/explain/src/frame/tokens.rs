//! The words and signs of a coroutine in C++ or Coro, without its comments and the insides of its literals.

use super::coroutine::Coroutine;
use coroscope_ir::diag::Span;

#[derive(Clone, Copy)]
pub struct Token<'a> {
    pub text: &'a str,
    pub start: u32,
}

impl Token<'_> {
    pub fn end(&self) -> u32 {
        self.start + self.text.len() as u32
    }
}

/// From the coroutine's name to the brace that closes its body. One from a library has none.
pub fn of<'a>(coroutine: &Coroutine<'a>) -> Vec<Token<'a>> {
    let (module, input, text) = (coroutine.source.module, coroutine.input, coroutine.source.file.text());
    let own = input.instructions().map(|(_, data)| data.origin).filter(|&origin| module.is_own(origin));
    let file = coroutine.source.file;
    let is_beside = |&span: &Span| file.file_at(span) == file.file_at(module.span(input.header.origin));
    let last = own
        .map(|origin| module.span(origin))
        .filter(is_beside)
        .map(|span| span.start)
        .max()
        .filter(|_| module.is_own(input.header.origin));
    let Some(last) = last else { return Vec::new() };

    let (mut tokens, mut depth) = (Vec::new(), 0);
    for token in from(text, module.span(input.header.origin).start as usize) {
        tokens.push(token);
        depth += i32::from(token.text == "{") - i32::from(token.text == "}");
        if token.text == "}" && depth <= 0 && token.start >= last {
            break;
        }
    }
    tokens
}

/// From the byte `at` to the end of the text.
pub fn from(text: &str, mut at: usize) -> impl Iterator<Item = Token<'_>> {
    let pieces = std::iter::from_fn(move || {
        let rest = text.get(at..).filter(|rest| !rest.is_empty())?;
        let token = Token { text: &rest[..length(rest)], start: at as u32 };
        at += token.text.len();
        Some(token)
    });
    pieces
        .filter(|token| !token.text.starts_with("//") && !token.text.starts_with("/*") && !token.text.trim().is_empty())
}

/// The length of the token, comment or blank that `rest` starts with.
fn length(rest: &str) -> usize {
    let through = |end: &str, from: usize| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
    let is_in_word = |c: char| c.is_alphanumeric() || c == '_';
    let first = rest.chars().next().unwrap_or_default();
    match first {
        _ if rest.starts_with("//") => through("\n", 2),
        _ if rest.starts_with("/*") => through("*/", 2),
        '"' | '\'' => {
            let mut is_escaped = true;
            let closes = |&(_, c): &(usize, char)| {
                let closes = !is_escaped && (c == first || c == '\n');
                is_escaped = !is_escaped && c == '\\';
                closes
            };
            rest.char_indices().find(closes).map_or(rest.len(), |(at, _)| at + 1)
        }
        _ if is_in_word(first) => {
            // A number may have separators, as `1'000` does.
            let word = rest.find(|c| !(is_in_word(c) || c == '\'' && first.is_ascii_digit())).unwrap_or(rest.len());
            let raw = rest[word..].strip_prefix('"').filter(|_| rest[..word].ends_with('R'));
            raw.and_then(|raw| raw.split_once('(')).map_or(word, |(mark, _)| through(&format!("){mark}\""), word))
        }
        _ => first.len_utf8(),
    }
}
