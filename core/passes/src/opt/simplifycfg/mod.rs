//! simplifycfg: removes needless blocks and edges from the control-flow graph, in four steps.
//!
//! 1. An `invoke` that cannot throw becomes a `call`, and a branch with only one way to go becomes a jump.
//! 2. An edge that decides a later branch is [`thread`]ed past that branch.
//! 3. A block is joined to the one that jumps to it, if it has no other predecessor.
//! 4. An edge into a block that only jumps goes straight to that block's target.
//!
//! ```text
//!   invoke @nothrow() to %next unwind %pad
//! next:                                           call @nothrow()
//!   br i1 %c, %empty, %other                 =>   br i1 %c, %done, %other
//! empty:
//!   br %done
//! ```
//!
//! Nothing is hoisted, sunk or merged, so no value comes to cross a suspend that did not before.

mod marks;
mod thread;

use super::edit::{Edit, edit};
use crate::PassContext;
use crate::remark::Simplification;
use coroscope_ir::analysis::{Cfg, block_order, may_throw};
use coroscope_ir::transform::tidy;
use coroscope_ir::*;
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

/// Beyond this many, the edges of a block are not looked through one by one.
const MOST_EDGES: usize = 8;

pub fn simplify_cfg(context: &mut PassContext, symbol: Symbol) {
    edit(context, symbol, |edit| {
        terminators(edit);
        if edit.order.len() > 1 {
            thread::thread(edit);
            let before = edit.order.len();
            join_blocks(edit);
            skip_empty_blocks(edit);
            edit.count(Simplification::RemovedBlock, before - edit.order.len());
        }
    });
}

fn terminators(edit: &mut Edit) {
    let mut is_changed = false;
    for position in (0..edit.order.len()).rev() {
        let block = edit.order[position];
        let last = edit.function.terminator(block);
        let data = &edit.function[last];
        if let Some(invoke) = data.as_invoke()
            && (!may_throw(edit.module, data) || only_resumes(&edit.function, invoke.unwind))
        {
            let (jump, function) = (InstData::jump(invoke.normal, data.origin), edit.function.to_mut());
            function[last].targets.clear();
            function.append(block, jump);
            edit.count(Simplification::PlainCall, 1);
            is_changed = true;
        } else if let Some(target) = only_target(&edit.function, data) {
            edit.function.to_mut()[last].become_jump(target);
            edit.count(Simplification::DecidedBranch, 1);
            is_changed = true;
        }
    }
    if is_changed {
        edit.edges_changed();
    }
}

/// Whether this landing pad does nothing but let the exception go on.
fn only_resumes(function: &Function, pad: Block) -> bool {
    let is_marker = |inst: &&Inst| function[**inst].is(Intrinsic::LifetimeEnd);
    let mut insts = function[pad].insts.iter().filter(|inst| !is_marker(inst));
    insts.next().zip(insts.next()).is_some_and(|(&first, &second)| {
        function[first].as_landingpad().is_some_and(|pad| pad.clauses.is_empty())
            && function[second].as_resume().is_some_and(|resume| resume.exception == first.into())
    })
}

/// Where a branch must go, as all its other targets are the same or hold only `unreachable`.
fn only_target(function: &Function, data: &InstData) -> Option<Block> {
    let (test, any_target) = match data.view() {
        View::Branch(branch) => (branch.condition, branch.if_true),
        View::Switch(switch) => (switch.value, switch.default),
        _ => return None,
    };
    // The ways out of a suspend lead into different functions, and each must stay what it is.
    if function.has(AttrKind::PresplitCoroutine) && function.definition(test).is_some_and(|test| test.is_call()) {
        return data.targets.iter().all(|&target| target == any_target).then_some(any_target);
    }
    let mut possible = data.targets.iter().copied().filter(|&to| function[function[to].insts[0]].op != Op::Unreachable);
    let first = possible.next().unwrap_or(any_target);
    possible.all(|target| target == first).then_some(first)
}

fn join_blocks(edit: &mut Edit) {
    let function = &*edit.function;
    let mut edges_into = SecondaryMap::<Block, u32>::with_capacity(function.blocks.len());
    edit.order.iter().flat_map(|&block| function.successors(block)).for_each(|&to| edges_into[to] += 1);
    let is_joinable = |&block: &Block| {
        function[function.terminator(block)].as_jump().is_some_and(|jump| edges_into[jump.target] == 1)
    };
    if !edit.order.iter().any(is_joinable) {
        return;
    }
    let mut patch = Patch::default();
    for phi in edit.order.iter().filter(|&&block| edges_into[block] == 1).flat_map(|&block| function.phis(block)) {
        let (_, only) = function[phi].incoming().next().expect("a phi has an entry for each edge");
        patch.replace(phi, only);
    }
    edit.apply(patch);
    tidy::join_blocks(edit.function.to_mut(), |_| true);
    edit.order = block_order(&edit.function);
}

/// The blocks that hold only a jump, after any phis that nothing but its target's phis use.
fn empty_blocks(function: &Function) -> FxHashSet<Block> {
    let only_jumps = |&block: &Block| {
        let mut body = function[block].insts.iter().map(|&inst| &function[inst]);
        body.find(|data| !data.is_phi() || data.args.len() > MOST_EDGES).is_some_and(InstData::is_jump)
    };
    let mut empty: FxHashSet<_> = function.order[1..].iter().copied().filter(only_jumps).collect();
    let homes: FxHashMap<_, _> =
        empty.iter().flat_map(|&block| function.phis(block).map(move |phi| (Value::Inst(phi), block))).collect();
    for (_, data) in function.instructions().take_while(|_| !homes.is_empty()) {
        for (operand, home) in data.args.iter().enumerate().filter_map(|(at, arg)| Some((at, homes.get(arg)?))) {
            if !data.is_phi() || data.incoming_block(operand) != *home {
                empty.remove(home);
            }
        }
    }
    empty
}

/// Sends the edges into an empty block straight to its target.
fn skip_empty_blocks(edit: &mut Edit) {
    let function = &*edit.function;
    let empty = empty_blocks(function);
    if empty.is_empty() {
        return;
    }
    let is_empty = |block: Block| empty.contains(&block);
    let cfg = Cfg::new(function);
    let (mut redirected, mut added) = (Vec::new(), FxHashSet::default());
    for &empty in edit.order.iter().filter(|&&block| is_empty(block)) {
        let target = view::Jump::of(&function[function.terminator(empty)]).target;
        let has_phis = function.phis(target).next().is_some();
        for &from in cfg.predecessors(empty).iter().filter(|_| !is_empty(target)) {
            // Two edges from one block could not bring a phi different values, and a phi cannot have an invoke's result
            // on an edge that the inliner or the splitter may need a block on.
            let last = &function[function.terminator(from)];
            let is_ambiguous = last.is_invoke() || last.targets.len() > MOST_EDGES || last.targets.contains(&target);
            if !has_phis || (!is_ambiguous && added.insert((from, target))) {
                redirected.push((from, empty, target));
            }
        }
    }
    if redirected.is_empty() {
        return;
    }
    let function = edit.function.to_mut();
    marks::move_off(function, &cfg, &redirected);
    let mut new_edges = FxHashMap::<Block, Vec<(Block, Block)>>::default();
    redirected.iter().for_each(|&(from, empty, target)| new_edges.entry(target).or_default().push((from, empty)));
    redirect(function, redirected);
    for (&target, edges) in &new_edges {
        extend_phis(function, target, edges);
        look_through_phis(function, target, edges);
    }
    edit.edges_changed();
}

/// For each `(from, old, new)`, sends one edge that leads from `from` to `old` to `new` instead. A `switch` is looked
/// through once, however many of its edges change.
fn redirect(function: &mut Function, edges: impl IntoIterator<Item = (Block, Block, Block)>) {
    let mut changes = FxHashMap::<Block, FxHashMap<Block, Vec<Block>>>::default();
    edges.into_iter().for_each(|(from, old, new)| changes.entry(from).or_default().entry(old).or_default().push(new));
    for (from, mut changes) in changes {
        let last = function.terminator(from);
        for edge in &mut function[last].targets {
            *edge = changes.get_mut(edge).and_then(Vec::pop).unwrap_or(*edge);
        }
    }
}

/// For each `(new, model)`, gives the phis of `block` an entry for `new` with the value that `model` brings.
fn extend_phis(function: &mut Function, block: Block, edges: &[(Block, Block)]) {
    for phi in function.phis(block).collect::<Vec<_>>() {
        let values: FxHashMap<Block, Value> = function[phi].incoming().collect();
        edges.iter().for_each(|(new, model)| function[phi].add_incoming(*new, values[model]));
    }
}

/// Where an entry that `extend_phis` added is a phi of the block that is skipped, takes what that phi would have.
fn look_through_phis(function: &mut Function, block: Block, edges: &[(Block, Block)]) {
    let skipped_phis: FxHashSet<(Block, Inst)> =
        edges.iter().flat_map(|&(_, skipped)| function.phis(skipped).map(move |phi| (skipped, phi))).collect();
    for phi in function.phis(block).collect::<Vec<_>>() {
        for (entry, &(from, skipped)) in (function[phi].args.len() - edges.len()..).zip(edges) {
            let inner =
                function[phi].operand(entry).as_inst().filter(|&inner| skipped_phis.contains(&(skipped, inner)));
            if let Some((_, value)) = inner.and_then(|inner| function[inner].incoming().find(|&(to, _)| to == from)) {
                function[phi].set_operand(entry, value);
            }
        }
    }
}
