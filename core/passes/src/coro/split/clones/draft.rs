//! Finishes a draft of the ramp or of a clone: lets the ABI rewrite its intrinsics, and then tidies up.

use crate::opt::sccp;
use coroscope_ir::marks::Mark;
use coroscope_ir::transform::copy::Copies;
use coroscope_ir::transform::tidy;
use coroscope_ir::*;
use coroscope_llvm::verify::tail_call_mismatch;
use rustc_hash::{FxHashMap, FxHashSet};

/// A function that has been copied from the template, and still has the template's suspends and ends.
pub struct Draft {
    pub function: Function,
    /// The copy of each block and instruction of the template. The ramp has none, as it keeps the template's own.
    pub(super) copies: Option<Copies>,
    /// The blocks that the split added, which are merged into their predecessors where that is possible.
    pub(super) added_blocks: FxHashSet<Block>,
    /// For the end of a clone's entry block, which the ABI is yet to fill.
    pub(super) entry_marks: Vec<Mark>,
}

/// What becomes of one instruction of a draft. Whatever was built for it goes in its place.
pub enum Rewrite {
    Keep,
    /// The instruction is removed, and its users get this value.
    Replace(Value),
    /// The function is left here. What was built ends the block, and the rest of the block is dropped.
    Leave,
}

impl Draft {
    pub fn is_ramp(&self) -> bool {
        self.copies.is_none()
    }

    /// The draft's version of a block of the template.
    pub fn copy_of(&self, block: Block) -> Block {
        self.copies.as_ref().map_or(block, |copies| copies.blocks[&block])
    }

    /// Calls `rewrite` for each call of an intrinsic, with the instruction of the template that the call is a copy of.
    pub fn finish(
        self,
        module: &mut Module,
        mut rewrite: impl FnMut(&mut Builder, Inst, &InstData) -> Rewrite,
    ) -> Function {
        let is_ramp = self.is_ramp();
        let Draft { mut function, copies, added_blocks, entry_marks } = self;
        if !function.marks.bodies.is_empty() {
            function.marks.prepend(function.terminator(function.entry()), entry_marks);
        }
        let originals: FxHashMap<Inst, Inst> =
            copies.into_iter().flat_map(|copies| copies.insts).map(|(original, copy)| (copy, original)).collect();

        let mut patch = Patch::default();
        for block in function.order.clone() {
            let mut insts = std::mem::take(&mut function[block].insts).into_iter();
            for inst in insts.by_ref() {
                let origin = function[inst].origin;
                let mut builder = Builder::new(module, &mut function, origin);
                let outcome = match builder.function[inst].intrinsic() {
                    None => mend_plain_exit(&mut builder, inst),
                    Some(Intrinsic::CoroIsInRamp) => Rewrite::Replace(Value::bool(is_ramp)),
                    Some(Intrinsic::CoroEndResults) => Rewrite::Replace(Value::NONE),
                    Some(_) => {
                        let data = builder.function[inst].clone();
                        rewrite(&mut builder, originals.get(&inst).copied().unwrap_or(inst), &data)
                    }
                };
                let built = builder.take();
                match outcome {
                    Rewrite::Keep => function[block].insts.extend(built.into_iter().chain([inst])),
                    Rewrite::Replace(value) => {
                        function[block].insts.push(inst);
                        patch.insert_before(inst, built);
                        patch.replace(inst, value);
                    }
                    Rewrite::Leave => {
                        function.move_lines(inst, &built);
                        function[block].insts.extend(built);
                        break;
                    }
                }
            }
            insts.for_each(|never_run| drop(function.marks.take(never_run)));
        }
        patch.apply(&mut function);
        fold_away_dead_paths(module, &mut function);
        tidy::join_blocks(&mut function, |block| added_blocks.contains(&block));
        function.settle_marks();
        function
    }
}

/// A draft has lost edges, so some phis have one value left. That makes branches constant, and cuts more edges.
fn fold_away_dead_paths(module: &mut Module, function: &mut Function) {
    tidy::unreachable_blocks(function);
    tidy::trivial_phis(function, |_| true);
    sccp::propagate_constants(module, function);
    tidy::trivial_phis(function, |_| true);
    tidy::dead_code(function);
}

/// A `ret` or a `musttail` call that a clone reaches without a `coro.end` was written for the ramp's type, which the
/// clone need not have.
fn mend_plain_exit(builder: &mut Builder, inst: Inst) -> Rewrite {
    let data = &builder.function[inst];
    let result = builder.function.result;
    if let Some(ret) = data.as_ret()
        && ret.value.map_or(Type::VOID, |value| builder.type_of(value)) != result
    {
        builder.ret((result != Type::VOID).then_some(Value::Poison(result)));
        return Rewrite::Leave;
    }
    if data.is_musttail() && tail_call_mismatch(builder.module, builder.function, data).is_some() {
        set_tail(&mut builder.function[inst], None);
    }
    Rewrite::Keep
}

pub fn set_tail(call: &mut InstData, tail: Option<Tail>) {
    if let Op::Call(site) = &mut call.op {
        site.tail = tail;
    }
}
