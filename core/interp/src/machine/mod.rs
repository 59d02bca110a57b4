//! One run of a program. This file has its state and the loop; the others give the steps their meaning.

mod call;
mod choice;
mod contract;
mod coroutine;
mod effects;
mod event;
mod execute;
mod host;
mod instance;
mod poison;
pub mod post_mortem;
mod primitive;
mod probe;
mod scheduler;
mod tally;
mod thread;

pub use choice::{Choice, Choices, Freedom};
pub use event::{Event, EventKind};
pub(crate) use instance::{Id, Progress};
pub use scheduler::{MAIN_THREAD, ThreadId};
pub use tally::Tally;
pub(crate) use thread::Position;

use super::arithmetic::Number;
use super::cell::Cell;
use super::code::{Body, CONSTANT, Link, Reg, Step};
use super::memory::{Memory, Slot};
use super::program::{Callee, Program};
use super::stop::{Cause, Stop};
use super::{Ending, Outcome, Output};
use contract::Debt;
use coroscope_ir::{Name, Origin};
use instance::Coroutines;
use poison::Breaches;
use rustc_hash::FxHashMap;
use std::collections::VecDeque;
use std::rc::Rc;
use thread::Threads;

/// One call of a function, or one run of a coroutine from a suspend on.
#[derive(Clone, Debug, Default)]
pub(super) struct Activation {
    pub callee: Callee,
    /// The index of the step to take next.
    pub next: u32,
    pub registers: Vec<Cell>,
    /// The steps taken when it was entered, which tell it from all others.
    pub entered: u64,
    link: Link,
    /// Its locals are those of [`Machine::locals`] from here on.
    first_local: usize,
    /// The nearest call that the source has, which stands for this activation's steps if it has none.
    pub called_at: Origin,
    pub coroutine: Option<Id>,
    pub is_resumed: bool,
}

/// An activation as a debugger shows it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Call {
    pub function: Name,
    /// The instruction that is next or, in a caller, the call. The runtime's have the default origin.
    pub origin: Origin,
}

#[derive(Clone)]
pub struct Machine {
    program: Rc<Program>,
    /// The running thread's innermost activation. The other stacks and `exception` are that thread's too.
    top: Activation,
    callers: Vec<Activation>,
    /// The registers of all the callers, in all threads.
    stacked_registers: usize,
    locals: Vec<Slot>,
    debts: Vec<Debt>,
    /// For each callee, how many calls of it are under way that promise `norecurse`. It is empty until there is one.
    unrepeatable: Vec<u32>,
    breaches: Breaches,
    scopes: effects::Scopes,
    /// Those of the suspended coroutines.
    paused_scopes: FxHashMap<Id, Vec<effects::Scope>>,
    threads: Threads,
    memory: Memory,
    coroutines: Coroutines,
    exception: Cell,
    output: Output,
    /// Where `main` has given its result.
    status_from: Origin,
    ending: Option<Ending>,
    cause: Cause,
    /// The coroutines that were destroyed before they got anywhere.
    abandoned: Vec<post_mortem::Unfinished>,
    steps: u64,
    /// Steps, and more for those that move much memory.
    work: u64,
    tally: Tally,
    /// The latest, if they are recorded.
    events: Option<VecDeque<Event>>,
    choices: Option<Choices>,
    /// The arguments of the call that is being made, or the values on their way over an edge.
    passing: Vec<Cell>,
    spare_registers: Vec<Vec<Cell>>,
    /// The registers that the last call of each large function left behind.
    used_registers: FxHashMap<Callee, Vec<Cell>>,
}

impl Machine {
    pub fn new(program: &Rc<Program>) -> Machine {
        let callee = program.entry();
        let registers = vec![Cell::UNSET; program.body(callee).registers as usize];
        Machine {
            program: Rc::clone(program),
            top: Activation { callee, registers, ..Activation::default() },
            callers: Vec::new(),
            stacked_registers: 0,
            locals: Vec::new(),
            debts: Vec::new(),
            unrepeatable: Vec::new(),
            breaches: Breaches::default(),
            scopes: effects::Scopes::default(),
            paused_scopes: FxHashMap::default(),
            threads: Threads::default(),
            memory: program.memory.clone(),
            coroutines: Coroutines::default(),
            exception: Cell::ZERO,
            output: Output::default(),
            status_from: Origin::default(),
            ending: None,
            cause: Cause::Other,
            abandoned: Vec::new(),
            steps: 0,
            work: 0,
            tally: Tally::default(),
            events: None,
            choices: None,
            passing: Vec::new(),
            spare_registers: Vec::new(),
            used_registers: FxHashMap::default(),
        }
    }

    /// Goes on for at most `budget` steps, or fewer if they move much memory. `None` if the program can go on further.
    pub fn run(&mut self, budget: u64) -> Option<&Ending> {
        let (program, limit) = (Rc::clone(&self.program), self.work.saturating_add(budget));
        while self.ending.is_none() && self.work < limit {
            let (callee, body) = (self.top.callee, program.body(self.top.callee));
            while self.top.callee == callee && self.work < limit {
                let step = &body.steps[self.top.next as usize];
                (self.top.next, self.steps, self.work) = (self.top.next + 1, self.steps + 1, self.work + 1);
                if let Err(stop) = self.execute(&program, body, step) {
                    let stop = self.with_source_of_poison(self.seen_from_source(step, stop));
                    self.cause = stop.cause();
                    self.ending = Some(stop.at(&program.module, program.module.span(self.place())));
                    break;
                }
            }
        }
        self.ending()
    }

    pub fn ending(&self) -> Option<&Ending> {
        self.ending.as_ref()
    }

    /// How many steps it has taken. Most instructions are one step, and a phi is none.
    pub fn steps(&self) -> u64 {
        self.steps
    }

    /// How much of their budgets the runs so far have used.
    pub fn work(&self) -> u64 {
        self.work
    }

    pub fn output(&self) -> &Output {
        &self.output
    }

    /// What was written since the last time, for a caller that passes it on.
    pub fn take_output(&mut self) -> Output {
        std::mem::take(&mut self.output)
    }

    /// A run that has not ended is cut off.
    pub fn into_outcome(self) -> Outcome {
        Outcome { output: self.output, ending: self.ending.unwrap_or(Ending::CutOff) }
    }

    /// The running thread's activations, innermost first.
    pub fn stack(&self) -> impl Iterator<Item = Call> + '_ {
        self.calls_of(self.thread(), self.ending.is_none())
    }

    /// `is_ahead` says whether the innermost call is placed at its next step, or at the one that is being taken.
    fn calls_of(&self, thread: ThreadId, is_ahead: bool) -> impl Iterator<Item = Call> + '_ {
        let (top, callers) = self.stack_of(thread);
        let steps = std::iter::once((top, is_ahead)).chain(callers.iter().rev().map(|it| (it, false)));
        steps.map(|(activation, is_ahead)| Call {
            function: self.program.function(activation.callee).name().clone(),
            origin: self.origin_of(activation, is_ahead),
        })
    }

    /// About how many bytes a copy takes.
    pub(super) fn footprint(&self) -> u64 {
        let cells = self.stacked_registers + self.top.registers.len() + self.coroutines.saved_registers();
        let parked: usize = self.threads.parked.values().map(|thread| thread.callers.len() + 1).sum();
        let bytes =
            cells * size_of::<Cell>() + (self.callers.len() + parked) * size_of::<Activation>() + self.output.size();
        self.memory.footprint() + bytes as u64
    }

    /// The origin of an activation's next step, or else of its last.
    fn origin_of(&self, activation: &Activation, is_ahead: bool) -> Origin {
        let index = if is_ahead { activation.next } else { activation.next.saturating_sub(1) };
        self.program.body(activation.callee).origins[index as usize]
    }

    /// The place in the source of the step at hand. In the runtime or a library, that is the program's call of it.
    fn place(&self) -> Origin {
        self.place_in(&self.top)
    }

    /// Whether the step at hand is the runtime's or a library's, so that [`Self::place`] is only what led to it.
    fn is_in_library(&self) -> bool {
        self.program.body(self.top.callee).places[self.top.next.saturating_sub(1) as usize] == Origin::default()
    }

    /// A message must not speak of "this branch" at a call of `printf`. What a call or a `ret` passes has its own words.
    #[cold]
    fn seen_from_source(&self, step: &Step, stop: Stop) -> Stop {
        match stop.cause() {
            Cause::Unset(_) if self.is_in_library() && !matches!(step, Step::Call(_) | Step::Return(_)) => {
                Stop::unset("a value that is used here")
            }
            _ => stop,
        }
    }

    fn place_in(&self, activation: &Activation) -> Origin {
        let place = self.program.body(activation.callee).places[activation.next.saturating_sub(1) as usize];
        if place == Origin::default() { activation.called_at } else { place }
    }

    #[inline]
    fn row<'a>(&'a self, body: &'a Body, reg: Reg) -> &'a [Cell] {
        let cells = if reg >= CONSTANT { &body.constants } else { &self.top.registers };
        &cells[(reg % CONSTANT) as usize..]
    }

    #[inline]
    fn row_mut(&mut self, reg: Reg) -> &mut [Cell] {
        &mut self.top.registers[reg as usize..]
    }

    #[inline]
    fn get(&self, body: &Body, reg: Reg) -> Cell {
        let cells = if reg >= CONSTANT { &body.constants } else { &self.top.registers };
        cells[(reg % CONSTANT) as usize]
    }

    #[inline]
    fn set(&mut self, reg: Reg, value: Cell) {
        self.top.registers[reg as usize] = value;
    }

    #[inline]
    fn number(&self, body: &Body, reg: Reg, width: u32) -> Number {
        Number::read(self.row(body, reg), width)
    }
}
