//! coro-split: turns a coroutine into a state machine, which is made of a frame and a few plain functions.
//!
//! A function's registers and stack are gone once it returns, and to suspend, a coroutine must return. So all that it
//! needs afterwards is kept in its *frame*. The coroutine's own function becomes the *ramp*, which sets up the frame
//! and runs to the first suspend. The code after the suspends is copied into *clones*, which are called later.
//!
//! This comment describes the switch ABI, which C++ uses. Three more ABIs go through the same steps, and `abi` holds
//! all that is special to each.
//!
//! # The frame
//!
//! ```text
//! ┌────────────────┬─────────────────┬──────────────────┬─────────────────────────────────────────┐
//! │ resume pointer │ destroy pointer │ promise (if any) │ values, locals and index, as they fit   │
//! └────────────────┴─────────────────┴──────────────────┴─────────────────────────────────────────┘
//! ```
//!
//! The two pointers lead to the clones `f.resume` and `f.destroy`. The suspends are numbered from 0, and the *index*
//! says at which of them the coroutine stands. The other fields are the values, parameters included, and the locals
//! that are needed after a suspend. They and the index are placed by falling alignment.
//!
//! # The states
//!
//! | State                   | Resume pointer | Index       | Calling `f.resume` | Calling `f.destroy`            |
//! |-------------------------|----------------|-------------|--------------------|--------------------------------|
//! | Running                 | `f.resume`     | Out of date | Undefined          | Undefined                      |
//! | At suspend N            | `f.resume`     | N           | Goes on from N     | Runs the clean-up code of N    |
//! | At the final suspend, F | null           | F           | Undefined          | Runs the clean-up code of F    |
//! | Left by an exception    | null           | F           | Undefined          | The same; see `coro::unwind`   |
//!
//! `coro.done` tests the resume pointer for null. There is no state "not started", since the ramp runs at once. A
//! coroutine that seems to start lazily has a suspend as its first act. Nor is there a state "destroyed", since the
//! clean-up code frees the frame.
//!
//! # An example
//!
//! This coroutine prints a number, suspends, prints the next number and stops at its final suspend. `coro.suspend`
//! returns up to twice: with -1 as the coroutine suspends, and later with 0 if it is resumed or 1 if it is destroyed.
//! The files that the comments quote, such as `count.ll`, are in `tests/examples`.
//!
//! ```llvm
//! ; count.ll, as written
//! define ptr @count(i32 %first) presplitcoroutine {
//! entry:
//!   %id = call token @llvm.coro.id(…)
//!   %size = call i64 @llvm.coro.size.i64()
//!   %memory = call ptr @malloc(i64 %size)
//!   %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
//!   %second = add i32 %first, 1
//!   call void @print(i32 %first)
//!   %how = call i8 @llvm.coro.suspend(token none, i1 false)
//!   switch i8 %how, label %exit [ i8 0, label %again i8 1, label %cleanup ]
//! again:
//!   call void @print(i32 %second)
//!   %last = call i8 @llvm.coro.suspend(token none, i1 true)        ; `true` makes it the final suspend
//!   switch i8 %last, label %exit [ i8 1, label %cleanup ]
//! cleanup:
//!   call void @free(ptr %handle)
//!   br label %exit
//! exit:
//!   call void @llvm.coro.end(ptr %handle, i1 false, token none)
//!   ret ptr %handle
//! }
//! ```
//!
//! Only `%second` is set before a suspend and used after it, so only `%second` gets a slot in the frame. Below, each
//! `%….slot` is the frame's address plus a constant, and the jumps from one block to the next are left out.
//!
//! ```llvm
//! ; count.ll, after coro-split
//! define ptr @count(i32 %first) {                                  ; the ramp
//!   %memory = call ptr @malloc(i64 24)
//!   %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
//!   store ptr @count.resume, ptr %resume.slot
//!   store ptr @count.destroy, ptr %destroy.slot
//!   %second = add i32 %first, 1
//!   store i32 %second, ptr %second.slot                            ; a spill
//!   call void @print(i32 %first)
//!   store i8 0, ptr %index.slot                                    ; "at suspend 0"
//!   ret ptr %handle
//! }
//!
//! define internal fastcc void @count.resume(ptr … %frame) {
//!   %index = load i8, ptr %index.slot
//!   switch i8 %index, label %never [ i8 0, label %resume.0 ]
//! resume.0:
//!   %second.reload = load i32, ptr %second.slot                    ; a reload
//!   call void @print(i32 %second.reload)
//!   store ptr null, ptr %resume.slot                               ; "at the final suspend"
//!   store i8 1, ptr %index.slot
//!   ret void
//! }
//!
//! define internal fastcc void @count.destroy(ptr … %frame) {
//!   %index = load i8, ptr %index.slot
//!   switch i8 %index, label %never [ i8 0, label %destroy.0 i8 1, label %destroy.1 ]
//! destroy.0:
//! destroy.1:
//!   call void @free(ptr %frame)
//!   ret void
//! }
//! ```
//!
//! # How to read on
//!
//! Read `shape`, which defines the terms that all steps use, and then the five steps of [`split_coroutine`]:
//! `suspend_points`, `crossing`, `frame`, `spills` and `clones`. Each is a folder, whose `mod.rs` has the idea and
//! whose other files have the details and the rare cases.

// The five steps.
mod clones;
mod crossing;
mod frame;
mod spills;
mod suspend_points;

// What the steps work with.
mod abi;
mod limits;
mod search;
mod shape;

// What happens around the steps.
mod attributes;
mod bugs;
mod calls;
mod record;
pub mod state_machine;
mod variables;

pub(crate) use calls::RampCalls;
pub use frame::size_without;
pub use record::{SplitStep, Step};
pub(super) use suspend_points::{Outcome, add_outcome_blocks};

use crate::PassContext;
use coroscope_ir::analysis::{Abi, coroutine_id};
use coroscope_ir::diag::Diagnostic;
use coroscope_ir::transform::tidy;
use coroscope_ir::{AttrKind, Function, Inst, Symbol};

/// A verified coroutine that is not split yet, and has no unreachable block.
struct Coroutine {
    symbol: Symbol,
    function: Function,
    id: Inst,
    abi: Abi,
}

/// What each of the five steps found or made.
struct Split {
    prepared: suspend_points::Prepared,
    crossing: crossing::Crossing,
    frame: frame::FrameLayout,
    spilled: spills::Spilled,
    functions: clones::RampAndClones,
}

/// The pass. It runs on every function, since a call of a coroutine may have attributes that the split makes false.
pub fn split(context: &mut PassContext, symbol: Symbol) {
    calls::revise(context, symbol);
    let Some(coroutine) = find_coroutine(context, symbol) else { return };
    match split_coroutine(context, coroutine) {
        Ok(split) => record::commit(context, split),
        Err(why) => context.fail(why),
    }
}

/// The five steps. `with_bug` changes nothing, unless the user has asked to replay one of LLVM's old bugs.
fn split_coroutine(context: &mut PassContext, coroutine: Coroutine) -> Result<Split, Diagnostic> {
    let prepared = suspend_points::prepare(context, coroutine)?;
    let crossing = crossing::find(context.module, &prepared)?.with_bug(context.bug, &prepared);
    let frame = frame::lay_out(context, &prepared, &crossing)?;
    let spilled = spills::insert(context.module, &prepared, &crossing, &frame);
    let functions = clones::cut(context, &prepared, &frame, &spilled).with_bug(context.bug);
    Ok(Split { prepared, crossing, frame, spilled, functions })
}

/// Returns the function if it is a coroutine. A function that is marked as one, but reaches no `coro.id`, only loses
/// its marker.
fn find_coroutine(context: &mut PassContext, symbol: Symbol) -> Option<Coroutine> {
    let marked = context.module.function(symbol).filter(|function| function.has(AttrKind::PresplitCoroutine))?;
    let mut function = Function::clone(marked);
    tidy::unreachable_blocks(&mut function);
    let Some((id, abi)) = coroutine_id(&function) else {
        *function.attrs.function_mut() = function.attrs.function().without(&[AttrKind::PresplitCoroutine]);
        context.set(symbol, function);
        return None;
    };
    Some(Coroutine { symbol, function, id, abi })
}
