//! At each suspend of each stage, a variable shows the value that it has at the same suspend of the input, or it says
//! why it has none. The same goes for the slots of the frame, and for the variables at the start of each line.
//!
//! An optimised stage lacks some of the input's stops, so stops are not paired by their number. Two stops are *alike* if
//! they are at the same place and the program has printed as much. If a stage has as many alike stops as the input,
//! they are paired in order. Otherwise a stop must agree with one of the input's that are like it.

use super::{has_exited, is_optimised};
use coroscope_driver::Compilation;
use coroscope_explain::frame::{Claim, Need, Place, Subject, claims};
use coroscope_interp::debug::{Absence, Recording, VariableState};
use coroscope_ir::debug_info::{DebugInfo, Role, Variable};
use coroscope_ir::frame::{Frame, Held};
use coroscope_ir::{Intrinsic, Module, Origin};
use std::collections::{BTreeMap, HashSet};

/// The input's stops are looked at until there are this many.
const STOPS: usize = 400;

pub struct Truth {
    stops: BTreeMap<Likeness, Vec<Stop>>,
    /// Every stop of the input that has printed less than this is in `stops`.
    complete_below: usize,
    /// A variable that the frame is said to keep across a suspend must have its value there.
    kept: HashSet<(Variable, Origin)>,
    /// Where a value of IR may rightly differ between stages. Without a place, that is everywhere.
    unsettled: HashSet<(Variable, Option<Where>)>,
    is_optimised: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Likeness {
    printed: usize,
    place: Where,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Where {
    Suspend(Origin),
    Line(u32),
}

struct Stop {
    moment: usize,
    variables: Vec<(Variable, Shown)>,
    /// Those that hold a whole variable.
    slots: Vec<(Variable, Shown)>,
}

/// The bytes of a value, each of which may be unset.
type Shown = Result<Vec<Option<u8>>, Absence>;

impl Truth {
    pub fn of(compilation: &Compilation, input: &mut Recording) -> Truth {
        let (stops, complete_below) = stops(compilation, input, usize::MAX);
        let frames = compilation.lowered().into_iter().flat_map(|lowering| lowering.frames());
        let kept = frames.flat_map(|(coroutine, frame)| {
            claims(compilation, coroutine).into_iter().filter_map(move |claim| kept(frame, claim))
        });
        let (kept, unsettled) = (kept.collect(), unsettled(compilation, input.module()));
        Truth { stops, complete_below, kept, unsettled, is_optimised: is_optimised(compilation) }
    }

    /// Gives the number of values that were compared.
    pub fn check(
        &self,
        compilation: &Compilation,
        input: &mut Recording,
        run: &mut Recording,
    ) -> Result<usize, String> {
        let (stops, complete_below) = stops(compilation, run, self.complete_below);
        let mut compared = 0;
        for (likeness, found) in stops {
            let wanted = self.stops.get(&likeness).map_or(&[][..], Vec::as_slice);
            let is_complete = likeness.printed < self.complete_below.min(complete_below);
            let has_every_stop = !self.is_optimised && matches!(likeness.place, Where::Suspend(_));
            let is_in_order = has_every_stop || (is_complete && wanted.len() == found.len());
            for (index, stop) in found.iter().enumerate().filter(|_| is_complete || is_in_order) {
                let candidates = if is_in_order { wanted.get(index..=index).unwrap_or_default() } else { wanted };
                let compare = |truth: &Stop| self.compare(&run.module().debug_info, likeness, truth, stop);
                let verdict = candidates.iter().find_map(|truth| compare(truth).ok()).or_else(|| {
                    // The optimiser may have removed the first instructions of a line, and with them an assignment.
                    let on_lines =
                        candidates.iter().filter(|_| self.is_optimised && matches!(likeness.place, Where::Line(_)));
                    let later: Vec<_> = on_lines.flat_map(|truth| rest_of_line(input, truth.moment)).collect();
                    later.into_iter().find_map(|moment| compare(&on_line(input, moment)).ok())
                });
                let verdict = verdict.map_or_else(|| candidates.last().map_or(Ok(0), compare), Ok);
                compared += verdict.map_err(|text| format!("{}, {text}", likeness.describe(compilation)))?;
            }
        }
        Ok(compared)
    }

    fn compare(&self, info: &DebugInfo, likeness: Likeness, truth: &Stop, stop: &Stop) -> Result<usize, String> {
        let mut compared = 0;
        for (variable, wanted) in &truth.variables {
            // What has no name is the compiler's own, and is listed only where it has a slot.
            let (Ok(wanted), Some(name)) = (wanted, &info.variables[*variable].name) else { continue };
            if self.unsettled.contains(&(*variable, Some(likeness.place)))
                || self.unsettled.contains(&(*variable, None))
            {
                continue;
            }
            let is_set = wanted.iter().any(Option::is_some);
            let is_declared =
                matches!(info.variables[*variable].role, Role::Parameter | Role::ParameterCopy(_) | Role::Local);
            let is_kept = matches!(likeness.place, Where::Suspend(at) if self.kept.contains(&(*variable, at)));
            let is_false = |why: &Absence| match why {
                Absence::NotSet | Absence::OutsideLifetime => true,
                // A frame that is elided can be taken apart in its turn.
                Absence::OptimisedAway if self.is_optimised => false,
                _ => is_kept,
            };
            // A function that is inlined into itself has each variable twice, and the later is the inner one.
            match stop.variables.iter().rfind(|(it, _)| it == variable).map(|(_, shown)| shown) {
                None if is_set && is_declared && matches!(likeness.place, Where::Suspend(_)) => {
                    return Err(format!("`{name}` is not listed"));
                }
                Some(Err(why)) if is_set && is_false(why) => {
                    return Err(format!("`{name}` is said to be \"{why}\", but holds {wanted:?}"));
                }
                Some(Ok(found)) if differ(wanted, found) => {
                    return Err(format!("`{name}` shows {found:?}, and not {wanted:?}"));
                }
                Some(Ok(_)) => compared += usize::from(is_set),
                _ => {}
            }
            for (_, shown) in stop.slots.iter().filter(|(it, _)| it == variable) {
                match shown {
                    Ok(found) if differ(wanted, found) => {
                        return Err(format!("the slot of `{name}` shows {found:?}, and not {wanted:?}"));
                    }
                    _ => compared += usize::from(is_set && shown.is_ok()),
                }
            }
        }
        Ok(compared)
    }
}

/// The variable that a claim puts in a slot, and the suspend that it names, if the slot is said to have it there.
fn kept(frame: &Frame, claim: Claim) -> Option<(Variable, Origin)> {
    let (Subject::Variable(variable), Place::Slot(slot) | Place::SameAs(slot), Need::Used { suspend, .. }) =
        (claim.subject?, claim.place, claim.need)
    else {
        return None;
    };
    let is_elsewhere = |held: &Held| held.variable == variable && held.suspend.is_some_and(|it| it != suspend.origin);
    (!frame.slots[slot].variables.iter().any(is_elsewhere)).then_some((variable, suspend.origin))
}

/// The stops at which one stage has just set a value of IR, and another is about to.
fn unsettled(compilation: &Compilation, module: &Module) -> HashSet<(Variable, Option<Where>)> {
    let (mut found, line) = (HashSet::new(), |origin| compilation.source().line(module.span(origin)) as u32);
    for (_, function) in module.definitions().filter(|_| module.debug_info.are_values_variables) {
        for &block in &function.order {
            // What follows a `coro.suspend` in its block is folded together with it.
            let mut suspend = None;
            for data in function[block].insts.iter().map(|&inst| &function[inst]) {
                suspend = suspend.or(data.is(Intrinsic::CoroSuspend).then_some(data.origin));
                let Some(variable) = module.origins[data.origin].variable else { continue };
                let setter = suspend.unwrap_or(data.origin);
                found.extend([Where::Line(line(setter)), Where::Suspend(setter)].map(|it| (variable, Some(it))));
                // Inlining adds the caller's clauses to a landing pad, which changes the selector that it gives.
                found.extend(data.is_landingpad().then_some((variable, None)));
            }
        }
    }
    found
}

/// The later moments of the same function, until the next line begins.
fn rest_of_line(run: &Recording, start: usize) -> Vec<usize> {
    let next = run.lines_begun().get(run.lines_begun().partition_point(|it| it.moment <= start));
    let function = |moment| run.site(moment).map(|site| site.function);
    (start + 1..next.map_or(run.end(), |it| it.moment)).filter(|&it| function(it) == function(start)).collect()
}

/// A pass may give a byte that the input leaves unset any value.
fn differ(wanted: &[Option<u8>], found: &[Option<u8>]) -> bool {
    wanted.iter().zip(found).any(|(wanted, found)| wanted.is_some() && found.is_some() && wanted != found)
}

impl Likeness {
    fn describe(self, compilation: &Compilation) -> String {
        let place = match (self.place, compilation.lowered()) {
            (Where::Suspend(origin), Some(lowering)) => {
                format!("at the suspend on line {}", compilation.source().position(lowering.module.span(origin)).line)
            }
            (Where::Line(line), _) => format!("on line {line}"),
            _ => "at a suspend".into(),
        };
        format!("{place} with {} bytes printed", self.printed)
    }
}

/// The stops that have printed no more than `limit`, and the amount of output below which none is missing.
fn stops(compilation: &Compilation, run: &mut Recording, limit: usize) -> (BTreeMap<Likeness, Vec<Stop>>, usize) {
    // Lines whose code is gone begin at the same moment as the next line, and that is the one that the debugger shows.
    let shown = run.lines_begun().chunk_by(|a, b| a.moment == b.moment).filter_map(<[_]>::last);
    // A pass may leave of a line only its mark, on an instruction of another line, which is then the one that is shown.
    let line_at = |moment| {
        let origin = Some(run.site(moment)?.origin).filter(|&origin| run.module().is_own(origin))?;
        Some(compilation.source().line(run.module().span(origin)) as u32)
    };
    let lines = shown
        .filter(|it| line_at(it.moment).is_none_or(|line| it.start.covers(line)))
        .filter(|it| it.start.is_step)
        .map(|it| (it.moment, Some(it.start.line)));
    let mut moments: Vec<_> = run.suspends().iter().map(|&moment| (moment, None)).chain(lines).collect();
    moments.sort_unstable();
    let mut stops = BTreeMap::<_, Vec<_>>::new();
    for (count, (moment, line)) in moments.into_iter().enumerate() {
        run.go_to(moment);
        let printed = run.output_so_far().size();
        if printed > limit || count >= STOPS {
            return (stops, printed);
        }
        let (place, stop) = match line {
            Some(line) => (Where::Line(line), on_line(run, moment)),
            None => at_suspend(run, moment),
        };
        stops.entry(Likeness { place, printed }).or_default().push(stop);
    }
    (stops, if has_exited(run) { usize::MAX } else { run.outcome().output.size() })
}

fn on_line(run: &mut Recording, moment: usize) -> Stop {
    run.go_to(moment);
    Stop {
        moment,
        variables: run.variables_of_activation(0).iter().map(|it| shown(run, it)).collect(),
        slots: Vec::new(),
    }
}

fn at_suspend(run: &Recording, moment: usize) -> (Where, Stop) {
    let lane = run.stretches()[run.stretches().partition_point(|stretch| stretch.start <= moment) - 1].lane;
    let slots = run.slots_of_lane(lane).into_iter().flatten().filter_map(|slot| {
        let variable = slot.held.filter(|held| held.part.is_none() && held.inlined_from.is_none())?.variable;
        Some(shown(run, &VariableState { variable, function: run.lanes()[lane].coroutine?, contents: slot.contents }))
    });
    let (place, variables) =
        (run.place_of_lane(lane), run.variables_of_lane(lane).iter().map(|it| shown(run, it)).collect());
    (Where::Suspend(place), Stop { moment, variables, slots: slots.collect() })
}

fn shown(run: &Recording, state: &VariableState) -> (Variable, Shown) {
    (state.variable, state.contents.as_ref().map(|_| run.bytes_of(state).unwrap_or_default()).map_err(|&why| why))
}
