//! What a debugger may look at. Looking changes nothing.

use super::instance::{Coroutines, Id};
use super::{Activation, Machine};
use crate::cell;
use crate::cell::Cell;
use crate::code::{Body, Reg};
use crate::memory::{Memory, Slot};

/// What a coroutine that is not split has in place of a frame's contents.
pub(crate) struct Saved<'a> {
    pub registers: &'a [Cell],
    pub suspend: Option<u32>,
}

impl Machine {
    /// How many callers the running activation has.
    pub(crate) fn depth(&self) -> usize {
        self.callers.len()
    }

    /// The outermost has depth 0.
    pub(crate) fn activation(&self, depth: usize) -> &Activation {
        self.callers.get(depth).unwrap_or(&self.top)
    }

    /// The depth of the activation that has a local.
    pub(crate) fn depth_of_local(&self, local: Slot) -> Option<usize> {
        let index = self.locals.iter().rposition(|&it| it == local)?;
        (0..=self.depth()).rfind(|&depth| self.activation(depth).first_local <= index)
    }

    pub(crate) fn memory(&self) -> &Memory {
        &self.memory
    }

    /// The live calls of coroutines that are not split.
    pub(crate) fn coroutines(&self) -> &Coroutines {
        &self.coroutines
    }

    /// The arguments of the call just made, or the result just returned.
    pub(crate) fn passed(&self) -> &[Cell] {
        &self.passing
    }

    pub(crate) fn operand(&self, body: &Body, reg: Reg) -> Cell {
        self.get(body, reg)
    }

    pub(crate) fn saved(&self, id: Id) -> Option<Saved<'_>> {
        let instance = self.coroutines.get(id)?;
        let registers = instance.holder.map_or(&instance.registers, |depth| &self.activation(depth).registers);
        Some(Saved { registers, suspend: instance.suspend })
    }

    /// The pointer that is stored at an address, if that may be read.
    pub(crate) fn pointer_at(&self, address: Cell) -> Option<Cell> {
        let bytes = self.program.pointer_bytes();
        self.memory.peek_bytes(address, bytes).map(|(cells, offset)| cell::read(cells, offset, bytes))
    }
}
