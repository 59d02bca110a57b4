//! A run as a debugger shows it: its instructions in order, a lane for each coroutine, and the state at any of them.
//!
//! Time is counted in *moments*. A moment is just before one of the program's own instructions, so the runtime takes no
//! time, and one more moment follows the last instruction. A [`Recording`] runs the program once to list them, and goes
//! back to any of them through a [`Trace`].
//!
//! The lanes are the same before and after the split, although afterwards nothing in the IR says that a call is a
//! resume. An [`Outline`] tells which functions are pieces of which coroutine, and a frame's address tells whose turn
//! it is.

mod awaits;
pub mod events;
mod heap;
mod inspect;
mod lanes;
mod outline;
mod recorder;
pub(crate) mod show;
mod threads;
mod variables;

pub use awaits::{Waiting, waiters};
pub use heap::FrameHome;
pub use inspect::{LiveFrame, NamedValue, StackEntry, Standing};
pub use lanes::{Lane, Stretch};
pub use outline::Outline;
pub use show::{Block, Death, Pointee, Region, TypedValue, UNSET};
pub use variables::{Absence, Contents, SlotState, VariableState};

use super::program::Callee;
use super::{Ending, Machine, Outcome, Output, Program, Replay, Trace};
use coroscope_ir::diag::Diagnostic;
use coroscope_ir::{Inst, LineStart, Module, Origin, Symbol};
use lanes::Lanes;
use recorder::Recorder;
use std::rc::Rc;
use variables::{Log, Logger};

/// Beyond either of these a recording is cut off, whatever its budget.
const OUTPUT_BYTES: usize = 1 << 20;
const STRETCHES: usize = 200_000;

#[derive(Clone, Copy)]
struct Moment {
    /// The machine's steps until then.
    steps: u32,
    callee: Callee,
    /// The index of the instruction's first step in its body.
    next: u32,
}

/// The instruction that is next at some moment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Site {
    pub function: Symbol,
    pub inst: Inst,
    pub origin: Origin,
}

/// A line of the source begins just before this moment's instruction. Several may, if the first have no instruction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LineBegun {
    pub moment: usize,
    pub start: LineStart,
}

pub struct Recording {
    module: Module,
    program: Rc<Program>,
    outline: Outline,
    trace: Trace,
    moments: Vec<Moment>,
    lines: Rc<[LineBegun]>,
    lanes: Lanes,
    log: Log,
    outcome: Outcome,
    steps: u64,
    is_out_of_budget: bool,
}

impl Recording {
    pub fn new(module: Module, replay: &Replay, outline: Outline, budget: u64) -> Result<Self, Vec<Diagnostic>> {
        let program = Program::new(&module, replay)?;
        let (mut trace, budget) = (Trace::new(&program), budget.min(u32::MAX.into()));
        let mut recorder = Recorder::new(&program, &outline);
        let mut logger = Logger::new(&program, &outline);
        while trace.now().ending().is_none()
            && trace.now().work() < budget
            && trace.now().output().size() < OUTPUT_BYTES
            && recorder.lanes.stretches.len() < STRETCHES
        {
            logger.before_step(trace.now(), &recorder.lanes);
            recorder.before_step(trace.now());
            recorder.after_step(trace.forward());
        }
        let (end, log) = (trace.now(), logger.log);
        let lines = std::mem::take(&mut recorder.lines).into();
        let (moments, lanes) = recorder.finish(end);
        let outcome = Outcome { output: end.output().clone(), ending: end.ending().cloned().unwrap_or(Ending::CutOff) };
        let (steps, is_out_of_budget) = (end.steps(), end.ending().is_none() && end.work() >= budget);
        Ok(Recording { module, program, outline, trace, moments, lines, lanes, log, outcome, steps, is_out_of_budget })
    }

    /// What is run, as it was before it was linked.
    pub fn module(&self) -> &Module {
        &self.module
    }

    /// The moment after the last instruction, which is also their number.
    pub fn end(&self) -> usize {
        self.moments.len()
    }

    /// All that the run wrote, and how it ended.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }

    /// Whether a larger budget would record more.
    pub fn is_out_of_budget(&self) -> bool {
        self.is_out_of_budget
    }

    /// The end has none.
    pub fn site(&self, moment: usize) -> Option<Site> {
        let &Moment { callee, next, .. } = self.moments.get(moment)?;
        let (body, function) = (self.program.body(callee), self.program.targets[callee as usize].symbol);
        Some(Site { function, inst: body.starts[next as usize].expand()?, origin: body.origins[next as usize] })
    }

    /// Each time that a line of the source begins, in order. Breakpoints and line steps stop only there.
    pub fn lines_begun(&self) -> &Rc<[LineBegun]> {
        &self.lines
    }

    /// The first is the main thread's own, outside any coroutine. Each other thread has such a lane too.
    pub fn lanes(&self) -> &[Lane] {
        &self.lanes.all
    }

    /// In order. Each lasts until the next starts.
    pub fn stretches(&self) -> &[Stretch] {
        &self.lanes.stretches
    }

    /// The moments at which a coroutine has just saved its state to suspend, in order.
    pub fn suspends(&self) -> &[usize] {
        &self.lanes.suspends
    }

    /// [`Machine::steps`] at a moment.
    pub fn steps_at(&self, moment: usize) -> u64 {
        self.moments.get(moment).map_or(self.steps, |moment| moment.steps.into())
    }

    /// The first moment at which the machine has taken this many steps.
    pub fn moment_after(&self, steps: u64) -> usize {
        self.moments.partition_point(|moment| u64::from(moment.steps) < steps)
    }

    /// Makes this the present moment, which the methods that inspect the state are about.
    pub fn go_to(&mut self, moment: usize) {
        self.trace.seek(self.steps_at(moment));
    }

    pub fn output_so_far(&self) -> &Output {
        self.now().output()
    }

    /// The machine at the present moment.
    pub fn now(&self) -> &Machine {
        self.trace.now()
    }
}
