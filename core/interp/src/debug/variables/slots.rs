//! What the slots of one frame hold. Slots may share bytes, which then belong to the one last taken into use.

use super::call::Call;
use super::log::{Content, Key, Time};
use super::{Absence, Contents};
use crate::cell::{self, Cell};
use coroscope_ir::debug_info::Variable;
use coroscope_ir::frame::{self, Fate, Held};
use coroscope_ir::marks::{Loss, Part, Subject};
use coroscope_ir::sort::sort_by_rank;
use rustc_hash::FxHashMap;
use std::cell::OnceCell;
use std::ops::Range;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlotState {
    /// The variable that it holds now, or else the first that it ever does.
    pub held: Option<Held>,
    pub contents: Result<Contents, Absence>,
}

pub(super) struct Frame<'a> {
    address: Cell,
    layout: &'a frame::Frame,
    /// For each slot, whether it has its bytes now, or why not. And the same for the start of the turn.
    uses: Vec<Result<(), Absence>>,
    uses_at_turn: OnceCell<Vec<Result<(), Absence>>>,
    slots: FxHashMap<(Variable, Option<Range<u64>>), Vec<usize>>,
}

impl<'a> Frame<'a> {
    pub fn of(call: &Call<'a>, address: Option<Cell>) -> Option<Frame<'a>> {
        let layout = call.recording.outline.coroutines.get(&call.owner.body.function)?.frame.as_deref()?;
        let mut slots = FxHashMap::<_, Vec<_>>::default();
        for (index, slot) in layout.slots.iter().enumerate() {
            slot.variables.iter().for_each(|it| slots.entry((it.variable, it.part.clone())).or_default().push(index));
        }
        let uses = uses(call, layout, call.now?);
        Some(Frame { address: address?, layout, uses, uses_at_turn: OnceCell::new(), slots })
    }

    pub fn contains(&self, address: u64) -> bool {
        address.wrapping_sub(self.address.bits) < self.layout.size
    }

    pub fn is_traced(&self) -> bool {
        self.layout.is_traced
    }

    pub fn fate(&self, variable: Variable) -> Option<&Fate> {
        let unslotted = &self.layout.unslotted;
        let index = unslotted.binary_search_by_key(&variable.as_u32(), |it| it.variable.as_u32()).ok()?;
        Some(&unslotted[index].fate)
    }

    /// The slots that hold this at some suspend.
    pub fn slots_of(&self, variable: Variable, part: Option<Part>) -> &[usize] {
        self.slots.get(&(variable, part.map(Part::bytes))).map_or(&[], Vec::as_slice)
    }

    pub fn address_in_use(&self, slot: usize) -> Result<Cell, Absence> {
        self.uses[slot].map(|()| self.address.plus(self.layout.slots[slot].offset))
    }

    /// The address of a local. It is not blank if a pass has removed its first write, but out of date.
    pub fn address_of_local(&self, call: &Call, slot: usize) -> Result<Cell, Absence> {
        if self.uses[slot] == Err(Absence::NotSet) {
            let frame::Slot { offset, size, .. } = self.layout.slots[slot];
            call.recording.up_to_date(self.address.plus(offset), size)?;
        }
        self.address_in_use(slot)
    }

    /// Whether the slot still had its bytes when the turn began.
    pub fn was_kept(&self, call: &Call, slot: usize) -> bool {
        self.uses_at_turn.get_or_init(|| uses(call, self.layout, call.turn))[slot].is_ok()
    }

    /// Whether these bytes are the last that were spilled to the slot before some time.
    pub fn was_given(&self, call: &Call, slot: usize, time: Option<Time>, cells: &[Cell], size: u64) -> bool {
        let entry = time.and_then(|time| call.last_before(Key::Of(Subject::Slot(slot as u32)), time));
        matches!(entry, Some((_, Content::Value { first, bytes, .. }))
            if u64::from(bytes) == size && are_equal(call.recording.log.cells(first, bytes), (cells, 0), size))
    }

    /// The slot, if what was last put there is still there.
    pub fn spilled(&self, call: &Call, slot: usize) -> Result<Contents, Absence> {
        let (address, log) = (self.address_in_use(slot)?, &call.recording.log);
        let local = |address| call.recording.up_to_date(address, self.layout.slots[slot].size);
        match call.last(Key::Of(Subject::Slot(slot as u32))) {
            Some((_, Content::Value { first, bytes, .. })) => {
                let stored = call.recording.now().memory().peek_bytes(address, bytes.into());
                let is_there = stored.is_some_and(|stored| are_equal(log.cells(first, bytes), stored, bytes.into()));
                is_there.then(|| Contents::at(address)).ok_or(Absence::OptimisedAway)
            }
            Some((_, Content::Address(first))) => local(log.cells(first, 1)[0]),
            Some((_, Content::InSlot(_))) => local(address),
            _ => Err(Absence::OptimisedAway),
        }
    }
}

impl Call<'_> {
    pub fn slots(&self) -> Vec<Option<SlotState>> {
        let coroutine = self.recording.outline.coroutines.get(&self.owner.body.function);
        let (Some(frame), Some(coroutine)) = (&self.frame, coroutine) else { return Vec::new() };
        let place = self.place();
        let state = |(index, slot): (usize, &frame::Slot)| {
            let own = || slot.variables.iter().filter(|held| held.inlined_from.is_none());
            let in_scope = || own().filter(|held| self.is_in_scope(held.variable, place));
            let first = slot.variables.first().cloned();
            if slot.reason.is_bookkeeping() {
                return None;
            }
            if !coroutine.is_spilled {
                let held = in_scope().next().or(own().next())?;
                let contents = self.as_in_slot(held).and_then(|contents| match in_scope().next() {
                    Some(_) => Ok(contents),
                    None => Err(Absence::OutsideLifetime),
                });
                return Some(SlotState { held: Some(held.clone()), contents });
            }
            // Of a variable that has been set anew, the slot has only an earlier value.
            let is_present = |held: &&Held| match self.last(key_of(held)) {
                Some((_, Content::Value { first, bytes, .. })) => {
                    frame.was_given(self, index, self.now, self.recording.log.cells(first, bytes), bytes.into())
                }
                Some((_, Content::InSlot(_) | Content::Address(_))) => true,
                _ => false,
            };
            let present = in_scope().find(is_present).or_else(|| own().find(is_present));
            let contents = frame.spilled(self, index).and_then(|contents| match (present, own().next()) {
                (None, Some(held)) => Err(match self.last(key_of(held)) {
                    Some((_, Content::Lost(Loss::Ended))) => Absence::OutsideLifetime,
                    Some((_, Content::Lost(_))) => Absence::OptimisedAway,
                    Some(_) => Absence::Outdated,
                    None => Absence::NotSet,
                }),
                _ => Ok(contents),
            });
            Some(SlotState { held: present.cloned().or(first), contents })
        };
        frame.layout.slots.iter().enumerate().map(state).collect()
    }

    /// The bytes of a variable that a slot is going to hold.
    fn as_in_slot(&self, held: &Held) -> Result<Contents, Absence> {
        let contents = self.contents(held.variable)?;
        let Some(part) = held.part.clone() else { return Ok(contents) };
        let (row, start) = self.recording.row(&contents, part.end).ok_or(Absence::OptimisedAway)?;
        let read = |(offset, length)| cell::read(row, start + part.start + offset, length);
        Ok(Contents::copy(cell::pieces(part.end - part.start).map(read).collect()))
    }
}

pub(super) fn key_of(held: &Held) -> Key {
    let whole = Subject::Variable(held.variable, None);
    Key::Of(held.part.clone().map_or(whole, |bytes| whole.part(bytes)))
}

/// For each slot, whether it had been taken into use before some time, and no slot with the same bytes after it.
fn uses(call: &Call, layout: &frame::Frame, time: Time) -> Vec<Result<(), Absence>> {
    let never = if call.owner.is_late { Absence::OptimisedAway } else { Absence::NotSet };
    let mut uses = vec![Err(never); layout.slots.len()];
    let bytes = |slot: usize| layout.slots[slot].offset..layout.slots[slot].offset + layout.slots[slot].size;
    let mut next = 0;
    while next < layout.slots.len() {
        // Slots are sorted by offset, so those that share bytes come in a run.
        let (mut taken, mut end) = (Vec::new(), bytes(next).start + 1);
        while next < layout.slots.len() && bytes(next).start < end {
            taken.extend(call.last_before(Key::Of(Subject::Slot(next as u32)), time).map(|(time, _)| (next, time)));
            (end, next) = (end.max(bytes(next).end), next + 1);
        }
        sort_by_rank(&mut taken, |&(_, time)| (!time).into());
        let mut newer = Vec::<Range<u64>>::new();
        for (slot, _) in taken {
            let own = bytes(slot);
            let is_free = newer.iter().all(|other| other.end.min(own.end) <= other.start.max(own.start));
            uses[slot] = match call.last_before(Key::Blank(slot as u32), time) {
                _ if !is_free => Err(Absence::Overwritten),
                Some((_, Content::Lost(Loss::NotSet))) => Err(Absence::NotSet),
                _ => Ok(()),
            };
            newer.extend(Some(own).filter(|own| !newer.contains(own)));
        }
    }
    uses
}

fn are_equal(first: &[Cell], (second, start): (&[Cell], u64), size: u64) -> bool {
    cell::pieces(size).all(|(offset, length)| {
        let (a, b) = (cell::read(first, offset, length), cell::read(second, start + offset, length));
        a.unset == b.unset && (a.bits ^ b.bits) & !a.unset == 0
    })
}
