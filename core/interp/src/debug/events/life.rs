//! The life of a coroutine in any language: its call, its frame, its suspends and resumes, and its end.

use super::{Action, Actor, Dialect, Narrator, Storage, Taken, values};
use crate::Machine;
use crate::code::{CoroStep, Coroutine, Step};
use crate::machine::{Id, Progress};
use crate::memory::Kind;
use coroscope_ir::analysis::Abi;
use coroscope_ir::debug_info::{ConstructKind, Variable};
use coroscope_ir::frame::Home;
use coroscope_ir::{Inst, Origin, Value, View};
use coroscope_llvm as llvm;
use rustc_hash::FxHashMap;

/// One activation of a coroutine.
pub(super) struct Turn {
    pub actor: Actor,
    id: Id,
    depth: usize,
    /// As [`Activation::entered`](crate::machine::Activation).
    entered: u64,
    is_destroy: bool,
    /// How many blocks the heap had handed out when it began.
    allocations: u64,
    has_freed: bool,
    pub last_store: Option<Inst>,
    /// Whether it is a ramp that has not yet made its return object, and the parameter that it copied last.
    pub is_copying: bool,
    pub copied: Option<Variable>,
    /// An instruction of the `return` statement that it has reached.
    pub returns_at: Option<Origin>,
}

#[derive(Default)]
pub(super) struct Lives {
    frames: FxHashMap<Id, Life>,
    /// The coroutine whose frame is in each block of the heap, by the block's address.
    blocks: FxHashMap<u64, Id>,
    /// The coroutine whose `await_suspend` has just returned the handle of the next.
    pub transfer: Option<Actor>,
    /// A coroutine that has left the stack by a tail call, and its depth there.
    pub tail_call: Option<(Actor, usize)>,
}

struct Life {
    actor: Actor,
    /// That of the function's name.
    origin: Origin,
    bytes: u64,
    storage: Storage,
}

impl Turn {
    fn is_on_stack(&self, machine: &Machine) -> bool {
        self.depth <= machine.depth() && machine.activation(self.depth).entered == self.entered
    }
}

impl Narrator {
    /// Looks at a step of a coroutine's own code.
    pub(super) fn note_life(&mut self, taken: Taken) {
        let Some((coroutine, turn)) = taken.body.coroutine.as_ref().zip(self.turns.last_mut()) else { return };
        match *taken.step {
            Step::Store { .. } => turn.last_store = taken.instruction().map(|(inst, _)| inst),
            Step::Coroutine(CoroStep::Free { .. }) => turn.has_freed = true,
            Step::Coroutine(CoroStep::Begin { .. }) => self.note_frame(taken, coroutine),
            Step::Coroutine(CoroStep::Save(index)) => self.note_suspend(taken, coroutine, index),
            Step::Coroutine(CoroStep::End) => {
                let has_ended = self.machine.coroutines().get(turn.id).is_some_and(|it| it.progress == Progress::Ended);
                if has_ended && !turn.is_destroy && matches!(self.dialect, Dialect::Coro | Dialect::Llvm) {
                    self.note_result(taken);
                }
            }
            _ => {}
        }
    }

    fn note_frame(&mut self, taken: Taken, coroutine: &Coroutine) {
        let (Some(turn), memory) = (self.turns.last(), self.machine.memory()) else { return };
        let frame = self.machine.coroutines().get(turn.id).and_then(|instance| instance.frame);
        let block = frame.and_then(|frame| memory.peek(frame)).map(|(slot, _)| &memory[slot]);
        let has_allocated = self.machine.tally().allocations > turn.allocations;
        let storage = match (coroutine.home, block.map(|block| block.kind)) {
            (Home::Buffer { .. }, _) => Storage::Buffer,
            (Home::Context { .. }, _) => Storage::Context,
            (_, Some(Kind::ElidedFrame)) => Storage::Elided,
            (_, Some(Kind::Heap)) if has_allocated => Storage::Heap,
            _ => Storage::Supplied,
        };
        if let Some(block) = block.filter(|block| block.kind == Kind::Heap && storage != Storage::Supplied) {
            self.lives.blocks.insert(block.base, turn.id);
        }
        let (bytes, origin) = (coroutine.frame.size, taken.function.header.origin);
        self.lives.frames.insert(turn.id, Life { actor: self.actor(), origin, bytes, storage });
        self.add(origin, Action::Allocate { bytes, storage });
    }

    fn note_suspend(&mut self, taken: Taken, coroutine: &Coroutine, index: u32) {
        let suspend = coroutine.suspends[index as usize];
        let is_await = self.construct_of(suspend.origin) == Some(ConstructKind::Await);
        match self.dialect {
            // The call of the runtime that follows says more.
            Dialect::Mlir => {}
            Dialect::Coro if suspend.is_final => self.note_result(taken),
            // Here too the call that follows says more.
            Dialect::Coro if is_await && coroutine.abi == Abi::Async => {}
            _ => {
                let (value, back_to) = (self.handed_out(taken), self.outer_actor());
                self.add(suspend.origin, Action::Suspend { is_final: suspend.is_final, value, back_to });
            }
        }
    }

    fn note_result(&mut self, taken: Taken) {
        let origin = self.turns.last().and_then(|turn| turn.returns_at).unwrap_or(taken.origin);
        self.add(origin, Action::Return(self.handed_out(taken)));
    }

    /// The values that a suspend or an end hands out. They are its operands or, in Coro, what the same construct of the
    /// source has just stored.
    fn handed_out(&self, taken: Taken) -> Option<String> {
        let (function, (_, data)) = (taken.function, taken.instruction()?);
        let span = |origin| self.program.module.span(origin);
        let operands: &[Value] = match data.view() {
            View::CoroSuspendRetcon(suspend) => suspend.yielded,
            View::CoroEnd(end) => {
                function.definition(end.results).and_then(|it| it.as_coro_end_results()).map_or(&[], |it| it.values)
            }
            _ => &[],
        };
        let store = self.turns.last()?.last_store.map(|store| &function[store]);
        let store = store.filter(|store| self.dialect == Dialect::Coro && span(store.origin) == span(data.origin));
        let stored = store.and_then(|store| store.as_store()).map(|store| store.value);
        let values = if operands.is_empty() { stored.as_slice() } else { operands };
        (!values.is_empty()).then(|| values::list(&self.program, &self.machine, taken.depth, values))
    }

    /// The program has freed the block at this address.
    pub(super) fn note_freed_block(&mut self, address: u64) {
        if let Some(id) = self.lives.blocks.remove(&address) {
            self.end_life(id, true);
        }
    }

    fn end_life(&mut self, id: Id, is_block_freed: bool) {
        if let Some(Life { actor, origin, bytes, storage }) = self.lives.frames.remove(&id) {
            let storage = if storage == Storage::Heap && !is_block_freed { Storage::Supplied } else { storage };
            self.add_for(actor, origin, Action::Free { bytes, storage });
        }
    }

    /// Brings the turns into line with the machine's stack.
    pub(super) fn follow_stack(&mut self, has_thrown: bool) {
        while let Some(turn) = self.turns.last().filter(|turn| !turn.is_on_stack(&self.machine)) {
            let (id, depth, actor) = (turn.id, turn.depth, self.actor());
            // An allocator that keeps the memory, or a frame that is elided, frees no block.
            if turn.has_freed {
                self.end_life(id, false);
            }
            if has_thrown {
                self.add(Origin::default(), Action::Unwind { back_to: self.outer_actor() });
            }
            self.lives.tail_call = Some((actor, depth));
            self.turns.pop();
        }
        let (depth, top) = (self.machine.depth(), self.machine.activation(self.machine.depth()));
        match top.coroutine {
            Some(id) if top.entered == self.machine.steps() => self.start_turn(id),
            // Only a tail call leaves the stack as deep as it was.
            _ => _ = self.lives.tail_call.take_if(|(_, at)| *at > depth),
        }
    }

    /// Where the actor stands that has just resumed a coroutine, and the innermost other function of the source's on the
    /// way from there.
    fn resumer(&self) -> (Origin, Option<String>) {
        let machine = &self.machine;
        let first = self.turns.last().map_or(0, |turn| turn.depth);
        let mut own = (first..machine.depth()).filter(|&depth| self.is_written(machine.origin_at(depth)));
        let (outermost, innermost) = (own.next(), own.next_back());
        let name = |depth| {
            let function = self.program.function(machine.activation(depth).callee);
            llvm::short_name(&self.program.module, function.name())
        };
        (outermost.map(|depth| machine.origin_at(depth)).unwrap_or_default(), innermost.map(name))
    }

    fn start_turn(&mut self, id: Id) {
        let (depth, machine) = (self.machine.depth(), &self.machine);
        let (top, instance) = (machine.activation(depth), &machine.coroutines()[id]);
        let Some(coroutine) = &self.program.body(top.callee).coroutine else { return };
        let known = self.lives.frames.get(&id).map(|life| life.actor.clone());
        let actor = known.unwrap_or_else(|| machine.name_of(id).into());
        let tail_call = self.lives.tail_call.take().filter(|&(_, left_at)| left_at == depth);
        let from = self.lives.transfer.take().or(tail_call.map(|(actor, _)| actor));
        let (is_transfer, by) = (from.is_some(), from.unwrap_or_else(|| self.actor()));
        let (entered, is_ramp, mut is_destroy) = (top.entered, !top.is_resumed, false);

        if let Some(suspend) = instance.suspend.map(|index| coroutine.suspends[index as usize]) {
            // Coro asks a continuation to destroy the coroutine by its last argument.
            let flag = suspend.arguments.cells.checked_sub(1).map(|last| suspend.arguments.first + last);
            let has_flag = coroutine.abi == Abi::Switch || self.dialect == Dialect::Coro;
            is_destroy = has_flag && flag.is_some_and(|flag| top.registers[flag as usize].bits & 1 == 1);
            let (at, through) = if is_transfer { Default::default() } else { self.resumer() };
            let action = Action::Resume { is_destroy, by, at, through, is_transfer };
            self.add_for(actor.clone(), suspend.origin, action);
        } else {
            let awaited_at = instance.parent.filter(|_| is_transfer).and_then(|parent| machine.suspend_of(parent));
            let origin = awaited_at.map_or(instance.called_at, |suspend| suspend.origin);
            let arguments = values::passed(&self.program, machine, self.dialect);
            let construct = self.construct_of(origin);
            self.add_for(
                by,
                origin,
                Action::Call { callee: actor.clone(), arguments, construct, is_tail: is_transfer },
            );
            self.expect_arguments();
        }
        self.turns.push(Turn {
            actor,
            id,
            depth,
            entered,
            is_destroy,
            allocations: self.machine.tally().allocations,
            has_freed: false,
            last_store: None,
            is_copying: is_ramp,
            copied: None,
            returns_at: None,
        });
    }
}
