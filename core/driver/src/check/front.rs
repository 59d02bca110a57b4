//! The stage check of MLIR's passes, and of the translation.
//!
//! Each stage is run by the interpreter of MLIR, which uses none of those passes, and is held against the MLIR input.
//! The translation is held against the same input. If they agree, it can stand for the input in the check of the
//! later stages. Only the translation shows a false attribute, and that is the input's fault; see `shadow.rs`.

use super::comparison::{Comparison, compare, excusing_full_stack, has_ended};
use super::doubt::{Doubt, out_of_time, unfinished};
use super::run::Run;
use super::{Behaviour, Check, CheckOptions, Mark, Verdict};
use crate::StageId;
use crate::shadow::{broken_promise, makes_promises};
use coroscope_interp::{Ending, Outcome, Replay};
use coroscope_ir::Module;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use std::collections::BTreeMap;

pub(super) struct Front<'a> {
    module: &'a Module,
    /// The stages whose pass changed something.
    changed: Vec<usize>,
    /// What the input did, or why it could not be run.
    input: Result<Input, Diagnostic>,
    /// By stage. The translation comes after the last.
    runs: BTreeMap<usize, Comparison>,
}

struct Input {
    outcome: Outcome,
    doubt: Option<Doubt>,
    /// The steps that a later stage may take.
    limit: u64,
}

impl<'a> Front<'a> {
    /// Runs the stages of a module that was made of MLIR: the input, the last, and more if those two differ.
    pub fn run(module: &'a Module, replay: &Replay, options: &mut CheckOptions) -> Option<Front<'a>> {
        let stages = &module.front_stages;
        let changed = (1..stages.len()).filter(|&index| stages[index].changes(&stages[index - 1]).next().is_some());
        // Half of the budget is kept for the stages of IR, which may tell something even if this run is cut off.
        let input = options.run_mlir(module, stages.first()?, replay, options.budget / 2);
        let input = input.map(|(run, doubt)| Input { limit: options.limit_after(&run), outcome: run.outcome, doubt });
        let mut front = Front { module, changed: changed.collect(), input, runs: BTreeMap::new() };

        let last = front.changed.last().copied().filter(|_| !options.every_stage);
        if last.is_none_or(|last| front.behaviour_at(last, replay, options) == Behaviour::Differs) {
            // A later pass may hide a fault again, so the search goes from the first pass on.
            _ = front
                .changed
                .clone()
                .into_iter()
                .find(|&at| front.behaviour_at(at, replay, options) == Behaviour::Differs);
        }
        Some(front)
    }

    fn ended_input(&self) -> Option<&Input> {
        self.input.as_ref().ok().filter(|input| has_ended(&input.outcome))
    }

    fn behaviour_at(&mut self, index: usize, replay: &Replay, options: &mut CheckOptions) -> Behaviour {
        if let Some(input) = self.ended_input().filter(|_| !self.runs.contains_key(&index)) {
            let comparison = if options.budget == 0 || !(options.may_go_on)() {
                Comparison::Doubtful(out_of_time(&subject(index)))
            } else {
                match options.run_mlir(self.module, &self.module.front_stages[index], replay, input.limit) {
                    Ok((later, _)) => self.compared(input, index, later.outcome),
                    Err(reason) => Comparison::Doubtful(cannot_tell(&reason)),
                }
            };
            self.runs.insert(index, comparison);
        }
        self.runs.get(&index).map_or(Behaviour::NotChecked, Comparison::behaviour)
    }

    fn compared(&self, input: &Input, index: usize, later: Outcome) -> Comparison {
        let comparison = compare(&input.outcome, &excusing_full_stack(later.clone()));
        comparison.weighed(input.doubt.as_ref(), &subject(index), &later)
    }

    /// If the input is undefined, a false attribute may be the cause. The translation may take so many steps to show it.
    pub fn steps_to_find_cause(&self) -> Option<u64> {
        let input = self.input.as_ref().ok().filter(|input| matches!(input.outcome.ending, Ending::Undefined(_)))?;
        (!self.is_llvm_dialect() && makes_promises(self.module)).then_some(input.limit)
    }

    /// Holds the run of the translation against the input.
    pub fn compare_translation(&mut self, translation: &Run) {
        let Outcome { ending, output, .. } = &translation.outcome;
        if let (Ok(input), Some(_)) = (&mut self.input, broken_promise(self.module, ending))
            && (output.size() <= input.outcome.output.size() || !matches!(input.outcome.ending, Ending::Undefined(_)))
        {
            input.outcome = translation.outcome.clone();
        }
        // Only the interpreter of IR knows what LLVM's lifetime markers and flags forbid. If the input has any
        // of the `llvm` dialect, undefined behaviour that only the translation shows may still be the input's.
        let mut lines = self.module.front_stages[0].items.iter().flat_map(|item| &item.lines);
        let may_be_own = matches!(translation.outcome.ending, Ending::Undefined(_))
            && lines.any(|(line, _)| line.replace("llvm.emit_c_interface", "").contains("llvm."));
        if let Some(input) = self.ended_input().filter(|_| !may_be_own) {
            let index = self.module.front_stages.len();
            self.runs.insert(index, self.compared(input, index, translation.outcome.clone()));
        }
    }

    /// Gives the verdict, and says so, if the input is undefined or one of the stages so far differs.
    pub fn concludes(&self, check: &mut Check, code: Code) -> bool {
        let Ok(Input { outcome, .. }) = &self.input else { return false };
        let guilty = self.runs.iter().find_map(|(&index, run)| Some((index, run.mismatch()?)));
        match (&outcome.ending, guilty) {
            (Ending::Undefined(stop), _) if !self.is_llvm_dialect() => {
                check.conclude(Verdict::Undefined, [stop.clone()])
            }
            (_, Some((index, mismatch))) => check.blame(code, stage_id(index), self.place(index), mismatch.clone()),
            _ => return false,
        }
        check.input = Some(outcome.clone());
        true
    }

    /// Why a pass may be wrong although no difference was found.
    pub fn doubt(&self) -> Option<Diagnostic> {
        match &self.input {
            _ if self.ended_input().is_some() => self.runs.values().find_map(Comparison::doubt).cloned(),
            _ if self.is_llvm_dialect() => None,
            Ok(input) if input.outcome.ending == Ending::CutOff => Some(unfinished("the MLIR", &input.outcome)),
            Ok(input) => input.outcome.ending.diagnostic().map(cannot_tell),
            Err(reason) => Some(cannot_tell(reason)),
        }
    }

    /// One for each pass, and then one for the translation.
    pub fn marks(&self) -> Vec<Mark> {
        let translation = self.module.front_stages.len();
        let mark = |index| {
            let has_changed = index == translation || self.changed.contains(&index);
            let unrun = if has_changed { Behaviour::NotChecked } else { Behaviour::Unchanged };
            let behaviour = self.runs.get(&index).map_or(unrun, Comparison::behaviour);
            Mark { stage: stage_id(index), verified: true, behaviour }
        };
        (1..=translation).map(mark).collect()
    }

    /// A program that no pass changes is LLVM IR in another spelling, and the interpreter of IR has the last word on it.
    fn is_llvm_dialect(&self) -> bool {
        self.changed.is_empty()
    }

    /// The first item that a pass changed.
    fn place(&self, index: usize) -> Span {
        let stages = &self.module.front_stages;
        let item = stages.get(index).and_then(|stage| stage.changes(&stages[index - 1]).next());
        item.and_then(|item| item.lines.first()).map_or(Span::default(), |&(_, origin)| self.module.span(origin))
    }
}

/// The input is at index 0, and the translation follows the last pass.
fn stage_id(index: usize) -> StageId {
    [StageId::Input].into_iter().chain(StageId::of_mlir()).nth(index).expect("a module has a stage for each pass")
}

fn subject(index: usize) -> String {
    format!("the program after {}", stage_id(index).name())
}

fn cannot_tell(reason: &Diagnostic) -> Diagnostic {
    let message = format!("the check cannot tell whether MLIR's passes are right: {}", reason.message);
    Diagnostic::warning(Code::NotChecked, reason.span, message)
}
