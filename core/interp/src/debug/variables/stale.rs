//! The bytes of memory that are out of date, from a store that `dce` removed until the store that overwrites it.

use std::ops::Range;

/// Both stores are in one block with no call between them, so few spells overlap. Only the latest are looked at.
const MOST_AT_ONCE: usize = 64;

/// In the order in which they began.
#[derive(Default)]
pub(super) struct Stale(Vec<Spell>);

struct Spell {
    bytes: Range<u64>,
    /// Counted in the machine's steps.
    steps: Range<u64>,
}

impl Stale {
    pub fn begin(&mut self, bytes: Range<u64>, now: u64) {
        self.end(&bytes, now);
        self.0.push(Spell { bytes, steps: now..u64::MAX });
    }

    pub fn end(&mut self, bytes: &Range<u64>, now: u64) {
        if let Some(spell) = self.0.iter_mut().rev().take(MOST_AT_ONCE).find(|spell| spell.bytes == *bytes) {
            spell.steps.end = spell.steps.end.min(now);
        }
    }

    pub fn touches(&self, address: u64, size: u64, now: u64) -> bool {
        let begun = &self.0[..self.0.partition_point(|spell| spell.steps.start <= now)];
        let overlaps = |bytes: &Range<u64>| bytes.start < address.saturating_add(size) && address < bytes.end;
        begun.iter().rev().take(MOST_AT_ONCE).any(|spell| now < spell.steps.end && overlaps(&spell.bytes))
    }
}
