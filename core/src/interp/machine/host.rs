//! A machine as the host of another interpreter, which borrows its memory and its output, and has it run one library
//! function at a time. The machine's own entry never runs.

use super::Machine;
use super::call::Entry;
use crate::interp::Output;
use crate::interp::cell::Cell;
use crate::interp::code::Link;
use crate::interp::memory::Memory;
use crate::interp::stop::Stop;
use crate::ir::Origin;
use std::rc::Rc;

impl Machine {
    pub(in crate::interp) fn lend_memory(&mut self) -> &mut Memory {
        &mut self.memory
    }

    pub(in crate::interp) fn lend_output(&mut self) -> &mut Output {
        &mut self.output
    }

    /// Enters the function of this name. [`Machine::run`] then takes its steps, which must end where it returns.
    pub(in crate::interp) fn begin_call(&mut self, name: &str, args: Vec<Cell>) -> Result<(), Stop> {
        let program = Rc::clone(&self.program);
        let address = program.module.find(name).and_then(|symbol| program.addresses.get(&symbol));
        let callee = address.and_then(|&address| program.callee_at(address)).expect("the function was linked");
        self.passing = args;
        let entry = Entry { link: Link::default(), called_at: Origin::default(), replaces: false };
        self.start(program.body(callee), callee, entry)
    }

    /// The result of that call, just after it has returned.
    pub(in crate::interp) fn returned(&self) -> Option<&[Cell]> {
        self.callers.is_empty().then_some(&self.passing)
    }

    pub(in crate::interp) fn has_thrown(&self) -> bool {
        self.exception.bits != 0
    }
}
