//! A debugger's place among the events.
//!
//! In an optimised program many events fall on one moment, since their code is gone. So a move by events also notes
//! which event it has reached, and the next one goes on from there.

use super::alignment::Alignment;
use super::{EventWindow, LOOKAHEAD, narrator, worded};
use crate::Explainer;
use crate::debug::{Awaits, Granularity, Move, Position, Run};
use coroscope_driver::Version;
use coroscope_interp::Ending;
use coroscope_interp::debug::Recording;
use coroscope_interp::debug::events::Narrator;
use std::rc::Rc;

/// The most events of a window, and of a run.
const WINDOW: usize = 100;
const EVENTS: usize = 500_000;

pub struct Player {
    explainer: Rc<Explainer>,
    budget: u64,
    narrator: Narrator,
    /// Made when a later stage first needs it.
    input: Option<Recording>,
    /// The moment of each event in the run of this version, as far as that run was recorded.
    moments: Option<(Version, Vec<usize>)>,
    /// How many events have happened, if the latest move was one by events.
    reached: Option<usize>,
}

impl Player {
    /// Keeps the earlier player if that is for the same program.
    pub(in crate::debug) fn for_run(run: &Run, earlier: Option<Player>) -> Option<Player> {
        let earlier = earlier.filter(|it| Rc::ptr_eq(&it.explainer, &run.explainer));
        if earlier.as_ref().is_some_and(|it| it.budget == run.budget) {
            return earlier;
        }
        let (explainer, narrator) = (Rc::clone(&run.explainer), narrator(run.explainer.compilation()).ok()?);
        let reached = earlier.and_then(|it| it.reached);
        Some(Player { explainer, budget: run.budget, narrator, input: None, moments: None, reached })
    }

    /// The moment that a move leads to, if it is one by events.
    pub(in crate::debug) fn follow(&mut self, run: &Run, next: Move) -> Option<usize> {
        let reached = self.reached.take();
        let mut happened = |moment| reached.unwrap_or_else(|| self.moments(run).partition_point(|&it| it <= moment));
        let number = match (next, run.position.map(|position| position.moment)) {
            (Move::ToEvent(number), _) => number,
            (Move::Forward(Granularity::Event), now) => now.map_or(0, happened) + 1,
            (Move::Back(Granularity::Event), now) => {
                let (now, count) = (now.unwrap_or(usize::MAX), happened(now.unwrap_or(usize::MAX)));
                let is_at_event = reached.is_some() || self.moments(run)[..count].last() == Some(&now);
                count.saturating_sub(is_at_event.into())
            }
            _ => return None,
        };
        self.reached = (number <= self.moments(run).len()).then_some(number);
        Some(self.moment(run).unwrap_or(run.recording.end()))
    }

    /// That of the event which the latest move has reached.
    pub(in crate::debug) fn moment(&mut self, run: &Run) -> Option<usize> {
        self.reached?.checked_sub(1).map_or(Some(0), |index| self.moments(run).get(index).copied())
    }

    /// The run's recording must be at its present moment.
    pub(in crate::debug) fn show(&mut self, run: &Run) -> (EventWindow, Awaits) {
        let reached = self.reached;
        let count = run.position.map(|Position { moment: now, .. }| {
            let moments = self.moments(run);
            reached.filter(|&it| it <= moments.len()).unwrap_or_else(|| moments.partition_point(|&it| it <= now))
        });
        // The window moves half its length at a time, so that the list holds still while the user steps.
        let first = count.unwrap_or(0).saturating_sub(WINDOW / 4) / (WINDOW / 2) * (WINDOW / 2);
        self.narrator.tell((first + WINDOW + LOOKAHEAD).min(EVENTS), self.budget);
        let (told, has_ended) = (self.narrator.told().len(), self.narrator.machine().ending().is_some());
        let has_more = told > first + WINDOW;
        let window = EventWindow {
            events: worded(self.explainer.compilation(), &self.narrator, first..first + WINDOW),
            current: count.filter(|&count| count > 0),
            has_more,
            is_cut_off: !has_more && !has_ended,
        };
        let awaits = count.and_then(|count| self.awaits(run, count, window.is_cut_off && count == told));
        (window, awaits.unwrap_or_default())
    }

    /// In a later stage, they are those of the input just after the same event.
    fn awaits(&mut self, run: &Run, count: usize, is_beyond_events: bool) -> Option<Awaits> {
        let compilation = self.explainer.compilation();
        if run.version == Version::default() {
            return Some(Awaits::of(compilation, run.recording.now()));
        }
        let input = self.input.as_mut().filter(|_| !is_beyond_events)?;
        input.go_to(input.moment_after(self.narrator.told()[count.checked_sub(1)?].step));
        Some(Awaits::at_stage(compilation, input.now(), &run.recording))
    }

    fn moments(&mut self, run: &Run) -> &[usize] {
        if self.moments.as_ref().is_none_or(|(version, _)| *version != run.version) {
            self.narrator.tell(EVENTS, self.budget);
            self.moments = Some((run.version, self.find_moments(run).unwrap_or_default()));
        }
        self.moments.as_ref().map_or(&[], |(_, moments)| moments)
    }

    fn find_moments(&mut self, run: &Run) -> Option<Vec<usize>> {
        let is_input = run.version == Version::default();
        if !is_input && self.input.is_none() {
            self.input = self.explainer.compilation().record(Version::default(), self.budget).ok();
        }
        let (input, stage) = (if is_input { &run.recording } else { self.input.as_ref()? }, &run.recording);
        let alignment = (!is_input).then(|| Alignment::new(input, stage));
        let end = Some(stage.end()).filter(|_| stage.outcome().ending != Ending::CutOff);
        let recorded = self.narrator.told().iter().take_while(|it| it.step <= input.steps_at(input.end()));
        let moment = |early| alignment.as_ref().map_or(Some(early), |alignment| alignment.moment_for(early).or(end));
        Some(recorded.map_while(|occurrence| moment(input.moment_after(occurrence.step))).collect())
    }
}
