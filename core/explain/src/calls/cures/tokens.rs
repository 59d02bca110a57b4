//! Just enough of the syntax of C++ and Coro to make a small edit: words, signs, and the brackets that pair up.
//!
//! Tokens are known by their index, and an index past the end has an empty text. Macros are not expanded, so whatever
//! one hides is not found, and gets no edit.

use coroscope_ir::diag::Span;

pub struct Tokens<'a> {
    source: &'a str,
    spans: Vec<Span>,
    /// For a bracket, the index of its partner. For any other token, its own.
    partners: Vec<usize>,
}

impl<'a> Tokens<'a> {
    pub fn of(source: &'a str) -> Tokens<'a> {
        let (mut tokens, mut open, mut start) =
            (Tokens { source, spans: Vec::new(), partners: Vec::new() }, Vec::new(), 0);
        while start < source.len() {
            let (length, is_token) = next(&source[start..]);
            if is_token {
                let index = tokens.spans.len();
                tokens.spans.push((start..start + length).into());
                tokens.partners.push(index);
                match tokens.text(index) {
                    "(" | "[" | "{" => open.push(index),
                    ")" | "]" | "}" => tokens.partners.swap(index, open.pop().unwrap_or(index)),
                    _ => {}
                }
            }
            start += length;
        }
        tokens
    }

    pub fn len(&self) -> usize {
        self.spans.len()
    }

    pub fn text(&self, index: usize) -> &'a str {
        self.spans.get(index).map_or("", |span| &self.source[span.range()])
    }

    pub fn is_word(&self, index: usize) -> bool {
        self.text(index).starts_with(is_in_word)
    }

    pub fn span(&self, index: usize) -> Span {
        self.spans.get(index).copied().unwrap_or_else(|| (self.source.len()..self.source.len()).into())
    }

    /// From the start of `first` to the end of `last`.
    pub fn between(&self, first: usize, last: usize) -> Span {
        Span { start: self.span(first).start, end: self.span(last).end }
    }

    /// The first token that starts at this offset or later.
    pub fn from(&self, offset: u32) -> usize {
        self.spans.partition_point(|span| span.start < offset)
    }

    /// The token that starts at this offset.
    pub fn at(&self, offset: u32) -> Option<usize> {
        Some(self.from(offset)).filter(|&index| index < self.len() && self.span(index).start == offset)
    }

    /// The token after this one or, if this opens a pair of brackets, after the pair.
    pub fn behind_group(&self, index: usize) -> usize {
        self.partners.get(index).map_or(index, |&partner| partner.max(index)) + 1
    }

    /// This token and those that follow it, without what is inside brackets, up to a closing bracket.
    pub fn level(&self, first: usize) -> impl Iterator<Item = usize> {
        let all = std::iter::successors(Some(first), |&index| Some(self.behind_group(index)));
        all.take_while(|&index| !matches!(self.text(index), ")" | "]" | "}" | ""))
    }

    /// The bracket that closes what this token is in.
    pub fn block_end(&self, index: usize) -> usize {
        self.level(index).last().map_or(index, |last| self.behind_group(last))
    }

    /// The token after the last `;` or brace before this one.
    pub fn statement_start(&self, index: usize) -> usize {
        (0..index).rfind(|&before| matches!(self.text(before), ";" | "{" | "}")).map_or(0, |before| before + 1)
    }

    /// The blanks before a token, if it is the first of its line.
    pub fn indentation(&self, index: usize) -> Option<&'a str> {
        let before = self.source[..self.span(index).start as usize].rsplit('\n').next()?;
        before.trim().is_empty().then_some(before)
    }

    /// The end of a token's line, if no more than a line comment follows the token.
    pub fn end_of_line(&self, index: usize) -> Option<Span> {
        let start = self.span(index).end as usize;
        let rest = self.source[start..].lines().next().unwrap_or_default();
        let end = start + rest.len();
        (rest.trim().is_empty() || rest.trim().starts_with("//")).then(|| (end..end).into())
    }

    /// The span from `first` to `last`, for deleting them: with their whole line, if nothing else stands on it.
    pub fn with_its_line(&self, first: usize, last: usize) -> Span {
        let Span { start, end } = self.between(first, last);
        let rest = self.source[end as usize..].split_inclusive('\n').next().unwrap_or_default();
        let blanks = (rest.len() - rest.trim_start().len()) as u32;
        let indentation = self.indentation(first).filter(|_| rest.trim().is_empty());
        match indentation {
            Some(indentation) => Span { start: start - indentation.len() as u32, end: end + blanks },
            None if rest.trim().is_empty() => Span { start, end },
            None => Span { start, end: end + blanks },
        }
    }
}

/// The length of what `rest` begins with, and whether that is a token. Blanks, comments and directives are none.
fn next(rest: &str) -> (usize, bool) {
    let through = |from: usize, end: &str| rest[from..].find(end).map_or(rest.len(), |at| from + at + end.len());
    let first = rest.chars().next().unwrap_or(' ');
    match first {
        '/' if rest.starts_with("/*") => (through(2, "*/"), false),
        '/' | '#' if rest.starts_with("//") || (first == '#' && !rest.starts_with("#[")) => {
            let ends = rest.match_indices('\n').map(|(at, _)| at);
            (
                ends.into_iter()
                    .find(|&at| first == '/' || !rest[..at].trim_end_matches('\r').ends_with('\\'))
                    .unwrap_or(rest.len()),
                false,
            )
        }
        '"' | '\'' => {
            let mut is_escaped = false;
            let closes = |letter: char| {
                let closes = (letter == first && !is_escaped) || letter == '\n';
                is_escaped = letter == '\\' && !is_escaped;
                closes
            };
            (rest[1..].find(closes).map_or(rest.len(), |at| at + 2), true)
        }
        _ if is_in_word(first) => {
            // A number may have `'` between its digits.
            let length =
                rest.find(|it| !(is_in_word(it) || (it == '\'' && first.is_ascii_digit()))).unwrap_or(rest.len());
            let raw = rest[length..]
                .strip_prefix('"')
                .filter(|_| matches!(&rest[..length], "R" | "LR" | "uR" | "UR" | "u8R"));
            match raw.and_then(|raw| raw.split_once('(')) {
                Some((delimiter, _)) => (through(length, &format!("){delimiter}\"")), true),
                None => (length, true),
            }
        }
        _ if ["::", "->", "&&", "||", "==", "++", "--"].iter().any(|sign| rest.starts_with(sign)) => (2, true),
        _ => (first.len_utf8(), !first.is_whitespace()),
    }
}

fn is_in_word(letter: char) -> bool {
    letter.is_alphanumeric() || letter == '_'
}
