//! One run of the interpreter, paid for from the check's budget.

use super::CheckOptions;
use super::doubt::Doubt;
use coroscope_interp::mlir::{Interpreter, Stage};
use coroscope_interp::post_mortem::Unfinished;
use coroscope_interp::{Choices, Machine, Outcome, Program, Replay};
use coroscope_ir::diag::Diagnostic;
use coroscope_ir::{FrontStage, Module};

/// Steps between two questions to [`CheckOptions::may_go_on`].
const SLICE: u64 = 1 << 20;

/// A stage that a pass has made endless is cut off at this multiple of the input's steps, and leaves the rest.
const SLOWDOWN: u64 = 50;

/// But any stage may have one such part of the budget: at `-O0`, each resume works out the address of every slot.
const SHARES: u64 = 32;

pub(super) struct Run {
    pub outcome: Outcome,
    pub choices: Choices,
    pub leaks: Vec<Diagnostic>,
    pub unfinished: Vec<Unfinished>,
    work: u64,
}

impl CheckOptions<'_> {
    /// Runs a module for at most `limit` steps. The errors are those that keep it from running.
    pub(super) fn run(&mut self, module: &Module, replay: &Replay, limit: u64) -> Result<Run, Vec<Diagnostic>> {
        let mut machine = Machine::new(&Program::new(module, replay)?);
        machine.record_choices();
        let limit = limit.min(self.budget);
        while machine.ending().is_none() && machine.work() < limit && !machine.output().is_full() && (self.may_go_on)()
        {
            machine.run(SLICE.min(limit - machine.work()));
        }
        let (work, leaks, choices) = (machine.work(), machine.leaks(), machine.take_choices());
        self.budget = self.budget.saturating_sub(work);
        Ok(Run { unfinished: machine.unfinished(), outcome: machine.into_outcome(), choices, leaks, work })
    }

    /// The same for a stage of the MLIR that `module` was made of. It also gives what the run left open.
    pub(super) fn run_mlir(
        &mut self,
        module: &Module,
        stage: &FrontStage,
        replay: &Replay,
        limit: u64,
    ) -> Result<(Run, Option<Doubt>), Diagnostic> {
        let stage = Stage::read(module, stage, replay)?;
        let (mut run, limit) = (Interpreter::new(&stage), limit.min(self.budget));
        while run.ending().is_none() && run.work() < limit && !run.output().is_full() && (self.may_go_on)() {
            run.run(SLICE.min(limit - run.work()));
        }
        let (work, doubt) = (run.work(), run.open_choice().map(|(span, what)| Doubt::throughout(span, what)));
        self.budget = self.budget.saturating_sub(work);
        let (choices, leaks, unfinished) = Default::default();
        Ok((Run { outcome: run.into_outcome(), choices, leaks, unfinished, work }, doubt))
    }

    /// The steps that a run may take which should do what `input` did.
    pub(super) fn limit_after(&self, input: &Run) -> u64 {
        input.work.saturating_mul(SLOWDOWN).max(self.budget / SHARES).max(SLICE)
    }
}
