//! The passes: the optimiser in [`opt`], and the lowering of coroutines in [`coro`].
//!
//! A [`Pass`] is a row of the table, a [`Pipeline`] lists passes, and each [`Level`] has its own list. [`lower`] runs
//! one on a module. It gives a [`Lowering`]: every stage, with the [`Decision`]s and the [`remark`]s that it made.

mod context;
pub mod coro;
mod decision;
mod level;
mod lowering;
mod manager;
pub mod opt;
mod pass;
mod pipeline;
mod plan;
pub mod reliance;
pub mod remark;
mod table;

pub use context::{Change, Effects, PassContext};
pub use coro::{SplitStep, Step, size_without, state_machine};
pub use decision::{Choice, Decision};
pub use level::Level;
pub use lowering::{Lowering, Stage, fault};
pub use manager::lower;
pub use pass::{Kind, Needs, Pass, Row, Scope};
pub use pipeline::{Item, Pipeline};
pub use plan::Plan;
