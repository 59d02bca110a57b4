//! Who awaits whom: the chains of coroutines at one moment of a run.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Awaits {
    /// Trees, in preorder: a coroutine is awaited by the nearest one above it that has a smaller depth.
    pub shown: Vec<Waiter>,
    /// How many coroutines are alive.
    pub total: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Waiter {
    /// Such as `square #2`.
    pub coroutine: String,
    pub depth: usize,
    /// Where it stands.
    pub line: Option<u32>,
    /// Such as "waits at `co_await square(n)` for square #2".
    pub text: String,
}
