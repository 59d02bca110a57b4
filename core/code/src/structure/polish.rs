//! Gives statements the form that a person would choose.
//!
//! | From | To |
//! |---|---|
//! | A label that nothing jumps to | Nothing |
//! | `while (true) { if (done) break; … }` | `while (!done) { … }` |
//! | `while (true) { … if (done) break; }` | `do { … } while (!done);` |
//! | `i = 0; for (; i < n; i++)` | `for (i = 0; i < n; i++)` |
//! | `for (; !done(h); resume(h)) { … }` | `while (!done(h)) { … resume(h); }` |
//! | `if (p) { free(p); return; } return;` | `if (p) free(p); return;` |

use crate::graph::Graph;
use crate::tree::{Kind, Label, Loop, Statement, Step, Tree, completes};
use coroscope_ir::{Op, Origin};
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;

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
    tree.sections.iter_mut().for_each(|(_, statements)| polisher.list(statements));
}

impl Polisher<'_> {
    fn list(&self, statements: &mut Vec<Statement>) {
        for mut statement in std::mem::take(statements) {
            match &mut statement {
                Statement::Label(label) if !self.is_target[*label] => continue,
                Statement::If { test, then, otherwise } => {
                    self.list(then);
                    self.list(otherwise);
                    if then.is_empty() && !otherwise.is_empty() {
                        test.value.replace_with(|condition| condition.negated());
                        std::mem::swap(then, otherwise);
                    }
                }
                Statement::Switch { cases, .. } => cases.iter_mut().for_each(|case| self.list(&mut case.body)),
                Statement::Loop(it) => {
                    self.list(&mut it.body);
                    find_test(it);
                    if let Some(Statement::Step(init)) = statements.pop_if(|last| self.starts(last, it)) {
                        it.init = Some(init);
                    } else if !it.body.iter().any(continues) {
                        let advance = std::mem::take(&mut it.advance);
                        let is_reached = completes(&it.body);
                        it.body.extend(advance.into_iter().filter(|_| is_reached).map(Statement::Step));
                    }
                }
                Statement::Leave(leave) => {
                    statements.last_mut().into_iter().for_each(|it| self.share_return(it, leave))
                }
                _ => {}
            }
            statements.push(statement);
        }
    }

    /// Whether a statement gives its first value to what the loop advances.
    fn starts(&self, statement: &Statement, repeated: &Loop) -> bool {
        let Statement::Step(step) = statement else { return false };
        let is_advanced = |advance: &Step| match (&step.value.kind, &step.value.operands[..], &advance.value.kind) {
            (Kind::Op { op: Op::Store(_), .. }, [_, address], Kind::Update { .. }) => {
                advance.value.operands.first().is_some_and(|it| it.is_like(address))
            }
            _ => step.target.is_some() && step.target == advance.target,
        };
        let is_tested =
            |var| repeated.test.as_ref().is_some_and(|test| test.value.any(&|it| it.kind == Kind::Read(var)));
        repeated.advance.iter().any(is_advanced)
            && step.target.is_none_or(is_tested)
            && !(self.keeps_invokes && step.value.unwind().is_some())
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

fn find_test(repeated: &mut Loop) {
    let is_exit = |it: &Statement| matches!(it, Statement::If { then, otherwise, .. } if then == &[Statement::Break] && otherwise.is_empty());
    let exit = if repeated.body.first().is_some_and(is_exit) {
        repeated.body.remove(0)
    } else if repeated.advance.is_empty()
        && repeated.body.last().is_some_and(is_exit)
        && !repeated.body.iter().any(continues)
    {
        repeated.is_tested_last = true;
        repeated.body.remove(repeated.body.len() - 1)
    } else {
        return;
    };
    if let Statement::If { test, .. } = exit {
        repeated.test = Some(Step { value: test.value.negated(), ..test });
    }
}

/// Whether it has a `continue` for the loop around it.
fn continues(statement: &Statement) -> bool {
    match statement {
        Statement::Continue => true,
        Statement::Loop(_) => false,
        _ => statement.bodies().into_iter().flatten().any(continues),
    }
}
