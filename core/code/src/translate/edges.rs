//! Takes the function out of SSA form: each phi becomes a variable, which the edges into its block assign.
//!
//! Phis that only carry the members of one struct become one variable, which holds that struct:
//!
//! ```text
//! %continuation = phi ptr [ %first.0, %entry ], [ %next.0, %body ]        step = first;  …  step = next;
//! %value = phi i32 [ %first.1, %entry ], [ %next.1, %body ]               step.continuation, step.value
//! ```

use super::{Translator, copies, successors};
use crate::graph::{Exit, Node, no_test};
use crate::tree::{Expr, Kind, Label, Step, Var};
use coroscope_ir::{Block, Inst, Type, Value};
use rustc_hash::FxHashMap;

/// A value for each of some predecessors.
type Incoming = Vec<(Block, Value)>;

/// A variable that the edges into a block assign.
pub struct Phi {
    inst: Inst,
    block: Block,
    var: Var,
    incoming: Incoming,
}

impl Translator<'_> {
    pub(super) fn add_phis(&mut self, block: Block) {
        let function = self.graph.function;
        let phis: Vec<(Inst, Option<Incoming>)> = function.phis(block).map(|phi| (phi, self.structs_of(phi))).collect();
        let mut members = FxHashMap::<&Incoming, Vec<Inst>>::default();
        for (phi, structs) in &phis {
            structs.iter().for_each(|structs| members.entry(structs).or_default().push(*phi));
        }
        for &(inst, ref structs) in &phis {
            match structs.as_ref().map(|structs| (structs, &members[structs][..])) {
                Some((structs, all @ &[first, _, ..])) if inst == first => self.add_struct(block, all, structs),
                Some((_, [_, _, ..])) => {}
                _ => {
                    let var = self.define(inst.into(), function[inst].ty);
                    self.assigned.insert(inst, var);
                    self.phis.push(Phi { inst, block, var, incoming: self.incoming(inst) });
                }
            }
        }
    }

    fn incoming(&self, phi: Inst) -> Incoming {
        self.graph.function[phi].incoming().filter(|&(from, _)| self.labels[from].is_some()).collect()
    }

    /// If the phi takes the same member of a struct from each predecessor, those structs.
    fn structs_of(&self, phi: Inst) -> Option<Incoming> {
        let (module, function) = (self.graph.module, self.graph.function);
        if self.is_declared(phi.into(), function[phi].ty) || self.frames.contains_key(&phi.into()) {
            return None;
        }
        let first = function.definition(function[phi].args[0])?.as_extract_value()?;
        let whole = |(from, value): (Block, Value)| {
            let own = function.definition(value)?.as_extract_value()?;
            let [ty, first_ty] = [own.aggregate, first.aggregate].map(|it| module.type_of(function, it));
            (ty == first_ty && own.indices == first.indices).then_some((from, own.aggregate))
        };
        self.incoming(phi).into_iter().map(whole).collect()
    }

    fn add_struct(&mut self, block: Block, members: &[Inst], structs: &Incoming) {
        let (function, (_, first)) = (self.graph.function, structs[0]);
        let var = self.variable_for(first, self.graph.module.type_of(function, first));
        self.phis.push(Phi { inst: members[0], block, var, incoming: structs.clone() });
        for &phi in members {
            let extract = function[phi].args[0].as_inst().expect("each value is a member of a struct");
            let kind = Kind::Op { op: function[extract].op.clone(), unwind: None };
            let member = Expr::new(kind, function[phi].ty, vec![self.graph.read(var)]);
            self.values.insert(phi.into(), Expr { inst: Some(extract), ..member });
        }
    }

    /// Gives each node its targets. An edge to a phi gets a node of its own, with the phi's assignment. So does an
    /// edge to a landing pad, which assigns the exception.
    pub(super) fn add_edges(&mut self, blocks: &[Block]) {
        let (function, mut assignments) = (self.graph.function, self.assignments());
        // The edges into a block that assign nothing of their own are all one.
        let mut edges = FxHashMap::<(Option<Block>, Block), Label>::default();
        for &from in blocks {
            let mut edge = |&to: &Block| {
                let key = (assignments.contains_key(&(from, to)).then_some(from), to);
                let steps = assignments.get_mut(&(from, to)).map(std::mem::take).unwrap_or_default();
                *edges.entry(key).or_insert_with(|| self.edge(steps, from, to))
            };
            let targets = successors(function, from).iter().map(&mut edge).collect();
            self.set_targets(from, targets);
        }
    }

    /// Those of each edge that leads to a phi.
    fn assignments(&self) -> FxHashMap<(Block, Block), Vec<Step>> {
        let mut assignments = FxHashMap::<_, Vec<Step>>::default();
        for &Phi { inst, block, var, ref incoming } in &self.phis {
            for &(from, value) in incoming {
                let steps = assignments.entry((from, block)).or_default();
                let is_needless = matches!(value, Value::Undef(_) | Value::Poison(_)) || value == inst.into();
                // Several cases of a switch may lead here, and each has an entry in the phi.
                let is_repeated = steps.last().is_some_and(|last| last.inst == inst);
                if !is_needless && !is_repeated {
                    steps.push(Step { target: Some(var), value: self.operand(value), inst });
                }
            }
        }
        assignments
    }

    fn set_targets(&mut self, block: Block, mut targets: Vec<Label>) {
        let (function, label) = (self.graph.function, self.label(block));
        let (terminator, node) = (&function[function.terminator(block)], &mut self.graph.nodes[label]);
        if terminator.is_invoke() {
            let landing = targets.pop().expect("an invoke has two targets");
            node.retarget(&|_| landing);
        }
        node.exit = match (terminator.as_switch(), targets.len()) {
            (Some(switch), _) => Exit::Switch(switch.case_values.to_vec()),
            (None, 0) => Exit::Leave,
            (None, 1) => Exit::Jump,
            (None, count) if terminator.as_opaque().is_some() => {
                Exit::Switch((1..count).map(|label| Value::Int(Type::I32, label as i64)).collect())
            }
            (None, _) => Exit::Branch,
        };
        node.targets = targets;
    }

    fn edge(&mut self, assignments: Vec<Step>, from: Block, to: Block) -> Label {
        let (function, target) = (self.graph.function, self.label(to));
        let landing = function.landingpad(to).map(|pad| {
            let kind = Kind::Op { op: function[pad].op.clone(), unwind: None };
            Step { target: Some(self.graph.exception), value: Expr::leaf(kind, function[pad].ty), inst: pad }
        });
        let mut steps = Vec::from_iter(landing);
        steps.extend(copies::in_sequence(&mut self.graph, assignments));
        let Some(&Step { inst, .. }) = steps.last() else { return target };
        steps.push(Step { target: None, value: no_test(), inst });
        // What a jump assigns is the end of its own block. Any other edge is the start of its target.
        let rank_of = |block: Block| self.graph.nodes[self.label(block)].rank;
        let rank = if successors(function, from).len() == 1 { rank_of(from) + 1 } else { rank_of(to) - 1 };
        self.graph.nodes.push(Node { steps, exit: Exit::Jump, targets: vec![target], block: to, rank })
    }
}
