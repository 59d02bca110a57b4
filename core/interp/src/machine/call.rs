//! Calling, returning and unwinding.

use super::effects::Exit;
use super::{Activation, Freedom, Machine};
use crate::cell::Cell;
use crate::code::{Body, CONSTANT, CallStep, Label, Link, Row};
use crate::program::{Callee, Entrance, Primitive, Program, Role};
use crate::stop::Stop;
use coroscope_ir::Origin;
use coroscope_ir::diag::Code;

/// The stack is full at this many activations, or this many registers in them.
const DEPTH: usize = 250_000;
const STACKED_REGISTERS: usize = 1 << 23;

/// A function with more registers than this is large.
const FEW_REGISTERS: usize = 256;

/// How an activation is about to be entered.
#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub link: Link,
    pub called_at: Origin,
    /// Whether it takes the place of the running one, which has left already.
    pub replaces: bool,
}

impl Machine {
    pub(super) fn call(&mut self, program: &Program, body: &Body, call: &CallStep) -> Result<(), Stop> {
        let pointer = self.get(body, call.callee);
        let callee = program.callee_at(pointer).ok_or_else(|| not_a_function(pointer))?;
        let target = &program.targets[callee as usize];
        if call.shape.zip(target.shape).is_some_and(|(site, own)| !site.may_call(own)) {
            let function = program.function(callee);
            let message = format!(
                "the call's type does not match that of `{}`",
                coroscope_llvm::label(&program.module, function.name())
            );
            return Err(
                Stop::undefined(Code::UndefinedOperation, message).label(function.header.origin, "defined here")
            );
        }
        if call.shape.zip(target.shape).is_some_and(|(site, own)| site.differs_in_widths(own)) {
            self.choose(Freedom::CallType, None);
        }
        self.gather(body, call.arguments.iter().copied());
        self.admit(program, call, callee)?;
        match target.role {
            Role::Primitive(primitive) => {
                let run = |machine: &mut Machine| machine.primitive(program, primitive, call.link);
                // The linker has sent a call of `free` or `delete` straight here.
                match call.effects.as_ref().filter(|it| primitive == Primitive::Free && it.forbids_freeing()) {
                    Some(effects) => self.within_scope(effects, &run)?,
                    None => run(self)?,
                }
                self.settle_primitive(call.link)
            }
            Role::Function | Role::Entrance(_, Entrance::Async(_)) => {
                let entry = self.prepare_entry(call.link, call.is_tail);
                self.start(program.body(callee), callee, entry)?;
                call.effects.iter().for_each(|effects| self.open_scope(effects));
                Ok(())
            }
            Role::Entrance(coroutine, entrance) => {
                let entry = self.prepare_entry(call.link, call.is_tail);
                self.reenter(program, coroutine, entrance, entry)
            }
        }
    }

    pub(super) fn prepare_entry(&mut self, link: Link, replaces: bool) -> Entry {
        let entry = Entry { link: if replaces { self.top.link } else { link }, called_at: self.place(), replaces };
        if replaces {
            self.pause_scopes();
            self.leave();
        }
        entry
    }

    pub(super) fn start(&mut self, body: &Body, callee: Callee, entry: Entry) -> Result<(), Stop> {
        let registers = self.registers_for(callee, body.registers as usize);
        self.enter(Activation { callee, registers, ..Activation::default() }, entry)?;
        if let Some(coroutine) = &body.coroutine {
            let caller = self.callers.last().and_then(|caller| caller.coroutine);
            let parent = if entry.replaces { self.coroutines.last_suspended } else { caller };
            self.top.coroutine =
                Some(self.coroutines.create(callee, &coroutine.name, self.position(), entry.called_at, parent));
        }
        Ok(())
    }

    /// The registers of a new activation, which start with the arguments.
    ///
    /// A resume function with a thousand suspends has thousands of registers, and uses a few in each call. So a large
    /// function takes over its last call's as they are. That is safe, as a value is defined before it is used.
    fn registers_for(&mut self, callee: Callee, count: usize) -> Vec<Cell> {
        if count > FEW_REGISTERS.max(self.passing.len())
            && let Some(mut registers) = self.used_registers.remove(&callee)
        {
            registers[..self.passing.len()].copy_from_slice(&self.passing);
            return registers;
        }
        let mut registers = self.spare_registers.pop().unwrap_or_default();
        registers.clear();
        registers.extend(&self.passing);
        registers.resize(count, Cell::UNSET);
        self.work += count as u64 / 64;
        registers
    }

    pub(super) fn enter(&mut self, activation: Activation, entry: Entry) -> Result<(), Stop> {
        if self.callers.len() >= DEPTH || self.stacked_registers > STACKED_REGISTERS {
            return Err(Stop::full_stack());
        }
        let Entry { link, called_at, replaces } = entry;
        let activation =
            Activation { link, called_at, entered: self.steps, first_local: self.locals.len(), ..activation };
        let caller = std::mem::replace(&mut self.top, activation);
        if !replaces {
            self.stacked_registers += caller.registers.len();
            self.callers.push(caller);
        }
        Ok(())
    }

    /// Gives up what the running activation has. It stays on top, so that a fault still has a place.
    fn leave(&mut self) {
        while self.locals.len() > self.top.first_local
            && let Some(slot) = self.locals.pop()
        {
            // What ended an elided frame's life is the `destroy` or the `resume` that led here.
            let is_frame = self.memory[slot].is_given_up;
            self.release(slot, if is_frame { self.top.called_at } else { self.place() });
        }
        let registers = std::mem::take(&mut self.top.registers);
        match self.top.coroutine.take() {
            Some(id) => self.leave_coroutine(id, registers),
            // A debugger would show the old values.
            None if registers.len() > FEW_REGISTERS && self.events.is_none() => {
                self.used_registers.insert(self.top.callee, registers);
            }
            None => self.spare_registers.push(registers),
        }
    }

    /// Ends the running activation, and gives its link to its caller, which runs now.
    pub(super) fn pop(&mut self) -> Result<Link, Stop> {
        self.leave();
        let caller = self.callers.pop().ok_or_else(|| Stop::trap("an exception was thrown, and nothing caught it"))?;
        self.stacked_registers -= caller.registers.len();
        Ok(std::mem::replace(&mut self.top, caller).link)
    }

    pub(super) fn return_with(&mut self, body: &Body, result: Row) -> Result<(), Stop> {
        self.gather(body, result.first..result.first + result.cells);
        self.close_scopes(Exit::Return { is_constant: result.first >= CONSTANT })?;
        let link = if self.owes(self.callers.len()) { self.pop_and_settle()? } else { self.pop()? };
        self.receive(link.result, 0);
        Ok(())
    }

    /// Fills registers with what is being passed, from cell `first` of that on.
    pub(super) fn receive(&mut self, row: Row, first: usize) {
        for cell in 0..row.cells {
            self.set(row.first + cell, self.passing.get(first + cell as usize).copied().unwrap_or(Cell::UNSET));
        }
    }

    /// Goes to `pad` or, if there is none, to that of the nearest `invoke`.
    pub(super) fn unwind(&mut self, program: &Program, mut pad: Option<Label>) -> Result<(), Stop> {
        loop {
            if let Some(pad) = pad {
                self.jump(program.body(self.top.callee), pad);
                return Ok(());
            }
            self.settle_by_unwinding()?;
            self.close_scopes(Exit::Unwind)?;
            pad = self.pop()?.unwind;
        }
    }
}

#[cold]
fn not_a_function(pointer: Cell) -> Stop {
    match pointer {
        Cell { unset: 1.., .. } => Stop::unset("the pointer that is called"),
        Cell { bits: 0, .. } => Stop::undefined(Code::UndefinedOperation, "call through a null pointer")
            .help("a coroutine's resume pointer or continuation is null once it has finished"),
        _ => Stop::undefined(Code::UndefinedOperation, "call through a pointer that is not to a function"),
    }
}
