//! coro-unwind: draws the edge that an unwinding `coro.end` only implies.
//!
//! A switch coroutine that an exception leaves is done, and destroying it runs the clean-ups behind its final
//! suspend. No edge in the IR says so, and an optimiser would feel free to break that path. So each unwinding end
//! becomes a final suspend of its own, which goes on unwinding, and whose destroy path joins the real one's.

use super::prepare;
use crate::analysis::{Abi, Cfg, Use, Uses, coroutine_id, is_flagged, unbuilt_cleanups};
use crate::ir::*;
use crate::opt::ssa::{Versions, block_of_use};
use crate::opt::tidy;
use crate::pass::PassContext;
use crate::remark::RemarkKind;
use rustc_hash::FxHashSet;

pub fn unwind(context: &mut PassContext, symbol: Symbol) {
    let may_unwind =
        |function: &&std::rc::Rc<Function>| function.calls_of(Intrinsic::CoroEnd).any(|end| is_flagged(&function[end]));
    let Some(mut function) =
        context.module.function(symbol).filter(may_unwind).map(|function| Function::clone(function))
    else {
        return;
    };
    tidy::unreachable_blocks(&mut function);
    if let Some(function) = with_explicit_edges(context, symbol, function) {
        context.set(symbol, function);
    }
}

/// The unwinding ends at which the frame exists, and so must be left as done.
pub(super) fn ends_with_frame(function: &Function, cfg: &Cfg, id: Inst, begin: Inst) -> Vec<Inst> {
    let frees: Vec<_> = super::shape::own_frees(function, id, begin).collect();
    let has_frame = |end| cfg.precedes(begin, end) && !frees.iter().any(|&free| cfg.precedes(free, end));
    function.calls_of(Intrinsic::CoroEnd).filter(|&end| is_flagged(&function[end]) && has_frame(end)).collect()
}

/// `None` if there is no edge to draw.
pub(super) fn with_explicit_edges(
    context: &mut PassContext,
    symbol: Symbol,
    mut function: Function,
) -> Option<Function> {
    let (id, _) = coroutine_id(&function).filter(|&(_, abi)| abi == Abi::Switch)?;
    let begin = function.calls_of(Intrinsic::CoroBegin).find(|&begin| function[begin].args[0] == id.into())?;
    let last = function.calls_of(Intrinsic::CoroSuspend).find(|&suspend| is_flagged(&function[suspend]))?;
    let first_new = Inst::from_u32(function.insts.len() as u32);
    let skipped = unbuilt_cleanups(&function);
    prepare::route_suspends(context.module, &mut function, &[last], |name, _| format!("final.{name}"));

    let cfg = Cfg::new(&function);
    let destroy = *cfg.successors(cfg.block_of(last)).last()?;
    let (ends, cleanup) = (ends_with_frame(&function, &cfg, id, begin), cfg.after([destroy]));
    let suspends_again = function.calls_of(Intrinsic::CoroSuspend).any(|inst| cleanup.contains(&cfg.block_of(inst)));
    // An end that the clean-up itself can reach must not lead back into it.
    let ends: Vec<_> = ends.into_iter().filter(|&end| !cleanup.contains(&cfg.block_of(end))).collect();
    if ends.is_empty() || suspends_again {
        return None;
    }
    let skipped: Vec<_> = skipped.into_iter().filter(|&call| cfg.is_placed(call)).collect();
    for &end in &ends {
        context.remark(symbol, function[end].origin, RemarkKind::UnwindEdge { skipped_calls: skipped.len() });
    }

    let mut builder = Builder::new(context.module, &mut function, Origin::default());
    let unwound = suspend_at(&mut builder, &ends, destroy);
    if !skipped.is_empty() {
        skip_when_unwound(&mut builder, begin, unwound, &skipped);
    }
    restore_dominance(&mut builder, unwound);
    tidy::trivial_phis(&mut function, |phi| phi >= first_new);
    Some(function)
}

/// Gives the block through which the new suspends reach `destroy`.
fn suspend_at(builder: &mut Builder, ends: &[Inst], destroy: Block) -> Block {
    let is_end: FxHashSet<Inst> = ends.iter().copied().collect();
    let rests = builder.function.split_after(|_, inst| is_end.contains(&inst).then(|| "unwinding".into()));
    let cfg = Cfg::new(builder.function);
    builder.origin = builder.function[ends[0]].origin;
    let unwound = builder.function.append_block("destroy.unwound", builder.origin);
    builder.jump(destroy);
    builder.append_to(unwound);
    for end in ends {
        let point = cfg.point(*end);
        builder.origin = builder.function[*end].origin;
        builder.function[point.block].insts.truncate(point.index as usize);
        let suspend = builder.intrinsic("unwound", Intrinsic::CoroSuspend, Type::I8, [Value::NONE, Value::TRUE]);
        builder.switch(suspend.into(), rests[end], [(Value::Int(Type::I8, 1), unwound)]);
        builder.append_to(point.block);
    }
    unwound
}

/// Guards each call by a flag that the way through `unwound` clears.
fn skip_when_unwound(builder: &mut Builder, begin: Inst, unwound: Block, calls: &[Inst]) {
    let (mut patch, entry) = (Patch::default(), builder.function.entry());
    let built = builder.alloca("awaiter.built", Type::I1, 1).into();
    patch.insert_before(builder.function.first_movable(entry), builder.take());
    builder.store(Value::TRUE, built);
    patch.insert_after(begin, builder.take());
    builder.store(Value::FALSE, built);
    patch.insert_before(builder.function.terminator(unwound), builder.take());
    let mut flags = Vec::new();
    for &call in calls {
        flags.push(builder.load("built", Type::I1, built));
        patch.insert_before(call, builder.take());
    }
    patch.apply(builder.function);

    tidy::own_normal_blocks(builder.function, |_| true);
    let is_boundary = |function: &Function, inst: Inst| {
        flags.contains(&inst.into()) || (calls.contains(&inst) && !function[inst].is_invoke())
    };
    builder.function.split_after(|function, inst| is_boundary(function, inst).then(|| "awaiter.cleanup".into()));
    let cfg = Cfg::new(builder.function);
    for (&call, flag) in calls.iter().zip(flags) {
        let (guarded, function) = (cfg.block_of(call), &mut *builder.function);
        let guard = function.terminator(cfg.predecessors(guarded)[0]);
        function[guard].args.push(flag);
        function[guard].targets.push(cfg.successors(guarded)[0]);
    }
}

/// A value that only the way to the real final suspend computes is poison on the new way.
fn restore_dominance(builder: &mut Builder, unwound: Block) {
    let (cfg, uses, mut patch) = (Cfg::new(builder.function), Uses::new(builder.function), Patch::default());
    let cleanup = cfg.after([unwound]);
    for (home, inst) in builder.function.placed().collect::<Vec<_>>() {
        let function = &*builder.function;
        let is_cut_off = |used: &Use| {
            let block = block_of_use(function, &cfg, *used);
            cleanup.contains(&block) && !cfg.dominators().dominates(home, block)
        };
        let broken: Vec<_> = uses.of(inst).iter().copied().filter(is_cut_off).collect();
        let (ty, mut versions) = (function[inst].ty, Versions::of(inst.into(), &cfg));
        builder.origin = function[inst].origin;
        versions.define_after(inst, inst.into());
        versions.rewrite(builder, &mut patch, broken, |_, _, block| match block {
            _ if cfg.dominators().dominates(home, block) => Some(inst.into()),
            _ if block == unwound || !cleanup.contains(&block) => Some(Value::Poison(ty)),
            _ => None,
        });
    }
    patch.apply(builder.function);
}
