//! What a whole call may do to memory that is older than itself: `memory` and `nofree`.

use super::access::Attempt;
use super::{Scope, borrower};
use crate::machine::{Machine, Progress};
use crate::memory::{Allocation, Kind, State, Touch};
use crate::program::Program;
use crate::stop::Stop;
use coroscope_ir::AttrKind::*;
use coroscope_ir::{Access, MemoryKind, Origin};
use std::rc::Rc;

impl Scope {
    fn may_change_the_world(&self) -> bool {
        [MemoryKind::Inaccessible, MemoryKind::Other].iter().any(|&kind| self.effects.allowed.on(kind).writes())
    }
}

impl Machine {
    pub(super) fn check_limit(&mut self, index: usize, attempt: &mut Attempt) -> Result<(), Stop> {
        let (scope, allocation) = (&self.scopes.open[index], &self.memory[attempt.slot]);
        if allocation.number >= scope.first_allocation || allocation.kind == Kind::Constant {
            return Ok(());
        }
        let is_argument = scope.loans.iter().any(|&id| self.memory.loans.is_based_on(attempt.pointer, id));
        let is_librarys = allocation.kind == Kind::Variable && allocation.born == Origin::default();
        let (kinds, what): (&[_], _) = match () {
            () if is_argument => (&[MemoryKind::Argument], "memory through an argument"),
            () if is_librarys => {
                (&[MemoryKind::Other, MemoryKind::Inaccessible, MemoryKind::Errno], "the library's own state")
            }
            () if self.may_be_any(attempt) => (&[MemoryKind::Argument, MemoryKind::Other], "memory"),
            () if allocation.kind == Kind::Variable => (&[MemoryKind::Other], "a global variable"),
            () => (&[MemoryKind::Other], "memory that existed before its call"),
        };
        let may = |act: fn(Access) -> bool| kinds.iter().any(|&kind| act(scope.effects.allowed.on(kind)));
        let (may_read, may_write) = (may(Access::reads), may(Access::writes));
        // A library's promise is about what the program can see, which is not how our runtime keeps its books.
        let is_private = is_librarys
            && self.scopes.limits().next_back().is_some_and(|it| it.effects.is_library && it.effects.attrs.has(Memory));
        let is_unseen = is_private || is_librarys && self.is_bookkeeping();
        if may_read && (may_write || !attempt.is_write) || is_unseen || self.is_exempt(scope, allocation) {
            return Ok(());
        } else if !may_write {
            return Err(self.beyond_limit(scope, &format!("{} {what}", attempt.verb)));
        } else if attempt.is_write {
            self.scopes.open[index].shadow.add(&attempt.addresses, Touch::OWN_WRITE, Origin::default());
            return Ok(());
        }
        let (early, effects) = (scope.shadow.unwritten(&attempt.addresses), Rc::clone(&scope.effects));
        if let Some(memory) = effects.attrs.get(Memory).filter(|_| !early.is_empty()) {
            let why = |program: &Program| {
                format!("{} is `{memory}`, but it read {what}", borrower(program, &effects.function))
            };
            self.taint(attempt, early, memory, why);
        }
        Ok(())
    }

    pub(super) fn check_freed_block(&self, block: &Allocation) -> Result<(), Stop> {
        for scope in self.scopes.limits().rev().filter(|scope| block.number < scope.first_allocation) {
            if let Some(nofree) = scope.effects.attrs.get(NoFree).filter(|_| !self.is_exempt(scope, block)) {
                let function = borrower(&self.program, &scope.effects.function);
                let message = format!("{function} is `{nofree}`, but this frees memory that existed before its call");
                return Err(Stop::broken(nofree, message).label(block.born, "allocated here"));
            }
        }
        Ok(())
    }

    /// Output changes what lies outside the program, which LLVM counts as inaccessible memory.
    pub(in crate::machine) fn watch_output(&self) -> Result<(), Stop> {
        let broken = self.scopes.limits().rev().find(|scope| !scope.may_change_the_world() && !self.is_aside(scope));
        broken.map_or(Ok(()), |scope| Err(self.beyond_limit(scope, "writes output")))
    }

    /// So does an allocation that outlives the call: two calls must give two blocks.
    pub(super) fn check_returned_block(&self, scope: &Scope) -> Result<(), Stop> {
        let is_new = |block: &Allocation| {
            block.kind == Kind::Heap && block.state == State::Live && block.number >= scope.first_allocation
        };
        let mut blocks =
            self.passing.iter().filter_map(|&cell| self.memory.tagged(cell)).map(|slot| &self.memory[slot]);
        match blocks.find(|block| is_new(block) && !scope.may_change_the_world()) {
            Some(block) => {
                Err(self.beyond_limit(scope, "returns a new block of the heap").label(block.born, "allocated here"))
            }
            None => Ok(()),
        }
    }

    #[cold]
    fn beyond_limit(&self, scope: &Scope, act: &str) -> Stop {
        let memory = scope.effects.attrs.get(Memory).expect("only `memory` takes a right away");
        let function = borrower(&self.program, &scope.effects.function);
        Stop::broken(memory, format!("{function} is `{memory}`, but this {act}"))
    }

    /// Whether the library's state is used in a way that leaves it as it was. That holds for a throw and its catch. The
    /// C++ library also counts references to locales, and saves and restores `errno`, so in C++ only a function of C,
    /// such as `rand`, is held to account.
    fn is_bookkeeping(&self) -> bool {
        let functions = self.callers.iter().chain([&self.top]).rev().map(|it| self.program.function(it.callee));
        match functions.take_while(|it| it.header.origin == Origin::default()).last().map(|it| it.name()) {
            Some(entry) => entry.starts_with("__cxa_") || self.is_cpp() && entry.starts_with("_Z"),
            None => self.is_cpp(),
        }
    }

    /// Nothing is promised of a coroutine's own frame.
    fn is_exempt(&self, scope: &Scope, allocation: &Allocation) -> bool {
        let frame = scope.coroutine.and_then(|id| self.coroutines[id].frame);
        frame.is_some_and(|frame| allocation.holds(frame.bits, 0)) || self.is_aside(scope)
    }

    /// Whether a coroutine's frame is being allocated or freed, or another coroutine has been given control.
    fn is_aside(&self, scope: &Scope) -> bool {
        let Some(instance) = scope.coroutine.map(|id| &self.coroutines[id]) else { return false };
        let mut inner = self.callers.iter().chain([&self.top]).skip(scope.depth + 1);
        instance.frame.is_none()
            || instance.has_freed
            || instance.progress == Progress::Ended
            || inner.any(|it| it.is_resumed)
    }
}
