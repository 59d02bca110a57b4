//! Gives a way out of the function its own copy of a short tail, so that it can stand apart and leave at once:
//!
//! ```text
//! if (!destroy) { … }                  if (destroy) { free(frame); return; }
//! free(frame);                         …
//! return;                              free(frame);
//!                                      return;
//! ```

use crate::graph::{Exit, Graph, Node};
use crate::names::AWAIT_SUSPEND_WRAPPER;
use crate::tree::Label;
use coroscope_ir::Op;
use coroscope_ir::analysis::graph::reachable;
use rustc_hash::FxHashMap;

/// The most steps that are copied for the destroying of a coroutine.
const LONGEST_TAIL: usize = 4;

/// Parts the two things that a continuation does, if they have little in common. Tells whether it changed anything.
pub fn part_destroying(graph: &mut Graph) -> bool {
    let Some(arms) = graph.destroy_test() else { return false };
    let successors = |label: Label| graph.nodes[label].edges().into_iter().map(|(_, to)| to);
    let [destroying, resuming] = arms.map(|arm| reachable([arm], successors));
    let shared: Vec<Label> = destroying.iter().copied().filter(|label| resuming.contains(label)).collect();
    if shared.is_empty() || shared.iter().map(|&label| graph.nodes[label].steps.len()).sum::<usize>() > LONGEST_TAIL {
        return false;
    }
    let copies: FxHashMap<Label, Label> = shared.into_iter().map(|label| (label, copy(graph, label))).collect();
    let own = |label: Label| copies.get(&label).copied().unwrap_or(label);
    destroying.iter().for_each(|&label| graph.nodes[own(label)].retarget(&own));
    let entry = graph.entry();
    graph.nodes[entry].targets[0] = own(arms[0]);
    true
}

/// A jump to a bare `return` is that `return`.
pub fn copy_return(graph: &mut Graph, label: Label) {
    let Some(target) = graph.nodes[label].jump().filter(|&target| is_bare_return(&graph.nodes[target])) else { return };
    let copy = graph.nodes[target].terminator().clone();
    let node = &mut graph.nodes[label];
    (*node.terminator_mut(), node.exit, node.targets) = (copy, Exit::Leave, Vec::new());
}

/// In `if (p) free(p); return;` the arm has got its own `return`. This gives the branch one too, or it would need a
/// jump to one that it shares with others. So would a branch that decides whether to suspend.
pub fn copy_returns_of_branches(graph: &mut Graph) {
    let order = graph.order();
    let predecessors = graph.predecessors(&order);
    for label in order {
        let (Exit::Branch, &[yes, no]) = (&graph.nodes[label].exit, &graph.nodes[label].targets[..]) else { continue };
        for (position, shared, arm) in [(0, yes, no), (1, no, yes)] {
            let ends_alike = graph.nodes[arm].terminator() == graph.nodes[shared].terminator();
            let is_shared = predecessors[shared].len() > 1 && predecessors[arm].len() == 1;
            let suspends = position == 0 && predecessors[shared].len() > 1 && asks_awaiter(graph, label);
            if is_bare_return(&graph.nodes[shared]) && (is_shared && ends_alike || suspends) {
                graph.nodes[label].targets[position] = copy(graph, shared);
            }
        }
    }
}

/// Whether the node branches on the result of an `await_suspend`.
fn asks_awaiter(graph: &Graph, label: Label) -> bool {
    let test = graph.nodes[label].terminator().value.inst;
    let callee = test.and_then(|inst| graph.function[inst].callee()?.as_global());
    callee.is_some_and(|it| graph.module.symbol_name(it).contains(AWAIT_SUSPEND_WRAPPER))
}

fn is_bare_return(node: &Node) -> bool {
    let value = &node.terminator().value;
    node.body().is_empty() && matches!(value.op(), Some(Op::Ret | Op::Unreachable)) && value.size() <= 2
}

fn copy(graph: &mut Graph, label: Label) -> Label {
    let node = graph.nodes[label].clone();
    graph.nodes.push(node)
}
