//! The debugger as the page knows it: the latest snapshot, and the moves that the compiler has yet to make.
//!
//! A closed debugger still has a timeline. That is brought up to date only when its pane asks, so that it costs nothing
//! while the learner hurries along the rail, or where there is no such pane.

mod plan;
mod scale;

pub use plan::{FieldRow, Placed, Plan, Route};
pub use scale::Scale;

use super::{Action, LiveFrame, Outline, State};
use crate::protocol::debug::{Move, ProgramState, Query, Snapshot, Target};
use crate::protocol::{Fault, Finish, Row, Tab, View};
use crate::scene::DebugTab;
use std::rc::Rc;

/// The interpreter's steps that are recorded at first, and when the learner asks for more.
const BUDGETS: [u64; 2] = [300_000, 3_000_000];

#[derive(Clone, Default, PartialEq)]
pub struct Debugger {
    /// Or why there is none.
    pub snapshot: Option<Result<Rc<Snapshot>, Rc<str>>>,
    moves: Vec<Move>,
    /// What the snapshot is of, unless the program was compiled again since.
    target: Option<Target>,
    is_due: bool,
}

/// What is about to run, in the terms of the view that is open.
#[derive(Clone, Debug, PartialEq)]
pub enum Upcoming {
    Instruction(String),
    /// The marked row of the Code view.
    Code(String),
    /// The Code view is of another function than this one, which runs.
    Elsewhere(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum DebugAction {
    /// It waits until the text is compiled.
    Move(Move),
    /// The index of a file, and the numbers of its lines that have a breakpoint.
    Break(usize, Vec<u32>),
    /// Sets or clears the breakpoint of one line.
    Toggle(u32),
    ShowTab(DebugTab),
    Refresh,
    /// Records more of a run that was cut off.
    Extend,
}

impl From<Move> for Action {
    fn from(next: Move) -> Action {
        Action::Debug(DebugAction::Move(next))
    }
}

impl Debugger {
    pub fn shown(&self) -> Option<&Rc<Snapshot>> {
        self.snapshot.as_ref()?.as_ref().ok()
    }

    /// None while it is closed.
    pub fn now(&self) -> Option<&ProgramState> {
        self.shown()?.now.as_ref().filter(|_| !self.moves.contains(&Move::Close))
    }

    /// The present, as [`Move::ToStep`] takes it.
    pub fn step(&self) -> Option<u64> {
        Some(self.now()?.step)
    }

    /// What it has stopped at, if that is a fault.
    pub fn fault(&self) -> Option<&Fault> {
        let (snapshot, now) = (self.shown()?, self.now()?);
        if let Finish::Fault(fault) = &snapshot.finish { (now.moment == snapshot.end).then_some(fault) } else { None }
    }

    /// The index of the row of a view's listing that is about to run. WebAssembly is known only by its source line.
    pub fn row_in(&self, view: &View) -> Option<usize> {
        let now = self.now().filter(|_| self.is_about(view))?;
        let instruction = now.instruction.as_ref().filter(|instruction| instruction.function == view.function)?;
        let (rows, place) = (&view.listing.rows, instruction.in_code);
        let (position, copy) =
            if view.listing.is_code { (place.position, place.copy) } else { (instruction.position, 0) };
        let is_next = |row: &Row| match view.tab {
            Tab::Wasm => row.line.is_some() && row.line == now.line,
            _ => row.heading().is_none() && row.instructions.contains(&position),
        };
        (0..rows.len()).filter(|&row| is_next(&rows[row])).take(copy + 1).last()
    }

    /// The values for a view's drawing of the frame.
    pub fn frame_in(&self, view: &View) -> Option<LiveFrame> {
        LiveFrame::of(self.now().filter(|_| self.is_about(view))?)
    }

    fn is_about(&self, view: &View) -> bool {
        self.target.as_ref().is_some_and(|target| target.function == view.function && target.stop == view.stop)
    }

    /// Whether the compiler has yet to take it somewhere.
    pub(super) fn is_moving(&self) -> bool {
        self.moves.last().is_some_and(|&last| last != Move::Close)
    }

    /// For when its place has lost its meaning.
    pub(super) fn close(&mut self) {
        let is_open = self.now().is_some() || matches!(self.snapshot, Some(Err(_)));
        if self.moves.last().map_or(is_open, |&last| last != Move::Close) {
            self.moves.push(Move::Close);
        }
    }

    pub(super) fn note_compiled(&mut self) {
        self.target = None;
    }
}

impl State {
    pub(super) fn debug(&mut self, action: DebugAction) {
        match action {
            DebugAction::Move(next) => self.debugger.moves.push(next),
            DebugAction::Break(file, numbers) => self.break_at(file, &numbers),
            DebugAction::Toggle(line) => {
                let lines = &mut self.panes.breakpoints;
                match lines.iter().position(|&other| other == line) {
                    Some(index) => _ = lines.remove(index),
                    None => lines.insert(lines.partition_point(|&other| other < line), line),
                }
                self.breakpoint_edits += 1;
            }
            DebugAction::ShowTab(tab) => self.panes.debug_tab = tab,
            DebugAction::Refresh => self.debugger.is_due = true,
            DebugAction::Extend => (self.panes.records_more, self.debugger.is_due) = (true, true),
        }
    }

    pub fn upcoming(&self) -> Option<Upcoming> {
        let instruction = self.debugger.now()?.instruction.as_ref()?;
        let Some(view) = self.view.as_ref().filter(|view| view.listing.is_code) else {
            return Some(Upcoming::Instruction(instruction.text.clone()));
        };
        let outline = Outline { rows: &view.listing.rows, opened: &self.panes.opened };
        let row = self.debugger.row_in(view).map(|row| outline.rows[outline.summary_of(row)].text.trim().into());
        let function = self.summary.functions.iter().find(|function| function.name == instruction.function);
        row.map(Upcoming::Code).or_else(|| Some(Upcoming::Elsewhere(function?.label.trim_start_matches('@').into())))
    }

    /// What the debugger should be showing, if it is not.
    pub fn undebugged(&self) -> Option<Target> {
        self.target().filter(|target| Some(target) != self.debugger.target.as_ref())
    }

    fn target(&self) -> Option<Target> {
        let view = self.view.as_ref().filter(|_| self.is_current() && !self.is_blank())?;
        let budget = BUDGETS[usize::from(self.panes.records_more)];
        Some(Target { function: view.function.clone(), stop: view.stop, budget })
    }

    pub(super) fn debug_query(&self) -> Option<Query> {
        let debugger = &self.debugger;
        let is_outdated = self.undebugged().is_some() && (debugger.is_due || debugger.now().is_some());
        let target = self.target().filter(|_| is_outdated || debugger.is_moving())?;
        Some(Query { target, moves: debugger.moves.clone(), breakpoints: self.panes.breakpoints.clone() })
    }

    pub(super) fn take_snapshot(&mut self, query: &Query, snapshot: Result<Box<Snapshot>, String>) {
        let debugger = &mut self.debugger;
        debugger.moves.drain(..query.moves.len());
        (debugger.target, debugger.is_due) = (Some(query.target.clone()), false);
        debugger.snapshot = Some(snapshot.map(Rc::from).map_err(Rc::from));
        let opens = debugger.now().and_then(|now| now.opens.clone());
        let line = debugger.now().and_then(|now| now.line);
        // The learner may have gone elsewhere meanwhile.
        if let Some(function) = opens.filter(|_| self.selection.stop == query.target.stop && !self.is_opening_link()) {
            self.apply(Action::Open(function));
        }
        if !query.moves.is_empty() && !self.is_opening_link() {
            self.reveal(line.as_slice());
        }
    }
}
