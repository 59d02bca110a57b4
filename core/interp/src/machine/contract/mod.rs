//! Holds each call to its [`Contract`].
//!
//! | File | Checks |
//! |---|---|
//! | `passing` | That caller and callee agree on how values travel |
//! | `values` | One argument or result |
//! | `debts` | What is promised of a call's end, which is owed until then |

mod debts;
mod passing;
mod values;

pub(super) use debts::Debt;

use super::Machine;
use crate::code::CallStep;
use crate::contract::{Contract, Promise};
use crate::program::{Callee, Program};
use crate::stop::Stop;

impl Machine {
    /// Checks a call that is about to be made, whose arguments are being passed.
    #[inline]
    pub(super) fn admit(&mut self, program: &Program, call: &CallStep, callee: Callee) -> Result<(), Stop> {
        let own = (!call.is_direct).then(|| program.contract(callee));
        if let Some((given, expected)) = call.contract.passing.as_ref().zip(own.and_then(|it| it.passing.as_ref()))
            && let Some(shape) = call.shape.filter(|&shape| Some(shape) == program.targets[callee as usize].shape)
            && !given.suits(expected, shape)
        {
            return Err(self.disagreement(program.function(callee).name(), given, expected));
        }
        self.refuse_recursion(callee)?;
        self.sign(&call.contract, callee, call.is_tail)?;
        own.map_or(Ok(()), |own| self.sign(own, callee, call.is_tail))
    }

    #[inline(always)]
    fn sign(&mut self, contract: &Contract, callee: Callee, is_tail: bool) -> Result<(), Stop> {
        for rule in &contract.arguments {
            if !self.plainly_keeps(rule) {
                self.require(rule)?;
                self.require_memory(rule)?;
            }
        }
        if let Some(terms) = &contract.terms {
            self.owe(terms, callee, is_tail);
        }
        Ok(())
    }

    /// "`@f`", or in C++ the function's own name.
    fn function_words(&self, name: &str) -> String {
        match self.program.module.cpp_functions.is_empty() {
            true => format!("`{}`", coroscope_llvm::label(&self.program.module, name)),
            false => format!("`{}`", coroscope_llvm::short_name(&self.program.module, name)),
        }
    }
}

impl Promise {
    /// `deed` is a clause such as "argument 1 is null".
    #[cold]
    fn broken_by(&self, deed: &str) -> Stop {
        Stop::broken(&self.attribute, format!("{deed}, which breaks `{}`", self.attribute)).declared_by(self.party)
    }
}
