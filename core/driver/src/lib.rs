//! The one way through the compiler, which the command, the page, the JavaScript package and the lessons all take.
//!
//! A [`Compilation`] is a source in some [`Language`], under some [`Options`]. It reads the source, runs the passes,
//! emits WebAssembly, and makes any stage ready to run. A [`StageId`] names a stage, and the stage [`Check`] finds the
//! first one that is invalid or behaves unlike the input. Nothing here does I/O or has a clock.

mod check;
mod compilation;
pub mod cpp;
mod fixes;
mod language;
mod lines;
mod options;
mod read;
mod record;
mod replay;
mod shadow;
mod stage;

pub use check::{Behaviour, Check, CheckOptions, Mark, Verdict};
pub use compilation::{Compilation, Phase};
pub use language::Language;
pub use options::Options;
pub use record::Version;
pub use shadow::{Shadow, broken_promise};
pub use stage::{StageId, Stop};

// What options and stages are made of.
pub use coroscope_ir::analysis::Abi;
pub use coroscope_ir::bug::Bug;
pub use coroscope_mlir::Pass as MlirPass;
pub use coroscope_passes::{Level, Pass, Pipeline};
