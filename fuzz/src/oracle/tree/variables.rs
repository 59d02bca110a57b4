//! Makes SSA values of the tree's variables. They cannot live in memory, since some hold a coroutine's tokens.

use super::statements::Lowerer;
use coroscope_code::tree::{Tree, Var};
use coroscope_ir::analysis::Cfg;
use coroscope_ir::transform::tidy;
use coroscope_ir::transform::variable::Variables;
use coroscope_ir::{Block, Function, Inst, Op, Value};
use std::collections::BTreeMap;

#[derive(Default)]
pub struct Accesses(BTreeMap<Var, OfVariable>);

#[derive(Default)]
struct OfVariable {
    /// What each block has last assigned to it.
    assigned: BTreeMap<Block, Value>,
    /// The reads that come before any assignment in their block. An instruction stands in for each.
    reads: Vec<(Block, Inst)>,
}

impl Lowerer<'_> {
    pub fn assign(&mut self, var: Var, value: Value) {
        assert_eq!(self.builder.type_of(value), self.tree.variables[var].ty, "a variable keeps its type");
        self.accesses.0.entry(var).or_default().assigned.insert(self.block, value);
    }

    pub fn read(&mut self, var: Var) -> Value {
        let (accesses, ty) = (self.accesses.0.entry(var).or_default(), self.tree.variables[var].ty);
        accesses.assigned.get(&self.block).copied().unwrap_or_else(|| {
            let stand_in = self.builder.inst("", Op::Freeze, ty, [Value::Poison(ty)]);
            accesses.reads.push((self.block, stand_in));
            stand_in.into()
        })
    }
}

impl Accesses {
    /// Replaces each stand-in by the value that reaches it.
    pub fn into_ssa(self, function: &mut Function, tree: &Tree) {
        tidy::unreachable_blocks(function);
        let cfg = Cfg::new(function);
        let mut variables = Variables::new(&cfg, Value::Undef);
        for (var, OfVariable { assigned, reads }) in self.0 {
            variables.begin(tree.variables[var].ty, None, function.header.origin);
            for (block, value) in assigned.into_iter().filter(|&(block, _)| cfg.is_reachable(block)) {
                variables.define(block, value);
            }
            for (block, stand_in) in reads.into_iter().filter(|&(block, _)| cfg.is_reachable(block)) {
                let value = variables.on_entry(function, block);
                variables.patch.replace(stand_in, value);
            }
        }
        variables.finish(function);
    }
}
