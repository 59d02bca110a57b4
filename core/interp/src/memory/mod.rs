//! Memory as separate allocations, each with an address of its own that is not soon used again.
//!
//! A pointer's tag names its allocation, so an access is checked against that one even if it lands in another. A
//! pointer that arithmetic has robbed of its tag is looked up by address. The record of a dead allocation is kept
//! for a while, to say where it was made and where it died.

mod addresses;
mod fault;
mod loans;
mod shadow;

pub(super) use fault::{Access, NEAR_NULL};
pub(super) use loans::{Loan, LoanId, Standing, Stored, is_loan};
pub(super) use shadow::{Runs, Shadow, Touch};

use super::cell::{self, Cell, FROM_ADDRESS, cells_for};
use super::post_mortem::Use;
use super::stop::Stop;
use addresses::Addresses;
use coroscope_ir::Origin;
use coroscope_ir::diag::limits;
use std::borrow::Cow;
use std::collections::{BTreeMap, VecDeque};

/// The index of an allocation's record. The first is no allocation's.
pub(super) type Slot = usize;

/// Of a tag's 28 bits, these hold the slot. The others count how often the slot was used.
const SLOT_BITS: u32 = 23;

/// How many dead records are kept: of locals, and apart from them, so that calls do not push them out, of the rest.
const REMEMBERED: [usize; 2] = [1 << 10, 1 << 16];

/// What each allocation counts towards the limit besides its size. This also keeps slots from running out.
const OVERHEAD: u64 = 40;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Kind {
    #[default]
    Variable,
    Constant,
    Local,
    /// A local that lives as long as its coroutine's frame.
    CoroutineLocal,
    Heap,
    /// The frame of a coroutine that was told to allocate none.
    ElidedFrame,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum State {
    Live,
    /// After `lifetime.end`.
    OutOfScope,
    #[default]
    Dead,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Allocation {
    pub base: u64,
    pub size: u64,
    /// What was asked for, which is all that a program may rely on.
    pub align: u64,
    pub kind: Kind,
    pub state: State,
    pub holds_frame: bool,
    /// Whether it is an elided frame whose coroutine has called `coro.free`.
    pub is_given_up: bool,
    /// How many were made before it.
    pub number: u64,
    /// The loans that follow its bytes, oldest first.
    pub watchers: Vec<LoanId>,
    pub born: Origin,
    pub died: Origin,
    tag: u32,
    cells: Vec<Cell>,
    /// Whether it is in [`Memory::by_address`].
    is_indexed: bool,
}

impl Allocation {
    pub fn pointer(&self) -> Cell {
        Cell { bits: self.base, unset: 0, tag: FROM_ADDRESS | u64::from(self.tag) }
    }

    pub fn holds(&self, address: u64, bytes: u64) -> bool {
        bytes <= self.size && address.wrapping_sub(self.base) <= self.size - bytes
    }

    #[inline(always)]
    fn allows(&self, pointer: Cell, bytes: u64, align: u64, access: Access) -> bool {
        self.state == State::Live
            && self.holds(pointer.bits, bytes)
            && pointer.unset | pointer.bits & (align - 1) == 0
            && (access != Access::Write || self.kind != Kind::Constant)
    }
}

#[derive(Clone, Debug)]
pub(super) struct Memory {
    allocations: Vec<Allocation>,
    dead: [VecDeque<Slot>; 2],
    /// Only the allocations that may be looked up, since indexing each local would double the cost of a call.
    by_address: BTreeMap<u64, Slot>,
    /// Whether each new allocation is indexed all the same.
    indexes_all: bool,
    addresses: Addresses,
    used: u64,
    pub limit: u64,
    /// How many allocations there have been.
    pub allocated: u64,
    pub loans: loans::Loans,
}

/// Spreads a number over four bytes whose top bits are set.
const fn packed(number: u32) -> u32 {
    FROM_ADDRESS as u32 | number & 0x7f | number << 1 & 0x7f00 | number << 2 & 0x7f_0000 | number << 3 & 0x7f00_0000
}

fn unpacked(tag: u32) -> u32 {
    tag & 0x7f | (tag & 0x7f00) >> 1 | (tag & 0x7f_0000) >> 2 | (tag & 0x7f00_0000) >> 3
}

fn next_tag(last: u32, slot: Slot) -> u32 {
    packed(((unpacked(last) >> SLOT_BITS) + 1) << SLOT_BITS | slot as u32)
}

fn slot_in(tag: u64) -> Slot {
    (unpacked(tag as u32) % (1 << SLOT_BITS)) as Slot
}

impl std::ops::Index<Slot> for Memory {
    type Output = Allocation;

    fn index(&self, slot: Slot) -> &Allocation {
        &self.allocations[slot]
    }
}

impl Memory {
    pub fn new(addresses: std::ops::Range<u64>) -> Memory {
        let (allocations, addresses) = (vec![Allocation::default()], Addresses::new(addresses));
        let limit = limits::PROGRAM_MEMORY;
        let (dead, by_address, loans) = Default::default();
        Memory { allocations, dead, by_address, indexes_all: false, addresses, used: 0, limit, allocated: 0, loans }
    }

    /// About how many bytes a copy takes.
    pub fn footprint(&self) -> u64 {
        let records = self.allocations.len() * size_of::<Allocation>() + self.loans.footprint();
        self.used * (size_of::<Cell>() as u64 / 8) + records as u64
    }

    /// Whether an allocation of this size could succeed in one engine and fail in another. Each has its own overhead.
    pub fn is_scarce_for(&self, size: u64) -> bool {
        size <= self.limit && self.used + size > self.limit / 2
    }

    /// Uninitialised memory, or `None` at the limit.
    pub fn allocate(&mut self, kind: Kind, size: u64, align: u64, born: Origin) -> Option<Slot> {
        let used = size.checked_add(self.used + OVERHEAD).filter(|&used| used <= self.limit)?;
        let base = self.addresses.take(size, align).or_else(|| self.start_over(size, align))?;
        let queue = usize::from(kind != Kind::Local);
        let reused = (self.dead[queue].len() > REMEMBERED[queue]).then(|| self.dead[queue].pop_front()).flatten();
        let slot = reused.unwrap_or_else(|| {
            self.allocations.push(Allocation::default());
            self.allocations.len() - 1
        });
        let old = &mut self.allocations[slot];
        if old.is_indexed {
            self.by_address.remove(&old.base);
        }
        let mut cells = std::mem::take(&mut old.cells);
        cells.try_reserve_exact(cells_for(size)).ok()?;
        cells.resize(cells_for(size), Cell::UNSET);
        let (tag, number, state) = (next_tag(old.tag, slot), self.allocated, State::Live);
        *old = Allocation { base, size, align, kind, state, number, born, tag, cells, ..Allocation::default() };
        (self.used, self.allocated) = (used, number + 1);
        if self.indexes_all {
            self.index_by_address(slot);
        }
        Some(slot)
    }

    /// With 32 bits, fresh addresses can run out.
    #[cold]
    fn start_over(&mut self, size: u64, align: u64) -> Option<u64> {
        self.by_address.clear();
        self.allocations.iter_mut().for_each(|allocation| allocation.is_indexed = false);
        let live = self.allocations.iter().filter(|allocation| allocation.state != State::Dead);
        self.addresses.reclaim(live.map(|allocation| allocation.base..allocation.base + allocation.size).collect());
        self.addresses.take(size, align)
    }

    pub fn release(&mut self, slot: Slot, died: Origin) {
        let allocation = &mut self.allocations[slot];
        (allocation.state, allocation.died) = (State::Dead, died);
        // A small buffer serves the slot's next allocation.
        allocation.cells.clear();
        allocation.cells.shrink_to(8);
        self.used -= allocation.size + OVERHEAD;
        self.dead[usize::from(allocation.kind != Kind::Local)].push_back(slot);
    }

    /// Does what a lifetime marker does, if `pointer` is a local's.
    pub fn set_scope(&mut self, pointer: Cell, state: State, at: Origin) {
        let Some(local) = self.tagged(pointer).map(|slot| &mut self.allocations[slot]) else { return };
        let is_local = matches!(local.kind, Kind::Local | Kind::CoroutineLocal);
        if is_local && local.base == pointer.bits && local.state != State::Dead {
            local.state = state;
            local.died = if state == State::Live { local.died } else { at };
            local.cells.fill(Cell::UNSET);
        }
    }

    /// Gives a local that is out of scope a new life, and a new tag. Returns the pointer to use from now on.
    pub fn renew(&mut self, pointer: Cell) -> Cell {
        let Some(slot) = self.tagged(pointer).filter(|&slot| self[slot].state == State::OutOfScope) else {
            return pointer;
        };
        let local = &mut self.allocations[slot];
        (local.state, local.tag) = (State::Live, next_tag(local.tag, slot));
        local.pointer()
    }

    pub fn mark_as_frame(&mut self, slot: Slot) {
        self.allocations[slot].holds_frame = true;
    }

    /// Says whether a live allocation is given up for the first time. Clang calls `coro.free` twice for one frame.
    pub fn give_up(&mut self, slot: Slot) -> bool {
        let allocation = &mut self.allocations[slot];
        allocation.state == State::Live && !std::mem::replace(&mut allocation.is_given_up, true)
    }

    /// The allocation that a pointer's tag names, dead or alive.
    #[inline]
    pub fn tagged(&self, pointer: Cell) -> Option<Slot> {
        self.named(pointer.tag).or_else(|| self.named(self.loans.unlent(pointer).tag))
    }

    #[inline(always)]
    fn named(&self, tag: u64) -> Option<Slot> {
        let slot = slot_in(tag);
        self.allocations.get(slot).filter(|allocation| slot != 0 && allocation.tag == tag as u32).map(|_| slot)
    }

    /// Readies an allocation to be found by address, as arithmetic is about to be done on this pointer to it.
    pub fn expose(&mut self, pointer: Cell) {
        if let Some(slot) = self.tagged(pointer).filter(|&slot| self[slot].state != State::Dead) {
            self.index_by_address(slot);
        }
    }

    fn index_by_address(&mut self, slot: Slot) {
        if !std::mem::replace(&mut self.allocations[slot].is_indexed, true) {
            self.by_address.insert(self[slot].base, slot);
        }
    }

    /// The allocation that a pointer belongs to, if there is still a record of it.
    pub fn find(&mut self, pointer: Cell) -> Option<Slot> {
        if has_tag(self.loans.unlent(pointer).tag) {
            return self.tagged(pointer);
        }
        let holds = |memory: &Memory, slot: Slot| memory[slot].holds(pointer.bits, 0);
        let is_alive = |memory: &Memory, slot: Slot| memory[slot].state != State::Dead;
        let indexed = |memory: &Memory| {
            let (_, &slot) = memory.by_address.range(..=pointer.bits).next_back()?;
            (holds(memory, slot) && is_alive(memory, slot)).then_some(slot)
        };
        indexed(self).or_else(|| {
            // A program that forges one pointer will forge more, and must not pay for a search each time.
            self.indexes_all = true;
            for slot in 1..self.allocations.len() {
                if is_alive(self, slot) {
                    self.index_by_address(slot);
                }
            }
            indexed(self).or_else(|| (1..self.allocations.len()).find(|&slot| holds(self, slot)))
        })
    }

    /// The allocation that a pointer is in or just behind, dead or alive, and its offset there. Changes nothing.
    pub fn peek(&self, pointer: Cell) -> Option<(Slot, u64)> {
        let indexed = || Some(*self.by_address.range(..=pointer.bits).next_back()?.1);
        let slot = self.tagged(pointer).or_else(indexed).filter(|_| pointer.unset == 0)?;
        self[slot].holds(pointer.bits, 0).then(|| (slot, pointer.bits - self[slot].base))
    }

    /// The record of what a pointer was made to point to, also if that is a local which has had a new life since.
    pub fn owner(&self, pointer: Cell) -> Option<Cow<'_, Allocation>> {
        match self.tagged(pointer) {
            Some(slot) => Some(Cow::Borrowed(&self[slot])),
            None if has_tag(pointer.tag) => self.earlier_life(pointer).map(Cow::Owned),
            None => self.peek(pointer).map(|(slot, _)| Cow::Borrowed(&self[slot])),
        }
    }

    /// The cells of a live allocation that has these bytes, and their offset in it.
    pub fn peek_bytes(&self, pointer: Cell, bytes: u64) -> Option<(&[Cell], u64)> {
        let (slot, offset) = self.peek(pointer)?;
        (self[slot].state == State::Live && self[slot].holds(pointer.bits, bytes)).then(|| (self.cells(slot), offset))
    }

    pub fn heap_blocks(&self) -> impl Iterator<Item = Slot> {
        (0..self.allocations.len()).filter(|&slot| self[slot].kind == Kind::Heap && self[slot].state == State::Live)
    }

    /// Checks an access, and gives its allocation and its offset in that.
    #[inline(always)]
    pub fn locate(&mut self, pointer: Cell, bytes: u64, align: u64, access: Access) -> Result<(Slot, u64), Stop> {
        match self.named(pointer.tag).filter(|&slot| self[slot].allows(pointer, bytes, align, access)) {
            Some(slot) => Ok((slot, pointer.bits - self[slot].base)),
            None => self.search(pointer, bytes, align, access),
        }
    }

    /// The same for a pointer that is borrowed or has lost its tag, and for an access that is undefined.
    #[inline(never)]
    fn search(&mut self, pointer: Cell, bytes: u64, align: u64, access: Access) -> Result<(Slot, u64), Stop> {
        match self.find(pointer) {
            Some(slot) if self[slot].allows(pointer, bytes, align, access) => {
                Ok((slot, pointer.bits - self[slot].base))
            }
            Some(slot) => Err(fault::explain(Some(&self[slot]), pointer, bytes, align, access)),
            None => Err(fault::explain(self.earlier_life(pointer).as_ref(), pointer, bytes, align, access)),
        }
    }

    /// The record that a local had before it was renewed, if the pointer is from then.
    #[cold]
    fn earlier_life(&self, pointer: Cell) -> Option<Allocation> {
        let pointer = self.loans.unlent(pointer);
        let local = self.allocations.get(slot_in(pointer.tag)).filter(|_| has_tag(pointer.tag))?;
        let is_same = matches!(local.kind, Kind::Local | Kind::CoroutineLocal) && local.holds(pointer.bits, 0);
        is_same.then(|| Allocation { state: State::OutOfScope, cells: Vec::new(), watchers: Vec::new(), ..*local })
    }

    /// The heap block that `pointer` is the start of.
    pub fn block(&mut self, pointer: Cell) -> Result<Slot, Stop> {
        let slot = self.find(pointer);
        let is_block = |block: &Allocation| {
            block.kind == Kind::Heap && block.state == State::Live && block.base == pointer.bits && pointer.unset == 0
        };
        slot.filter(|&slot| is_block(&self[slot]))
            .ok_or_else(|| fault::bad_free(slot.map(|slot| &self[slot]), pointer).through(pointer, Use::Free, 0, 1))
    }

    /// Refuses a pointer to a dead allocation, where an attribute promised a live one.
    pub fn require_alive(&self, pointer: Cell, what: impl Fn() -> String) -> Result<(), Stop> {
        match self.tagged(pointer).map(|slot| &self[slot]) {
            Some(allocation) if allocation.state == State::Dead => {
                Err(fault::dead(allocation, &what()).through(pointer, Use::Refer, 0, 1))
            }
            _ => Ok(()),
        }
    }

    pub fn cells(&self, slot: Slot) -> &[Cell] {
        &self[slot].cells
    }

    pub fn cells_mut(&mut self, slot: Slot) -> &mut [Cell] {
        &mut self.allocations[slot].cells
    }

    /// From 1 to 8 bytes.
    #[inline(always)]
    pub fn load(&mut self, pointer: Cell, bytes: u64, align: u64) -> Result<Cell, Stop> {
        let (slot, offset) = self.locate(pointer, bytes, align, Access::Read)?;
        let mut value = cell::read(self.cells(slot), offset, bytes);
        // Which entry of a table was read, as of the digits, depends on an address.
        if pointer.tag as u32 == FROM_ADDRESS as u32 && self[slot].kind == Kind::Constant {
            value.tag |= FROM_ADDRESS & cell::low_bits(bytes * 8);
        }
        Ok(value)
    }

    #[inline]
    pub fn store(&mut self, pointer: Cell, bytes: u64, align: u64, value: Cell) -> Result<(), Stop> {
        let (slot, offset) = self.locate(pointer, bytes, align, Access::Write)?;
        cell::write(self.cells_mut(slot), offset, bytes, value);
        Ok(())
    }

    /// The two places may overlap.
    pub fn copy(&mut self, to: Cell, from: Cell, bytes: u64) -> Result<(), Stop> {
        if bytes == 0 {
            return Ok(());
        }
        let (source, from) = self.locate(from, bytes, 1, Access::Read)?;
        let (target, to) = self.locate(to, bytes, 1, Access::Write)?;
        let copy = |(offset, length)| {
            let piece = cell::read(self.cells(source), from + offset, length);
            cell::write(self.cells_mut(target), to + offset, length, piece);
        };
        if to <= from {
            cell::pieces(bytes).for_each(copy);
        } else {
            cell::pieces(bytes).rev().for_each(copy);
        }
        Ok(())
    }

    pub fn fill(&mut self, to: Cell, byte: Cell, bytes: u64) -> Result<(), Stop> {
        if bytes > 0 {
            let (slot, to) = self.locate(to, bytes, 1, Access::Write)?;
            let pattern = byte.map(|plane| u64::from_le_bytes([plane as u8; 8]));
            let cells = self.cells_mut(slot);
            cell::pieces(bytes).for_each(|(offset, length)| cell::write(cells, to + offset, length, pattern));
        }
        Ok(())
    }
}

/// Whether a tag names an allocation.
pub(super) fn has_tag(tag: u64) -> bool {
    tag as u32 & FROM_ADDRESS as u32 == FROM_ADDRESS as u32 && slot_in(tag) != 0
}
