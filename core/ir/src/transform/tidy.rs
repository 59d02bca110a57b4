//! Sweeps up after a rewrite.

use crate::analysis::{Cfg, block_order, graph};
use crate::view::Invoke;
use crate::{Block, BlockData, Function, Inst, InstData, Op, Origin, Patch, Type, Value};
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use rustc_hash::FxHashMap;
use std::collections::VecDeque;

/// Removes the blocks that the entry does not reach, and each phi entry whose edge is gone.
pub fn unreachable_blocks(function: &mut Function) {
    let reachable = graph::reachable([function.entry()], |block| function.successors(block).iter().copied());
    for &block in function.order.iter().filter(|block| !reachable.contains(*block)) {
        function.blocks[block].insts.iter().for_each(|&inst| drop(function.marks.take(inst)));
    }
    function.order.retain(|block| reachable.contains(block));
    let mut edges = FxHashMap::<(Block, Block), usize>::default();
    for &from in &function.order {
        function.successors(from).iter().for_each(|&to| *edges.entry((from, to)).or_default() += 1);
    }
    for (block, phi) in function.placed().filter(|&(_, inst)| function[inst].is_phi()).collect::<Vec<_>>() {
        let mut seen = FxHashMap::<Block, usize>::default();
        function[phi].retain_incoming(|from| {
            let seen = seen.entry(from).or_default();
            *seen += 1;
            edges.get(&(from, block)).is_some_and(|edges| *seen <= *edges)
        });
    }
}

/// Replaces each of these phis that can only have one value by that value.
pub fn trivial_phis(function: &mut Function, wanted: impl Fn(Inst) -> bool) {
    let phis = block_order(function).into_iter().flat_map(|block| function.phis(block));
    let mut work: VecDeque<_> = phis.filter(|&phi| wanted(phi)).collect();
    // A phi with two different values is needed at least until one of the two is replaced. So it waits for that.
    let (mut waiting_for, mut is_waiting) =
        (FxHashMap::<Inst, Vec<Inst>>::default(), SecondaryMap::<Inst, bool>::new());
    let mut patch = Patch::default();
    while let Some(phi) = work.pop_front() {
        let mut values =
            function[phi].args.iter().map(|&value| patch.resolve(value)).filter(|&value| value != phi.into());
        let first = values.next().unwrap_or(Value::Poison(function[phi].ty));
        if let Some(second) = values.find(|&value| value != first) {
            is_waiting[phi] = true;
            for other in [first, second].into_iter().filter_map(Value::as_inst).filter(|&it| function[it].is_phi()) {
                waiting_for.entry(other).or_default().push(phi);
            }
        } else {
            patch.replace(phi, first);
            let woken = waiting_for.remove(&phi).unwrap_or_default();
            work.extend(woken.into_iter().filter(|&other| std::mem::take(&mut is_waiting[other])));
        }
    }
    patch.apply(function);
}

/// Removes phis, allocas and pure instructions that nothing else needs.
pub fn dead_code(function: &mut Function) {
    let is_removable = |data: &InstData| data.is_pure() || matches!(data.op, Op::Phi | Op::Alloca { .. });
    let mut is_live = SecondaryMap::<Inst, bool>::with_capacity(function.insts.len());
    let mut work: Vec<_> =
        function.instructions().filter(|(_, data)| !is_removable(data)).map(|(inst, _)| inst).collect();
    while let Some(inst) = work.pop() {
        if !std::mem::replace(&mut is_live[inst], true) {
            work.extend(function[inst].args.iter().filter_map(|arg| arg.as_inst()));
        }
    }
    for block in function.order.clone() {
        function.retain_insts(block, |inst| is_live[inst]);
    }
}

/// Joins each of these blocks to its predecessor, if that is its only one and leads nowhere else.
pub fn join_blocks(function: &mut Function, wanted: impl Fn(Block) -> bool) {
    let cfg = Cfg::new(function);
    let mut homes = FxHashMap::<Block, Block>::default();
    for &block in cfg.dominators().order().iter().filter(|&&block| wanted(block)) {
        let &[from] = cfg.predecessors(block) else { continue };
        let home = homes.get(&from).copied().unwrap_or(from);
        if function[function.terminator(home)].is_jump() && function.phis(block).next().is_none() {
            let insts = std::mem::take(&mut function[block].insts);
            let jump = function[home].insts.pop().expect("it ends in a jump");
            function.move_lines(jump, &insts);
            function[home].insts.extend(insts);
            homes.insert(block, home);
        }
    }
    function.order.retain(|block| !homes.contains_key(block));
    for data in function.insts.values_mut().filter(|data| data.is_phi()) {
        data.targets.iter_mut().for_each(|from| *from = homes.get(from).copied().unwrap_or(*from));
    }
}

/// Gives each of these invokes a normal destination that nothing else leads to, where code can use its result.
pub fn own_normal_blocks(function: &mut Function, wanted: impl Fn(&InstData) -> bool) {
    let cfg = Cfg::new(function);
    let (mut added, mut moved) = (Vec::new(), FxHashMap::default());
    for block in function.order.clone() {
        let invoke = function.terminator(block);
        let data = &function[invoke];
        if let Some(Invoke { normal, unwind }) = data.as_invoke()
            && wanted(data)
            && (cfg.predecessors(normal).len() > 1 || function.phis(normal).next().is_some())
        {
            let origin = data.origin;
            let own = function.new_block("returned", origin);
            function.append(own, InstData::jump(normal, origin));
            function[invoke].set_invoke(Invoke { normal: own, unwind });
            moved.insert((block, normal), own);
            added.push((block, own));
        }
    }
    for (block, phi) in function.placed().filter(|&(_, inst)| function[inst].is_phi()).collect::<Vec<_>>() {
        function[phi].targets.iter_mut().for_each(|from| *from = moved.get(&(*from, block)).copied().unwrap_or(*from));
    }
    function.place_after(added);
}

/// Forgets removed instructions and blocks once they are many, as each later stage would have to copy them.
pub fn compact(function: &mut Function) {
    let placed: usize = function.order.iter().map(|&block| function[block].insts.len()).sum();
    if function.insts.len() <= placed + placed / 4 {
        return;
    }
    function.settle_marks();
    let mut insts = std::mem::replace(&mut function.insts, PrimaryMap::with_capacity(placed));
    let mut blocks = std::mem::replace(&mut function.blocks, PrimaryMap::with_capacity(function.order.len()));
    let (mut new_insts, mut new_blocks) = (vec![None; insts.len()], vec![None; blocks.len()]);
    for block in &mut function.order {
        let mut list = std::mem::take(&mut blocks[*block].insts);
        for inst in &mut list {
            let removed = InstData::new(Op::Unreachable, Type::VOID, [], Origin::default());
            let moved = function.insts.push(std::mem::replace(&mut insts[*inst], removed));
            (new_insts[inst.index()], *inst) = (Some(moved), moved);
        }
        let moved = function.blocks.push(BlockData { insts: list, ..blocks[*block].clone() });
        (new_blocks[block.index()], *block) = (Some(moved), moved);
    }
    for data in function.insts.values_mut() {
        for arg in &mut data.args {
            if let Value::Inst(inst) = arg {
                *inst = new_insts[inst.index()].expect("an operand is in a block");
            }
        }
        data.targets.iter_mut().for_each(|to| *to = new_blocks[to.index()].expect("a target is in the function"));
    }
    function.marks.renumber(&|inst| new_insts[inst.index()].expect("the marks are settled"));
}
