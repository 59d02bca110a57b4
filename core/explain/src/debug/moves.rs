//! Where each move leads.

use super::Run;
use coroscope_ir::LineStart;
use coroscope_ir::diag::FileLine;
use rustc_hash::FxHashSet;
use serde::{Deserialize, Serialize};

/// A move that finds nothing to stop at goes to that end of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    Forward(Granularity),
    Back(Granularity),
    ToMoment(usize),
    /// To where the interpreter has taken this many steps, the runtime's among them.
    ToStep(u64),
    /// To the suspend of this number, from 1.
    ToSuspend(usize),
    /// To the event of this number, from 1.
    ToEvent(usize),
    End,
    /// Closes the debugger, which leaves only the timeline.
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Granularity {
    Instruction,
    Line,
    Event,
    Suspend,
    Breakpoint,
}

/// Where the debugger stands in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Position {
    pub moment: usize,
    /// If it has stopped for a line, the index of that among the lines begun. Several may begin at one moment.
    pub line: Option<usize>,
}

impl Position {
    pub fn at(moment: usize) -> Position {
        Position { moment, line: None }
    }
}

impl Run {
    /// A closed debugger stands before the first moment, and after the last. Moves by events are the player's to make.
    pub(super) fn moved(&self, next: Move, breakpoints: &[u32]) -> Option<Position> {
        let (recording, end) = (&self.recording, self.recording.end());
        let now = self.position.map(|position| position.moment);
        Some(Position::at(match next {
            Move::Forward(by @ (Granularity::Line | Granularity::Breakpoint)) => {
                let mut later = self.lines_around(by).1..recording.lines_begun().len();
                return Some(
                    later.find(self.stops_for(by, breakpoints)).map_or(Position::at(end), |it| self.at_line(it)),
                );
            }
            Move::Back(by @ (Granularity::Line | Granularity::Breakpoint)) => {
                let mut earlier = 0..self.lines_around(by).0;
                return Some(
                    earlier.rfind(self.stops_for(by, breakpoints)).map_or(Position::at(0), |it| self.at_line(it)),
                );
            }
            Move::Forward(by) => (now.map_or(0, |now| now + 1)..end).find(|&it| self.stops_at(by, it)).unwrap_or(end),
            Move::Back(by) => (0..now.unwrap_or(end)).rfind(|&it| self.stops_at(by, it)).unwrap_or(0),
            Move::ToMoment(moment) => moment.min(end),
            Move::ToStep(step) => recording.moment_after(step),
            Move::ToSuspend(number) => {
                number.checked_sub(1).map_or(0, |index| recording.suspends().get(index).copied().unwrap_or(end))
            }
            Move::End | Move::ToEvent(_) => end,
            Move::Close => return None,
        }))
    }

    pub(super) fn at_line(&self, index: usize) -> Position {
        Position { moment: self.recording.lines_begun()[index].moment, line: Some(index) }
    }

    /// Whether a move that does not go by lines stops at a moment.
    fn stops_at(&self, by: Granularity, moment: usize) -> bool {
        by != Granularity::Suspend || self.recording.suspends().binary_search(&moment).is_ok()
    }

    /// Tells whether a move that goes by lines stops for the line begun that has some index.
    fn stops_for(&self, by: Granularity, breakpoints: &[u32]) -> impl Fn(&usize) -> bool {
        let wanted = (by == Granularity::Breakpoint).then(|| self.statements_at(breakpoints));
        move |&index| {
            let start = self.recording.lines_begun()[index].start;
            wanted.as_ref().map_or(start.is_step, |wanted| wanted.contains(&start))
        }
    }

    /// A breakpoint on a line that has no statement holds for the next in its file that has. The input decides, so that a
    /// breakpoint on a line that was optimised away does not move to another.
    fn statements_at(&self, breakpoints: &[u32]) -> FxHashSet<LineStart> {
        let functions = self.explainer.compilation().input().into_iter().flat_map(|input| input.definitions());
        let all: Vec<_> = functions.flat_map(|(_, it)| it.instructions()).flat_map(|(_, data)| &data.begins).collect();
        let held_for = |&line: &u32| {
            let next = all.iter().filter(|it| it.last_line >= line).map(|it| it.line.max(line)).min();
            next.filter(|&next| FileLine::of(next).file == FileLine::of(line).file)
        };
        let lines: Vec<u32> = breakpoints.iter().filter_map(held_for).collect();
        all.into_iter().copied().filter(|start| lines.iter().any(|&line| start.covers(line))).collect()
    }

    /// Among the lines begun, the end of those that lie behind the debugger, and the first that lies ahead.
    fn lines_around(&self, by: Granularity) -> (usize, usize) {
        let count = self.recording.lines_begun().len();
        let Some(position) = self.position else { return (count, 0) };
        let before = self.recording.lines_begun().partition_point(|it| it.moment < position.moment);
        // A step goes on from the line that is shown, which may come after that of a breakpoint.
        let shown = self.step_shown(position);
        match if by == Granularity::Line { shown.or(position.line) } else { position.line.or(shown) } {
            Some(index) => (index, index + 1),
            None => (before, self.recording.lines_begun().partition_point(|it| it.moment <= position.moment)),
        }
    }

    /// The first line that a step stops for at this position's moment, from the position on.
    fn step_shown(&self, Position { moment, line }: Position) -> Option<usize> {
        let lines = self.recording.lines_begun();
        let first = line.unwrap_or_else(|| lines.partition_point(|it| it.moment < moment));
        (first..lines.len()).take_while(|&index| lines[index].moment == moment).find(|&it| lines[it].start.is_step)
    }

    /// The line that begins at this position, and that the debugger marks in place of the next instruction's.
    pub(super) fn line_begun(&self, position: Position) -> Option<u32> {
        Some(self.recording.lines_begun()[self.step_shown(position)?].start.line)
    }
}
