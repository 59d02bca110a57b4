//! The attributes of a function or a call, of its result and of its arguments. Each keeps its place in the MLIR text.

use super::{Result, Translator};
use crate::attr::{Attr, Named};
use crate::attributes::{Meaning, OF_FUNCTIONS, Scope, passthrough, values};
use crate::tree::Op;
use coroscope_ir::bug::Bug;
use coroscope_ir::diag::Span;
use coroscope_ir::{AttrKind, AttrValue, Attribute, AttributeSet, Attributes, CaptureInfo, ValueKind};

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

    /// Those that the dialect does not know are left out.
    fn of_value(&mut self, attributes: &[Named]) -> Result<AttributeSet> {
        let mut set = Vec::new();
        for attribute in attributes.iter().filter(|it| !values::is_full_range(&it.value)) {
            let Some(kind) = attribute.llvm_kind() else { continue };
            let value = match (&attribute.value, values::range(&attribute.value)) {
                _ if kind.value_kind() == ValueKind::Unit => AttrValue::Unit,
                (Attr::Int(number, _), _) => AttrValue::Int(*number as u64),
                (Attr::Type(ty), _) => AttrValue::Type(self.ty(ty)?),
                (_, Some(range)) => AttrValue::Range(range.into()),
                _ => AttrValue::Captures(CaptureInfo::NONE),
            };
            set.push(Attribute { kind, value, span: attribute.span });
        }
        Ok(set.into_iter().collect())
    }
}

/// Of two with the same key, the later counts. As in MLIR, those that only a definition has come last.
fn of_function(op: &Op, owner: Span) -> AttributeSet {
    let (scope, mut set, mut last) = (Scope::of(op), Vec::new(), Vec::new());
    for &(name, reach, meaning) in OF_FUNCTIONS.iter().filter(|&&(_, reach, _)| scope <= reach) {
        let Some(entry) = op.attrs.entry(name) else { continue };
        let Ok((kind, value)) = values::of_function(meaning, &entry.value) else { continue };
        let key = match meaning {
            Meaning::Marker(key) if key.ends_with("_za") => "aarch64_za",
            Meaning::Marker(_) => "aarch64_pstate_sm",
            _ => meaning.key(),
        };
        let list = if reach == Scope::Definition { &mut last } else { &mut set };
        list.push((key, Attribute { kind, value, span: entry.span }));
    }
    for (key, attribute) in passthrough::entries(op, owner).flatten().filter(|_| scope <= Scope::Function) {
        // LLVM 14's marker is a mere string to LLVM 22, which would then never split the coroutine.
        let marker = Attribute { span: attribute.span, ..AttrKind::PresplitCoroutine.into() };
        set.push((key, attribute));
        set.extend((key == "coroutine.presplit").then_some(("presplitcoroutine", marker)));
    }
    let mut seen = rustc_hash::FxHashSet::default();
    let all = set.into_iter().chain(last).rev();
    let kept: Vec<_> = all.filter(|(key, it)| seen.insert((*key, it.kind))).map(|(_, it)| it).collect();
    kept.into_iter().rev().collect()
}
