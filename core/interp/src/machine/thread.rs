//! Threads: their stacks, their `thread_local` variables, and the switch from one to the next.
//!
//! The running thread's stack is the [`Machine`]'s own, so a program pays nothing for threads that it does not start.
//! The others are *parked*. A switch is the last thing that a step does, and that step neither calls nor returns, so
//! whoever watches a run sees each thread's stack as it was left.

use super::contract::Debt;
use super::scheduler::{MAIN_THREAD, NEVER, Scheduler, ThreadId};
use super::{Activation, Freedom, Machine};
use crate::cell::Cell;
use crate::memory::{Kind, Slot};
use crate::program::{Program, Role};
use crate::stop::Stop;
use rustc_hash::FxHashMap;
use std::mem::{replace, take};

/// How many threads may be alive at once.
const MOST_THREADS: usize = 10_000;

/// Where an activation is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Position {
    pub thread: ThreadId,
    /// How many callers it has.
    pub depth: usize,
}

/// What a thread waits for, as the runtime has told it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Awaited {
    /// A `Reason` of the runtime's `threads.h`.
    pub reason: u64,
    /// Null, or the address of the number of the thread that would have to act.
    pub holder: Cell,
}

/// A thread that is not running. The first fields stand for the machine's own.
#[derive(Clone, Default)]
pub(super) struct Parked {
    pub top: Activation,
    pub callers: Vec<Activation>,
    pub locals: Vec<Slot>,
    debts: Vec<Debt>,
    scopes: super::effects::Scopes,
    exception: Cell,
    copies: Vec<Slot>,
    pub awaited: Awaited,
}

#[derive(Clone)]
pub(super) struct Threads {
    pub running: ThreadId,
    /// Its copy of each of [`Program::thread_locals`]. The main thread has the originals.
    copies: Vec<Slot>,
    /// What it waited for last.
    pub awaited: Awaited,
    pub parked: FxHashMap<ThreadId, Parked>,
    pub scheduler: Scheduler,
    newest: ThreadId,
}

impl Default for Threads {
    fn default() -> Threads {
        let (copies, awaited, parked, scheduler) = Default::default();
        Threads { running: MAIN_THREAD, copies, awaited, parked, scheduler, newest: MAIN_THREAD }
    }
}

impl Machine {
    /// The thread that takes the next step.
    pub fn thread(&self) -> ThreadId {
        self.threads.running
    }

    /// Of the running activation.
    pub(crate) fn position(&self) -> Position {
        Position { thread: self.thread(), depth: self.callers.len() }
    }

    /// The threads that are alive, oldest first.
    pub(crate) fn live_threads(&self) -> Vec<ThreadId> {
        let mut all: Vec<_> = self.threads.parked.keys().copied().chain([self.thread()]).collect();
        coroscope_ir::sort::sort_by_rank(&mut all, |&thread| thread);
        all
    }

    /// A live thread's innermost activation, and its callers.
    pub(super) fn stack_of(&self, thread: ThreadId) -> (&Activation, &[Activation]) {
        self.threads.parked.get(&thread).map_or((&self.top, &self.callers), |it| (&it.top, &it.callers))
    }

    pub(crate) fn activation_at(&self, position: Position) -> &Activation {
        let (top, callers) = self.stack_of(position.thread);
        callers.get(position.depth).unwrap_or(top)
    }

    /// Moves a pointer into the thread-local variable of this index to the running thread's copy.
    pub(crate) fn own_copy(&self, pointer: Cell, index: usize) -> Cell {
        let offset = pointer.bits.wrapping_sub(self.memory[self.program.thread_locals[index]].base);
        self.threads.copies.get(index).map_or(pointer, |&copy| self.memory[copy].pointer().plus(offset))
    }

    /// Readies a thread that will call `function`, which is the runtime's. Gives nothing at a limit.
    pub(super) fn start_thread(&mut self, program: &Program, function: Cell, argument: Cell) -> Option<ThreadId> {
        let is_function = |&callee: &u32| matches!(program.targets[callee as usize].role, Role::Function);
        let callee = program.callee_at(function).filter(is_function)?;
        if self.threads.parked.len() + 1 >= MOST_THREADS {
            return None;
        }
        let copies = self.copy_thread_locals(program)?;
        let mut registers = vec![argument];
        registers.resize(program.body(callee).registers as usize, Cell::UNSET);
        let top = Activation { callee, registers, entered: self.steps, called_at: self.place(), ..Default::default() };
        let threads = &mut self.threads;
        threads.newest += 1;
        threads.parked.insert(threads.newest, Parked { top, copies, ..Parked::default() });
        threads.scheduler.make_ready(threads.newest);
        Some(threads.newest)
    }

    /// Each starts with its variable's initialiser.
    fn copy_thread_locals(&mut self, program: &Program) -> Option<Vec<Slot>> {
        let mut copies = Vec::new();
        for &slot in &program.thread_locals {
            let original = &program.memory[slot];
            let Some(copy) = self.memory.allocate(Kind::Variable, original.size, original.align, original.born) else {
                self.release_all(copies);
                return None;
            };
            self.memory.cells_mut(copy).copy_from_slice(program.memory.cells(slot));
            self.work += original.size / super::execute::BYTES_PER_STEP;
            copies.push(copy);
        }
        Some(copies)
    }

    pub(super) fn end_thread(&mut self) -> Result<(), Stop> {
        let (ended, owned) = (self.thread(), [take(&mut self.locals), take(&mut self.threads.copies)].concat());
        self.lapse_scopes();
        self.release_all(owned);
        let next = self.threads.scheduler.next_turn();
        // The main thread lives as long as the program, so a deadlock has a thread to be reported in.
        self.switch_to(next.unwrap_or(MAIN_THREAD));
        self.threads.parked.remove(&ended);
        next.map(|_| ()).ok_or_else(|| self.deadlock())
    }

    fn release_all(&mut self, slots: Vec<Slot>) {
        slots.into_iter().for_each(|slot| self.release(slot, self.place()));
    }

    pub(super) fn wait(&mut self, address: Cell, deadline: Cell, awaited: Awaited) -> Result<(), Stop> {
        if address.unset | deadline.unset != 0 {
            return Err(Stop::unset("the object or the time that this waits for"));
        }
        self.threads.awaited = awaited;
        let deadline = if deadline.bits > NEVER { 0 } else { deadline.bits };
        self.threads.scheduler.block(self.threads.running, address.bits, deadline);
        let next = self.threads.scheduler.next_turn().ok_or_else(|| self.deadlock())?;
        self.switch_to(next);
        Ok(())
    }

    /// Counts a poll, and preempts the thread if its turn is over.
    pub(super) fn poll(&mut self) {
        if !self.threads.scheduler.poll() {
            return;
        }
        self.threads.scheduler.make_ready(self.threads.running);
        if let Some(next) = self.threads.scheduler.next_turn() {
            // Another compiler may remove an atomic operation that no other thread can see.
            self.choose(Freedom::Schedule, Some(next));
            self.switch_to(next);
        }
    }

    pub(super) fn switch_to(&mut self, thread: ThreadId) {
        let Some(next) = self.threads.parked.remove(&thread) else { return };
        let left = Parked {
            top: replace(&mut self.top, next.top),
            callers: replace(&mut self.callers, next.callers),
            locals: replace(&mut self.locals, next.locals),
            debts: replace(&mut self.debts, next.debts),
            scopes: replace(&mut self.scopes, next.scopes),
            exception: self.exception,
            copies: replace(&mut self.threads.copies, next.copies),
            awaited: replace(&mut self.threads.awaited, next.awaited),
        };
        // A thread that has thrown nothing reads no exception, and `has_thrown` is about them all.
        if next.exception.bits != 0 {
            self.exception = next.exception;
        }
        self.threads.parked.insert(replace(&mut self.threads.running, thread), left);
    }
}
