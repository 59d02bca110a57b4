//! Can a program see what a compiler allocates?
//!
//! A compiler may elide a frame or a `new` expression, and chooses each frame's size. That shows if code of the
//! program's own runs when memory is allocated or freed: in a replacement for `operator new` or `operator delete`, or in
//! whatever a coroutine calls for its frame.

use coroscope_ir::analysis::graph;
use coroscope_ir::diag::Span;
use coroscope_ir::{Function, InstData, Intrinsic, Module, Symbol, Value};

/// The first place where it may.
pub(super) fn where_allocation_shows(module: &Module) -> Option<Span> {
    module.definitions().find_map(|(symbol, function)| {
        if is_own(module, symbol) && is_global_operator(module.symbol_name(symbol)) {
            return Some(module.span(function.header.origin));
        }
        let shown = function.instructions().find(|(_, data)| shows_frame(module, function, data));
        shown.map(|(_, data)| module.span(data.origin))
    })
}

fn shows_frame(module: &Module, function: &Function, data: &InstData) -> bool {
    let takes = |data: &InstData, intrinsic| {
        data.args.iter().any(|&arg| function.definition(arg).is_some_and(|it| it.is(intrinsic)))
    };
    let is_quiet_call = |data: &InstData| data.callee().is_some_and(|callee| is_quiet(module, callee));
    if let Some(id) = data.as_coro_id_retcon() {
        !is_quiet(module, id.alloc) || !is_quiet(module, id.dealloc)
    } else if takes(data, Intrinsic::CoroSize) || takes(data, Intrinsic::CoroAlign) {
        !is_quiet_call(data)
    } else if let Some(branch) = data.as_branch() {
        // The arm that is skipped when the frame is elided.
        let tests_frame = |it: &InstData| it.is(Intrinsic::CoroAlloc) || takes(it, Intrinsic::CoroFree);
        let arms = || data.targets.iter().copied();
        let skipped = arms().filter(|&arm| function.successors(arm).iter().any(|next| arms().any(|it| it == *next)));
        let mut calls = skipped.flat_map(|arm| &function[arm].insts).map(|&inst| &function[inst]);
        function.definition(branch.condition).is_some_and(tests_frame)
            && calls.any(|it| it.callee().is_some() && it.intrinsic().is_none() && !is_quiet_call(it))
    } else {
        data.callee().is_some() && takes(data, Intrinsic::CoroFree) && !is_quiet_call(data)
    }
}

/// Whether this is the library's allocator, and calls nothing of the program's, as one with a `memory_resource` would.
fn is_quiet(module: &Module, callee: Value) -> bool {
    let Some((symbol, function)) = callee.as_global().zip(module.function_at(callee)) else { return false };
    if function.is_declaration() {
        let name = &**module.symbol_name(symbol);
        return is_global_operator(name) || ["malloc", "aligned_alloc", "free"].contains(&name);
    }
    let calls_pointer =
        |it: &Function| it.instructions().any(|(_, data)| data.callee().is_some_and(|it| it.as_global().is_none()));
    let mut reached = graph::reachable([symbol], |it| module.referred_to_by(it)).into_iter();
    !reached.any(|it| is_own(module, it) || module.function(it).is_some_and(|it| calls_pointer(it)))
}

fn is_own(module: &Module, symbol: Symbol) -> bool {
    module.global(symbol).is_some_and(|it| !it.is_declaration() && module.is_own(it.header().origin))
}

fn is_global_operator(name: &str) -> bool {
    ["_Znw", "_Zna", "_Zdl", "_Zda"].iter().any(|start| name.starts_with(start))
}
