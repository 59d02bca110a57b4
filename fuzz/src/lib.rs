//! Seeded generators of programs without undefined behaviour, and the oracles that such a program must satisfy.
//! Also a way to damage a program, and the oracle that any text at all must satisfy.

mod case;
mod choices;
pub mod coro;
pub mod cpp;
mod engines;
mod ir;
mod mlir;
mod mutate;
pub mod oracle;
mod plans;
mod soundness;

pub use case::{Against, Case, Failure};
pub use choices::{Choices, shrink};
pub use engines::Node;
pub use mutate::mutated;
pub use soundness::assert_sound;
