//! Attributes and their groups. Any known attribute is read in any place, so that an error can say where it belongs.

mod order;
mod places;
mod values;

use super::{Parser, Result};
use crate::lexer::Kind;
use crate::verify::attributes::bad_alignment;
use coroscope_ir::diag::{Code, Diagnostic, Severity, limits};
use coroscope_ir::{
    Access, AttrKind, AttrValue, Attribute, AttributeSet, CaptureInfo, MemoryEffects, MemoryKind, Place, ValueKind,
};
use rustc_hash::FxHashSet;

impl<'t> Parser<'t> {
    /// The attributes of a result or a parameter.
    pub(super) fn value_attributes(&mut self) -> Result<AttributeSet> {
        let mut attributes = Vec::new();
        while self.attribute(&mut attributes)? {}
        Ok(distinct(attributes))
    }

    /// The attributes behind a parameter list or an argument list, with groups such as `#0` spelled out.
    /// A group that the text lacks is empty, as it is to LLVM.
    pub(super) fn function_attributes(&mut self) -> Result<AttributeSet> {
        let (mut attributes, mut old, mut groups) = (Vec::new(), None, Vec::new());
        loop {
            // An `align` places the function's code, and is no attribute.
            while !self.is("align") && (self.old_attribute(&mut old) || self.attribute(&mut attributes)?) {}
            if self.kind() != Kind::AttributeGroup {
                break;
            }
            let name = self.bump();
            groups.extend(self.attribute_groups.get(name).cloned());
        }
        attributes.extend(old);
        if let ([], [only]) = (&attributes[..], &groups[..]) {
            return Ok(only.clone());
        }
        attributes.extend(groups.iter().flat_map(AttributeSet::iter).cloned());
        Ok(distinct(attributes))
    }

    /// LLVM lets a variable have a function's attributes, though only some strings say anything of it.
    pub(super) fn variable_attributes(&mut self) -> Result<AttributeSet> {
        let attributes = self.function_attributes()?;
        Ok(self.placed_alone(&attributes).without(&[AttrKind::Align]))
    }

    /// `attributes #0 = { … }`
    pub(super) fn attribute_group(&mut self) -> Result<(&'t str, AttributeSet)> {
        let start = self.span();
        self.bump();
        if self.kind() != Kind::AttributeGroup {
            return Err(self.expected("a group's number, such as `#0`"));
        }
        let (span, name) = (self.span(), self.bump());
        self.expect("=")?;
        self.expect("{")?;
        if self.eat("}") {
            let error = Diagnostic::error(Code::Syntax, span, format!("the group `{name}` has no attributes"));
            let help = "Remove it: a group that is not defined counts as empty.";
            self.diagnostics.push(error.with_help(help).with_fix(self.since(start), ""));
            return Ok((name, AttributeSet::default()));
        }
        let (mut attributes, mut old) = (Vec::new(), None);
        while !self.eat("}") {
            if self.is("align") || self.is("alignstack") {
                attributes.push(self.alignment_in_group()?);
            } else if self.eat(",") {
                let message = "the attributes of a group are separated by spaces, not by commas";
                let error = Diagnostic::error(Code::Syntax, self.last_span(), message);
                let space = if self.span().start == self.last_span().end { " " } else { "" };
                self.diagnostics.extend((!self.is_flooded()).then(|| error.with_fix(self.last_span(), space)));
            } else if !self.old_attribute(&mut old) && !self.attribute(&mut attributes)? {
                self.unknown_attribute()?;
            }
            if attributes.len() > limits::GROUP_ATTRIBUTES {
                let message = format!("the group `{name}` has more than {} attributes", limits::GROUP_ATTRIBUTES);
                return Err(Diagnostic::error(Code::Limit, span, message));
            }
        }
        attributes.extend(old);
        Ok((name, self.placed_alone(&distinct(attributes))))
    }

    /// `align=8` or `alignstack=8`. LLVM does not check the number here.
    fn alignment_in_group(&mut self) -> Result<Attribute> {
        let start = self.span();
        let kind = if self.bump() == "align" { AttrKind::Align } else { AttrKind::AlignStack };
        if !self.eat("=") {
            return Err(self.expected(&format!("`=`, as a group spells it `{}=8`", kind.keyword())));
        }
        let (span, mut bytes) = (self.span(), self.expect_parsed("an alignment in bytes")?);
        if let Some((error, better)) = bad_alignment(kind, bytes, span) {
            self.diagnostics.push(error.with_severity(Severity::Warning).with_fix(span, better.to_string()));
            bytes = better;
        }
        Ok(Attribute { kind, value: AttrValue::Int(bytes), span: self.since(start) })
    }

    /// Each release of LLVM adds attributes, and one that we have not heard of is no reason to refuse a file.
    fn unknown_attribute(&mut self) -> Result<()> {
        if self.kind() != Kind::Word || self.starts_item() {
            return Err(self.expected("an attribute or `}`"));
        }
        let (span, word) = (self.span(), self.bump());
        if self.is("(") {
            self.skip_group()?;
        } else if self.eat("=") {
            self.bump();
        }
        if !self.is_flooded() {
            let message = format!("coroscope does not know the attribute `{word}`, and ignores it");
            let known = AttrKind::ALL.iter().filter(|kind| kind.places().contains(&Place::Function));
            let known = known.filter(|kind| kind.value_kind() == ValueKind::Unit).map(|kind| kind.keyword());
            self.diagnostics
                .push(Diagnostic::warning(Code::Unsupported, span, message).with_suggestion("", word, known));
        }
        Ok(())
    }

    /// Reads one of the old words about memory if one follows. They add up to one `memory(…)`.
    fn old_attribute(&mut self, sum: &mut Option<Attribute>) -> bool {
        let Some(effects) = old_memory_attribute(self.ahead(0)) else { return false };
        match sum {
            Some(Attribute { value: AttrValue::Memory(known), .. }) => *known = known.meet(effects),
            _ => {
                *sum = Some(Attribute { kind: AttrKind::Memory, value: AttrValue::Memory(effects), span: self.span() })
            }
        }
        self.bump();
        true
    }

    /// Reads an attribute if one follows. One whose value makes no sense is reported, and not added.
    fn attribute(&mut self, attributes: &mut Vec<Attribute>) -> Result<bool> {
        let start = self.span();
        let found = match self.kind() {
            Kind::String => Some(self.custom_attribute()?),
            Kind::Word if self.eat("nocapture") => Some((AttrKind::Captures, AttrValue::Captures(CaptureInfo::NONE))),
            Kind::Word if let Some(kind) = AttrKind::from_keyword(self.ahead(0)) => {
                self.bump();
                self.attribute_value(kind)?.map(|value| (kind, value))
            }
            _ => return Ok(false),
        };
        attributes.extend(found.map(|(kind, value)| Attribute { kind, value, span: self.since(start) }));
        Ok(true)
    }

    fn custom_attribute(&mut self) -> Result<(AttrKind, AttrValue)> {
        let key = self.bump();
        let mut text = key.to_owned();
        if self.eat("=") {
            text = format!("{key}={}", self.ahead(0));
            self.expect_name(Kind::String, "a string")?;
        }
        Ok(match key {
            // LLVM 14's marker. Its value tracked the old pass manager's progress.
            "\"coroutine.presplit\"" => (AttrKind::PresplitCoroutine, AttrValue::Unit),
            _ => (AttrKind::Custom, AttrValue::Text(text.into())),
        })
    }
}

/// Of an attribute that is given more than once, the last counts.
pub(super) fn distinct(attributes: Vec<Attribute>) -> AttributeSet {
    // Nearly all lists are a few different keywords, which needs no table to see.
    let is_new = |(index, it): (usize, &Attribute)| attributes[..index].iter().all(|other| other.kind != it.kind);
    if attributes.len() <= 8 && attributes.iter().enumerate().all(is_new) {
        return attributes.into_iter().collect();
    }
    let mut seen = FxHashSet::default();
    let last: Vec<_> = attributes.iter().rev().filter(|it| seen.insert((it.kind, it.key()))).collect();
    last.into_iter().rev().cloned().collect()
}

/// What the attributes that `memory(…)` replaced in LLVM 16 allow.
fn old_memory_attribute(word: &str) -> Option<MemoryEffects> {
    let only = |kind| MemoryEffects::NONE.with(kind, Access::ReadWrite);
    Some(match word {
        "readnone" => MemoryEffects::NONE,
        "readonly" => MemoryEffects::everywhere(Access::Read),
        "writeonly" => MemoryEffects::everywhere(Access::Write),
        "argmemonly" => only(MemoryKind::Argument),
        "inaccessiblememonly" => only(MemoryKind::Inaccessible),
        "inaccessiblemem_or_argmemonly" => only(MemoryKind::Argument).with(MemoryKind::Inaccessible, Access::ReadWrite),
        _ => return None,
    })
}
