//! Moves the origins of Clang's IR from the IR's text to the C++ text, by their debug information.
//!
//! What has no place there, such as the code of the library, borrows that of the first thing that leads to it.

use super::token_at;
use coroscope_ir::diag::{Source, Span};
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::{Function, Global, Intrinsic, Module, Op, Origin, Symbol, Value};
use rustc_hash::FxHashSet;
use std::collections::VecDeque;

pub fn move_to(source: &Source, module: &mut Module) {
    for (_, data) in module.origins.amend().iter_mut().skip(1) {
        let place = data.location.and_then(|location| module.debug_info.own_place(location));
        let start = place.and_then(|(line, column)| source.offset(line, column));
        data.span = start.map_or(Span::default(), |start| token_at(source, start));
        data.is_borrowed = start.is_none();
        data.source_line = start.and(place).map(|(line, _)| line);
    }
    let mut own: Vec<(Symbol, _)> = module.definitions().map(|(symbol, it)| (symbol, it.clone())).collect();
    own.retain(|(_, function)| module.is_own(function.header.origin));
    sort_by_rank(&mut own, |(_, function)| module.span(function.header.origin).start.into());
    for (_, function) in &own {
        place_declarations(module, function);
        disown_frees(module, function);
    }
    lend(module, own.iter().map(|&(symbol, _)| symbol).collect());
}

/// Clang gives no place to parameters, locals and blocks. They take that of the function, or of their first use.
fn place_declarations(module: &mut Module, function: &Function) {
    for param in &function.params {
        adopt(module, param.origin, function.header.origin);
    }
    for (block, inst) in function.placed() {
        let data = &function[inst];
        adopt(module, function[block].origin, data.origin);
        let locals = data.args.iter().filter_map(|&arg| function.definition(arg));
        let is_argument = data.args.iter().any(|arg| matches!(arg, Value::Param(_))) && !module.is_own(data.origin);
        for local in locals.filter(|local| matches!(local.op, Op::Alloca { .. })) {
            adopt(module, local.origin, if is_argument { function.header.origin } else { data.origin });
        }
    }
}

/// Clang puts the freeing of a frame at the coroutine's name. Without a place of its own, a fault names the `destroy`
/// or `resume` that led to it.
fn disown_frees(module: &mut Module, function: &Function) {
    let is_frame = |&arg: &Value| function.definition(arg).is_some_and(|data| data.is(Intrinsic::CoroFree));
    for (_, data) in function.instructions().filter(|(_, data)| data.callee().is_some()) {
        module.origins.amend()[data.origin].is_borrowed |= data.args.iter().any(is_frame);
    }
}

fn adopt(module: &mut Module, orphan: Origin, parent: Origin) {
    if module.origins[orphan].is_borrowed && module.is_own(parent) {
        let (span, source_line) = (module.span(parent), module.origins[parent].source_line);
        let data = &mut module.origins.amend()[orphan];
        (data.span, data.source_line, data.is_borrowed) = (span, source_line, false);
    }
}

/// Walks outwards from the program's own functions, and lends each place to all that it reaches first.
fn lend(module: &mut Module, mut waiting: VecDeque<Symbol>) {
    let mut reached: FxHashSet<Symbol> = waiting.iter().copied().collect();
    while let Some(symbol) = waiting.pop_front() {
        let Some(global) = module.global(symbol).cloned() else { continue };
        let mut span = module.span(global.header().origin);
        let parts: Vec<(Origin, Vec<Value>)> = match &global {
            Global::Function(it) => it.instructions().map(|(_, data)| (data.origin, data.args.to_vec())).collect(),
            Global::Variable(it) => vec![(it.header.origin, it.initializer.into_iter().collect())],
            Global::Alias(_) => Vec::new(),
        };
        for (origin, operands) in parts {
            span = borrow(module, origin, span);
            for used in module.symbols_in(operands).into_iter().filter(|&used| reached.insert(used)) {
                if let Some(origin) = module.global(used).map(|global| global.header().origin) {
                    borrow(module, origin, span);
                    waiting.push_back(used);
                }
            }
        }
    }
}

/// Gives an origin this span if it has none of its own, and returns the one that it then has.
fn borrow(module: &mut Module, origin: Origin, span: Span) -> Span {
    let data = &mut module.origins.amend()[origin];
    if data.is_borrowed {
        data.span = span;
    }
    data.span
}
