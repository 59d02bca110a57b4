//! How many bytes of locals the optimiser may still add to each function's stack frame.
//!
//! Inlining and heap elision both give the caller new locals, which it then holds during all its other calls. A
//! program should need little more stack at `-O2` than at `-O0`, so both passes pay for those bytes from one budget:
//!
//! - A function that is on the stack at most once pays from an amount that the whole module shares.
//! - A recursive one pays for each byte at every level, so its locals must stay about as large as they were
//!   in the input. What `sroa` has taken out of memory since then leaves room.
//!
//! Suppose that `walk` recurses 100,000 levels deep, and at each level calls `print`, which has a buffer of 1 KB. Only
//! one such buffer is on the stack at a time. With `print` inlined there would be one for each level, or 100 MB.

use crate::remark::NoStack;
use coroscope_ir::analysis::recursive_functions;
use coroscope_ir::{AttrKind, Function, Module, Symbol};
use rustc_hash::FxHashMap;

/// The most bytes that one inlined callee, or one elided frame, may add.
const LARGEST: u64 = 16 << 10;
/// What all functions that are not recursive may add together: a sixteenth of the stack.
const SHARED: u64 = 512 << 10;
/// About what a call takes on the engine's own stack, so any recursive function may gain this.
const RECURSIVE_GAIN: u64 = 32;
/// What a recursive coroutine may gain. Its own locals are in its frame, so they are no measure of its stack. It can have
/// more than a function, since long chains of coroutines are made of tail calls, which take no stack.
const COROUTINE_GAIN: u64 = 256;

#[derive(Clone, Default)]
pub struct StackBudget {
    /// What is left of [`SHARED`].
    shared: u64,
    /// For each recursive function, the most bytes of locals that it may have.
    ceilings: FxHashMap<Symbol, u64>,
}

impl StackBudget {
    pub fn new(module: &Module) -> StackBudget {
        let mut ceilings = FxHashMap::default();
        for symbol in recursive_functions(module) {
            let Some(function) = module.function(symbol) else { continue };
            let gain = if function.has(AttrKind::PresplitCoroutine) { COROUTINE_GAIN } else { RECURSIVE_GAIN };
            ceilings.insert(symbol, local_bytes(module, function).saturating_add(gain));
        }
        StackBudget { shared: SHARED, ceilings }
    }

    /// The ramp and clones of a recursive coroutine are recursive too, and are measured by the locals that they kept.
    pub fn note_clone(&mut self, module: &Module, clone: Symbol, source: Symbol) {
        if self.ceilings.contains_key(&source) {
            for symbol in [clone, source] {
                if let Some(function) = module.function(symbol) {
                    self.ceilings.insert(symbol, local_bytes(module, function).saturating_add(COROUTINE_GAIN));
                }
            }
        }
    }

    /// `function` has `held` bytes of locals. Adds `bytes` to those, if it can afford them.
    pub fn spend(&mut self, function: Symbol, held: &mut u64, bytes: u64) -> Result<(), NoStack> {
        if bytes > LARGEST {
            return Err(NoStack::TooLarge { bytes, limit: LARGEST });
        }
        match self.ceilings.get(&function) {
            Some(ceiling) if bytes > ceiling.saturating_sub(*held) => return Err(NoStack::Recursive { bytes }),
            Some(_) => {}
            None => self.shared = self.shared.checked_sub(bytes).ok_or(NoStack::Spent { bytes, limit: SHARED })?,
        }
        *held = held.saturating_add(bytes);
        Ok(())
    }
}

/// The size of a function's fixed `alloca`s, and of its copies of `byval` arguments.
pub fn local_bytes(module: &Module, function: &Function) -> u64 {
    let size = |ty| module.types.layout(ty).size;
    let copies =
        (0..function.params.len()).filter_map(|index| function.attrs.param(index).ty(AttrKind::ByVal).map(size));
    let allocas = function.instructions().filter_map(|(_, data)| {
        let alloca = data.as_alloca()?;
        let count = u64::try_from(alloca.constant_count()?).ok()?;
        Some(size(alloca.element).saturating_mul(count).max(alloca.align))
    });
    copies.chain(allocas).fold(0, u64::saturating_add)
}
