//! Attributes, and the aliases that stand for attributes and types.

use super::types::is_type_name;
use super::{Parser, Result};
use crate::attr::{Attr, Attrs, Named};
use crate::duplicate;
use crate::types::{I1, I64, Type};
use coroscope_ir::diag::{Code, Diagnostic, Span, limits};
use std::rc::Rc;

/// The most attributes in one dictionary, which is searched from its start.
const ENTRIES: usize = 1000;

#[derive(Clone)]
pub(super) struct Alias {
    value: Attr,
    span: Span,
    /// What it adds to the nesting, and to the length of the text, wherever it is used.
    depth: usize,
    length: usize,
}

/// A number or a truth value, before its type is known.
pub(super) type Literal<'t> = (&'t str, Span);

impl<'t> Parser<'t> {
    /// `#name = attribute` or `!name = type`
    pub(super) fn define_alias(&mut self) -> Result<()> {
        let (name, span) = self.sigil_name(if self.is("#") { '#' } else { '!' }, "an alias")?;
        self.expect("=")?;
        self.eat("type");
        let (start, expanded) = (self.at, self.expanded);
        self.deepest = 0;
        let value = self.attribute()?;
        let length = self.end - start + self.expanded - expanded;
        match self.aliases.insert(name, Alias { value, span, depth: self.deepest, length }) {
            Some(first) => Err(duplicate(name, span, first.span)),
            None => Ok(()),
        }
    }

    pub(super) fn alias(&mut self) -> Result<Attr> {
        let (span, name) = (self.span(), self.token());
        let Some(alias) = self.aliases.get(name).cloned() else {
            return Err(Diagnostic::error(Code::UndefinedName, span, format!("the alias `{name}` is not defined")));
        };
        self.descend(alias.depth)?;
        self.depth -= alias.depth;
        self.expanded += alias.length;
        if self.expanded > limits::SOURCE_BYTES {
            let message = format!("aliases make this file too large: the limit is {} MiB", limits::SOURCE_BYTES >> 20);
            return Err(Diagnostic::error(Code::Limit, span, message));
        }
        self.advance(name.len());
        Ok(alias.value)
    }

    /// Adds the entries of `{…}`, if that comes next.
    pub(super) fn dictionary(&mut self, attrs: &mut Attrs) -> Result<()> {
        if !self.eat("{") {
            return Ok(());
        }
        self.list("}", &mut |parser| {
            let start = parser.span();
            let name = parser.word_or_string("the name of an attribute")?;
            let mut items = Vec::new();
            let value = match parser.eat("=") {
                true if &*name == "passthrough" && parser.is("[") => parser.array(&mut |span| items.push(span))?,
                true => parser.attribute()?,
                false => Attr::Unit,
            };
            let span = parser.since(start);
            if attrs.has(&name) {
                return Err(Diagnostic::error(
                    Code::DuplicateName,
                    span,
                    format!("the attribute `{name}` is given twice"),
                ));
            } else if attrs.0.len() == ENTRIES {
                return Err(Diagnostic::error(
                    Code::Limit,
                    span,
                    format!("the limit is {ENTRIES} attributes in one place"),
                ));
            }
            attrs.0.push(Named { name, value, span, items });
            Ok(())
        })
    }

    /// The same, behind the word `attributes`.
    pub(super) fn keyword_dictionary(&mut self, attrs: &mut Attrs) -> Result<()> {
        match self.eat("attributes") {
            true if !self.is("{") => Err(self.expected("`{`")),
            true => self.dictionary(attrs),
            false => Ok(()),
        }
    }

    pub(super) fn attribute(&mut self) -> Result<Attr> {
        self.descend(1)?;
        let (start, token) = (self.span(), self.token());
        let attr = match token {
            "unit" => self.expect("unit").map(|()| Attr::Unit)?,
            "true" | "false" => self.literal().and_then(|literal| typed(literal, &I1))?,
            "\"" => Attr::Str(self.string()?.into()),
            "[" => self.array(&mut |_| {})?,
            "{" => {
                let mut attrs = Attrs::default();
                self.dictionary(&mut attrs)?;
                Attr::Dict(Rc::new(attrs))
            }
            "dense" => self.dense(None)?,
            "array" => self.int_array()?,
            "loc" | "affine_map" | "affine_set" | "strided" | "distinct" | "dense_resource" => self.verbatim(start)?,
            _ if token.starts_with('#') && token.contains('.') => self.verbatim(start)?,
            _ if token.starts_with('#') => self.alias()?,
            _ if token.starts_with('@') => {
                let name = self.symbol()?;
                while self.eat("::") {
                    self.symbol()?;
                }
                Attr::Symbol(name)
            }
            _ if token == "(" || is_type_name(token) => Attr::Type(self.ty()?),
            _ if token.starts_with(|c: char| c == '-' || c.is_ascii_digit()) => {
                let literal = self.literal()?;
                let default = if literal.0.contains('.') { Type::F64 } else { I64 };
                typed(literal, &if self.eat(":") { self.ty()? } else { default })?
            }
            _ => return Err(self.expected("an attribute")),
        };
        self.depth -= 1;
        Ok(attr)
    }

    /// `[a, b]`, telling where each item is.
    fn array(&mut self, found: &mut dyn FnMut(Span)) -> Result<Attr> {
        let mut items = Vec::new();
        self.expect("[")?;
        self.list("]", &mut |parser| {
            let start = parser.span();
            items.push(parser.attribute()?);
            found(parser.since(start));
            Ok(())
        })?;
        Ok(Attr::Array(items.into()))
    }

    /// A name and the groups that are joined to it, on one line and without comments.
    fn verbatim(&mut self, start: Span) -> Result<Attr> {
        self.advance(self.token().len());
        while self.at == self.end && self.rest().starts_with(['<', '(', '[']) {
            self.skip_group()?;
        }
        let (whole, mut text) = (self.since(start).range(), String::new());
        self.at = whole.start;
        while self.at < whole.end {
            let from = self.at;
            if self.is("\"") {
                self.string()?;
            } else {
                self.advance(self.rest().chars().next().map_or(0, char::len_utf8));
            }
            text.push_str(&self.text[from..self.end]);
            if self.end < self.at && self.at < whole.end {
                text.push(' ');
            }
        }
        Ok(Attr::Other(text.into()))
    }

    pub(super) fn literal(&mut self) -> Result<Literal<'t>> {
        let (start, rest) = (self.span(), self.rest());
        let mut length = self.token().len();
        if !self.is("true")
            && !self.is("false")
            && !rest.trim_start_matches('-').starts_with(|c: char| c.is_ascii_digit())
        {
            return Err(self.expected("a number"));
        }
        if rest[..length].contains('.') && rest[..length].ends_with(['e', 'E']) && rest[length..].starts_with('+') {
            length += 1 + rest[length + 1..].bytes().take_while(u8::is_ascii_digit).count();
        }
        Ok((self.advance(length), self.since(start)))
    }

    pub(super) fn integer(&mut self, ty: &Type) -> Result<i64> {
        Ok(typed(self.literal()?, ty)?.as_int().unwrap_or(0) as i64)
    }

    fn int_array(&mut self) -> Result<Attr> {
        self.expect("array")?;
        self.expect("<")?;
        let (ty, mut ints) = (self.ty()?, Vec::new());
        self.eat(":");
        self.list(">", &mut |parser| parser.integer(&ty).map(|int| ints.push(int)))?;
        Ok(Attr::Ints(ty, ints.into()))
    }

    /// `dense<[[1, 2], [3, 4]]>`, and its type unless that is known.
    pub(super) fn dense(&mut self, known: Option<Type>) -> Result<Attr> {
        let (start, mut literals, mut shape) = (self.span(), Vec::new(), Vec::new());
        self.expect("dense")?;
        self.expect("<")?;
        let hexadecimal = if self.is("\"") { Some(self.string()?) } else { None };
        if hexadecimal.is_none() && !self.is(">") {
            self.dense_rows(0, &mut literals, &mut shape)?;
        }
        self.expect(">")?;
        let ty = match known {
            Some(ty) => ty,
            None => {
                self.expect(":")?;
                if self.eat("tensor") { Type::Tensor(self.shaped("tensor")?) } else { self.ty()? }
            }
        };
        if let Some(text) = hexadecimal {
            let message = format!("this string does not give the bytes of a `{ty}` in hexadecimal");
            let elements = from_hexadecimal(&text, &ty).map(|elements| Attr::Dense(elements.into(), ty));
            return elements.ok_or_else(|| Diagnostic::error(Code::TypeMismatch, self.since(start), message));
        }
        let is_splat = shape.is_empty() && literals.len() == 1;
        let is_whole = ty.count() == Some(literals.len() as u64) && (shape.is_empty() || ty.sizes() == Some(&shape));
        let Some(element) = ty.element().filter(|_| is_whole || (is_splat && ty.count().is_some())) else {
            let message = format!("these elements do not have the shape of `{ty}`");
            return Err(Diagnostic::error(Code::TypeMismatch, self.since(start), message));
        };
        let elements = literals.into_iter().map(|literal| typed(literal, element)).collect::<Result<Vec<_>>>()?;
        Ok(Attr::Dense(elements.into(), ty))
    }

    fn dense_rows(
        &mut self,
        level: usize,
        literals: &mut Vec<Literal<'t>>,
        shape: &mut Vec<Option<u64>>,
    ) -> Result<()> {
        let (start, mut length) = (self.span(), 0);
        if !self.eat("[") {
            return self.literal().map(|literal| literals.push(literal));
        }
        self.descend(1)?;
        shape.resize(shape.len().max(level + 1), None);
        self.list("]", &mut |parser| parser.dense_rows(level + 1, literals, shape).map(|()| length += 1))?;
        self.depth -= 1;
        if *shape[level].get_or_insert(length) != length {
            return Err(Diagnostic::error(
                Code::TypeMismatch,
                self.since(start),
                "this row differs in length from the first",
            ));
        }
        Ok(())
    }
}

/// A literal as a number of this type. A hexadecimal one gives the bits of a floating-point number.
pub(super) fn typed((text, span): Literal, ty: &Type) -> Result<Attr> {
    let (is_negative, digits) = text.strip_prefix('-').map_or((false, text), |digits| (true, digits));
    let hex = digits.strip_prefix("0x").and_then(|hex| u128::from_str_radix(hex, 16).ok());
    let fitting = |magnitude: u128| {
        let bits = ty.bits()?;
        let limit = if is_negative { 1 << (bits - 1) } else { u128::MAX >> (128 - bits) };
        (magnitude <= limit).then(|| if is_negative { magnitude.wrapping_neg() } else { magnitude })
    };
    let decimal = || text.parse::<f64>().ok().filter(|_| text.contains('.'));
    let bits = hex.filter(|_| !is_negative).and_then(fitting);
    let attr = match ty {
        Type::Int(1) if let Ok(truth) = text.parse() => Some(Attr::bool(truth)),
        Type::F32 => {
            let value = bits.map(|bits| widened(bits as u32)).or_else(|| decimal().map(|value| (value as f32).into()));
            value.map(|value| Attr::Float(value, Type::F32))
        }
        Type::F64 => bits.map(|bits| f64::from_bits(bits as u64)).or_else(decimal).map(|it| Attr::Float(it, Type::F64)),
        _ => hex.or_else(|| digits.parse().ok()).and_then(fitting).map(|value| Attr::int(value as i128, ty.clone())),
    };
    attr.ok_or_else(|| {
        let error = Diagnostic::error(Code::TypeMismatch, span, format!("`{text}` is not a value of type `{ty}`"));
        if ty.is_float() && digits.bytes().all(|byte| byte.is_ascii_digit()) {
            error.with_help("A floating-point number needs its point.").with_fix(span.behind(), ".0")
        } else {
            error
        }
    })
}

/// MLIR writes over 100 elements as their little-endian bytes: `"0x01000200…"`. Eight `i1` share a byte.
fn from_hexadecimal(text: &[u8], ty: &Type) -> Option<Vec<Attr>> {
    let (element, count, (pairs, [])) = (ty.element()?, ty.count()?, text.strip_prefix(b"0x")?.as_chunks()) else {
        return None;
    };
    let digit = |digit: u8| char::from(digit).to_digit(16).map(u128::from);
    let bytes: Vec<_> =
        pairs.iter().map(|&[high, low]| Some(digit(high)? << 4 | digit(low)?)).collect::<Option<_>>()?;
    let size = element.bits()?.div_ceil(8) as usize;
    if *element == I1 && bytes.len() as u64 == count.div_ceil(8) {
        return Some((0..count as usize).map(|at| Attr::bool(bytes[at / 8] >> (at % 8) & 1 == 1)).collect());
    }
    let number = |bytes: &[u128]| match (element, bytes.iter().rfold(0, |high, byte| high << 8 | byte)) {
        (Type::F32, bits) => Attr::Float(widened(bits as u32), Type::F32),
        (Type::F64, bits) => Attr::Float(f64::from_bits(bits as u64), Type::F64),
        (_, bits) => Attr::int(bits as i128, element.clone()),
    };
    let fits = bytes.len() == size || count.checked_mul(size as u64) == Some(bytes.len() as u64);
    fits.then(|| bytes.chunks(size).map(number).collect())
}

/// The `f64` that stands for the `f32` of these bits. A conversion would make a signalling NaN quiet.
fn widened(bits: u32) -> f64 {
    let (number, bits) = (f32::from_bits(bits), u64::from(bits));
    if number.is_nan() {
        f64::from_bits(bits >> 31 << 63 | 0x7ff << 52 | (bits & 0x7f_ffff) << 29)
    } else {
        number.into()
    }
}
