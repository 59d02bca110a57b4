//! Sparse conditional constant propagation (Wegman and Zadeck, 1991): finds the integers that are constant on all paths
//! that can be taken, and the branches that they decide.
//!
//! coro-split runs it on each clone, once it has replaced `coro.suspend` by a constant. That is what leaves only the
//! clean-up code in a `destroy` function:
//!
//! ```text
//!   switch i8 1, %suspend [0, %resumed], [1, %destroyed]
//! resumed:
//!   br %join
//! destroyed:                                                 destroyed:
//!   br %join                                                   br %join
//! join:                                                  =>  join:
//!   %stop = phi i1 [false, %resumed], [true, %destroyed]       br %cleanup
//!   br %stop, %cleanup, %loop
//! ```
//!
//! It assumes that a block is not reached until it finds a path there, so it also sees through loops, which the single
//! sweep of [`fold`](super::fold) does not.

use super::algebra::MOST_INSERTS;
use super::evaluate;
use coroscope_ir::analysis::{Use, Uses};
use coroscope_ir::transform::tidy;
use coroscope_ir::{Block, Function, Inst, InstData, Module, Patch, Value};
use cranelift_entity::SecondaryMap;

/// What we know of a value, or of where a block goes. It only ever moves down this list.
#[derive(Clone, Copy, Default, PartialEq)]
enum Fact<T> {
    #[default]
    NotReached,
    Always(T),
    Varies,
}

impl<T: Copy + PartialEq> Fact<T> {
    fn meet(self, other: Fact<T>) -> Fact<T> {
        match (self, other) {
            (Fact::NotReached, fact) | (fact, Fact::NotReached) => fact,
            _ if self == other => self,
            _ => Fact::Varies,
        }
    }

    /// Whether that changed anything.
    fn learn(&mut self, other: Fact<T>) -> bool {
        let met = self.meet(other);
        std::mem::replace(self, met) != met
    }

    fn known(self) -> Option<T> {
        if let Fact::Always(known) = self { Some(known) } else { None }
    }
}

/// What is known so far, and what is still to be looked at. A fact changes at most twice, which bounds the work.
struct Solver<'a> {
    module: &'a Module,
    function: &'a Function,
    uses: Uses,
    homes: SecondaryMap<Inst, Option<Block>>,
    /// The entries of phis that come from each block.
    phi_entries: SecondaryMap<Block, Vec<Use>>,
    values: SecondaryMap<Inst, Fact<Value>>,
    exits: SecondaryMap<Block, Fact<Block>>,
    changed_operands: Vec<Use>,
    reached_blocks: Vec<Block>,
}

impl<'a> Solver<'a> {
    fn solve(module: &'a Module, function: &'a Function) -> Solver<'a> {
        let mut solver = Solver {
            module,
            function,
            uses: Uses::new(function),
            homes: SecondaryMap::new(),
            phi_entries: SecondaryMap::new(),
            values: SecondaryMap::new(),
            exits: SecondaryMap::new(),
            changed_operands: Vec::new(),
            reached_blocks: vec![function.entry()],
        };
        for (block, inst) in function.placed() {
            solver.homes[inst] = Some(block);
            for (operand, &from) in function[inst].targets.iter().enumerate().filter(|_| function[inst].is_phi()) {
                solver.phi_entries[from].push(Use { inst, operand });
            }
        }
        // Operands come first, so that a block's phis have their values by the time that it is visited.
        while let Some(block) = solver.reached_blocks.pop() {
            if solver.exits[block] == Fact::NotReached {
                let insts = function[block].insts.iter().filter(|&&inst| !function[inst].is_phi());
                insts.for_each(|&inst| solver.evaluate(block, inst));
            }
            while let Some(used) = solver.changed_operands.pop() {
                solver.revisit(used);
            }
        }
        solver
    }

    fn fact(&self, value: Value) -> Fact<Value> {
        match value {
            Value::Inst(inst) => self.values[inst],
            Value::Int(..) => Fact::Always(value),
            _ => Fact::Varies,
        }
    }

    fn learn(&mut self, inst: Inst, fact: Fact<Value>) {
        if self.values[inst].learn(fact) {
            self.changed_operands.extend(self.uses.of(inst));
        }
    }

    fn revisit(&mut self, Use { inst, operand }: Use) {
        let (data, block) = (&self.function[inst], self.homes[inst].expect("a user is in a block"));
        if data.is_phi() {
            if [Fact::Varies, Fact::Always(block)].contains(&self.exits[data.incoming_block(operand)]) {
                self.learn(inst, self.fact(data.operand(operand)));
            }
        } else if self.exits[block] != Fact::NotReached {
            self.evaluate(block, inst);
        }
    }

    fn evaluate(&mut self, block: Block, inst: Inst) {
        let data = &self.function[inst];
        let result = evaluate::result(self.module, data, |value| self.fact(value).known());
        self.learn(inst, result.map_or(Fact::Varies, Fact::Always));
        if data.is_terminator() {
            let target = evaluate::target(data, |value| self.fact(value).known());
            if self.exits[block].learn(target.map_or(Fact::Varies, Fact::Always)) {
                self.reached_blocks
                    .extend(target.as_ref().map_or(self.function.successors(block), std::slice::from_ref));
                self.changed_operands.extend(&self.phi_entries[block]);
            }
        }
    }
}

/// Folds constants and branches, and removes the blocks that this cuts off.
pub fn propagate_constants(module: &Module, function: &mut Function) {
    let Solver { values, exits, .. } = Solver::solve(module, function);
    let mut patch = Patch::default();
    for (inst, data) in function.instructions() {
        if let Some(value) = values[inst].known().or_else(|| inserted_member(function, data)) {
            patch.replace(inst, value);
        }
    }
    for (block, exit) in exits.iter() {
        if let Fact::Always(target) = *exit {
            let terminator = function.terminator(block);
            function[terminator].become_jump(target);
        }
    }
    patch.apply(function);
    tidy::unreachable_blocks(function);
}

/// What an `extractvalue` finds in a struct that was just put together.
fn inserted_member(function: &Function, data: &InstData) -> Option<Value> {
    let extract = data.as_extract_value()?;
    let insert_that_gives = |aggregate| function.definition(aggregate)?.as_insert_value();
    let inserts =
        std::iter::successors(insert_that_gives(extract.aggregate), |insert| insert_that_gives(insert.aggregate));
    let last = inserts.take(MOST_INSERTS).find(|insert| insert.indices.first() == extract.indices.first())?;
    (last.indices == extract.indices).then_some(last.value)
}
