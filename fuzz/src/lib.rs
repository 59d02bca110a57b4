//! Seeded generators of programs without undefined behaviour, and the oracles that such a program must satisfy.

mod choices;
pub mod coro;
pub mod ir;

pub use choices::{Choices, shrink};
