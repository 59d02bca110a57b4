//! Terminators, and phis, which become moves on the edges that lead to them.

use super::Selector;
use crate::machine::{Action, Exit, Extend, Int, Node};
use crate::refusal::Result;
use crate::trap::Trap;
use coroscope_ir::{BinaryOp, Block, Inst, InstData, IntPredicate, Value, View, view};
use rustc_hash::FxHashMap;
use wasm_encoder::Instruction::Return;
use wasm_encoder::ValType;

/// A switch tests up to this many cases one by one.
const FEW_CASES: usize = 2;
/// A jump table may have this many entries for each case.
const ENTRIES_PER_CASE: u128 = 4;
/// Each case of a jump table nests one `block` deeper, and encoding a branch takes a step for each level.
const MOST_CASES_PER_TABLE: usize = 1024;

impl Selector<'_, '_> {
    pub(super) fn declare_phi(&mut self, block: Block, phi: Inst) -> Result<()> {
        let data = &self.function[phi];
        self.b.origin = data.origin;
        let registers = self.registers(data.ty)?;
        self.define(phi.into(), registers);
        for (from, value) in data.incoming() {
            let entries = self.incoming.entry((from, block)).or_default();
            if entries.last().is_none_or(|&(last, _)| last != phi) {
                entries.push((phi, value));
            }
        }
        Ok(())
    }

    pub(super) fn terminator(&mut self, block: Block, data: &InstData) -> Result<()> {
        match data.view() {
            View::Jump(jump) => self.jump(block, jump.target)?,
            View::Branch(branch) => {
                let condition = self.condition(branch.condition)?;
                let edges = self.edges(block, &data.targets)?;
                self.b.branch(condition, edges[&branch.if_true], edges[&branch.if_false]);
            }
            View::Switch(switch) => {
                let edges = self.edges(block, &data.targets)?;
                self.switch(switch, &edges)?;
            }
            View::Call(_) if let Some(invoke) = data.as_invoke() => {
                let edges = self.edges(block, &data.targets)?;
                self.b.exit(Exit::Invoke, &[edges[&invoke.normal], edges[&invoke.unwind]]);
            }
            // No intrinsic that is left by now can throw.
            _ if let Some(invoke) = data.as_invoke() => self.jump(block, invoke.normal)?,
            View::Ret(ret) => {
                let results = ret.value.map(|result| self.clean(result)).transpose()?.unwrap_or_default();
                self.epilogue();
                self.b.perform(Return, &results);
            }
            View::Resume(resume) => self.resume(resume.exception)?,
            _ => self.trap(Trap::Unreachable),
        }
        Ok(())
    }

    fn jump(&mut self, from: Block, to: Block) -> Result<()> {
        let mut moves = Vec::new();
        for (phi, value) in self.incoming.remove(&(from, to)).unwrap_or_default() {
            if !matches!(value, Value::Undef(_) | Value::Poison(_)) {
                moves.extend(self.value(phi.into())?.into_iter().zip(self.clean(value)?));
            }
        }
        self.b.jump(self.node(to), &moves);
        Ok(())
    }

    /// A node for the edge to each target, which sets the target's phis and goes on to it.
    fn edges(&mut self, from: Block, targets: &[Block]) -> Result<FxHashMap<Block, Node>> {
        let (current, mut edges) = (self.b.node, FxHashMap::default());
        for &to in targets {
            if let std::collections::hash_map::Entry::Vacant(entry) = edges.entry(to) {
                self.b.node = *entry.insert(self.b.new_node());
                self.jump(from, to)?;
            }
        }
        self.b.node = current;
        Ok(edges)
    }

    /// Halves the sorted cases until each part is short, or dense enough for a jump table.
    fn switch(&mut self, switch: view::Switch, edges: &FxHashMap<Block, Node>) -> Result<()> {
        let value = Int::from_leaves(self.bits(self.type_of(switch.value)), &self.clean(switch.value)?);
        let case = |(key, target)| Ok((self.program.image.scalar(key)?, edges[&target]));
        let (default, mut cases) = (edges[&switch.default], switch.cases().map(case).collect::<Result<Vec<_>>>()?);
        cases.sort_unstable();
        let mut parts = vec![(self.b.node, &cases[..])];
        while let Some((node, cases)) = parts.pop() {
            self.b.node = node;
            if cases.len() <= FEW_CASES {
                for &(key, target) in cases {
                    let is_key = self.b.int_compare(IntPredicate::Eq, value, Int::constant(value.bits, key));
                    self.b.branch_off(is_key, target);
                }
                self.b.jump(default, &[]);
            } else if is_dense(cases) {
                self.jump_table(value, cases, default);
            } else {
                let (lower, upper) = cases.split_at(cases.len() / 2);
                let is_lower = self.b.int_compare(IntPredicate::Ult, value, Int::constant(value.bits, upper[0].0));
                let nodes = [self.b.new_node(), self.b.new_node()];
                self.b.branch(is_lower, nodes[0], nodes[1]);
                parts.extend(nodes.into_iter().zip([lower, upper]));
            }
        }
        Ok(())
    }

    fn jump_table(&mut self, value: Int, cases: &[(u128, Node)], default: Node) {
        let (first, last) = (cases[0].0, cases[cases.len() - 1].0);
        let mut targets = vec![default; (last - first) as usize + 2];
        cases.iter().for_each(|&(key, target)| targets[(key - first) as usize] = target);
        let index = self.b.int_with(BinaryOp::Sub, value, first);
        if value.low.ty == ValType::I64 {
            let is_beyond = self.b.int_compare(IntPredicate::Ugt, index, Int::constant(value.bits, last - first));
            self.b.branch_off(is_beyond, default);
        }
        let index = self.b.resize(index, 32, Extend::Zero).low;
        self.b.step(Action::Test, &[index], &[]);
        self.b.exit(Exit::Table, &targets);
    }
}

fn is_dense(cases: &[(u128, Node)]) -> bool {
    let spread = cases[cases.len() - 1].0 - cases[0].0;
    spread < ENTRIES_PER_CASE * cases.len() as u128 && cases.len() <= MOST_CASES_PER_TABLE
}
