//! Looks for the instructions that a tree or its lines have left out.

use coroscope_code::Line;
use coroscope_code::tree::{Kind, Tree};
use coroscope_ir::analysis::{block_order, graph, is_volatile};
use coroscope_ir::{Block, Function, Inst, Op, Value, View};
use std::collections::HashSet;

/// Every effect must be in the tree, if its block can be reached from the entry or from any block that is in the tree.
pub fn of_effects(function: &Function, tree: &Tree) -> Result<(), String> {
    let mut written = HashSet::<Inst>::new();
    tree.walk(&mut |statement| {
        for step in statement.steps() {
            step.value.walk(&mut |part| {
                written.extend(part.inst.filter(|_| matches!(part.kind, Kind::Op { .. } | Kind::Update { .. })));
            });
        }
    });
    let objects: HashSet<Value> = tree.variables.values().filter(|it| it.is_object).filter_map(|it| it.value).collect();
    let present = function.placed().filter(|(_, inst)| written.contains(inst)).map(|(block, _)| block);
    let onward = |block| if tests_flag(function, block) { &[][..] } else { function.successors(block) };
    let reached = graph::reachable(present.chain([function.entry()]), |block| onward(block).iter().copied());
    let mut insts = reached.iter().flat_map(|&block| &function[block].insts);
    match insts.find(|&&inst| has_effect(function, inst, &objects) && !written.contains(&inst)) {
        Some(&inst) => Err(format!("the tree lacks a `{}` ({inst})", function[inst].opcode())),
        None => Ok(()),
    }
}

pub fn of_lines(function: &Function, lines: &[Line]) -> Result<(), String> {
    let written: HashSet<&Inst> = lines.iter().flat_map(|line| &line.insts).collect();
    match block_order(function).into_iter().flat_map(|block| &function[block].insts).find(|it| !written.contains(it)) {
        Some(&inst) => Err(format!("no line stands for a `{}` ({inst})", function[inst].opcode())),
        None => Ok(()),
    }
}

fn has_effect(function: &Function, inst: Inst, objects: &HashSet<Value>) -> bool {
    let data = &function[inst];
    match (data.view(), &data.op) {
        _ if is_volatile(data) => true,
        (View::Lifetime(_), _) => false,
        // A store to any other local is an assignment, which is needless if nothing reads it.
        (View::Store(store), _) => local(function, store.address).is_none_or(|it| objects.contains(&it)),
        (_, Op::Intrinsic(intrinsic)) => intrinsic.has_side_effects(),
        (_, op) => matches!(op, Op::Call(_) | Op::AtomicRmw(..) | Op::CmpXchg(..) | Op::Fence(_)),
    }
}

/// The `alloca` of the entry block that an address is the start of.
fn local(function: &Function, address: Value) -> Option<Value> {
    Some(function.without_casts(address))
        .filter(|&it| function.definition(it).is_some_and(|it| it.as_alloca().is_some()))
}

/// Whether a block ends in a test whose outcome may be known, so that the tree need not have all its targets.
fn tests_flag(function: &Function, block: Block) -> bool {
    let terminator = &function[function.terminator(block)];
    let mut tested = terminator.args.first().copied().filter(|_| matches!(terminator.op, Op::Br | Op::Switch));
    while let Some(value) = tested {
        tested = match function.definition(value).map(|data| data.view()) {
            None => return value.is_constant(),
            Some(View::Phi(_)) => return true,
            Some(View::Load(load)) => return local(function, load.address).is_some(),
            Some(View::Freeze(freeze)) => Some(freeze.value),
            Some(View::Binary(not)) if not.right == Value::TRUE => Some(not.left),
            _ => None,
        };
    }
    false
}
