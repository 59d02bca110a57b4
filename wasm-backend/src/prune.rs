//! Removes the steps whose results nothing needs, and then the nodes that only jump on.

use crate::machine::{Action, Body, Effect, Exit, Instr, Node, Reg, Step};
use coroscope_ir::analysis::graph;
use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

pub fn prune(body: &mut Body) {
    let order = body.order();
    remove_dead_steps(body, &order);
    bypass_empty_nodes(body, &order);
}

/// A load or a division stays even if unused, so that the learner sees it trap.
fn is_needed_anyway(step: &Step) -> bool {
    step.effect() != Effect::None && !matches!(step.action, Action::Move | Action::Instr(Instr::GlobalGet(_)))
}

fn remove_dead_steps(body: &mut Body, order: &[Node]) {
    let (mut roots, mut sources) = (Vec::new(), SecondaryMap::<Reg, SmallVec<[Reg; 2]>>::new());
    for step in order.iter().flat_map(|&node| &body.nodes[node].steps) {
        if is_needed_anyway(step) {
            roots.extend(step.operands());
        } else if step.is_move() {
            step.results.iter().zip(&step.args).for_each(|(&to, from)| sources[to].extend(from.reg));
        } else {
            sources[step.results[0]].extend(step.operands());
        }
    }
    let live = graph::reachable(roots, |reg| sources[reg].iter().copied());
    for &node in order {
        body.nodes[node].steps.retain_mut(|step| {
            if step.is_move() {
                let moves = step.results.iter().copied().zip(step.args.iter().copied());
                (step.results, step.args) = moves.filter(|(to, _)| live.contains(to)).unzip();
            }
            is_needed_anyway(step) || step.results.iter().any(|result| live.contains(result))
        });
    }
}

fn bypass_empty_nodes(body: &mut Body, order: &[Node]) {
    let mut onward = SecondaryMap::<Node, Option<Node>>::new();
    for &node in order.iter().rev() {
        let data = &body.nodes[node];
        if data.exit == Exit::Jump && data.steps.is_empty() {
            onward[node] = onward[data.targets[0]].or(Some(data.targets[0]));
        }
    }
    for &node in order {
        body.nodes[node].targets.iter_mut().for_each(|target| *target = onward[*target].unwrap_or(*target));
    }
}
