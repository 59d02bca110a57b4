//! Marks where the lines of the source begin, for the languages whose IR does not say. Coro marks its own.
//!
//! In LLVM IR each instruction is a line. In C++ and MLIR a line has many instructions, which need not stand together.
//! There a line begins at each of its instructions that no other of them *dominates*: on every path to the others, the
//! line has begun already. So the rest of a `co_await` does not begin its line again when the coroutine is resumed,
//! nor do the clean-ups when it is destroyed. A loop's own line also begins again with each round.

mod cpp;

pub(crate) use cpp::mark_cpp;

use coroscope_ir::analysis::Cfg;
use coroscope_ir::diag::Source;
use coroscope_ir::{Block, Function, Global, Inst, Intrinsic, LineStart, Module};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

pub(crate) fn mark_llvm(source: &Source, module: &mut Module) {
    edit_each(module, |module, function| {
        for inst in statements(function) {
            let span = module.span(function[inst].origin);
            let start = LineStart::step(source.line(span) as u32, source.line(span.behind()) as u32);
            function[inst].begins.push(start);
        }
    });
}

pub(crate) fn mark_mlir(source: &Source, module: &mut Module) {
    edit_each(module, |module, function| {
        let is_own = |&inst: &Inst| module.is_own(function[inst].origin) && !function[inst].is_jump();
        let with_line = |inst: Inst| {
            let line = source.line(module.span(function[inst].origin)) as u32;
            (inst, LineStart::step(line, line))
        };
        let lines: Lines = statements(function).into_iter().filter(is_own).map(with_line).collect();
        let first_line =
            |function: &Function, head: Block| function[head].insts.iter().find_map(|it| lines.get(it)).copied();
        mark_by_dominance(function, &Cfg::new(function), &lines, &first_line);
    });
}

fn edit_each(module: &mut Module, mut edit: impl FnMut(&Module, &mut Function)) {
    for symbol in module.definitions().map(|(symbol, _)| symbol).collect::<Vec<_>>() {
        // Once it is out of the module, the function has no other owner, and need not be copied.
        if let Some(Global::Function(mut function)) = module.set(symbol, None) {
            edit(module, Rc::make_mut(&mut function));
            module.set(symbol, Some(Global::Function(function)));
        }
    }
}

/// The instructions that run once each time that control passes them, at every stage.
///
/// Those behind a `coro.suspend` do not: they run as it suspends and again as it goes on, until the split makes edges
/// of them. And a symmetric transfer or a tail call leaves before the `coro.suspend` or the `ret` behind it.
fn statements(function: &Function) -> Vec<Inst> {
    let transfers = function.calls_of(Intrinsic::CoroAwaitSuspendHandle);
    let after_transfer: FxHashSet<Block> = transfers.filter_map(|it| Some(function[it].as_invoke()?.normal)).collect();
    let mut found = Vec::new();
    for block in function.order.iter().filter(|block| !after_transfer.contains(block)) {
        for &inst in function[*block].insts.iter().filter(|&&inst| function[inst].can_begin_line()) {
            found.push(inst);
            let data = &function[inst];
            if data.is(Intrinsic::CoroSuspend) || data.is(Intrinsic::CoroAwaitSuspendHandle) || data.is_musttail() {
                break;
            }
        }
    }
    found
}

/// The line of each instruction that the programmer wrote.
type Lines = FxHashMap<Inst, LineStart>;

/// `loop_line` gives the line of the loop that has this head, if the source has a loop there.
fn mark_by_dominance(
    function: &mut Function,
    cfg: &Cfg,
    lines: &Lines,
    loop_line: &dyn Fn(&Function, Block) -> Option<LineStart>,
) {
    let dominators = cfg.dominators();
    // The blocks come in preorder of the dominator tree, so only a line's latest mark can dominate the block at hand.
    let mut latest = FxHashMap::<u32, Block>::default();
    let mut begins_in = |block: Block, start: LineStart| {
        let is_new = latest.get(&start.line).is_none_or(|&earlier| !dominators.dominates(earlier, block));
        if is_new {
            latest.insert(start.line, block);
        }
        is_new
    };
    let mut rounds = Vec::new();
    for &block in dominators.order() {
        let is_latch = |from: &Block| cfg.is_reachable(*from) && dominators.dominates(block, *from);
        let latches: Vec<Block> = cfg.predecessors(block).iter().copied().filter(is_latch).collect();
        if let Some(start) = latches.first().and_then(|_| loop_line(function, block)) {
            let all_jump = latches.iter().all(|&latch| function[function.terminator(latch)].is_jump());
            if begins_in(block, start) || !all_jump {
                let first = function[block].insts.iter().copied().find(|&inst| function[inst].can_begin_line());
                first.into_iter().for_each(|first| function[first].begins.push(start));
            } else {
                // The first round belongs to the stop before the loop, as in `for (int i = 0; …`.
                rounds.extend(latches.into_iter().map(|latch| (latch, start)));
            }
        }
        for &inst in &function.blocks[block].insts {
            function.insts[inst].begins.extend(lines.get(&inst).filter(|&&start| begins_in(block, start)).copied());
        }
    }
    // Each later round begins with the code of the loop's line that leads back to the head, such as `i++`.
    for (latch, start) in rounds {
        let insts = function[latch].insts.iter().rev().filter_map(|inst| Some((*inst, *lines.get(inst)?)));
        let last_of_line = insts.take_while(|&(_, line)| line == start).last();
        let first = last_of_line.map_or(function.terminator(latch), |(inst, _)| inst);
        function[first].begins.push(start);
    }
}
