//! The reference semantics: runs a module at any stage, and stops at undefined behaviour with an explanation.
//!
//! A coroutine that is not split gets its meaning here directly, without the splitter, so that running it can check
//! the splitter. What a lowering may rightly choose, such as a frame's size, is handed in as a [`Replay`].
//!
//! A [`Program`] is a linked module, whose functions are decoded as they are first called. A [`Machine`] is one run
//! of it, with an explicit stack. It is deterministic and can be cloned, which is how a [`Trace`] goes backwards.

mod arithmetic;
mod cell;
mod code;
mod constant;
mod contract;
pub mod debug;
mod decode;
mod effects;
mod guards;
mod machine;
mod memory;
pub mod mlir;
mod output;
mod program;
mod replay;
mod stop;
mod trace;
mod unset;

pub use machine::{
    Call, Choice, Choices, Event, EventKind, Freedom, MAIN_THREAD, Machine, Tally, ThreadId, post_mortem,
};
pub use output::{Difference, Output, Stream};
pub use program::Program;
pub use replay::{Elision, Replay};
pub use trace::Trace;

use coroscope_ir::diag::Diagnostic;
use serde::{Deserialize, Serialize};

/// How a run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    Exited(u8),
    /// At `llvm.trap`, or at anything else that an engine traps on.
    Trapped(Diagnostic),
    Undefined(Diagnostic),
    /// At a limit of the engine, such as a full stack, or at something that it cannot run.
    Exhausted(Diagnostic),
    /// The run was not allowed to go on.
    CutOff,
}

impl Ending {
    /// The status that a shell would see.
    pub fn status(&self) -> u8 {
        match self {
            Ending::Exited(status) => *status,
            Ending::Trapped(_) | Ending::Undefined(_) | Ending::Exhausted(_) => 134,
            Ending::CutOff => 124,
        }
    }

    pub fn diagnostic(&self) -> Option<&Diagnostic> {
        match self {
            Ending::Trapped(diagnostic) | Ending::Undefined(diagnostic) | Ending::Exhausted(diagnostic) => {
                Some(diagnostic)
            }
            Ending::Exited(_) | Ending::CutOff => None,
        }
    }
}

/// All that can be seen of a run from outside, whichever engine made it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    pub output: Output,
    pub ending: Ending,
}
