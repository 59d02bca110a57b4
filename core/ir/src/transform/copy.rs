//! Copies blocks from one function into another, for inlining and for a coroutine's clones. Origins are kept.

use crate::{Block, Function, Inst, InstData, Op, Type, Value};
use rustc_hash::FxHashMap;
use std::mem::take;

/// The copy of each block and instruction.
#[derive(Default)]
pub struct Copies {
    pub blocks: FxHashMap<Block, Block>,
    pub insts: FxHashMap<Inst, Inst>,
}

impl Copies {
    /// Appends copies of `blocks` to `into`. `outside` translates parameters, and results of instructions in other
    /// blocks. An edge that leaves `blocks` leads to `unreachable`; a phi forgets those that enter.
    pub fn make(
        from: &Function,
        blocks: &[Block],
        into: &mut Function,
        mut outside: impl FnMut(&mut Function, Value) -> Value,
    ) -> Copies {
        let mut copies = Copies::default();
        for &block in blocks {
            let copy = into.append_block(from[block].name.clone(), from[block].origin);
            copies.blocks.insert(block, copy);
            copies.insts.extend(from[block].insts.iter().map(|&inst| (inst, into.append(copy, from[inst].clone()))));
        }
        let mut nowhere = None;
        for inst in blocks.iter().flat_map(|&block| &from[block].insts) {
            let copy = copies.insts[inst];
            if into[copy].is_phi() {
                into[copy].retain_incoming(|block| copies.blocks.contains_key(&block));
            }
            // They are taken out while they change, since `outside` and `dead_end` add to the function.
            let (mut args, mut targets) = (take(&mut into[copy].args), take(&mut into[copy].targets));
            for arg in args.iter_mut() {
                *arg = match *arg {
                    Value::Inst(inst) if let Some(&copy) = copies.insts.get(&inst) => copy.into(),
                    constant if constant.is_constant() => constant,
                    other => outside(into, other),
                };
            }
            for target in targets.iter_mut() {
                let copied = copies.blocks.get(target).copied();
                *target = copied.unwrap_or_else(|| *nowhere.get_or_insert_with(|| dead_end(into)));
            }
            (into[copy].args, into[copy].targets) = (args, targets);
        }
        copies
    }

    /// Copies the marks too. `body` gives the number in `into` of each body of `from`. `outside` is as for
    /// [`Copies::make`], but need not have an answer, since nothing may be computed for the sake of a mark.
    pub fn copy_marks(
        &self,
        from: &Function,
        into: &mut Function,
        body: &dyn Fn(u32) -> u32,
        outside: &dyn Fn(Value) -> Option<Value>,
    ) {
        for (inst, &copy) in self.insts.iter().take_while(|_| !from.marks.is_empty()) {
            for mark in from.marks.before(*inst) {
                let mut mark = mark.translated(|value| match value {
                    Value::Inst(inst) if let Some(&copy) = self.insts.get(&inst) => Some(copy.into()),
                    constant if constant.is_constant() => Some(constant),
                    other => outside(other),
                });
                mark.bodies_mut().for_each(|number| *number = body(*number));
                into.marks.push(copy, mark);
            }
        }
    }
}

/// A new block that holds only `unreachable`.
pub fn dead_end(function: &mut Function) -> Block {
    let origin = function.header.origin;
    let block = function.append_block("never", origin);
    function.append(block, InstData::new(Op::Unreachable, Type::VOID, [], origin));
    block
}
