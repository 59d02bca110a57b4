//! What follows an attribute's keyword. A value that can be held is left for the verifier to judge.

use crate::lexer::{self, Kind};
use crate::parse::{Parser, Result};
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{
    Access, AllocKinds, AttrKind, AttrValue, CaptureInfo, Components, FpClasses, IntRange, MemoryEffects, MemoryKind,
    Name, ValueKind,
};
use std::rc::Rc;

impl Parser<'_> {
    pub(super) fn attribute_value(&mut self, kind: AttrKind) -> Result<AttrValue> {
        match kind.value_kind() {
            ValueKind::Unit if kind == AttrKind::DeadOnReturn && self.is("(") => {
                self.skip_group().map(|_| AttrValue::Unit)
            }
            ValueKind::Unit => Ok(AttrValue::Unit),
            ValueKind::Int if self.eat("=") || !self.is("(") => self.expect_parsed("a number").map(AttrValue::Int),
            ValueKind::Type if !self.is("(") => {
                Err(self.expected(&format!("the type pointed to, as in `{}(i64)`", kind.keyword())))
            }
            _ if kind == AttrKind::UwTable && !self.is("(") => Ok(AttrValue::Unit),
            _ => {
                self.expect("(")?;
                let value = self.bracketed_value(kind)?;
                self.expect(")").map(|()| value)
            }
        }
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
        let (mut effects, mut has_location) = (MemoryEffects::NONE, false);
        loop {
            let start = self.span();
            let is_location = self.kind() == Kind::Label || self.ahead(1) == ":";
            let location = is_location.then(|| self.one_of(AttrKind::Memory, &MemoryKind::NAMED.map(|it| it.0)));
            let location = location.transpose()?.map(|index| MemoryKind::NAMED[index].1);
            let access = Access::ALL[self.one_of(AttrKind::Memory, &Access::ALL.map(Access::keyword))?];
            effects = match location {
                Some(location) => effects.with(location, access),
                None if has_location => {
                    return Err(bad_value(start, "in `memory`, the access to all other memory must come first"));
                }
                None => MemoryEffects::everywhere(access),
            };
            has_location |= is_location;
            if !self.eat(",") {
                return Ok(effects);
            }
        }
    }

    /// `address, ret: address, provenance`
    fn capture_info(&mut self) -> Result<CaptureInfo> {
        let other = if self.is_ret(0) { Components::NONE } else { self.components()? };
        if self.is(",") || self.is_ret(0) {
            self.eat(",");
            self.one_of(AttrKind::Captures, &["ret"])?;
            return Ok(CaptureInfo { other, ret: self.components()? });
        }
        Ok(CaptureInfo { other, ret: other })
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
        let ty = self.ty()?;
        let types = &self.module.types;
        let Some(bits) = types.bits(ty).filter(|_| types.is_int(ty) || types.is_huge(ty)).map(|bits| bits as u32)
        else {
            return Err(bad_value(self.since(start), "`range` takes an integer type, as in `range(i32 0, 10)`"));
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
        if self.kind() == Kind::Int { Ok(self.bump().into()) } else { Err(self.expected("an integer")) }
    }

    /// A number that fits in so many bits, with a sign or without.
    fn bound(&mut self, bits: u32) -> Result<i128> {
        let (span, digits) = (self.span(), self.digits()?);
        let unsigned = digits.parse::<u128>().ok().filter(|number| number >> (bits - 1) <= 1);
        let signed = digits.parse::<i128>().ok().filter(|number| number >> (bits - 1) == -1);
        (unsigned.map(u128::cast_signed).or(signed))
            .ok_or_else(|| bad_value(span, &format!("this bound of `range` does not fit in `i{bits}`")))
    }

    /// `nan inf`, or the same as a mask.
    fn fp_classes(&mut self) -> Result<FpClasses> {
        if self.kind() == Kind::Int {
            let span = self.span();
            let mask = self.bump().parse().ok().filter(|mask| (1..=FpClasses::ALL.0).contains(mask));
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
        let (span, words) = (self.span(), AllocKinds::WORDS.map(|it| it.0));
        let mut set = 0;
        for word in lexer::unquote(self.bump()).split(',') {
            set |= AllocKinds::WORDS[position(AttrKind::AllocKind, word, span, &words)?].1;
        }
        Ok(AllocKinds(set))
    }

    fn one_or_two(&mut self) -> Result<(u32, Option<u32>)> {
        let first = self.expect_parsed("a number")?;
        Ok((first, self.eat(",").then(|| self.expect_parsed("a number")).transpose()?))
    }

    /// Reads one of these words, with the colon of a location, and gives its position among them.
    fn one_of(&mut self, kind: AttrKind, words: &[&str]) -> Result<usize> {
        if !matches!(self.kind(), Kind::Word | Kind::Label) {
            return Err(self.expected(&alternatives(words)));
        }
        let index = position(kind, &self.name(), self.span(), words)?;
        self.bump();
        self.eat(":");
        Ok(index)
    }
}

fn position(kind: AttrKind, word: &str, span: Span, words: &[&str]) -> Result<usize> {
    words.iter().position(|&known| known == word).ok_or_else(|| {
        bad_value(span, &format!("`{}` does not know the word `{word}`", kind.keyword()))
            .with_help(format!("Here it takes {}.", alternatives(words)))
    })
}

fn alternatives(words: &[&str]) -> String {
    match words {
        [rest @ .., last] if !rest.is_empty() => format!("`{}` or `{last}`", rest.join("`, `")),
        _ => format!("`{}`", words.concat()),
    }
}

fn bad_value(span: Span, message: &str) -> Diagnostic {
    Diagnostic::error(Code::AttributeValue, span, message)
}
