//! Which functions may be on the stack more than once.
//!
//! Those are the ones on a cycle of the call graph. The target of an indirect call is not known, so the graph has one
//! more node, which every such call leads to, and which leads to every coroutine and every function whose address is
//! taken.

use super::graph;
use crate::ir::{AttrKind, Global, InstData, Intrinsic, Module, Op, Symbol, Value};
use rustc_hash::{FxHashMap, FxHashSet};

pub fn recursive_functions(module: &Module) -> FxHashSet<Symbol> {
    const UNKNOWN: Option<Symbol> = None;
    let mut callees = FxHashMap::<Option<Symbol>, Vec<Option<Symbol>>>::default();
    let mut taken = Vec::new();
    for (symbol, global) in module.globals() {
        let Global::Function(function) = global else {
            taken.extend(global.operands());
            continue;
        };
        taken.extend(function.has(AttrKind::PresplitCoroutine).then_some(Value::Global(symbol)));
        for (_, data) in function.instructions() {
            let position = callee_position(data);
            let target = position.map(|at| data.args[at].as_global().filter(|&it| module.function(it).is_some()));
            callees.entry(Some(symbol)).or_default().extend(target);
            let others = data.args.iter().enumerate().filter(|&(at, _)| Some(at) != position).map(|(_, &arg)| arg);
            taken.extend(others.filter(|arg| matches!(arg, Value::Global(_) | Value::Const(_))));
        }
    }
    callees.insert(UNKNOWN, module.symbols_in(taken).into_iter().map(Some).collect());

    let successors = |node| callees.get(&node).into_iter().flatten().copied();
    let components = graph::components(module.definitions().map(|(symbol, _)| Some(symbol)), successors);
    let is_cycle = |nodes: &Vec<_>| nodes.len() > 1 || successors(nodes[0]).any(|next| next == nodes[0]);
    components.into_iter().filter(is_cycle).flatten().flatten().collect()
}

/// The operand that says what an instruction calls, if it calls anything.
fn callee_position(data: &InstData) -> Option<usize> {
    match data.op {
        Op::Call(_) | Op::Intrinsic(Intrinsic::CoroResume | Intrinsic::CoroDestroy) => Some(0),
        Op::Intrinsic(intrinsic) if intrinsic.is_await_suspend() => Some(2),
        _ => None,
    }
}
