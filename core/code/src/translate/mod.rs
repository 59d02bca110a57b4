//! Step 1: gives each value of the IR a variable, and makes each instruction a step that assigns it.
//!
//! ```text
//! %n.slot = getelementptr i8, ptr %frame, i64 20
//! %n = load i32, ptr %n.slot                          t1 = *(frame + 20)
//! %less = sub i32 %n, 1                               t2 = t1 - 1
//! br label %loop                                      count = t2           for the phi `%count` of `%loop`
//! ```
//!
//! An address at a constant offset gets no variable, and is written out wherever it is used. `locals` finds the
//! `alloca`s that can be plain variables, `frames` the pointers to frames, and `copies` orders the assignments that
//! take the place of phis. Lifetime markers have no effect, and C++ has no word for them, so they make no step.

mod copies;
mod frames;
mod locals;

pub use frames::frame_pointers;

use crate::graph::{Exit, Graph, Node, no_test};
use crate::tree::{Expr, Kind, Label, Offset, Step, Var, Variable};
use coroscope_ir::analysis::graph;
use coroscope_ir::debug_info::{self, Role};
use coroscope_ir::{BinaryOp, Block, Function, Inst, InstData, Module, Op, Symbol, Type, Value, View};
use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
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
    let (variables, nodes) = (PrimaryMap::new(), PrimaryMap::new());
    let mut translator = Translator {
        graph: Graph { module, function, variables, exception: Var::new(function.params.len()), nodes },
        labels: SecondaryMap::new(),
        values: FxHashMap::default(),
        locals: locals::find(module, function),
        assigned: FxHashMap::default(),
        frames: frame_pointers(module, function, frame_size),
        inner_frames: FxHashMap::default(),
    };
    translator.add_nodes(&blocks);
    let mut steps = translator.add_parameters();
    for phi in blocks.iter().flat_map(|&block| function.phis(block)) {
        let var = translator.define(phi.into(), function[phi].ty);
        translator.assigned.insert(phi, var);
    }
    for &block in &blocks {
        function[block].insts.iter().for_each(|&inst| translator.add_step(block, inst, &mut steps));
        let label = translator.label(block);
        translator.graph.nodes[label].steps = std::mem::take(&mut steps);
    }
    translator.add_edges(&blocks);
    translator.graph
}

/// A branch on a constant has only one. The split leaves such a branch where the ramp asks whether to allocate.
fn successors(function: &Function, block: Block) -> &[Block] {
    let (all, branch) = (function.successors(block), function[function.terminator(block)].as_branch());
    match branch.map(|it| it.condition) {
        Some(Value::TRUE) => &all[..1],
        Some(Value::FALSE) => &all[1..],
        _ => all,
    }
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

    /// Makes the variable of a value.
    fn define(&mut self, value: Value, ty: Type) -> Var {
        let var = self.variable_for(value, ty);
        self.values.insert(value, self.graph.read(var));
        var
    }

    fn variable_for(&mut self, value: Value, ty: Type) -> Var {
        let (module, function) = (self.graph.module, self.graph.function);
        let (info, origin) = (&*module.debug_info, function.value_origin(value));
        let data = function.definition(value);
        let is_whole = |&source: &debug_info::Variable| {
            let size = info.size_of(info.variables[source].ty);
            data.is_some_and(|it| it.as_alloca().is_some()) || size.is_none_or(|it| it == module.types.layout(ty).size)
        };
        // What a pass makes for an instruction has its origin, but only a copy or a reload has its value too.
        let is_address = data.is_some_and(|it| it.as_gep().is_some()) && function.value_name(value).contains(".slot");
        let source = module.origins[origin].variable.filter(is_whole).filter(|_| !is_address);
        let is_users = source.is_some_and(|source| {
            let (variable, is_reload) = (&info.variables[source], function.value_name(value).contains(".reload"));
            let is_named = matches!(variable.role, Role::Parameter | Role::ParameterCopy(_) | Role::Local);
            is_named && variable.span.is_some() && !variable.is_artificial && !is_reload
        });
        let is_declared = is_users && !info.are_values_variables;
        self.graph.variables.push(Variable {
            ty,
            is_object: false,
            value: Some(value),
            source,
            is_declared,
            frame: None,
        })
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
            View::Phi(_) => return self.find_frame(self.assigned[&inst], inst, steps),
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
            View::Branch(branch) if branch.condition.as_int().is_none() => {
                return steps.push(Step { target: None, value: self.operand(branch.condition), inst });
            }
            View::Jump(_) | View::Branch(_) => return steps.push(Step { target: None, value: no_test(), inst }),
            View::Switch(switch) => return steps.push(Step { target: None, value: self.operand(switch.value), inst }),
            _ => self.expression(inst, data),
        };
        let is_constant_offset = matches!(value.kind, Kind::Offset(_)) && value.operands.len() == 1;
        if is_constant_offset && value.operands[0].operands.is_empty() && !self.frames.contains_key(&inst.into()) {
            self.values.insert(inst.into(), Expr { inst: None, ..value });
        } else {
            let target = (data.ty != Type::VOID).then(|| self.define(inst.into(), data.ty));
            steps.push(Step { target, value, inst });
            target.into_iter().for_each(|var| self.find_frame(var, inst, steps));
        }
        if data.is_invoke() {
            steps.push(Step { target: None, value: no_test(), inst });
        }
    }

    fn expression(&self, inst: Inst, data: &InstData) -> Expr {
        let operands = || data.args.iter().map(|&operand| self.operand(operand)).collect();
        let value = match data.view() {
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

    /// An offset from a constant offset is one offset.
    fn offset(&self, data: &InstData, base: Value, terms: (i64, Vec<(Value, u64)>), element: Option<Type>) -> Expr {
        let ((bytes, indices), mut base) = (terms, self.operand(base));
        let mut offset =
            Offset { bytes, strides: indices.iter().map(|it| it.1).collect(), element, origin: data.origin };
        if let Kind::Offset(first) = &base.kind {
            let element = first.element.or(element.filter(|_| first.bytes == 0));
            offset = Offset { bytes: bytes.wrapping_add(first.bytes), element, origin: first.origin, ..offset };
            base = base.operands.remove(0);
        }
        if let Kind::Read(var) | Kind::Address(var) = base.kind
            && let Some((frame, bytes)) = self.inner_frames.get(&var).filter(|it| it.1.contains(&offset.bytes))
        {
            // The frame's own address says nothing about the slot that is meant.
            offset = Offset { bytes: offset.bytes - bytes.start, element: None, origin: data.origin, ..offset };
            base = self.graph.read(*frame);
        }
        let operands = [base].into_iter().chain(indices.iter().map(|&(index, _)| self.operand(index)));
        Expr::new(Kind::Offset(offset.into()), data.ty, operands.collect())
    }

    /// Notes the frame that a new variable leads to, if there is one. That gets a variable of its own, unless this
    /// one can be it.
    fn find_frame(&mut self, var: Var, inst: Inst, steps: &mut Vec<Step>) {
        let Some(value) = self.graph.variables[var].value else { return };
        let Some(&FramePointer { coroutine, offset, size, is_whole }) = self.frames.get(&value) else { return };
        if is_whole {
            return self.graph.variables[var].frame = Some(coroutine);
        }
        let frame = self.graph.temporary(Type::PTR, None);
        self.graph.variables[frame].frame = Some(coroutine);
        let start = Offset { bytes: offset, strides: Vec::new(), element: None, origin: Default::default() };
        let address = Expr::new(Kind::Offset(start.into()), Type::PTR, vec![self.operand(value)]);
        steps.push(Step { target: Some(frame), value: address, inst });
        self.inner_frames.insert(var, (frame, offset..offset.saturating_add_unsigned(size)));
        if offset == 0 {
            self.values.insert(value, self.graph.read(frame));
        }
    }

    fn local_variable(&mut self, alloca: Inst, ty: Type) -> Var {
        if !self.assigned.contains_key(&alloca) {
            let var = self.variable_for(alloca.into(), ty);
            self.assigned.insert(alloca, var);
        }
        self.assigned[&alloca]
    }

    fn saved_exception(&mut self, first: Inst) -> Var {
        let ty = self.graph.variables[self.graph.exception].ty;
        *self.assigned.entry(first).or_insert_with(|| self.graph.temporary(ty, None))
    }

    fn read_local(&mut self, local: Local, ty: Type) -> Expr {
        match local {
            Local::Parameter(parameter) => self.operand(parameter),
            Local::Variable(alloca) => {
                let var = self.local_variable(alloca, ty);
                self.graph.read(var)
            }
            Local::PartOfException { first, member, .. } => {
                let (saved, op) = (self.saved_exception(first), Op::ExtractValue([member].into()));
                Expr::new(Kind::Op { op, unwind: None }, ty, vec![self.graph.read(saved)])
            }
        }
    }

    fn write_local(&mut self, local: Local, value: Value, inst: Inst) -> Option<Step> {
        let (target, value) = match local {
            Local::Parameter(_) | Local::PartOfException { is_first: false, .. } => return None,
            Local::Variable(alloca) => (self.local_variable(alloca, self.operand(value).ty), value),
            Local::PartOfException { first, .. } => {
                (self.saved_exception(first), self.graph.function.definition(value)?.as_extract_value()?.aggregate)
            }
        };
        Some(Step { target: Some(target), value: self.operand(value), inst })
    }

    /// Gives each node its targets. An edge to a phi gets a node of its own, with the phi's assignment. So does an
    /// edge to a landing pad, which assigns the exception.
    fn add_edges(&mut self, blocks: &[Block]) {
        let function = self.graph.function;
        let mut assignments = FxHashMap::<(Block, Block), Vec<Step>>::default();
        for (to, phi) in blocks.iter().flat_map(|&block| function.phis(block).map(move |phi| (block, phi))) {
            let target = Some(self.assigned[&phi]);
            for (from, value) in function[phi].incoming().filter(|&(from, _)| self.labels[from].is_some()) {
                let steps = assignments.entry((from, to)).or_default();
                let is_needless = matches!(value, Value::Undef(_) | Value::Poison(_)) || value == phi.into();
                if !is_needless && steps.last().is_none_or(|last| last.inst != phi) {
                    steps.push(Step { target, value: self.operand(value), inst: phi });
                }
            }
        }
        let mut edges = FxHashMap::<(Option<Block>, Block), Label>::default();
        for &from in blocks {
            let (label, terminator) = (self.label(from), &function[function.terminator(from)]);
            let mut edge = |&to: &Block| {
                let key = (assignments.contains_key(&(from, to)).then_some(from), to);
                let steps = assignments.get_mut(&(from, to)).map(std::mem::take).unwrap_or_default();
                *edges.entry(key).or_insert_with(|| self.edge(steps, to))
            };
            let mut targets: Vec<Label> = successors(function, from).iter().map(&mut edge).collect();
            let node = &mut self.graph.nodes[label];
            if terminator.is_invoke() {
                let landing = targets.pop().expect("an invoke has two targets");
                node.retarget(&|_| landing);
            }
            node.exit = match (terminator.as_switch(), targets.len()) {
                (Some(switch), _) => Exit::Switch(switch.case_values.to_vec()),
                (None, 0) => Exit::Leave,
                (None, 1) => Exit::Jump,
                (None, _) => Exit::Branch,
            };
            node.targets = targets;
        }
    }

    fn edge(&mut self, assignments: Vec<Step>, to: Block) -> Label {
        let (function, target) = (self.graph.function, self.label(to));
        let landing = function.landingpad(to).map(|pad| {
            let kind = Kind::Op { op: function[pad].op.clone(), unwind: None };
            Step { target: Some(self.graph.exception), value: Expr::leaf(kind, function[pad].ty), inst: pad }
        });
        let mut steps: Vec<Step> =
            landing.into_iter().chain(copies::in_sequence(&mut self.graph, assignments)).collect();
        let Some(&Step { inst, .. }) = steps.last() else { return target };
        steps.push(Step { target: None, value: no_test(), inst });
        let rank = self.graph.nodes[target].rank - 1;
        self.graph.nodes.push(Node { steps, exit: Exit::Jump, targets: vec![target], block: to, rank })
    }
}
