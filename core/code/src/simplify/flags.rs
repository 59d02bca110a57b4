//! Follows the clean-up flags, so that each way out of a scope reads as it does in the source.
//!
//! A front end makes the clean-up code of a scope only once. Each way out notes in a flag where to go on afterwards:
//!
//! ```text
//! if (x) { flag = 1; } else { f(); flag = 0; }          if (x) { guard.~Guard(); break; }
//! guard.~Guard();                                       f();
//! switch (flag) { case 1: break out of the loop; }      guard.~Guard();
//! ```
//!
//! Here each value of the flag gets its own copy of the nodes in which the flag is live, as on the right. In a copy
//! the outcome of the test is known, so the flag is not needed any more. This is jump threading.

use super::liveness::Liveness;
use crate::graph::{Exit, Graph, Node};
use crate::tree::{Label, Var};
use coroscope_ir::analysis::graph::{components, reachable_within};
use coroscope_ir::{Op, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};

/// A flag that says yes or no is followed only through this many steps. A longer way is not clean-up code.
const LONGEST_WAY: usize = 2;

/// Tells whether it changed anything.
pub fn thread(graph: &mut Graph) -> bool {
    let mut liveness = Liveness::new(graph);
    let mut room = 64 + liveness.order.iter().map(|&label| graph.nodes[label].steps.len()).sum::<usize>();
    // What `liveness` says of these nodes is out of date.
    let mut changed = FxHashSet::<Label>::default();
    for flag in graph.variables.keys().skip(graph.function.params.len()).collect::<Vec<_>>() {
        let (reads, assignments) = (liveness.reads[flag].clone(), liveness.assignments[flag].clone());
        if reads.iter().chain(&assignments).any(|(label, _)| changed.contains(label)) {
            continue;
        }
        let is_constant = |&(label, index): &(Label, usize)| {
            graph.nodes[label].steps[index].value.as_constant().and_then(Value::as_int).is_some()
        };
        let is_test = |&(label, index): &(Label, usize)| {
            index == graph.nodes[label].body().len() && tests(&graph.nodes[label], flag)
        };
        if reads.is_empty()
            || graph.variables[flag].is_declared
            || !assignments.iter().all(is_constant)
            || !reads.iter().all(is_test)
        {
            continue;
        }
        let Some(region) = liveness.of(flag, false).map(|range| range.entered) else { break };
        let is_switch = reads.iter().all(|&(label, _)| matches!(graph.nodes[label].exit, Exit::Switch(_)));
        let length: usize = region.iter().map(|&label| graph.nodes[label].body().len()).sum();
        let is_fixed = |&label: &Label| {
            let is_pinned =
                |op: &Op| matches!(op, Op::LandingPad { .. }) || matches!(op, Op::Intrinsic(it) if it.is_suspend());
            let has_pinned =
                graph.nodes[label].steps.iter().any(|step| step.value.any(&|it| it.op().is_some_and(is_pinned)));
            label == graph.entry() || has_pinned || changed.contains(&label)
        };
        if region.iter().any(is_fixed) || !is_switch && length > LONGEST_WAY {
            continue;
        }
        let mut setters: Vec<Label> = assignments.iter().map(|&(label, _)| label).collect();
        setters.dedup();
        if specialise(graph, flag, &setters, &region, &mut room) {
            changed.extend(setters.into_iter().chain(region));
        }
    }
    !changed.is_empty()
}

fn tests(node: &Node, flag: Var) -> bool {
    matches!(node.exit, Exit::Branch | Exit::Switch(_)) && node.terminator().value.as_read() == Some(flag)
}

/// The value that the node leaves in the flag, if it assigns one.
fn last_value(node: &Node, flag: Var) -> Option<Value> {
    node.steps.iter().rfind(|step| step.target == Some(flag))?.value.as_constant()
}

/// Where the node goes if the flag has this value at its end.
fn targets(node: &Node, flag: Var, value: Value) -> Vec<Label> {
    if tests(node, flag) { vec![node.target_for(value)] } else { node.targets.clone() }
}

/// Copies the nodes of `region` for each value that can come to them. Changes nothing if `room` is too small for that.
fn specialise(graph: &mut Graph, flag: Var, setters: &[Label], region: &[Label], room: &mut usize) -> bool {
    // A node that assigns the flag is the same for every value that comes to it.
    let copied: FxHashSet<Label> =
        region.iter().copied().filter(|&it| last_value(&graph.nodes[it], flag).is_none()).collect();
    let starts: Vec<(Label, Value)> =
        setters.iter().filter_map(|&it| Some((it, last_value(&graph.nodes[it], flag)?))).collect();
    let next = |(label, value): (Label, Value)| {
        let inside = targets(&graph.nodes[label], flag, value).into_iter().filter(|to| copied.contains(to));
        inside.map(move |to| (to, value))
    };
    let Some(wanted) = reachable_within(*room, starts.iter().copied(), next) else {
        *room /= 2;
        return false;
    };
    let size: usize = wanted.iter().filter(|it| copied.contains(&it.0)).map(|it| graph.nodes[it.0].steps.len()).sum();
    // Each comes after all that it leads to, unless they are in a cycle.
    let components = components(starts.iter().copied(), next);
    let has_cycle = components.iter().any(|it| it.len() > 1 || next(it[0]).any(|to| to == it[0]));
    if has_cycle || size > *room {
        return false;
    }
    *room -= size;

    let mut copies = FxHashMap::<(Label, Value), Label>::default();
    // Two copies that go on alike are one.
    let mut made = SecondaryMap::<Label, Vec<Label>>::new();
    for (label, value) in components.into_iter().flatten() {
        let mut node = graph.nodes[label].clone();
        if tests(&node, flag) {
            node.become_jump(node.target_for(value));
        }
        node.targets.iter_mut().for_each(|to| *to = copies.get(&(*to, value)).copied().unwrap_or(*to));
        if !copied.contains(&label) {
            graph.nodes[label] = node;
            continue;
        }
        let twin = made[label].iter().copied().find(|&other| graph.nodes[other].targets == node.targets);
        let copy = twin.unwrap_or_else(|| graph.nodes.push(node));
        made[label].extend(twin.is_none().then_some(copy));
        copies.insert((label, value), copy);
    }
    true
}
