//! Holds one read, write or `free` against the promises that are in force.

use crate::cell::{self, Cell};
use crate::code::Reg;
use crate::machine::Machine;
use crate::memory::{Kind, Runs, Slot, is_loan};
use crate::program::Program;
use crate::stop::Stop;
use coroscope_ir::Attribute;
use std::ops::Range;

/// The offsets of the bytes of a read that are poison.
#[derive(Default)]
struct Taint(Runs);

impl Taint {
    /// `start` is where in the row the bytes that were read have been put.
    fn apply(self, row: &mut [Cell], start: u64) {
        self.0.into_iter().flatten().for_each(|offset| cell::spoil(row, start + offset));
    }
}

/// An access that the memory itself allows.
pub(super) struct Attempt {
    pub pointer: Cell,
    pub slot: Slot,
    pub addresses: Range<u64>,
    pub is_write: bool,
    /// "reads", "writes" or "frees".
    pub verb: &'static str,
    taint: Taint,
}

impl Machine {
    /// Whether an access through this pointer may concern a promise. For nearly all, this is the only cost.
    #[inline]
    fn is_watched(&self, pointer: Cell, is_write: bool) -> bool {
        self.scopes.watches[usize::from(is_write)] || is_loan(pointer.tag) || self.memory.has_watchers(pointer)
    }

    #[inline(always)]
    pub(in crate::machine) fn watch_load(&mut self, to: Reg, pointer: Cell, bytes: u64) -> Result<(), Stop> {
        if self.is_watched(pointer, false) { self.check_load(to, pointer, bytes) } else { Ok(()) }
    }

    #[inline(never)]
    fn check_load(&mut self, to: Reg, pointer: Cell, bytes: u64) -> Result<(), Stop> {
        self.watch(pointer, bytes, false, "reads")?.apply(self.row_mut(to), 0);
        Ok(())
    }

    pub(in crate::machine) fn watch_copy(&mut self, to: Cell, from: Cell, bytes: u64) -> Result<(), Stop> {
        if self.is_watched(from, false)
            && let Some(slot) = self.memory.find(to)
        {
            let start = to.bits.wrapping_sub(self.memory[slot].base);
            self.watch(from, bytes, false, "reads")?.apply(self.memory.cells_mut(slot), start);
        }
        self.watch_write(to, bytes)
    }

    #[inline]
    pub(in crate::machine) fn watch_write(&mut self, pointer: Cell, bytes: u64) -> Result<(), Stop> {
        if self.is_watched(pointer, true) { self.watch(pointer, bytes, true, "writes").map(drop) } else { Ok(()) }
    }

    /// To free a block is also to write it.
    pub(in crate::machine) fn watch_free(&mut self, pointer: Cell, block: Slot) -> Result<(), Stop> {
        self.check_freed_pointer(pointer)?;
        self.check_freed_block(&self.memory[block])?;
        let bytes = self.memory[block].size;
        if self.is_watched(pointer, true) { self.watch(pointer, bytes, true, "frees").map(drop) } else { Ok(()) }
    }

    #[inline(never)]
    fn watch(&mut self, pointer: Cell, bytes: u64, is_write: bool, verb: &'static str) -> Result<Taint, Stop> {
        let Some(slot) = self.memory.find(pointer).filter(|_| bytes > 0) else { return Ok(Taint::default()) };
        let addresses = pointer.bits..pointer.bits + bytes;
        let mut attempt = Attempt { pointer, slot, addresses, is_write, verb, taint: Taint::default() };
        self.check_pointer(&attempt)?;
        for index in (0..self.memory[slot].watchers.len()).rev() {
            self.check_bytes(self.memory[slot].watchers[index], &mut attempt)?;
        }
        if self.scopes.watches[usize::from(is_write)] {
            for index in (0..self.scopes.limits.len()).rev() {
                self.check_limit(self.scopes.limits[index], &mut attempt)?;
            }
        }
        Ok(attempt.taint)
    }

    #[cold]
    pub(super) fn taint(
        &mut self,
        attempt: &mut Attempt,
        runs: Runs,
        promise: &Attribute,
        why: impl FnOnce(&Program) -> String,
    ) {
        let place = self.place();
        if self.breaches.spoils(promise, place, || why(&self.program)) {
            let start = attempt.addresses.start;
            attempt.taint.0.extend(runs.into_iter().map(|run| run.start - start..run.end - start));
        }
    }

    /// Whether the pointer may be based on anything. A coroutine that is not split reaches its frame and its locals
    /// directly, where its clones will go through the handle that they are given.
    pub(super) fn may_be_any(&self, attempt: &Attempt) -> bool {
        let allocation = &self.memory[attempt.slot];
        let frames =
            || self.coroutines.by_frame.range((allocation.base, 0)..(allocation.base + allocation.size + 1, 0));
        let is_unsplit = allocation.kind == Kind::CoroutineLocal || allocation.holds_frame && frames().next().is_some();
        is_unsplit || self.memory.loans.is_untraceable(attempt.pointer.tag as u32)
    }
}
