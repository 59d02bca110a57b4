//! Moving through the tokens.

use super::{Parser, Result};
use crate::lexer;
use crate::lexer::Kind;
use coroscope_ir::diag::{Code, Diagnostic, Span, limits};
use std::borrow::Cow;
use std::str::FromStr;

impl<'t> Parser<'t> {
    pub(super) fn kind(&self) -> Kind {
        self.tokens[self.at].kind
    }

    pub(super) fn span(&self) -> Span {
        self.tokens[self.at].span
    }

    /// The span of the token that was read last.
    pub(super) fn last_span(&self) -> Span {
        self.tokens[self.at.saturating_sub(1)].span
    }

    /// From `start` to the token that was read last.
    pub(super) fn since(&self, start: Span) -> Span {
        start.to(self.last_span())
    }

    /// The text of the next token (0), or of a later one.
    pub(super) fn ahead(&self, distance: usize) -> &'t str {
        self.tokens.get(self.at + distance).map_or("", |token| &self.text[token.span.range()])
    }

    /// The next token as a name: without its sigil or a label's colon, and without needless quotes.
    pub(super) fn name(&self) -> Cow<'t, str> {
        let text = self.ahead(0);
        let local = match self.kind() {
            Kind::Local => &text[1..],
            Kind::Label => &text[..text.len() - 1],
            Kind::Global | Kind::Comdat => return lexer::unquote(&text[1..]),
            _ => return lexer::unquote(text),
        };
        lexer::local_name(local)
    }

    pub(super) fn bump(&mut self) -> &'t str {
        let text = self.ahead(0);
        self.at += usize::from(self.kind() != Kind::End);
        text
    }

    pub(super) fn is(&self, text: &str) -> bool {
        self.ahead(0) == text
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.is(text);
        self.at += usize::from(found);
        found
    }

    /// Reads `, word` if that is what follows.
    pub(super) fn eat_option(&mut self, word: &str) -> bool {
        let found = self.is(",") && self.ahead(1) == word;
        self.at += 2 * usize::from(found);
        found
    }

    pub(super) fn expect(&mut self, text: &str) -> Result<()> {
        if self.eat(text) { Ok(()) } else { Err(self.expected(&format!("`{text}`"))) }
    }

    /// Reads a name or a string.
    pub(super) fn expect_name(&mut self, kind: Kind, what: &str) -> Result<(Cow<'t, str>, Span)> {
        if self.kind() != kind {
            return Err(self.expected(what));
        }
        let name = (self.name(), self.span());
        self.bump();
        Ok(name)
    }

    /// Reads the next token if it spells a `T`: a keyword of that enum, or a number of that type.
    pub(super) fn eat_parsed<T: FromStr>(&mut self) -> Option<T> {
        self.ahead(0).parse().ok().inspect(|_| self.at += 1)
    }

    pub(super) fn expect_parsed<T: FromStr>(&mut self, what: &str) -> Result<T> {
        self.eat_parsed().ok_or_else(|| self.expected(what))
    }

    pub(super) fn starts_line(&self) -> bool {
        self.at == 0 || self.text[self.last_span().end as usize..self.span().start as usize].contains(['\n', '\r'])
    }

    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        let found = match self.kind() {
            Kind::End => "the file ends here".to_owned(),
            Kind::Unknown if self.ahead(0).contains('"') => "this string has no closing quote".to_owned(),
            _ => format!("found `{}`", self.ahead(0).chars().take(40).collect::<String>().escape_debug()),
        };
        Diagnostic::error(Code::Syntax, self.span(), format!("expected {what}, but {}", found.replace("\\\"", "\"")))
    }

    /// Reads items with commas between them, up to and including `close`.
    pub(super) fn list<T>(&mut self, close: &str, mut item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        let mut items = Vec::new();
        while !self.eat(close) {
            if !items.is_empty() && !self.eat(",") {
                return Err(self.expected(&format!("`,` or `{close}`")));
            }
            items.push(item(self)?);
        }
        Ok(items)
    }

    /// Passes over a bracketed group, whatever is in it, and gives the text between the brackets.
    pub(super) fn skip_group(&mut self) -> Result<&'t str> {
        let (open, mut depth) = (self.span(), 0);
        loop {
            if self.kind() == Kind::End || self.is("define") {
                return Err(Diagnostic::error(Code::Syntax, open, "this bracket is never closed"));
            }
            match self.bump() {
                "(" | "[" | "{" => depth += 1,
                ")" | "]" | "}" => depth -= 1,
                _ => {}
            }
            if depth <= 0 {
                return Ok(self.text.get(open.end as usize..self.last_span().start as usize).unwrap_or_default());
            }
        }
    }

    /// After an error in what began at token `start`: goes on to a later line for which `resumes` holds.
    pub(super) fn recover(&mut self, start: usize, resumes: impl Fn(&Self) -> bool) {
        self.at = (start + 1).max(self.at.saturating_sub(1)).min(self.tokens.len() - 1);
        while self.kind() != Kind::End && !(self.starts_line() && resumes(self)) {
            self.bump();
        }
    }

    /// Reads one level of something that nests.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        if self.depth >= limits::NESTING {
            return Err(too_deep(self.span()));
        }
        self.depth += 1;
        let outcome = read(self);
        self.depth -= 1;
        outcome
    }
}

pub(super) fn too_deep(span: Span) -> Diagnostic {
    Diagnostic::error(Code::Limit, span, format!("this is nested too deeply: the limit is {} levels", limits::NESTING))
}
