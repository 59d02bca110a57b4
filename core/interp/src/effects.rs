//! What the attributes of one function, or of one call, promise about memory.

use super::code::Reg;
use coroscope_ir::AttrKind::*;
use coroscope_ir::{AttrKind, AttributeSet, Components, Intrinsic, MemoryEffects, MemoryKind, Name};
use std::rc::Rc;

/// The attributes of a parameter that restrict what is done through it, or with it.
const ON_POINTERS: [AttrKind; 4] = [ReadNone, ReadOnly, Captures, NoFree];

/// Those that can be judged only by knowing which bytes were accessed before.
const ON_BYTES: [AttrKind; 5] = [NoAlias, WriteOnly, Initializes, DeadOnUnwind, DeadOnReturn];

pub(super) enum EffectStep {
    /// A function's promises start to hold. This comes after the copies of its `byval` arguments are made.
    Open(Rc<CallEffects>),
    /// A `memcpy`, `memmove` or `memset` whose call makes promises.
    Transfer { effects: Rc<CallEffects>, intrinsic: Intrinsic, operands: [Reg; 3] },
    /// Comes before a volatile or atomic store.
    OrderedStore { address: Reg, bytes: u32 },
    /// The program is about to end, so no call that is open will return.
    Lapse,
}

#[derive(Debug)]
pub(super) struct CallEffects {
    /// The callee, unless the call is indirect.
    pub function: Option<Name>,
    /// Whether it is the runtime's or a library's, which keep state that the program does not know of.
    pub is_library: bool,
    pub attrs: AttributeSet,
    /// What `memory` allows, and what passing the arguments takes besides.
    pub allowed: MemoryEffects,
    pub result: AttributeSet,
    pub pointers: Vec<Rc<PointerEffects>>,
}

/// What is promised of one pointer parameter.
#[derive(Debug)]
pub(super) struct PointerEffects {
    pub function: Option<Name>,
    /// "`%p`", or "argument 2".
    pub name: String,
    /// Its place among the cells of all arguments.
    pub cell: Reg,
    pub attrs: AttributeSet,
    /// Whether it has one of [`ON_POINTERS`].
    pub restricts_pointer: bool,
    /// Whether it has one of [`ON_BYTES`].
    pub restricts_bytes: bool,
}

impl CallEffects {
    /// Whether it promises something of every access during the call.
    pub fn is_limit(&self) -> bool {
        self.allowed != MemoryEffects::ANY || self.attrs.has(NoFree)
    }

    /// Whether it promises not to free, or not to write, some argument.
    pub fn forbids_freeing(&self) -> bool {
        let forbids = |attrs: &AttributeSet| has_any(attrs, &[NoFree, ReadOnly, ReadNone]);
        forbids(&self.attrs)
            || !self.allowed.on(MemoryKind::Argument).writes()
            || self.pointers.iter().any(|pointer| forbids(&pointer.attrs))
    }
}

impl PointerEffects {
    pub fn new(function: Option<Name>, name: String, cell: Reg, attrs: AttributeSet) -> PointerEffects {
        let [restricts_pointer, restricts_bytes] = [&ON_POINTERS[..], &ON_BYTES].map(|it| has_any(&attrs, it));
        PointerEffects { function, name, cell, attrs, restricts_pointer, restricts_bytes }
    }

    pub fn is_promise(attrs: &AttributeSet) -> bool {
        has_any(attrs, &ON_POINTERS) || has_any(attrs, &ON_BYTES)
    }

    /// Whether a copy of the pointer loses some right when the call is over.
    pub fn expires(&self) -> bool {
        !self.attrs.captures().other.contains(Components::PROVENANCE)
    }
}

fn has_any(attrs: &AttributeSet, kinds: &[AttrKind]) -> bool {
    attrs.iter().any(|attribute| kinds.contains(&attribute.kind))
}
