//! One run of the program, from the press of Run to its end. The events are those of `js/runner.ts`.
//! An interpreted run has none but its end: the compiler is asked for one slice of it after another.

use super::Input;
use crate::protocol::{Chunk, Exit, Fault, Finish, Problem, Progress, Request, WasmRun};
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct Run {
    pub limits: Limits,
    pub is_interpreted: bool,
    pub phase: Phase,
    /// Whether the WebAssembly has been told to stop. Its last output and its end are still to come.
    pub is_stopping: bool,
    pub output: Vec<Rc<Chunk>>,
    /// What the program was built from.
    pub input: Option<Input>,
    /// What the stage check found wrong with that program, which the run itself may not have shown.
    pub undefined: Option<Problem>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Limits {
    pub seconds: u32,
    pub mebibytes: u32,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits { seconds: 10, mebibytes: 1 }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub enum Phase {
    Building,
    NotBuilt,
    /// The program is C++, and Clang is not loaded.
    LacksClang,
    Running(Rc<[u8]>),
    Interpreting,
    /// The interpreter stopped it.
    Faulted(Box<Fault>),
    /// It trapped, and the compiler is being asked where.
    Locating {
        reason: String,
        offsets: Vec<usize>,
    },
    /// `reason` is in the engine's words, and `problem` in ours.
    Trapped {
        reason: String,
        offsets: Vec<usize>,
        problem: Option<Problem>,
    },
    Ended(End),
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum End {
    Exit {
        status: i32,
    },
    Stopped,
    OutOfTime,
    TooMuchOutput,
    /// The browser could not start the program.
    Failed {
        reason: String,
    },
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum RunEvent {
    Output {
        chunks: Vec<Chunk>,
    },
    Trap {
        reason: String,
        offsets: Vec<usize>,
    },
    #[serde(untagged)]
    End(End),
}

impl Run {
    /// Beyond these, a browser's timers and strings give out.
    const MOST: Limits = Limits { seconds: 100_000, mebibytes: 100 };

    pub(super) fn new(limits: Limits, is_interpreted: bool) -> Run {
        Run {
            limits,
            is_interpreted,
            phase: Phase::Building,
            is_stopping: false,
            output: Vec::new(),
            input: None,
            undefined: None,
        }
    }

    pub fn is_active(&self) -> bool {
        matches!(self.phase, Phase::Building | Phase::Running(_) | Phase::Interpreting)
    }

    /// The undefined behaviour that it has ended without a word of. Compiled code checks little, and a pass may hide it.
    pub fn missed(&self) -> Option<&Problem> {
        self.undefined.as_ref().filter(|fault| self.has_missed(fault))
    }

    fn has_missed(&self, fault: &Problem) -> bool {
        let tells = |told: &Problem| {
            told.message == fault.message || told.story.iter().any(|chapter| chapter.text.contains(&fault.message))
        };
        match &self.phase {
            Phase::Ended(end) => !matches!(end, End::Failed { .. }),
            Phase::Trapped { problem, .. } => !problem.as_ref().is_some_and(tells),
            Phase::Faulted(told) => !tells(&told.problem),
            _ => false,
        }
    }

    /// Ten times the limit that ended the run, if one did and there is room for that.
    pub fn extended(&self) -> Option<Limits> {
        let Limits { seconds, mebibytes } = self.limits;
        match self.phase {
            Phase::Ended(End::OutOfTime) if seconds < Run::MOST.seconds => {
                Some(Limits { seconds: seconds * 10, mebibytes })
            }
            Phase::Ended(End::TooMuchOutput) if mebibytes < Run::MOST.mebibytes => {
                Some(Limits { seconds, mebibytes: mebibytes * 10 })
            }
            _ => None,
        }
    }

    /// What the WebAssembly did, if it came to an end of its own.
    pub(super) fn outcome(&self) -> Option<WasmRun> {
        let exit = match &self.phase {
            _ if self.is_interpreted => return None,
            Phase::Ended(End::Exit { status }) => Exit::Status(*status),
            Phase::Trapped { offsets, .. } => Exit::Trap(offsets.clone()),
            _ => return None,
        };
        Some(WasmRun { output: self.output.iter().map(|chunk| Chunk::clone(chunk)).collect(), exit })
    }

    pub(super) fn first_request(&self) -> Option<Request> {
        let mebibytes = self.limits.mebibytes;
        let request = if self.is_interpreted { Request::Interpret { mebibytes } } else { Request::Program };
        (self.phase == Phase::Building).then_some(request)
    }

    pub(super) fn next_slice(&self) -> Option<Request> {
        (self.phase == Phase::Interpreting).then_some(Request::InterpretMore)
    }

    pub(super) fn start_interpreting(&mut self, first: Option<Progress>, input: Option<Input>) {
        if self.phase == Phase::Building {
            (self.phase, self.input) = (if first.is_some() { Phase::Interpreting } else { Phase::NotBuilt }, input);
            first.into_iter().for_each(|slice| self.add(slice));
        }
    }

    pub(super) fn add(&mut self, Progress { output, finish }: Progress) {
        self.record(RunEvent::Output { chunks: output });
        self.phase = match finish.filter(|_| self.phase == Phase::Interpreting) {
            None => return,
            Some(Finish::Exit(status)) => Phase::Ended(End::Exit { status }),
            Some(Finish::Fault(fault)) => Phase::Faulted(fault),
            Some(Finish::OutOfSteps) => Phase::Ended(End::OutOfTime),
            Some(Finish::TooLarge) => Phase::Ended(End::TooMuchOutput),
        };
    }

    pub(super) fn start(&mut self, bytes: Option<Vec<u8>>, input: Option<Input>) {
        if self.phase == Phase::Building {
            self.phase = bytes.map_or(Phase::NotBuilt, |bytes| Phase::Running(bytes.into()));
            self.input = input;
        }
    }

    pub(super) fn stop(&mut self) {
        match self.phase {
            Phase::Running(_) => self.is_stopping = true,
            _ => self.record(RunEvent::End(End::Stopped)),
        }
    }

    pub(super) fn record(&mut self, event: RunEvent) {
        match event {
            // The slice that the interpreter was working on when it was stopped arrives afterwards.
            RunEvent::Output { chunks } if self.phase != Phase::Building => {
                self.output.extend(chunks.into_iter().map(Rc::new));
            }
            RunEvent::Trap { reason, offsets } if self.is_active() => self.phase = Phase::Locating { reason, offsets },
            RunEvent::End(end) if self.is_active() => self.phase = Phase::Ended(end),
            _ => {}
        }
    }

    pub(super) fn locate(&mut self, problem: Option<Problem>) {
        if let Phase::Locating { reason, offsets } = &mut self.phase {
            self.phase = Phase::Trapped { reason: std::mem::take(reason), offsets: std::mem::take(offsets), problem };
        }
    }
}
