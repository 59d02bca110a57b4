//! The whole lowering in one go, for the command and the JavaScript package: every [frame](frames), and every
//! [stage](stages) with its remarks and changes.
//!
//! Scripts read these, so each function also has the name that the IR gives it.

mod frames;
mod stages;

pub use frames::{FrameQuery, FrameReport, SavingReport, SlotReport, VariableReport, frames};
pub(crate) use stages::mlir_text;
pub use stages::{ChangeReport, RemarkReport, StageReport, input_text, output_text, stages};
