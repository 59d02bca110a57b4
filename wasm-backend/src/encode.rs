//! Writes a function's machine code as WebAssembly: its tree of statements, its locals, and the site of each instruction.

use crate::machine::{Action, Body, Instr, Node, Reg, Step, Val};
use crate::refusal::{EngineLimit, Result};
use crate::sections::{Code, TAG};
use crate::trap::Trap;
use crate::trees::{self, Home};
use coroscope_ir::Origin;
use coroscope_ir::analysis::graph::structure::{Label, Sequence, Statement, Tree, structure};
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use wasm_encoder::{BlockType, Catch, Function, NameMap, ValType};

/// Up to this many locals, each value has one of its own, under its own name. Beyond it they are shared.
const NAMED_LOCALS: usize = 2000;

/// What an instruction stands for.
#[derive(Clone, Copy)]
pub struct Placed {
    /// From the start of the function's body.
    pub offset: usize,
    pub origin: Origin,
    pub trap: Option<Trap>,
}

pub fn encode(body: &Body, has_results: bool) -> Result<(Code, Vec<Placed>)> {
    let dominators = body.dominators();
    let tree = structure(&dominators, |node| body.terminator(node)).expect("the graph was made reducible");
    let mut encoder = Encoder {
        body,
        written: Vec::new(),
        origin: Origin::default(),
        depth: 0,
        depths: SecondaryMap::new(),
        homes: trees::homes(body, dominators.order()),
        locals: SecondaryMap::new(),
        local_types: Vec::new(),
        free: FxHashMap::default(),
        taken_names: FxHashSet::default(),
        names: NameMap::new(),
    };
    body.params.iter().for_each(|&param| _ = encoder.local(param));
    encoder.tree(&tree)?;
    EngineLimit::LOCALS.check(encoder.local_types.len())?;
    Ok(encoder.finish(has_results))
}

struct Encoder<'a> {
    body: &'a Body,
    written: Vec<(Instr, Origin, Option<Trap>)>,
    /// The origin of what is written from here on.
    origin: Origin,
    /// How many constructs are open. A branch names its target by how many of them it leaves.
    depth: u32,
    /// The depth inside each block and loop.
    depths: SecondaryMap<Sequence, u32>,
    homes: SecondaryMap<Reg, Home>,
    locals: SecondaryMap<Reg, Option<u32>>,
    /// The parameters are the first locals.
    local_types: Vec<ValType>,
    /// The locals whose last value has been read.
    free: FxHashMap<ValType, Vec<u32>>,
    taken_names: FxHashSet<String>,
    names: NameMap,
}

/// What is left to write of the tree.
enum Task<'t> {
    /// With the origin of the blocks that open here: a loop's at the start of its body, and else none.
    Statements(&'t [Statement<Node>], Origin),
    End,
}

/// What is left to write of an expression.
enum Work<'s> {
    Operand(Val, Origin),
    Add(Val, Origin),
    Action(&'s Step),
}

impl Encoder<'_> {
    fn tree(&mut self, tree: &Tree<Node>) -> Result<()> {
        let mut tasks = vec![Task::Statements(&tree[Sequence::ROOT], Origin::default())];
        while let Some(task) = tasks.pop() {
            let Task::Statements(statements, heading) = task else {
                self.close();
                continue;
            };
            let Some((statement, rest)) = statements.split_first() else { continue };
            tasks.push(Task::Statements(rest, Origin::default()));
            if let Some((body, heading)) = self.statement(statement, heading)? {
                self.depths[body] = self.depth;
                tasks.extend([Task::End, Task::Statements(&tree[body], heading)]);
            }
        }
        Ok(())
    }

    /// Of a statement with a body this writes only the opening, and gives that body with its heading.
    fn statement(&mut self, statement: &Statement<Node>, heading: Origin) -> Result<Option<(Sequence, Origin)>> {
        match *statement {
            Statement::Block(body) => {
                self.origin = heading;
                self.open(Instr::Block(BlockType::Empty));
                return Ok(Some((body, heading)));
            }
            Statement::Loop { header, body } => {
                self.origin = self.body.nodes[header].origin;
                self.open(Instr::Loop(BlockType::Empty));
                return Ok(Some((body, self.origin)));
            }
            Statement::If { when, body, .. } => {
                self.condition(when);
                self.open(Instr::If(BlockType::Empty));
                return Ok(Some((body, Origin::default())));
            }
            Statement::Code(node) => self.code(node, None),
            Statement::Try { node, handler } => self.code(node, Some(self.label(handler))),
            Statement::BranchIf { when, label, .. } => {
                self.condition(when);
                self.push(Instr::BrIf(self.label(label)));
            }
            Statement::Branch(label) => self.push(Instr::Br(self.label(label))),
            Statement::Switch { ref labels, .. } => {
                EngineLimit::JUMP_TABLE.check(labels.len())?;
                let (&default, cases) = labels.split_last().expect("a table has a default");
                self.push(Instr::BrTable(cases.iter().map(|&case| self.label(case)).collect(), self.label(default)));
            }
        }
        Ok(None)
    }

    fn label(&self, (Label::Break(body) | Label::Continue(body)): Label) -> u32 {
        self.depth - self.depths[body]
    }

    fn push(&mut self, instr: Instr) {
        let trap = Trap::of(&instr);
        self.written.push((instr, self.origin, trap));
    }

    fn trap(&mut self, trap: Trap) {
        self.written.push((Instr::Unreachable, self.origin, Some(trap)));
    }

    fn open(&mut self, construct: Instr) {
        self.push(construct);
        self.depth += 1;
    }

    fn close(&mut self) {
        self.written.push((Instr::End, Origin::default(), None));
        self.depth -= 1;
    }

    fn last(&mut self) -> Option<&mut Instr> {
        self.written.last_mut().map(|(instr, ..)| instr)
    }

    /// Turns the condition on the operand stack into whether it equals `when`.
    fn condition(&mut self, when: bool) {
        match self.last() {
            _ if when => {}
            Some(Instr::I32Eqz) => _ = self.written.pop(),
            Some(last) if let Some(opposite) = opposite(last) => *last = opposite,
            _ => self.push(Instr::I32Eqz),
        }
    }

    /// Writes a node's steps. If there is a `handler`, that is the label that the last one throws to.
    fn code(&mut self, node: Node, handler: Option<u32>) {
        let node = &self.body.nodes[node];
        for (index, step) in node.steps.iter().enumerate() {
            if matches!(step.results[..], [result] if matches!(self.homes[result], Home::Stack(_))) {
                continue;
            }
            self.origin = step.origin;
            let handler = handler.filter(|_| index + 1 == node.steps.len());
            if let Some(label) = handler {
                self.open(Instr::TryTable(BlockType::Empty, vec![Catch::One { tag: TAG, label }].into()));
            }
            self.expression(step, &node.steps);
            for &result in step.results.iter().rev() {
                let is_unused = self.homes[result] == Home::Nowhere;
                let instr = if is_unused { Instr::Drop } else { Instr::LocalSet(self.local(result)) };
                self.push(instr);
            }
            if handler.is_some() {
                self.close();
            }
        }
        // For the branches that follow.
        self.origin = node.origin;
    }

    /// Writes a step behind its operands, and those behind theirs if they stay on the operand stack.
    fn expression(&mut self, root: &Step, steps: &[Step]) {
        fn schedule<'s>(work: &mut Vec<Work<'s>>, step: &'s Step) {
            work.push(Work::Action(step));
            work.extend(step.args.iter().rev().map(|&arg| Work::Operand(arg, step.origin)));
        }
        let mut work = Vec::new();
        schedule(&mut work, root);
        while let Some(next) = work.pop() {
            match next {
                Work::Operand(value, origin) => {
                    self.origin = origin;
                    let Some(reg) = value.reg else {
                        self.push(value.literal());
                        continue;
                    };
                    work.extend((value.constant != 0).then_some(Work::Add(value, origin)));
                    match self.homes[reg] {
                        Home::Stack(index) => schedule(&mut work, &steps[index]),
                        _ => self.read(reg),
                    }
                }
                Work::Add(value, origin) => {
                    self.origin = origin;
                    self.push(value.literal());
                    self.push(if value.ty == ValType::I32 { Instr::I32Add } else { Instr::I64Add });
                }
                Work::Action(step) => self.action(step),
            }
        }
    }

    fn action(&mut self, step: &Step) {
        self.origin = step.origin;
        match &step.action {
            Action::Instr(instr) => self.push(instr.clone()),
            Action::Move | Action::Test => {}
            Action::Trap(trap) => self.trap(*trap),
            Action::TrapIf(trap) => {
                self.open(Instr::If(BlockType::Empty));
                self.trap(*trap);
                self.close();
            }
        }
    }

    fn read(&mut self, reg: Reg) {
        let local = self.local(reg);
        match self.last() {
            Some(last) if matches!(*last, Instr::LocalSet(set) if set == local) => *last = Instr::LocalTee(local),
            _ => self.push(Instr::LocalGet(local)),
        }
        if let Home::Brief(reads) = &mut self.homes[reg] {
            *reads -= 1;
            if *reads == 0 && self.local_types.len() > NAMED_LOCALS {
                self.free.entry(self.body.regs[reg].ty).or_default().push(local);
            }
        }
    }

    fn local(&mut self, reg: Reg) -> u32 {
        if let Some(local) = self.locals[reg] {
            return local;
        }
        let data = &self.body.regs[reg];
        let shared = self.free.get_mut(&data.ty).filter(|_| matches!(self.homes[reg], Home::Brief(_)));
        let local = shared.and_then(Vec::pop).unwrap_or_else(|| self.new_local(data.name.as_deref(), data.ty));
        *self.locals[reg].insert(local)
    }

    fn new_local(&mut self, name: Option<&str>, ty: ValType) -> u32 {
        let (base, local) = (name.unwrap_or("tmp"), self.local_types.len() as u32);
        // A bare number would read as an index.
        let base = if base.starts_with(|c: char| c.is_ascii_digit()) { format!("v{base}") } else { base.into() };
        let numbered = (local..).map(|number| format!("{base}.{number}"));
        let mut names = std::iter::once(base.clone()).chain(numbered);
        let name = names.find(|name| !self.taken_names.contains(name)).expect("numbers do not run out");
        self.names.append(local, &name);
        self.taken_names.insert(name);
        self.local_types.push(ty);
        local
    }

    /// A last `return` is implied. Control never falls off a last `loop`, but validation has to be told so.
    fn finish(mut self, has_results: bool) -> (Code, Vec<Placed>) {
        self.origin = Origin::default();
        match self.last() {
            Some(Instr::Return) => _ = self.written.pop(),
            Some(Instr::End) if has_results => self.push(Instr::Unreachable),
            _ => {}
        }
        self.push(Instr::End);
        let mut function = Function::new_with_locals_types(self.local_types.drain(self.body.params.len()..));
        let write = |(instr, origin, trap)| {
            let offset = function.byte_len();
            function.instruction(&instr);
            Placed { offset, origin, trap }
        };
        let placed = self.written.into_iter().map(write).collect();
        (Code { function, names: self.names }, placed)
    }
}

fn opposite(comparison: &Instr) -> Option<Instr> {
    use wasm_encoder::Instruction::*;
    macro_rules! pairs {
        ($($a:ident $b:ident),*) => { match comparison { $($a => Some($b), $b => Some($a),)* _ => None } };
    }
    pairs!(I32Eq I32Ne, I32LtS I32GeS, I32LtU I32GeU, I32GtS I32LeS, I32GtU I32LeU,
           I64Eq I64Ne, I64LtS I64GeS, I64LtU I64GeU, I64GtS I64LeS, I64GtU I64LeU)
}
