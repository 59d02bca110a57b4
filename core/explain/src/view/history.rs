//! The life of one function: for each pass of the plan, what the pass found and what it left.
//!
//! The lowering records stages in the order in which they ran, each about a few functions. This sorts out those of
//! one function. A clone has no life of its own before it is made, so until then its history is its parent's.

use crate::explainer::Context;
use coroscope_driver::{StageId, Stop};
use coroscope_ir::frame::Frame;
use coroscope_ir::{Global, Symbol};
use coroscope_passes::remark::Remark;
use coroscope_passes::{Choice, Effects, Pass, SplitStep};
use std::collections::BTreeSet;

pub struct History<'a> {
    pub symbol: Symbol,
    pub input: Option<Global>,
    /// One for each entry of the plan.
    pub runs: Vec<PassRun<'a>>,
}

/// What one round of one pass did to the function.
pub struct PassRun<'a> {
    pub pass: Pass,
    /// How many earlier entries of the plan are the same pass.
    pub round: usize,
    /// False if an error stopped the passes before this one.
    pub is_reached: bool,
    before: Option<Global>,
    /// If the pass made this function, the body that it copied.
    copied: Option<Global>,
    after: Option<Global>,
    /// The function after each step, if the pass has steps.
    pub steps: Vec<(SplitStep, Global)>,
    pub remarks: Vec<&'a Remark>,
    /// The coroutine's frame, from the pass that lays it out onwards.
    pub frame: Option<&'a Frame>,
    /// Every global that the pass changed, in the whole program.
    pub changed: BTreeSet<Symbol>,
}

/// A function on both sides of a stop. It has no version where it does not exist.
#[derive(Clone, Copy)]
pub struct Versions<'a> {
    pub before: Option<&'a Global>,
    pub after: Option<&'a Global>,
    pub frame: Option<&'a Frame>,
}

impl<'a> Versions<'a> {
    pub fn unchanged(global: Option<&'a Global>, frame: Option<&'a Frame>) -> Versions<'a> {
        Versions { before: global, after: global, frame }
    }
}

impl<'a> History<'a> {
    pub fn of(Context { compilation, lowering, functions, .. }: Context<'a>, symbol: Symbol) -> History<'a> {
        let mut followed = functions.parent(symbol).unwrap_or(symbol);
        let mut history = History { symbol, input: lowering.global_at(followed, 0).cloned(), runs: Vec::new() };
        let (mut last_with_stages, mut last_change) = (0, 0);
        for (pass, round) in compilation.plan().entries() {
            let mut run = PassRun::idle(pass, round, history.last().cloned(), history.frame());
            let stages = lowering.stages.iter().enumerate();
            for (time, stage) in stages.filter(|(_, stage)| (stage.pass, stage.round) == (pass, round)) {
                last_with_stages = history.runs.len();
                run.record(&stage.effects, followed);
                // The split of a callee changes its calls, before the passes ahead of coro-split have come to the caller.
                if time >= last_change && stage.effects.changes.iter().any(|change| change.symbol == followed) {
                    run.take_last_change(&stage.effects, followed);
                    last_change = time;
                }
                if stage.effects.clones().any(|pair| pair == (symbol, followed)) {
                    run.switch_to_clone(&stage.effects, symbol);
                    followed = symbol;
                }
            }
            history.runs.push(run);
        }
        if lowering.failure.is_some() {
            history.runs.iter_mut().skip(last_with_stages + 1).for_each(|run| run.is_reached = false);
        }
        history
    }

    /// The function after the last pass.
    pub fn last(&self) -> Option<&Global> {
        self.runs.last().map_or(&self.input, |run| &run.after).as_ref()
    }

    /// The frame that the function has in the end.
    pub fn frame(&self) -> Option<&'a Frame> {
        self.runs.last()?.frame
    }

    pub fn run(&self, stage: StageId) -> Option<&PassRun<'a>> {
        self.runs.iter().find(|run| run.stage() == stage)
    }

    pub fn at(&self, stop: Stop) -> Versions<'_> {
        match self.run(stop.stage) {
            Some(run) => run.versions(stop.step),
            None if stop.stage == StageId::Wasm => Versions::unchanged(self.last(), None),
            None => Versions::unchanged(self.input.as_ref(), None),
        }
    }
}

impl<'a> PassRun<'a> {
    fn idle(pass: Pass, round: usize, function: Option<Global>, frame: Option<&'a Frame>) -> PassRun<'a> {
        let (before, after, (steps, remarks, changed)) = (function.clone(), function, Default::default());
        PassRun { pass, round, is_reached: true, before, copied: None, after, steps, remarks, frame, changed }
    }

    pub fn stage(&self) -> StageId {
        StageId::Pass(self.pass, self.round)
    }

    /// The function on both sides of one step, or of the whole pass.
    pub fn versions(&self, step: Option<usize>) -> Versions<'_> {
        let (before, after) = match step {
            None => (self.copied.as_ref().or(self.before.as_ref()), self.after.as_ref()),
            Some(0) => (self.before.as_ref(), Some(&self.steps[0].1)),
            Some(step) => (Some(&self.steps[step - 1].1), Some(&self.steps[step].1)),
        };
        Versions { before, after, frame: self.frame }
    }

    fn record(&mut self, effects: &'a Effects, function: Symbol) {
        self.changed.extend(effects.changes.iter().map(|change| change.symbol));
        let steps = effects.steps.iter().filter(|step| step.function == function);
        self.steps.extend(steps.map(|step| (step.step, Global::Function(step.body.clone()))));
        self.remarks.extend(effects.remarks.iter().filter(|remark| remark.function == function));
        for decision in effects.decisions.iter().filter(|decision| decision.function == function) {
            if let Choice::Frame(frame) = &decision.choice {
                self.frame = Some(frame);
            }
        }
    }

    /// From here on the clone is followed, and not its parent. It is compared with the body that it was copied from,
    /// which is that of the last step but one.
    fn switch_to_clone(&mut self, effects: &Effects, clone: Symbol) {
        self.take_last_change(effects, clone);
        if let ([.., (_, copied), (_, last)], Some(after)) = (&mut self.steps[..], &self.after) {
            self.copied = Some(copied.clone());
            last.clone_from(after);
        }
    }

    fn take_last_change(&mut self, effects: &Effects, symbol: Symbol) {
        if let Some(change) = effects.changes.iter().rfind(|change| change.symbol == symbol) {
            self.after.clone_from(&change.after);
        }
    }
}
