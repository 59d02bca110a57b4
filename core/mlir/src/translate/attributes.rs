//! The attributes of a function or a call, of its result and of its arguments.

use super::{Result, Translator};
use crate::attr::{Attr, Named, Quoted};
use crate::tree::Op;
use coroscope_ir::bug::Bug;
use coroscope_ir::diag::Span;
use coroscope_ir::{AttrKind, AttrValue, Attribute, AttributeSet, Attributes, CaptureInfo, ValueKind};

/// The function attributes that the dialect has names of its own for.
const FLAGS: [(&str, AttrKind); 7] = [
    ("no_inline", AttrKind::NoInline),
    ("always_inline", AttrKind::AlwaysInline),
    ("inline_hint", AttrKind::InlineHint),
    ("optimize_none", AttrKind::OptNone),
    ("no_unwind", AttrKind::NoUnwind),
    ("will_return", AttrKind::WillReturn),
    ("convergent", AttrKind::Convergent),
];

impl Translator<'_> {
    pub(super) fn attributes(&mut self, op: &Op, params: usize) -> Result<Attributes> {
        let result = match self.bug {
            Some(Bug::ResultAttrsDropped) => AttributeSet::default(),
            _ => self.of_value(op.attrs.of_value("res_attrs", 0))?,
        };
        let params =
            (0..params).map(|index| self.of_value(op.attrs.of_value("arg_attrs", index))).collect::<Result<_>>()?;
        Ok(Attributes::new(of_function(op, self.span), result, params))
    }

    /// Those that LLVM does not know are left out.
    fn of_value(&mut self, attributes: &[Named]) -> Result<AttributeSet> {
        let mut set = Vec::new();
        for attribute in attributes {
            let Some(kind) = attribute.llvm_kind() else { continue };
            let value = match &attribute.value {
                Attr::Int(number, _) => AttrValue::Int(*number as u64),
                Attr::Type(ty) => AttrValue::Type(self.ty(ty)?),
                _ if kind == AttrKind::Captures => AttrValue::Captures(CaptureInfo::NONE),
                _ => AttrValue::Unit,
            };
            set.push(Attribute { kind, value, span: attribute.span });
        }
        Ok(set.into_iter().collect())
    }
}

fn of_function(op: &Op, owner: Span) -> AttributeSet {
    let flags = FLAGS.iter().filter(|(name, _)| op.attrs.has(name));
    let mut set: Vec<_> = flags.map(|&(_, kind)| (kind, AttrValue::Unit)).collect();
    for (name, value) in op.passthrough().flatten() {
        let kind = AttrKind::from_keyword(name);
        set.push(match (kind, kind.map(AttrKind::value_kind), value) {
            (Some(kind), Some(ValueKind::Unit), None) | (Some(kind @ AttrKind::UwTable), ..) => (kind, AttrValue::Unit),
            (Some(kind), Some(ValueKind::Int), Some(number)) if let Ok(number) = number.parse() => {
                (kind, AttrValue::Int(number))
            }
            _ => {
                let value = value.map(|value| format!("={}", Quoted(value.as_bytes()))).unwrap_or_default();
                (AttrKind::Custom, AttrValue::Text(format!("{}{value}", Quoted(name.as_bytes())).into()))
            }
        });
        // LLVM 14's marker is a mere string to LLVM 22, which would then never split the coroutine.
        set.extend((name == "coroutine.presplit").then_some((AttrKind::PresplitCoroutine, AttrValue::Unit)));
    }
    let mut seen = rustc_hash::FxHashSet::default();
    set.retain(|attribute| seen.insert(attribute.clone()));
    set.into_iter().map(|(kind, value)| Attribute { kind, value, span: owner }).collect()
}
