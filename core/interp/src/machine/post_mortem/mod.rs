//! The facts about a run that has stopped: which object was used, where it was made and where it died, and how the
//! pointer got there.
//!
//! An ordinary run keeps no history, and so pays nothing for this. It notes only the [`Cause`] of its stop. But a run
//! is deterministic, so a post-mortem runs the program again and watches the one object that matters.
//!
//! The facts are about coroutines that are not split, and so are of most use for the input.

mod dangling;
mod deadlock;
mod facts;
mod handle;
mod replay;
mod unfinished;

pub use deadlock::thread_name;
pub use facts::*;
pub use replay::LONGEST_RUN;

use super::{Activation, Call, Machine};
use crate::cell::Cell;
use crate::memory::{Allocation, Kind, NEAR_NULL, State};
use crate::program::Callee;
use crate::stop::Cause;
use coroscope_ir::debug_info::Scope;
use coroscope_ir::{Intrinsic, Module, Value};
use rustc_hash::FxHashSet;

impl Machine {
    /// The module that is run, with the runtime linked in.
    pub fn module(&self) -> &Module {
        &self.program.module
    }

    /// Whether a coroutine that is not split is on the stack.
    pub fn is_in_coroutine(&self) -> bool {
        self.activations().any(|activation| activation.coroutine.is_some())
    }

    /// What is known of the fault at which the run stopped. This may take several times as long as the run did.
    pub fn post_mortem(&self) -> Fault {
        let fault = match self.cause {
            Cause::Pointer { pointer, attempt, bytes, align } => self.pointer_fault(pointer, attempt, bytes, align),
            Cause::Handle(frame) => self.stale_handle(frame, self.handle_use().unwrap_or(Use::Resume), true),
            Cause::FrameMemory(frame) => self.frame_alignment(frame).map(Fault::FrameAlignment),
            Cause::FullStack => Some(Fault::FullStack(self.nesting())),
            Cause::Deadlock => Some(Fault::Deadlock(self.blocked_threads())),
            Cause::NoReturn => Some(Fault::NoReturn(self.last_statement())),
            Cause::Unset(ref what) => Some(Fault::Unset(what.clone())),
            Cause::Unreachable => Some(Fault::Unreachable),
            Cause::Broken(attribute) => Some(Fault::Broken(attribute)),
            Cause::BadAddress(facts) => Some(Fault::BadAddress(facts)),
            Cause::Other => None,
        };
        fault.unwrap_or(Fault::Other)
    }

    fn pointer_fault(&self, pointer: Cell, attempt: Use, bytes: u64, align: u64) -> Option<Fault> {
        let attempt = self.handle_use().unwrap_or(attempt);
        let allocation = self.memory.tagged(pointer).map(|slot| &self.memory[slot]);
        if allocation.is_none() && pointer.bits < NEAR_NULL {
            return Some(Fault::Pointer(attempt, Flaw::Null, None));
        }
        if let Some(fault) = self.stale_handle(pointer, attempt, false).or_else(|| self.dangling(pointer, attempt)) {
            return Some(fault);
        }
        let flaw = match allocation {
            None if crate::memory::has_tag(pointer.tag) => return None,
            None => Flaw::Wild,
            Some(allocation) if allocation.state != State::Live => return None,
            Some(_) if attempt == Use::Free => Flaw::NotFreeable,
            Some(allocation) if !allocation.holds(pointer.bits, bytes) => {
                Flaw::OutOfBounds { offset: pointer.bits.wrapping_sub(allocation.base) as i64 }
            }
            Some(_) if !pointer.bits.is_multiple_of(align) => Flaw::Misaligned,
            Some(_) => Flaw::ReadOnly,
        };
        Some(Fault::Pointer(attempt, flaw, allocation.map(Object::of)))
    }

    /// What the instruction at which the run stopped does with a handle, if it takes one.
    fn handle_use(&self) -> Option<Use> {
        let starts = &self.program.body(self.top.callee).starts[..self.top.next as usize];
        let inst = starts.iter().rev().find_map(|start| start.expand())?;
        match self.program.function(self.top.callee)[inst].intrinsic()? {
            Intrinsic::CoroResume | Intrinsic::CoroAwaitSuspendHandle => Some(Use::Resume),
            Intrinsic::CoroDestroy => Some(Use::Destroy),
            Intrinsic::CoroDone => Some(Use::AskIfDone),
            _ => None,
        }
    }

    fn frame_alignment(&self, frame: Cell) -> Option<FrameAlignment> {
        let (program, callee) = (&self.program, self.top.callee);
        let (function, layout) = (program.function(callee), program.body(callee).coroutine.as_ref()?.frame);
        self.memory.peek_bytes(frame, layout.size)?;
        let slots = &program.replay.frames.get(&program.targets[callee as usize].symbol)?.1.slots;
        let locals = function.instructions().filter(|(_, data)| {
            data.as_alloca().is_some_and(|local| local.align >= layout.align)
                && slots.iter().any(|slot| slot.origin == data.origin)
        });
        let is_size = |&arg: &Value| function.definition(arg).is_some_and(|data| data.is(Intrinsic::CoroSize));
        let mut sized = function.instructions().filter(|(_, data)| data.args.iter().any(is_size));
        let allocator = sized.find_map(|(_, data)| data.callee());
        Some(FrameAlignment {
            needed: layout.align,
            given: 1 << frame.bits.trailing_zeros().min(32),
            locals: locals.map(|(_, data)| data.origin).collect(),
            allocator: allocator.and_then(|it| program.module.function_at(it)).map(|it| it.name().clone()),
        })
        .filter(|facts| facts.given < facts.needed)
    }

    fn nesting(&self) -> Nesting {
        let resumed = || self.activations().filter(|it| it.is_resumed).filter_map(|it| it.coroutine);
        let (resumes, distinct) = (resumed().count(), resumed().collect::<FxHashSet<_>>().len());
        Nesting { depth: self.callers.len(), resumes, has_repeats: distinct < resumes }
    }

    /// Innermost first.
    fn activations(&self) -> impl Iterator<Item = &Activation> {
        std::iter::once(&self.top).chain(self.callers.iter().rev())
    }

    fn subprogram(&self, callee: Callee) -> Option<Scope> {
        self.module().debug_info.subprograms.get(self.program.function(callee).name()).copied()
    }

    /// The object whose member function an activation is.
    fn this(&self, callee: Callee, registers: &[Cell]) -> Option<Cell> {
        let function = self.program.function(callee);
        let this = (0..function.params.len() as u32).map(Value::Param).find(|&it| function.value_name(it) == "this")?;
        registers.get(*self.program.body(callee).homes.get(&this)? as usize).copied()
    }

    fn is_destructor(&self, callee: Callee) -> bool {
        let bare_name = self.subprogram(callee).and_then(|scope| self.module().debug_info.bare_name(scope));
        let demangled = || coroscope_llvm::demangle(self.program.function(callee).name());
        bare_name.map_or_else(|| demangled().is_some_and(|it| it.contains("::~")), |it| it.starts_with('~'))
    }

    fn calls(&self) -> Vec<Call> {
        self.stack().collect()
    }
}

impl Object {
    fn of(allocation: &Allocation) -> Object {
        let storage = match allocation.kind {
            Kind::Variable | Kind::Constant => Storage::Static,
            Kind::Local | Kind::CoroutineLocal | Kind::ElidedFrame => Storage::Local,
            Kind::Heap => Storage::Heap,
        };
        Object { storage, origin: allocation.born, size: allocation.size }
    }
}
