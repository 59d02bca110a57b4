//! What passes choose where the language leaves them free: a frame's layout, and what is inlined or elided.
//!
//! A decision is data for programs: the stage check replays it, the debugger reads frames by it, and exercises are
//! marked by it. The sentence that people read is a [remark](crate::remark), which is made from the decision.

use crate::remark::{NotElided, NotInlined};
use coroscope_ir::frame::{CloneRole, Frame};
use coroscope_ir::{Name, Origin, Symbol};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct Decision {
    /// The function that the pass was working on.
    pub function: Symbol,
    /// The instruction that it is about.
    pub origin: Origin,
    pub choice: Choice,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    /// The layout of the coroutine's frame.
    Frame(Rc<Frame>),
    /// A function that was cut from the coroutine, or copied from another such clone.
    Clone { symbol: Symbol, name: Name, role: CloneRole },
    /// The size of an async coroutine's context, which is written into the variable `pointer` for callers to read.
    ContextSize { pointer: Symbol, size: u32 },
    /// Whether a call is inlined, or why not.
    Inline { callee: Name, verdict: Result<(), NotInlined> },
    /// Whether the frame of a call is elided, or why not. `calls` is the chain of inlined calls, outermost first, that
    /// ends at the call of the coroutine. It is empty if the ramp is not inlined. An elided frame that lives across a
    /// suspend of the caller is `in_callers_frame`, and any other on the stack.
    Elide { callee: Name, calls: Vec<Origin>, verdict: Result<(), NotElided>, in_callers_frame: bool },
}

impl Choice {
    /// Whether a remark tells of it. The remark on an async frame already says where in the context the frame lies.
    pub fn has_remark(&self) -> bool {
        !matches!(self, Choice::ContextSize { .. })
    }

    /// Whether the pass declined to do something. A later round may yet do it.
    pub fn is_refusal(&self) -> bool {
        matches!(self, Choice::Inline { verdict: Err(_), .. } | Choice::Elide { verdict: Err(_), .. })
    }
}
