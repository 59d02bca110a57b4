//! Seeded generators of programs without undefined behaviour, and the oracles that such a program must satisfy.

mod case;
mod choices;
pub mod coro;
mod engines;
pub mod ir;

pub use case::{Against, Case, Failure};
pub use choices::{Choices, shrink};
pub use engines::{Node, has_llvm};
