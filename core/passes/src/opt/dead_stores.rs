//! Finds the writes that nothing can read, for [`dce`](super::dce) to remove. There are two kinds:
//!
//! ```text
//! %unread = alloca i32
//! store i32 1, ptr %unread      ; dead: nothing ever reads this local
//! store i32 2, ptr @global      ; dead: it is overwritten before anything can read it
//! store i32 3, ptr @global
//! ```

use coroscope_ir::analysis::{Address, Pointers, is_volatile};
use coroscope_ir::marks::{Loss, Mark, Operand, State, Subject};
use coroscope_ir::{Block, Function, Inst, InstData, Module, Type, Value, View};
use rustc_hash::FxHashSet;

/// How many stores of a block are remembered at once, so that a long block does not take quadratic time.
const MOST_PENDING_STORES: usize = 16;

pub(super) struct DeadStore {
    pub inst: Inst,
    /// The local or global that it writes to, as far as that is known.
    object: Value,
    /// The store that overwrites it, if that is why it is dead, and the bytes that both write.
    overwritten_by: Option<(Inst, (Address, Type))>,
}

/// `order` has the function's blocks in reverse postorder.
pub(super) fn dead_stores(module: &Module, function: &Function, order: &[Block]) -> Vec<DeadStore> {
    let pointers = Pointers::new(module, function, order);
    let is_unread = |object| pointers.is_private(function, object) && !pointers.effect_on(object).reads;
    let mut dead = Vec::new();
    for (inst, data) in function.instructions() {
        if let Some(object) = address_written(data).map(|it| pointers.address(it).object).filter(|&it| is_unread(it)) {
            dead.push(DeadStore { inst, object, overwritten_by: None });
        }
    }
    for &block in order {
        dead.extend(
            overwritten_stores(module, function, &pointers, block).into_iter().filter(|it| !is_unread(it.object)),
        );
    }
    dead
}

/// Without such a store, the memory of a variable is out of date: for good, or until the store that overwrites it.
pub(super) fn mark_variables(module: &Module, function: &mut Function, dead: &[DeadStore]) {
    if function.marks.bodies.is_empty() {
        return;
    }
    let (variables, mut restored) = (function.marks.by_address(), Vec::new());
    let removed: FxHashSet<Inst> = dead.iter().map(|store| store.inst).collect();
    for store in dead {
        let later = store.overwritten_by.map(|(later, _)| later).filter(|later| !removed.contains(later));
        for &mark in variables.get(&store.object).into_iter().flatten() {
            function.marks.push(store.inst, mark.with(State::Lost(Loss::Removed)));
            restored.extend(later.map(|later| (later, mark)));
        }
        // Only a run can tell whose the bytes are in a frame, or behind a pointer.
        if let Some((_, (address, ty))) = store.overwritten_by
            && let Ok(offset) = i32::try_from(address.offset)
        {
            let (size, state) =
                (module.types.store_size(ty) as u32, State::Is(Operand { value: address.base, offset }));
            function.marks.push(store.inst, Mark::own(Subject::Stale(size), state));
            restored.extend(later.map(|later| (later, Mark::own(Subject::Fresh(size), state))));
        }
    }
    function.mark_after(restored);
}

/// A lifetime marker counts as a write, so that an unread local loses its markers too, and can then be removed.
fn address_written(data: &InstData) -> Option<Value> {
    match data.view() {
        View::Store(store) => Some(store.address),
        View::MemTransfer(copy) => Some(copy.destination),
        View::Memset(fill) => Some(fill.destination),
        View::Lifetime(marker) => Some(marker.address),
        _ => None,
    }
}

/// The stores whose bytes a later store of the same block replaces, with nothing in between that may read memory.
fn overwritten_stores(module: &Module, function: &Function, pointers: &Pointers, block: Block) -> Vec<DeadStore> {
    let mut pending: Vec<((Address, Type), Inst)> = Vec::new();
    let mut overwritten = Vec::new();
    for &inst in &function[block].insts {
        let data = &function[inst];
        match data.view() {
            View::Store(store) if store.access.ordering.is_none() && !is_volatile(data) => {
                let bytes = (pointers.address(store.address), module.type_of(function, store.value));
                if let Some((_, earlier)) = pending.iter_mut().find(|(written, _)| *written == bytes) {
                    let (object, overwritten_by) = (bytes.0.object, Some((inst, bytes)));
                    overwritten.push(DeadStore { inst: std::mem::replace(earlier, inst), object, overwritten_by });
                } else if pending.len() < MOST_PENDING_STORES {
                    pending.push((bytes, inst));
                }
            }
            View::Lifetime(_) => {}
            _ if data.is_pure() => {}
            _ => pending.clear(),
        }
    }
    overwritten
}
