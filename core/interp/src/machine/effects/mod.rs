//! Checks what attributes promise about memory: `memory`, `nofree`, and those of pointer parameters.
//!
//! A call that makes such promises has a [`Scope`], from its entry until it returns or unwinds. A tail call is part of
//! its caller's scope. The scope borrows each pointer argument that a promise is about (see `memory/loans.rs`).
//! This file opens scopes, `access.rs` holds each access against them, and `close.rs` ends them. The rules
//! themselves are in `limit.rs`, `pointer.rs` and `bytes.rs`.
//!
//! The scope of a coroutine that is not split lasts for its whole life, but is set aside while it is suspended.

mod access;
mod bytes;
mod close;
mod limit;
mod pointer;

pub(super) use close::Exit;

use super::{Id, Machine};
use crate::cell::Cell;
use crate::code::Body;
use crate::effects::{CallEffects, EffectStep, PointerEffects};
use crate::memory::{LoanId, Shadow, Standing};
use crate::program::Program;
use crate::stop::Stop;
use coroscope_ir::{Access, Intrinsic, MemoryKind, Name};
use std::rc::Rc;

/// How many loans of one allocation may follow its bytes at once. Each of them is asked about every access.
const MOST_WATCHERS: usize = 16;

#[derive(Clone, Debug)]
pub(super) struct Scope {
    effects: Rc<CallEffects>,
    /// How many callers its activation has.
    depth: usize,
    /// The number of the first allocation that was made during the call. Nothing is promised of those.
    first_allocation: u64,
    loans: Vec<LoanId>,
    /// Whether its `memory` and `nofree` are checked.
    is_limit: bool,
    /// What it has written of the memory that it may only write.
    shadow: Shadow,
    coroutine: Option<Id>,
    is_resumed: bool,
}

/// The open scopes of one thread, outermost first.
#[derive(Clone, Debug, Default)]
pub(super) struct Scopes {
    open: Vec<Scope>,
    /// The positions of those that are limits.
    limits: Vec<usize>,
    /// Whether some limit must be told of reads, and of writes.
    watches: [bool; 2],
}

impl Scopes {
    fn push(&mut self, scope: Scope) {
        let is_limit = scope.is_limit;
        self.open.push(scope);
        if is_limit {
            self.limits.push(self.open.len() - 1);
            self.summarise();
        }
    }

    /// The innermost scope, if its activation has at least so many callers.
    fn pop(&mut self, depth: usize) -> Option<Scope> {
        let scope = self.open.pop_if(|scope| scope.depth >= depth)?;
        if scope.is_limit {
            self.limits.pop();
            self.summarise();
        }
        Some(scope)
    }

    fn limits(&self) -> impl DoubleEndedIterator<Item = &Scope> {
        self.limits.iter().map(|&index| &self.open[index])
    }

    fn summarise(&mut self) {
        let allowed = || {
            let kinds = [MemoryKind::Argument, MemoryKind::Other];
            self.limits().flat_map(move |scope| kinds.map(|kind| scope.effects.allowed.on(kind)))
        };
        let watches = [!allowed().all(|it| it.reads()), !allowed().all(|it| it == Access::ReadWrite)];
        self.watches = watches;
    }
}

impl Machine {
    pub(super) fn effect_step(&mut self, body: &Body, step: &EffectStep) -> Result<(), Stop> {
        match *step {
            EffectStep::Open(ref effects) => self.open_scope(effects),
            EffectStep::OrderedStore { address, bytes } => self.ordered_store(self.get(body, address), bytes.into())?,
            EffectStep::Transfer { ref effects, intrinsic, operands } => {
                self.gather(body, operands.into_iter());
                self.within_scope(effects, &|machine| {
                    let [to, from, bytes] = [0, 1, 2].map(|index| machine.passing[index]);
                    match intrinsic {
                        Intrinsic::Memset => machine.fill(to, from, bytes),
                        _ => machine.copy(to, from, bytes, intrinsic == Intrinsic::Memmove),
                    }
                })?;
            }
            EffectStep::Lapse => self.lapse_scopes(),
        }
        Ok(())
    }

    /// For the activation that has just been entered, whose first registers are its arguments.
    pub(super) fn open_scope(&mut self, effects: &Rc<CallEffects>) {
        let (depth, coroutine) = (self.callers.len(), self.top.coroutine);
        let is_same = |scope: &Scope| Rc::ptr_eq(&scope.effects, effects);
        // A loop of tail calls must not pile scopes up, nor a recursion limits: the outermost stands for the others.
        if self.scopes.open.iter().rev().take_while(|scope| scope.depth == depth).any(is_same) {
            return;
        }
        let is_limit = effects.is_limit() && !self.scopes.limits().any(is_same);
        let scope = self.new_scope(effects, is_limit, |machine| &mut machine.top.registers);
        // The copies of `byval` arguments are made already, and are the call's own too.
        let (locals, first) = self.own_locals();
        let first_allocation =
            locals.get(first).copied().map_or(scope.first_allocation, |copy| self.memory[copy].number);
        self.scopes.push(Scope { first_allocation, coroutine, ..scope });
    }

    /// For a call that has no activation and no result, whose arguments are being passed.
    pub(super) fn within_scope(
        &mut self,
        effects: &Rc<CallEffects>,
        call: &dyn Fn(&mut Machine) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let scope = self.new_scope(effects, effects.is_limit(), |machine| &mut machine.passing);
        self.scopes.push(scope);
        call(self)?;
        self.passing.clear();
        let scope = self.scopes.pop(self.callers.len()).expect("it has just been pushed");
        self.close(scope, Exit::Return { is_constant: false })
    }

    /// Replaces the pointers among the `arguments` by borrowed ones.
    fn new_scope(
        &mut self,
        effects: &Rc<CallEffects>,
        mut is_limit: bool,
        arguments: fn(&mut Machine) -> &mut Vec<Cell>,
    ) -> Scope {
        if self.memory.is_sweep_due(self.stacked_registers + self.coroutines.saved_registers()) {
            self.sweep_loans();
        }
        let mut loans = Vec::new();
        for pointer in &effects.pointers {
            let Some(&argument) = arguments(self).get(pointer.cell as usize).filter(|it| it.unset == 0) else {
                continue;
            };
            let is_needed = is_limit || !effects.result.is_empty();
            match self.borrow(argument, pointer, is_needed) {
                Borrowed::As(id) => {
                    arguments(self)[pointer.cell as usize] = argument.with_tag(id);
                    loans.push(id);
                }
                Borrowed::Needless => {}
                Borrowed::Refused => is_limit = false,
            }
        }
        Scope {
            effects: Rc::clone(effects),
            depth: self.callers.len(),
            first_allocation: self.memory.allocated,
            loans,
            is_limit,
            shadow: Shadow::default(),
            coroutine: None,
            is_resumed: false,
        }
    }

    fn borrow(&mut self, argument: Cell, effects: &Rc<PointerEffects>, is_needed: bool) -> Borrowed {
        let is_address = argument.bits >= crate::memory::NEAR_NULL && self.program.callee_at(argument).is_none();
        let Some(slot) = is_address.then(|| self.memory.find(argument)).flatten() else { return Borrowed::Needless };
        let watches = effects.restricts_bytes && self.memory[slot].watchers.len() < MOST_WATCHERS;
        let is_repeated = (self.memory.loans.chain(argument.tag as u32))
            .any(|loan| loan.standing == Standing::Open && Rc::ptr_eq(&loan.effects, effects));
        if !(is_needed || watches || effects.restricts_pointer && !is_repeated) {
            return Borrowed::Needless;
        }
        self.memory.lend(argument, slot, effects, watches).map_or(Borrowed::Refused, Borrowed::As)
    }

    /// Takes a coroutine's scopes up again, in the activation that has just been entered.
    pub(super) fn resume_scopes(&mut self, id: Id) {
        if self.paused_scopes.is_empty() {
            return;
        }
        for scope in self.paused_scopes.remove(&id).into_iter().flatten().rev() {
            scope.loans.iter().for_each(|&loan| self.memory.loans[loan].standing = Standing::Open);
            self.scopes.push(Scope { depth: self.callers.len(), is_resumed: true, ..scope });
        }
    }

    #[cold]
    fn sweep_loans(&mut self) {
        let stacks = self.live_threads().into_iter().map(|thread| self.stack_of(thread));
        let activations = stacks.flat_map(|(top, callers)| callers.iter().chain([top]));
        let mut roots: Vec<Cell> = vec![self.exception];
        let registers = activations.map(|it| &it.registers).chain(self.coroutines.all().map(|(_, it)| &it.registers));
        roots.extend(registers.flatten().filter(|cell| cell.tag != 0));
        roots.extend(self.coroutines.all().filter_map(|(_, instance)| instance.frame));
        self.memory.sweep(&roots);
    }
}

/// "`@f`", for a message.
fn borrower(program: &Program, function: &Option<Name>) -> String {
    function.as_ref().map_or("the callee".into(), |name| format!("`{}`", coroscope_llvm::label(&program.module, name)))
}

/// "`%p` of `@f`", for a message.
fn parameter(program: &Program, effects: &PointerEffects) -> String {
    format!("{} of {}", effects.name, borrower(program, &effects.function))
}

enum Borrowed {
    As(LoanId),
    Needless,
    /// At a limit of the interpreter.
    Refused,
}
