//! Transformations that know nothing of coroutines, beyond leaving a marked one alone.

mod always_inline;
pub mod copy;
pub mod evaluate;
pub mod fold;
mod inline;
pub mod ssa;
pub mod tidy;

pub use always_inline::always_inline;
