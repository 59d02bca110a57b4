//! Lowers statements to blocks, as a C compiler does.

use super::Order;
use super::variables::Accesses;
use coroscope_code::tree::{Case, Label, Loop, Statement, Step, Tree, Var};
use coroscope_ir::{Block, Builder, Function, Module, Op, Type, Value};
use std::collections::HashMap;

pub struct Lowerer<'a> {
    pub builder: Builder<'a>,
    /// The function that the tree was made of.
    pub original: &'a Function,
    pub tree: &'a Tree,
    pub order: Order,
    /// The block that is being written.
    pub block: Block,
    pub accesses: Accesses,
    /// The `alloca` of each variable that is an object.
    pub objects: HashMap<Var, Value>,
    labels: HashMap<Label, Block>,
}

/// Where `break` and `continue` lead.
#[derive(Clone, Copy, Default)]
struct Exits {
    on_break: Option<Block>,
    on_continue: Option<Block>,
}

/// # Panics
/// If the tree is not well formed, as with a `break` outside any loop.
pub fn lower(module: &mut Module, original: &Function, tree: &Tree, order: Order) -> Function {
    let (insts, blocks, marks) = Default::default();
    let mut function = Function { insts, blocks, marks, order: Vec::new(), ..original.clone() };
    let (origin, (accesses, objects, labels)) = (original.header.origin, Default::default());
    let block = function.append_block("entry", origin);
    let builder = Builder::new(module, &mut function, origin);
    let mut lowerer = Lowerer { builder, original, tree, order, block, accesses, objects, labels };
    lowerer.declare();
    for (_, statements) in &tree.sections {
        lowerer.statements(statements, Exits::default());
        lowerer.builder.unreachable();
        lowerer.enter_unreached();
    }
    lowerer.builder.unreachable();
    lowerer.enter(block);
    let Lowerer { accesses, .. } = lowerer;
    accesses.into_ssa(&mut function, tree);
    function
}

impl Lowerer<'_> {
    pub fn new_block(&mut self) -> Block {
        self.builder.function.append_block("block", self.builder.origin)
    }

    pub fn block_of(&mut self, label: Label) -> Block {
        let builder = &mut self.builder;
        *self.labels.entry(label).or_insert_with(|| builder.function.append_block(label.to_string(), builder.origin))
    }

    /// Turns to another block, once the present one has its terminator.
    pub fn enter(&mut self, block: Block) {
        self.builder.append_to(self.block);
        self.block = block;
    }

    /// Jumps to `target`, and turns to `next`.
    pub fn jump_and_enter(&mut self, target: Block, next: Block) {
        self.builder.jump(target);
        self.enter(next);
    }

    fn enter_unreached(&mut self) {
        let block = self.new_block();
        self.enter(block);
    }

    fn go_to(&mut self, target: Block) {
        self.builder.jump(target);
        self.enter_unreached();
    }

    fn declare(&mut self) {
        for (index, var) in (0..).zip(self.tree.variables.keys().take(self.original.params.len())) {
            self.assign(var, Value::Param(index));
        }
        for (var, object) in self.tree.variables.iter().filter(|(_, variable)| variable.is_object) {
            let inst = object.value.and_then(Value::as_inst).expect("an object is made for an instruction");
            let alloca = self.original[inst].as_alloca().expect("an object is made for an `alloca`");
            let op = Op::Alloca { element: object.ty, align: alloca.align };
            let address = self.emit(op, self.original[inst].ty, vec![alloca.count], Some(inst));
            self.objects.insert(var, address.into());
        }
    }

    fn statements(&mut self, statements: &[Statement], exits: Exits) {
        statements.iter().for_each(|statement| self.statement(statement, exits));
    }

    fn statement(&mut self, statement: &Statement, exits: Exits) {
        match statement {
            Statement::Step(step) => _ = self.step(step),
            &Statement::Label(label) => {
                let block = self.block_of(label);
                self.jump_and_enter(block, block);
            }
            Statement::If { test, then, otherwise } => {
                let [yes, no, end] = [(); 3].map(|_| self.new_block());
                self.test(Some(test), yes, no);
                self.enter(yes);
                self.statements(then, exits);
                self.jump_and_enter(end, no);
                self.statements(otherwise, exits);
                self.jump_and_enter(end, end);
            }
            Statement::Loop(repeated) => self.repeat(repeated),
            Statement::Switch { test, cases } => self.switch(test, cases, exits),
            &Statement::Suspend { ref call, suspended, destroyed } => {
                let (outcome, next, suspended) = (self.step(call), self.new_block(), self.block_of(suspended));
                let destroyed = destroyed.map_or(next, |label| self.block_of(label));
                let cases = [(Value::Int(Type::I8, 0), next), (Value::Int(Type::I8, 1), destroyed)];
                self.builder.switch(outcome, suspended, cases);
                self.enter(next);
            }
            &Statement::Goto(label) => {
                let target = self.block_of(label);
                self.go_to(target);
            }
            Statement::Break => self.go_to(exits.on_break.expect("a `break` is in a loop or a switch")),
            Statement::Continue => self.go_to(exits.on_continue.expect("a `continue` is in a loop")),
            Statement::Leave(step) => {
                self.step(step);
                self.enter_unreached();
            }
        }
    }

    fn step(&mut self, step: &Step) -> Value {
        self.builder.origin = self.original[step.inst].origin;
        let value = self.expression(&step.value);
        step.target.into_iter().for_each(|var| self.assign(var, value));
        value
    }

    /// A test that is left out always holds.
    fn test(&mut self, test: Option<&Step>, yes: Block, no: Block) {
        match test.map(|test| self.step(test)) {
            Some(condition) => self.builder.branch(condition, yes, no),
            None => self.builder.jump(yes),
        }
    }

    fn repeat(&mut self, repeated: &Loop) {
        let [test, body, advance, end] = [(); 4].map(|_| self.new_block());
        repeated.init.iter().for_each(|init| _ = self.step(init));
        self.jump_and_enter(if repeated.is_tested_last { body } else { test }, body);
        self.statements(&repeated.body, Exits { on_break: Some(end), on_continue: Some(advance) });
        self.jump_and_enter(advance, advance);
        repeated.advance.iter().for_each(|step| _ = self.step(step));
        self.jump_and_enter(test, test);
        self.test(repeated.test.as_ref(), body, end);
        self.enter(end);
    }

    fn switch(&mut self, test: &Step, cases: &[Case], exits: Exits) {
        let (value, end) = (self.step(test), self.new_block());
        let starts: Vec<(&Case, Block)> = cases.iter().map(|case| (case, self.new_block())).collect();
        let default = starts.iter().find(|(case, _)| case.values.is_empty()).map_or(end, |&(_, start)| start);
        let targets = starts.iter().flat_map(|&(case, start)| case.values.iter().map(move |&value| (value, start)));
        self.builder.switch(value, default, targets);
        self.enter_unreached();
        for (case, start) in starts {
            self.jump_and_enter(start, start);
            self.statements(&case.body, Exits { on_break: Some(end), ..exits });
        }
        self.jump_and_enter(end, end);
    }
}
