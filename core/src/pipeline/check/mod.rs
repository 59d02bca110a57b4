//! The stage check: is each stage valid IR, and does it behave as the input does?
//!
//! Behaviour is output and exit status. The input and the last stage are run; if they differ, bisection finds a stage
//! that differs where the one before it does not. There is no clock here: the work is bounded by a budget of steps.

mod comparison;

use super::{Lowering, Pass, Plan, fault};
use crate::diag::{Code, Diagnostic, Span};
use crate::interp::{Difference, Ending, Machine, Outcome, Program, Replay};
use crate::ir::Module;
use comparison::{Comparison, Mismatch, compare, excusing_full_stack, has_ended};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// What is blamed if MLIR and the IR that was made of it differ.
pub const TRANSLATION: &str = "mlir-translate";

/// Steps between two questions to [`CheckOptions::may_go_on`].
const SLICE: u64 = 1 << 20;

/// A stage that a pass has made endless is cut off at this multiple of the input's steps, and leaves the rest.
const SLOWDOWN: u64 = 50;

/// But any stage may have one such part of the budget: at `-O0`, each resume works out the address of every slot.
const SHARES: u64 = 32;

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

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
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
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Behaviour {
    /// It was run to its end, and did what the input does.
    Same,
    /// The pass changed nothing, so there was nothing to run.
    Unchanged,
    Differs,
    /// It was not run, or not to its end.
    NotChecked,
}

/// What is known of one entry of the plan.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Mark {
    pub pass: String,
    /// How many earlier entries of the plan are the same pass.
    pub round: usize,
    pub verified: bool,
    pub behaviour: Behaviour,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Check {
    pub verdict: Verdict,
    /// The pass that broke the IR or changed its behaviour, or `wasm` for the backend.
    pub pass: Option<String>,
    /// In the order of the plan.
    pub marks: Vec<Mark>,
    /// Of the WebAssembly, once [`Check::compare_wasm`] has seen it.
    pub wasm: Behaviour,
    /// The first output that the pass changed.
    pub difference: Option<Difference>,
    /// The reason for any verdict but `same`, and the frames that the input leaks.
    pub diagnostics: Vec<Diagnostic>,
    /// What the input did, if it could be run.
    pub input: Option<Outcome>,
}

/// Checks what [`super::lower`] made by this plan.
pub fn check(lowering: &Lowering, plan: &Plan, options: CheckOptions) -> Check {
    let mut checker = Checker {
        lowering,
        options,
        replay: lowering.replay(),
        is_replaying: plan.bug.is_some(),
        runs: BTreeMap::new(),
    };
    let mut check = Check::of_invalid_input();
    let valid_stages = match first_broken(lowering, plan) {
        Some((stage, problem)) => {
            let pass = lowering.stages.get(stage);
            check.pass = pass.map(|stage| stage.pass.name().into());
            check.conclude(Verdict::Invalid, [problem]);
            stage
        }
        None => {
            checker.compare_stages(plan, &mut check);
            lowering.stages.len()
        }
    };
    check.marks = plan.entries().map(|entry| checker.mark(entry, valid_stages)).collect();
    check
}

impl Check {
    /// Of a source that gave no module.
    pub fn of_invalid_input() -> Check {
        Check {
            verdict: Verdict::Invalid,
            pass: None,
            marks: Vec::new(),
            wasm: Behaviour::NotChecked,
            difference: None,
            diagnostics: Vec::new(),
            input: None,
        }
    }

    /// Adds what the WebAssembly did, which the core cannot run.
    pub fn compare_wasm(&mut self, wasm: &Outcome) {
        let Some(input) = self.input.as_ref().filter(|input| has_ended(input)) else { return };
        // The engine's stack is not ours, and filling it is no fault of the backend.
        let comparison = compare(input, &excusing_full_stack(wasm.clone()));
        self.wasm = comparison.behaviour();
        match comparison {
            Comparison::Differs(mismatch) if matches!(self.verdict, Verdict::Same | Verdict::NotChecked) => {
                self.blame(Code::Internal, "wasm", Span::default(), mismatch);
            }
            Comparison::CutOff if self.verdict == Verdict::Same => {
                self.conclude(Verdict::NotChecked, wasm.ending.diagnostic().cloned());
            }
            _ => {}
        }
    }

    fn conclude(&mut self, verdict: Verdict, reasons: impl IntoIterator<Item = Diagnostic>) {
        self.verdict = verdict;
        self.diagnostics.extend(reasons);
    }

    fn blame(&mut self, code: Code, pass: &str, span: Span, mismatch: Mismatch) {
        let message = format!("{pass} changes what the program does: {}", mismatch.summary);
        (self.pass, self.difference) = (Some(pass.into()), mismatch.difference);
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
    /// With what is left of the budget.
    options: CheckOptions<'a>,
    replay: Replay,
    is_replaying: bool,
    /// By the number of stages that had run.
    runs: BTreeMap<usize, Comparison>,
}

impl Checker<'_> {
    fn compare_stages(&mut self, plan: &Plan, check: &mut Check) {
        let meaning = self.lowering.module.meaning.as_deref();
        let machine = match self.run(meaning.unwrap_or(&self.lowering.module_at(0)), u64::MAX) {
            Ok(machine) => machine,
            Err(errors) => return check.conclude(Verdict::Invalid, errors),
        };
        let limit = machine.work().saturating_mul(SLOWDOWN).max(self.options.budget / SHARES).max(SLICE);
        check.diagnostics.extend(machine.leaks());
        let input = check.input.insert(machine.into_outcome()).clone();
        if !has_ended(&input) {
            let verdict =
                if matches!(input.ending, Ending::Undefined(_)) { Verdict::Undefined } else { Verdict::NotChecked };
            return check.conclude(verdict, input.ending.diagnostic().cloned());
        }
        // If the input is the MLIR and not its translation, then that is a stage too, though none of the lowering's.
        let changed: Vec<_> = meaning.map(|_| 0).into_iter().chain(self.changing_stages(|_| true)).collect();
        let mut wanted: Vec<_> = changed.last().copied().into_iter().collect();
        if self.options.every_stage {
            wanted.extend(plan.entries().filter_map(|entry| self.changing_stages(|other| other == entry).last()));
        }
        wanted.into_iter().for_each(|stages| _ = self.behaviour_at(stages, &input, limit));

        let Some((&differing, _)) = self.first_difference() else {
            let is_complete = self.runs.values().all(|run| run.behaviour() == Behaviour::Same);
            return check.conclude(if is_complete { Verdict::Same } else { Verdict::NotChecked }, []);
        };
        let same = self.runs.range(..differing).rfind(|(_, run)| run.behaviour() == Behaviour::Same);
        let suspects = same.map_or(0, |(&stages, _)| stages + 1)..differing;
        let suspects: Vec<_> = changed.into_iter().filter(|stages| suspects.contains(stages)).collect();
        _ = suspects.partition_point(|&stages| self.behaviour_at(stages, &input, limit) != Behaviour::Differs);
        if let Some((&stages, mismatch)) = self.first_difference() {
            let stage = self.lowering.stages[..stages].last();
            let changes = stage.iter().flat_map(|stage| &stage.effects.changes);
            let changed = changes.filter_map(|change| change.before.as_ref()).next_back();
            let span = self.lowering.module.span(changed.map(|global| global.header().origin).unwrap_or_default());
            check.blame(fault(plan.bug), stage.map_or(TRANSLATION, |stage| stage.pass.name()), span, mismatch.clone());
        }
    }

    fn first_difference(&self) -> Option<(&usize, &Mismatch)> {
        self.runs.iter().find_map(|(stages, run)| match run {
            Comparison::Differs(mismatch) => Some((stages, mismatch)),
            _ => None,
        })
    }

    /// For each stage of the chosen entries that changed something, the number of stages up to and including it.
    fn changing_stages(&self, chosen: impl Fn((Pass, usize)) -> bool) -> impl Iterator<Item = usize> {
        let stages = (1..).zip(&self.lowering.stages).filter(|(_, stage)| !stage.effects.changes.is_empty());
        stages.filter(move |(_, stage)| chosen((stage.pass, stage.round))).map(|(stages, _)| stages)
    }

    fn behaviour_at(&mut self, stages: usize, input: &Outcome, limit: u64) -> Behaviour {
        if self.options.budget == 0 || !(self.options.may_go_on)() {
            self.runs.entry(stages).or_insert(Comparison::CutOff);
        } else if !self.runs.contains_key(&stages) {
            let comparison = match self.run(&self.lowering.module_at(stages), limit) {
                // Inlining rightly makes activations larger. Only a replayed bug is suspected of filling the stack.
                Ok(machine) if self.is_replaying => compare(input, &machine.into_outcome()),
                Ok(machine) => compare(input, &excusing_full_stack(machine.into_outcome())),
                Err(errors) => {
                    let summary = "it can no longer be linked".into();
                    Comparison::Differs(Mismatch { summary, difference: None, stop: errors.into_iter().next() })
                }
            };
            self.runs.insert(stages, comparison);
        }
        self.runs[&stages].behaviour()
    }

    fn run(&mut self, module: &Module, limit: u64) -> Result<Machine, Vec<Diagnostic>> {
        let mut machine = Machine::new(&Program::new(module, &self.replay)?);
        let limit = limit.min(self.options.budget);
        while machine.ending().is_none()
            && machine.work() < limit
            && !machine.output().is_full()
            && (self.options.may_go_on)()
        {
            machine.run(SLICE.min(limit - machine.work()));
        }
        self.options.budget = self.options.budget.saturating_sub(machine.work());
        Ok(machine)
    }

    /// A pass has many stages, one for each function that it changed. The last of them that was run speaks for it
    /// if it is the last of all; one that differs always does.
    fn mark(&self, entry: (Pass, usize), valid_stages: usize) -> Mark {
        let own: Vec<_> = self.changing_stages(|other| other == entry).collect();
        let behaviour_at = |stages| self.runs.get(stages).map_or(Behaviour::NotChecked, Comparison::behaviour);
        let has_finished = valid_stages == self.lowering.stages.len() && self.lowering.failure.is_none();
        let behaviour = match own.last() {
            None if has_finished => Behaviour::Unchanged,
            None => Behaviour::NotChecked,
            Some(_) if own.iter().any(|stages| behaviour_at(stages) == Behaviour::Differs) => Behaviour::Differs,
            Some(last) => behaviour_at(last),
        };
        let verified = own.last().map_or(has_finished, |&last| last <= valid_stages);
        Mark { pass: entry.0.name().into(), round: entry.1, verified, behaviour }
    }
}
