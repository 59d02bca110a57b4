//! What became of the source's variables when a frame was laid out.

use super::OnStack;
use crate::debug_info::Variable;
use crate::{Origin, Value};
use std::ops::Range;

/// A variable that a slot holds.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Held {
    pub variable: Variable,
    /// Which of its bytes, if `sroa` has cut it into pieces.
    pub part: Option<Range<u64>>,
    /// If it belongs to a function that was inlined into the coroutine, the origin of that function's header.
    pub inlined_from: Option<Origin>,
    /// For a spilled value, a suspend at which the variable is in scope and has that value. A local is the variable
    /// for as long as it lives.
    pub suspend: Option<Origin>,
}

/// A variable that has no slot.
#[derive(Clone, Debug, PartialEq)]
pub struct Unslotted {
    pub variable: Variable,
    pub fate: Fate,
}

/// What the passes did with a variable that has no slot. Whether the source reads it after a suspend is another
/// question, which only the input answers.
#[derive(Clone, Debug, PartialEq)]
pub enum Fate {
    /// It has this value wherever it is set.
    Constant(Value),
    /// Wherever it is set, it gets one of several constants.
    Constants,
    /// After a suspend, it is computed again from the slots of these indices. With none, constants and the frame's
    /// address are enough.
    ComputedAgain { from: Vec<usize> },
    /// It is the address of the frame, or of a local, which each clone can work out.
    Address,
    /// It is in memory, and that stays on the stack.
    OnStack(OnStack),
    /// It is in values, and no instruction uses one of them after a suspend.
    NotNeeded,
    /// It is in values, and the search gave up before it could tell whether a slot has one of them.
    Untraced,
    /// No instruction is left that computes or holds it.
    Removed,
}
