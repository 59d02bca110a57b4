//! What follows an attribute's keyword. A value that can be held is left for the verifier to judge.

use crate::lexer::Kind;
use crate::parse::{Parser, Result};
use crate::verify::attributes::alternatives;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{
    Access, AllocKinds, AttrKind, AttrValue, CaptureInfo, Components, FpClasses, IntRange, MemoryEffects, MemoryKind,
    Name, ValueKind,
};
use std::rc::Rc;

impl Parser<'_> {
    /// `None` if the attribute is to be left out, which has then been reported.
    pub(super) fn attribute_value(&mut self, kind: AttrKind) -> Result<Option<AttrValue>> {
        let (keyword, open) = (self.last_span(), self.at);
        let error = match kind.value_kind() {
            // To drop only the number would widen the promise to all bytes.
            ValueKind::Unit if kind == AttrKind::DeadOnReturn && self.is("(") => {
                let message = "`dead_on_return` with a size is newer than LLVM 22, so coroscope ignores it";
                Diagnostic::warning(Code::Unsupported, keyword, message)
            }
            ValueKind::Unit => return Ok(Some(AttrValue::Unit)),
            _ if self.eat("(") => match self.bracketed_value(kind) {
                Err(error) if error.code == Code::AttributeValue => error,
                value => return value.and_then(|value| self.expect(")").map(|()| Some(value))),
            },
            _ if kind == AttrKind::UwTable => return Ok(Some(AttrValue::Unit)),
            _ if kind == AttrKind::Align => return Ok(Some(AttrValue::Int(self.expect_parsed("a number")?))),
            ValueKind::Type => {
                return Err(self.expected(&format!("the type pointed to, as in `{}(i64)`", kind.keyword())));
            }
            ValueKind::Int if self.kind() == Kind::Int => {
                let message = format!("`{}` takes its number in brackets", kind.keyword());
                let (span, mended) = (keyword.to(self.span()), format!("{}({})", kind.keyword(), self.bump()));
                self.diagnostics.push(Diagnostic::error(Code::Syntax, span, message).with_fix(span, mended));
                return Ok(None);
            }
            _ => {
                let error = self.expected(&format!("the value of `{}`, in brackets", kind.keyword()));
                return Err(error.with_help(format!("`{}` means: “{}”", kind.keyword(), kind.meaning())));
            }
        };
        self.diagnostics.push(error);
        self.at = open;
        self.skip_group().map(|_| None)
    }

    fn bracketed_value(&mut self, kind: AttrKind) -> Result<AttrValue> {
        Ok(match kind {
            AttrKind::Memory => AttrValue::Memory(self.memory_effects()?),
            AttrKind::Captures => AttrValue::Captures(self.capture_info()?),
            AttrKind::Range => self.int_range()?,
            AttrKind::NoFpClass => AttrValue::FpClasses(self.fp_classes()?),
            AttrKind::Initializes => self.byte_ranges()?,
            AttrKind::AllocKind => AttrValue::AllocKinds(self.alloc_kinds()?),
            AttrKind::AllocSize => self.one_or_two().map(|(size, count)| AttrValue::AllocSize(size, count))?,
            AttrKind::VScaleRange => self.one_or_two().map(|(min, max)| AttrValue::VScale(min, max.unwrap_or(min)))?,
            AttrKind::UwTable if self.one_of(kind, &["sync", "async"])? == 0 => AttrValue::Sync,
            AttrKind::UwTable => AttrValue::Unit,
            _ if kind.value_kind() == ValueKind::Type => AttrValue::Type(self.ty()?),
            _ => AttrValue::Int(self.expect_parsed("a number")?),
        })
    }

    /// `read, argmem: readwrite`
    fn memory_effects(&mut self) -> Result<MemoryEffects> {
        let (start, locations) = (self.span(), MemoryKind::NAMED.map(|it| it.0));
        let (mut default, mut named, mut is_late) = (Access::None, Vec::new(), false);
        loop {
            let has_location = self.kind() == Kind::Label || self.ahead(1) == ":" || locations.contains(&self.ahead(0));
            let location = has_location.then(|| self.location(AttrKind::Memory, &locations)).transpose()?;
            let access = Access::ALL[self.one_of(AttrKind::Memory, &Access::ALL.map(Access::keyword))?];
            match location {
                Some(index) => named.push((MemoryKind::NAMED[index].1, access)),
                None => (default, is_late) = (access, !named.is_empty()),
            }
            if !self.eat(",") {
                break;
            }
        }
        let effects =
            named.into_iter().fold(MemoryEffects::everywhere(default), |it, (kind, access)| it.with(kind, access));
        if is_late {
            let error = bad_value(self.since(start), "in `memory`, the access to all other memory must come first");
            let error = error.with_help("Each location then makes an exception to it.");
            return Err(error.with_fix(self.since(start), effects.to_string()));
        }
        Ok(effects)
    }

    /// `address, ret: address, provenance`
    fn capture_info(&mut self) -> Result<CaptureInfo> {
        let mut other = Components::NONE;
        if !self.is_ret(0) {
            other = self.components()?;
            if !self.eat(",") {
                return Ok(CaptureInfo { other, ret: other });
            }
        }
        self.location(AttrKind::Captures, &["ret"])?;
        Ok(CaptureInfo { other, ret: self.components()? })
    }

    fn is_ret(&self, distance: usize) -> bool {
        self.ahead(distance) == "ret:" || (self.ahead(distance) == "ret" && self.ahead(distance + 1) == ":")
    }

    fn components(&mut self) -> Result<Components> {
        let (start, mut set, mut has_none) = (self.span(), 0, false);
        loop {
            if self.eat("none") {
                has_none = true;
            } else {
                set |= Components::WORDS[self.one_of(AttrKind::Captures, &Components::WORDS.map(|it| it.0))?].1;
            }
            let has_more = !self.is_ret(1) && self.eat(",");
            if has_none && (has_more || set != 0) {
                let message = "in `captures`, `none` says that nothing is captured, so it must stand alone";
                return Err(bad_value(self.since(start), message));
            } else if !has_more {
                return Ok(Components(set));
            }
        }
    }

    /// `i32 0, 10`
    fn int_range(&mut self) -> Result<AttrValue> {
        let start = self.span();
        let untyped = |span| bad_value(span, "`range` takes an integer type, as in `range(i32 0, 10)`");
        if self.kind() == Kind::Int {
            return Err(untyped(start));
        }
        let ty = self.ty()?;
        let types = &self.module.types;
        let Some(bits) = types.bits(ty).filter(|_| types.is_int(ty) || types.is_huge(ty)).map(|bits| bits as u32)
        else {
            return Err(untyped(self.since(start)));
        };
        if bits > 128 {
            let low = self.digits()?;
            self.expect(",")?;
            return Ok(AttrValue::HugeRange(bits, Rc::new([low, self.digits()?])));
        }
        let low = self.bound(bits)?;
        self.expect(",")?;
        Ok(AttrValue::Range(IntRange::new(bits, low, self.bound(bits)?).into()))
    }

    fn digits(&mut self) -> Result<Name> {
        if self.kind() == Kind::Int || self.ahead(0).starts_with("u0x") {
            Ok(self.bump().into())
        } else {
            Err(self.expected("an integer"))
        }
    }

    /// A number that fits in so many bits, with a sign or without.
    fn bound(&mut self, bits: u32) -> Result<i128> {
        let (span, digits) = (self.span(), self.digits()?);
        let unsigned = digits.strip_prefix("u0x").map_or_else(|| digits.parse(), |hex| u128::from_str_radix(hex, 16));
        let unsigned = unsigned.ok().filter(|number| number >> (bits - 1) <= 1);
        let signed = digits.parse::<i128>().ok().filter(|number| matches!(number >> (bits - 1), -1 | 0));
        (unsigned.map(u128::cast_signed).or(signed))
            .ok_or_else(|| bad_value(span, &format!("this bound of `range` does not fit in `i{bits}`")))
    }

    /// `nan inf`, or the same as a mask.
    fn fp_classes(&mut self) -> Result<FpClasses> {
        if self.kind() == Kind::Int {
            let span = self.span();
            let mask = self.bump().parse().ok().filter(|mask| *mask <= FpClasses::ALL.0);
            let message = "the mask of `nofpclass` has a bit for each of ten classes, so it lies between 1 and 1023";
            return mask.map(FpClasses).ok_or_else(|| bad_value(span, message));
        }
        let mut set = 0;
        while set == 0 || !self.is(")") {
            set |= FpClasses::WORDS[self.one_of(AttrKind::NoFpClass, &FpClasses::WORDS.map(|it| it.0))?].1;
        }
        Ok(FpClasses(set))
    }

    /// `(0, 4), (8, 12)`
    fn byte_ranges(&mut self) -> Result<AttrValue> {
        let mut ranges = Vec::new();
        while ranges.is_empty() || self.eat(",") {
            self.expect("(")?;
            let start = self.expect_parsed("an offset")?;
            self.expect(",")?;
            ranges.push(start..self.expect_parsed("an offset")?);
            self.expect(")")?;
        }
        Ok(AttrValue::ByteRanges(ranges.into()))
    }

    /// `"alloc,zeroed"`
    fn alloc_kinds(&mut self) -> Result<AllocKinds> {
        if self.kind() != Kind::String {
            return Err(self.expected("a string, as in `allockind(\"alloc\")`"));
        }
        let (mut start, mut set) = (self.span().range().start + 1, 0);
        for word in self.bump().trim_matches('"').split(',') {
            let span = Span::from(start..start + word.len());
            set |= AllocKinds::WORDS[position(AttrKind::AllocKind, word, span, &AllocKinds::WORDS.map(|it| it.0))?].1;
            start += word.len() + 1;
        }
        Ok(AllocKinds(set))
    }

    fn one_or_two(&mut self) -> Result<(u32, Option<u32>)> {
        let first = self.expect_parsed("a number")?;
        Ok((first, self.eat(",").then(|| self.expect_parsed("a number")).transpose()?))
    }

    /// Reads one of these words, and gives its position among them.
    fn one_of(&mut self, kind: AttrKind, words: &[&str]) -> Result<usize> {
        if self.kind() != Kind::Word {
            return Err(self.expected(&alternatives(words)));
        }
        position(kind, self.ahead(0), self.span(), words).inspect(|_| self.at += 1)
    }

    /// The same with a colon behind it, which the lexer has joined to the word unless a space parts them.
    fn location(&mut self, kind: AttrKind, words: &[&str]) -> Result<usize> {
        if self.kind() != Kind::Label {
            return self.one_of(kind, words).and_then(|index| self.expect(":").map(|()| index));
        }
        let word = Span { end: self.span().end - 1, ..self.span() };
        position(kind, &self.text[word.range()], word, words).inspect(|_| self.at += 1)
    }
}

fn position(kind: AttrKind, word: &str, span: Span, words: &[&str]) -> Result<usize> {
    words.iter().position(|&known| known == word).ok_or_else(|| {
        let error = bad_value(span, &format!("`{}` does not know the word `{word}`", kind.keyword()))
            .with_help(format!("Here it takes {}.", alternatives(words)));
        // A parameter's attribute for the same access.
        let access = if word == "readnone" { Some("none") } else { word.strip_suffix("only") };
        match access.filter(|access| kind == AttrKind::Memory && words.contains(access)) {
            Some(access) => error.with_fix(span, access),
            None => error.with_suggestion("", word, words.iter().copied()),
        }
    })
}

fn bad_value(span: Span, message: &str) -> Diagnostic {
    Diagnostic::error(Code::AttributeValue, span, message)
}
