//! Puts the expression of a variable that is read only once in the place of that read.
//!
//! That makes it run later, so it must commute with each step that it passes. C++ leaves open in which order operands
//! are evaluated, so it must also commute with the operands beside its new place:
//!
//! ```text
//! t1 = *p;  t2 = f();  g(t1, t2);      becomes      t1 = *p;  g(t1, f());      as `f` may change `*p`.
//! ```
//!
//! A variable that the user declared keeps its assignment. A step that has no effect, and whose result nothing reads,
//! is removed.

use super::effects::Effects;
use super::rewrite::{make_update, rewrite};
use crate::graph::{Exit, Graph, Node};
use crate::tree::{Expr, Kind, Label, Step, Var};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;

/// How many steps an expression may pass. This bound makes folding linear.
pub const WINDOW: usize = 12;
/// The most operations and operands in a folded expression, so that a line can be read.
pub const LARGEST: usize = 32;

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Count {
    pub assignments: u32,
    pub reads: u32,
}

/// A step that has its operands, and may still be moved into a later one.
struct Done {
    step: Step,
    is_read_once: bool,
}

struct Folder<'a, 'b> {
    graph: &'a Graph<'b>,
    counts: &'a SecondaryMap<Var, Count>,
    keeps_invokes: bool,
    done: Vec<Done>,
}

pub fn fold(graph: &mut Graph, keeps_invokes: bool) {
    let order = graph.order();
    let mut counts = count(graph, &order);
    order.iter().rev().for_each(|&label| remove_unused(graph, label, &mut counts));
    for label in order {
        let (is_last_value, last) = (last_values(&graph.nodes[label]), graph.nodes[label].body().len());
        let steps = std::mem::take(&mut graph.nodes[label].steps);
        let mut folder = Folder { graph, counts: &counts, keeps_invokes, done: Vec::new() };
        for (index, mut step) in steps.into_iter().enumerate() {
            folder.fold_into(&mut step, index == last);
            let is_only_value = step.target.is_some_and(|var| counts[var] == Count { assignments: 1, reads: 1 });
            folder.done.push(Done { step, is_read_once: is_only_value || is_last_value[index] });
        }
        graph.nodes[label].steps = folder.done.into_iter().map(|done| done.step).collect();
    }
}

pub fn count(graph: &Graph, order: &[Label]) -> SecondaryMap<Var, Count> {
    let mut counts = SecondaryMap::<Var, Count>::new();
    graph.variables.keys().take(graph.function.params.len()).for_each(|parameter| counts[parameter].assignments += 1);
    for step in order.iter().flat_map(|&label| &graph.nodes[label].steps) {
        step.target.into_iter().for_each(|var| counts[var].assignments += 1);
        step.value.for_each_read(&mut |var| counts[var].reads += 1);
    }
    counts
}

fn remove_unused(graph: &mut Graph, label: Label, counts: &mut SecondaryMap<Var, Count>) {
    let mut kept = Vec::new();
    for mut step in std::mem::take(&mut graph.nodes[label].steps).into_iter().rev() {
        let is_unused =
            |var: Var| counts[var].reads == 0 && !graph.variables[var].is_declared && var != graph.exception;
        if step.target.take_if(|var| is_unused(*var)).is_some() && !Effects::of(graph, &step.value).is_noticed() {
            step.value.for_each_read(&mut |var| counts[var].reads -= 1);
        } else {
            kept.push(step);
        }
    }
    kept.reverse();
    graph.nodes[label].steps = kept;
}

impl Folder<'_, '_> {
    /// Moves as many of the last steps into `step` as can be moved.
    fn fold_into(&mut self, step: &mut Step, is_terminator: bool) {
        // An update loads later than the steps that it is made of, and so may take in more.
        loop {
            for index in (self.done.len().saturating_sub(WINDOW)..self.done.len()).rev() {
                if self.is_worth_moving(&self.done[index], &step.value, is_terminator) && self.can_move(index, step) {
                    let moved = self.done.remove(index).step;
                    self.substitute(moved, step);
                }
            }
            step.value.walk_mut(&mut |part| rewrite(self.graph, part));
            if !make_update(self.graph, &mut step.value) {
                break;
            }
        }
    }

    fn substitute(&self, moved: Step, into: &mut Step) {
        // A copy has no line of its own to give.
        if into.value.as_read().is_some() && self.graph.function[into.inst].is_phi() {
            into.inst = moved.inst;
        }
        let mut value = Some(moved.value);
        into.value.walk_mut(&mut |part| {
            if let Some(value) = value.take_if(|_| part.as_read() == moved.target) {
                *part = value;
            }
        });
    }

    /// Whether the step's one read is in `into`, and a reader is better off without its variable.
    fn is_worth_moving(&self, Done { step, is_read_once }: &Done, into: &Expr, is_terminator: bool) -> bool {
        let Some(var) = step.target.filter(|&var| *is_read_once && into.reads(var)) else { return false };
        let variable = &self.graph.variables[var];
        // A frame's variable has the type by which its slots are named.
        let names_slots = variable.frame.is_some()
            && (self.counts[var].reads > 1 || into.any(&|it| matches!(it.kind, Kind::Offset(_))));
        let needs_statement = self.keeps_invokes && is_terminator && step.value.unwind().is_some();
        let is_wanted = variable.is_declared || var == self.graph.exception || names_slots || needs_statement;
        let size = step.value.size();
        !is_wanted && (size == 1 || size + into.size() <= LARGEST)
    }

    /// Whether the function means the same if the step of this index becomes a part of `into`.
    fn can_move(&self, index: usize, into: &Step) -> bool {
        let (graph, moved) = (self.graph, &self.done[index].step);
        let Some((beside, is_optional)) = moved.target.and_then(|var| self.beside(&into.value, var)) else {
            return false;
        };
        let effects = Effects::of(graph, &moved.value);
        let can_pass = |Done { step, .. }: &Done| {
            // A landing pad may read the variable, which is assigned only if the call before it returns.
            let minds = |var: Var| Some(var) == moved.target || effects.reads(var) || effects.unwinds();
            !step.target.is_some_and(minds) && effects.commutes_with(&Effects::of(graph, &step.value))
        };
        let may_be_lost = is_optional && effects.is_noticed();
        !may_be_lost
            && self.done[index + 1..].iter().all(can_pass)
            && effects.commutes_as_operand(&beside, graph)
            && effects.throws_like(&Effects::of(graph, &into.value))
    }

    /// What may be evaluated before or after the read of `var`, apart from the operations that need its value, and
    /// whether the read may be left out.
    fn beside(&self, expr: &Expr, var: Var) -> Option<(Effects, bool)> {
        if expr.kind == Kind::Read(var) {
            return Some(Default::default());
        }
        let found = |(index, operand)| Some((index, self.beside(operand, var)?));
        let (index, (mut effects, is_optional)) = expr.operands.iter().enumerate().find_map(found)?;
        let is_conditional = expr.kind == Kind::Conditional;
        // Both arms come after the condition.
        if !is_conditional || index > 0 {
            let others = expr.operands.iter().enumerate().filter(|&(other, _)| other != index);
            others.for_each(|(_, operand)| effects.add(self.graph, operand));
        }
        Some((effects, is_optional || is_conditional && index > 0))
    }
}

/// For each step, whether the function is left before the value that it assigns can be read a second time. Then it
/// does not matter how often other steps assign and read the same variable.
fn last_values(node: &Node) -> Vec<bool> {
    let mut is_last = vec![false; node.steps.len()];
    let mut reads = FxHashMap::<Var, u32>::default();
    for (index, step) in node.steps.iter().enumerate().rev().filter(|_| node.exit == Exit::Leave) {
        is_last[index] = step.target.and_then(|var| reads.remove(&var)) == Some(1);
        // A landing pad may read anything that was assigned before.
        if step.value.unwind().is_some() {
            break;
        }
        step.value.for_each_read(&mut |var| *reads.entry(var).or_default() += 1);
    }
    is_last
}
