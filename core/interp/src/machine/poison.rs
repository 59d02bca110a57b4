//! Finds the broken attribute that a poison value came from.
//!
//! Many attributes only turn a value that breaks them into poison, and the run goes on until that is used. Values do
//! not remember where their poison is from, since every step would pay for that. A run only counts its *breaches*.
//! When it stops at an unset value, it is run again with all but the first few breaches forgiven. If it stops even with
//! all forgiven, no attribute is to blame. Otherwise bisection finds the first breach that is enough to stop it.

use super::Machine;
use super::post_mortem::LONGEST_RUN;
use crate::stop::{Cause, Stop};
use coroscope_ir::{Attribute, Origin};

/// The output of a repeated run is thrown away after this many steps.
const SLICE: u64 = 1 << 20;

#[derive(Clone, Default)]
pub(super) struct Breaches {
    count: u64,
    /// In a repeated run, how many are not forgiven.
    limit: Option<u64>,
    /// The last of those.
    last: Option<Breach>,
}

#[derive(Clone)]
struct Breach {
    attribute: Attribute,
    place: Origin,
    reason: String,
}

impl Breaches {
    /// Counts a breach, and says whether it gives poison. If so, the caller unsets the value's bits, but keeps them.
    /// The reason follows "because" in a message.
    pub fn spoils(&mut self, attribute: &Attribute, place: Origin, reason: impl FnOnce() -> String) -> bool {
        self.count += 1;
        if self.limit == Some(self.count) {
            self.last = Some(Breach { attribute: attribute.clone(), place, reason: reason() });
        }
        self.limit.is_none_or(|limit| self.count <= limit)
    }
}

impl Machine {
    /// Names the attribute, if the run has just stopped at poison that is from nothing else.
    #[cold]
    pub(super) fn with_source_of_poison(&self, stop: Stop) -> Stop {
        let Cause::Unset(what) = stop.cause() else { return stop };
        if self.breaches.count == 0 || self.breaches.limit.is_some() || self.work > LONGEST_RUN {
            return stop;
        }
        // The run stops with `enough` breaches, and with `too_few` it does not. `start` has had no more than those.
        let (mut too_few, mut enough, mut start) = (0, self.breaches.count, Machine::new(&self.program));
        if !self.is_passed_by(&mut start.with_limit(0), &what) {
            return stop;
        }
        while enough - too_few > 1 {
            let middle = too_few.midpoint(enough);
            let mut before = start.with_limit(middle);
            before.run_until(|it| it.breaches.count >= middle);
            if !self.is_passed_by(&mut before.clone(), &what) {
                enough = middle;
                continue;
            }
            too_few = middle;
            // One step may have had several breaches, and so have forgiven one.
            if before.breaches.count == middle {
                start = before;
            }
        }
        let mut again = start.with_limit(enough);
        again.run_until(|it| it.breaches.last.is_some());
        let Some(Breach { attribute, place, reason }) = again.breaches.last else { return stop };
        Stop::broken(&attribute, format!("{what} is poison, because {reason}")).label(place, "it became poison here")
    }

    fn with_limit(&self, limit: u64) -> Machine {
        Machine { breaches: Breaches { limit: Some(limit), last: None, ..self.breaches }, ..self.clone() }
    }

    fn run_until(&mut self, is_there: impl Fn(&Machine) -> bool) {
        while !is_there(self) && self.run(1).is_none() {
            if self.steps.is_multiple_of(SLICE) {
                self.take_output();
            }
        }
    }

    /// Whether another run comes to the step at which this one has stopped, and finds `what` set there.
    fn is_passed_by(&self, other: &mut Machine, what: &str) -> bool {
        let before = self.steps - 1;
        while other.steps < before && other.run(SLICE.min(before - other.steps)).is_none() {
            other.take_output();
        }
        let is_there = (other.steps, other.top.callee, other.top.next + 1) == (before, self.top.callee, self.top.next);
        let has_ended = other.ending.is_some();
        other.run(1);
        is_there && !has_ended && !matches!(&other.cause, Cause::Unset(its) if its == what)
    }
}
