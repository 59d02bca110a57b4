//! Removes the nodes that a reader would not miss: empty ones, those that only continue another, and shared `return`s.

use super::effects::Effects;
use super::tails::copy_return;
use crate::graph::{Exit, Graph};
use crate::tree::Label;
use coroscope_ir::{Intrinsic, Op, Value};
use cranelift_entity::SecondaryMap;

pub fn tidy(graph: &mut Graph) {
    skip_empty(graph);
    for label in graph.order() {
        drop_needless_test(graph, label);
        copy_return(graph, label);
    }
    join(graph);
}

/// From here on, it goes without saying that the edge to a landing pad assigns the exception.
pub fn drop_landings(graph: &mut Graph) {
    for node in graph.nodes.values_mut() {
        node.steps.retain(|step| !matches!(step.value.op(), Some(Op::LandingPad { .. })));
    }
}

fn skip_empty(graph: &mut Graph) {
    let order = graph.order();
    let mut ends = SecondaryMap::<Label, Option<Label>>::new();
    for &start in &order {
        // Each node of the chain is first its own end, which stops the walk in an empty loop.
        let (mut chain, mut at) = (Vec::new(), start);
        while ends[at].is_none() {
            ends[at] = Some(at);
            chain.push(at);
            let node = &graph.nodes[at];
            let Some(next) = node.jump().filter(|_| node.body().is_empty()) else { break };
            at = next;
        }
        let end = ends[at];
        chain.into_iter().for_each(|label| ends[label] = end);
    }
    order.iter().for_each(|&label| graph.nodes[label].retarget(&|target| ends[target].unwrap_or(target)));
}

/// A branch with one place to go is a jump, and a case that goes where the default does is no case.
fn drop_needless_test(graph: &mut Graph, label: Label) {
    let node = &graph.nodes[label];
    let Some((&first, others)) = node.targets.split_first().filter(|_| node.exit != Exit::Jump) else { return };
    // After an unwinding `coro.end`, an edge that is never taken may stand for the way to the final suspend.
    let has_unwound = node.body().iter().any(|step| graph.function[step.inst].is_unwinding_end());
    if has_unwound || node.terminator().value.is(Intrinsic::CoroSuspend) {
        return;
    }
    if let Some(value @ Value::Int(..)) = node.terminator().value.as_constant() {
        let target = node.target_for(value);
        graph.nodes[label].become_jump(target);
    } else if others.iter().all(|&other| other == first) {
        let test = Some(node.terminator().clone()).filter(|it| Effects::of(graph, &it.value).is_noticed());
        let node = &mut graph.nodes[label];
        node.steps.splice(node.body().len()..node.body().len(), test);
        node.become_jump(first);
    } else if let Exit::Switch(values) = &node.exit {
        let (values, targets): (_, Vec<Label>) = values.iter().zip(others).filter(|(_, to)| **to != first).unzip();
        let node = &mut graph.nodes[label];
        (node.exit, node.targets) = (Exit::Switch(values), [vec![first], targets].concat());
    }
}

/// Appends each node to its predecessor, if it has only one and that only jumps.
fn join(graph: &mut Graph) {
    let order = graph.order();
    let predecessors = graph.predecessors(&order);
    for label in order {
        let follows_only_this = |&next: &Label| predecessors[next].len() == 1 && next != label;
        while let Some(next) = graph.nodes[label].jump().filter(follows_only_this) {
            let taken = &mut graph.nodes[next];
            let (steps, targets) = (std::mem::take(&mut taken.steps), std::mem::take(&mut taken.targets));
            let exit = std::mem::replace(&mut taken.exit, Exit::Leave);
            let node = &mut graph.nodes[label];
            node.steps.pop();
            node.steps.extend(steps);
            (node.exit, node.targets) = (exit, targets);
        }
    }
}
