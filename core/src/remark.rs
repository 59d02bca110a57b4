//! What passes say about their work: typed records of what they did, or declined to do, and why.
//!
//! A pass builds its remarks from the same analysis that drives its rewrite. `Display` gives each as a sentence, in
//! which backticks mark names from the program.

mod optimiser;

pub use crate::analysis::Abi;
use crate::diag::count;
use crate::ir::{Intrinsic, Name, Origin, Symbol};
pub use optimiser::{NotElided, Simplification};
use std::fmt;
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    pub function: Symbol,
    /// The instruction, parameter or function that it is about.
    pub origin: Origin,
    pub kind: RemarkKind,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum RemarkKind {
    Inlined { callee: Name },
    NotInlined { callee: Name, why: NotInlined },
    Lowered { intrinsic: Intrinsic, into: &'static str },
    DroppedNoAlias { param: Name },
    SuspendPoint { index: usize, is_final: bool },
    UnwindEdge { skipped_calls: usize },
    Recomputed { name: Name },
    Frame(Rc<Frame>),
    Cloned { name: Name, role: CloneRole },
    OptNoneLifted,
    Promoted { name: Name },
    CutUp { name: Name, pieces: usize },
    NotPromoted { name: Name, escapes: bool },
    Simplified { what: Simplification, count: usize },
    NeverThrows,
    NotCaptured { param: Name, is_written: bool },
    Devirtualised { callee: Name },
    // `call` is the chain of inlined calls, outermost first, that ends at the call of the coroutine.
    Elided { callee: Name, call: Vec<Origin> },
    NotElided { callee: Name, why: NotElided },
    Unused,
}

impl RemarkKind {
    /// Whether it tells of something that was not done.
    pub fn is_refusal(&self) -> bool {
        matches!(self, RemarkKind::NotInlined { .. } | RemarkKind::NotPromoted { .. } | RemarkKind::NotElided { .. })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NotInlined {
    Presplit,
    Recursive,
    NoInline,
    Variadic,
    Mismatched,
    TailCalls,
    Personality,
    TrustsClauses,
    TooLarge,
    NoBody,
    Interposable,
    InLibrary,
    NeverInline,
    OwnStack,
    InCycle,
    FreesFrame,
    GrowsFrame,
    Huge,
    Costly { cost: usize, limit: usize },
    CallerFull,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum CloneRole {
    Resume,
    Destroy,
    Continuation { suspend: usize },
    Elided,
}

/// A coroutine's frame, with the reason for each thing that is in it and for each local that is not.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    pub function: Name,
    pub abi: Abi,
    pub size: u64,
    pub align: u64,
    pub home: Home,
    /// By offset.
    pub slots: Vec<Slot>,
    pub left_out: Vec<LeftOut>,
}

/// Whose memory holds the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Home {
    /// What the coroutine passes to `coro.begin`.
    Own,
    /// The caller's buffer, of this size.
    Buffer { size: u64 },
    /// From the allocator, since the frame does not fit a buffer of this size and alignment.
    Allocated { size: u64, align: u64 },
    /// The async context, from this offset on.
    Context { offset: u64 },
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slot {
    /// The source variable if debug information names one, or else the value's name.
    pub name: Name,
    pub offset: u64,
    pub size: u64,
    /// The value or local that the slot holds; for the ABI's own slots, the coroutine's id.
    pub origin: Origin,
    pub reason: InFrame,
}

/// A place that a reason points at.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Site {
    pub origin: Origin,
    /// The block that it stood in before the split.
    pub block: Name,
    /// The line of the program that the IR was compiled from, by its debug information.
    pub source_line: Option<u32>,
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum InFrame {
    ResumePointer,
    DestroyPointer,
    Index,
    Promise,
    /// A value, which a parameter is too, though it has no defining site.
    Crosses {
        defined: Option<Site>,
        suspend: Site,
        used: Site,
    },
    /// A local that is read after a suspend, before it is written anew.
    Contents {
        suspend: Site,
        used: Site,
    },
    /// A local to which a pointer is kept across a suspend.
    Pointer {
        suspend: Site,
        used: Site,
    },
    /// A local that others can reach while the coroutine is suspended.
    Escapes {
        escape: Site,
        suspend: Site,
    },
}

#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct LeftOut {
    pub name: Name,
    pub origin: Origin,
    pub reason: OnStack,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum OnStack {
    NoSuspendBeforeLastUse,
    MarkedOutside,
    UsedAfterEnd,
    SwiftError,
}

impl InFrame {
    /// Whether the slot is the ABI's own, and holds nothing of the program's.
    pub fn is_bookkeeping(&self) -> bool {
        matches!(self, InFrame::ResumePointer | InFrame::DestroyPointer | InFrame::Index)
    }

    /// The places that the reason names, in the order that control passes them.
    pub fn path(&self) -> Vec<&Site> {
        match self {
            InFrame::Crosses { defined, suspend, used } => defined.iter().chain([suspend, used]).collect(),
            InFrame::Contents { suspend, used } | InFrame::Pointer { suspend, used } => vec![suspend, used],
            InFrame::Escapes { escape, suspend } => vec![escape, suspend],
            _ => Vec::new(),
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.source_line {
            Some(line) => write!(f, "on source line {line}"),
            None => write!(f, "in block `{}`", self.block),
        }
    }
}

impl fmt::Display for InFrame {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            InFrame::ResumePointer => write!(f, "The function that resumes the coroutine; null once it is done."),
            InFrame::DestroyPointer => write!(f, "The function that cleans the coroutine up."),
            InFrame::Index => write!(f, "Which suspend point the coroutine stands at."),
            InFrame::Promise => write!(f, "The promise, which whoever holds the handle finds at this fixed offset."),
            InFrame::Crosses { defined: Some(defined), suspend, used } => {
                write!(f, "It is set {defined}, the coroutine suspends {suspend}, and it is used afterwards {used}.")
            }
            InFrame::Crosses { defined: None, suspend, used } => {
                write!(f, "It is a parameter, the coroutine suspends {suspend}, and it is used afterwards {used}.")
            }
            InFrame::Contents { suspend, used } => {
                write!(f, "The coroutine suspends {suspend}, and what this local holds is needed afterwards {used}.")
            }
            InFrame::Pointer { suspend, used } => {
                write!(f, "The coroutine suspends {suspend}, and a pointer to this local is used afterwards {used}.")
            }
            InFrame::Escapes { escape, suspend } => {
                write!(f, "Its address escapes {escape}, so it may still be reached after the suspend {suspend}.")
            }
        }
    }
}

impl fmt::Display for OnStack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            OnStack::NoSuspendBeforeLastUse => "no suspend before its last use",
            OnStack::MarkedOutside => "marked `!coro.outside.frame`",
            OnStack::UsedAfterEnd => "only the ramp uses it, when the frame may be gone",
            OnStack::SwiftError => "a `swifterror` slot stands for a register",
        })
    }
}

impl fmt::Display for Home {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Home::Own => write!(f, "in the memory given to `coro.begin`"),
            Home::Buffer { size } => write!(f, "in the caller's buffer of {size} bytes"),
            Home::Allocated { size, align } => {
                write!(
                    f,
                    "from the allocator, as it does not fit the caller's buffer of {size} bytes aligned to {align}"
                )
            }
            Home::Context { offset } => write!(f, "in the async context, from byte {offset} on"),
        }
    }
}

impl fmt::Display for NotInlined {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            NotInlined::Presplit => {
                "it is a coroutine that is not split yet, and its suspends would become the caller's"
            }
            NotInlined::Recursive => "it calls itself",
            NotInlined::NoInline => "the call is marked `noinline`",
            NotInlined::Variadic => "it reads variadic arguments",
            NotInlined::Mismatched => "the call's type differs from the function's",
            NotInlined::TailCalls => "it would no longer be a guaranteed tail call",
            NotInlined::TrustsClauses => {
                "a landing pad of its own would take the caller's exceptions, as it never resumes"
            }
            NotInlined::Personality => "its personality differs from the caller's",
            NotInlined::TooLarge => "inlining has already grown the module to its limit",
            NotInlined::NoBody => "this module only declares it",
            NotInlined::Interposable => "the linker may replace it with another definition",
            NotInlined::InLibrary => "it is `available_externally`, and the library's own definition is used",
            NotInlined::NeverInline => "it is marked `noinline`",
            NotInlined::OwnStack => "it needs a stack frame of its own",
            NotInlined::InCycle => "it is part of a cycle of calls",
            NotInlined::FreesFrame => "it frees its frame, and a caller further up may yet elide that",
            NotInlined::GrowsFrame => "its locals might end up in this coroutine's frame, so it waits for the split",
            NotInlined::Huge => "it has thousands of instructions",
            NotInlined::Costly { cost, limit } => return write!(f, "it costs {cost}, and the limit here is {limit}"),
            NotInlined::CallerFull => "the caller is large already",
        })
    }
}

impl fmt::Display for RemarkKind {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            RemarkKind::Inlined { callee } => write!(f, "`@{callee}` is inlined."),
            RemarkKind::NotInlined { callee, why } => write!(f, "`@{callee}` is not inlined: {why}."),
            RemarkKind::Lowered { intrinsic, into } => write!(f, "`{}` becomes {into}.", intrinsic.name()),
            RemarkKind::DroppedNoAlias { param } => {
                write!(f, "`%{param}` loses `noalias`: others may use that memory while the coroutine is suspended.")
            }
            RemarkKind::SuspendPoint { index, is_final: false } => write!(f, "Suspend point {index}."),
            RemarkKind::SuspendPoint { index, is_final: true } => {
                write!(f, "Suspend point {index} is the final one: the coroutine can only be destroyed there.")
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
            RemarkKind::Recomputed { name } => {
                write!(f, "`%{name}` is computed again after the suspend, and needs no slot.")
            }
            RemarkKind::Frame(frame) => {
                let slots = count(frame.slots.len(), "slot");
                write!(f, "The frame has {slots} in {} bytes, {}.", frame.size, frame.home)
            }
            RemarkKind::Cloned { name, role: CloneRole::Resume } => {
                write!(f, "`@{name}` carries on from the suspend point that the frame names.")
            }
            RemarkKind::Cloned { name, role: CloneRole::Destroy } => {
                write!(f, "`@{name}` takes the clean-up path of the suspend point that the frame names.")
            }
            RemarkKind::Cloned { name, role: CloneRole::Continuation { suspend } } => {
                write!(f, "`@{name}` carries on after suspend point {suspend}.")
            }
            RemarkKind::Cloned { name, role: CloneRole::Elided } => {
                write!(f, "`@{name}` does the same for an elided frame, which it must not free.")
            }
            RemarkKind::OptNoneLifted => {
                write!(f, "`optnone` and `noinline`, which Clang adds at -O0, are dropped, since -O2 was asked for.")
            }
            RemarkKind::Promoted { name } => write!(f, "`{name}` leaves memory, and becomes plain values."),
            RemarkKind::CutUp { name, pieces } => write!(f, "`{name}` is cut into {}.", count(*pieces, "piece")),
            RemarkKind::NotPromoted { name, escapes: true } => {
                write!(f, "`{name}` stays in memory: its address escapes.")
            }
            RemarkKind::NotPromoted { name, escapes: false } => {
                write!(f, "`{name}` stays in memory: it is passed to a call, indexed, or read in overlapping parts.")
            }
            RemarkKind::Simplified { what, count } => what.describe(*count, f),
            RemarkKind::NeverThrows => write!(f, "No exception can leave this function, so it is marked `nounwind`."),
            RemarkKind::NotCaptured { param, is_written } => {
                let also = if *is_written { "" } else { ", and nothing is written through it" };
                write!(f, "No copy of `%{param}` outlives the call{also}.")
            }
            RemarkKind::Devirtualised { callee } => {
                write!(f, "The handle is known, so this calls `@{callee}` directly.")
            }
            RemarkKind::Elided { callee, .. } => {
                write!(f, "The frame of `@{callee}` is elided: it dies before its caller, so it is a local there.")
            }
            RemarkKind::NotElided { callee, why } => write!(f, "The frame of `@{callee}` is not elided: {why}."),
            RemarkKind::Unused => write!(f, "Nothing refers to this, so it is removed."),
        }
    }
}
