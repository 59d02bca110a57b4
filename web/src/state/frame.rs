//! A frame as the page lists it: its slots and padding from top to bottom, and the values of its variables.

use crate::protocol::debug::{Field, ProgramState};
use crate::protocol::{Frame, LeftOut, Slot};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stripe {
    /// It `is_shared` if an earlier slot has some of its bytes too.
    Slot {
        index: usize,
        is_shared: bool,
    },
    Padding {
        offset: u64,
        size: u64,
    },
}

pub fn stripes(frame: &Frame) -> Vec<Stripe> {
    let padding = |from: u64, to: u64| (from < to).then(|| Stripe::Padding { offset: from, size: to - from });
    let (mut stripes, mut covered) = (Vec::new(), 0);
    for (index, slot) in frame.slots.iter().enumerate() {
        stripes.extend(padding(covered, slot.offset));
        stripes.push(Stripe::Slot { index, is_shared: slot.offset < covered && slot.size > 0 });
        covered = covered.max(slot.offset + slot.size);
    }
    stripes.extend(padding(covered, frame.size));
    stripes
}

/// The other slots that have some of the bytes of this one.
pub fn sharers(frame: &Frame, index: usize) -> Vec<&Slot> {
    let slot = &frame.slots[index];
    let overlaps =
        |other: &Slot| slot.offset.max(other.offset) < (slot.offset + slot.size).min(other.offset + other.size);
    frame.slots.iter().enumerate().filter(|&(at, other)| at != index && overlaps(other)).map(|(_, it)| it).collect()
}

/// One frame of a coroutine, where the debugger stands.
#[derive(Clone, Debug, PartialEq)]
pub struct LiveFrame {
    /// Such as `square #2`.
    pub title: String,
    pub detail: String,
    /// One for each slot.
    pub slots: Vec<Field>,
    /// With or without a slot.
    variables: Vec<Field>,
}

impl LiveFrame {
    pub(super) fn of(now: &ProgramState) -> Option<LiveFrame> {
        let drawn = now.drawn.clone()?;
        // While a coroutine runs, its call knows the variables that live only on the stack.
        let holder = now.stack.shown.iter().chain(&now.frames.shown).find(|it| it.title == drawn.title);
        let variables = holder.map(|it| it.values.clone()).unwrap_or_default();
        Some(LiveFrame { title: drawn.title, detail: drawn.detail, slots: drawn.values, variables })
    }

    /// `path` is such as `corner.x`.
    pub fn member(&self, slot: usize, path: &str) -> Option<&Field> {
        path.split('.').try_fold(self.slots.get(slot)?, |whole, name| only(&whole.members, name))
    }

    /// A variable that has a namesake gets no value, since that could be the other's.
    pub fn left_out(&self, variable: &LeftOut) -> Option<&Field> {
        only(&self.variables, &variable.name).filter(|field| field.has_value)
    }
}

fn only<'a>(fields: &'a [Field], name: &str) -> Option<&'a Field> {
    let mut named = fields.iter().filter(|field| field.name == name);
    named.next().filter(|_| named.next().is_none())
}
