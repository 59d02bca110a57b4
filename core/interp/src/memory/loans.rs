//! Tells the pointers that are *based on* an argument from other pointers to the same memory.
//!
//! `readonly` forbids a write through `%p`, but allows one to the same byte through `%q`. So a call *borrows* such an
//! argument: the pointer gets a new tag, which names a [`Loan`] in place of its allocation. Whatever is computed from
//! it keeps that tag, also on a trip through memory. A loan of a borrowed pointer has the earlier loan as its parent.
//!
//! Copies of the pointer may outlive the call, so a loan that is over stays until a sweep finds none.

use super::shadow::Shadow;
use super::{Memory, Slot, has_tag, next_tag, slot_in};
use crate::cell::{self, Cell, FROM_ADDRESS};
use crate::effects::PointerEffects;
use coroscope_ir::{AttrKind, Origin};
use std::rc::Rc;

/// A tag whose slot is this or higher names a loan. The limit on memory keeps allocations below it.
const FIRST_SLOT: Slot = 7 << 20;
const LOAN_BITS: u64 = super::packed(FIRST_SLOT as u32) as u64;

/// Beyond these limits an argument is not borrowed, and what is promised of it is not checked.
const MOST_LOANS: usize = 1 << 19;
const LONGEST_CHAIN: usize = 64;

/// The fewest new loans between two sweeps.
const BETWEEN_SWEEPS: usize = 1 << 12;

/// The tag that names a loan.
pub(crate) type LoanId = u32;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Standing {
    Open,
    /// The borrower is a coroutine, and is suspended.
    Paused,
    Over,
}

#[derive(Clone, Debug)]
pub(crate) struct Loan {
    pub id: LoanId,
    /// The tag of its allocation.
    owner: u32,
    /// The tag that the argument had.
    pub parent: u32,
    pub address: u64,
    pub effects: Rc<PointerEffects>,
    pub standing: Standing,
    /// Whether it is among its allocation's watchers, and so keeps a shadow.
    pub is_watcher: bool,
    /// Whether a `noalias` is in force.
    pub is_exclusive: bool,
    pub shadow: Shadow,
    /// Some of the places that the pointer was stored in, if it is not to be captured.
    pub copies: Vec<Stored>,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stored {
    pub place: Cell,
    pub by: Origin,
    /// Whether the store named a global variable of the program.
    pub is_global: bool,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Loans {
    table: Vec<Loan>,
    unused: Vec<usize>,
    since_sweep: usize,
    /// How many are watchers, and not over.
    watchers: usize,
}

#[inline]
pub(crate) fn is_loan(tag: u64) -> bool {
    tag & LOAN_BITS == LOAN_BITS
}

impl Loan {
    fn still_matters(&self) -> bool {
        self.standing != Standing::Over || self.effects.expires()
    }
}

impl Loans {
    fn index_of(&self, tag: u32) -> Option<usize> {
        let index = is_loan(tag.into()).then(|| slot_in(tag.into()) - FIRST_SLOT)?;
        self.table.get(index).filter(|loan| loan.id == tag).map(|_| index)
    }

    pub fn get(&self, tag: u32) -> Option<&Loan> {
        self.index_of(tag).map(|index| &self.table[index])
    }

    /// The loans that a pointer with this tag is based on, the latest first.
    pub fn chain(&self, tag: u32) -> impl Iterator<Item = &Loan> {
        std::iter::successors(self.get(tag), |loan| self.get(loan.parent))
    }

    pub fn is_based_on(&self, pointer: Cell, id: LoanId) -> bool {
        self.chain(pointer.tag as u32).any(|loan| loan.id == id)
    }

    /// Whether integer arithmetic has hidden what the pointer is based on.
    pub fn is_untraceable(&self, tag: u32) -> bool {
        let first = self.chain(tag).last().map_or(tag, |loan| loan.parent).into();
        !has_tag(first) || is_loan(first)
    }

    /// The same pointer, with the tag of its allocation.
    pub fn unlent(&self, pointer: Cell) -> Cell {
        if !is_loan(pointer.tag) {
            return pointer;
        }
        pointer.with_tag(self.get(pointer.tag as u32).map_or(FROM_ADDRESS as u32, |loan| loan.owner))
    }

    pub(super) fn footprint(&self) -> usize {
        self.table.len() * size_of::<Loan>()
    }
}

impl std::ops::Index<LoanId> for Loans {
    type Output = Loan;

    fn index(&self, id: LoanId) -> &Loan {
        &self.table[slot_in(id.into()) - FIRST_SLOT]
    }
}

impl std::ops::IndexMut<LoanId> for Loans {
    fn index_mut(&mut self, id: LoanId) -> &mut Loan {
        &mut self.table[slot_in(id.into()) - FIRST_SLOT]
    }
}

impl Memory {
    /// Starts a loan of a pointer into this allocation. Gives nothing at a limit.
    pub fn lend(
        &mut self,
        pointer: Cell,
        slot: Slot,
        effects: &Rc<PointerEffects>,
        is_watcher: bool,
    ) -> Option<LoanId> {
        let (owner, loans) = (self[slot].tag, &mut self.loans);
        let mut parent = pointer.tag as u32;
        while let Some(loan) = loans.get(parent).filter(|loan| !loan.still_matters()) {
            parent = loan.parent;
        }
        loans.since_sweep += 1;
        if loans.chain(parent).count() >= LONGEST_CHAIN {
            return None;
        }
        let index = loans.unused.pop().or(Some(loans.table.len()).filter(|&next| next < MOST_LOANS))?;
        let id = next_tag(loans.table.get(index).map_or(0, |old| old.id), FIRST_SLOT + index);
        let (effects, shadow, copies) = (Rc::clone(effects), Shadow::default(), Vec::new());
        let (address, standing, is_exclusive) = (pointer.bits, Standing::Open, effects.attrs.has(AttrKind::NoAlias));
        let loan = Loan { id, owner, parent, address, effects, standing, is_watcher, is_exclusive, shadow, copies };
        match loans.table.get_mut(index) {
            Some(old) => *old = loan,
            None => loans.table.push(loan),
        }
        self.allocations[slot].watchers.extend(is_watcher.then_some(id));
        self.loans.watchers += usize::from(is_watcher);
        Some(id)
    }

    pub fn end_loan(&mut self, id: LoanId) {
        if let Some(slot) = self.watched_by(id) {
            self.allocations[slot].watchers.retain(|&watcher| watcher != id);
        }
        self.loans.watchers -= usize::from(self.loans[id].is_watcher);
        let loan = &mut self.loans[id];
        (loan.standing, loan.shadow) = (Standing::Over, Shadow::default());
    }

    /// The allocation whose bytes a loan follows, unless its record is gone.
    pub fn watched_by(&self, id: LoanId) -> Option<Slot> {
        self.loans[id].is_watcher.then(|| self.tagged(Cell::ZERO.with_tag(id))).flatten()
    }

    /// Whether some loan may follow the bytes that this points to.
    #[inline]
    pub fn has_watchers(&self, pointer: Cell) -> bool {
        self.loans.watchers > 0 && self.tagged(pointer).is_none_or(|slot| !self[slot].watchers.is_empty())
    }

    /// A sweep reads all memory, so the more of that there is, the more loans come between two sweeps.
    pub fn is_sweep_due(&self, registers: usize) -> bool {
        let cells = registers + self.used as usize / 8 + self.allocations.len() + self.loans.table.len();
        self.loans.since_sweep >= BETWEEN_SWEEPS.max(cells / 16).min(MOST_LOANS / 2)
    }

    /// Frees the loans that are over, and that neither memory nor these registers name.
    pub fn sweep(&mut self, registers: &[Cell]) {
        let loans = &self.loans;
        let mut is_needed = vec![false; loans.table.len()];
        let mut mark = |mut tag| {
            while let Some(index) = loans.index_of(tag).filter(|&index| !std::mem::replace(&mut is_needed[index], true))
            {
                tag = loans.table[index].parent;
            }
        };
        loans.table.iter().filter(|loan| loan.standing != Standing::Over).for_each(|loan| mark(loan.id));
        for row in self.allocations.iter().map(|allocation| &allocation.cells[..]).chain([registers]) {
            // A pointer in a packed struct may start at any byte.
            let tagged = (0..row.len() as u64).filter(|&index| row[index as usize].tag != 0);
            let starts = tagged.flat_map(|index| index * 8..index * 8 + 8);
            starts
                .filter(|start| start + 4 <= row.len() as u64 * 8)
                .for_each(|start| mark(cell::read(row, start, 4).tag as u32));
        }
        self.loans.unused = (0..is_needed.len()).filter(|&index| !is_needed[index]).collect();
        self.loans.since_sweep = 0;
    }
}
