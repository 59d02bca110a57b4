//! Step 2 of the split, for values: which ones are set before a suspend and used after it.
//!
//! Each value's liveness is traced back from its uses in resumed code. If that arrives at an entry, and not only at
//! the definition, the value crosses that entry's suspend. The cost is the size of the live range, not of the function.

use super::shape::Shape;
use crate::analysis::Use;
use crate::analysis::graph::NodeSet;
use crate::ir::{Block, Function, Inst, Intrinsic, Op, Type, Value};
use crate::opt::ssa::block_of_use;

pub(super) struct Crossing {
    pub value: Value,
    /// The blocks that a clone can reach needing the value, without having computed it.
    pub region: NodeSet<Block>,
    /// The uses in those blocks.
    pub uses: Vec<Use>,
    /// One suspend that it crosses, and one use after that.
    pub suspend: Inst,
    pub used: Inst,
}

/// Every parameter and instruction that a clone cannot simply have anew.
pub(super) fn candidates<'a>(function: &'a Function, shape: &'a Shape) -> impl Iterator<Item = Value> + 'a {
    let is_rebuilt = move |inst: Inst| match function[inst].op {
        Op::Alloca { .. } => is_fixed_alloca(function, shape, inst),
        Op::Intrinsic(
            Intrinsic::CoroSize | Intrinsic::CoroAlign | Intrinsic::CoroFrame | Intrinsic::CoroAsyncResume,
        ) => true,
        _ => inst == shape.begin || matches!(function[inst].ty, Type::VOID | Type::TOKEN),
    };
    let params =
        (0..).zip(&function.params).filter(|(_, param)| param.ty != Type::TOKEN).map(|(index, _)| Value::Param(index));
    let insts = function.placed().map(|(_, inst)| inst).filter(move |&inst| !is_rebuilt(inst)).map(Value::Inst);
    params.chain(insts).filter(|&value| !function.is_swifterror(value))
}

/// Whether this is an alloca of which every clone can have one of its own.
pub(super) fn is_fixed_alloca(function: &Function, shape: &Shape, inst: Inst) -> bool {
    let data = &function[inst];
    matches!(data.op, Op::Alloca { .. })
        && data.args[0].as_int().is_some()
        && shape.cfg.block_of(inst) == function.entry()
}

pub(super) fn crossings(function: &Function, shape: &Shape) -> Vec<Crossing> {
    candidates(function, shape).filter_map(|value| crossing(function, shape, value)).collect()
}

fn crossing(function: &Function, shape: &Shape, value: Value) -> Option<Crossing> {
    let home = value.as_inst().map_or(function.entry(), |inst| shape.cfg.block_of(inst));
    let block = |used: &Use| block_of_use(function, &shape.cfg, *used);
    let mut uses: Vec<_> = shape
        .uses
        .of(value)
        .iter()
        .copied()
        .filter(|used| block(used) != home && shape.is_resumed_use(function, *used))
        .collect();
    if uses.is_empty() {
        return None;
    }
    let live = shape.live_in(uses.iter().map(block), |block| block == home);
    let entries = || live.iter().copied().filter(|&block| shape.entered_from(block).is_some());
    let first = entries().min()?;
    let region = shape.reached_within(entries(), &live);
    uses.retain(|used| region.contains(&block(used)));
    let after_first = shape.reached_within([first], &live);
    // A phi only passes the value on, so any other use beside it makes the better reason.
    let used = uses
        .iter()
        .filter_map(|used| Some((after_first.get_index_of(&block(used))?, used.inst)))
        .min_by_key(|&(distance, inst)| (distance, function[inst].is_phi()))?
        .1;
    Some(Crossing { value, region, uses, suspend: shape.entered_from(first)?.inst, used })
}
