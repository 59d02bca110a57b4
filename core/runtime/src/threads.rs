//! Whether a linked program can start a thread, which only the interpreter can do.

use coroscope_ir::analysis::graph;
use coroscope_ir::diag::Span;
use coroscope_ir::{Module, Symbol};
use rustc_hash::FxHashMap;

const START_THREAD: &str = "__coroscope_start_thread";

pub fn can_start_thread(linked: &Module) -> bool {
    primitive(linked).is_some()
}

/// The first place in the program's own code that leads, through the library alone, to the start of a thread.
pub fn first_thread_start(linked: &Module) -> Option<Span> {
    let start = primitive(linked)?;
    let mut users: FxHashMap<Symbol, Vec<Symbol>> = FxHashMap::default();
    for (user, _) in linked.globals().filter(|(_, global)| !linked.is_own(global.header().origin)) {
        linked.referred_to_by(user).into_iter().for_each(|used| users.entry(used).or_default().push(user));
    }
    let starters = graph::reachable([start], |symbol| users.get(&symbol).cloned().unwrap_or_default());
    let instructions = linked.definitions().flat_map(|(_, function)| function.instructions());
    let starts = instructions.filter(|(_, data)| {
        data.args.iter().any(|arg| arg.as_global().is_some_and(|symbol| starters.contains(&symbol)))
    });
    Some(starts.filter_map(|(_, data)| linked.place_of(data)).map(|it| linked.span(it)).min().unwrap_or_default())
}

fn primitive(linked: &Module) -> Option<Symbol> {
    linked.find(START_THREAD).filter(|&symbol| linked.global(symbol).is_some())
}
