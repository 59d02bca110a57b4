//! Puts the assignments that stand for phis back where the source has them.
//!
//! In SSA form `a = b` needs no instruction, so it comes back only at the end of its block. But a
//! [mark](coroscope_ir::marks) still says where it was:
//!
//! ```text
//! next = a + b;  n--;  a = b;  b = next;        becomes        next = a + b;  a = b;  b = next;  n--;
//! ```

use super::fold::WINDOW;
use crate::graph::Graph;
use crate::tree::Step;
use coroscope_ir::Inst;
use coroscope_ir::marks::{Mark, State, Subject};

/// Only the last marks before an instruction are looked at, since there may be one for every variable.
const MARKS: usize = 16;

pub fn restore(graph: &mut Graph) {
    for label in graph.order() {
        for index in 0..graph.nodes[label].body().len() {
            let steps = &graph.nodes[label].steps;
            let before = (index.saturating_sub(WINDOW)..index).rev();
            let mut passed = before.take_while(|&other| can_pass(graph, &steps[index], &steps[other]));
            if let Some(place) = passed.find(|&other| was_before(graph, &steps[index], &steps[other])) {
                graph.nodes[label].steps[place..=index].rotate_right(1);
            }
        }
    }
}

/// Whether the step is only a phi's copy, and may as well come before the `other`.
fn can_pass(graph: &Graph, copy: &Step, other: &Step) -> bool {
    let Some(var) = copy.target else { return false };
    let is_copy = copy.value.as_read().is_some() || copy.value.as_constant().is_some();
    let is_apart = !other.value.reads(var) && other.target.is_none_or(|it| it != var && !copy.value.reads(it));
    // If the other throws, its landing pad must see the old value.
    graph.function[copy.inst].is_phi() && is_copy && is_apart && other.value.unwind().is_none()
}

/// Whether the source makes the copy's assignment just before some part of the `other` step.
fn was_before(graph: &Graph, copy: &Step, other: &Step) -> bool {
    let source = copy.target.and_then(|var| graph.variables[var].source);
    let is_copy = |mark: &Mark| match (mark.subject, mark.state) {
        (Subject::Variable(variable, None), State::Is(operand)) if Some(variable) == source => {
            let copied = copy.value.as_read().and_then(|var| graph.variables[var].source);
            let marked = graph.module.origins[graph.function.value_origin(operand.value)].variable;
            copy.value.as_constant() == Some(operand.value) || copied.is_some() && copied == marked
        }
        _ => false,
    };
    let follows_copy = |inst: Inst| graph.function.marks.before(inst).iter().rev().take(MARKS).any(is_copy);
    follows_copy(other.inst) || other.value.any(&|part| part.inst.is_some_and(follows_copy))
}
