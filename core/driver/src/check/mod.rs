//! The stage check: is each stage valid IR, and does it behave as the input does?
//!
//! Behaviour is output and exit status. The input and the last stage are run; if they differ, bisection finds a stage
//! that differs where the one before it does not. There is no clock here: the work is bounded by a budget of steps.
//!
//! A difference is held against a pass only if nothing that the program left open can explain it; see `doubt.rs`.

mod against;
mod allocator;
mod comparison;
mod doubt;
mod elision;
mod frame_promise;
mod front;
mod run;

pub use against::against;
pub use elision::elision_warning;

use crate::StageId;
use comparison::{Comparison, Mismatch, compare, excusing_full_stack, has_ended};
use coroscope_interp::post_mortem::Unfinished;
use coroscope_interp::{Choices, Difference, Ending, Outcome, Replay};
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_passes::{Lowering, Pass, Plan, fault};
use doubt::{Doubt, out_of_time, unfinished};
use front::Front;
use run::Run;
use serde::Serialize;
use std::collections::BTreeMap;

/// The most steps for the valid stages of a lowering that failed.
const STEPS_IF_INVALID: u64 = 20_000_000;

#[derive(Clone, Copy)]
pub struct CheckOptions<'a> {
    /// Whether to run the module after each pass that changed something, and not only after the last.
    pub every_stage: bool,
    /// Steps for all runs together.
    pub budget: u64,
    /// Asked now and then. Once it says no, each run is cut off.
    pub may_go_on: &'a dyn Fn() -> bool,
}

impl Default for CheckOptions<'_> {
    fn default() -> Self {
        CheckOptions { every_stage: false, budget: 2_000_000_000, may_go_on: &|| true }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Verdict {
    Same,
    Differs,
    /// The input cannot be lowered or linked, or a pass broke the IR.
    Invalid,
    NotChecked,
    /// The input has undefined behaviour, so a pass owes it nothing.
    Undefined,
}

/// How the module behaves once a pass has run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    /// It was run to its end, and did what the input does.
    Same,
    /// The pass changed nothing, so there was nothing to run.
    Unchanged,
    Differs,
    /// It was not run, or not to its end.
    NotChecked,
}

/// What is known of one stage.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mark {
    pub stage: StageId,
    pub verified: bool,
    pub behaviour: Behaviour,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Check {
    pub verdict: Verdict,
    /// The stage that broke the IR or changed its behaviour.
    pub culprit: Option<StageId>,
    /// The culprit's index among the lowering's stages, which also tells the functions that it ran on.
    pub stage: Option<usize>,
    /// For each of MLIR's passes, and then for the translation. Other languages have none.
    pub front: Vec<Mark>,
    /// In the order of the plan.
    pub marks: Vec<Mark>,
    /// Of the WebAssembly, once [`Check::compare_wasm`] has seen it.
    pub wasm: Behaviour,
    /// The first output that the pass changed.
    pub difference: Option<Difference>,
    /// The reason for any verdict but `same`, the frames that the input leaks, and whether it depends on elision.
    pub diagnostics: Vec<Diagnostic>,
    /// What the input did, if it could be run.
    pub input: Option<Outcome>,
    /// The coroutines that it left behind.
    pub unfinished: Vec<Unfinished>,
    /// The WebAssembly does not say what it chose, so it may depart from the input's very first choice.
    wasm_doubt: Option<Doubt>,
}

/// Checks what the passes made by this plan.
pub fn check(lowering: &Lowering, plan: &Plan, replay: &Replay, options: CheckOptions) -> Check {
    let broken = first_broken(lowering, plan);
    let mut checker = Checker {
        lowering,
        valid_stages: broken.as_ref().map_or(lowering.stages.len(), |&(stage, _)| stage),
        options,
        replay,
        is_replaying: plan.bug.is_some(),
        front: None,
        runs: BTreeMap::new(),
    };
    let mut check = Check::of_invalid_input();
    match broken {
        Some((stage, problem)) => {
            // The stages before it still get their marks, but the verdict does not wait long for them.
            let mut prefix = Check::of_invalid_input();
            checker.options.budget = checker.options.budget.min(STEPS_IF_INVALID);
            checker.compare_stages(plan, &mut prefix);
            check.input = prefix.input;
            check.stage = Some(stage).filter(|&stage| stage < lowering.stages.len());
            check.culprit = check.stage.map(|stage| (&lowering.stages[stage]).into());
            check.conclude(Verdict::Invalid, [problem]);
        }
        None => checker.compare_stages(plan, &mut check),
    }
    check.front = checker.front.iter().flat_map(Front::marks).collect();
    check.marks = checker.marks(plan, check.stage);
    check
}

impl Check {
    /// How the program ends, if it behaves the same at every stage that was run.
    pub fn common_ending(&self) -> Option<&Ending> {
        self.input.as_ref().filter(|_| self.verdict == Verdict::Same).map(|input| &input.ending)
    }

    /// Of a source that gave no module.
    pub(crate) fn of_invalid_input() -> Check {
        Check {
            verdict: Verdict::Invalid,
            culprit: None,
            stage: None,
            front: Vec::new(),
            marks: Vec::new(),
            wasm: Behaviour::NotChecked,
            difference: None,
            diagnostics: Vec::new(),
            input: None,
            unfinished: Vec::new(),
            wasm_doubt: None,
        }
    }

    /// Of a check that could not begin.
    pub fn not_checked(reason: Diagnostic) -> Check {
        Check { verdict: Verdict::NotChecked, diagnostics: vec![reason], ..Check::of_invalid_input() }
    }

    /// Adds what the WebAssembly did, which the driver cannot run.
    pub fn compare_wasm(&mut self, wasm: &Outcome) {
        let Some(input) = self.input.as_ref().filter(|input| has_ended(input)) else { return };
        // The engine's stack is not ours, and filling it is no fault of the backend.
        let comparison = compare(input, &excusing_full_stack(wasm.clone()));
        let comparison = comparison.weighed(self.wasm_doubt.as_ref(), "the WebAssembly", wasm);
        self.wasm = comparison.behaviour();
        match comparison {
            Comparison::Differs(mismatch) if matches!(self.verdict, Verdict::Same | Verdict::NotChecked) => {
                self.blame(Code::Internal, StageId::Wasm, Span::default(), mismatch);
            }
            Comparison::Doubtful(reason) if self.verdict == Verdict::Same => {
                self.conclude(Verdict::NotChecked, [reason]);
            }
            _ => {}
        }
    }

    /// Why the verdict is not `same`.
    pub fn reason(&self) -> Option<&Diagnostic> {
        let doubt = || self.diagnostics.iter().find(|diagnostic| diagnostic.code == Code::NotChecked);
        self.diagnostics.iter().find(|diagnostic| diagnostic.is_error()).or_else(doubt)
    }

    /// Whether the program would behave differently if no frame were elided. A warning says how.
    pub fn depends_on_elision(&self) -> bool {
        self.diagnostics.iter().any(|diagnostic| diagnostic.code == Code::DependsOnElision)
    }

    /// Whether the input is invalid for no other reason than that `main` or something else is not defined.
    pub(crate) fn lacks_only_definitions(&self) -> bool {
        let is_missing =
            |it: &Diagnostic| matches!(it.code, Code::MissingMain | Code::MissingDefinition | Code::MissingLibrary);
        self.reason().is_some_and(is_missing) && self.diagnostics.iter().filter(|it| it.is_error()).all(is_missing)
    }

    fn conclude(&mut self, verdict: Verdict, reasons: impl IntoIterator<Item = Diagnostic>) {
        self.verdict = verdict;
        self.diagnostics.extend(reasons);
    }

    fn blame(&mut self, code: Code, culprit: StageId, span: Span, mismatch: Mismatch) {
        let message = format!("{} changes what the program does: {}", culprit.name(), mismatch.summary);
        (self.culprit, self.difference) = (Some(culprit), mismatch.difference);
        let fault = Diagnostic::error(code, span, message);
        self.conclude(Verdict::Differs, [fault].into_iter().chain(mismatch.stop));
    }
}

/// The index of the first stage that is not valid, or that the passes did not get to.
fn first_broken(lowering: &Lowering, plan: &Plan) -> Option<(usize, Diagnostic)> {
    let mut stages = lowering.stages.iter().enumerate();
    let broken = stages.find_map(|(index, stage)| Some((index, stage.verify(&lowering.module, plan.bug).err()?)));
    broken.or_else(|| Some((lowering.stages.len(), lowering.failure.clone()?)))
}

struct Checker<'a> {
    lowering: &'a Lowering,
    /// How many stages, from the first on, are valid IR.
    valid_stages: usize,
    /// With what is left of the budget.
    options: CheckOptions<'a>,
    replay: &'a Replay,
    is_replaying: bool,
    /// The stages of MLIR, which come before those of the lowering.
    front: Option<Front<'a>>,
    /// By the number of stages that had run.
    runs: BTreeMap<usize, Comparison>,
}

impl Checker<'_> {
    fn compare_stages(&mut self, plan: &Plan, check: &mut Check) {
        self.front = Front::run(&self.lowering.module, self.replay, &mut self.options);
        let steps = self.front.as_ref().and_then(Front::steps_to_find_cause);
        if steps.is_none() && self.front.as_ref().is_some_and(|front| front.concludes(check, fault(plan.bug))) {
            return;
        }
        let module = &self.lowering.module_at(0);
        let input = match self.options.run(module, self.replay, steps.unwrap_or(u64::MAX)) {
            Ok(input) => input,
            Err(errors) => return check.conclude(Verdict::Invalid, errors),
        };
        self.front.iter_mut().for_each(|front| front.compare_translation(&input));
        if self.front.as_ref().is_some_and(|front| front.concludes(check, fault(plan.bug))) {
            return;
        }
        let limit = self.options.limit_after(&input);
        check.diagnostics.extend_from_slice(&input.leaks);
        (check.input, check.unfinished) = (Some(input.outcome.clone()), input.unfinished.clone());
        check.wasm_doubt = Doubt::between(&input, &Choices::default(), module);
        let elision = elision::dependence(module, self.replay, &input, &mut self.options);
        check.diagnostics.extend(elision.clone().ok().flatten());
        match &input.outcome.ending {
            Ending::Exited(_) | Ending::Trapped(_) => {}
            Ending::Undefined(stop) => return check.conclude(Verdict::Undefined, [stop.clone()]),
            Ending::Exhausted(stop) => return check.conclude(Verdict::NotChecked, [stop.clone()]),
            Ending::CutOff => return check.conclude(Verdict::NotChecked, [unfinished("the program", &input.outcome)]),
        }
        let changed: Vec<_> = self.changing_stages(self.valid_stages, |_| true).collect();
        changed.last().into_iter().for_each(|&stages| _ = self.behaviour_at(stages, &input, limit));
        self.run_each_pass(plan, self.valid_stages, &input, limit);
        // Each round finds an earlier difference than the last, or is the last.
        let mut guilty = None;
        while let Some((&differing, _)) = self.first_difference().filter(|&(&stages, _)| Some(stages) != guilty) {
            let same = self.runs.range(..differing).rfind(|(_, run)| run.behaviour() == Behaviour::Same);
            let suspects = same.map_or(0, |(&stages, _)| stages + 1)..differing;
            let suspects: Vec<_> = changed.iter().copied().filter(|stages| suspects.contains(stages)).collect();
            _ = suspects.partition_point(|&stages| self.behaviour_at(stages, &input, limit) != Behaviour::Differs);
            guilty = self.first_difference().map(|(&stages, _)| stages);
            self.run_each_pass(plan, guilty.unwrap_or(0).saturating_sub(1), &input, limit);
        }
        let Some((&stages, mismatch)) = self.first_difference() else {
            let doubt = self.runs.values().find_map(Comparison::doubt).cloned().or(elision.err());
            let doubt = self.front.as_ref().and_then(Front::doubt).or(doubt);
            return check.conclude(if doubt.is_none() { Verdict::Same } else { Verdict::NotChecked }, doubt);
        };
        let mismatch = mismatch.clone();
        if let Some(stop) = mismatch.stop.as_ref().filter(|stop| self.is_frame_promise(stages, stop, &input, limit)) {
            self.runs.retain(|_, run| run.mismatch().is_none());
            return check.conclude(Verdict::Undefined, [stop.clone().with_help(frame_promise::HELP)]);
        }
        check.stage = stages.checked_sub(1);
        let stage = self.lowering.stages[..stages].last();
        let changes = stage.iter().flat_map(|stage| &stage.effects.changes);
        let changed = changes.filter_map(|change| change.before.as_ref()).next_back();
        let span = self.lowering.module.span(changed.map(|global| global.header().origin).unwrap_or_default());
        check.blame(fault(plan.bug), stage.map_or(StageId::Translate, StageId::from), span, mismatch);
    }

    /// Whether a stage stops only because the input makes a false promise about a frame.
    fn is_frame_promise(&mut self, stages: usize, stop: &Diagnostic, input: &Run, limit: u64) -> bool {
        let module = frame_promise::without_suspects(self.lowering, stages, stop);
        let later = module.and_then(|module| self.options.run(&module, self.replay, limit).ok());
        later.is_some_and(|later| compare(&input.outcome, &later.outcome).behaviour() == Behaviour::Same)
    }

    /// If every stage is asked for, runs the module behind each pass's last change among the first `stages`.
    fn run_each_pass(&mut self, plan: &Plan, stages: usize, input: &Run, limit: u64) {
        for entry in plan.entries() {
            let last = self.changing_stages(stages, |other| other == entry).last().filter(|_| self.options.every_stage);
            last.into_iter().for_each(|last| _ = self.behaviour_at(last, input, limit));
        }
    }

    fn first_difference(&self) -> Option<(&usize, &Mismatch)> {
        self.runs.iter().find_map(|(stages, run)| Some((stages, run.mismatch()?)))
    }

    /// For each of the first `stages` that is of a chosen entry and changed something, the number of stages up to and
    /// including it.
    fn changing_stages(&self, stages: usize, chosen: impl Fn((Pass, usize)) -> bool) -> impl Iterator<Item = usize> {
        let stages = (1..).zip(&self.lowering.stages[..stages]).filter(|(_, stage)| !stage.effects.changes.is_empty());
        stages.filter(move |(_, stage)| chosen((stage.pass, stage.round))).map(|(stages, _)| stages)
    }

    fn behaviour_at(&mut self, stages: usize, input: &Run, limit: u64) -> Behaviour {
        if !self.runs.contains_key(&stages) {
            let comparison = self.compare_at(stages, input, limit);
            self.runs.insert(stages, comparison);
        }
        self.runs[&stages].behaviour()
    }

    fn compare_at(&mut self, stages: usize, input: &Run, limit: u64) -> Comparison {
        let last = self.lowering.stages[..stages].last().map_or(StageId::Translate, StageId::from);
        let name = format!("the program after {}", last.name());
        if self.options.budget == 0 || !(self.options.may_go_on)() {
            return Comparison::Doubtful(out_of_time(&name));
        }
        let later = match self.options.run(&self.lowering.module_at(stages), self.replay, limit) {
            Ok(later) => later,
            Err(errors) => {
                let summary = "it can no longer be linked".into();
                return Comparison::Differs(Mismatch { summary, difference: None, stop: errors.into_iter().next() });
            }
        };
        // Inlining rightly makes activations larger. Only a replayed bug is suspected of filling the stack.
        let outcome =
            if self.is_replaying { later.outcome.clone() } else { excusing_full_stack(later.outcome.clone()) };
        let doubt = Doubt::between(input, &later.choices, &self.lowering.module);
        compare(&input.outcome, &outcome).weighed(doubt.as_ref(), &name, &later.outcome)
    }

    /// At `-O2` the passes take turns on each function. So a pass that comes before the guilty one in the plan also
    /// runs after it, on callers, and is judged only by what it did before.
    fn marks(&self, plan: &Plan, guilty: Option<usize>) -> Vec<Mark> {
        let all = &self.lowering.stages;
        let culprit = guilty.and_then(|stage| plan.entries().position(|it| it == (all[stage].pass, all[stage].round)));
        let has_finished = self.valid_stages == all.len() && self.lowering.failure.is_none();
        let mark = |(position, entry)| match guilty.filter(|_| Some(position) < culprit) {
            Some(stages) => self.mark(entry, stages, true),
            None => self.mark(entry, all.len(), has_finished),
        };
        plan.entries().enumerate().map(mark).collect()
    }

    /// A pass has a stage for each function that it changed. It differs if any of its stages among the first `stages`
    /// does, and else has the behaviour of the last.
    fn mark(&self, entry: (Pass, usize), stages: usize, has_run: bool) -> Mark {
        let own: Vec<_> = self.changing_stages(stages, |other| other == entry).collect();
        let behaviour_at = |stages| self.runs.get(stages).map_or(Behaviour::NotChecked, Comparison::behaviour);
        let behaviour = match own.last() {
            None if has_run => Behaviour::Unchanged,
            None => Behaviour::NotChecked,
            Some(_) if own.iter().any(|stages| behaviour_at(stages) == Behaviour::Differs) => Behaviour::Differs,
            Some(last) => behaviour_at(last),
        };
        let verified = own.last().map_or(has_run, |&last| last <= self.valid_stages);
        Mark { stage: StageId::Pass(entry.0, entry.1), verified, behaviour }
    }
}
