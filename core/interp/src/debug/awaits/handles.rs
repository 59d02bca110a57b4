//! Who awaits whom in C++. The language does not say: `co_await` only hands the coroutine's handle to an awaiter. So
//! this looks at where that handle is kept. A awaits B in each of these shapes:
//!
//! ```text
//!   a task, or a nested generator     A's awaiter ──▶ … ──▶ B      B's promise ──▶ A
//!   when_all, with a counter in A     A's awaiter ──▶ counter ◀── B's promise         counter ──▶ A
//!   a future, with a shared state     A's awaiter ──▶ state   ◀── B's promise         state ──▶ A
//!   when_all, with helpers            A's awaiter ◀── a pointer among B's variables   awaiter ──▶ A
//! ```
//!
//! A scheduler also leads to many handles, but a coroutine in its queue awaits no other. It differs from a future's
//! state in that it is not one coroutine's alone: several promises or awaiters point to it.

use super::pointers::{FEW_WORDS, Owners, Target};
use super::{Operand, Standing, Waiting};
use crate::cell::Cell;
use crate::memory::{Kind, Slot};
use coroscope_ir::debug_info::Role;
use rustc_hash::{FxHashMap, FxHashSet};

/// From an awaiter to a task, to its vector, and to an element's own block.
const HOPS: usize = 3;
/// How much more is read for each coroutine that may be awaited.
const WORDS_FOR_EACH: usize = 16;

/// Pairs of a coroutine and one that it awaits.
pub(super) fn links(owners: &Owners, all: &[Waiting], operands: &[Option<Operand<Cell>>]) -> Vec<(usize, usize)> {
    let (machine, memory) = (owners.machine, owners.machine.memory());
    let awaiter = |index: usize| if let Some(Operand::Awaiter(it)) = operands[index] { Some(it) } else { None };

    // Which promises point to each frame and block, which variables do, and what each awaiter is or points to.
    let (mut by_frame, mut children) = (vec![Vec::new(); all.len()], vec![0; all.len()]);
    let [mut by_block, mut by_variable] = <[FxHashMap<Slot, Vec<usize>>; 2]>::default();
    let mut waits_on = FxHashSet::default();
    for (index, waiting) in all.iter().enumerate() {
        let instance = &machine.coroutines()[waiting.id];
        for target in promise_targets(owners, waiting) {
            match target {
                Target::Frame(coroutine) => by_frame[coroutine].push(index),
                Target::Block(block) => by_block.entry(block).or_default().push(index),
            }
        }
        for &local in instance.locals.iter().filter(|&&it| memory[it].size == machine.program().pointer_bytes()) {
            if let Some(Target::Block(block)) = owners.targets_in(local, 1).next() {
                by_variable.entry(block).or_default().push(index);
            }
        }
        let near = awaiter(index).map(|awaiter| owners.reach(awaiter, 1, WORDS_FOR_EACH, |_| true).blocks);
        waits_on.extend(near.into_iter().flatten().map(|block| (index, block)));
        let parent = instance.parent.and_then(|parent| owners.ids.binary_search(&parent).ok());
        parent.into_iter().for_each(|parent| children[parent] += 1);
    }

    let mut links = Vec::new();
    for waiter in (0..all.len()).filter(|&index| all[index].standing == Standing::Suspended) {
        let Some(start) = awaiter(waiter) else {
            let has_handle = |other: usize| holds_handle(owners, &all[waiter], other);
            links.extend(by_frame[waiter].iter().filter(|&&it| has_handle(it)).map(|&other| (waiter, other)));
            continue;
        };
        let words = FEW_WORDS + WORDS_FOR_EACH * (by_frame[waiter].len() + children[waiter]);
        // The awaiters of one event are often linked to each other.
        let reach = owners.reach(start, HOPS, words, |block| owners.owner(block).is_none_or(|it| it == waiter));
        let is_peer = |other: usize, block: Slot| other == waiter || waits_on.contains(&(other, block));
        let reached: FxHashSet<_> =
            reach.frames.iter().filter(|&&(other, block)| !is_peer(other, block)).map(|&(other, _)| other).collect();
        let mut awaited: Vec<usize> = by_frame[waiter].iter().copied().filter(|it| reached.contains(it)).collect();

        for &(_, block) in reach.frames.iter().filter(|&&(coroutine, _)| coroutine == waiter) {
            let promises = by_block.get(&block).map_or(&[][..], Vec::as_slice);
            let others = promises.iter().copied().filter(|&other| !is_peer(other, block));
            if owners.owner(block) == Some(waiter) {
                awaited.extend(others);
                let helpers = by_variable.get(&block).filter(|_| is_temporary(owners, block));
                awaited.extend(helpers.into_iter().flatten().filter(|&&other| !is_peer(other, block)));
            } else if memory[block].kind == Kind::Heap && promises.binary_search(&waiter).is_err() {
                let queued: FxHashSet<_> = reach.frames.iter().filter(|it| it.1 == block).map(|it| it.0).collect();
                match promises {
                    [_] => awaited.extend(others),
                    _ => awaited.extend(
                        reached.iter().filter(|&&it| promises.binary_search(&it).is_ok() && !queued.contains(&it)),
                    ),
                }
            }
        }
        links.extend(awaited.into_iter().map(|other| (waiter, other)));
    }
    links
}

fn promise_targets(owners: &Owners, waiting: &Waiting) -> Vec<Target> {
    let (program, instance) = (owners.machine.program(), &owners.machine.coroutines()[waiting.id]);
    let promise = program.body(instance.function).coroutine.as_ref().and_then(|coroutine| coroutine.promise);
    let Some((frame, promise)) = instance.frame.zip(promise) else { return Vec::new() };
    let bytes = promise.size.min(FEW_WORDS as u64 * program.pointer_bytes());
    owners.targets(frame.plus(promise.offset), bytes).collect()
}

/// Whether a block is the unnamed operand or awaiter of a `co_await`, and so serves that one wait.
fn is_temporary(owners: &Owners, block: Slot) -> bool {
    let module = &owners.machine.program().module;
    let variable = module.origins[owners.machine.memory()[block].born].variable;
    variable.is_some_and(|it| matches!(module.debug_info.variables[it].role, Role::Awaiter(_) | Role::Temporary))
}

/// IR that is written by hand has no awaiters. There, one of the coroutine's values stands in.
fn holds_handle(owners: &Owners, waiter: &Waiting, other: usize) -> bool {
    let mut registers = owners.machine.saved(waiter.id).into_iter().flat_map(|saved| saved.registers);
    registers.any(|&register| owners.target(register) == Some(Target::Frame(other)))
}
