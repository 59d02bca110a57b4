//! coro-elide: takes a coroutine's frame off the heap, and makes it a local of the caller.
//!
//! This is heap allocation elision, also known as HALO. It applies to switch coroutines, and only once the coroutine
//! has been split and its ramp has been inlined: only then is the frame's size known, and its whole life in view.
//!
//! The inlined ramp still has its `coro.id`, `coro.alloc` and `coro.begin`, and [`devirt`] has made each resume and
//! destroy of that handle a direct call:
//!
//! ```text
//!   %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @count.resumers)
//!   %needed = call i1 @llvm.coro.alloc(token %id)
//!   br i1 %needed, label %allocate, label %begin
//!   …
//!   %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
//!   store ptr @count.destroy, ptr %destroy.slot
//!   call fastcc void @count.resume(ptr %h)
//!   call fastcc void @count.destroy(ptr %h)
//!   ret void
//! ```
//!
//! Every way out of the caller destroys `%h` first, so an alloca can hold the frame:
//!
//! ```text
//!   %count.frame = alloca [24 x i8], align 8
//!   br i1 false, label %allocate, label %begin
//!   …
//!   call void @llvm.lifetime.start.p0(ptr %count.frame)
//!   store ptr @count.cleanup, ptr %destroy.slot
//!   call fastcc void @count.resume(ptr %count.frame)
//!   call fastcc void @count.cleanup(ptr %count.frame)
//!   call void @llvm.lifetime.end.p0(ptr %count.frame)
//!   ret void
//! ```
//!
//! `@count.cleanup` is a copy of `@count.destroy` that does not free the frame. The call of `malloc` in `%allocate` can
//! no longer be reached, and later passes remove it. If the caller is itself a coroutine, the alloca is a local like
//! any other: coro-split moves it into the caller's own frame if it is needed across a suspend.
//!
//! | File | Job |
//! |---|---|
//! | [`ramps`] | Finds the candidates: the inlined ramps |
//! | [`lifetime`] | Decides whether a frame dies before its caller |
//! | [`blame`] | Finds what to point the user at if it may not |
//! | [`clones`] | Makes the resume and destroy functions that do not free the frame |
//! | [`rewrite`] | Puts the alloca in the place of the heap |

mod blame;
mod clones;
mod devirt;
mod lifetime;
mod ramps;
mod rewrite;

pub(crate) use devirt::devirtualise;
pub(crate) use ramps::{SplitCoroutines, note_not_inlined, note_split};

use crate::opt::edit::edit;
use crate::opt::stack_budget::local_bytes;
use crate::remark::NotElided;
use crate::{Choice, PassContext};
use coroscope_ir::{AttrKind, Function, Intrinsic, Symbol, Value};
use lifetime::FrameLifetime;
use ramps::InlinedRamp;
use rewrite::Elision;

pub fn elide(context: &mut PassContext, symbol: Symbol) {
    let Some(caller) = context.module.function(symbol).cloned() else { return };
    explain_remaining_calls(context, symbol, &caller);

    let candidates = ramps::inlined_ramps(context, &caller);
    if candidates.is_empty() {
        return;
    }
    let mut verdicts = lifetime::analyse(context, &caller, &candidates);
    for (_, verdict) in candidates.iter().zip(&mut verdicts).filter(|(ramp, _)| !clones::are_possible(context, ramp)) {
        *verdict = Err(NotElided::CleanedUp);
    }
    charge_stack(context, symbol, &caller, &candidates, &mut verdicts);
    let elisions = commit(context, symbol, candidates, verdicts);
    if !elisions.is_empty() {
        edit(context, symbol, |edit| rewrite::elide_frames(edit, &elisions));
    }
}

/// The life of a frame that can be elided, or the reason why the frame stays on the heap.
type Verdict = Result<FrameLifetime, NotElided>;

/// Charges the stack budget for each frame that will lie on the caller's stack, and refuses a frame that exceeds it.
fn charge_stack(
    context: &mut PassContext,
    symbol: Symbol,
    caller: &Function,
    candidates: &[InlinedRamp],
    verdicts: &mut [Verdict],
) {
    let mut held = local_bytes(context.module, caller);
    for (ramp, verdict) in candidates.iter().zip(verdicts) {
        let Ok(lifetime) = verdict else { continue };
        let bytes = if lifetime.crosses_suspend { 0 } else { ramp.frame.size };
        if let Err(why) = context.shared.stack_budget.spend(symbol, &mut held, bytes) {
            *verdict = Err(NotElided::NoStack(why));
        }
    }
}

/// Records each verdict as a decision, and gives the frames that are elided, each with the clones that it needs.
fn commit(
    context: &mut PassContext,
    caller: Symbol,
    candidates: Vec<InlinedRamp>,
    verdicts: Vec<Verdict>,
) -> Vec<Elision> {
    let mut elisions = Vec::new();
    for (ramp, verdict) in candidates.into_iter().zip(verdicts) {
        let (call, calls, callee) = (ramp.call(), ramp.calls.clone(), ramp.frame.function.clone());
        let in_callers_frame = verdict.as_ref().is_ok_and(|lifetime| lifetime.crosses_suspend);
        let verdict = verdict.map(|FrameLifetime { destroys, .. }| {
            let clones = clones::for_elided_frame(context, &ramp);
            elisions.push(Elision { ramp, clones, destroys });
        });
        context.decide(caller, call, Choice::Elide { callee, calls, verdict, in_callers_frame });
    }
    elisions
}

/// A call of a coroutine that was not inlined is no candidate. This records why its frame stays on the heap.
fn explain_remaining_calls(context: &mut PassContext, symbol: Symbol, caller: &Function) {
    for (_, data) in caller.instructions() {
        let Some(target) = data.callee().and_then(Value::as_global) else { continue };
        let Some(callee) = context.module.function(target) else { continue };
        let why = if context.shared.splits.is_ramp(target) {
            NotElided::RampNotInlined(context.shared.splits.not_inlined.get(&(symbol, data.origin)).copied())
        } else if context.component.contains(&target) && is_unsplit_switch_coroutine(callee) {
            // Callees are split before their callers are optimised, unless the two are in one cycle of calls.
            NotElided::Recursive
        } else {
            continue;
        };
        let choice = Choice::Elide {
            callee: callee.name().clone(),
            calls: Vec::new(),
            verdict: Err(why),
            in_callers_frame: false,
        };
        context.decide(symbol, data.origin, choice);
    }
}

fn is_unsplit_switch_coroutine(function: &Function) -> bool {
    function.has(AttrKind::PresplitCoroutine) && function.calls_of(Intrinsic::CoroId).next().is_some()
}
