//! globaldce: removes the functions and variables that nothing refers to and no other module could need.
//!
//! It marks all that can be reached from the roots, such as `main` and the globals that other modules can name, and
//! removes the rest. So two `internal` functions that only call each other both go.

use crate::PassContext;
use crate::remark::RemarkKind;
use coroscope_ir::analysis::graph;
use coroscope_ir::{AttrKind, Comdat, Global, Linkage, Symbol};
use rustc_hash::FxHashMap;

pub fn global_dce(context: &mut PassContext) {
    let module = &*context.module;
    let roots = module.globals().filter(|(_, global)| is_root(global)).map(|(symbol, _)| symbol);
    // A linker may take our copy of a comdat for all modules, so its members stay or go together. Each keeps the next.
    let mut comdats = FxHashMap::<&Comdat, Vec<Symbol>>::default();
    for (symbol, global) in module.globals() {
        global.header().comdat.iter().for_each(|comdat| comdats.entry(comdat).or_default().push(symbol));
    }
    let rings = comdats.values().flat_map(|members| members.iter().zip(members.iter().cycle().skip(1)));
    let next_member: FxHashMap<_, _> = rings.collect();
    let needed_by =
        |symbol| module.referred_to_by(symbol).into_iter().chain(next_member.get(&symbol).map(|&&next| next));
    let live = graph::reachable(roots, needed_by);
    let dead = module.globals().filter(|(symbol, _)| !live.contains(symbol));
    for (symbol, origin) in dead.map(|(symbol, global)| (symbol, global.header().origin)).collect::<Vec<_>>() {
        context.remove(symbol);
        context.remark(symbol, origin, RemarkKind::Unused);
    }
}

/// A coroutine is kept until it is split, even if unused: its frame is what the user came to see.
fn is_root(global: &Global) -> bool {
    use Linkage::*;
    let is_wanted = global.as_function().is_some_and(|f| f.has(AttrKind::PresplitCoroutine) || &**f.name() == "main");
    let is_discardable =
        matches!(global.header().linkage, Private | Internal | Linkonce | LinkonceOdr | AvailableExternally);
    // The start of the program finds the addresses in a section such as `.init_array` without naming them.
    let is_listed = matches!(global, Global::Variable(variable) if variable.header.section.is_some());
    is_wanted || is_listed || !(is_discardable || global.is_declaration())
}
