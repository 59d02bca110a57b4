//! The loop that `coro-early` and `coro-cleanup` share: it replaces calls of intrinsics, each by a few instructions.

use crate::PassContext;
use crate::remark::RemarkKind;
use coroscope_ir::{Function, Inst, InstData, Intrinsic, Patch, Symbol, Value};

/// What takes the place of one call.
pub struct Replacement {
    /// If the call was an `invoke`, the last of these instructions takes over its edges.
    pub insts: Vec<Inst>,
    /// The value that the call's users get.
    pub result: Value,
    /// Ends the remark "`coro.done` becomes …".
    pub description: &'static str,
}

pub fn has_coroutine_intrinsics(function: &Function) -> bool {
    function.instructions().any(|(_, data)| coroutine_intrinsic(data).is_some())
}

/// Asks `lower` about each call of a coroutine intrinsic, and replaces the calls for which it has an answer. Returns
/// whether the function changed.
pub fn replace_intrinsics(
    context: &mut PassContext,
    symbol: Symbol,
    function: &mut Function,
    mut lower: impl FnMut(&mut PassContext, &mut Function, &InstData) -> Option<Replacement>,
) -> bool {
    let calls: Vec<_> =
        function.instructions().filter_map(|(inst, data)| Some((inst, coroutine_intrinsic(data)?))).collect();
    let mut patch = Patch::default();
    for (inst, intrinsic) in calls {
        let call = function[inst].clone();
        let Some(Replacement { insts, result, description }) = lower(context, function, &call) else { continue };
        if let (Some(&last), Some(edges)) = (insts.last(), call.as_invoke()) {
            function[last].set_invoke(edges);
        }
        insts.iter().for_each(|&new| function[new].blame = call.blame);
        patch.insert_before(inst, insts);
        patch.replace(inst, result);
        context.remark(symbol, call.origin, RemarkKind::Lowered { intrinsic, into: description });
    }
    let changed = !patch.is_empty();
    patch.apply(function);
    changed
}

fn coroutine_intrinsic(data: &InstData) -> Option<Intrinsic> {
    data.intrinsic().filter(|intrinsic| intrinsic.is_coroutine())
}
