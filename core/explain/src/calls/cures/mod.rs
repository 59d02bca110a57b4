//! Finds a cure for each call that allocates, by trial.
//!
//! Each language proposes changes. The program is compiled at -O2 with each different change, and a call gets the
//! change as its cure only if the call then allocates no more, and the program still works. Most calls of a program
//! have the same cure, so they share one trial.
//!
//! | File | Proposes |
//! |---|---|
//! | [`elidable`] | For C++, `[[clang::coro_await_elidable]]` and what goes with it. For IR, `coro_elide_safe` |
//! | [`destroy`] | For Coro, a `defer` that destroys the handle on every path |

mod awaits;
mod destroy;
mod elidable;
mod tokens;

use super::verdicts::Verdicts;
use super::{Allocates, Call};
use crate::cure::Cure;
use coroscope_driver::{Compilation, Language, Level, Options, StageId};
use coroscope_interp::{Ending, Machine, Outcome};
use coroscope_ir::analysis::Abi;

/// The most changes that are tried for one program. Each takes a compilation.
const MOST_TRIALS: usize = 8;

/// The steps for which a changed program is watched.
const STEPS: u64 = 2_000_000;

/// A change that may cure some calls.
struct Proposal {
    /// Its text is one sentence, without the full stop.
    cure: Cure,
    /// The indices of those calls.
    calls: Vec<usize>,
    change: Change,
}

enum Change {
    /// The cure's edits are made, and the text is compiled.
    Text,
    /// Clang cannot be run here. These are the indices of all the calls that it would mark `coro_elide_safe`.
    Marks(Vec<usize>),
}

/// The calls, with their cures. For a compilation that is not at -O2, they also tell what -O2 would do.
pub fn added(own: Verdicts) -> Vec<Call> {
    let is_open = |index: usize| own.sites[index].abi == Abi::Switch && allocates(&own.calls[index]);
    let (mut calls, open): (_, Vec<usize>) =
        (own.calls.clone(), (0..own.calls.len()).filter(|&it| is_open(it)).collect());
    if open.is_empty() {
        return calls;
    }
    let options = Options { level: Level::O2, passes: None, ..*own.compilation.options() };
    if options == *own.compilation.options() {
        try_proposals(&own, &mut calls, false);
        return calls;
    }
    let optimised = own.compilation.with_options(options);
    let Some(optimised) = Verdicts::of(&optimised) else { return calls };
    for index in open {
        if optimised.calls[index].allocates == Allocates::No {
            let advice = if own.compilation.options().passes.is_some() { "Use the passes of -O2." } else { "Use -O2." };
            let text = match optimised.homes(&optimised.sites[index]) {
                homes if homes.is_empty() => format!("{advice} The call is then removed."),
                homes => format!("{advice} The frame is then elided: {homes}."),
            };
            calls[index].cure = Some(Cure { optimise: true, ..Cure::in_words(text) });
        } else if allocates(&optimised.calls[index]) && own.compilation.options().passes.is_none() {
            let extent = if optimised.calls[index].allocates == Allocates::Yes { "too" } else { "in some places" };
            calls[index].text +=
                &format!(" At -O2 it allocates {extent}. {}", optimised.why_on_heap(&optimised.sites[index]));
            calls[index].lines = optimised.calls[index].lines.clone();
        }
    }
    try_proposals(&optimised, &mut calls, true);
    calls
}

/// `before` is at -O2. If the user's own compilation is not, each cure `needs_o2` as well.
fn try_proposals(before: &Verdicts, calls: &mut [Call], needs_o2: bool) {
    let mut proposals = match before.compilation.language() {
        Language::Cpp => elidable::in_cpp(before),
        Language::Llvm => elidable::in_ir(before),
        Language::Coro => destroy::proposals(before),
        Language::Mlir => Vec::new(),
    };
    proposals.iter_mut().for_each(|proposal| proposal.calls.retain(|&index| allocates(&before.calls[index])));
    proposals.retain(|proposal| !proposal.calls.is_empty());
    coroscope_ir::sort::sort_by_rank(&mut proposals, |proposal| u64::MAX - proposal.calls.len() as u64);

    for Proposal { cure, calls: hoped, change } in proposals.into_iter().take(MOST_TRIALS) {
        let compilation = match &change {
            Change::Text => {
                let (text, options) = cure.apply(before.compilation.source().text(), before.compilation.options());
                before.compilation.with_text(text, options)
            }
            Change::Marks(marked) => before.compilation.with_input(elidable::with_marks(before, marked)),
        };
        let Some(after) = Verdicts::of(&compilation).filter(|after| after.calls.len() == calls.len()) else { continue };
        let cured: Vec<usize> = hoped.into_iter().filter(|&it| after.calls[it].allocates == Allocates::No).collect();
        if cured.is_empty() || !is_harmless(&change, before, &after) {
            continue;
        }
        for index in cured {
            let level = if needs_o2 { ", and use -O2" } else { "" };
            let text = format!("{}{level}. {}", cure.text, consequence(before, &after, index, needs_o2));
            calls[index].cure =
                Some(Cure { text, edits: cure.edits.clone(), optimise: needs_o2 && cure.can_be_tried() });
        }
    }
}

/// What a cured call does, and what that costs its caller. Both sizes are those at -O2, which may not be the user's level.
fn consequence(before: &Verdicts, after: &Verdicts, index: usize, names_level: bool) -> String {
    let size = |verdicts: &Verdicts| verdicts.memory.frame_size(verdicts.sites[index].instances[0].caller);
    match (size(before), size(after)) {
        (Some(old), Some(new)) if new > old => {
            let caller = before.reasons.name(before.sites[index].instances[0].caller);
            let level = if names_level { " at -O2" } else { "" };
            format!(
                "This call then allocates nothing, and the frame of {caller}{level} grows from {old} to {new} bytes."
            )
        }
        _ => "This call then allocates nothing.".into(),
    }
}

fn is_harmless(change: &Change, before: &Verdicts, after: &Verdicts) -> bool {
    match change {
        // Only Coro's edits change what the program means.
        Change::Text if before.compilation.language() != Language::Coro => true,
        Change::Text => agree(run(before.compilation, StageId::Input), run(after.compilation, StageId::Input)),
        Change::Marks(marked) => {
            // A mark is a promise, which coro-elide does not check. A task that is detached breaks it.
            let is_new = |&&it: &&usize| before.calls[it].allocates != after.calls[it].allocates;
            let mut unproved = marked
                .iter()
                .filter(is_new)
                .map(|&it| &before.sites[it])
                .filter(|it| !before.only_grows_caller(it))
                .peekable();
            // The program may count its allocations, so it is compared with its own input under the same elisions.
            unproved.peek().is_none()
                || (unproved.all(|site| elidable::has_owner(before, site))
                    && agree(run(after.compilation, StageId::Input), run(after.compilation, StageId::Wasm)))
        }
    }
}

/// There is no outcome for a program that cannot run, such as one without a `main`.
fn run(compilation: &Compilation, stage: StageId) -> Option<Outcome> {
    let mut machine = Machine::new(&compilation.link(stage).ok()?);
    machine.run(STEPS);
    Some(machine.into_outcome())
}

/// Whether neither run shows a fault, or a difference from the other.
fn agree(first: Option<Outcome>, second: Option<Outcome>) -> bool {
    let (Some(first), Some(second)) = (first, second) else { return true };
    match (&first.ending, &second.ending) {
        (Ending::Undefined(_) | Ending::Trapped(_), _) | (_, Ending::Undefined(_) | Ending::Trapped(_)) => false,
        (Ending::Exited(_), Ending::Exited(_)) => first == second,
        _ => true,
    }
}

fn allocates(call: &Call) -> bool {
    matches!(call.allocates, Allocates::Yes | Allocates::Sometimes)
}
