//! Where each move leads, and which moment of one stage's run is like a moment of another's.

use super::Run;
use crate::protocol::debug::{Move, Stride};
use std::collections::BTreeSet;

/// A place in a run, in terms that all stages share.
#[derive(Clone, Copy)]
pub enum Bearing {
    Start,
    End,
    /// At the suspend of this index.
    Suspend(usize),
    /// After this many suspends, on a line that was begun this many times since.
    Line {
        suspends: usize,
        line: Option<u32>,
        visits: usize,
    },
}

impl Run {
    /// A closed debugger stands before the first moment, and after the last.
    pub(super) fn moved(&self, next: Move, breakpoints: &[u32]) -> Option<usize> {
        let (recording, end) = (&self.recording, self.recording.end());
        Some(match next {
            Move::Forward(stride) => {
                (self.moment.map_or(0, |now| now + 1)..end).find(self.stops(stride, breakpoints)).unwrap_or(end)
            }
            Move::Back(stride) => (0..self.moment.unwrap_or(end)).rfind(self.stops(stride, breakpoints)).unwrap_or(0),
            Move::ToMoment(moment) => moment.min(end),
            Move::ToStep(step) => recording.moment_after(step),
            Move::ToSuspend(number) => {
                number.checked_sub(1).map_or(0, |index| recording.suspends().get(index).copied().unwrap_or(end))
            }
            Move::End => end,
            Move::Close => return None,
        })
    }

    fn stops(&self, stride: Stride, breakpoints: &[u32]) -> impl Fn(&usize) -> bool {
        let lines = if stride == Stride::Breakpoint { self.lines_with_code(breakpoints) } else { BTreeSet::new() };
        move |&moment| match stride {
            Stride::Instruction => true,
            // Coming back from a call is worth a stop too, though it is to the middle of a line.
            Stride::Line => {
                let before = moment.checked_sub(1).and_then(|before| self.line_at(before));
                self.line_begun(moment).is_some()
                    || self.line_at(moment).is_some_and(|line| Some(line) != before && before.is_some())
            }
            Stride::Suspend => self.recording.suspends().binary_search(&moment).is_ok(),
            Stride::Breakpoint => self.line_begun(moment).is_some_and(|line| lines.contains(&line)),
        }
    }

    /// A breakpoint on a line that has no instruction at this stage holds for the next line that has.
    fn lines_with_code(&self, breakpoints: &[u32]) -> BTreeSet<u32> {
        let instructions = self.recording.module().definitions().flat_map(|(_, function)| function.instructions());
        let lines: BTreeSet<_> =
            instructions.filter(|(_, data)| !data.is_phi()).filter_map(|(_, data)| self.line_of(data.origin)).collect();
        breakpoints.iter().filter_map(|line| lines.range(line..).next().copied()).collect()
    }

    /// The line that an activation turns to at this moment.
    fn line_begun(&self, moment: usize) -> Option<u32> {
        let site = self.recording.site(moment)?;
        self.line_of(site.origin).filter(|&line| Some(line) != self.line_of(site.follows))
    }

    pub(super) fn bearing(&self, moment: usize) -> Bearing {
        match self.recording.suspends().binary_search(&moment) {
            _ if moment == self.recording.end() => Bearing::End,
            _ if moment == 0 => Bearing::Start,
            Ok(index) => Bearing::Suspend(index),
            Err(suspends) => {
                let line = self.line_at(moment);
                Bearing::Line {
                    suspends,
                    line,
                    visits: self.visits(suspends, line).take_while(|&it| it <= moment).count(),
                }
            }
        }
    }

    pub(super) fn find(&self, bearing: Bearing) -> usize {
        let (suspends, end) = (self.recording.suspends(), self.recording.end());
        match bearing {
            Bearing::Start => 0,
            Bearing::End => end,
            Bearing::Suspend(index) => suspends.get(index).copied().unwrap_or(end),
            Bearing::Line { suspends, line, visits } => {
                self.visits(suspends, line).take(visits.max(1)).last().unwrap_or(self.between_suspends(suspends).start)
            }
        }
    }

    fn between_suspends(&self, past: usize) -> std::ops::Range<usize> {
        let at = |index: usize| self.recording.suspends().get(index).copied().unwrap_or(self.recording.end());
        past.checked_sub(1).map_or(0, at)..at(past)
    }

    fn visits(&self, suspends: usize, line: Option<u32>) -> impl Iterator<Item = usize> {
        let stops = self.stops(Stride::Line, &[]);
        self.between_suspends(suspends).filter(move |moment| self.line_at(*moment) == line && stops(moment))
    }
}
