//! coro-unwind: draws the edge that an unwinding `coro.end` only implies.
//!
//! A switch coroutine that an exception leaves is done, and destroying it runs the clean-ups behind its final
//! suspend. No edge in the IR says so, and an optimiser would feel free to break that path, or to delete the final
//! suspend once it sees that the body never ends. So each unwinding end becomes a final suspend of its own, which goes
//! on unwinding, and whose destroy path joins that of the real final suspend.
//!
//! ```llvm
//! ; throws.ll, as written
//! failed:
//!   %exception = landingpad { ptr, i32 } cleanup
//!   call void @llvm.coro.end(ptr null, i1 true, token none)
//!   resume { ptr, i32 } %exception
//!
//! ; throws.ll, after coro-unwind
//! failed:
//!   %exception = landingpad { ptr, i32 } cleanup
//!   %unwound = call i8 @llvm.coro.suspend(token none, i1 true)
//!   switch i8 %unwound, label %unwinding [ i8 1, label %destroy.unwound ]
//! unwinding:
//!   resume { ptr, i32 } %exception
//! destroy.unwound:
//!   br label %final.destroy
//! ```
//!
//! Every pass that rewrites bodies has this done first, so that no order of passes can lose the path.

use super::landmarks::{Landmarks, final_suspend, unwinding_ends};
use super::split::{Outcome, add_outcome_blocks};
use crate::PassContext;
use crate::remark::RemarkKind;
use coroscope_ir::analysis::{Cfg, unbuilt_cleanups};
use coroscope_ir::transform::ssa::restore_dominance;
use coroscope_ir::transform::tidy;
use coroscope_ir::*;
use rustc_hash::FxHashSet;

pub fn unwind(context: &mut PassContext, symbol: Symbol) {
    if let Err(end) = make_explicit(context, symbol) {
        context.remark(symbol, end, RemarkKind::NoUnwindEdge);
    }
}

/// Draws the edges, if any are missing.
///
/// # Errors
/// A coroutine without a final suspend is destroyed from whichever suspend it passed last, which no single edge can
/// say. Such a coroutine must stay as it is until the split. The error is the origin of its unwinding end.
pub fn make_explicit(context: &mut PassContext, symbol: Symbol) -> Result<(), Origin> {
    let Some(function) = context.module.function(symbol) else { return Ok(()) };
    if !function.has(AttrKind::PresplitCoroutine) || unwinding_ends(function).next().is_none() {
        return Ok(());
    }
    let mut function = Function::clone(function);
    tidy::unreachable_blocks(&mut function);
    let Some(landmarks) = Landmarks::of(&function) else { return Ok(()) };
    let cfg = Cfg::new(&function);
    let ends = landmarks.unwinding_ends_with_frame(&function, &cfg);
    if ends.is_empty() {
        return Ok(());
    }
    if final_suspend(&function).is_none() {
        let after_suspend = cfg.after(function.calls_of(Intrinsic::CoroSuspend).map(|suspend| cfg.block_of(suspend)));
        return match ends.into_iter().find(|&end| after_suspend.contains(&cfg.block_of(end))) {
            Some(end) => Err(function[end].origin),
            None => Ok(()),
        };
    }
    if let Some(function) = with_explicit_edges(context, symbol, function) {
        context.set(symbol, function);
    }
    Ok(())
}

/// The coroutine with its edges drawn, or `None` if there is no edge to draw.
pub fn with_explicit_edges(context: &mut PassContext, symbol: Symbol, mut function: Function) -> Option<Function> {
    let landmarks = Landmarks::of(&function)?;
    let final_suspend = final_suspend(&function)?;
    let first_new = Inst::from_u32(function.insts.len() as u32);
    let mut skipped = unbuilt_cleanups(&function);
    add_outcome_blocks(context.module, &mut function, &[final_suspend], |name, _| format!("final.{name}"));

    let cfg = Cfg::new(&function);
    let destroy = Outcome::Destroy.block(&function, cfg.block_of(final_suspend));
    let ends = landmarks.unwinding_ends_with_frame(&function, &cfg);
    if ends.is_empty() {
        return None;
    }
    skipped.retain(|&call| cfg.is_placed(call));
    for &end in &ends {
        context.remark(symbol, function[end].origin, RemarkKind::UnwindEdge { skipped_calls: skipped.len() });
    }

    let mut builder = Builder::new(context.module, &mut function, Origin::default());
    let unwound = replace_by_final_suspends(&mut builder, &ends, destroy);
    if !skipped.is_empty() {
        skip_when_unwound(&mut builder, landmarks.begin, unwound, &skipped);
    }
    restore_dominance(&mut builder);
    tidy::trivial_phis(&mut function, |phi| phi >= first_new);
    Some(function)
}

/// Turns each of the `ends` into a final suspend. Returns the block through which those suspends reach `destroy`.
fn replace_by_final_suspends(builder: &mut Builder, ends: &[Inst], destroy: Block) -> Block {
    let is_end: FxHashSet<Inst> = ends.iter().copied().collect();
    let block_after = builder.function.split_after(|_, inst| is_end.contains(&inst).then(|| "unwinding".into()));
    let cfg = Cfg::new(builder.function);
    builder.origin = builder.function[ends[0]].origin;
    let unwound = builder.function.append_block("destroy.unwound", builder.origin);
    builder.jump(destroy);
    builder.append_to(unwound);
    for &end in ends {
        let point = cfg.point(end);
        builder.origin = builder.function[end].origin;
        builder.function[point.block].insts.truncate(point.index as usize);
        let (save, is_final) = (Value::NONE, Value::TRUE);
        let suspend = builder.intrinsic("unwound", Intrinsic::CoroSuspend, Type::I8, [save, is_final]);
        builder.function.move_lines(end, &[suspend]);
        builder.switch(suspend.into(), block_after[&end], [(Outcome::Destroy.value(), unwound)]);
        builder.append_to(point.block);
    }
    unwound
}

/// The name of the flag that says whether the final awaiter was built.
pub const AWAITER_FLAG: &str = "awaiter.built";

/// The destroy path of the final suspend destroys the final awaiter, which was never built if an exception came first.
/// So each of these `calls` is guarded by a flag, which the way through the block `unwound` clears.
fn skip_when_unwound(builder: &mut Builder, begin: Inst, unwound: Block, calls: &[Inst]) {
    let mut patch = Patch::default();
    let flag = builder.alloca(AWAITER_FLAG, Type::I1, 1).into();
    patch.insert_before(builder.function.first_movable(builder.function.entry()), builder.take());
    builder.store(Value::TRUE, flag);
    patch.insert_after(begin, builder.take());
    builder.store(Value::FALSE, flag);
    patch.insert_before(builder.function.terminator(unwound), builder.take());
    let mut conditions = Vec::new();
    for &call in calls {
        conditions.push(builder.load("built", Type::I1, flag));
        let test = builder.take();
        builder.function.move_lines(call, &test);
        patch.insert_before(call, test);
    }
    let function = &mut *builder.function;
    patch.apply(function);

    // Each call gets a block of its own, so that a branch can go round it.
    tidy::own_normal_blocks(function, |_| true);
    function.split_after(|function, inst| {
        let ends_block = conditions.contains(&inst.into()) || (calls.contains(&inst) && !function[inst].is_invoke());
        ends_block.then(|| "awaiter.cleanup".into())
    });
    let cfg = Cfg::new(function);
    for (&call, condition) in calls.iter().zip(conditions) {
        let guarded = cfg.block_of(call);
        let after = match function[call].as_invoke() {
            Some(invoke) => invoke.normal,
            None => view::Jump::of(&function[function.terminator(guarded)]).target,
        };
        let guard = function.terminator(cfg.predecessors(guarded)[0]);
        function[guard].set_branch(view::Branch { condition, if_true: guarded, if_false: after });
    }
}
