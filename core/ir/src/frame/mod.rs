//! The record of a coroutine's frame: what is in it, what is not, and why.
//!
//! `coro-split` makes a [`Frame`] for each coroutine. The command and the page show it, and the debugger reads a
//! frame's memory by it. The words for its reasons are in `coroscope-explain`.

mod variables;

pub use variables::{Fate, Held, Unslotted};

use crate::analysis::{Abi, Cfg};
use crate::{Function, Inst, Module, Name, Origin, Value};
use std::fmt;

/// A coroutine's frame, with the reason for each thing that is in it and for each local that is left out.
#[derive(Clone, Debug, PartialEq)]
pub struct Frame {
    pub function: Name,
    pub abi: Abi,
    pub size: u64,
    pub align: u64,
    pub home: Home,
    /// By offset.
    pub slots: Vec<Slot>,
    /// The coroutine's own variables that no slot holds, in the order of the table.
    pub unslotted: Vec<Unslotted>,
    /// False if the search for the slots' variables ran out of steps. A slot may then hold more than it lists.
    pub is_traced: bool,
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
pub struct Slot {
    /// The source variable if debug information names one, or else the value's name.
    pub name: Name,
    /// The name of the value or local that it holds.
    pub ir_name: Name,
    pub offset: u64,
    pub size: u64,
    /// The value or local that the slot holds; for the ABI's own slots, the coroutine's id.
    pub origin: Origin,
    /// That value or local, in the body that the frame was laid out for.
    pub holds: Option<Value>,
    pub reason: InFrame,
    /// What it holds at some suspend: the coroutine's own variables first, and the user's before the compiler's. There
    /// are several after a copy such as `b = a`, and none in the ABI's slots or for a part of an expression.
    pub variables: Vec<Held>,
}

/// A place that a reason points at.
#[derive(Clone, Debug, PartialEq)]
pub struct Site {
    /// In the body that was analysed. Its copies have the same origin.
    pub inst: Inst,
    pub origin: Origin,
    /// The block that it stood in before the split.
    pub block: Name,
    /// The line of the program that the IR was compiled from, by its debug information, as in "line 12".
    pub source_line: Option<String>,
}

/// Why something is in the frame.
#[derive(Clone, Debug, PartialEq)]
pub enum InFrame {
    ResumePointer,
    DestroyPointer,
    Index,
    Promise,
    /// A value that is set before a suspend and used after it. For a parameter, `defined` is `None`.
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

/// Why something stays out of the frame.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnStack {
    NoSuspendBeforeLastUse,
    MarkedOutside,
    UsedAfterEnd,
    SwiftError,
}

/// What a function that was cut from a coroutine is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CloneRole {
    Resume,
    Destroy,
    /// Goes on from the suspend of this number, under the retcon and async ABIs.
    Continuation {
        suspend: usize,
    },
    /// A copy of a resume or destroy function for an elided frame, which it must not free.
    Elided,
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

impl Site {
    pub fn of(module: &Module, function: &Function, cfg: &Cfg, inst: Inst) -> Site {
        let (origin, block) = (function[inst].origin, function[cfg.block_of(inst)].name.clone());
        let source_line = module.origins[origin].source_line.map(|line| module.debug_info.line_words(line));
        Site { inst, origin, block, source_line }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match &self.source_line {
            Some(line) => write!(f, "on source {line}"),
            None => write!(f, "in block `{}`", self.block),
        }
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
