//! What can happen in a run, in terms that are above the IR. Values are text already, since memory moves on.

use crate::Stream;
use coroscope_ir::Origin;
use coroscope_ir::debug_info::{ConstructKind, Variable};
use std::rc::Rc;

/// A call of a coroutine, such as `square #2`. All code outside coroutines is `main`.
pub type Actor = Rc<str>;

#[derive(Clone, Debug)]
pub struct Occurrence {
    /// The machine's steps once it has happened. They never decrease from one occurrence to the next.
    pub step: u64,
    pub actor: Actor,
    pub origin: Origin,
    pub action: Action,
}

/// The language whose steps are told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Dialect {
    Cpp,
    Coro,
    Mlir,
    Llvm,
}

#[derive(Clone, Debug)]
pub enum Action {
    /// The actor calls a coroutine. Arguments are missing where nothing describes them.
    Call {
        callee: Actor,
        arguments: Option<String>,
        construct: Option<ConstructKind>,
        is_tail: bool,
    },
    Allocate {
        bytes: u64,
        storage: Storage,
    },
    CopyParameter(Variable),
    /// A call that C++ makes for the coroutine.
    Hook {
        hook: Hook,
        arguments: Option<String>,
        result: Option<String>,
    },
    /// `await_suspend`. If other things happen during the call, its start and its return are told apart.
    AwaitSuspend {
        is_return: bool,
        next: Option<Next>,
    },
    /// `value` is what it yields, and `back_to` is who called or resumed it.
    Suspend {
        is_final: bool,
        value: Option<String>,
        back_to: Actor,
    },
    /// The origin is the suspend at which it stood. `at` is where `by` stands, and `through` is the function that does
    /// it for `by`, if that is another.
    Resume {
        is_destroy: bool,
        by: Actor,
        at: Origin,
        through: Option<String>,
        is_transfer: bool,
    },
    /// The body of a coroutine is over. C++ has hooks for that.
    Return(Option<String>),
    Defer,
    /// A value or a type, if that is known.
    Throw(Option<String>),
    Rethrow,
    Catch,
    /// An exception leaves the coroutine.
    Unwind {
        back_to: Actor,
    },
    Free {
        bytes: u64,
        storage: Storage,
    },
    Print(Stream, Vec<u8>),
    Async(Async),
}

/// Where a frame lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Storage {
    /// In a block that was allocated for it.
    Heap,
    Elided,
    /// In memory that the coroutine got in another way, as from an arena.
    Supplied,
    Buffer,
    Context,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hook {
    /// A function that the standard names, such as `await_ready`.
    Named(&'static str),
    ConstructPromise,
    DestroyPromise,
    Destructor(Option<Variable>),
}

/// What follows from the result of `await_suspend`.
#[derive(Clone, Debug)]
pub enum Next {
    /// Control goes back to whoever called or resumed the coroutine.
    Back { result: Option<&'static str>, to: Actor },
    /// It returned `false`.
    GoOn,
    /// It returned a handle, which may be of no live coroutine.
    Transfer(Option<Actor>),
}

/// A call of MLIR's async runtime. Tokens, values and groups are named as in "the token of f #1".
#[derive(Clone, Debug)]
pub enum Async {
    Enqueue,
    /// A coroutine suspends, and a function blocks.
    Await {
        object: Rc<str>,
        blocks: bool,
    },
    Unblock {
        object: Rc<str>,
    },
    Ready {
        object: Rc<str>,
        value: Option<String>,
    },
    Fail {
        object: Rc<str>,
    },
    Join {
        object: Rc<str>,
        group: Rc<str>,
    },
}
