//! Gives statements the form that a person would choose.
//!
//! | From | To |
//! |---|---|
//! | A label that nothing jumps to | Nothing |
//! | `while (true) { if (done) break; … }` | `while (!done) { … }` |
//! | `while (true) { … if (done) break; }` | `do { … } while (!done);` |
//! | `for (…) { if (c) { f(); } else { … } }` | `for (…) { if (c) { f(); continue; } … }` |
//! | `i = 0; for (; i < n; i++)` | `for (i = 0; i < n; i++)` |
//! | `for (; !done(h); resume(h)) { … }` | `while (!done(h)) { … resume(h); }` |
//! | `if (c) { f(); g(); } else { g(); }`, where `g()` is a copy | `if (c) { f(); } g();` |
//! | `if (p) { free(p); return; } return;` | `if (p) free(p); return;` |

use crate::graph::Graph;
use crate::tree::{Expr, Kind, Label, Loop, Statement, Step, Tree, completes};
use coroscope_ir::{Op, Origin};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

/// The most steps before a `continue` that takes the place of an `else`.
const LONGEST_CONTINUE: usize = 2;

struct Polisher<'a> {
    graph: &'a Graph<'a>,
    is_target: SecondaryMap<Label, bool>,
    suspends: &'a FxHashSet<Origin>,
    keeps_invokes: bool,
}

pub fn polish(tree: &mut Tree, graph: &Graph, suspends: &FxHashSet<Origin>, keeps_invokes: bool) {
    let mut is_target = SecondaryMap::new();
    tree.walk(&mut |statement| statement.jumps().into_iter().for_each(|label| is_target[label] = true));
    let polisher = Polisher { graph, is_target, suspends, keeps_invokes };
    for (_, statements) in &mut tree.sections {
        polisher.list(statements);
        share_ends(statements);
    }
}

impl Polisher<'_> {
    fn list(&self, statements: &mut Vec<Statement>) {
        for mut statement in std::mem::take(statements) {
            match &mut statement {
                Statement::Label(label) if !self.is_target[*label] => continue,
                Statement::If { test, then, otherwise } => {
                    self.list(then);
                    self.list(otherwise);
                    avoid_empty_then(test, then, otherwise);
                }
                Statement::Switch { cases, .. } => cases.iter_mut().for_each(|case| self.list(&mut case.body)),
                Statement::Loop(repeated) => self.repeated(repeated, statements),
                Statement::Leave(leave) => {
                    statements.last_mut().into_iter().for_each(|it| self.share_return(it, leave))
                }
                _ => {}
            }
            statements.push(statement);
        }
    }

    /// `before` has the statements that precede the loop, of which the last may become its first part.
    fn repeated(&self, repeated: &mut Loop, before: &mut Vec<Statement>) {
        self.list(&mut repeated.body);
        continue_early(&mut repeated.body);
        find_test(repeated);
        if let Some(Statement::Step(init)) = before.pop_if(|last| self.starts(last, repeated)) {
            repeated.init = Some(init);
        } else if !repeated.body.iter().any(continues) {
            let (advance, is_reached) = (std::mem::take(&mut repeated.advance), completes(&repeated.body));
            repeated.body.extend(advance.into_iter().filter(|_| is_reached).map(Statement::Step));
        }
    }

    /// Whether a statement gives its first value to what the loop advances.
    fn starts(&self, statement: &Statement, repeated: &Loop) -> bool {
        let Statement::Step(step) = statement else { return false };
        let is_call = |part: &Expr| matches!(part.op(), Some(Op::Call(_)));
        let is_advanced = |advance: &Step| match (&step.value.kind, &step.value.operands[..], &advance.value.kind) {
            (Kind::Op { op: Op::Store(_), .. }, [_, address], Kind::Update { .. }) => {
                advance.value.operands.first().is_some_and(|it| it.is_like(address))
            }
            // With two calls in it, the loop's head would be too long to read.
            _ => step.target.is_some() && step.target == advance.target && !advance.value.any(&is_call),
        };
        let is_tested = |var| repeated.test.as_ref().is_some_and(|test| test.value.reads(var));
        let needs_statement = self.keeps_invokes && step.value.unwind().is_some();
        repeated.advance.iter().any(is_advanced) && step.target.is_none_or(is_tested) && !needs_statement
    }

    /// An `if` that ends in the `return` which follows it needs none of its own, unless the two mean different things
    /// to a reader: one suspends, or ends a tail call.
    fn share_return(&self, statement: &mut Statement, after: &Step) {
        let Statement::If { then, otherwise, .. } = statement else { return };
        let is_special = |step: &Step| {
            let data = &self.graph.function[step.inst];
            data.is_musttail() || self.suspends.contains(&data.origin)
        };
        let is_plain =
            otherwise.is_empty() && then.len() > 1 && !then.iter().flat_map(Statement::steps).any(is_special);
        if is_plain && after.value.op() == Some(&Op::Ret) {
            then.pop_if(|last| matches!(last, Statement::Leave(own) if own.value.is_like(&after.value)));
        }
    }
}

/// If a loop's body ends in an `if` with a few steps and a long `else`, makes that `else` the rest of the body.
fn continue_early(body: &mut Vec<Statement>) {
    while let Some(Statement::If { then, otherwise, .. }) = body.last_mut() {
        let is_short = then.len() <= LONGEST_CONTINUE && then.iter().all(|it| matches!(it, Statement::Step(_)));
        let is_long = otherwise.len() > 1 && otherwise.iter().any(|it| !it.bodies().is_empty());
        if !is_short || !is_long {
            return;
        }
        then.push(Statement::Continue);
        let rest = std::mem::take(otherwise);
        body.extend(rest);
    }
}

/// A `continue` has its own copy of the clean-ups. If it has become an `else` after all, one copy is enough.
fn share_ends(statements: &mut Vec<Statement>) {
    for mut statement in std::mem::take(statements) {
        let mut shared = Vec::new();
        match &mut statement {
            Statement::If { test, then, otherwise } => {
                share_ends(then);
                share_ends(otherwise);
                while matches!(then.last(), Some(Statement::Step(_))) && then.last() == otherwise.last() {
                    shared.extend(then.pop().and(otherwise.pop()));
                }
                avoid_empty_then(test, then, otherwise);
            }
            Statement::Loop(repeated) => share_ends(&mut repeated.body),
            Statement::Switch { cases, .. } => cases.iter_mut().for_each(|case| share_ends(&mut case.body)),
            _ => {}
        }
        statements.push(statement);
        statements.extend(shared.into_iter().rev());
    }
}

fn avoid_empty_then(test: &mut Step, then: &mut Vec<Statement>, otherwise: &mut Vec<Statement>) {
    if then.is_empty() && !otherwise.is_empty() {
        test.value.replace_with(Expr::negated);
        std::mem::swap(then, otherwise);
    }
}

/// Makes the loop's test of an `if (…) break;` at the start of its body, or else at the end.
fn find_test(repeated: &mut Loop) {
    let Loop { body, advance, .. } = repeated;
    if let Some(test) = body.first().and_then(condition_to_stay) {
        body.remove(0);
        repeated.test = Some(test);
    } else if let Some(test) = body.last().and_then(condition_to_stay) {
        // In a `do`, a `continue` would lead to the test.
        if advance.is_empty() && !body.iter().any(continues) {
            body.pop();
            (repeated.test, repeated.is_tested_last) = (Some(test), true);
        }
    }
}

/// For `if (c) break;`, that is `!c`.
fn condition_to_stay(statement: &Statement) -> Option<Step> {
    let Statement::If { test, then, otherwise } = statement else { return None };
    let only_breaks = then == &[Statement::Break] && otherwise.is_empty();
    only_breaks.then(|| Step { value: test.value.clone().negated(), ..*test })
}

/// Whether it has a `continue` for the loop around it.
fn continues(statement: &Statement) -> bool {
    match statement {
        Statement::Continue => true,
        Statement::Loop(_) => false,
        _ => statement.bodies().into_iter().flatten().any(continues),
    }
}
