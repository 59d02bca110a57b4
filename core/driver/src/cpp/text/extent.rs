//! Finds a whole expression from the one token at which Clang places it.
//!
//! | Expression | Is placed at |
//! |---|---|
//! | `a + b * 2` | Its operator, `+` |
//! | `user.name()`, `user.age` | The member's name |
//! | `app::fetch(buf)`, `Point{1, 2}`, `-x`, `v[i]`, `co_await t` | Its first token |
//!
//! This is no parser of C++. Each function follows the grammar of expressions outwards from its token, and gives up
//! where that would need the meaning of a name.

use super::tokens::Kind;
use super::{Extent, Text};

/// Each loop gives up after this many steps, so that a long sum is not scanned once for each of its terms.
const MOST_STEPS: usize = 32;

/// Those that bind most loosely come first.
const BINARY_OPERATORS: [&str; 12] = [
    "|| or",
    "&& and",
    "| bitor",
    "^ xor",
    "& bitand",
    "== != not_eq",
    "< > <= >=",
    "<=>",
    "<< >>",
    "+ -",
    "* / %",
    ".* ->*",
];

/// The words that may stand right before an expression, but are no part of it.
const KEYWORDS: &str = "if while for switch constexpr else do try case return co_return co_yield co_await throw new delete \
                        sizeof not compl and or xor bitand bitor not_eq template mutable noexcept";

fn is_among(word: &str, words: &str) -> bool {
    words.split(' ').any(|other| other == word)
}

impl Text<'_> {
    /// The operation whose operator stands at `at`: binary, prefix or postfix.
    pub fn operation(&self, at: usize) -> Option<Extent> {
        if !self.follows_operand(at) {
            return self.is_prefix(at).then_some(Extent { start: at, end: self.unary_end(at)? });
        }
        if matches!(self.spelling(at), "++" | "--") {
            return Some(Extent { start: self.postfix_start(at)?, end: at + 1 });
        }
        let precedence = self.precedence(at)?;
        let (mut start, mut end) = (self.unary_start(at)?, self.unary_end(at + 1)?);
        for _ in 0..MOST_STEPS {
            if self.precedence(start.wrapping_sub(1)) >= Some(precedence) {
                start = self.unary_start(start - 1)?;
            } else if self.precedence(end) > Some(precedence) {
                end = self.unary_end(end + 1)?;
            } else {
                return Some(Extent { start, end });
            }
        }
        None
    }

    /// The `co_await` or `co_yield` at `at`, with its operand.
    pub fn suspension(&self, at: usize) -> Option<Extent> {
        let end = match self.spelling(at) {
            "co_await" => self.unary_end(at)?,
            "co_yield" => self.argument_end(at),
            _ => return None,
        };
        Some(Extent { start: at, end })
    }

    /// The `c ? a : b` that begins at `at`, if it is a whole argument and has no other of its kind inside.
    pub fn conditional(&self, at: usize) -> Option<Extent> {
        let end = self.argument_end(at);
        let is_single = (at..end).filter(|&inside| self.spelling(inside) == "?").count() == 1;
        (is_single && is_among(self.before(at), "( , = += -= *= /= return co_yield co_return"))
            .then_some(Extent { start: at, end })
    }

    /// A call, or a construction with parentheses or braces, whose name is at `at`. Also gives the name's last word.
    pub fn call(&self, at: usize) -> Option<(Extent, &str)> {
        let (open, name) = self.name(at)?;
        let end = self.group(open).filter(|_| matches!(self.spelling(open), "(" | "{"))?.end;
        Some((Extent { start: self.postfix_start(open)?, end }, name))
    }

    /// A variable or a member whose name is at `at`, with the object that it is a member of.
    pub fn named(&self, at: usize) -> Option<(Extent, &str)> {
        let (end, name) = self.name(at)?;
        Some((Extent { start: self.postfix_start(end)?, end }, name))
    }

    /// What begins at `at`, up to the end of its suffix with this bracket. With two of them, as in `m[i][j]`, there is
    /// no telling which is meant.
    pub fn through_only(&self, at: usize, bracket: &str) -> Option<Extent> {
        let (mut end, mut found) = (self.primary_end(at).filter(|_| !self.is_member(at))?, None);
        for _ in 0..MOST_STEPS {
            let Some(next) = self.suffix_end(end) else { return found };
            if self.spelling(end) == bracket && found.replace(Extent { start: at, end: next }).is_some() {
                break;
            }
            end = next;
        }
        None
    }

    /// The constant that begins at `at`, unless an operator follows that may have been folded into it.
    pub fn constant(&self, at: usize) -> Option<Extent> {
        let end = self.unary_end(at)?;
        let is_simple = end - at <= 2 || self.name(at).is_some_and(|(name_end, _)| name_end == end);
        (is_simple && (self.ends_argument(end) || self.spelling(at).ends_with('"')))
            .then_some(Extent { start: at, end })
    }

    /// The lambda that begins at `at`.
    pub fn lambda(&self, at: usize) -> Option<Extent> {
        let mut end = self.group(at).filter(|_| self.spelling(at) == "[")?.end;
        for _ in 0..MOST_STEPS {
            if self.spelling(end) == "{" {
                return Some(Extent { start: at, end: self.group(end)?.end });
            }
            end = self.group(end).map_or(end + 1, |group| group.end);
        }
        None
    }

    /// The braces at `at`, with the name of the type before them if there is one.
    pub fn braces(&self, at: usize) -> Option<Extent> {
        let group = self.group(at).filter(|_| self.spelling(at) == "{")?;
        Some(Extent { start: if self.follows_name(at) { self.postfix_start(at)? } else { at }, ..group })
    }

    /// The `[a, b]` of the structured binding whose declaration begins at `at`.
    pub fn bindings(&self, at: usize) -> Option<Extent> {
        let open = (at..).find(|&at| !is_among(self.spelling(at), "const volatile auto & &&"))?;
        self.group(open).filter(|_| open > at && self.spelling(open) == "[")
    }

    /// The bracket that opens at `at`, through to its partner.
    fn group(&self, at: usize) -> Option<Extent> {
        self.partner(at).filter(|&close| close > at).map(|close| Extent { start: at, end: close + 1 })
    }

    /// The end and the last word of a name such as `std::get<0>`.
    fn name(&self, mut at: usize) -> Option<(usize, &str)> {
        at += usize::from(self.spelling(at) == "::");
        for _ in 0..MOST_STEPS {
            at += usize::from(self.spelling(at) == "template");
            let word = Some(self.spelling(at)).filter(|&word| self.is_name(at) && word != "operator")?;
            at = self.group(at + 1).filter(|_| self.spelling(at + 1) == "<").map_or(at + 1, |list| list.end);
            if self.spelling(at) != "::" {
                return Some((at, word));
            }
            at += 1;
        }
        None
    }

    fn primary_end(&self, at: usize) -> Option<usize> {
        match self.spelling(at) {
            "(" => Some(self.group(at)?.end),
            "[" => Some(self.lambda(at)?.end),
            _ if self.kind(at) == Some(Kind::Literal) => (at..).find(|&end| self.kind(end) != Some(Kind::Literal)),
            _ => self.name(at).map(|(end, _)| self.braces(end).map_or(end, |braces| braces.end)),
        }
    }

    fn suffix_end(&self, at: usize) -> Option<usize> {
        match self.spelling(at) {
            "(" | "[" => Some(self.group(at)?.end),
            "." | "->" => Some(self.name(at + 1)?.0),
            "++" | "--" => Some(at + 1),
            _ => None,
        }
    }

    /// The end of an operand with its prefixes and suffixes: `-a.b(c)`.
    fn unary_end(&self, mut at: usize) -> Option<usize> {
        let is_cast = |group: &Extent| self.kind(group.end) != Some(Kind::Sign) && self.precedence(group.end).is_none();
        for _ in 0..MOST_STEPS {
            match self.group(at).filter(|group| self.spelling(at) == "(" && is_cast(group)) {
                Some(cast) => at = cast.end,
                None if self.is_prefix(at) => at += 1,
                None => break,
            }
        }
        let ends = std::iter::successors(self.primary_end(at), |&end| self.suffix_end(end));
        // Only a sign can follow an operand. Anything else is a form that we do not know.
        let is_over = |end| !is_among(self.spelling(end), "( [ . -> ++ -- ! ~") && self.kind(end) == Some(Kind::Sign);
        ends.take(MOST_STEPS).last().filter(|&end| is_over(end) || self.precedence(end).is_some())
    }

    /// The start of an operand with its suffixes, such as `a.b(c)`, which ends before `end`.
    fn postfix_start(&self, mut end: usize) -> Option<usize> {
        for _ in 0..MOST_STEPS {
            let last = end.checked_sub(1)?;
            end = match (self.spelling(last), self.partner(last)) {
                ("++" | "--", _) => last,
                // `(a)(b)` is a cast or a call.
                (")", Some(open)) if self.before(open) == ")" && self.follows_operand(open) => {
                    self.partner(open - 1).filter(|&first| self.follows_operand(first)).map(|_| open)?
                }
                // These braces are a block, or the body of a lambda.
                (")" | "]", Some(open)) if self.before(open) == "}" && !self.follows_operand(open) => return None,
                (")" | "]", Some(open)) if !self.follows_operand(open) => return Some(open),
                ("}", Some(open)) if !self.follows_name(open) => return None,
                (_, Some(open)) if open < last => open,
                _ if !self.is_name(last) && self.kind(last) != Some(Kind::Literal) => return None,
                _ => {
                    let word = last - usize::from(self.before(last) == "template");
                    match self.before(word) {
                        "::" if !self.follows_name(word - 1) => return Some(word - 1),
                        "::" | "." | "->" => word - 1,
                        _ if self.kind(last.wrapping_sub(1)) == Some(Kind::Literal) => last,
                        _ => return Some(last),
                    }
                }
            };
        }
        None
    }

    /// Like [`Self::postfix_start`], with the prefixes too.
    fn unary_start(&self, end: usize) -> Option<usize> {
        let mut start = self.postfix_start(end)?;
        for _ in 0..MOST_STEPS {
            let previous = start.checked_sub(1)?;
            let is_word = self.kind(previous) == Some(Kind::Word);
            start = match self.spelling(previous) {
                ")" if self.follows_operand(start) => self.partner(previous)?,
                _ if self.is_prefix(previous) && (is_word || !self.follows_operand(previous)) => previous,
                word if word == "new" || self.is_name(previous) => return None,
                _ => return Some(start),
            };
        }
        None
    }

    /// Whether the token before this one is the last of an operand.
    fn follows_operand(&self, at: usize) -> bool {
        let Some(last) = (at.saturating_sub(2)..at).rfind(|&at| !matches!(self.spelling(at), "++" | "--")) else {
            return false;
        };
        match (self.spelling(last), self.partner(last)) {
            (")", Some(open)) => !is_among(self.before(open), "if while for switch constexpr"),
            ("}", Some(open)) => self.follows_name(open),
            (_, Some(open)) => open < last,
            _ => self.is_name(last) || self.kind(last) == Some(Kind::Literal),
        }
    }

    fn follows_name(&self, at: usize) -> bool {
        let last = at.wrapping_sub(1);
        self.is_name(last) || self.spelling(last).starts_with('>') && self.partner(last).is_some()
    }

    fn is_name(&self, at: usize) -> bool {
        self.kind(at) == Some(Kind::Word) && !is_among(self.spelling(at), KEYWORDS)
    }

    fn is_member(&self, at: usize) -> bool {
        matches!(self.before(at), "." | "->")
    }

    fn is_prefix(&self, at: usize) -> bool {
        is_among(self.spelling(at), "! ~ - + * & ++ -- co_await sizeof not compl")
    }

    fn argument_end(&self, mut at: usize) -> usize {
        while !self.ends_argument(at) {
            at = self.group(at).map_or(at + 1, |group| group.end);
        }
        at
    }

    fn ends_argument(&self, at: usize) -> bool {
        matches!(self.spelling(at), "," | ";" | ")" | "]" | "}" | "")
    }

    /// Of a binary operator. The greater binds more tightly.
    fn precedence(&self, at: usize) -> Option<usize> {
        let level = BINARY_OPERATORS.iter().position(|operators| is_among(self.spelling(at), operators));
        level.filter(|_| self.partner(at).is_none())
    }
}
