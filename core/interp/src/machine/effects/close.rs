//! Ends the scopes of a call that returns or unwinds, and sets aside those of a coroutine that suspends.

use super::{Scope, borrower};
use crate::machine::{Id, Machine};
use crate::memory::Standing;
use crate::stop::Stop;
use coroscope_ir::AttrKind::NoAlias;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::machine) enum Exit {
    /// The result is in [`Machine::passing`]. It is a constant if the instruction names it.
    Return {
        is_constant: bool,
    },
    Unwind,
}

impl Machine {
    /// For the activation that is about to be left.
    #[inline]
    pub(in crate::machine) fn close_scopes(&mut self, exit: Exit) -> Result<(), Stop> {
        while let Some(scope) = self.scopes.pop(self.callers.len()) {
            self.close(scope, exit)?;
        }
        Ok(())
    }

    /// For a coroutine that hands control to another by a tail call. Its caller's scopes go on.
    pub(in crate::machine) fn pause_scopes(&mut self) {
        if self.top.coroutine.is_none() {
            return;
        }
        let left: Vec<_> = std::iter::from_fn(|| self.scopes.pop(self.callers.len())).collect();
        let (own, others): (Vec<_>, Vec<_>) = left.into_iter().partition(|scope| scope.coroutine.is_some());
        own.into_iter().for_each(|scope| self.pause(scope));
        others.into_iter().rev().for_each(|scope| self.scopes.push(scope));
    }

    /// For a coroutine whose life is over.
    pub(in crate::machine) fn end_paused_scopes(&mut self, id: Id) {
        let scopes = self.paused_scopes.remove(&id).into_iter().flatten();
        scopes.flat_map(|scope| scope.loans).for_each(|loan| self.memory.end_loan(loan));
    }

    /// Drops this thread's scopes with no check. The calls never end, so their pointers stay good.
    pub(in crate::machine) fn lapse_scopes(&mut self) {
        while let Some(scope) = self.scopes.pop(0) {
            scope.loans.iter().for_each(|&loan| self.memory.loans[loan].standing = Standing::Paused);
        }
    }

    #[inline(never)]
    pub(super) fn close(&mut self, scope: Scope, exit: Exit) -> Result<(), Stop> {
        for &id in scope.loans.iter().filter(|_| !scope.is_resumed) {
            self.spoil_dead_bytes(id, exit, scope.coroutine.is_some());
        }
        if scope.coroutine.is_some() {
            self.pause(scope);
            return Ok(());
        }
        if let Exit::Return { is_constant } = exit {
            self.require_fresh_result(&scope, is_constant)?;
            // In C++, a function that returns a new `std::unique_ptr` is commonly called `pure`.
            if scope.is_limit && !self.is_cpp() {
                self.check_returned_block(&scope)?;
            }
        }
        for &id in &scope.loans {
            self.require_uncaptured(id, exit)?;
            self.memory.end_loan(id);
        }
        Ok(())
    }

    fn pause(&mut self, scope: Scope) {
        for &id in &scope.loans {
            let loan = &mut self.memory.loans[id];
            // Others may use the memory from the first suspend on.
            (loan.standing, loan.is_exclusive) = (Standing::Paused, false);
        }
        self.paused_scopes.entry(scope.coroutine.expect("only a coroutine pauses")).or_default().push(scope);
    }

    /// A `noalias` result is new memory. It is surely not if it is an argument, or the address of a global.
    fn require_fresh_result(&self, scope: &Scope, is_constant: bool) -> Result<(), Stop> {
        let Some((noalias, &result)) = scope.effects.result.get(NoAlias).zip(self.passing.first()) else {
            return Ok(());
        };
        let mut arguments = scope.loans.iter().map(|&id| &self.memory.loans[id]);
        let what = match arguments.find(|loan| loan.address == result.bits) {
            Some(loan) => loan.effects.name.as_str(),
            None if is_constant && self.memory.tagged(result).is_some() => "the address of a global",
            None => return Ok(()),
        };
        let function = borrower(&self.program, &scope.effects.function);
        Err(Stop::broken(
            noalias,
            format!("this returns {what}, but the result of {function} is `{noalias}`, and so new memory"),
        ))
    }
}
