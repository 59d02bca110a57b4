//! Holds a run of the lowered trees against a run of their stage: the output, the ending and the use of the heap.

use coroscope_interp::{Choices, Difference, Ending, Machine, Outcome, Program, Replay, Tally};
use coroscope_ir::{Function, Global, Module, View};

/// The steps that a stage is given. Of a longer run, the start is compared.
const STEPS: u64 = 200_000;

/// The trees may take this many times as long, since they work out an address wherever it is used.
const SLOWDOWN: u64 = 20;

pub struct Run {
    outcome: Outcome,
    choices: Choices,
    tally: Tally,
}

impl Run {
    /// There is none if the stage cannot be linked.
    pub fn of_stage(module: &Module, replay: &Replay) -> Option<Run> {
        Run::new(&without_lifetime_markers(module), replay, STEPS)
    }

    fn new(module: &Module, replay: &Replay, steps: u64) -> Option<Run> {
        let mut machine = Machine::new(&Program::new(module, replay).ok()?);
        machine.record_choices();
        machine.run(steps);
        Some(Run { choices: machine.take_choices(), tally: machine.tally(), outcome: machine.into_outcome() })
    }

    fn has_ended(&self) -> bool {
        matches!(self.outcome.ending, Ending::Exited(_) | Ending::Trapped(_))
    }

    pub fn compare(&self, lowered: &Module, replay: &Replay) -> Result<(), String> {
        let steps = if self.has_ended() { STEPS * SLOWDOWN } else { STEPS };
        let found = Run::new(lowered, replay, steps).ok_or("the trees cannot be linked")?;
        // From a choice that the two did not make alike, such as the order of two addresses, they may rightly part.
        let parting = self.choices.first_unshared(&found.choices);
        let is_owed = |difference: &Difference| {
            let is_whole = |line: &Option<String>| line.as_ref().is_some_and(|line| line.ends_with('\n'));
            let have_both_got_there = self.has_ended() || is_whole(&difference.expected) && is_whole(&difference.found);
            have_both_got_there && parting.is_none_or(|it| difference.line <= it.lines[difference.stream as usize])
        };
        let (expected, ending) = (&self.outcome.ending, &found.outcome.ending);
        if let Some(difference) = self.outcome.output.difference(&found.outcome.output).filter(is_owed) {
            return Err(format!("the trees print something else: {difference:?}, and end so: {ending:?}"));
        }
        let ends_alike = match (expected, ending) {
            (Ending::Trapped(_), Ending::Trapped(_)) => true,
            (Ending::Exited(_) | Ending::Trapped(_), _) => expected == ending,
            (Ending::CutOff, Ending::Undefined(_)) => false,
            _ => true,
        };
        match parting {
            None if !ends_alike => Err(format!("the trees end with {ending:?}, and the stage with {expected:?}")),
            None if self.has_ended() && found.tally != self.tally => {
                Err(format!("the trees count {:?}, and the stage {:?}", found.tally, self.tally))
            }
            _ => Ok(()),
        }
    }
}

/// A tree has none. The interpreter goes by them to tell which destructors a coroutine owes after an exception.
fn without_lifetime_markers(module: &Module) -> Module {
    let mut plain = module.clone();
    for (symbol, original) in module.definitions() {
        let mut function = Function { marks: Default::default(), ..Function::clone(original) };
        for block in function.blocks.values_mut() {
            block.insts.retain(|&inst| !matches!(original[inst].view(), View::Lifetime(_)));
        }
        plain.set(symbol, Some(Global::Function(function.into())));
    }
    plain
}
