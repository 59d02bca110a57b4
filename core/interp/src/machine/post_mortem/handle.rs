//! The life of a coroutine whose handle was used when it should not have been, and the objects that own the handle.

use super::{CoroutineState, Fault, HandleOwner, Object, StaleHandle, Use};
use crate::cell::Cell;
use crate::code::{CoroStep, Step};
use crate::machine::{Id, Machine};
use crate::program::{Callee, Entrance, Role};

/// An owner's member function is among this many innermost activations: it calls one of the handle's.
const NEAR: usize = 3;

/// The times at which things happened to one coroutine.
struct Life {
    id: Id,
    function: Callee,
    frame: Cell,
    made: u64,
    destroyed: Option<u64>,
    freed: Option<u64>,
    finished: Option<u64>,
    final_suspend: Option<Callee>,
}

impl Machine {
    /// The facts about the coroutine that last had its frame at `pointer`. Unless the interpreter `is_refused` to
    /// enter it, there are none while it lives, since the fault is then about the memory.
    pub(super) fn stale_handle(&self, pointer: Cell, attempt: Use, is_refused: bool) -> Option<Fault> {
        let life = self.last_coroutine_at(pointer)?;
        let state = match life {
            Life { destroyed: Some(_), .. } => CoroutineState::Destroyed,
            Life { freed: Some(_), .. } => CoroutineState::FreedItself,
            _ if !is_refused => return None,
            _ if self.pointer_at(life.frame) == Some(Cell::ZERO) => CoroutineState::AtFinalSuspend,
            _ if self.coroutines.get(life.id)?.activations > 0 => CoroutineState::Running,
            _ => return None,
        };
        let then = life.destroyed.or(life.finished).or(life.freed).map(|time| self.at(time));
        let destroyer = then.as_ref().filter(|_| life.destroyed.is_some()).and_then(|then| then.owner_of(life.frame));
        let with_history = |(handle, owner): (Cell, HandleOwner)| {
            let time = self.last_filled(handle, life.frame);
            HandleOwner { filled: time.map(|time| (time, self.stack_at(Some(time)))), ..owner }
        };
        let name = |callee| self.program.function(callee).name().clone();
        Some(Fault::Handle(Box::new(StaleHandle {
            attempt,
            coroutine: name(life.function),
            state,
            made: self.stack_at(Some(life.made)),
            ended: then.map(|then| then.calls()).unwrap_or_default(),
            final_suspend: life.final_suspend.map(name),
            user: destroyer.as_ref().and_then(|_| self.owner_of(life.frame)).map(with_history),
            destroyer: destroyer.map(with_history),
        })))
    }

    fn last_coroutine_at(&self, pointer: Cell) -> Option<Life> {
        let (mut found, mut is_finishing) = (None::<Life>, false);
        self.replay(&mut |now| {
            let (body, step) = now.next_step();
            if let (&Step::Coroutine(CoroStep::Begin { frame }), Some((id, coroutine))) =
                (step, now.top.coroutine.zip(body.coroutine.as_ref()))
                && let frame = now.get(body, frame)
                && pointer.bits.wrapping_sub(frame.bits) < coroutine.frame.size
            {
                let (function, made) = (now.top.callee, now.work);
                let (destroyed, freed, finished, final_suspend) = Default::default();
                found = Some(Life { id, function, frame, made, destroyed, freed, finished, final_suspend });
            }
            // The last step is the fault, and did nothing.
            let Some(life) = found.as_mut().filter(|_| now.steps + 1 < self.steps) else { return };
            let is_running = now.top.coroutine == Some(life.id);
            let is_final = |index| body.coroutine.as_ref().is_some_and(|it| it.suspends[index as usize].is_final);
            match step {
                Step::Coroutine(CoroStep::Free { .. }) if is_running => life.freed = Some(now.work),
                Step::Coroutine(CoroStep::Finishes) if is_running => {
                    (life.finished, is_finishing) = (Some(now.work), true);
                }
                &Step::Coroutine(CoroStep::Save(index)) if is_running && is_final(index) => {
                    life.finished.get_or_insert(now.work);
                }
                Step::Call(call) => {
                    let callee = now.program.callee_at(now.get(body, call.callee));
                    if std::mem::take(&mut is_finishing) {
                        life.final_suspend = callee;
                    }
                    let role = callee.map(|callee| now.program.targets[callee as usize].role);
                    if matches!(role, Some(Role::Entrance(_, Entrance::Destroy)))
                        && call.arguments.first().is_some_and(|&it| now.get(body, it).bits == life.frame.bits)
                    {
                        life.destroyed = Some(now.work);
                    }
                }
                _ => {}
            }
        });
        found
    }

    /// The object that is using a handle now, and the address of its handle.
    fn owner_of(&self, frame: Cell) -> Option<(Cell, HandleOwner)> {
        let info = &self.module().debug_info;
        self.activations().take(NEAR).find_map(|activation| {
            let class = info.class_of(self.subprogram(activation.callee)?)?;
            let this = self.this(activation.callee, &activation.registers)?;
            let this = Some(this).filter(|_| info.std_name(class) != Some("coroutine_handle"))?;
            let index = self.words(this, info.size_of(class)?).iter().position(|word| word.bits == frame.bits)?;
            let handle = this.plus(index as u64 * self.program.pointer_bytes());
            let within = Object::of(&self.memory[self.memory.peek(this)?.0]);
            let is_in_destructor = self.is_destructor(activation.callee);
            Some((handle, HandleOwner { class, within, is_in_destructor, address: handle.bits, filled: None }))
        })
    }

    /// When the frame's address was last put into this handle.
    fn last_filled(&self, handle: Cell, frame: Cell) -> Option<u64> {
        let (mut filled, mut was_there, mut before) = (None, false, 0);
        self.replay(&mut |now| {
            let is_there = now.pointer_at(handle).is_some_and(|it| it.bits == frame.bits && it.unset == 0);
            if is_there && !was_there {
                filled = Some(before);
            }
            (was_there, before) = (is_there, now.work);
        });
        filled
    }
}
