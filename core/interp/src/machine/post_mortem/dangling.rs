//! The life of an object that was used after its death, and the variables that still lead to it.

use super::{Dangling, Death, Fault, Holder, Object, Use};
use crate::cell::Cell;
use crate::code::Step;
use crate::machine::Machine;
use crate::machine::instance::{Id, Instance};
use crate::memory::{Kind, Slot, State, has_tag};
use coroscope_ir::Value;

/// How many activations, and how many coroutines that called them, are searched.
const SEARCHED: usize = 64;

/// How many bytes of one object are searched for a pointer.
const SEARCHED_BYTES: u64 = 1024;

/// The addresses of an allocation. No other allocation is ever given them, unless addresses run out.
type Extent = std::ops::RangeInclusive<u64>;

impl Machine {
    /// Gives nothing unless the pointer led to an object that has died.
    pub(super) fn dangling(&self, pointer: Cell, attempt: Use) -> Option<Fault> {
        let (made, died) = self.life_of(pointer)?;
        let mut then = self.at(died);
        let slot = then.live_allocation(pointer)?;
        let (object, kind) = (Object::of(&then.memory[slot]), then.memory[slot].kind);
        let owner = then.being_destroyed().filter(|_| kind == Kind::Heap);
        let dead: Vec<_> = [slot].into_iter().chain(owner).map(|slot| then.extent(slot)).collect();
        let owner = owner.map(|owner| Object::of(&then.memory[owner]));
        let (stack, created) = (then.calls(), then.coroutines.created);
        then.run(1);
        let death = match kind {
            _ if then.memory[slot].state == State::OutOfScope => Death::OutOfScope,
            Kind::Local => Death::Returned,
            Kind::CoroutineLocal => Death::WithFrame,
            Kind::Variable => Death::WithThread,
            _ => Death::Freed,
        };
        let (made, holders) = (self.stack_at(Some(made)), self.holders(pointer, &dead, created));
        Some(Fault::Dangling(Box::new(Dangling { attempt, object, made, died: stack, death, owner, holders })))
    }

    /// When the object was last made, and when it then died.
    fn life_of(&self, pointer: Cell) -> Option<(u64, u64)> {
        let (mut made, mut died, mut has_begun, mut was_alive, mut before) = (0, None, false, false, 0);
        self.replay(&mut |now| {
            let is_alive = now.live_allocation(pointer).is_some();
            match (was_alive, is_alive) {
                (false, true) => (made, died, has_begun) = (before, None, false),
                (true, false) => died = Some(before),
                _ => {}
            }
            // A local has memory from the start of its function, but its life begins at its declaration.
            if let (body, &Step::Lifetime { local, starts: true } | &Step::Renew { local }) = now.next_step()
                && is_alive
                && !has_begun
                && now.memory.tagged(now.get(body, local)) == now.live_allocation(pointer)
            {
                (made, has_begun) = (now.work, true);
            }
            (was_alive, before) = (is_alive, now.work);
        });
        Some((made, died?))
    }

    fn live_allocation(&self, pointer: Cell) -> Option<Slot> {
        let slot = if has_tag(pointer.tag) { self.memory.tagged(pointer)? } else { self.memory.peek(pointer)?.0 };
        (self.memory[slot].state == State::Live && self.memory[slot].holds(pointer.bits, 0)).then_some(slot)
    }

    fn extent(&self, slot: Slot) -> Extent {
        self.memory[slot].base..=self.memory[slot].base + self.memory[slot].size
    }

    /// The variable whose destructor has led to the present step, perhaps through those of its members. The search
    /// ends at the first function of the program's that is no destructor, since that one ends the variable's life.
    fn being_destroyed(&self) -> Option<Slot> {
        let is_own = |callee| self.module().is_own(self.program.function(callee).header.origin);
        let inner = self.activations().take(SEARCHED);
        let inner =
            inner.take_while(|it| it.coroutine.is_none() && (!is_own(it.callee) || self.is_destructor(it.callee)));
        let outermost = inner.last().filter(|it| self.is_destructor(it.callee))?;
        let slot = self.live_allocation(*outermost.registers.first()?)?;
        (self.memory[slot].kind != Kind::Heap).then_some(slot)
    }

    /// `created` is the last coroutine to have been called before the death.
    fn holders(&self, pointer: Cell, dead: &[Extent], created: Id) -> Vec<Holder> {
        let running = self.activations().take(SEARCHED).filter_map(|it| it.coroutine);
        let parent = |&id: &Id| self.coroutines[id].parent.filter(|&it| self.coroutines.get(it).is_some());
        let mut ids: Vec<_> = running.flat_map(|id| std::iter::successors(Some(id), parent).take(SEARCHED)).collect();
        coroscope_ir::sort::sort_by_rank(&mut ids, |&id| id);
        ids.dedup();
        ids.into_iter().flat_map(|id| self.holders_in(id, pointer, dead, id <= created)).collect()
    }

    fn holders_in(&self, id: Id, pointer: Cell, dead: &[Extent], is_older_than_death: bool) -> Vec<Holder> {
        let (module, Instance { function: callee, called_at, .. }) = (self.module(), &self.coroutines[id]);
        let (callee, called_at) = (*callee, *called_at);
        let (info, function, body) = (&module.debug_info, self.program.function(callee), self.program.body(callee));
        let registers = self.saved(id).map_or(&[][..], |saved| saved.registers);
        let is_dead = |word: &Cell| word.unset == 0 && word.tag != 0 && dead.iter().any(|it| it.contains(&word.bits));
        let mut found = Vec::new();
        let parameters = (0..function.params.len() as u32).map(Value::Param);
        let locals =
            function.instructions().filter(|(_, data)| data.as_alloca().is_some()).map(|(inst, _)| inst.into());
        for value in parameters.chain(locals) {
            let Some(variable) = module.origins[function.value_origin(value)].variable else { continue };
            let Some(&register) = body.homes.get(&value).and_then(|&at| registers.get(at as usize)) else { continue };
            let words = match (value, &info.variables[variable]) {
                // A coroutine makes no copy of `this`, and reads it from its argument.
                (_, data) if data.name.as_deref() == Some("this") => self.this(callee, registers).into_iter().collect(),
                (Value::Param(_), data) => info.pointee(data.ty).map(|_| register).into_iter().collect(),
                _ => self.words(register, SEARCHED_BYTES),
            };
            let is_direct = words.iter().any(is_dead);
            let object = info.pointee(info.variables[variable].ty).zip(words.first());
            let field = object.and_then(|(class, object)| {
                info.fields(class).into_iter().find(|field| {
                    let (start, size) = (object.plus(field.offset / 8), info.size_of(field.ty).unwrap_or(0));
                    match is_direct {
                        true => pointer.bits.wrapping_sub(start.bits) < size,
                        false => self.words(start, size).iter().any(is_dead),
                    }
                })
            });
            if is_direct || field.is_some() {
                let (coroutine, field) = (function.name().clone(), field.map(|field| (field.name, field.ty)));
                found.push(Holder { coroutine, called_at, is_older_than_death, variable, is_direct, field });
            }
        }
        found
    }

    /// The pointer-sized words of a live object, as far as these bytes and its allocation reach.
    pub(super) fn words(&self, start: Cell, bytes: u64) -> Vec<Cell> {
        let offsets = (0..bytes.min(SEARCHED_BYTES)).step_by(self.program.pointer_bytes() as usize);
        offsets.map_while(|offset| self.pointer_at(start.plus(offset))).collect()
    }
}
