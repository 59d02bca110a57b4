//! A function half-way to its [tree](crate::tree): still a control-flow graph, but of steps that assign variables.
//!
//! Unlike a block of the IR, a node goes on after a call that may throw. So an edge to a landing pad can leave from
//! any of its steps.

use crate::tree::{Expr, Kind, Label, Step, Var, Variable};
use coroscope_ir::analysis::graph;
use coroscope_ir::{Block, Function, Module, Op, Type, Value};
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use std::ops::Range;

pub struct Graph<'a> {
    pub module: &'a Module,
    pub function: &'a Function,
    pub variables: PrimaryMap<Var, Variable>,
    pub exception: Var,
    /// The first is the entry. A node that is no longer reached just stays here.
    pub nodes: PrimaryMap<Label, Node>,
    /// Whether the function is what follows one suspend of a coroutine, under any ABI but the switch ABI.
    pub is_continuation: bool,
    /// The variable for the function's own frame, and in order the bytes of that frame which no call can change.
    pub private_slots: Option<(Var, &'a [Range<u64>])>,
}

#[derive(Clone)]
pub struct Node {
    /// The last is the terminator. Its value is the condition of a branch or a switch, or the `ret` itself.
    pub steps: Vec<Step>,
    pub exit: Exit,
    pub targets: Vec<Label>,
    pub block: Block,
    /// Its place in the IR's order of blocks, which mostly follows the source.
    pub rank: u32,
}

#[derive(Clone, PartialEq)]
pub enum Exit {
    Jump,
    /// To the first target if the condition holds, and otherwise to the second.
    Branch,
    /// The first target is the default, and each value has one of the others.
    Switch(Vec<Value>),
    Leave,
}

impl Graph<'_> {
    pub fn entry(&self) -> Label {
        Label::new(0)
    }

    /// The nodes that are reached, in reverse postorder.
    pub fn order(&self) -> Vec<Label> {
        graph::reverse_postorder(self.entry(), |label| self.nodes[label].edges().into_iter().map(|(_, to)| to))
    }

    /// For each node, the edges into it, as a node and the index of the step at which they leave that.
    pub fn predecessors(&self, order: &[Label]) -> SecondaryMap<Label, Vec<(Label, usize)>> {
        let mut predecessors = SecondaryMap::<Label, Vec<_>>::new();
        for &from in order {
            self.nodes[from].edges().into_iter().for_each(|(index, to)| predecessors[to].push((from, index)));
        }
        predecessors
    }

    /// If the function is a continuation that first asks whether it is to destroy the coroutine, where it goes if so,
    /// and where if not.
    pub fn destroy_test(&self) -> Option<[Label; 2]> {
        let entry = &self.nodes[self.entry()];
        let tests_parameter = entry.terminator().value.as_read().is_some_and(|var| self.is_parameter(var));
        let is_test = self.is_continuation && entry.exit == Exit::Branch && tests_parameter;
        entry.targets.as_slice().try_into().ok().filter(|_| is_test)
    }

    pub fn is_parameter(&self, var: Var) -> bool {
        var.index() < self.function.params.len()
    }

    pub fn temporary(&mut self, ty: Type, value: Option<Value>) -> Var {
        self.variables.push(Variable { ty, is_object: false, value, source: None, is_declared: false, frame: None })
    }

    pub fn read(&self, var: Var) -> Expr {
        Expr::leaf(Kind::Read(var), self.variables[var].ty)
    }
}

impl Node {
    pub fn terminator(&self) -> &Step {
        self.steps.last().expect("every node has a terminator")
    }

    pub fn terminator_mut(&mut self) -> &mut Step {
        self.steps.last_mut().expect("every node has a terminator")
    }

    /// The steps before the terminator.
    pub fn body(&self) -> &[Step] {
        &self.steps[..self.steps.len() - 1]
    }

    /// Where it goes, if it can go to only one place.
    pub fn jump(&self) -> Option<Label> {
        self.targets.first().copied().filter(|_| self.exit == Exit::Jump)
    }

    /// Where a branch or a switch goes if it tests this constant.
    pub fn target_for(&self, constant: Value) -> Label {
        self.targets[match &self.exit {
            Exit::Switch(values) => values.iter().position(|&it| it == constant).map_or(0, |case| case + 1),
            _ => usize::from(constant == Value::FALSE),
        }]
    }

    /// Whether it tests this variable, and nothing else.
    pub fn tests(&self, var: Var) -> bool {
        matches!(self.exit, Exit::Branch | Exit::Switch(_)) && self.terminator().value.as_read() == Some(var)
    }

    pub fn is_unreachable(&self) -> bool {
        self.body().is_empty() && self.terminator().value.op() == Some(&Op::Unreachable)
    }

    /// Each edge, with the index of the step at which it leaves.
    pub fn edges(&self) -> Vec<(usize, Label)> {
        let unwinds = self.steps.iter().enumerate().filter_map(|(index, step)| Some((index, step.value.unwind()?)));
        self.targets.iter().map(|&target| (self.steps.len() - 1, target)).chain(unwinds).collect()
    }

    pub fn retarget(&mut self, new: &dyn Fn(Label) -> Label) {
        self.targets.iter_mut().for_each(|target| *target = new(*target));
        for step in &mut self.steps {
            step.value.walk_mut(&mut |part| {
                if let Kind::Op { unwind: Some(label), .. } = &mut part.kind {
                    *label = new(*label);
                }
            });
        }
    }

    /// Whatever the terminator tested is forgotten, so that must have no effect.
    pub fn become_jump(&mut self, target: Label) {
        self.terminator_mut().value = no_test();
        (self.exit, self.targets) = (Exit::Jump, vec![target]);
    }
}

/// The value of a jump's terminator.
pub fn no_test() -> Expr {
    Expr::leaf(Kind::Constant(Value::TRUE), Type::I1)
}
