//! Step 1, suspend points: makes the ways out of each suspend plain to see. The function still means the same.
//!
//! Afterwards a suspend is the last instruction before its block's terminator, and each of its outcomes has a new block
//! that nothing else leads to. Later steps start a clone at such a block, and put code there that must run for that
//! outcome alone.
//!
//! ```llvm
//! ; count.ll, as written
//!   %how = call i8 @llvm.coro.suspend(token none, i1 false)
//!   switch i8 %how, label %exit [ i8 0, label %again i8 1, label %cleanup ]
//!
//! ; count.ll, after step 1
//!   %save.0 = call token @llvm.coro.save(ptr null)
//!   %how = call i8 @llvm.coro.suspend(token %save.0, i1 false)
//!   switch i8 %how, label %suspend.0 [ i8 0, label %resume.0 i8 1, label %destroy.0 ]
//! suspend.0:
//!   br label %exit
//! resume.0:
//!   br label %again
//! destroy.0:
//!   br label %cleanup
//! ```
//!
//! `edges` does that. The other modules here rewrite special cases into plain values and locals, so that the later
//! steps need not know of them. They can be skipped on a first reading.

mod callbr;
mod edges;
mod loop_allocas;
mod remat;
mod swift;

pub use edges::{Outcome, add_outcome_blocks, follow_outcome};

use super::abi::{self, AbiRules};
use super::shape::Shape;
use super::{Coroutine, limits, record};
use crate::PassContext;
use crate::coro::unwind;
use coroscope_ir::analysis::unbuilt_cleanups;
use coroscope_ir::diag::Diagnostic;
use coroscope_ir::{Block, Function, Patch, Symbol};
use std::rc::Rc;

/// The result of step 1.
pub struct Prepared {
    pub symbol: Symbol,
    pub function: Rc<Function>,
    pub shape: Shape,
    pub rules: Box<dyn AbiRules>,
    /// The blocks from this one on were added by the split. Step 5 may merge them into their predecessors.
    pub first_added: Block,
    /// The variables that are computed again after a suspend, each with the values that it is computed from.
    pub recomputed: remat::Recomputed,
}

pub(super) fn prepare(context: &mut PassContext, coroutine: Coroutine) -> Result<Prepared, Diagnostic> {
    let Coroutine { symbol, mut function, id, abi } = coroutine;
    limits::check_size(context.module, &function)?;
    // When an exception leaves, it is usually enough to store the final suspend's index. But if destroying the
    // coroutine must then skip some of that suspend's clean-ups, the path has to be drawn.
    if !unbuilt_cleanups(&function).is_empty() {
        function = unwind::with_explicit_edges(context, symbol, function.clone()).unwrap_or(function);
    }
    let rules = abi::rules(context.module, &function, id, abi);
    let first_added = Block::from_u32(function.blocks.len() as u32);

    edges::isolate_suspends(context.module, &mut function);
    callbr::copy_results(context.module, &mut function);
    let mut shape = Shape::new(context.module, &function, id, abi);

    let mut patch = Patch::default();
    loop_allocas::move_to_heap(context, symbol, &mut function, &shape, &mut patch);
    swift::lower_coro_allocas(context, &mut function, &shape, &*rules, &mut patch);
    swift::carry_errors_across(context.module, &mut function, &shape, &*rules, &mut patch);
    if !patch.is_empty() {
        patch.apply(&mut function);
        shape = Shape::new(context.module, &function, id, abi);
    }
    let recomputed = context.optimise.then(|| remat::rematerialise(context, symbol, &mut function, &shape)).flatten();
    if recomputed.is_some() {
        shape = Shape::new(context.module, &function, id, abi);
    }
    function.settle_marks();

    limits::check_size_of_clones(context.module, &function, &shape)?;
    let (function, recomputed) = (Rc::new(function), recomputed.unwrap_or_default());
    let prepared = Prepared { symbol, function, shape, rules, first_added, recomputed };
    record::suspend_points(context, &prepared);
    Ok(prepared)
}
