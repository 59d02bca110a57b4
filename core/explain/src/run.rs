//! A run of a program: what it printed and how it ended, and an [`Interpreter`] for where WebAssembly cannot run.

use crate::{Explainer, Problem};
use coroscope_driver::StageId;
use coroscope_interp::{Ending, Machine, Stream};
use coroscope_ir::diag::Code;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

/// The interpreter's steps in one call of [`Interpreter::go_on`].
const STEPS_AT_A_TIME: u64 = 300_000;

/// A piece of a program's output.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chunk {
    /// The file descriptor: 1 or 2.
    pub fd: u32,
    pub text: String,
}

impl Chunk {
    pub(crate) fn of(stream: Stream, bytes: &[u8]) -> Chunk {
        Chunk { fd: if stream == Stream::Stderr { 2 } else { 1 }, text: String::from_utf8_lossy(bytes).into() }
    }

    pub fn is_standard_error(&self) -> bool {
        self.fd == 2
    }
}

/// What the WebAssembly did, as the caller that ran it reports.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct WasmRun {
    pub output: Vec<Chunk>,
    pub exit: Exit,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Exit {
    Status(i32),
    /// With the offsets in its stack trace.
    Trap(Vec<usize>),
}

/// How an interpreted run ended.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Finish {
    Exit(i32),
    Fault(Box<Fault>),
    /// It used up its budget of steps.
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

impl Finish {
    /// Gives nothing for a run that was cut off, as only the caller knows why it was.
    pub(crate) fn of(explainer: &Explainer, ending: &Ending) -> Option<Finish> {
        if let Ending::Exited(status) = *ending {
            return Some(Finish::Exit(status.into()));
        }
        let problem = explainer.diagnosed(ending.diagnostic()?);
        Some(Finish::Fault(Box::new(Fault { is_undefined: matches!(ending, Ending::Undefined(_)), problem })))
    }
}

impl Fault {
    pub fn title(&self) -> &'static str {
        match self.problem.code {
            _ if self.is_undefined => "Undefined behaviour",
            Code::Deadlock => "Deadlock",
            _ => "Trap",
        }
    }
}

/// What a program did in one call of [`Interpreter::go_on`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Progress {
    pub output: Vec<Chunk>,
    pub finish: Option<Finish>,
}

/// Runs the last stage a little at a time, so that the caller can do other work in between, or stop.
pub struct Interpreter {
    explainer: Rc<Explainer>,
    machine: Machine,
    /// The bytes that may still be printed.
    room: usize,
    /// For each stream, the start of a character whose rest is still to come.
    partial: [Vec<u8>; 2],
}

impl Interpreter {
    /// `mebibytes` limits the output. Gives nothing for a program that has an error.
    pub fn new(explainer: &Rc<Explainer>, mebibytes: u32) -> Option<Interpreter> {
        let compilation = explainer.compilation();
        compilation.can_run().then_some(())?;
        let machine = Machine::new(&compilation.link(StageId::Wasm).ok()?);
        let room = (mebibytes as usize).saturating_mul(1 << 20);
        Some(Interpreter { explainer: Rc::clone(explainer), machine, room, partial: Default::default() })
    }

    pub fn go_on(&mut self) -> Progress {
        let finish = self.machine.run(STEPS_AT_A_TIME).and_then(|ending| Finish::of(&self.explainer, ending));
        let mut output = Vec::new();
        for (stream, bytes) in self.machine.take_output().pieces() {
            let partial = &mut self.partial[stream as usize];
            partial.extend(&bytes[..bytes.len().min(self.room)]);
            let whole: Vec<_> = partial.drain(..partial.len() - unfinished(partial)).collect();
            output.push(Chunk::of(stream, &whole));
            let Some(room) = self.room.checked_sub(bytes.len()) else {
                return Progress { output, finish: Some(Finish::TooLarge) };
            };
            self.room = room;
        }
        if finish.is_some() {
            let rests = [Stream::Stdout, Stream::Stderr].map(|stream| (stream, &self.partial[stream as usize]));
            output.extend(rests.iter().filter(|(_, rest)| !rest.is_empty()).map(|(it, rest)| Chunk::of(*it, rest)));
        }
        Progress { output, finish }
    }
}

/// How many bytes at the end are the start of a character that a later write may finish.
fn unfinished(bytes: &[u8]) -> usize {
    let tail = bytes.utf8_chunks().last().map_or(&[][..], |last| last.invalid());
    if str::from_utf8(tail).is_err_and(|error| error.error_len().is_none()) { tail.len() } else { 0 }
}
