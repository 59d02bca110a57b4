//! Step 1: gives each value of the IR a variable, and makes each instruction a step that assigns it.
//!
//! ```text
//! %n.slot = getelementptr i8, ptr %frame, i64 20
//! %n = load i32, ptr %n.slot                          t1 = *(frame + 20)
//! %less = sub i32 %n, 1                               t2 = t1 - 1
//! br label %loop                                      count = t2           for the phi `%count` of `%loop`
//! ```
//!
//! An address at a constant offset gets no variable, and is written out wherever it is used. So is a member of a struct
//! that is taken apart. Lifetime markers have no effect, and C++ has no word for them, so they make no step.
//!
//! | Module | Does |
//! |---|---|
//! | `locals` | Finds the `alloca`s that can be plain variables |
//! | `frames` | Finds the pointers to frames |
//! | `variables`, `addresses` | Write the reads, the assignments and the offsets |
//! | `edges`, `copies` | Put assignments in the place of phis, and order them |

mod addresses;
mod copies;
mod edges;
mod frames;
mod locals;
mod variables;

pub use frames::frame_pointers;

use crate::graph::{Exit, Graph, Node, no_test};
use crate::tree::{Expr, Kind, Label, Step, Var};
use coroscope_ir::analysis::graph;
use coroscope_ir::{BinaryOp, Block, Function, Inst, InstData, Module, OpaqueOp, Symbol, Type, Value, View};
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use edges::Phi;
use frames::FramePointer;
use locals::Local;
use rustc_hash::FxHashMap;

struct Translator<'a> {
    graph: Graph<'a>,
    labels: SecondaryMap<Block, Option<Label>>,
    /// How each value is written where it is used.
    values: FxHashMap<Value, Expr>,
    /// By the address of each `alloca` that is a variable, and by each pointer that equals that address.
    locals: FxHashMap<Value, Local>,
    /// The variables that are assigned in several places: those of phis, and of the `alloca`s among the `locals`.
    assigned: FxHashMap<Inst, Var>,
    phis: Vec<Phi>,
    /// How many `extractvalue`s each struct has.
    extractions: FxHashMap<Value, usize>,
    frames: FxHashMap<Value, FramePointer>,
    /// A variable that points into the middle of another, to a frame: its variable, and the bytes of the frame.
    inner_frames: FxHashMap<Var, (Var, std::ops::Range<i64>)>,
}

/// `frame_size` gives the size of a coroutine's frame, if that is laid out by now.
pub fn translate<'a>(
    module: &'a Module,
    function: &'a Function,
    frame_size: &dyn Fn(Symbol) -> Option<u64>,
) -> Graph<'a> {
    let blocks = graph::reverse_postorder(function.entry(), |block| successors(function, block).iter().copied());
    let (variables, nodes, exception) = (PrimaryMap::new(), PrimaryMap::new(), Var::new(function.params.len()));
    let mut translator = Translator {
        graph: Graph { module, function, variables, exception, nodes, is_continuation: false, private_slots: None },
        labels: SecondaryMap::new(),
        values: FxHashMap::default(),
        locals: locals::find(module, function, &blocks),
        assigned: FxHashMap::default(),
        phis: Vec::new(),
        extractions: extractions(function),
        frames: frame_pointers(module, function, frame_size),
        inner_frames: FxHashMap::default(),
    };
    translator.add_nodes(&blocks);
    let mut steps = translator.add_parameters();
    blocks.iter().for_each(|&block| translator.add_phis(block));
    for &block in &blocks {
        function[block].insts.iter().for_each(|&inst| translator.add_step(block, inst, &mut steps));
        let label = translator.label(block);
        translator.graph.nodes[label].steps = std::mem::take(&mut steps);
    }
    translator.add_edges(&blocks);
    translator.graph
}

/// A branch on a constant has only one. The split leaves such a branch where the ramp asks whether to allocate.
///
/// But after an unwinding `coro.end`, such a branch may be the only edge to the final suspend, whose clean-up does run.
fn successors(function: &Function, block: Block) -> &[Block] {
    let (all, branch) = (function.successors(block), function[function.terminator(block)].as_branch());
    match branch.map(|it| it.condition) {
        _ if function[block].insts.iter().any(|&inst| function[inst].is_unwinding_end()) => all,
        Some(Value::TRUE) => &all[..1],
        Some(Value::FALSE) => &all[1..],
        _ => all,
    }
}

fn extractions(function: &Function) -> FxHashMap<Value, usize> {
    let mut counts = FxHashMap::default();
    for extract in function.instructions().filter_map(|(_, data)| data.as_extract_value()) {
        *counts.entry(extract.aggregate).or_default() += 1;
    }
    counts
}

impl Translator<'_> {
    fn label(&self, block: Block) -> Label {
        self.labels[block].expect("the block is reached")
    }

    fn add_nodes(&mut self, blocks: &[Block]) {
        for &block in blocks {
            let node = Node { steps: Vec::new(), exit: Exit::Jump, targets: Vec::new(), block, rank: 0 };
            self.labels[block] = Some(self.graph.nodes.push(node));
        }
        // The even ranks are for the nodes on edges.
        for (rank, &block) in (1..).step_by(2).zip(&self.graph.function.order) {
            self.labels[block].into_iter().for_each(|label| self.graph.nodes[label].rank = rank);
        }
    }

    /// Gives the steps that find the frames which the parameters lead to.
    fn add_parameters(&mut self) -> Vec<Step> {
        let function = self.graph.function;
        let parameters = (0..).map(Value::Param).zip(&function.params);
        let variables: Vec<Var> = parameters.map(|(value, param)| self.define(value, param.ty)).collect();
        let pad = function.instructions().find(|(_, data)| data.is_landingpad());
        self.graph.exception = self.graph.temporary(pad.map_or(Type::VOID, |(_, data)| data.ty), None);
        let (mut steps, first) = (Vec::new(), function[function.entry()].insts[0]);
        variables.into_iter().for_each(|var| self.find_frame(var, first, &mut steps));
        steps
    }

    fn operand(&self, value: Value) -> Expr {
        match self.values.get(&value) {
            Some(known) => known.clone(),
            None => Expr::leaf(Kind::Constant(value), self.graph.module.type_of(self.graph.function, value)),
        }
    }

    fn add_step(&mut self, block: Block, inst: Inst, steps: &mut Vec<Step>) {
        let function = self.graph.function;
        let data = &function[inst];
        let value = match data.view() {
            View::Lifetime(_) => return,
            View::Phi(_) if let Some(&var) = self.assigned.get(&inst) => return self.find_frame(var, inst, steps),
            View::Phi(_) => return,
            View::Alloca(_) if self.locals.contains_key(&inst.into()) => return,
            View::Alloca(alloca) if block == function.entry() && locals::is_static(function, inst) => {
                let var = self.variable_for(inst.into(), alloca.element);
                self.graph.variables[var].is_object = true;
                self.values.insert(inst.into(), Expr::leaf(Kind::Address(var), data.ty));
                return self.find_frame(var, inst, steps);
            }
            View::Gep(_) if self.locals.contains_key(&inst.into()) => return,
            View::Load(load) if let Some(&local) = self.locals.get(&load.address) => match local {
                Local::Parameter(parameter) => {
                    self.values.insert(inst.into(), self.operand(parameter));
                    return;
                }
                _ => Expr { inst: Some(inst), ..self.read_local(local, data.ty) },
            },
            View::Store(store) if let Some(&local) = self.locals.get(&store.address) => {
                return steps.extend(self.write_local(local, store.value, inst));
            }
            View::LandingPad(_) => Expr { inst: Some(inst), ..self.graph.read(self.graph.exception) },
            View::Branch(branch) if successors(function, block).len() > 1 => {
                return steps.push(Step { target: None, value: self.operand(branch.condition), inst });
            }
            View::Jump(_) | View::Branch(_) => return steps.push(Step { target: None, value: no_test(), inst }),
            View::Switch(switch) => return steps.push(Step { target: None, value: self.operand(switch.value), inst }),
            _ => self.expression(inst, data),
        };
        self.add_value(inst, value, steps);
        if data.is_invoke() {
            steps.push(Step { target: None, value: no_test(), inst });
        } else if data.as_opaque().is_some() && data.is_terminator() {
            // A `callbr` is followed by a switch on the number of the label that its asm has jumped to.
            let label = Kind::Op { op: OpaqueOp::Keyword("asm_goto_label").into(), unwind: None };
            let value = if data.targets.len() > 1 { Expr::new(label, Type::I32, Vec::new()) } else { no_test() };
            steps.push(Step { target: None, value, inst });
        }
    }

    /// Assigns the value of an instruction to a variable, unless it is to be written out at each use.
    fn add_value(&mut self, inst: Inst, value: Expr, steps: &mut Vec<Step>) {
        let data = &self.graph.function[inst];
        let is_short = matches!(&value.operands[..], [only] if only.operands.is_empty());
        let is_one_of_several = data.as_extract_value().is_some_and(|it| self.extractions[&it.aggregate] > 1);
        let can_repeat = is_short && !self.frames.contains_key(&inst.into());
        if can_repeat && matches!(value.kind, Kind::Offset(_)) {
            self.values.insert(inst.into(), Expr { inst: None, ..value });
        } else if can_repeat && is_one_of_several && !self.is_declared(inst.into(), data.ty) {
            self.values.insert(inst.into(), value);
        } else {
            let target = (data.ty != Type::VOID).then(|| self.define(inst.into(), data.ty));
            steps.push(Step { target, value, inst });
            target.into_iter().for_each(|var| self.find_frame(var, inst, steps));
        }
    }

    fn expression(&self, inst: Inst, data: &InstData) -> Expr {
        let operands = || data.args.iter().map(|&operand| self.operand(operand)).collect();
        let is_vector =
            |value| self.graph.module.types.lanes(self.graph.module.type_of(self.graph.function, value)).is_some();
        let value = match data.view() {
            View::Gep(_) | View::Select(_) if is_vector(inst.into()) => {
                Expr::new(Kind::Op { op: data.op.clone(), unwind: None }, data.ty, operands())
            }
            View::Gep(gep) if let Some(terms) = self.graph.module.address_terms(gep.element, gep.indices) => {
                self.offset(data, gep.base, terms, Some(gep.element).filter(|&it| it != Type::I8))
            }
            View::Select(_) => Expr::new(Kind::Conditional, data.ty, operands()),
            View::Freeze(freeze) => self.operand(freeze.value),
            View::Binary(binary) if binary.op == BinaryOp::Xor && binary.right == Value::TRUE => {
                Expr::new(Kind::Not, data.ty, vec![self.operand(binary.left)])
            }
            _ => {
                let unwind = data.as_invoke().map(|invoke| self.label(invoke.unwind));
                Expr::new(Kind::Op { op: data.op.clone(), unwind }, data.ty, operands())
            }
        };
        Expr { inst: Some(inst), ..value }
    }
}
