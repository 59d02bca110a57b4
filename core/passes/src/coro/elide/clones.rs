//! The resume and destroy functions for an elided frame, which must not free it.
//!
//! A coroutine asks `coro.free` for the memory to free, and null means that there is none. A clone serves frames on the
//! heap too, so an elided frame gets a copy of the clone in which the answer is always null:
//!
//! ```text
//! @count.destroy:                                                 @count.cleanup:
//!   %dead = call ptr @llvm.coro.free(token none, ptr %frame)
//!   call void @free(ptr %dead)                                      call void @free(ptr null)
//! ```
//!
//! The resume function needs such a copy too, if the coroutine can run off its end without a final suspend.

use super::ramps::{Clones, InlinedRamp};
use crate::{Choice, PassContext};
use coroscope_ir::analysis::frees_given_frame;
use coroscope_ir::frame::CloneRole;
use coroscope_ir::{Function, Patch, Symbol, Value};

/// Whether the copies can still be made. Once coro-cleanup has run on a clone, nothing tells its `free` from any other.
pub(super) fn are_possible(context: &PassContext, ramp: &InlinedRamp) -> bool {
    let (splits, Clones { resume, destroy }) = (&context.shared.splits, ramp.clones);
    splits.elided_clones.contains_key(&ramp.table)
        || ![resume, destroy].iter().any(|it| splits.always_free.contains(it))
}

/// All elided frames of one coroutine share these clones, which are made when the first frame needs them.
pub(super) fn for_elided_frame(context: &mut PassContext, ramp: &InlinedRamp) -> Clones {
    if let Some(&clones) = context.shared.splits.elided_clones.get(&ramp.table) {
        return clones;
    }
    let coroutine = &ramp.frame.function;
    let clones = Clones {
        resume: without_free(context, ramp.clones.resume, &format!("{coroutine}.resume.elided")),
        destroy: without_free(context, ramp.clones.destroy, &format!("{coroutine}.cleanup")),
    };
    context.shared.splits.elided_clones.insert(ramp.table, clones);
    clones
}

/// A copy of `clone` in which `coro.free` gives null, or `clone` itself if it never frees its frame.
fn without_free(context: &mut PassContext, clone: Symbol, name: &str) -> Symbol {
    let Some(original) = context.module.function(clone) else { return clone };
    let mut patch = Patch::default();
    for (inst, data) in original.instructions() {
        if frees_given_frame(original, data) {
            patch.replace(inst, Value::NULL);
        }
    }
    if patch.is_empty() {
        return clone;
    }
    let mut copy = Function::clone(original);
    patch.apply(&mut copy);
    let symbol = context.module.fresh_symbol(name);
    copy.header.name = context.module.symbol_name(symbol).clone();
    let choice = Choice::Clone { symbol, name: copy.name().clone(), role: CloneRole::Elided };
    context.decide(clone, copy.header.origin, choice);
    context.set(symbol, copy);
    symbol
}
