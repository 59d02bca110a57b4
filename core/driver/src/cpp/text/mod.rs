//! The C++ text, as tokens. Debug information gives one point of an expression, and `extent` finds the rest of it.

mod extent;
mod tokens;

use coroscope_ir::diag::{Source, Span};
use tokens::{Kind, Token};

/// An excerpt that has more bytes than this is shortened.
const LONGEST_EXCERPT: usize = 60;

/// The tokens from `start` up to, but not including, `end`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Extent {
    pub start: usize,
    pub end: usize,
}

impl Extent {
    pub fn token(at: usize) -> Extent {
        Extent { start: at, end: at + 1 }
    }

    pub fn contains(self, at: usize) -> bool {
        (self.start..self.end).contains(&at)
    }
}

pub struct Text<'a> {
    source: &'a Source,
    tokens: Vec<Token>,
}

impl<'a> Text<'a> {
    pub fn new(source: &'a Source) -> Text<'a> {
        Text { source, tokens: tokens::tokens(source) }
    }

    /// The token that begins at a line and column of Clang's.
    pub fn token_at(&self, line: u32, column: u32) -> Option<usize> {
        let offset = self.source.offset(line, column).filter(|_| column > 0)?;
        self.tokens.binary_search_by_key(&offset, |token| token.span.range().start).ok()
    }

    /// How a token is spelled. Beyond the text's ends, it is empty.
    pub fn spelling(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| &self.source.text()[token.span.range()])
    }

    /// The spelling of the token before this one.
    pub fn before(&self, at: usize) -> &'a str {
        self.spelling(at.wrapping_sub(1))
    }

    pub fn span(&self, extent: Extent) -> Span {
        self.tokens[extent.start].span.to(self.tokens[extent.end - 1].span)
    }

    /// The tokens on one line and without comments. If that is long, the contents of brackets become `…`.
    pub fn excerpt(&self, extent: Extent) -> String {
        let attempts = [usize::MAX, 2, 1, 0].map(|depth| move || self.joined(extent, depth));
        let fitting = attempts.iter().map(|attempt| attempt()).find(|text| text.len() <= LONGEST_EXCERPT);
        fitting.unwrap_or_else(|| {
            let text = self.joined(extent, 0);
            format!("{}…", &text[..text.floor_char_boundary(LONGEST_EXCERPT)])
        })
    }

    /// Leaves out what lies in more than `deepest` brackets, and stops as soon as the result is too long.
    fn joined(&self, extent: Extent, deepest: usize) -> String {
        let (mut text, mut depth, mut at) = (String::new(), 0, extent.start);
        while at < extent.end && text.len() <= LONGEST_EXCERPT {
            let gap = if at > extent.start { self.gap_before(at) } else { "" };
            let is_wrapped =
                gap.contains('\n') && (text.ends_with('(') || matches!(self.spelling(at), ")" | "." | "->"));
            if !gap.is_empty() && !is_wrapped && !text.ends_with('…') {
                text.push(' ');
            }
            text.extend(self.spelling(at).chars().map(|letter| if letter.is_control() { ' ' } else { letter }));
            match self.partner(at) {
                Some(close) if close > at + 2 && depth >= deepest => {
                    (at, depth, text) = (close - 1, depth + 1, text + "…")
                }
                Some(close) if close > at => depth += 1,
                Some(_) => depth = depth.saturating_sub(1),
                None => {}
            }
            at += 1;
        }
        text
    }

    fn gap_before(&self, at: usize) -> &str {
        &self.source.text()[self.tokens[at - 1].span.range().end..self.tokens[at].span.range().start]
    }

    fn partner(&self, at: usize) -> Option<usize> {
        self.tokens.get(at)?.partner
    }

    fn kind(&self, at: usize) -> Option<Kind> {
        self.tokens.get(at).map(|token| token.kind)
    }
}
