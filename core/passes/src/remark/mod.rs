//! What passes tell people about their work: what they did, or declined to do, and why.
//!
//! `Display` gives each remark as a sentence, in which backticks mark names from the program. Code that needs to know
//! what a pass chose reads its [`Decision`](crate::Decision)s, and never its remarks.

mod optimiser;

use crate::Choice;
use coroscope_ir::diag::{Span, count};
use coroscope_ir::frame::{CloneRole, Home};
use coroscope_ir::{AttrKind, Intrinsic, Name, Origin, Symbol};
pub use optimiser::{Escape, Kept, NoStack, NotElided, NotInlined, Simplification};
use std::fmt;

#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub function: Symbol,
    /// The instruction, parameter or function that it is about.
    pub origin: Origin,
    /// Where to show it: at its origin or, if the text does not have that, at its function.
    pub span: Span,
    pub kind: RemarkKind,
}

#[derive(Clone, Debug, PartialEq)]
pub enum RemarkKind {
    /// Made by `PassContext::decide`, and by nothing else.
    Decided(Choice),
    /// A sentence of the pass's own. Backticks mark code.
    Note(String),
    Lowered {
        intrinsic: Intrinsic,
        into: &'static str,
    },
    DroppedAttribute {
        param: Name,
        attribute: AttrKind,
    },
    DroppedAtCall {
        callee: Name,
        is_direct: bool,
        attribute: AttrKind,
    },
    SuspendPoint {
        index: usize,
        is_final: bool,
    },
    UnwindEdge {
        skipped_calls: usize,
    },
    NoUnwindEdge,
    LoopAlloca {
        name: Name,
    },
    Recomputed {
        name: Name,
    },
    OptNoneLifted,
    Promoted {
        name: Name,
    },
    CutUp {
        name: Name,
        pieces: usize,
    },
    NotPromoted {
        name: Name,
        why: &'static str,
    },
    Simplified {
        what: Simplification,
        count: usize,
    },
    NeverThrows,
    NotCaptured {
        param: Name,
        is_written: bool,
    },
    Devirtualised {
        callee: Name,
    },
    Unused,
}

impl RemarkKind {
    /// Whether it tells of something that was not done.
    pub fn is_refusal(&self) -> bool {
        matches!(self, RemarkKind::Decided(choice) if choice.is_refusal())
            || matches!(self, RemarkKind::NotPromoted { .. })
    }

    /// Whether it says why an attribute of this kind is added or dropped.
    pub fn is_about(&self, kind: AttrKind) -> bool {
        match self {
            RemarkKind::DroppedAttribute { attribute, .. } | RemarkKind::DroppedAtCall { attribute, .. } => {
                *attribute == kind
            }
            RemarkKind::OptNoneLifted => matches!(kind, AttrKind::OptNone | AttrKind::NoInline),
            RemarkKind::NeverThrows => kind == AttrKind::NoUnwind,
            RemarkKind::NotCaptured { .. } => matches!(kind, AttrKind::Captures | AttrKind::ReadOnly),
            _ => false,
        }
    }
}

impl fmt::Display for RemarkKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            RemarkKind::Decided(choice) => choice.fmt(f),
            RemarkKind::Note(text) => f.write_str(text),
            RemarkKind::Lowered { intrinsic, into } => write!(f, "`{}` becomes {into}.", intrinsic.name()),
            RemarkKind::DroppedAttribute { param, attribute } => {
                let why = match attribute {
                    AttrKind::NoAlias => "others may use that memory while the coroutine is suspended",
                    AttrKind::Captures => "the ramp may keep the pointer, for the coroutine to use after a suspend",
                    _ => "that was said of the whole coroutine, and may not hold for its ramp",
                };
                write!(f, "`%{param}` loses `{}`: {why}.", attribute.keyword())
            }
            RemarkKind::DroppedAtCall { callee, is_direct, attribute } => write!(
                f,
                "This call loses `{}`: it {} only the ramp of `@{callee}`, which does not promise that.",
                attribute.keyword(),
                if *is_direct { "runs" } else { "may run" }
            ),
            RemarkKind::NoUnwindEdge => write!(
                f,
                "There is no final suspend, so after an exception has left here, destroying the coroutine runs the \
                 clean-up of whichever suspend came last. To keep that path, it is not optimised until it is split."
            ),
            RemarkKind::SuspendPoint { index, is_final: false } => write!(f, "Suspend point {index}."),
            RemarkKind::SuspendPoint { index, is_final: true } => {
                write!(f, "Suspend point {index} is a final suspend: the coroutine can only be destroyed there.")
            }
            RemarkKind::UnwindEdge { skipped_calls } => {
                write!(
                    f,
                    "An exception that leaves here leaves the coroutine done, so this becomes a final suspend of its own."
                )?;
                let calls = count(*skipped_calls, "call");
                if *skipped_calls > 0 {
                    write!(f, " Destroying it then skips {calls} on a final awaiter that was never built.")
                } else {
                    Ok(())
                }
            }
            RemarkKind::LoopAlloca { name } => write!(
                f,
                "`%{name}` is a new local in each round of a loop, and a frame has room for only one. So each round takes \
                 its local from the heap, and all are freed with the frame."
            ),
            RemarkKind::Recomputed { name } => {
                write!(f, "`%{name}` is computed again after the suspend, and needs no slot.")
            }
            RemarkKind::OptNoneLifted => {
                write!(f, "`optnone` and `noinline`, which Clang adds at -O0, are dropped, since -O2 was asked for.")
            }
            RemarkKind::Promoted { name } => write!(f, "`{name}` leaves memory, and becomes plain values."),
            RemarkKind::CutUp { name, pieces } => write!(f, "`{name}` is cut into {}.", count(*pieces, "piece")),
            RemarkKind::NotPromoted { name, why } => write!(f, "`{name}` stays in memory: {why}."),
            RemarkKind::Simplified { what, count } => what.describe(*count, f),
            RemarkKind::NeverThrows => write!(f, "No exception can leave this function, so it is marked `nounwind`."),
            RemarkKind::NotCaptured { param, is_written } => {
                let also = if *is_written { "" } else { ", and nothing is written through it" };
                write!(f, "No copy of `%{param}` outlives the call{also}.")
            }
            RemarkKind::Devirtualised { callee } => {
                write!(f, "The handle is known, so this calls `@{callee}` directly.")
            }
            RemarkKind::Unused => write!(f, "Nothing refers to this, so it is removed."),
        }
    }
}

impl fmt::Display for Choice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Choice::Inline { callee, verdict: Ok(()) } => write!(f, "`@{callee}` is inlined."),
            Choice::Inline { callee, verdict: Err(why) } => write!(f, "`@{callee}` is not inlined: {why}."),
            Choice::Frame(frame) => {
                let slots = count(frame.slots.len(), "slot");
                // Where a coroutine's own memory comes from is not coro-split's to say.
                let home = if frame.home == Home::Own { String::new() } else { format!(", {}", frame.home) };
                write!(f, "The frame has {slots} in {} bytes{home}.", frame.size)
            }
            Choice::Clone { name, role: CloneRole::Resume, .. } => {
                write!(f, "`@{name}` carries on from the suspend point that the frame names.")
            }
            Choice::Clone { name, role: CloneRole::Destroy, .. } => {
                write!(f, "`@{name}` takes the clean-up path of the suspend point that the frame names.")
            }
            Choice::Clone { name, role: CloneRole::Continuation { suspend }, .. } => {
                write!(f, "`@{name}` carries on after suspend point {suspend}.")
            }
            Choice::Clone { name, role: CloneRole::Elided, .. } => {
                write!(f, "`@{name}` does the same for an elided frame, which it must not free.")
            }
            Choice::ContextSize { size, .. } => write!(f, "The async context takes {size} bytes."),
            Choice::Elide { callee, verdict: Ok(()), .. } => {
                write!(f, "The frame of `@{callee}` is elided: it dies before its caller, so it is a local there.")
            }
            Choice::Elide { callee, verdict: Err(why), .. } => {
                write!(f, "The frame of `@{callee}` is not elided: {why}.")
            }
        }
    }
}
