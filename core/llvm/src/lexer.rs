//! Cuts LLVM text into tokens. It cannot fail: what fits no rule is a token that the parser then refuses.

use coroscope_ir::diag::Span;
use logos::{Lexer, Logos};
use std::borrow::Cow;
use std::ops::Range;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
// Web pages indent with no-break spaces, and leave zero-width ones behind.
#[logos(skip r"[\s\u{feff}\u{200b}]+")]
// A summary of ThinLTO, `^0 = …`, is as good as a comment.
#[logos(skip(r"(;|\^[0-9]+ =)[^\r\n]*", allow_greedy = true))]
#[logos(skip r"/\*([^*]|\*+[^*/])*\*+/")]
#[logos(subpattern name = r#"[-a-zA-Z$._0-9]+|"[^"\r\n]*""#)]
pub enum Kind {
    #[regex(r"%(?&name)")]
    Local,
    #[regex(r"@(?&name)")]
    Global,
    #[regex(r"(?&name):")]
    Label,
    #[regex(r"\$(?&name)")]
    Comdat,
    #[regex(r"[a-zA-Z_][a-zA-Z0-9_.]*")]
    Word,
    #[regex(r"-?[0-9]+")]
    Int,
    #[regex(r"[-+]?[0-9]+\.[0-9]*([eE][-+]?[0-9]+)?|0x[0-9A-Za-z]+")]
    Float,
    #[regex(r#""[^"\r\n]*""#)]
    String,
    #[regex(r"#[0-9]+")]
    AttributeGroup,
    #[regex(r"#dbg_[a-z_]+")]
    DebugRecord,
    /// `!7`, `!dbg`, or a bare `!` before a string or a brace.
    #[regex(r"![-a-zA-Z$._0-9\\]*")]
    Metadata,
    /// All of `!7 = …`, in one token: most of a file with debug information is these, and many are never read.
    #[regex(r"![-a-zA-Z$._0-9\\]+[ \t\u{a0}]*=", rest_of_definition)]
    MetadataDefinition,
    #[regex(r"[=,*(){}\[\]<>|]|\.\.\.")]
    Punctuation,
    /// A run such as `-1-1-1-1` is one bad token. Else each number in it would be read on to the end, in case of a `:`.
    #[regex(r"([a-zA-Z$_0-9]*[-.]){4}[-a-zA-Z$._0-9]*", priority = 0)]
    Unknown,
    End,
}

#[derive(Clone, Copy, Debug)]
pub struct Token {
    pub kind: Kind,
    pub span: Span,
}

/// The last token is [`Kind::End`].
pub fn tokens(text: &str) -> Vec<Token> {
    // Clang's IR has about this many tokens, and growing to that would touch twice the memory.
    let mut tokens = Vec::with_capacity(text.len() / 5);
    tokens.extend(scan(text).map(|(kind, at)| Token { kind, span: at.into() }));
    tokens.push(Token { kind: Kind::End, span: tokens.last().map_or(Span::default(), |last| last.span.behind()) });
    tokens
}

/// The tokens one by one, without [`Kind::End`].
pub fn scan(text: &str) -> impl Iterator<Item = (Kind, Range<usize>)> {
    Kind::lexer(text).spanned().map(|(kind, at)| (kind.unwrap_or(Kind::Unknown), at))
}

/// Up to the first line end outside brackets, or before a line that begins with a new item.
fn rest_of_definition(lexer: &mut Lexer<Kind>) {
    let rest = lexer.remainder();
    let (mut depth, mut quoted) = (0i32, false);
    let end = rest.bytes().enumerate().position(|(at, byte)| {
        match byte {
            b'"' => quoted = !quoted,
            b'(' | b'{' if !quoted => depth += 1,
            b')' | b'}' if !quoted => depth -= 1,
            b';' => return !quoted && depth <= 0,
            b'\n' => {
                return depth <= 0 || ["define", "declare", "attributes"].iter().any(|w| rest[at + 1..].starts_with(w));
            }
            _ => {}
        }
        false
    });
    lexer.bump(end.unwrap_or(rest.len()));
}

/// The bytes of a quoted string, with `\\` and `\0A` resolved.
pub fn unescape(quoted: &str) -> Vec<u8> {
    let mut rest = quoted.trim_matches('"').as_bytes();
    let mut bytes = Vec::with_capacity(rest.len());
    let digit = |byte: u8| char::from(byte).to_digit(16).map(|digit| digit as u8);
    loop {
        let (byte, length) = match *rest {
            [] => return bytes,
            [b'\\', b'\\', ..] => (b'\\', 2),
            [b'\\', high, low, ..] if let (Some(high), Some(low)) = (digit(high), digit(low)) => (high << 4 | low, 3),
            [byte, ..] => (byte, 1),
        };
        bytes.push(byte);
        rest = &rest[length..];
    }
}

/// A name without its quotes, if it has any.
pub fn unquote(name: &str) -> Cow<'_, str> {
    if name.contains('\\') {
        String::from_utf8_lossy(&unescape(name)).into_owned().into()
    } else {
        name.trim_matches('"').into()
    }
}

/// The same for a local or a label. `%"2"` is a name and `%2` a number, so there the quotes stay.
pub fn local_name(name: &str) -> Cow<'_, str> {
    let is_quoted_number = name.starts_with('"') && name.trim_matches('"').parse::<u32>().is_ok();
    if is_quoted_number { name.into() } else { unquote(name) }
}
