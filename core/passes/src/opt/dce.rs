//! dce, dead code elimination: removes the instructions that nothing needs.
//!
//! An instruction is needed if it has a side effect, or if a needed instruction uses its result. Here only the branch
//! and the return have one. `%count` and `%next` use each other, but nothing else uses either, so both go:
//!
//! ```text
//! loop:                                                    loop:
//!   %count = phi i32 [ 0, %entry ], [ %next, %loop ]
//!   %next = add i32 %count, 1                         =>
//!   br i1 %again, label %loop, label %out                    br i1 %again, label %loop, label %out
//! out:                                                     out:
//!   ret void                                                 ret void
//! ```
//!
//! That is why the pass marks what is live and sweeps away the rest, as a garbage collector does. Removing only the
//! instructions that have no uses would never find such a cycle. Each instruction is marked at most once, so the pass
//! takes linear time.
//!
//! It has the shape of most passes: an analysis reads the function and gives a plain record, and a rewrite gathers its
//! changes in a [`Patch`].

use super::dead_stores::{DeadStore, dead_stores, mark_variables};
use super::edit::{Edit, edit};
use crate::PassContext;
use crate::remark::Simplification;
use coroscope_ir::analysis::is_volatile;
use coroscope_ir::{Function, Inst, InstData, Op, Patch, Symbol};
use cranelift_entity::SecondaryMap;

pub fn dce(context: &mut PassContext, symbol: Symbol) {
    edit(context, symbol, |edit| {
        let dead_stores = dead_stores(edit.module, &edit.function, &edit.order);
        let is_live = mark(&edit.function, roots(&edit.function, &dead_stores));
        if !dead_stores.is_empty() {
            mark_variables(edit.module, edit.function.to_mut(), &dead_stores);
        }
        sweep(edit, &is_live);
    });
}

/// The instructions that are needed for their own sake. A store is one of them, unless nothing can read what it writes.
fn roots(function: &Function, dead_stores: &[DeadStore]) -> Vec<Inst> {
    let mut is_dead_store = SecondaryMap::<Inst, bool>::new();
    dead_stores.iter().for_each(|store| is_dead_store[store.inst] = true);
    let mut roots = Vec::new();
    for (inst, data) in function.instructions() {
        if has_side_effects(data) && !is_dead_store[inst] {
            roots.push(inst);
        }
    }
    roots
}

/// Marks the roots as live, then their operands, then the operands of those, and so on.
fn mark(function: &Function, roots: Vec<Inst>) -> SecondaryMap<Inst, bool> {
    let mut is_live = SecondaryMap::<Inst, bool>::with_capacity(function.insts.len());
    let mut worklist = roots;
    while let Some(inst) = worklist.pop() {
        if !is_live[inst] {
            is_live[inst] = true;
            worklist.extend(function[inst].args.iter().filter_map(|operand| operand.as_inst()));
        }
    }
    is_live
}

/// Removes what is not marked, and tells the user how much that was.
fn sweep(edit: &mut Edit, is_live: &SecondaryMap<Inst, bool>) {
    let mut patch = Patch::default();
    let mut removed = 0;
    for (inst, _) in edit.function.instructions() {
        if !is_live[inst] {
            patch.remove(inst);
            removed += 1;
        }
    }
    edit.count(Simplification::Dead, removed);
    edit.apply(patch);
}

/// Whether the instruction does more than read memory and give a result. Every terminator does.
pub fn has_side_effects(data: &InstData) -> bool {
    match data.op {
        Op::Phi | Op::Freeze | Op::Alloca { .. } => false,
        Op::Load(access) => access.ordering.is_some() || is_volatile(data),
        Op::Intrinsic(intrinsic) => intrinsic.has_side_effects(),
        _ => !data.is_pure(),
    }
}
