//! What a debugger may look at. Looking changes nothing.

use super::instance::{Coroutines, Id};
use super::{Activation, Machine, Position, ThreadId};
use crate::cell;
use crate::cell::Cell;
use crate::code::{Body, Reg, Suspend};
use crate::memory::{Memory, Slot};
use crate::program::{Callee, Program};
use coroscope_ir::{Origin, Value};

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

    /// The other thread whose stack has a local.
    pub(crate) fn thread_of_local(&self, local: Slot) -> Option<ThreadId> {
        self.threads.parked.iter().find(|(_, parked)| parked.locals.contains(&local)).map(|(&thread, _)| thread)
    }

    /// Whether a thread is alive, but not running.
    pub(crate) fn is_parked(&self, thread: ThreadId) -> bool {
        self.threads.parked.contains_key(&thread)
    }

    /// Where the activation is that was entered after so many steps, if it is still on a stack.
    pub(crate) fn position_of(&self, entered: u64) -> Option<Position> {
        std::iter::once(self.thread()).chain(self.threads.parked.keys().copied()).find_map(|thread| {
            let depth = self.stack_of(thread).1.partition_point(|caller| caller.entered < entered);
            Some(Position { thread, depth }).filter(|&position| self.activation_at(position).entered == entered)
        })
    }

    /// Those of all threads.
    pub(crate) fn all_activations(&self) -> impl Iterator<Item = &Activation> {
        let stacks = self.live_threads().into_iter().map(|thread| self.stack_of(thread));
        stacks.flat_map(|(top, callers)| callers.iter().chain([top]))
    }

    pub(crate) fn memory(&self) -> &Memory {
        &self.memory
    }

    /// The live calls of coroutines that are not split.
    pub(crate) fn coroutines(&self) -> &Coroutines {
        &self.coroutines
    }

    pub(crate) fn program(&self) -> &Program {
        &self.program
    }

    /// Such as `square #2`.
    pub(crate) fn name_of(&self, id: Id) -> String {
        let instance = &self.coroutines[id];
        let function =
            coroscope_llvm::short_name(&self.program.module, self.program.function(instance.function).name());
        format!("{function} #{}", instance.number)
    }

    /// The coroutine in whose frame a pointer lies.
    pub(crate) fn coroutine_at(&self, pointer: Cell) -> Option<Id> {
        let (&(start, function), &id) = self.coroutines.by_frame.range(..=(pointer.bits, Callee::MAX)).next_back()?;
        let size = self.program.body(function).coroutine.as_ref()?.frame.size;
        (pointer.bits - start < size.max(1)).then_some(id)
    }

    /// The suspend that a coroutine stands at, or stood at last.
    pub(crate) fn suspend_of(&self, id: Id) -> Option<Suspend> {
        let instance = self.coroutines.get(id)?;
        Some(self.program.body(instance.function).coroutine.as_ref()?.suspends[instance.suspend? as usize])
    }

    /// The origin of the instruction that an activation is at.
    pub(crate) fn origin_at(&self, depth: usize) -> Origin {
        self.origin_in(Position { depth, ..self.position() })
    }

    pub(crate) fn origin_in(&self, position: Position) -> Origin {
        self.origin_of(self.activation_at(position), self.is_ahead(position))
    }

    /// Whether an activation is about to take its next step, and not in the middle of its last.
    pub(crate) fn is_ahead(&self, position: Position) -> bool {
        position == self.position() && self.ending.is_none()
    }

    /// The cells of an activation's value, or of a constant.
    pub(crate) fn value(&self, depth: usize, value: Value) -> Vec<Cell> {
        if value.is_constant() {
            return self.program.constant(value);
        }
        let (Activation { callee, registers, .. }, module) = (self.activation(depth), &self.program.module);
        let cells = cell::cells_for(module.types.store_size(module.type_of(self.program.function(*callee), value)));
        let row = self.program.body(*callee).homes.get(&value).and_then(|&home| registers.get(home as usize..));
        row.unwrap_or_default().iter().take(cells).copied().collect()
    }

    /// The first cell of a coroutine's value, whether or not it runs.
    pub(crate) fn saved_value(&self, id: Id, value: Value) -> Option<Cell> {
        if value.is_constant() {
            return self.program.constant(value).first().copied();
        }
        let home = *self.program.body(self.coroutines.get(id)?.function).homes.get(&value)?;
        self.saved(id)?.registers.get(home as usize).copied()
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
        let registers = instance.holder.map_or(&instance.registers, |holder| &self.activation_at(holder).registers);
        Some(Saved { registers, suspend: instance.suspend })
    }

    /// The pointer that is stored at an address, if that may be read.
    pub(crate) fn pointer_at(&self, address: Cell) -> Option<Cell> {
        let bytes = self.program.pointer_bytes();
        self.memory.peek_bytes(address, bytes).map(|(cells, offset)| cell::read(cells, offset, bytes))
    }
}
