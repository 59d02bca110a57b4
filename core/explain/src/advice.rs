//! What comes of the user's own list of passes, in plain words.
//!
//! What *breaks* is read off the result: the intrinsics that are left say which pass was missed. What is only *worse*
//! is read off the list. A pass may stand in it many times, and a `cgscc` finishes a coroutine before it begins that
//! coroutine's callers, so "runs before" is asked of a [`Schedule`], and not of the list's text.

use crate::explainer::Context;
use crate::names;
use coroscope_ir::analysis::coroutine_id;
use coroscope_ir::{Intrinsic, Module};
use coroscope_passes::{Choice, Pass, Pipeline};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Advice {
    pub text: String,
    /// Whether the program is not lowered at all, and not just less well.
    pub breaks: bool,
}

/// There is no advice on a level's own passes.
pub fn advice(Context { compilation, lowering, .. }: Context) -> Vec<Advice> {
    let options = compilation.options();
    let Some(pipeline) = &options.passes else { return Vec::new() };
    let (schedule, usual) = (Schedule::of(pipeline), Schedule::of(&options.level.pipeline()));
    // What is left unlowered does no harm in a function that the program never calls.
    let runs = compilation.can_run();
    let faults = match &lowering.failure {
        Some(failure) => vec![format!("The passes stop early: {}.", failure.message)],
        None => left_unlowered(&lowering.module, &schedule, runs),
    };
    let has_elided = lowering.decisions().any(|it| matches!(it.choice, Choice::Elide { verdict: Ok(()), .. }));
    let costs =
        [before_split(&schedule, &usual), before_elision(&schedule), before_cleanup(&schedule, &usual, has_elided)];
    let faults = faults.into_iter().map(|text| Advice { text, breaks: !runs });
    faults.chain(costs.into_iter().flatten().map(|text| Advice { text, breaks: false })).collect()
}

/// Why these passes can elide no frame, if their order alone shows that.
pub fn why_nothing_is_elided(pipeline: &Pipeline) -> Option<String> {
    let schedule = Schedule::of(pipeline);
    if !schedule.has(Pass::CORO_ELIDE) {
        return Some("coro-elide is off, so every switch frame stays on the heap.".into());
    }
    let is_too_late = |deadline| !schedule.runs_before(Pass::CORO_ELIDE, Role::Caller, deadline);
    if cleanup_of_coroutine(&schedule).is_some_and(is_too_late) {
        return before_cleanup(&schedule, &schedule, false).into_iter().next();
    }
    before_inlining(&schedule, schedule.times(Pass::CORO_ELIDE, Role::Caller).last()?)
}

/// Whether the last coro-elide has to do without what infer-attrs finds out about a coroutine's clones.
pub fn infers_too_late(pipeline: &Pipeline) -> bool {
    let schedule = Schedule::of(pipeline);
    let split = schedule.first(Pass::CORO_SPLIT, Role::Coroutine);
    let inferred = split.and_then(|split| schedule.first_after(split, Pass::INFER_ATTRS, Role::Coroutine));
    inferred.and_then(|inferred| schedule.first_after(inferred, Pass::CORO_ELIDE, Role::Caller)).is_none()
}

/// The order in which a list's passes reach one coroutine and one of its callers. A *time* is an index into it.
struct Schedule(Vec<(Pass, Role)>);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Coroutine,
    Caller,
}

impl Schedule {
    fn of(pipeline: &Pipeline) -> Schedule {
        let mut runs = Vec::new();
        for walk in pipeline.walks() {
            for role in [Role::Coroutine, Role::Caller] {
                runs.extend(walk.iter().map(|&pass| (pass, role)));
            }
        }
        Schedule(runs)
    }

    fn times(&self, pass: Pass, role: Role) -> impl Iterator<Item = usize> {
        (0..self.0.len()).filter(move |&time| self.0[time] == (pass, role))
    }

    fn first(&self, pass: Pass, role: Role) -> Option<usize> {
        self.times(pass, role).next()
    }

    fn first_after(&self, earlier: usize, pass: Pass, role: Role) -> Option<usize> {
        self.times(pass, role).find(|&time| time > earlier)
    }

    fn has(&self, pass: Pass) -> bool {
        self.first(pass, Role::Coroutine).is_some()
    }

    fn runs_before(&self, pass: Pass, role: Role, deadline: usize) -> bool {
        self.first(pass, role).is_some_and(|time| time < deadline)
    }

    /// Says that `pass` does not run before `other`, and what that costs.
    fn missed(&self, pass: Pass, other: Pass, cost: &str) -> String {
        if self.has(pass) {
            format!("{} runs after {}, so {cost}.", pass.name(), other.name())
        } else {
            format!("{} is off, so {cost}.", pass.name())
        }
    }
}

/// What makes a frame larger. A pass that neither this list nor the level has is not missed.
fn before_split(schedule: &Schedule, usual: &Schedule) -> Vec<String> {
    let Some(split) = schedule.first(Pass::CORO_SPLIT, Role::Coroutine) else { return Vec::new() };
    let is_in_time = |pass| schedule.runs_before(pass, Role::Coroutine, split);
    let is_missed = |pass| !is_in_time(pass) && (schedule.has(pass) || usual.has(pass));
    let mut costs = Vec::new();
    // The inliner takes `alwaysinline` functions too.
    if is_missed(Pass::ALWAYS_INLINE) && !is_in_time(Pass::INLINE) {
        let cost = "coro-split cannot see into `alwaysinline` functions: a local passed to one escapes";
        costs.push(schedule.missed(Pass::ALWAYS_INLINE, Pass::CORO_SPLIT, cost));
    }
    if is_missed(Pass::SROA) {
        let cost = "locals are still memory when the frame is laid out, which can make it larger";
        costs.push(schedule.missed(Pass::SROA, Pass::CORO_SPLIT, cost));
    }
    costs
}

/// What even the last coro-elide lacks.
fn before_elision(schedule: &Schedule) -> Vec<String> {
    let Some(elide) = schedule.times(Pass::CORO_ELIDE, Role::Caller).last() else { return Vec::new() };
    let mut costs = Vec::from_iter(before_inlining(schedule, elide));
    if !schedule.runs_before(Pass::CORO_EARLY, Role::Caller, elide) {
        let cost = "coro-elide may not recognise the destroy that ends a frame's life";
        costs.push(schedule.missed(Pass::CORO_EARLY, Pass::CORO_ELIDE, cost));
    }
    costs
}

/// Why the inliner has put no ramp into its caller by the time `elide`.
fn before_inlining(schedule: &Schedule, elide: usize) -> Option<String> {
    if !schedule.runs_before(Pass::INLINE, Role::Caller, elide) {
        let cost = "coro-elide may find no ramp inside a caller, and only such a frame can be elided";
        return Some(schedule.missed(Pass::INLINE, Pass::CORO_ELIDE, cost));
    }
    let split = schedule.first(Pass::CORO_SPLIT, Role::Coroutine)?;
    schedule.first_after(split, Pass::INLINE, Role::Caller).is_none_or(|inline| inline > elide).then(|| {
        "A coroutine can be inlined only once it is split, and its frame elided only once it is inlined. \
         So the order that elides is coro-split, inline, coro-elide."
            .into()
    })
}

/// What is lost once coro-cleanup has lowered the intrinsics that another pass looks for.
fn before_cleanup(schedule: &Schedule, usual: &Schedule, has_elided: bool) -> Vec<String> {
    let on_heap =
        "every switch frame stays on the heap: after coro-cleanup, a coroutine always allocates and frees its frame";
    let indirect = "each resume is an indirect call through the frame, which cannot be inlined";
    let costs = [
        (Pass::CORO_ELIDE, cleanup_of_coroutine(schedule), on_heap),
        (Pass::CORO_DEVIRT, cleanup_of_ramp(schedule), indirect),
    ];
    let say = |(pass, deadline, cost): (Pass, Option<usize>, &str)| {
        let deadline = deadline?;
        // In a cycle of calls the passes take turns, so a frame may be elided against the schedule.
        let is_in_time = schedule.runs_before(pass, Role::Caller, deadline) || (pass == Pass::CORO_ELIDE && has_elided);
        if is_in_time || !(schedule.has(pass) || usual.has(pass)) {
            None
        } else if schedule.runs_before(pass, Role::Coroutine, deadline) {
            let name = pass.name();
            Some(format!(
                "coro-cleanup is in the same group as {name}, and callees come first. It is done with a coroutine \
                 before {name} sees the callers, so {cost}."
            ))
        } else {
            Some(schedule.missed(pass, Pass::CORO_CLEANUP, cost))
        }
    };
    costs.into_iter().filter_map(say).collect()
}

/// When the clones lose their `coro.free`. coro-cleanup leaves a coroutine alone until it is split.
fn cleanup_of_coroutine(schedule: &Schedule) -> Option<usize> {
    schedule.first_after(schedule.first(Pass::CORO_SPLIT, Role::Coroutine)?, Pass::CORO_CLEANUP, Role::Coroutine)
}

/// When the ramp loses its intrinsics: in the ramp itself, or where it was inlined.
fn cleanup_of_ramp(schedule: &Schedule) -> Option<usize> {
    let (split, cleanup) = (schedule.first(Pass::CORO_SPLIT, Role::Coroutine)?, cleanup_of_coroutine(schedule)?);
    match schedule.first_after(split, Pass::INLINE, Role::Caller) {
        Some(inline) if inline < cleanup => schedule.first_after(inline, Pass::CORO_CLEANUP, Role::Caller),
        _ => Some(cleanup),
    }
}

/// Names the coroutine intrinsics that no pass has lowered, and the reason. `runs` says whether the program runs
/// nonetheless.
fn left_unlowered(module: &Module, schedule: &Schedule, runs: bool) -> Vec<String> {
    use Intrinsic::*;
    if let Some((_, coroutine)) = module.definitions().find(|(_, function)| coroutine_id(function).is_some()) {
        let why = if schedule.has(Pass::CORO_SPLIT) {
            "coro-split takes only a coroutine that coro-early has marked, so"
        } else {
            "Without coro-split,"
        };
        let name = names::label(module, coroutine.name());
        return vec![format!(
            "{why} `{name}` still stops in the middle, which no machine can do. Only the interpreter can run it."
        )];
    }
    let instructions = module.definitions().flat_map(|(_, function)| function.instructions());
    let called: HashSet<Intrinsic> = instructions.filter_map(|(_, data)| data.intrinsic()).collect();
    let left = Intrinsic::ALL.iter().copied().filter(|it| it.is_coroutine() && called.contains(it));
    let (for_early, for_cleanup): (Vec<_>, Vec<_>) =
        left.partition(|it| matches!(it, CoroResume | CoroDestroy | CoroDone | CoroPromise | CoroNoop));
    let harm = if runs {
        "This program still runs, since it calls no function that holds one."
    } else {
        "No machine can run that."
    };
    let sentence = |(left, why): (Vec<Intrinsic>, &str)| {
        let names: Vec<String> = left.iter().map(|it| format!("`{}`", it.name())).collect();
        (!names.is_empty()).then(|| format!("{why}. So nothing lowers {}. {harm}", names.join(", ")))
    };
    [(for_early, "coro-early is off"), (for_cleanup, why_not_cleaned_up(schedule))]
        .into_iter()
        .filter_map(sentence)
        .collect()
}

fn why_not_cleaned_up(schedule: &Schedule) -> &'static str {
    let Some(cleanup) = schedule.times(Pass::CORO_CLEANUP, Role::Coroutine).last() else {
        return "coro-cleanup is off";
    };
    let follows = |pass| schedule.first_after(cleanup, pass, Role::Coroutine).is_some();
    let was_split = schedule.runs_before(Pass::CORO_SPLIT, Role::Coroutine, cleanup);
    if follows(Pass::CORO_SPLIT) && !(was_split && follows(Pass::CORO_EARLY)) {
        "coro-cleanup runs before coro-split, and leaves a coroutine alone that is not split yet"
    } else if follows(Pass::CORO_EARLY) {
        "coro-cleanup runs before coro-early, which makes new work for it"
    } else {
        "A pass after the last coro-cleanup makes new work for it"
    }
}
