//! Conditional constant propagation (Wegman and Zadeck, 1991): integers that are constant on all paths that can be
//! taken, and the branches that they decide. It is what leaves only the clean-up code in a `destroy` function.

use super::{evaluate, tidy};
use crate::analysis::block_order;
use crate::ir::{Block, Function, Inst, InstData, Module, Op, Patch, Value};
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

#[derive(Default)]
struct Facts {
    values: SecondaryMap<Inst, Fact<Value>>,
    exits: SecondaryMap<Block, Fact<Block>>,
    reached: SecondaryMap<Block, bool>,
}

impl Facts {
    fn of(&self, value: Value) -> Fact<Value> {
        match value {
            Value::Inst(inst) => self.values[inst],
            Value::Int(..) => Fact::Always(value),
            _ => Fact::Varies,
        }
    }

    fn is_taken(&self, from: Block, to: Block) -> bool {
        self.exits[from] == Fact::Varies || self.exits[from] == Fact::Always(to)
    }

    fn visit(&mut self, module: &Module, function: &Function, block: Block) -> bool {
        let mut changed = false;
        for &inst in &function[block].insts {
            let data = &function[inst];
            let fact = if data.is_phi() {
                let taken = data.incoming().filter(|&(from, _)| self.is_taken(from, block));
                taken.fold(Fact::NotReached, |fact, (_, value)| fact.meet(self.of(value)))
            } else {
                evaluate::result(module, data, |value| self.of(value).known()).map_or(Fact::Varies, Fact::Always)
            };
            changed |= self.values[inst].learn(fact);
        }
        let terminator = &function[function.terminator(block)];
        let exit = evaluate::target(terminator, |value| self.of(value).known());
        changed |= self.exits[block].learn(exit.map_or(Fact::Varies, Fact::Always));
        for &next in &terminator.targets {
            self.reached[next] |= self.is_taken(block, next);
        }
        changed
    }
}

/// Folds constants and branches, and removes the blocks that this cuts off.
pub fn constants(module: &Module, function: &mut Function) {
    let order = block_order(function);
    let mut facts = Facts::default();
    facts.reached[function.entry()] = true;
    let mut changed = true;
    while std::mem::take(&mut changed) {
        for &block in &order {
            changed |= facts.reached[block] && facts.visit(module, function, block);
        }
    }

    let mut patch = Patch::default();
    for (inst, data) in function.instructions() {
        if let Some(value) = facts.values[inst].known().or_else(|| inserted_member(function, data)) {
            patch.replace(inst, value);
        }
    }
    for block in order {
        if let Fact::Always(target) = facts.exits[block] {
            let terminator = function.terminator(block);
            function[terminator] = InstData::jump(target, function[terminator].origin);
        }
    }
    patch.apply(function);
    tidy::unreachable_blocks(function);
}

/// What an `extractvalue` finds in a struct that was just put together.
fn inserted_member(function: &Function, data: &InstData) -> Option<Value> {
    let Op::ExtractValue(path) = &data.op else { return None };
    let inserts =
        std::iter::successors(function.definition(data.args[0]), |insert| function.definition(*insert.args.first()?));
    let last = inserts.take(64).find(|insert| !matches!(&insert.op, Op::InsertValue(other) if other[0] != path[0]))?;
    matches!(&last.op, Op::InsertValue(other) if other == path).then(|| last.args[1])
}
