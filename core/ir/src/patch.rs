//! Edits to one function, gathered while it is read and applied in one sweep, so that many cost no more than one.

use super::{Block, Function, Inst, LineStarts, Value};
use rustc_hash::{FxHashMap, FxHashSet};
use std::cell::Cell;

/// Insertions are anchored to instructions that are in a block when the patch is applied.
#[derive(Default)]
pub struct Patch {
    phis: FxHashMap<Block, Vec<Inst>>,
    before: FxHashMap<Inst, Vec<Inst>>,
    after: FxHashMap<Inst, Vec<Inst>>,
    removed: FxHashSet<Inst>,
    replacements: FxHashMap<Value, Cell<Value>>,
}

impl Patch {
    pub fn insert_phis(&mut self, block: Block, phis: impl IntoIterator<Item = Inst>) {
        self.phis.entry(block).or_default().extend(phis);
    }

    pub fn insert_before(&mut self, anchor: Inst, insts: impl IntoIterator<Item = Inst>) {
        self.before.entry(anchor).or_default().extend(insts);
    }

    pub fn insert_after(&mut self, anchor: Inst, insts: impl IntoIterator<Item = Inst>) {
        self.after.entry(anchor).or_default().extend(insts);
    }

    pub fn remove(&mut self, inst: Inst) {
        self.removed.insert(inst);
    }

    /// Makes every use of `old` a use of `new`, or of whatever replaces `new`.
    pub fn replace_uses(&mut self, old: Value, new: Value) {
        let new = self.resolve(new);
        if new != old {
            self.replacements.insert(old, Cell::new(new));
        }
    }

    /// Removes an instruction, whose users get `value` instead.
    pub fn replace(&mut self, inst: Inst, value: Value) {
        self.remove(inst);
        self.replace_uses(inst.into(), value);
    }

    /// What `value` will be once the patch is applied.
    pub fn resolve(&self, value: Value) -> Value {
        let chain =
            |first| std::iter::successors(self.replacements.get(first), |link| self.replacements.get(&link.get()));
        let Some(last) = chain(&value).last().map(Cell::get) else { return value };
        // Path compression, as in union-find: a long chain of replacements is walked only once.
        chain(&value).for_each(|link| link.set(last));
        last
    }

    pub fn is_empty(&self) -> bool {
        self.phis.is_empty()
            && self.before.is_empty()
            && self.after.is_empty()
            && self.removed.is_empty()
            && self.replacements.is_empty()
    }

    pub fn apply(mut self, function: &mut Function) {
        if self.is_empty() {
            return;
        }
        for &block in &function.order {
            let insts = &mut function.blocks[block].insts;
            // The lines that a removed instruction began, and its marks, go to whatever runs first in its place.
            let (mut waiting, mut marks) = (LineStarts::new(), Vec::new());
            for inst in std::mem::replace(insts, self.phis.remove(&block).unwrap_or_default()) {
                let (first_new, is_removed) = (insts.len(), self.removed.contains(&inst));
                if is_removed {
                    function.insts[inst].hand_on_lines(&mut waiting);
                    marks.extend(function.marks.take(inst));
                }
                insts.extend(self.before.remove(&inst).unwrap_or_default());
                insts.extend((!is_removed).then_some(inst));
                insts.extend(self.after.remove(&inst).unwrap_or_default());
                insts[first_new..].iter().for_each(|&next| function.insts[next].inherit_lines(&mut waiting));
                if let Some(&next) = insts.get(first_new) {
                    function.marks.prepend(next, std::mem::take(&mut marks));
                }
            }
            for &inst in insts.iter().filter(|_| !self.replacements.is_empty()) {
                function.insts[inst].args.iter_mut().for_each(|arg| *arg = self.resolve(*arg));
            }
        }
        if !self.replacements.is_empty() {
            function.marks.replace_operands(&|value| self.resolve(value));
        }
    }
}
