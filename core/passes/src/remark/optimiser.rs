//! The parts of remarks that the inliners and the passes of -O2 make.

use coroscope_ir::diag::count;
use coroscope_ir::frame::Site;
use coroscope_ir::{Name, Origin};
use std::fmt;

/// Changes that are too many to tell of one by one, and are counted for each function.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Simplification {
    Folded,
    Rewritten,
    DecidedBranch,
    PlainCall,
    Threaded,
    RemovedBlock,
    Forwarded,
    Dead,
}

impl Simplification {
    pub(super) fn describe(self, number: usize, f: &mut fmt::Formatter) -> fmt::Result {
        let (verb, noun, rest) = match self {
            Simplification::Folded => ("Replaced", "instruction", " by a constant or an earlier value"),
            Simplification::Rewritten => ("Rewrote", "instruction", " in a simpler form"),
            Simplification::DecidedBranch => ("Removed", "test", " that can only go one way"),
            Simplification::PlainCall => ("Dropped", "unwind edge", " that no exception needs"),
            Simplification::Threaded => ("Threaded", "edge", " past a branch that it decides"),
            Simplification::RemovedBlock => ("Joined or skipped", "block", ""),
            Simplification::Forwarded => ("Replaced", "load", " by what memory is known to hold"),
            Simplification::Dead => ("Removed", "instruction", " that nothing needs"),
        };
        write!(f, "{verb} {}{rest}.", count(number, noun))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NotInlined {
    Presplit,
    Recursive,
    NoInline,
    Variadic,
    Mismatched,
    TailCalls,
    Personality,
    TrustsClauses,
    Opaque,
    OtherTarget,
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
    NoStack(NoStack),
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
            NotInlined::Opaque => "it or the call has something that coroscope does not model",
            NotInlined::OtherTarget => "it is compiled with other target features or options than its caller",
            NotInlined::Mismatched => "the call's type differs from the function's",
            NotInlined::TailCalls => "it would no longer be a guaranteed tail call",
            NotInlined::TrustsClauses => {
                "a landing pad of its own would take the caller's exceptions, as it never resumes"
            }
            NotInlined::Personality => "its personality, or the type of its landing pads, differs from the caller's",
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
            NotInlined::NoStack(why) => return write!(f, "its locals {why}"),
        })
    }
}

/// Why a caller cannot take more bytes on its stack.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoStack {
    TooLarge { bytes: u64, limit: u64 },
    Recursive { bytes: u64 },
    Spent { bytes: u64, limit: u64 },
}

impl fmt::Display for NoStack {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (NoStack::TooLarge { bytes, .. } | NoStack::Recursive { bytes } | NoStack::Spent { bytes, .. }) = self;
        write!(f, "would add {bytes} bytes to the caller's stack")?;
        match self {
            NoStack::TooLarge { limit, .. } => write!(f, ", and the limit is {limit}"),
            NoStack::Recursive { .. } => write!(f, ", and the caller may be recursive, so that they would add up"),
            NoStack::Spent { limit, .. } => write!(f, ", and the limit of {limit} for the whole program is reached"),
        }
    }
}

/// A place where a copy of a coroutine's handle may be kept.
#[derive(Clone, Debug, PartialEq)]
pub struct Escape {
    pub site: Site,
    pub how: Kept,
    /// If not, it is a pointer into the frame that is kept.
    pub is_handle: bool,
    /// If the handle is stored in a local, the call that this local is passed to. `how` then tells of that call.
    pub holder_at: Option<Origin>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Kept {
    Returned,
    Stored,
    /// To the function of this name, unless that is called through a pointer.
    Passed(Option<Name>),
    /// The coroutine itself could put its handle somewhere.
    Resumed,
    Otherwise,
}

impl fmt::Display for Escape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.site.fmt(f)
    }
}

/// What keeps a coroutine's frame on the heap.
#[derive(Clone, Debug, PartialEq)]
pub enum NotElided {
    /// With the reason of the inliner, if that has seen the call.
    RampNotInlined(Option<NotInlined>),
    Recursive,
    AlwaysAllocates,
    /// coro-cleanup has run on the coroutine's clones, but not yet on the caller.
    CleanedUp,
    TooLarge {
        size: u64,
        limit: u64,
    },
    OverAligned {
        align: u64,
    },
    BeforeOwnFrame,
    NeverDestroyed {
        escape: Option<Escape>,
    },
    /// The caller destroys this very handle, but coro-devirt has not made that a direct call.
    IndirectDestroy {
        destroy: Site,
    },
    /// A `phi` or a `select` mixes the handle with others.
    Merged,
    /// `fork` is the branch at which the path to `exit` leaves those that destroy the frame.
    OutlivesReturn {
        exit: Box<Site>,
        fork: Option<Origin>,
        escape: Option<Escape>,
    },
    OutlivesException {
        exit: Box<Site>,
        escape: Escape,
    },
    AliveInNextRound,
    TooMany,
    GrowsCaller {
        size: u64,
        suspend: Site,
    },
    NoStack(NoStack),
}

impl fmt::Display for NotElided {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            NotElided::RampNotInlined(None) => write!(f, "its ramp is not inlined here"),
            NotElided::RampNotInlined(Some(why)) => write!(f, "its ramp is not inlined here, as {why}"),
            NotElided::Recursive => write!(f, "it is recursive, so it is not split yet and its frame has no size"),
            NotElided::CleanedUp => write!(f, "coro-cleanup has already made its clones free it in any case"),
            NotElided::AlwaysAllocates => write!(f, "it allocates without asking `coro.alloc` whether it has to"),
            NotElided::TooLarge { size, limit } => {
                write!(f, "it has {size} bytes, and the limit for a local is {limit}")
            }
            NotElided::OverAligned { align } => {
                write!(f, "it is aligned to {align} bytes, which the caller's own frame may not be")
            }
            NotElided::BeforeOwnFrame => write!(f, "it is made before the caller's own frame exists"),
            NotElided::NeverDestroyed { escape: None } => write!(f, "the caller never destroys it"),
            NotElided::NeverDestroyed { escape: Some(escape) } => {
                write!(f, "its handle escapes {escape}, and no destroy in the caller is known to be of that handle")
            }
            NotElided::IndirectDestroy { destroy } => {
                write!(f, "it is destroyed {destroy}, but coro-devirt has not made that a direct call")
            }
            NotElided::Merged => write!(f, "its handle is mixed with others, so no destroy is known to be of this one"),
            NotElided::OutlivesReturn { exit, escape: None, .. } => {
                write!(f, "the caller can finish {exit} without having destroyed it")
            }
            NotElided::OutlivesReturn { exit, escape: Some(escape), .. } => {
                write!(f, "its handle escapes {escape}, and the caller can finish {exit} without having destroyed it")
            }
            NotElided::OutlivesException { exit, escape } => {
                write!(
                    f,
                    "its handle escapes {escape}, and an exception can leave the caller {exit} before it is destroyed"
                )
            }
            NotElided::GrowsCaller { size, suspend } => write!(
                f,
                "it is handed on and alive at the suspend {suspend}, so it would add up to {size} bytes to each frame \
                 of the caller, and the call does not ask for that with `coro_elide_safe`"
            ),
            NotElided::NoStack(why) => write!(f, "it {why}"),
            NotElided::TooMany => write!(f, "the caller has too many frames to follow one that lives so long"),
            NotElided::AliveInNextRound => write!(f, "a loop can make the next one before this one is destroyed"),
        }
    }
}
