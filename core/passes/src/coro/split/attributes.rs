//! Keeps only the attributes that stay true once a coroutine is split.
//!
//! An attribute promises something about one call. `captures(none)` says that the coroutine keeps no copy of `%p` once
//! it has finished. But its ramp returns at the first suspend, with `%p` saved in the frame, and a caller that still
//! believed the promise would take its own local for unchanged by a later resume.
//!
//! ```llvm
//! ; captures.ll, as written
//! define ptr @f(ptr captures(none) %p) presplitcoroutine {
//!
//! ; captures.ll, after coro-split
//! define ptr @f(ptr %p) {
//!   store ptr %p, ptr %p.slot
//! ```
//!
//! So the ramp and each clone keep only the promises that their own body bears out. [`calls`](super::calls) does the
//! same for the calls of the ramp.

use crate::PassContext;
use crate::remark::RemarkKind;
use coroscope_ir::AttrKind::*;
use coroscope_ir::analysis::{Abi, Pointers, block_order, hands_over, lets_exception_out};
use coroscope_ir::*;

/// These describe the whole coroutine. They hold neither for the ramp nor for a clone, each of which returns, and
/// writes the frame.
pub const WHOLE_COROUTINE_ONLY: &[AttrKind] =
    &[PresplitCoroutine, NoReturn, Memory, Speculatable, NoRecurse, NoCreateUndefOrPoison];

/// These describe the call that starts the coroutine. A clone has other parameters, frees a frame that is older than
/// its own call, and may hand control to any other coroutine.
pub const RAMP_ONLY: &[AttrKind] =
    &[AlwaysInline, AllocSize, AllocKind, NoFree, WillReturn, NoSync, NoCallback, Naked, ReturnsTwice, JumpTable];

/// These cover only the coroutine's own code, and not another's that it hands control to within the ramp's call.
pub(super) const OWN_CODE_ONLY: [AttrKind; 4] = [NoFree, WillReturn, NoSync, NoCallback];

/// The attributes of a parameter that say what the function does with it. The others describe the argument as it
/// arrives, and stay true.
pub(super) const PROMISES: [AttrKind; 10] =
    [Captures, ReadNone, ReadOnly, WriteOnly, DeadOnReturn, DeadOnUnwind, NoAlias, Initializes, Returned, NoFree];

/// The module must still hold the coroutine under `symbol`.
pub fn revise_ramp(context: &mut PassContext, symbol: Symbol, ramp: &mut Function, abi: Abi) {
    let hands_over = hands_over(context.module.function(symbol).expect("the coroutine is not replaced yet"));
    // Under the other ABIs, the split decides what the ramp returns.
    let role = Role { keeps_result: abi == Abi::Switch, runs_other_code: hands_over };
    for (index, attribute) in drop_broken_promises(context.module, ramp, role) {
        let param = ramp.value_name(Value::Param(index as u32)).into();
        context.remark(symbol, ramp.params[index].origin, RemarkKind::DroppedAttribute { param, attribute });
    }
    if !role.keeps_result {
        *ramp.attrs.function_mut() = ramp.attrs.function().without(&[AllocSize, AllocKind]);
    }
    if hands_over {
        *ramp.attrs.function_mut() = ramp.attrs.function().without(&OWN_CODE_ONLY);
        drop_broken_nounwind(context.module, ramp);
    }
}

pub fn revise_clone(module: &Module, clone: &mut Function) {
    drop_broken_promises(module, clone, Role { keeps_result: false, runs_other_code: true });
    // Clang marks a `noexcept` coroutine `nounwind`, and yet an exception may leave it once it has been resumed.
    drop_broken_nounwind(module, clone);
}

/// How a ramp or a clone departs from what the attributes were written for.
#[derive(Clone, Copy)]
struct Role {
    /// Whether it returns what the coroutine returned.
    keeps_result: bool,
    runs_other_code: bool,
}

fn drop_broken_nounwind(module: &Module, function: &mut Function) {
    if function.has(NoUnwind) && lets_exception_out(module, function) {
        *function.attrs.function_mut() = function.attrs.function().without(&[NoUnwind]);
    }
}

/// Returns each attribute that it dropped, with the index of its parameter.
fn drop_broken_promises(module: &Module, function: &mut Function, role: Role) -> Vec<(usize, AttrKind)> {
    let mut promises = Vec::new();
    for index in 0..function.params.len() {
        let made = PROMISES.into_iter().filter(|&kind| function.attrs.param(index).has(kind));
        promises.extend(made.map(|kind| (index, kind)));
    }
    if promises.is_empty() {
        return Vec::new();
    }
    let pointers = Pointers::new(module, function, &block_order(function));
    let is_broken = |&(index, kind): &(usize, AttrKind)| {
        let effect = pointers.effect_on(Value::Param(index as u32));
        match kind {
            Captures => effect.captures,
            DeadOnReturn => effect.captures || effect.writes,
            NoFree => role.runs_other_code && effect.writes,
            DeadOnUnwind => effect.captures && !function.attrs.param(index).has(StructRet),
            ReadNone => effect.reads || effect.writes,
            ReadOnly => effect.writes,
            WriteOnly => effect.reads,
            Returned => !role.keeps_result,
            // That leaves `noalias` and `initializes`. Others may use the memory while the coroutine is suspended, and
            // the coroutine's first write may come after that.
            _ => true,
        }
    };
    let broken: Vec<_> = promises.into_iter().filter(is_broken).collect();
    for &(index, kind) in &broken {
        *function.attrs.param_mut(index) = function.attrs.param(index).without(&[kind]);
    }
    broken
}
