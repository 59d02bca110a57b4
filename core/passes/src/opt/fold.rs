//! fold: simplifies instructions one by one, in one sweep over the function.
//!
//! It applies the rules of [`algebra`], decides branches on constants, and reuses an earlier instruction that computes
//! the same, which LLVM calls `instcombine` and `early-cse`:
//!
//! ```text
//! %a = add i32 %x, 0
//! %b = mul i32 %a, %y            %b = mul i32 %x, %y
//! %c = mul i32 %x, %y       =>   br label %same
//! %d = icmp eq i32 %b, %c
//! br i1 %d, %same, %other
//! ```
//!
//! The sweep is in reverse postorder, so an instruction's operands are simplified before it is, unless it is a phi in a
//! loop. In a coroutine nothing is reused across a suspend: the first result would need a slot in the frame.

use super::algebra::{self, Simpler};
use super::edit::{Edit, edit};
use super::evaluate;
use crate::PassContext;
use crate::remark::Simplification;
use coroscope_ir::analysis::Cfg;
use coroscope_ir::*;
use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use std::collections::hash_map::Entry;

pub fn fold(context: &mut PassContext, symbol: Symbol) {
    edit(context, symbol, |edit| {
        let cfg = Cfg::new(&edit.function);
        let mut folder = Folder {
            cfg: &cfg,
            values: SecondaryMap::new(),
            exits: SecondaryMap::new(),
            computed: FxHashMap::default(),
            stretches: SecondaryMap::new(),
        };
        for block in edit.order.clone() {
            folder.block(edit, block);
        }
        folder.finish(edit);
    });
}

/// Where a block was found to go.
#[derive(Clone, Copy, Default, PartialEq)]
enum Exit {
    #[default]
    NotVisited,
    NotReached,
    Only(Block),
    Any,
}

/// A stretch of code within which results may be reused, named by the instruction that it begins at.
type Stretch = Option<Inst>;

type Expression = (Op, Type, SmallVec<[Value; 2]>, Flags);

struct Folder<'a> {
    cfg: &'a Cfg,
    values: SecondaryMap<Inst, Option<Value>>,
    exits: SecondaryMap<Block, Exit>,
    computed: FxHashMap<Expression, (Inst, Stretch)>,
    /// The stretch that each block ends in.
    stretches: SecondaryMap<Block, Stretch>,
}

impl Folder<'_> {
    fn resolve(&self, mut value: Value) -> Value {
        while let Some(known) = value.as_inst().and_then(|inst| self.values[inst]) {
            value = known;
        }
        value
    }

    fn may_take(&self, from: Block, to: Block) -> bool {
        [Exit::NotVisited, Exit::Any, Exit::Only(to)].contains(&self.exits[from])
    }

    fn block(&mut self, edit: &mut Edit, block: Block) {
        let is_way_in = |&from: &Block| match self.exits[from] {
            Exit::NotVisited => !self.cfg.dominators().dominates(block, from),
            _ => self.may_take(from, block),
        };
        if block != edit.function.entry() && !self.cfg.predecessors(block).iter().any(is_way_in) {
            self.exits[block] = Exit::NotReached;
            return;
        }
        let mut stretch = match *self.cfg.predecessors(block) {
            [from] => self.stretches[from],
            _ => edit.is_coroutine().then(|| edit.function[block].insts[0]),
        };
        for index in 0..edit.function[block].insts.len() {
            let inst = edit.function[block].insts[index];
            self.update_operands(edit, inst);
            let data = &edit.function[inst];
            if data.intrinsic().is_some_and(|intrinsic| intrinsic.is_suspend() || intrinsic == Intrinsic::CoroSave) {
                stretch = Some(inst);
            }
            self.values[inst] = match data.op {
                Op::Phi => self.only_value(block, inst, data),
                _ => simplified(edit, inst).or_else(|| self.computed_before(&edit.function, inst, stretch)),
            };
        }
        self.stretches[block] = stretch;
        let last = &edit.function[edit.function.terminator(block)];
        self.exits[block] = evaluate::target(last, Some).filter(|_| !last.is_jump()).map_or(Exit::Any, Exit::Only);
    }

    fn update_operands(&self, edit: &mut Edit, inst: Inst) {
        if edit.function[inst].args.iter().any(|&arg| self.resolve(arg) != arg) {
            edit.function.to_mut()[inst].args.iter_mut().for_each(|arg| *arg = self.resolve(*arg));
        }
    }

    fn only_value(&self, block: Block, phi: Inst, data: &InstData) -> Option<Value> {
        let taken = || data.incoming().filter(|&(from, value)| self.may_take(from, block) && value != phi.into());
        let is_undefined = |value| matches!(value, Value::Undef(_) | Value::Poison(_));
        let Some((_, first)) = taken().find(|&(_, value)| !is_undefined(value)) else {
            return Some(Value::Undef(data.ty));
        };
        // Only a constant is sure to exist on the paths that bring nothing.
        taken().all(|(_, value)| value == first || (is_undefined(value) && first.is_constant())).then_some(first)
    }

    fn computed_before(&mut self, function: &Function, inst: Inst, stretch: Stretch) -> Option<Value> {
        let data = Some(&function[inst]).filter(|data| data.is_pure())?;
        match self.computed.entry((data.op.clone(), data.ty, data.args.clone(), data.flags)) {
            Entry::Occupied(entry) if entry.get().1 == stretch && self.cfg.precedes(entry.get().0, inst) => {
                Some(entry.get().0.into())
            }
            entry => {
                entry.insert_entry((inst, stretch));
                None
            }
        }
    }

    fn finish(self, edit: &mut Edit) {
        let folded = self.values.values().flatten().count();
        let decided = self.exits.values().filter(|exit| matches!(exit, Exit::Only(_))).count();
        edit.count(Simplification::Folded, folded);
        edit.count(Simplification::DecidedBranch, decided);
        if folded + decided == 0 {
            return;
        }
        let function = edit.function.to_mut();
        for &block in &edit.order {
            function.retain_insts(block, |inst| self.values[inst].is_none());
            for &inst in &function.blocks[block].insts {
                function.insts[inst].args.iter_mut().for_each(|arg| *arg = self.resolve(*arg));
            }
            if let Exit::Only(target) = self.exits[block] {
                let last = function.terminator(block);
                function[last].become_jump(target);
            }
        }
        function.marks.replace_operands(&|value| self.resolve(value));
        if decided > 0 {
            edit.edges_changed();
        }
    }
}

/// Applies rules for as long as one fits, and gives the value that the instruction came to, if it did.
fn simplified(edit: &mut Edit, inst: Inst) -> Option<Value> {
    loop {
        match algebra::simplify(edit.module, &edit.function, &edit.function[inst])? {
            Simpler::Is(value) => return Some(value).filter(|&value| value != inst.into()),
            Simpler::Becomes(op, args) => {
                let data = &mut edit.function.to_mut()[inst];
                (data.op, data.args, data.flags) = (op, args.into(), Flags::default());
                edit.count(Simplification::Rewritten, 1);
            }
        }
    }
}
