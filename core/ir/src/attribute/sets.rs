//! The attributes in one place, and all those of a function or a call.

use super::{AllocKinds, AttrKind, AttrValue, Attribute, CaptureInfo, FpClasses, IntRange, MemoryEffects};
use crate::Type;
use std::ops::Range;
use std::rc::Rc;

/// The attributes in one place, in the order they were written. Cheap to copy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AttributeSet(Option<Rc<[Attribute]>>);

impl FromIterator<Attribute> for AttributeSet {
    fn from_iter<I: IntoIterator<Item = Attribute>>(attributes: I) -> AttributeSet {
        let attributes: Vec<_> = attributes.into_iter().collect();
        AttributeSet((!attributes.is_empty()).then(|| attributes.into()))
    }
}

impl AttributeSet {
    pub fn iter(&self) -> std::slice::Iter<'_, Attribute> {
        self.0.as_deref().unwrap_or_default().iter()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub fn get(&self, kind: AttrKind) -> Option<&Attribute> {
        self.iter().find(|attribute| attribute.kind == kind)
    }

    pub fn has(&self, kind: AttrKind) -> bool {
        self.get(kind).is_some()
    }

    pub fn int(&self, kind: AttrKind) -> Option<u64> {
        if let AttrValue::Int(value) = self.get(kind)?.value { Some(value) } else { None }
    }

    pub fn ty(&self, kind: AttrKind) -> Option<Type> {
        if let AttrValue::Type(ty) = self.get(kind)?.value { Some(ty) } else { None }
    }

    /// What `memory` allows, which is everything if it is absent.
    pub fn memory(&self) -> MemoryEffects {
        if let Some(&AttrValue::Memory(effects)) = self.value(AttrKind::Memory) { effects } else { MemoryEffects::ANY }
    }

    /// What `captures` allows, which is everything if it is absent.
    pub fn captures(&self) -> CaptureInfo {
        if let Some(&AttrValue::Captures(info)) = self.value(AttrKind::Captures) { info } else { CaptureInfo::ALL }
    }

    /// `None` also for an [`AttrValue::HugeRange`].
    pub fn range(&self) -> Option<IntRange> {
        if let AttrValue::Range(range) = self.value(AttrKind::Range)? { Some(**range) } else { None }
    }

    /// The classes that `nofpclass` rules out.
    pub fn no_fp_classes(&self) -> Option<FpClasses> {
        if let AttrValue::FpClasses(classes) = *self.value(AttrKind::NoFpClass)? { Some(classes) } else { None }
    }

    /// The offsets of the bytes that `initializes` names.
    pub fn initializes(&self) -> &[Range<i64>] {
        if let Some(AttrValue::ByteRanges(ranges)) = self.value(AttrKind::Initializes) { ranges } else { &[] }
    }

    /// The positions of the argument that gives the size, and of the one that multiplies it.
    pub fn alloc_size(&self) -> Option<(u32, Option<u32>)> {
        if let AttrValue::AllocSize(size, count) = *self.value(AttrKind::AllocSize)? {
            Some((size, count))
        } else {
            None
        }
    }

    pub fn alloc_kinds(&self) -> Option<AllocKinds> {
        if let AttrValue::AllocKinds(kinds) = *self.value(AttrKind::AllocKind)? { Some(kinds) } else { None }
    }

    fn value(&self, kind: AttrKind) -> Option<&AttrValue> {
        self.get(kind).map(|attribute| &attribute.value)
    }

    /// The tag of each operand bundle, and the number of its operands.
    pub fn bundles(&self) -> impl Iterator<Item = (&str, usize)> + Clone {
        self.iter().filter_map(|attribute| match &attribute.value {
            AttrValue::Bundle(tag, count) => Some((&**tag, *count as usize)),
            _ => None,
        })
    }

    /// What a custom attribute such as `"target-cpu"="x86-64"` gives its key.
    pub fn setting(&self, key: &str) -> Option<&str> {
        self.iter().filter_map(Attribute::setting).find(|&(own, _)| own == key).map(|(_, value)| value)
    }

    pub fn add(&mut self, attribute: impl Into<Attribute>) {
        *self = self.iter().cloned().chain([attribute.into()]).collect();
    }

    /// Those that say how a value is passed, on which a call and its callee must agree.
    pub fn passing(&self) -> AttributeSet {
        use AttrKind::*;
        let passing = [
            ZeroExt,
            SignExt,
            InReg,
            ByVal,
            ByRef,
            StructRet,
            InAlloca,
            Preallocated,
            Nest,
            SwiftSelf,
            SwiftAsync,
            SwiftError,
        ];
        let counts = |kind| passing.contains(&kind) || (kind == Align && self.has(ByVal));
        self.iter().filter(|attribute| counts(attribute.kind)).cloned().collect()
    }

    pub fn without(&self, kinds: &[AttrKind]) -> AttributeSet {
        self.iter().filter(|attribute| !kinds.contains(&attribute.kind)).cloned().collect()
    }
}

/// All attributes of a function or a call. Cheap to copy.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attributes(Option<Rc<Vec<AttributeSet>>>);

impl Attributes {
    pub fn new(function: AttributeSet, result: AttributeSet, params: Vec<AttributeSet>) -> Attributes {
        let any = !function.is_empty() || !result.is_empty() || params.iter().any(|set| !set.is_empty());
        Attributes(any.then(|| Rc::new([function, result].into_iter().chain(params).collect())))
    }

    pub fn function(&self) -> &AttributeSet {
        self.set(0)
    }

    pub fn result(&self) -> &AttributeSet {
        self.set(1)
    }

    pub fn param(&self, index: usize) -> &AttributeSet {
        self.set(2 + index)
    }

    pub fn function_mut(&mut self) -> &mut AttributeSet {
        self.set_mut(0)
    }

    pub fn result_mut(&mut self) -> &mut AttributeSet {
        self.set_mut(1)
    }

    pub fn param_mut(&mut self, index: usize) -> &mut AttributeSet {
        self.set_mut(2 + index)
    }

    pub fn sets(&self) -> &[AttributeSet] {
        self.0.as_deref().map_or(&[], Vec::as_slice)
    }

    fn set(&self, index: usize) -> &AttributeSet {
        self.sets().get(index).unwrap_or(&AttributeSet(None))
    }

    fn set_mut(&mut self, index: usize) -> &mut AttributeSet {
        let sets = Rc::make_mut(self.0.get_or_insert_default());
        if sets.len() <= index {
            sets.resize(index + 1, AttributeSet::default());
        }
        &mut sets[index]
    }
}
