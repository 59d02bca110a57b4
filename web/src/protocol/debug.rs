//! What the page asks of the debugger and of the interpreter, and what it gets back.
//!
//! Time is counted in moments: one before each of the program's own instructions, and one at its end.

use super::{Chunk, Problem, Stop};
use serde::{Deserialize, Serialize};

/// The compiler keeps the debugger's place, and carries it over to whichever stage is asked for.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Query {
    pub subject: Subject,
    pub moves: Vec<Move>,
    pub breakpoints: Vec<u32>,
}

/// What is run: the program as it is when this function is at this stop, for at most this many steps.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Subject {
    pub function: String,
    pub stop: Stop,
    pub budget: u64,
}

/// A move that finds nothing to stop at goes to that end of the run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Move {
    Forward(Stride),
    Back(Stride),
    ToMoment(usize),
    /// To where the interpreter has taken this many steps, the runtime's among them.
    ToStep(u64),
    /// From 1.
    ToSuspend(usize),
    End,
    /// Leaves only the timeline.
    Close,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stride {
    Instruction,
    Line,
    Suspend,
    Breakpoint,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Snapshot {
    /// The last moment.
    pub end: usize,
    pub finish: Finish,
    /// The part of the run that the present moment is in.
    pub timeline: Timeline,
    /// None while the debugger is closed.
    pub now: Option<Now>,
}

/// How an interpreted run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finish {
    Exit(i32),
    Fault(Box<Fault>),
    /// At its budget of steps.
    OutOfSteps,
    /// It printed too much or, in the debugger, has too long a timeline.
    TooLarge,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fault {
    /// If not, it is a trap.
    pub is_undefined: bool,
    pub problem: Problem,
}

impl Fault {
    pub fn title(&self) -> &'static str {
        if self.is_undefined { "Undefined behaviour" } else { "Trap" }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timeline {
    pub lanes: Vec<Lane>,
    /// In order, without gaps.
    pub bars: Vec<Bar>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Lane {
    pub name: String,
    pub is_coroutine: bool,
    pub start: usize,
    pub end: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Bar {
    pub lane: usize,
    pub start: usize,
    pub end: usize,
    pub label: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Now {
    pub moment: usize,
    /// As [`Move::ToStep`] counts.
    pub step: u64,
    pub line: Option<u32>,
    /// The one that is next, or that failed.
    pub instruction: Option<Instruction>,
    /// The function that the page should turn to.
    pub opens: Option<String>,
    /// Innermost first.
    pub stack: Cards,
    pub frames: Cards,
    pub heap: Cards,
    /// A frame of the subject's coroutine, with a value for each slot.
    pub drawn: Option<Card>,
    pub printed: Vec<Chunk>,
    pub unprinted: Vec<Chunk>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Instruction {
    pub function: String,
    /// The index of its line in the function's IR.
    pub row: usize,
    pub text: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Cards {
    pub shown: Vec<Card>,
    pub total: usize,
}

/// An activation, a frame or a block of the heap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Card {
    pub title: String,
    pub detail: String,
    pub line: Option<u32>,
    /// Names and values.
    pub values: Vec<(String, String)>,
}

/// What a program did in one slice of time, when Run interprets it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Slice {
    pub output: Vec<Chunk>,
    pub finish: Option<Finish>,
}
