//! A run as the steps of its own language, such as `await_ready()` → false.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// From 1, and the same at every stage.
    pub number: usize,
    /// Stable, such as `call`, `await_ready` or `print`.
    pub kind: String,
    /// Whose step it is: `square #2`, or `main` outside any coroutine.
    pub coroutine: String,
    pub line: Option<u32>,
    /// The step, with its result.
    pub text: String,
    /// What follows from it. It may be empty.
    pub consequence: String,
}

/// The events round the present.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventWindow {
    pub events: Vec<Event>,
    /// The number of the latest event that has happened.
    pub current: Option<usize>,
    /// Whether more events follow those of the window.
    pub has_more: bool,
    /// Whether the run goes on behind the last event that was recorded.
    pub is_cut_off: bool,
}
