//! The passes that turn coroutines into plain functions.
//!
//! A front end writes a coroutine as one function, and calls intrinsics to mark what is special about it:
//!
//! | Intrinsic      | Marks                                                                                         |
//! |----------------|-----------------------------------------------------------------------------------------------|
//! | `coro.id`      | The function as a coroutine. Each ABI has an id of its own                                    |
//! | `coro.begin`   | Where the *frame* starts to exist: the memory that outlives a suspend. It gives the *handle*  |
//! | `coro.save`    | Where the coroutine starts to count as suspended, so that others may resume or destroy it     |
//! | `coro.suspend` | Where control goes back to the caller, and where it comes in again                            |
//! | `coro.free`    | Where the frame is about to be freed                                                          |
//! | `coro.end`     | Where a resumed coroutine returns. What follows runs only in the first call                   |
//!
//! Three passes lower these, in this order:
//!
//! 1. `early` lowers what callers do with a handle, such as resuming the coroutine.
//! 2. `split` builds the frame and cuts the coroutine into several functions. **Start reading there.**
//! 3. `cleanup` lowers the intrinsics that were left for the optimiser.
//!
//! `elide` is that optimiser's part: it moves a frame from the heap to its caller's stack. `unwind` and `dead_final`
//! protect the path that an exception takes out of a coroutine. The other modules are helpers that these share.
//!
//! An example that begins with a line such as `; count.ll, after step 1` quotes a program in `tests/examples`. It
//! leaves out the lines that do not matter, and `…` stands for part of a line. A test holds each example to what the
//! passes really do.

mod allocator;
mod async_pointer;
mod cleanup;
mod dead_final;
mod early;
mod elide;
mod handle;
mod landmarks;
mod replace;
mod split;
mod unwind;

pub use dead_final::keep_final_suspends;
pub use early::set_markers;
pub(crate) use split::RampCalls;
pub use split::{SplitStep, Step, size_without, state_machine};
pub use unwind::AWAITER_FLAG;

pub(crate) use cleanup::cleanup;
pub(crate) use early::early;
pub(crate) use elide::{SplitCoroutines, devirtualise, elide, note_not_inlined};
pub(crate) use split::split;
pub(crate) use unwind::{make_explicit, unwind};
