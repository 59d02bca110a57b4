//! What a pointer argument may be used for: `readnone`, `readonly`, `nofree` and `captures`.

use super::access::Attempt;
use super::close::Exit;
use super::parameter;
use crate::cell::{self, Cell};
use crate::code::{CONSTANT, Reg};
use crate::machine::Machine;
use crate::memory::{Loan, LoanId, Standing, Stored};
use crate::stop::Stop;
use coroscope_ir::AttrKind::*;
use coroscope_ir::{Components, Origin};

/// How many of the places that a borrowed pointer is stored in are remembered.
const MOST_COPIES: usize = 8;

impl Machine {
    pub(super) fn check_pointer(&self, &Attempt { pointer, is_write, verb, .. }: &Attempt) -> Result<(), Stop> {
        for loan in self.memory.loans.chain(pointer.tag as u32).filter(|loan| loan.effects.restricts_pointer) {
            let (attrs, name) = (&loan.effects.attrs, || parameter(&self.program, &loan.effects));
            let needed = if is_write { Components::PROVENANCE } else { Components::READ_PROVENANCE };
            if loan.standing == Standing::Open
                && let Some(promise) = attrs.get(ReadNone).or(attrs.get(ReadOnly).filter(|_| is_write))
            {
                return Err(Stop::broken(
                    promise,
                    format!("{} is `{promise}`, but this {verb} memory through it", name()),
                ));
            } else if loan.standing == Standing::Over
                && let Some(captures) = attrs.get(Captures).filter(|_| !attrs.captures().other.contains(needed))
            {
                let message =
                    format!("{} is `{captures}`, but this {verb} memory through a copy that outlived the call", name());
                let kept = self.copies_left(loan).next().map(|copy| copy.by).unwrap_or_default();
                return Err(Stop::broken(captures, message).label(kept, "a copy was kept here"));
            }
        }
        Ok(())
    }

    pub(super) fn check_freed_pointer(&self, pointer: Cell) -> Result<(), Stop> {
        for loan in self.memory.loans.chain(pointer.tag as u32).filter(|loan| loan.standing == Standing::Open) {
            if let Some(nofree) = loan.effects.attrs.get(NoFree) {
                let message = format!("{} is `{nofree}`, but this frees it", parameter(&self.program, &loan.effects));
                return Err(Stop::broken(nofree, message));
            }
        }
        Ok(())
    }

    /// Remembers where a borrowed pointer is stored, in case it is still there when its loan is over.
    #[inline(never)]
    pub(in crate::machine) fn note_copy(&mut self, value: Cell, place: Cell, address: Reg) {
        let must_not_stay = |loan: &&Loan| loan.standing == Standing::Open && loan.effects.attrs.has(Captures);
        let loans: Vec<_> =
            self.memory.loans.chain(value.tag as u32).filter(must_not_stay).map(|loan| loan.id).collect();
        for id in loans {
            let is_programs = |slot| self.memory[slot].born != Origin::default();
            let is_global = address >= CONSTANT && self.memory.tagged(place).is_some_and(is_programs);
            let copy = Stored { place, by: self.place(), is_global };
            let copies = &mut self.memory.loans[id].copies;
            copies.retain(|old| old.place.bits != place.bits);
            copies.insert(0, copy);
            copies.truncate(MOST_COPIES);
        }
    }

    /// A copy in the result or in a global is a capture as soon as the call ends. Any other may be a leftover that
    /// nobody reads, as in a pool of frames, and counts only when it is used.
    pub(super) fn require_uncaptured(&mut self, id: LoanId, exit: Exit) -> Result<(), Stop> {
        let (loan, word) = (&self.memory.loans[id], self.program.pointer_bytes());
        let Some(captures) = loan.effects.attrs.get(Captures) else { return Ok(()) };
        let (allowed, parent) = (loan.effects.attrs.captures(), loan.parent);
        let broken = |how| {
            Stop::broken(captures, format!("{} is `{captures}`, but {how}", parameter(&self.program, &loan.effects)))
        };
        if !allowed.other.contains(Components::ADDRESS)
            && let Some(copy) = self.copies_left(loan).find(|copy| copy.is_global)
        {
            return Err(
                broken("the call ends with a copy of it in a global").label(copy.by, "the copy was stored here")
            );
        }
        let bytes = if exit == Exit::Unwind { 0 } else { self.passing.len() as u64 * 8 };
        let returned: Vec<_> =
            (0..bytes).step_by(word as usize).filter(|&at| self.is_copy(&self.passing, at, id)).collect();
        if !returned.is_empty() && Components::ADDRESS_IS_NULL.contains(Components(allowed.ret.0 | allowed.other.0)) {
            return Err(broken("this returns a pointer that is based on it"));
        }
        // The result may keep rights that the other copies lose.
        if !allowed.other.contains(allowed.ret) && allowed.ret.contains(Components::READ_PROVENANCE) {
            for at in returned {
                let pointer = cell::read(&self.passing, at, word).with_tag(parent);
                cell::write(&mut self.passing, at, word, pointer);
            }
        }
        Ok(())
    }

    fn copies_left<'a>(&self, loan: &'a Loan) -> impl Iterator<Item = &'a Stored> {
        let held = |copy: &Stored| self.memory.peek_bytes(copy.place, self.program.pointer_bytes());
        loan.copies.iter().filter(move |copy| held(copy).is_some_and(|(row, at)| self.is_copy(row, at, loan.id)))
    }

    /// Whether the pointer at this offset of a row is based on a loan.
    fn is_copy(&self, row: &[Cell], offset: u64, id: LoanId) -> bool {
        self.memory.loans.is_based_on(cell::read(row, offset, self.program.pointer_bytes()), id)
    }
}
