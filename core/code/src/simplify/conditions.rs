//! Recovers `a && b`, `a || b` and `a ? b : c`, which a front end turns into branches.

use super::effects::Effects;
use super::fold::{LARGEST, count};
use crate::graph::{Exit, Graph};
use crate::tree::{Expr, Kind, Label, Step};
use coroscope_ir::{Inst, Type, Value};
use cranelift_entity::SecondaryMap;

/// Tells whether it changed anything.
pub fn combine(graph: &mut Graph) -> bool {
    let order = graph.order();
    let predecessors = graph.predecessors(&order);
    let mut counts = SecondaryMap::<Label, usize>::new();
    order.iter().for_each(|&label| counts[label] = predecessors[label].len());
    let mut has_changed = false;
    // Inner conditions come later in the order, and are combined first.
    for &label in order.iter().rev() {
        while let (Exit::Branch, &[yes, no]) = (&graph.nodes[label].exit, &graph.nodes[label].targets[..]) {
            let is_own = |arm: Label| counts[arm] == 1 && arm != label;
            let shared = [(yes, no), (no, yes)]
                .into_iter()
                .filter(|&(second, _)| is_own(second))
                .find_map(|(second, other)| short_circuit(graph, label, second, other).then_some(other));
            let Some(target) = shared.or_else(|| (is_own(yes) && is_own(no)).then(|| choice(graph, label, yes, no))?)
            else {
                break;
            };
            counts[target] -= 1;
            has_changed = true;
        }
    }
    has_changed
}

/// Where `a && b` is too long for one expression, this removes the variable that holds its value. It tells whether it
/// changed anything.
///
/// ```text
/// if (a) { …; t = b; } else { t = false; }        if (a) { …; if (b) f(); }
/// if (t) f();
/// ```
pub fn skip_known_tests(graph: &mut Graph) -> bool {
    let order = graph.order();
    let (counts, predecessors, mut has_changed) = (count(graph, &order), graph.predecessors(&order), false);
    for label in order {
        let node = &graph.nodes[label];
        let (Some(next), Some(last)) = (node.jump(), node.body().last()) else { continue };
        let (Some(var), Some(value @ Value::Int(..))) = (last.target, last.value.as_constant()) else { continue };
        let test = &graph.nodes[next];
        let is_only_tested = counts[var].reads == 1 && !graph.variables[var].is_declared;
        if !is_only_tested || test.exit != Exit::Branch || !test.body().is_empty() || !test.tests(var) {
            continue;
        }
        let known = test.target_for(value);
        let other = &graph.nodes[test.target_for(Value::bool(value == Value::FALSE))];
        // Two branches cannot share an `else` without a `goto`. None is needed if the other arm goes its own way.
        let onward = other.jump().zip(graph.nodes[known].jump());
        let parts = other.exit == Exit::Leave || onward.is_some_and(|(its, own)| its != own);
        if predecessors[known].len() > 1 || parts {
            let node = &mut graph.nodes[label];
            node.steps.remove(node.body().len() - 1);
            node.become_jump(known);
            has_changed = true;
        }
    }
    has_changed
}

/// Takes the test of `second` into that of `first`, if both may go to `shared`.
fn short_circuit(graph: &mut Graph, first: Label, second: Label, shared: Label) -> bool {
    let (outer, inner) = (&graph.nodes[first], &graph.nodes[second]);
    let (Exit::Branch, &[yes, no], []) = (&inner.exit, &inner.targets[..], inner.body()) else { return false };
    if yes == no || shared != yes && shared != no || !fit_together(graph, outer.terminator(), &[inner.terminator()]) {
        return false;
    }
    let (condition, other) = (outer.terminator().value.clone(), inner.terminator().value.clone());
    let known = Expr::leaf(Kind::Constant(Value::bool(shared == yes)), Type::I1);
    let operands =
        if outer.targets.first() == Some(&second) { [condition, other, known] } else { [condition, known, other] };
    let node = &mut graph.nodes[first];
    node.terminator_mut().value = Expr::new(Kind::Conditional, Type::I1, operands.into());
    node.targets = vec![yes, no];
    true
}

/// Makes one assignment of two arms that only assign the same variable. Gives the node at which they meet.
fn choice(graph: &mut Graph, label: Label, yes: Label, no: Label) -> Option<Label> {
    let (test, yes, no) = (graph.nodes[label].terminator(), &graph.nodes[yes], &graph.nodes[no]);
    let ([then], [otherwise], join) = (yes.body(), no.body(), yes.jump()?) else { return None };
    let is_choice = then.target.is_some() && then.target == otherwise.target && no.jump() == Some(join);
    if !is_choice || !fit_together(graph, test, &[then, otherwise]) {
        return None;
    }
    let operands = [test, then, otherwise].map(|step: &Step| step.value.clone());
    let step = Step {
        target: then.target,
        value: Expr::new(Kind::Conditional, then.value.ty, operands.into()),
        inst: test.inst,
    };
    let node = &mut graph.nodes[label];
    node.steps.insert(node.body().len(), step);
    node.become_jump(join);
    Some(join)
}

/// Whether the steps make an expression of a fair size, and none but the test is a statement of its own in the source.
fn fit_together(graph: &Graph, test: &Step, others: &[&Step]) -> bool {
    let is_source = !graph.module.debug_info.are_values_variables;
    let begins_line = |inst: Inst| is_source && !graph.function[inst].begins.is_empty();
    let mut effects = Effects::of(graph, &test.value);
    let is_part = |step: &&Step| {
        let is_alike = effects.throws_like(&Effects::of(graph, &step.value));
        effects.add(graph, &step.value);
        is_alike && !begins_line(step.inst) && !step.value.any(&|part| part.inst.is_some_and(begins_line))
    };
    others.iter().map(|step| step.value.size()).sum::<usize>() + test.value.size() <= LARGEST
        && others.iter().all(is_part)
}
