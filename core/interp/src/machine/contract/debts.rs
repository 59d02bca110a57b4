//! What is promised of a call's end is a *debt* from the call on. A thread has a stack of them, beside its calls.
//!
//! A tail call leaves the debts of the activation that it replaces, so the last callee of a chain settles them all.
//! Each activation of a coroutine that is not split has the debts of the call that entered it.

use super::values::pointer_in;
use crate::cell::Cell;
use crate::code::Link;
use crate::contract::{Clause, Terms};
use crate::machine::Machine;
use crate::program::{Callee, Primitive, Role};
use crate::stop::Stop;
use coroscope_ir::AttrKind::{self, *};
use coroscope_ir::Origin;
use coroscope_ir::analysis::Abi;
use coroscope_ir::diag::count;
use std::rc::Rc;

#[derive(Clone)]
pub(in crate::machine) struct Debt {
    /// How many callers the activation has that owes it.
    depth: usize,
    callee: Callee,
    terms: Rc<Terms>,
    /// The call's arguments, if a clause speaks of them.
    arguments: Vec<Cell>,
    /// Whether the callee is a coroutine that has handed control to another, for whose deeds it does not answer.
    has_handed_over: bool,
}

impl Debt {
    /// Unless it is no longer the callee that runs.
    fn clause(&self, kind: AttrKind) -> Option<&Clause> {
        self.terms.clause(kind).filter(|_| !self.has_handed_over)
    }
}

impl Machine {
    /// For a call that is about to be made.
    #[inline]
    pub(super) fn owe(&mut self, terms: &Rc<Terms>, callee: Callee, is_tail: bool) {
        let (callee, replaces) = match self.program.targets[callee as usize].role {
            Role::Entrance(coroutine, _) if terms.is_norecurse => (coroutine, is_tail),
            Role::Primitive(Primitive::Allocate | Primitive::Free | Primitive::Size) => (callee, false),
            // The others may come back in another thread, or not at all.
            Role::Primitive(_) => return,
            _ => (callee, is_tail),
        };
        let arguments = if terms.keeps_arguments { self.passing.clone() } else { Vec::new() };
        let depth = self.callers.len() + usize::from(!replaces);
        let debt = Debt { depth, callee, terms: Rc::clone(terms), arguments, has_handed_over: false };
        if replaces && self.is_owed_already(&debt) {
            return;
        }
        if terms.is_norecurse {
            self.unrepeatable.resize(self.program.targets.len(), 0);
            self.unrepeatable[callee as usize] += 1;
        }
        self.debts.push(debt);
    }

    /// An endless chain of tail calls must not pile up debts. One is enough for each set of terms. If those speak of
    /// arguments it takes two, as one result cannot be both of two `returned` arguments that differ.
    fn is_owed_already(&mut self, new: &Debt) -> bool {
        while self.debts.last().is_some_and(|debt| debt.depth == new.depth && debt.has_handed_over) {
            self.drop_debt();
        }
        let is_personal = new.terms.is_norecurse;
        let chain = self.debts.iter().rev().take_while(|debt| debt.depth == new.depth);
        let mut alike = chain.filter(|it| (it.callee == new.callee || !is_personal) && it.terms.is_like(&new.terms));
        alike.next().is_some_and(|debt| speaks_of_same(debt, new) || alike.next().is_some())
    }

    /// Whether the activation with this many callers has a debt.
    #[inline]
    pub(in crate::machine) fn owes(&self, depth: usize) -> bool {
        self.debts.last().is_some_and(|debt| debt.depth == depth)
    }

    #[inline]
    fn drop_debt(&mut self) -> Debt {
        let debt = self.debts.pop().expect("something is owed");
        if debt.terms.is_norecurse {
            self.unrepeatable[debt.callee as usize] -= 1;
        }
        debt
    }

    #[inline]
    pub(super) fn refuse_recursion(&self, callee: Callee) -> Result<(), Stop> {
        if self.unrepeatable.get(callee as usize).is_none_or(|&calls| calls == 0) {
            return Ok(());
        }
        // The calls that were counted may be another thread's.
        let mut own = self.debts.iter().rev().filter(|debt| debt.callee == callee);
        let Some((debt, clause)) = own.find_map(|debt| Some((debt, debt.clause(NoRecurse)?))) else { return Ok(()) };
        let deed = format!("{} is called while a call of it is under way", self.callee_words(debt));
        let first = self.callers.get(debt.depth).unwrap_or(&self.top).called_at;
        Err(clause.promise.broken_by(&deed).label(first, "that call is here"))
    }

    /// Returns from an activation that has debts. Its result is being passed.
    pub(in crate::machine) fn pop_and_settle(&mut self) -> Result<Link, Stop> {
        let (depth, ret) = (self.callers.len(), self.place());
        let mut first = self.debts.len();
        while first > 0 && self.debts[first - 1].depth == depth {
            first -= 1;
            let terms = &self.debts[first].terms;
            if terms.judges_return || terms.result.as_ref().is_some_and(|rule| !self.plainly_keeps(rule)) {
                self.settle(&self.debts[first].clone())?;
            }
        }
        let link = self.pop()?;
        while self.debts.len() > first {
            // The result may point to a local that has only now died.
            if let Some(rule) = self.drop_debt().terms.result.as_ref().filter(|rule| !self.plainly_keeps(rule)) {
                self.require_memory(rule).map_err(|stop| stop.label(ret, "returned here"))?;
            }
        }
        Ok(link)
    }

    /// The same behind a primitive, which has no activation.
    pub(in crate::machine) fn settle_primitive(&mut self, link: Link) -> Result<(), Stop> {
        while self.owes(self.callers.len() + 1) {
            let debt = self.drop_debt();
            self.settle(&debt)?;
            debt.terms.result.iter().try_for_each(|rule| self.require_memory(rule))?;
            self.receive(link.result, 0);
        }
        Ok(())
    }

    fn settle(&mut self, debt: &Debt) -> Result<(), Stop> {
        for clause in &debt.terms.clauses {
            let stop = match clause.promise.kind() {
                NoReturn => Some(clause.promise.broken_by(&format!("{} returns", self.callee_words(debt)))),
                Returned => self.other_result(debt, clause),
                AllocSize => self.smaller_block(debt, clause),
                _ => continue,
            };
            if let Some(stop) = stop.filter(|_| !self.is_suspending(debt)) {
                return Err(stop);
            }
        }
        debt.terms.result.iter().try_for_each(|rule| self.require(rule))
    }

    /// Under retcon and async a coroutine does not return. It suspends or ends, with a result of the split's making.
    fn is_suspending(&self, debt: &Debt) -> bool {
        let is_function = matches!(self.program.targets[debt.callee as usize].role, Role::Function);
        is_function && self.program.body(debt.callee).coroutine.as_ref().is_some_and(|it| it.abi != Abi::Switch)
    }

    fn other_result(&self, debt: &Debt, clause: &Clause) -> Option<Stop> {
        let [argument, result] = &clause.operands[..] else { return None };
        // The two have the same bits, but need not have the same type.
        let start = argument.scalars.first()?.first_bit / 64;
        let pairs = result.scalars.iter().map(|it| (it.read(&debt.arguments[start..]), it.read(&self.passing)));
        let mut pairs = pairs.enumerate();
        let (position, (given, got)) = pairs.find(|(_, (a, b))| (a.bits ^ b.bits) & !(a.unset | b.unset) != 0)?;
        let [given, got] = [given, got].map(|number| self.value_words(result.scalars[position], number));
        let (callee, number) = (self.callee_words(debt), argument.index? + 1);
        let what = format!("{} of {callee}", self.operand_words(result, position));
        Some(clause.promise.broken_by(&match given == got {
            true => format!("{what} is not argument {number}"),
            false => format!("{what} is {got}, where argument {number} gave {given}"),
        }))
    }

    fn smaller_block(&mut self, debt: &Debt, clause: &Clause) -> Option<Stop> {
        let (result, factors) = clause.operands.split_last()?;
        let mut bytes = 1u64;
        for factor in factors {
            let factor = Some(factor.scalars.first()?.read(&debt.arguments)).filter(|it| it.unset == 0)?;
            bytes = bytes.saturating_mul(factor.bits.try_into().unwrap_or(u64::MAX));
        }
        let scalar = result.scalars.first().filter(|it| self.program.module.types.is_pointer(it.ty))?;
        let block = pointer_in(scalar.read(&self.passing));
        if bytes == 0 || block.bits == 0 || block.unset != 0 || self.has_room(block, bytes) {
            return None;
        }
        let ((room, born), callee) = (self.room_words(block), self.callee_words(debt));
        let deed = format!("{callee} was asked for {}, and its result {room}", count(bytes, "byte"));
        Some(clause.promise.broken_by(&deed).label(born, "allocated here"))
    }

    /// Drops the debts of the running activation, which an exception is about to leave.
    pub(in crate::machine) fn settle_by_unwinding(&mut self) -> Result<(), Stop> {
        while self.owes(self.callers.len()) {
            let debt = self.drop_debt();
            self.allow_exception(&debt)?;
        }
        Ok(())
    }

    /// For an exception that nothing can catch, which would leave all the program's activations.
    pub(in crate::machine) fn settle_by_terminating(&self) -> Result<(), Stop> {
        let is_own = |debt: &&Debt| self.program.function(debt.callee).header.origin != Origin::default();
        self.debts.iter().rev().filter(is_own).try_for_each(|debt| self.allow_exception(debt))
    }

    fn allow_exception(&self, debt: &Debt) -> Result<(), Stop> {
        debt.clause(NoUnwind).map_or(Ok(()), |clause| {
            Err(clause.promise.broken_by(&format!("an exception leaves {}", self.callee_words(debt))))
        })
    }

    /// Notes that the running coroutine has suspended, and now calls the one that it has chosen to go on.
    pub(in crate::machine) fn hand_over(&mut self) {
        let (depth, callee) = (self.callers.len(), self.top.callee);
        let own = self.debts.iter_mut().rev().take_while(|debt| debt.depth == depth);
        own.for_each(|debt| debt.has_handed_over |= debt.callee == callee);
    }

    #[cold]
    fn callee_words(&self, debt: &Debt) -> String {
        self.function_words(debt.terms.callee.as_ref().unwrap_or(self.program.function(debt.callee).name()))
    }
}

/// Whether two debts with like terms have the same values for the arguments that those speak of.
fn speaks_of_same(a: &Debt, b: &Debt) -> bool {
    fn values(debt: &Debt) -> impl Iterator<Item = u128> {
        let operands = debt.terms.clauses.iter().flat_map(|clause| &clause.operands).filter(|it| it.index.is_some());
        operands.flat_map(|it| &it.scalars).map(|scalar| scalar.read(&debt.arguments).bits)
    }
    values(a).eq(values(b))
}
