//! What the learner has picked. It is highlighted in all panes at once, and stays so from pass to pass.

use crate::protocol::{Listing, Row, Slot, Value};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Marks {
    pub lines: Vec<u32>,
    /// Its index in the frame of the function on the rail.
    pub slot: Option<usize>,
    /// The id of a [`Value`].
    pub value: Option<u32>,
}

impl Marks {
    pub fn of_slot(index: usize, slot: &Slot) -> Marks {
        Marks { lines: slot.why.lines.clone(), slot: Some(index), value: slot.value }
    }

    /// The rows that come from a marked line or name the marked value, in order.
    pub fn rows_in(&self, listing: &Listing) -> Vec<usize> {
        let names = listing.names_of(self.value);
        let is_marked = |row: &Row| {
            row.line.is_some_and(|line| self.lines.contains(&line))
                || names.iter().any(|name| row.words().any(|word| word == name))
        };
        (0..listing.rows.len()).filter(|&index| is_marked(&listing.rows[index])).collect()
    }

    /// The slot that was picked, or else the one that holds the value that was.
    pub fn slot_among(&self, slots: &[Slot]) -> Option<usize> {
        let holder = || slots.iter().position(|slot| slot.value.is_some() && slot.value == self.value);
        self.slot.filter(|&slot| slot < slots.len()).or_else(holder)
    }
}

impl From<Value> for Marks {
    fn from(value: Value) -> Marks {
        Marks { lines: value.line.into_iter().collect(), slot: None, value: Some(value.id) }
    }
}
