//! Cuts C++ into tokens, and pairs its brackets. Comments and preprocessor lines are left out.

use coroscope_ir::diag::{Source, Span};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Word,
    Literal,
    Sign,
}

pub struct Token {
    pub kind: Kind,
    pub span: Span,
    /// The index of the matching bracket. Those of template arguments have one too.
    pub partner: Option<usize>,
}

/// Longest first.
const LONG_SIGNS: &str = "<=> <<= >>= ->* ... :: -> .* ++ -- << >> <= >= == != && || += -= *= /= %= &= |= ^=";

/// A `<` is no bracket if its `>` is more tokens away than this.
const LONGEST_TEMPLATE: usize = 100;

pub fn tokens(source: &Source) -> Vec<Token> {
    let (text, mut tokens) = (source.text(), Vec::new());
    for mut rest in (0..source.file_count()).map(|file| source.file_range(file)) {
        while !rest.is_empty() {
            let (at, (kind, length)) = (rest.start, piece(&text[rest.clone()]));
            tokens.extend(kind.map(|kind| Token { kind, span: (at..at + length).into(), partner: None }));
            rest.start += length;
        }
    }
    pair_brackets(text, &mut tokens);
    pair_template_brackets(text, &mut tokens);
    tokens
}

/// The kind and length of what `text` begins with. What is no token has no kind.
fn piece(text: &str) -> (Option<Kind>, usize) {
    let is_in_word = |letter: char| letter.is_alphanumeric() || letter == '_' || letter == '$';
    let word_end = |from: usize| text[from..].find(|letter| !is_in_word(letter)).map_or(text.len(), |end| from + end);
    let (word, rest) = text.split_at(word_end(0));
    let first = text.chars().next().unwrap_or(' ');
    if first.is_whitespace() || first == '\\' {
        (None, first.len_utf8())
    } else if text.starts_with("//") || first == '#' {
        let mut breaks = text.match_indices('\n').map(|(at, _)| at);
        (None, breaks.find(|&at| !text[..at].trim_end_matches('\r').ends_with('\\')).unwrap_or(text.len()))
    } else if let Some(comment) = text.strip_prefix("/*") {
        (None, comment.find("*/").map_or(text.len(), |end| end + "/**/".len()))
    } else if text.strip_prefix('.').unwrap_or(text).starts_with(|digit: char| digit.is_ascii_digit()) {
        let continues = |&(at, letter): &(usize, char)| {
            let is_exponent = || text[..at].ends_with(if text.starts_with("0x") { ['p', 'P'] } else { ['e', 'E'] });
            is_in_word(letter) || matches!(letter, '.' | '\'') || matches!(letter, '+' | '-') && is_exponent()
        };
        (Some(Kind::Literal), text.char_indices().find(|next| !continues(next)).map_or(text.len(), |(at, _)| at))
    } else if rest.starts_with(['"', '\'']) && matches!(word.trim_end_matches('R'), "" | "L" | "u" | "U" | "u8") {
        let length = if word.ends_with('R') { raw_length(rest) } else { Some(quoted_length(rest)) };
        // A suffix, as in `"text"s`, is part of the literal.
        (Some(Kind::Literal), word_end(word.len() + length.unwrap_or(rest.len())))
    } else if word.is_empty() {
        let long = LONG_SIGNS.split(' ').find(|sign| text.starts_with(sign));
        (Some(Kind::Sign), long.map_or(first.len_utf8(), str::len))
    } else {
        (Some(Kind::Word), word.len())
    }
}

/// A quote that is not closed, as prose under `#if 0` may have, ends with its line.
fn quoted_length(text: &str) -> usize {
    let mut letters = text.char_indices();
    let quote = letters.next().map(|(_, quote)| quote);
    while let Some((at, letter)) = letters.next() {
        match letter {
            '\\' => _ = letters.next(),
            _ if letter == '\n' || Some(letter) == quote => return at + 1,
            _ => {}
        }
    }
    text.len()
}

/// Of `"tag(…)tag"`.
fn raw_length(text: &str) -> Option<usize> {
    let end = format!("){}\"", &text[1..text.find('(')?]);
    Some(text.find(&end)? + end.len())
}

fn pair_brackets(text: &str, tokens: &mut [Token]) {
    let mut open: Vec<(usize, &str)> = Vec::new();
    for at in 0..tokens.len() {
        match &text[tokens[at].span.range()] {
            "(" => open.push((at, ")")),
            "[" => open.push((at, "]")),
            "{" => open.push((at, "}")),
            sign => {
                open.pop_if(|(_, closer)| *closer == sign).into_iter().for_each(|(first, _)| pair(tokens, first, at))
            }
        }
    }
}

/// Only a compiler knows whether `<` follows the name of a template. We take it to if what comes next looks like
/// template arguments, and no operand follows their `>`. Of nested lists, only the outermost is paired.
fn pair_template_brackets(text: &str, tokens: &mut [Token]) {
    let mut at = 1;
    while at < tokens.len() {
        if &text[tokens[at].span.range()] == "<"
            && tokens[at - 1].kind == Kind::Word
            && let Some(close) = template_end(text, tokens, at)
        {
            pair(tokens, at, close);
            at = close;
        }
        at += 1;
    }
}

fn template_end(text: &str, tokens: &[Token], mut at: usize) -> Option<usize> {
    let spelling = |at: usize| tokens.get(at).map_or("", |token| &text[token.span.range()]);
    let mut depth = 0;
    for _ in 0..LONGEST_TEMPLATE {
        match spelling(at) {
            "<" => depth += 1,
            ">" => depth -= 1,
            ">>" => depth -= 2,
            "(" | "[" => at = tokens[at].partner?,
            "&&" if matches!(spelling(at + 1), ">" | ">>" | ",") => {}
            "::" | "," | "*" | "&" | "..." | "+" | "-" => {}
            _ if tokens.get(at)?.kind == Kind::Sign => return None,
            _ => {}
        }
        if depth <= 0 {
            return (depth == 0 && tokens.get(at + 1)?.kind == Kind::Sign).then_some(at);
        }
        at += 1;
    }
    None
}

fn pair(tokens: &mut [Token], open: usize, close: usize) {
    (tokens[open].partner, tokens[close].partner) = (Some(close), Some(open));
}
