//! Runs a stopped program again. A time is a value of [`Machine::work`], and means the moment before a step.

use super::Stack;
use crate::Machine;
use crate::code::{Body, Step};
use coroscope_ir::Origin;

/// A run that took more work than this is not run again, so its fault has no history.
pub const LONGEST_RUN: u64 = 200_000_000;

/// The output of a replay is thrown away after this much work.
const SLICE: u64 = 1 << 20;

impl Machine {
    /// Shows `watch` the machine before each step, up to and including the step that stopped the run.
    pub(super) fn replay(&self, watch: &mut dyn FnMut(&Machine)) {
        let mut machine = Machine::new(&self.program);
        while machine.steps < self.steps && machine.ending.is_none() && self.work <= LONGEST_RUN {
            watch(&machine);
            machine.run(1);
            if machine.steps.is_multiple_of(SLICE) {
                machine.take_output();
            }
        }
    }

    /// The machine as it was at an earlier time.
    pub(super) fn at(&self, time: u64) -> Machine {
        let mut machine = Machine::new(&self.program);
        while machine.work < time && machine.ending.is_none() {
            machine.run(SLICE.min(time - machine.work));
            machine.take_output();
        }
        machine
    }

    pub(super) fn stack_at(&self, time: Option<u64>) -> Stack {
        time.map(|time| self.at(time).calls()).unwrap_or_default()
    }

    pub(super) fn next_step(&self) -> (&Body, &Step) {
        let body = self.program.body(self.top.callee);
        (body, &body.steps[self.top.next as usize])
    }

    /// The last place in its body that the running coroutine has been at. Clang puts the code around the body at
    /// the coroutine's name, where the run has stopped.
    pub(super) fn last_statement(&self) -> Option<Origin> {
        let (module, mut last) = (self.module(), None);
        let name = module.span(self.origin_of(&self.top, false));
        self.replay(&mut |now| {
            let origin = now.origin_of(&now.top, true);
            if now.top.coroutine == self.top.coroutine && module.is_own(origin) && module.span(origin) > name {
                last = Some(origin);
            }
        });
        last
    }
}
