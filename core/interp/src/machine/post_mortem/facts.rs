//! What a post-mortem finds. These are only facts: `coroscope-explain` names the mistake and chooses the words.

use crate::{Call, ThreadId};
use coroscope_ir::debug_info::{Type, Variable};
use coroscope_ir::{AttrKind, Name, Origin};

/// The activations of one moment, innermost first, with those of the library. It is empty if it is not known.
pub type Stack = Vec<Call>;

#[derive(Debug)]
pub enum Fault {
    Dangling(Box<Dangling>),
    Handle(Box<StaleHandle>),
    /// A use of a pointer that is wrong although nothing has died.
    Pointer(Use, Flaw, Option<Object>),
    FrameAlignment(FrameAlignment),
    FullStack(Nesting),
    /// With every thread, oldest first.
    Deadlock(Vec<Blocked>),
    /// A C++ coroutine came to its final suspend without a `co_return`. This is the last thing that it ran.
    NoReturn(Option<Origin>),
    /// The text says which value is uninitialised or poison.
    Unset(String),
    Unreachable,
    /// An attribute of this kind is false.
    Broken(AttrKind),
    BadAddress(BadAddress),
    Other,
}

/// A C++ program passes or returns an address that it has promised not to.
#[derive(Clone, Copy, Debug)]
pub struct BadAddress {
    /// Its place among the arguments of the IR. A result has none.
    pub argument: Option<usize>,
    /// If not, it is misaligned.
    pub is_null: bool,
    /// Whether it is surely a reference or `this`. A reference to a function or to an incomplete type is not known as one.
    pub is_reference: bool,
}

/// What the program tried to do with a pointer or a handle.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Use {
    Read,
    Write,
    /// To pass or return it as a reference, or as `this`.
    Refer,
    Free,
    Resume,
    Destroy,
    AskIfDone,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Null,
    /// It belongs to no allocation.
    Wild,
    OutOfBounds {
        offset: i64,
    },
    Misaligned,
    ReadOnly,
    /// It is not the start of memory from the heap, and so cannot be freed.
    NotFreeable,
}

/// One allocation.
#[derive(Clone, Copy, Debug)]
pub struct Object {
    pub storage: Storage,
    /// Its `alloca` or its global, which leads to its variable, or else the call that allocated it.
    pub origin: Origin,
    pub size: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    Static,
    Local,
    Heap,
}

/// A use of an object that has died.
#[derive(Debug)]
pub struct Dangling {
    pub attempt: Use,
    pub object: Object,
    pub made: Stack,
    pub died: Stack,
    pub death: Death,
    /// The object whose destructor freed it.
    pub owner: Option<Object>,
    /// The variables that still lead to it or to its owner, in the coroutines that are running and in those that
    /// called them. The oldest coroutine comes first.
    pub holders: Vec<Holder>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Death {
    /// Its lifetime ended while its function went on.
    OutOfScope,
    /// Its function returned, or was left by an exception.
    Returned,
    /// It was a coroutine's, and the frame was freed.
    WithFrame,
    /// It was thread-local, and its thread ended.
    WithThread,
    Freed,
}

/// A variable of a coroutine that leads to a dead object.
#[derive(Debug)]
pub struct Holder {
    pub coroutine: Name,
    pub called_at: Origin,
    /// Whether the object was still alive when the coroutine was called.
    pub is_older_than_death: bool,
    pub variable: Variable,
    /// If not, the variable points to a live object, and a field of that leads on to the dead one.
    pub is_direct: bool,
    /// That field, or else the field of the dead object that was used.
    pub field: Option<(Name, Type)>,
}

/// A use of a coroutine that is in no state for it.
#[derive(Debug)]
pub struct StaleHandle {
    pub attempt: Use,
    pub coroutine: Name,
    pub state: CoroutineState,
    /// Its innermost activation is the coroutine's own.
    pub made: Stack,
    /// When it was destroyed, or else when it came to its end.
    pub ended: Stack,
    /// The promise's `final_suspend`, if the coroutine got as far as to call it.
    pub final_suspend: Option<Name>,
    /// The object that destroyed it, and the one that uses it now.
    pub destroyer: Option<HandleOwner>,
    pub user: Option<HandleOwner>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CoroutineState {
    Running,
    AtFinalSuspend,
    Destroyed,
    /// It freed its frame without being told to.
    FreedItself,
}

/// An object that has a coroutine's handle as a member, and one of whose member functions is using it.
#[derive(Debug)]
pub struct HandleOwner {
    pub class: Type,
    /// The allocation that it is, or is a part of.
    pub within: Object,
    pub is_in_destructor: bool,
    /// Where its handle is, which tells it from other owners.
    pub address: u64,
    /// How much work the run had done when the handle was put there, and the stack of that moment.
    pub filled: Option<(u64, Stack)>,
}

/// A frame's memory is less aligned than the frame needs.
#[derive(Debug)]
pub struct FrameAlignment {
    pub needed: u64,
    pub given: u64,
    /// The locals in the frame that need all of that alignment.
    pub locals: Vec<Origin>,
    /// The function that was asked for the memory.
    pub allocator: Option<Name>,
}

/// What fills a full stack.
#[derive(Debug)]
pub struct Nesting {
    pub depth: usize,
    /// How many of the activations are resumed coroutines.
    pub resumes: usize,
    /// Whether one coroutine is among them more than once.
    pub has_repeats: bool,
}

/// A thread that can never go on.
#[derive(Debug)]
pub struct Blocked {
    pub thread: ThreadId,
    /// Such as `for thread 2 to end`.
    pub waits: String,
    pub stack: Stack,
}

/// The coroutines from one call that were left at one suspend, when the program had returned from `main`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Unfinished {
    pub coroutine: Name,
    pub called_at: Origin,
    pub suspend: Option<Origin>,
    pub is_at_final_suspend: bool,
    pub count: usize,
    /// The innermost calls that destroyed the first of them. Without these, the frames were never freed.
    pub destroyed: Option<Stack>,
}
