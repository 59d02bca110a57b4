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
use crate::graph::{Exit, Graph};
use crate::tree::{Expr, Kind, Label, Step, Var};
use coroscope_ir::{BinaryOp, Op, Value};
use cranelift_entity::SecondaryMap;

/// How many steps an expression may pass. This bound makes folding linear.
const WINDOW: usize = 12;
/// The most operations and operands in a folded expression, so that a line can be read.
pub const LARGEST: usize = 32;

#[derive(Clone, Copy, Default)]
struct Count {
    assignments: u32,
    reads: u32,
}

struct Folder<'a, 'b> {
    graph: &'a Graph<'b>,
    counts: SecondaryMap<Var, Count>,
    keeps_invokes: bool,
}

pub fn fold(graph: &mut Graph, keeps_invokes: bool) {
    let order = graph.order();
    let mut counts = count(graph, &order);
    order.iter().rev().for_each(|&label| remove_unused(graph, label, &mut counts));
    for label in order {
        let (steps, is_jump) = (std::mem::take(&mut graph.nodes[label].steps), graph.nodes[label].exit == Exit::Jump);
        let folder = Folder { graph, counts, keeps_invokes };
        let (mut done, last) = (Vec::new(), steps.len() - 1);
        for (index, mut step) in steps.into_iter().enumerate() {
            if index < last || !is_jump {
                folder.fold_into(&mut step, &mut done, index == last);
            }
            done.push(step);
        }
        counts = folder.counts;
        graph.nodes[label].steps = done;
    }
}

fn count(graph: &Graph, order: &[Label]) -> SecondaryMap<Var, Count> {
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
    /// Moves as many of the last steps of `done` into `step` as can be moved.
    fn fold_into(&self, step: &mut Step, done: &mut Vec<Step>, is_terminator: bool) {
        // An update loads later than the steps that it is made of, and so may take in more.
        loop {
            for index in (done.len().saturating_sub(WINDOW)..done.len()).rev() {
                let (moved, passed) = (&done[index], &done[index + 1..]);
                let Some(var) = moved.target.filter(|&var| self.can_move(var, moved, passed, step, is_terminator))
                else {
                    continue;
                };
                let moved = done.remove(index);
                // A copy has no line of its own to give.
                if step.value.as_read().is_some() && self.graph.function[step.inst].is_phi() {
                    step.inst = moved.inst;
                }
                let mut value = Some(moved.value);
                step.value.walk_mut(&mut |part| {
                    value.take_if(|_| part.kind == Kind::Read(var)).into_iter().for_each(|it| *part = it)
                });
            }
            step.value.walk_mut(&mut |part| rewrite(self.graph, part));
            if !make_update(self.graph, &mut step.value) {
                break;
            }
        }
    }

    fn can_move(&self, var: Var, moved: &Step, passed: &[Step], into: &Step, is_terminator: bool) -> bool {
        let (graph, Count { assignments, reads }) = (self.graph, self.counts[var]);
        let variable = &graph.variables[var];
        // After a `return`, no other read can follow.
        let is_last_read = (assignments, reads) == (1, 1) || passed.is_empty() && is_return_of(&into.value, var);
        let is_wanted = variable.is_declared || variable.frame.is_some() && reads > 1 || var == graph.exception;
        if !is_last_read || is_wanted || !into.value.any(&|part| part.kind == Kind::Read(var)) {
            return false;
        }
        // A frame's variable has the type by which its slots are named.
        if variable.frame.is_some() && into.value.any(&|it| matches!(it.kind, Kind::Offset(_))) {
            return false;
        }
        let effects = Effects::of(graph, &moved.value);
        let can_pass = |step: &Step| {
            // A landing pad may read the variable, which is assigned only if the call before it returns.
            step.target.is_none_or(|target| !effects.reads(target) && !effects.unwinds())
                && effects.commutes_with(&Effects::of(graph, &step.value))
        };
        let Some((beside, is_optional)) = self.beside(&into.value, var) else { return false };
        let size = moved.value.size();
        (size == 1 || size + into.value.size() <= LARGEST)
            && passed.iter().all(can_pass)
            && effects.commutes_with(&beside)
            && effects.throws_like(&Effects::of(graph, &into.value))
            && !(is_optional && effects.is_noticed())
            && !(self.keeps_invokes && is_terminator && effects.unwinds())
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

fn is_return_of(expr: &Expr, var: Var) -> bool {
    expr.op() == Some(&Op::Ret) && matches!(&expr.operands[..], [value] if value.kind == Kind::Read(var))
}

/// Finds a shorter form for an expression whose operands have just been folded.
fn rewrite(graph: &Graph, expr: &mut Expr) {
    match &expr.kind {
        Kind::Not => expr.replace_with(|mut not| not.operands.remove(0).negated()),
        Kind::Op { op: Op::InsertValue(path), .. } if let &[member] = &path[..] => insert(graph, expr, member as usize),
        Kind::Offset(_) => join_offsets(expr),
        _ => {}
    }
}

/// A struct that is filled member by member is `{a, b}`. If those are the members of `s`, it is `s`.
fn insert(graph: &Graph, expr: &mut Expr, member: usize) {
    let (types, [whole, _]) = (&graph.module.types, expr.parts());
    let is_unset = |it: &Expr| matches!(it.as_constant(), Some(Value::Poison(_) | Value::Undef(_)));
    let mut members = match types.member_count(expr.ty) {
        Some(count @ ..=8) if is_unset(whole) => {
            let member_types = (0..count).filter_map(|index| types.member(expr.ty, index));
            member_types.map(|(ty, _)| Expr::leaf(Kind::Constant(Value::Poison(ty)), ty)).collect()
        }
        _ if whole.kind == Kind::Aggregate && is_unset(&whole.operands[member]) => whole.operands.clone(),
        _ => return,
    };
    members[member] = expr.operands.remove(1);
    let source = |(index, it): (u32, &Expr)| {
        let whole = it.operands.first().filter(|whole| whole.ty == expr.ty);
        whole?.as_read().filter(|_| it.op() == Some(&Op::ExtractValue([index].into())))
    };
    let sources: Vec<Option<Var>> = (0..).zip(&members).map(source).collect();
    (expr.kind, expr.operands) = match sources[0] {
        Some(var) if sources.iter().all(|&it| it == Some(var)) => (Kind::Read(var), Vec::new()),
        _ => (Kind::Aggregate, members),
    };
}

fn join_offsets(expr: &mut Expr) {
    let (Kind::Offset(second), Some(Expr { kind: Kind::Offset(first), .. })) = (&mut expr.kind, expr.operands.first())
    else {
        return;
    };
    let is_start = first.bytes == 0 && first.strides.is_empty();
    second.element = first.element.or(second.element.filter(|_| is_start));
    (second.bytes, second.origin) = (second.bytes.wrapping_add(first.bytes), first.origin);
    second.strides.splice(..0, first.strides.iter().copied());
    let inner = expr.operands.remove(0).operands;
    expr.operands.splice(..0, inner);
}

/// Makes `*p = *p + x` an update, `*p += x`, and tells whether it did.
fn make_update(graph: &Graph, store: &mut Expr) -> bool {
    let (Some(Op::Store(_)), [value, address]) = (store.op(), &store.operands[..]) else { return false };
    let (Some(&Op::Binary(operator)), [left, right]) = (value.op(), &value.operands[..]) else { return false };
    let (Some(Op::Load(_)), [loaded]) = (left.op(), &left.operands[..]) else { return false };
    let (Some(load), Some(op)) = (left.inst, value.inst) else { return false };
    let is_plain = |inst| !coroscope_ir::analysis::is_volatile(&graph.function[inst]);
    // For the other operators, C++ would look at the sign of the variable's type.
    use BinaryOp::*;
    let is_signless = matches!(operator, Add | Sub | Mul | And | Or | Xor | FAdd | FSub | FMul | FDiv);
    let is_update = is_signless && value.ty != coroscope_ir::Type::I1 && loaded.is_like(address);
    if !is_update || !is_plain(load) || !store.inst.is_some_and(is_plain) || Effects::of(graph, address).is_noticed() {
        return false;
    }
    (store.kind, store.operands) = (Kind::Update { load, op }, vec![address.clone(), right.clone()]);
    true
}
