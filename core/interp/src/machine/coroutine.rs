//! Coroutines that are not split.
//!
//! Each call of one makes an instance, which keeps its registers and locals between activations, and which is
//! found by its frame's address. The frame itself is real memory, but holds only what others may read: under the
//! switch ABI, the two function pointers and the promise.
//!
//! A coroutine can be resumed from its `coro.save` on, while the activation that saved it is still running, perhaps
//! on another thread. The new activation then starts from a copy of that one's registers.

use super::call::Entry;
use super::instance::{Id, Progress};
use super::{Activation, EventKind, Machine};
use crate::cell::Cell;
use crate::code::{Body, CoroStep, Coroutine, Reg};
use crate::memory::{Access, Kind};
use crate::program::{Callee, Entrance, Program, Role};
use crate::replay::{ByCall, Elision};
use crate::stop::{Cause, Stop};
use coroscope_ir::analysis::Abi;
use coroscope_ir::diag::Code;
use coroscope_ir::frame::Home;
use coroscope_ir::{Name, Origin};

/// The most registers that all coroutines together may keep.
const SAVED_REGISTERS: usize = 1 << 25;

/// `calls` is innermost first, and `chain` outermost first. A function in the middle of the chain may be inlined
/// already, and then its call is missing.
fn ends_with(mut calls: impl Iterator<Item = Origin>, mut chain: &[Origin]) -> bool {
    while !chain.is_empty() {
        let Some(position) = calls.next().and_then(|call| chain.iter().rposition(|&known| known == call)) else {
            return false;
        };
        chain = &chain[..position];
    }
    true
}

fn invalid(frame: Cell, message: &str) -> Stop {
    Stop::undefined(Code::InvalidResume, message).because(Cause::Handle(frame))
}

impl Machine {
    pub(super) fn coroutine_step(&mut self, program: &Program, body: &Body, step: &CoroStep) -> Result<(), Stop> {
        let own = self.top.coroutine.zip(body.coroutine.as_ref());
        match (step, own) {
            (&CoroStep::Subfunction { to, handle, which }, _) => {
                let function = self.subfunction(program, self.get(body, handle), which)?;
                self.set(to, function);
            }
            (CoroStep::Alloc { to, coroutine, inlined }, _) => {
                self.set(*to, Cell::known((!self.is_elided(program, coroutine, inlined)).into()));
            }
            (&CoroStep::Elide { to, memory, layout }, _) => {
                let mut frame = self.get(body, memory);
                if frame.bits | frame.unset == 0 && !program.replay.elisions.is_empty() {
                    let slot = self.memory.allocate(Kind::ElidedFrame, layout.size, layout.align, self.place());
                    frame = self.memory[slot.ok_or_else(Stop::full_stack)?].pointer();
                }
                self.set(to, frame);
            }
            (&CoroStep::Free { to, frame }, _) => self.free_frame(body, to, self.get(body, frame))?,
            (&CoroStep::InRamp { to }, _) => self.set(to, Cell::known((!self.top.is_resumed).into())),
            (&CoroStep::Continue { context, arguments }, _) => {
                let Role::Entrance(function, entrance) = program.targets[self.top.callee as usize].role else {
                    unreachable!("only an entrance continues a coroutine")
                };
                self.gather(body, std::iter::once(context).chain(arguments.first..arguments.first + arguments.cells));
                let entry = self.prepare_entry(self.top.link, true);
                self.reenter(program, function, entrance, entry)?;
            }
            (CoroStep::HandOver, _) => self.hand_over(),
            (_, None) => unreachable!("only a coroutine has the other steps"),
            (&CoroStep::HasUnwound { to }, Some((id, _))) => {
                self.set(to, Cell::known(self.coroutines[id].has_unwound.into()));
            }
            (&CoroStep::Begin { frame }, Some((id, coroutine))) => self.begin(id, coroutine, self.get(body, frame))?,
            (&CoroStep::Save(index), Some((id, coroutine))) => self.save(id, coroutine, index)?,
            (CoroStep::Returns, Some((id, _))) => self.coroutines[id].has_returned = true,
            (CoroStep::Finishes, Some((id, _))) if self.coroutines[id].has_returned => {}
            (CoroStep::Finishes, _) => {
                let message = "this coroutine flows off its end without a `co_return`";
                return Err(Stop::undefined(Code::UndefinedOperation, message).because(Cause::NoReturn));
            }
            (CoroStep::End | CoroStep::UnwindingEnd, Some((id, coroutine))) if coroutine.abi != Abi::Switch => {
                self.coroutines[id].progress = Progress::Ended;
            }
            (CoroStep::End, Some((id, _))) => {
                let (position, instance) = (self.position(), &mut self.coroutines[id]);
                if instance.progress == Progress::Running && instance.holder == Some(position) {
                    instance.progress = Progress::Ended;
                }
            }
            (CoroStep::UnwindingEnd, Some((id, coroutine))) => {
                let instance = &mut self.coroutines[id];
                if let Some(frame) = instance.frame.filter(|_| !instance.has_freed) {
                    (instance.has_unwound, instance.progress) = (true, Progress::Suspended);
                    instance.suspend = coroutine.final_suspend.or(instance.suspend);
                    self.memory.store(frame, program.pointer_bytes(), 1, Cell::ZERO)?;
                }
            }
        }
        Ok(())
    }

    fn subfunction(&mut self, program: &Program, handle: Cell, which: u64) -> Result<Cell, Stop> {
        let word = program.pointer_bytes();
        self.memory.locate(handle, 2 * word, 1, Access::Handle)?;
        let function = self.memory.load(handle.plus(which.wrapping_mul(word)), word, 1)?;
        if which != 0 || function.bits | function.unset != 0 {
            return Ok(function);
        }
        let stop = invalid(handle, "this resumes a coroutine that has finished: it stands at its final suspend")
            .help("test `coro.done` first; a finished coroutine can only be destroyed");
        let found = self.coroutines.by_frame.range((handle.bits, 0)..=(handle.bits, Callee::MAX)).next();
        let suspend = found.and_then(|(&(_, function), &id)| {
            let coroutine = program.body(function).coroutine.as_ref()?;
            Some(coroutine.suspends[self.coroutines[id].suspend? as usize].origin)
        });
        Err(stop.label(suspend.unwrap_or_default(), "its final suspend"))
    }

    /// Whether the calls that led here end as an elision's do. `inlined` are those within this function.
    fn is_elided(&self, program: &Program, coroutine: &Name, inlined: &[Origin]) -> bool {
        let on_stack = self.callers.iter().rev().map(|caller| self.origin_of(caller, false));
        let calls = inlined.iter().rev().copied().chain(on_stack);
        let longest_match = |elisions: &[Elision], by_call: &ByCall| {
            let under = |call| by_call.get(&(coroutine.clone(), call)).into_iter().flatten();
            let chains = under(None).chain(under(calls.clone().next())).map(|&index| &elisions[index].calls);
            chains.filter(|chain| ends_with(calls.clone(), chain)).map(Vec::len).max()
        };
        let elided = longest_match(&program.replay.elisions, &program.elisions_by_call);
        elided.is_some() && elided >= longest_match(&program.replay.refusals, &program.refusals_by_call)
    }

    fn begin(&mut self, id: Id, coroutine: &Coroutine, frame: Cell) -> Result<(), Stop> {
        if coroutine.frame.size > 0 {
            let help = "the frame is set up here: its memory needs the frame's whole size and alignment";
            let (slot, _) = self
                .memory
                .locate(frame, coroutine.frame.size, coroutine.frame.align, Access::Write)
                .map_err(|stop| stop.help(help).because(Cause::FrameMemory(frame)))?;
            self.memory.mark_as_frame(slot);
        } else if let Some(slot) = self.memory.tagged(frame) {
            self.memory.mark_as_frame(slot);
        }
        let key = (frame.bits, self.top.callee);
        if let Some(&earlier) = self.coroutines.by_frame.get(&key) {
            self.evict(earlier, self.place());
        }
        self.coroutines.by_frame.insert(key, id);
        self.coroutines[id].frame = Some(frame);
        if coroutine.abi == Abi::Switch {
            let word = self.program.pointer_bytes();
            self.memory.store(frame, word, 1, Program::address_of(self.top.callee + 1))?;
            self.memory.store(frame.plus(word), word, 1, Program::address_of(self.top.callee + 2))?;
        }
        let Some(promise) = coroutine.promise else { return Ok(()) };
        // The promise moves into the frame, and the pointers that were taken to it follow.
        let (old, new) = (self.top.registers[promise.alloca as usize], frame.plus(promise.offset));
        self.coroutines[id].promise = old;
        if self.memory.tagged(old).is_some() {
            self.memory.copy(new, old, promise.size)?;
            let aliases = self.top.registers.iter_mut().filter(|alias| alias.tag as u32 == old.tag as u32);
            aliases.for_each(|alias| *alias = new.plus(alias.bits.wrapping_sub(old.bits)));
        }
        Ok(())
    }

    fn save(&mut self, id: Id, coroutine: &Coroutine, index: u32) -> Result<(), Stop> {
        if self.coroutines.saved_registers() > SAVED_REGISTERS {
            return Err(Stop::unsupported("more coroutines are suspended at once than the interpreter can keep"));
        }
        let (position, instance) = (self.position(), &mut self.coroutines[id]);
        (instance.suspend, instance.progress, instance.holder) = (Some(index), Progress::Suspended, Some(position));
        let Some(frame) = instance.frame else {
            let freed_at = instance.freed_at;
            return freed_at.map_or(Ok(()), |at| {
                Err(Stop::undefined(Code::UseAfterFree, "this suspends a coroutine whose frame was freed")
                    .label(at, "freed here"))
            });
        };
        self.tally.suspends += 1;
        self.coroutines.last_suspended = Some(id);
        self.note(|| EventKind::Suspend { frame: frame.bits });
        if coroutine.suspends[index as usize].is_final {
            self.memory.store(frame, self.program.pointer_bytes(), 1, Cell::ZERO)?;
        }
        Ok(())
    }

    fn free_frame(&mut self, body: &Body, to: Reg, frame: Cell) -> Result<(), Stop> {
        let elided = self.memory.tagged(frame).filter(|&slot| self.memory[slot].kind == Kind::ElidedFrame);
        self.set(to, if elided.is_some() { Cell::ZERO } else { frame });
        let is_own = |&id: &Id| self.coroutines[id].frame.is_some_and(|own| own.bits == frame.bits);
        let Some(id) = self.top.coroutine.filter(is_own) else {
            // The coroutine is split. Nothing will free its elided frame, so that dies when this activation returns.
            self.locals.extend(elided.filter(|&slot| self.memory.give_up(slot)));
            return Ok(());
        };
        let instance = &mut self.coroutines[id];
        (instance.has_freed, instance.progress) = (true, Progress::Running);
        // Like any local, the promise lives until this activation returns.
        let local = instance.promise;
        let promise = body.coroutine.as_ref().and_then(|coroutine| coroutine.promise);
        if let Some(promise) = promise.filter(|_| self.memory.tagged(local).is_some()) {
            self.memory.copy(local, self.get(body, promise.alloca), promise.size)?;
            self.set(promise.alloca, local);
        }
        Ok(())
    }

    /// Starts an activation behind a suspend. The first thing passed is the handle, the buffer or the context.
    pub(super) fn reenter(
        &mut self,
        program: &Program,
        function: Callee,
        by: Entrance,
        entry: Entry,
    ) -> Result<(), Stop> {
        let body = program.body(function);
        let coroutine = body.coroutine.as_ref().ok_or_else(|| Stop::unsupported("this coroutine cannot be run"))?;
        let (id, frame, index) = self.suspended(coroutine, function, by)?;
        // Once it is split, the clone will write the frame through this pointer.
        if coroutine.frame.size > 0 {
            self.watch_write(frame, 1)?;
        }
        let frame = frame.bits;
        let registers = match self.coroutines[id].holder {
            Some(holder) => self.activation_at(holder).registers.clone(),
            None => self.coroutines.save(id, Vec::new()),
        };
        self.note(|| if by == Entrance::Destroy { EventKind::Destroy { frame } } else { EventKind::Resume { frame } });
        let suspend = coroutine.suspends[index as usize];
        let bit = 1 << index.min(63);
        if by == Entrance::Destroy && !suspend.is_final && self.coroutines[id].entered_at & bit == 0 {
            self.abandon(id);
        }
        let activation = Activation { callee: function, next: suspend.step, registers, ..Activation::default() };
        self.enter(Activation { coroutine: Some(id), is_resumed: true, ..activation }, entry)?;
        let (position, instance) = (self.position(), &mut self.coroutines[id]);
        (instance.progress, instance.holder) = (Progress::Running, Some(position));
        instance.activations += 1;
        instance.entered_at |= bit;
        self.resume_scopes(id);
        match by {
            Entrance::Resume | Entrance::Destroy => {
                self.set(suspend.arguments.first, Cell::known((by == Entrance::Destroy).into()));
            }
            Entrance::Retcon(_) | Entrance::Async(_) => self.receive(suspend.arguments, 1),
        }
        if let Some((param, cell)) = coroutine.error_slot {
            self.set(param, self.passing.get(cell).copied().unwrap_or(Cell::UNSET));
        }
        coroutine.outside_frame.iter().try_for_each(|&(local, origin)| self.alloca(body, local, origin))
    }

    /// The instance that is to be entered, its frame, and the suspend that it stands at.
    fn suspended(&mut self, coroutine: &Coroutine, function: Callee, by: Entrance) -> Result<(Id, Cell, u32), Stop> {
        let passed = self.passing.first().copied().unwrap_or(Cell::UNSET);
        let frame = match coroutine.home {
            Home::Own | Home::Buffer { .. } => passed,
            Home::Allocated { .. } => self.memory.load(passed, self.program.pointer_bytes(), 1)?,
            Home::Context { offset } => passed.plus(offset),
        };
        if coroutine.frame.size > 0 {
            self.memory.locate(frame, coroutine.frame.size, 1, Access::Handle)?;
        }
        let &id = self.coroutines.by_frame.get(&(frame.bits, function)).ok_or_else(|| {
            invalid(
                frame,
                "this memory holds no frame of the coroutine: it was destroyed, was moved, or never began there",
            )
        })?;
        let instance = &self.coroutines[id];
        let is_left = instance.progress == Progress::Running && instance.activations == 0;
        let problem = match (instance.suspend, by) {
            _ if instance.progress == Progress::Ended => "this carries on a coroutine that has finished",
            (Some(at), Entrance::Retcon(wanted) | Entrance::Async(wanted)) if at != wanted => {
                "this continuation is stale: the coroutine stands at another suspend"
            }
            (Some(at), Entrance::Resume) if coroutine.suspends[at as usize].is_final => {
                "this resumes a coroutine that has finished: it stands at its final suspend"
            }
            // One that was left without a `coro.end` stands where it stood last.
            (Some(at), _) if instance.progress == Progress::Suspended || is_left => return Ok((id, frame, at)),
            _ => "this carries on a coroutine that is running, and not suspended",
        };
        Err(invalid(frame, problem).label(instance.called_at, "it was started here"))
    }
}
