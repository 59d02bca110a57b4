//! Attributes. Any known attribute is read in any place: whether it belongs there is for the verifier to explain.

mod values;

use super::{Parser, Result};
use crate::lexer::Kind;
use coroscope_ir::diag::{Code, Diagnostic, Span, limits};
use coroscope_ir::{Access, AttrKind, AttrValue, Attribute, AttributeSet, CaptureInfo, MemoryEffects, MemoryKind};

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

impl Parser<'_> {
    /// The attributes of a result or a parameter.
    pub(super) fn value_attributes(&mut self) -> Result<AttributeSet> {
        std::iter::from_fn(|| self.attribute().transpose()).collect()
    }

    /// The attributes behind a parameter list or an argument list, with groups such as `#0` spelled out.
    /// A group that the text lacks is empty, as it is to LLVM.
    pub(super) fn function_attributes(&mut self) -> Result<AttributeSet> {
        let mut attributes = Vec::new();
        let mut memory: Option<(Span, MemoryEffects)> = None;
        loop {
            if self.kind() == Kind::AttributeGroup {
                let group = self.bump();
                attributes.extend(self.attribute_groups.get(group).into_iter().flatten().cloned());
            } else if let Some(effects) = old_memory_attribute(self.ahead(0)) {
                let (span, known) = memory.unwrap_or((self.span(), MemoryEffects::ANY));
                memory = Some((span, known.meet(effects)));
                self.bump();
            } else if self.is("align") {
                break;
            } else if let Some(attribute) = self.attribute()? {
                attributes.push(attribute);
            } else {
                break;
            }
        }
        attributes.extend(memory.map(|(span, effects)| Attribute {
            kind: AttrKind::Memory,
            value: AttrValue::Memory(effects),
            span,
        }));
        Ok(attributes.into_iter().collect())
    }

    /// `attributes #0 = { … }`
    pub(super) fn attribute_group(&mut self) -> Result<()> {
        self.bump();
        if self.kind() != Kind::AttributeGroup {
            return Err(self.expected("a group's number, such as `#0`"));
        }
        let (span, group) = (self.span(), self.bump());
        self.expect("=")?;
        self.expect("{")?;
        let mut attributes = Vec::new();
        loop {
            attributes.extend(self.function_attributes()?.iter().cloned());
            if self.kind() != Kind::Word || self.starts_item() {
                break;
            }
            // Each release of LLVM adds attributes, and one that we have not heard of is no reason to refuse a file.
            let (span, word) = (self.span(), self.bump());
            if self.is("(") {
                self.skip_group()?;
            } else if self.eat("=") {
                self.bump();
            }
            if word != "align" {
                let message = format!("coroscope does not know the attribute `{word}`, and ignores it");
                self.diagnostics.push(Diagnostic::warning(Code::Unsupported, span, message));
            }
        }
        if attributes.len() > limits::GROUP_ATTRIBUTES {
            let message = format!("the group `{group}` has more than {} attributes", limits::GROUP_ATTRIBUTES);
            return Err(Diagnostic::error(Code::Limit, span, message));
        }
        self.attribute_groups.insert(group, attributes);
        self.expect("}")
    }

    fn attribute(&mut self) -> Result<Option<Attribute>> {
        let start = self.span();
        let (kind, value) = match self.kind() {
            Kind::String => self.custom_attribute()?,
            Kind::Word if self.eat("nocapture") => (AttrKind::Captures, AttrValue::Captures(CaptureInfo::NONE)),
            Kind::Word if let Some(kind) = AttrKind::from_keyword(self.ahead(0)) => {
                self.bump();
                (kind, self.attribute_value(kind)?)
            }
            _ => return Ok(None),
        };
        Ok(Some(Attribute { kind, value, span: self.since(start) }))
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
