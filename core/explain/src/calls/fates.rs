//! What became of each call of a switch coroutine.
//!
//! Inlining and cloning copy a call, and coro-elide decides on each copy by itself:
//!
//! ```text
//! Task make() { return leaf(); }       // refused in `make`, which returns the handle
//! int main() { make().run(); }         // elided in `main`, once `make` is inlined there
//! ```
//!
//! The refusal in `make` does not count, since nothing calls `make` any more. So the copies that allocate are not taken
//! from the decisions, but looked for in the code that the final program can reach. Decisions only give their reasons.

use coroscope_ir::analysis::graph::{self, NodeSet};
use coroscope_ir::{Intrinsic, Module, Origin, Symbol, Value};
use coroscope_passes::remark::{Kept, NotElided};
use coroscope_passes::{Choice, Decision, Lowering, Pass, Stage};
use rustc_hash::{FxHashMap, FxHashSet};
use std::iter::successors;

/// The copies of one call.
#[derive(Default)]
pub struct Fate<'a> {
    pub elided: Vec<&'a Decision>,
    pub on_heap: Vec<HeapCopy<'a>>,
    refusals: Vec<&'a Decision>,
}

pub struct HeapCopy<'a> {
    /// There is none for a call through a pointer.
    pub callee: Option<Symbol>,
    /// There is none if coro-elide never saw this copy.
    pub refusal: Option<&'a Decision>,
}

/// The fate of each of the `calls`, which are origins of the input.
pub fn of<'a>(
    input: &Module,
    lowering: &'a Lowering,
    calls: impl Iterator<Item = Origin>,
) -> FxHashMap<Origin, Fate<'a>> {
    let mut fates: FxHashMap<Origin, Fate> = calls.map(|call| (call, Fate::default())).collect();
    for decision in lowering.decisions() {
        if let Choice::Elide { verdict, .. } = &decision.choice
            && let Some(fate) = chain(decision).last().and_then(|call| fates.get_mut(call))
        {
            if verdict.is_ok() { &mut fate.elided } else { &mut fate.refusals }.push(decision);
        }
    }
    let coroutines: FxHashSet<Symbol> = lowering.frames().map(|(symbol, _)| symbol).collect();
    let parents: FxHashMap<Symbol, Symbol> = lowering.stages.iter().flat_map(|it| it.effects.clones()).collect();
    let settled = settled_at(lowering);
    let module = lowering.module_at(settled);
    // A later inliner would move the copies out of the functions in which they are found here.
    let inlines_later =
        lowering.stages[settled..].iter().any(|it| [Pass::INLINE, Pass::ALWAYS_INLINE].contains(&it.pass));
    for symbol in in_use(input, if inlines_later { &module } else { &lowering.module }) {
        let Some(function) = module.function(symbol) else { continue };
        let holders: Vec<Symbol> = successors(Some(symbol), |clone| parents.get(clone).copied()).collect();
        for (_, data) in function.instructions() {
            let calls = match data.as_call() {
                Some(_) => std::slice::from_ref(&data.origin),
                None if data.is(Intrinsic::CoroBegin) => &module.origins[data.origin].inlined_at[..],
                None => continue,
            };
            let Some(fate) = calls.last().and_then(|call| fates.get_mut(call)) else { continue };
            let refusal = refusal_of(calls, &holders, &fate.refusals, &coroutines);
            let refused = refusal.and_then(|decision| input.find(callee(decision)));
            fate.on_heap.push(HeapCopy { callee: data.callee().and_then(Value::as_global).or(refused), refusal });
        }
    }
    fates
}

/// The calls that were inlined to bring a copy into the decision's function, outermost first, and the call itself.
fn chain(decision: &Decision) -> &[Origin] {
    match &decision.choice {
        Choice::Elide { calls, .. } if !calls.is_empty() => calls,
        _ => std::slice::from_ref(&decision.origin),
    }
}

/// The name of the coroutine that a decision of coro-elide is about.
pub fn callee(decision: &Decision) -> &str {
    if let Choice::Elide { callee, .. } = &decision.choice { callee } else { "" }
}

/// The refusal that explains a copy, which came by way of `calls` into the first of the `holders`. The others are the
/// functions that this one was cloned from.
///
/// The innermost refusal that has the last word counts, since it speaks of the function that the user wrote the call in.
/// A coroutine always has the last word: its clones may be inlined further, but by then the handle is a field of its frame.
fn refusal_of<'a>(
    calls: &[Origin],
    holders: &[Symbol],
    refusals: &[&'a Decision],
    coroutines: &FxHashSet<Symbol>,
) -> Option<&'a Decision> {
    let on_the_way = || refusals.iter().copied().filter(|refusal| calls.ends_with(chain(refusal)));
    let here = on_the_way().rfind(|it| holders.contains(&it.function) && chain(it).len() == calls.len());
    let further_in = || on_the_way().filter(|it| chain(it).len() < calls.len());
    let last_word = further_in().find(|it| coroutines.contains(&it.function) || is_beyond_callers(it));
    last_word.or(here).or_else(|| on_the_way().max_by_key(|it| chain(it).len()))
}

/// Whether the handle never leaves the function that refused, so that no caller of that function could do better.
fn is_beyond_callers(refusal: &Decision) -> bool {
    match &refusal.choice {
        Choice::Elide {
            verdict: Err(NotElided::NeverDestroyed { escape } | NotElided::OutlivesReturn { escape, .. }),
            ..
        } => escape.as_ref().is_none_or(|escape| escape.how == Kept::Resumed),
        choice => matches!(choice, Choice::Elide { verdict: Err(NotElided::Merged), .. }),
    }
}

/// How many stages have run when elision is over, and coro-cleanup has not yet erased the `coro.begin` of any copy.
fn settled_at(lowering: &Lowering) -> usize {
    let elides = |stage: &Stage| {
        stage.effects.decisions.iter().any(|it| matches!(it.choice, Choice::Elide { verdict: Ok(()), .. }))
    };
    let stages = &lowering.stages;
    let last_elision = stages.iter().rposition(elides).unwrap_or(0);
    (last_elision..stages.len()).find(|&index| stages[index].pass == Pass::CORO_CLEANUP).unwrap_or(stages.len())
}

/// The globals of `module` that may be used. Whatever `main` did not lead to in the input is there for other files.
pub fn in_use(input: &Module, module: &Module) -> NodeSet<Symbol> {
    let main = input.find("main");
    let from_main = graph::reachable(main, |symbol| input.referred_to_by(symbol));
    let others = input.globals().map(|(symbol, _)| symbol).filter(|symbol| !from_main.contains(symbol));
    // The module may be another compiler's, whose symbols have other numbers.
    let roots = main.into_iter().chain(others).filter_map(|symbol| module.find(input.symbol_name(symbol)));
    graph::reachable(roots, |symbol| module.referred_to_by(symbol))
}
