//! What is kept of each call of a coroutine that is not split, and when that ends.
//!
//! Its locals live until its frame is freed and its last activation has returned.

use super::{Machine, Position};
use crate::cell::Cell;
use crate::memory::{Kind, Slot};
use crate::program::Callee;
use coroscope_ir::Origin;
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;
use std::rc::Rc;

pub(crate) type Id = u64;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Progress {
    #[default]
    Running,
    Suspended,
    Ended,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Instance {
    pub function: Callee,
    /// Which call of a coroutine of that name it is, from 1.
    pub number: u32,
    pub called_at: Origin,
    /// The coroutine that called it, if one did so itself.
    pub parent: Option<Id>,
    /// From `coro.begin` until its memory is freed, or taken by another call of the same coroutine.
    pub frame: Option<Cell>,
    pub locals: Vec<Slot>,
    /// The registers, unless the activation at `holder` has them.
    pub registers: Vec<Cell>,
    pub holder: Option<Position>,
    pub activations: u32,
    pub progress: Progress,
    /// The suspend that it stands at, or stood at last.
    pub suspend: Option<u32>,
    /// A bit for each suspend at which it has been entered again. The last bit stands for all further suspends.
    pub entered_at: u64,
    pub has_unwound: bool,
    /// In C++, whether it has given its promise a result or an exception.
    pub has_returned: bool,
    /// Whether it has called `coro.free`. Its allocator need not give the memory back to the heap.
    pub has_freed: bool,
    pub freed_at: Option<Origin>,
    /// Where the promise was before `coro.begin`.
    pub promise: Cell,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Coroutines {
    instances: FxHashMap<Id, Instance>,
    pub by_frame: BTreeMap<(u64, Callee), Id>,
    pub created: Id,
    calls: FxHashMap<Rc<str>, u32>,
    /// The one that suspended last. Under the async ABI it has left the stack by the time that its callee starts.
    pub last_suspended: Option<Id>,
    saved_registers: usize,
}

impl Coroutines {
    pub fn create(
        &mut self,
        function: Callee,
        name: &Rc<str>,
        holder: Position,
        called_at: Origin,
        parent: Option<Id>,
    ) -> Id {
        self.created += 1;
        let number = *self.calls.entry(Rc::clone(name)).and_modify(|calls| *calls += 1).or_insert(1);
        let instance = Instance { function, number, called_at, parent, ..Instance::default() };
        let instance = Instance { holder: Some(holder), activations: 1, ..instance };
        self.instances.insert(self.created, instance);
        self.created
    }

    pub fn get(&self, id: Id) -> Option<&Instance> {
        self.instances.get(&id)
    }

    /// In no order.
    pub fn all(&self) -> impl Iterator<Item = (Id, &Instance)> {
        self.instances.iter().map(|(&id, instance)| (id, instance))
    }

    pub fn saved_registers(&self) -> usize {
        self.saved_registers
    }

    /// Gives the registers that were saved before.
    pub fn save(&mut self, id: Id, registers: Vec<Cell>) -> Vec<Cell> {
        self.saved_registers = self.saved_registers + registers.len() - self[id].registers.len();
        std::mem::replace(&mut self[id].registers, registers)
    }

    /// Takes its frame from an instance. Gives its locals if it is not running, for then it is gone.
    fn evict(&mut self, id: Id, at: Origin) -> Vec<Slot> {
        if let Some(frame) = self[id].frame.take() {
            self.by_frame.remove(&(frame.bits, self[id].function));
            self[id].freed_at = Some(at);
        }
        if self[id].activations > 0 {
            return Vec::new();
        }
        self.save(id, Vec::new());
        self.instances.remove(&id).map(|instance| instance.locals).unwrap_or_default()
    }
}

impl std::ops::Index<Id> for Coroutines {
    type Output = Instance;

    fn index(&self, id: Id) -> &Instance {
        &self.instances[&id]
    }
}

impl std::ops::IndexMut<Id> for Coroutines {
    fn index_mut(&mut self, id: Id) -> &mut Instance {
        self.instances.get_mut(&id).expect("an instance outlives its activations and its frame")
    }
}

impl Machine {
    pub(super) fn leave_coroutine(&mut self, id: Id, registers: Vec<Cell>) {
        let (position, instance) = (self.position(), &mut self.coroutines[id]);
        instance.activations -= 1;
        let is_gone = instance.frame.is_none() || instance.has_freed && instance.progress != Progress::Suspended;
        let (frame, freed_at) = (instance.frame, instance.freed_at);
        if instance.holder.take_if(|holder| *holder == position).is_some() {
            self.coroutines.save(id, registers);
        }
        if is_gone {
            // No instruction frees a frame that is not a block of the heap, so the `destroy` or `resume` stands for it.
            let at = self.top.called_at;
            self.evict(id, freed_at.unwrap_or(at));
            let slot = frame.and_then(|frame| self.memory.tagged(frame));
            if let Some(elided) = slot.filter(|&slot| self.memory[slot].kind == Kind::ElidedFrame) {
                self.release(elided, at);
            }
        }
    }

    pub(super) fn evict(&mut self, id: Id, at: Origin) {
        self.take_frame(id, at).into_iter().for_each(|local| self.release(local, at));
    }

    /// Gives the locals that die with it.
    fn take_frame(&mut self, id: Id, at: Origin) -> Vec<Slot> {
        let locals = self.coroutines.evict(id, at);
        if !self.paused_scopes.is_empty() && self.coroutines.get(id).is_none() {
            self.end_paused_scopes(id);
        }
        locals
    }

    /// Ends an allocation, the coroutines whose frames lie in it, their locals, and so on.
    #[inline]
    pub(super) fn release(&mut self, slot: Slot, at: Origin) {
        let (mut next, mut pending) = (Some(slot), Vec::new());
        while let Some(slot) = next {
            self.memory.release(slot, at);
            let allocation = &self.memory[slot];
            if allocation.holds_frame {
                let within = (allocation.base, 0)..=(allocation.base + allocation.size, Callee::MAX);
                for id in self.coroutines.by_frame.range(within).map(|(_, &id)| id).collect::<Vec<_>>() {
                    pending.extend(self.take_frame(id, at));
                }
            }
            next = pending.pop();
        }
    }
}
