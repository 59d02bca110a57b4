//! The promises about a pointer argument that depend on what was done to each byte before: `noalias`, `writeonly`,
//! `initializes`, `dead_on_unwind` and `dead_on_return`. The loan keeps that history in its shadow.

use super::access::Attempt;
use super::close::Exit;
use super::parameter;
use crate::cell::{self, Cell};
use crate::machine::Machine;
use crate::machine::execute::BYTES_PER_STEP;
use crate::memory::{Kind, Loan, LoanId, Runs, Slot, Standing, State, Touch};
use crate::program::Program;
use crate::stop::Stop;
use coroscope_ir::AttrKind::*;
use coroscope_ir::Attribute;
use std::ops::Range;
use std::rc::Rc;

impl Machine {
    pub(super) fn check_bytes(&mut self, id: LoanId, attempt: &mut Attempt) -> Result<(), Stop> {
        let loan = &self.memory.loans[id];
        let mut touch =
            Touch { is_own: self.memory.loans.is_based_on(attempt.pointer, id), is_write: attempt.is_write };
        if loan.standing != Standing::Open || !(touch.is_own || loan.is_exclusive || touch.is_write) {
            return Ok(());
        }
        if touch.is_own {
            self.require_exclusive(loan, attempt, touch)?;
            self.spoil_early_read(id, attempt);
        } else if !self.may_be_any(attempt) {
            self.require_exclusive(loan, attempt, touch)?;
        } else if touch.is_write {
            // It may be the write that `initializes` waits for. It counts as one, so `noalias` cannot trust the shadow.
            (touch.is_own, self.memory.loans[id].is_exclusive) = (true, false);
        } else {
            return Ok(());
        }
        let by = self.place();
        self.memory.loans[id].shadow.add(&attempt.addresses, touch, by);
        Ok(())
    }

    fn require_exclusive(&self, loan: &Loan, attempt: &Attempt, touch: Touch) -> Result<(), Stop> {
        let conflict = loan.is_exclusive.then(|| loan.shadow.conflict(&attempt.addresses, touch)).flatten();
        let Some(((earlier, by), noalias)) = conflict.zip(loan.effects.attrs.get(NoAlias)) else { return Ok(()) };
        let (name, verb) = (parameter(&self.program, &loan.effects), attempt.verb);
        let done = if earlier.is_write { "written" } else { "read" };
        let [now, before] =
            [touch, earlier].map(|it| if it.is_own { loan.effects.name.as_str() } else { "another pointer" });
        let message = format!("{name} is `{noalias}`, but this {verb} through {now} what was {done} through {before}");
        Err(Stop::broken(noalias, message).label(by, format!("{done} here, during the same call")))
    }

    /// `writeonly` and `initializes` promise that a byte is written before it is read.
    fn spoil_early_read(&mut self, id: LoanId, attempt: &mut Attempt) {
        let loan = &self.memory.loans[id];
        let (kind, early) = match loan.effects.attrs.has(WriteOnly) {
            _ if attempt.is_write => return,
            true => (WriteOnly, loan.shadow.unwritten(&attempt.addresses)),
            false => (Initializes, uninitialised(loan, &attempt.addresses)),
        };
        let effects = Rc::clone(&loan.effects);
        if let Some(promise) = effects.attrs.get(kind).filter(|_| !early.is_empty()) {
            let why = |program: &Program| {
                format!(
                    "{} is `{promise}`, but memory was read through it before it was written",
                    parameter(program, &effects)
                )
            };
            self.taint(attempt, early, promise, why);
        }
    }

    pub(super) fn ordered_store(&self, pointer: Cell, bytes: u64) -> Result<(), Stop> {
        let addresses = pointer.bits..pointer.bits.saturating_add(bytes);
        for loan in
            self.memory.loans.chain(pointer.tag as u32).filter(|it| it.is_watcher && it.standing == Standing::Open)
        {
            if let Some(initializes) =
                loan.effects.attrs.get(Initializes).filter(|_| !uninitialised(loan, &addresses).is_empty())
            {
                let name = parameter(&self.program, &loan.effects);
                let message =
                    format!("{name} is `{initializes}`, but this first store to those bytes is volatile or atomic");
                return Err(Stop::broken(initializes, message));
            }
        }
        Ok(())
    }

    /// At the end of a call, `dead_on_unwind` and `dead_on_return` give up what was written, and `initializes` what was
    /// not. `may_go_on` says that it is a coroutine, which may still write.
    pub(super) fn spoil_dead_bytes(&mut self, id: LoanId, exit: Exit, may_go_on: bool) {
        let is_live = |&slot: &Slot| self.memory[slot].state == State::Live && self.memory[slot].kind != Kind::Constant;
        let Some(slot) = self.memory.watched_by(id).filter(is_live) else { return };
        let (effects, allocation) = (Rc::clone(&self.memory.loans[id].effects), &self.memory[slot]);
        let (attrs, whole) = (&effects.attrs, allocation.base..allocation.base + allocation.size);
        if let Some(dead) = attrs.get(DeadOnReturn).or(attrs.get(DeadOnUnwind).filter(|_| exit == Exit::Unwind)) {
            let how = if exit == Exit::Unwind { "threw" } else { "returned" };
            let why = |program: &Program| {
                format!(
                    "{} is `{dead}`, so what was written through it was lost when the call {how}",
                    parameter(program, &effects)
                )
            };
            self.spoil(slot, self.memory.loans[id].shadow.written(), dead, why);
        }
        if let Some(initializes) = attrs.get(Initializes).filter(|_| exit != Exit::Unwind && !may_go_on) {
            let why = |program: &Program| {
                format!(
                    "{} is `{initializes}`, but the call did not write all of those bytes",
                    parameter(program, &effects)
                )
            };
            self.spoil(slot, uninitialised(&self.memory.loans[id], &whole), initializes, why);
        }
    }

    fn spoil(&mut self, slot: Slot, runs: Runs, promise: &Attribute, why: impl FnOnce(&Program) -> String) {
        let (place, base) = (self.place(), self.memory[slot].base);
        self.work += runs.iter().map(|run| run.end - run.start).sum::<u64>() / BYTES_PER_STEP;
        if !runs.is_empty() && self.breaches.spoils(promise, place, || why(&self.program)) {
            runs.into_iter().flatten().for_each(|address| cell::spoil(self.memory.cells_mut(slot), address - base));
        }
    }
}

/// Those of these addresses that a loan's `initializes` covers, and that have not been written through it yet.
fn uninitialised(loan: &Loan, addresses: &Range<u64>) -> Runs {
    let address = |offset| loan.address.saturating_add_signed(offset).clamp(addresses.start, addresses.end);
    let ranges = loan.effects.attrs.initializes().iter();
    ranges.flat_map(|range| loan.shadow.unwritten(&(address(range.start)..address(range.end)))).collect()
}
