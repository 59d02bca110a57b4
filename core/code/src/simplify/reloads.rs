//! Reads a slot of a frame once more, where that saves a variable:
//!
//! ```text
//! t = frame->part;  t->resume(t);        becomes        frame->part->resume(frame->part);
//! ```
//!
//! Nothing may change the slot between the load and the last read of its variable.

use super::effects::Effects;
use super::fold::{Count, LARGEST, WINDOW, count};
use crate::graph::Graph;
use crate::tree::{Expr, Kind, Step, Var};
use coroscope_ir::Op;

/// A value that is read more often than this deserves its variable.
const MOST_READS: u32 = 3;

/// Tells whether it changed anything.
pub fn repeat(graph: &mut Graph) -> bool {
    let order = graph.order();
    let (counts, mut has_changed) = (count(graph, &order), false);
    for label in order {
        let mut steps = std::mem::take(&mut graph.nodes[label].steps);
        let mut is_needed = Vec::new();
        for index in 0..steps.len() {
            let (step, later) = steps[index..].split_first_mut().expect("the index is that of a step");
            let var = step.target.filter(|&var| is_reload(graph, var, counts[var], &step.value));
            let last = var.and_then(|var| last_reader(graph, var, counts[var].reads, &step.value, later));
            for reader in later.iter_mut().take(last.map_or(0, |last| last + 1)) {
                reader.value.walk_mut(&mut |part| {
                    if part.as_read() == var {
                        *part = step.value.clone();
                    }
                });
            }
            is_needed.push(last.is_none());
        }
        has_changed |= is_needed.contains(&false);
        graph.nodes[label].steps = steps.into_iter().zip(is_needed).filter(|it| it.1).map(|(step, _)| step).collect();
    }
    has_changed
}

/// Whether the variable only ever has this value, and that is a plain load of a slot.
fn is_reload(graph: &Graph, var: Var, count: Count, value: &Expr) -> bool {
    let (Some(Op::Load(_)), [address]) = (value.op(), &value.operands[..]) else { return false };
    let (Kind::Offset(_), [base]) = (&address.kind, &address.operands[..]) else { return false };
    let (Kind::Read(frame) | Kind::Address(frame)) = base.kind else { return false };
    let is_wanted = graph.variables[var].is_declared || graph.variables[var].frame.is_some();
    // A member of a member may have a long name, but what the split reloads is a slot itself.
    let is_slot = value.inst.is_some_and(|load| graph.function.value_name(load.into()).contains(".reload"));
    is_slot
        && count.assignments == 1
        && (2..=MOST_READS).contains(&count.reads)
        && !is_wanted
        && graph.variables[frame].frame.is_some()
        && !Effects::of(graph, value).is_noticed()
}

/// The index of the step with the last of the variable's `reads`, if the load gives the same in the place of each.
fn last_reader(graph: &Graph, var: Var, mut reads: u32, load: &Expr, later: &[Step]) -> Option<usize> {
    let effects = Effects::of(graph, load);
    let is_harmless = |expr: &Expr| effects.commutes_with(&Effects::of(graph, expr));
    for (index, Step { target, value, .. }) in later.iter().enumerate().take(WINDOW) {
        value.for_each_read(&mut |read| reads -= u32::from(read == var));
        if !value.operands.iter().all(is_harmless) || value.size() > LARGEST {
            return None;
        }
        // The step's own operation comes after its operands, so it matters only to the reads in later steps.
        if reads == 0 {
            return Some(index);
        } else if !is_harmless(value) || target.is_some_and(|target| effects.reads(target)) {
            return None;
        }
    }
    None
}
