//! Calls: direct, through the table, and as tail calls.

use super::Selector;
use super::guard::Access;
use crate::machine::{Action, Instr, Val, Vals};
use crate::refusal::{Refusal, Result};
use crate::sections::{FunctionIndex, TABLE, TypeIndex};
use crate::trap::Trap;
use coroscope_ir::{AttrKind, CallSite, Inst, InstData, Op, Tail, view};

enum Callee {
    Direct(FunctionIndex),
    /// The slot of the table is the last operand.
    Indirect(TypeIndex),
    /// A function of another type, or no function.
    Mismatched,
}

impl Selector<'_, '_> {
    pub(super) fn call(&mut self, data: &InstData) -> Result<Vals> {
        if data.is_invoke() {
            self.before_invoke();
        }
        let (callee, args) = self.operands(data)?;
        let results = self.registers(data.ty)?;
        match callee {
            Callee::Direct(func) => self.b.step(Action::Instr(Instr::Call(func)), &args, &results),
            Callee::Indirect(type_index) => {
                self.b.step(Action::Instr(Instr::CallIndirect { type_index, table_index: TABLE }), &args, &results)
            }
            Callee::Mismatched => self.trap(Trap::MismatchedCall),
        }
        Ok(results)
    }

    /// Whether `inst` is a call that must, or may, take the place of the running function.
    pub(super) fn is_tail_call(&self, inst: Inst, next: Option<Inst>) -> Result<bool> {
        let data = &self.function[inst];
        let Op::Call(CallSite { tail: Some(tail), .. }) = data.op else { return Ok(false) };
        // The callee copies these from our stack, which is free by then: one copy could overwrite the next source.
        let copied = data.attrs.sets().iter().filter(|set| set.has(AttrKind::ByVal)).count();
        let is_returned = next.and_then(|next| self.function[next].as_ret()).is_some_and(|ret| ret.returns(inst, data));
        match tail {
            Tail::MustTail if copied > 1 => Err(Refusal::unsupported("`musttail` with several `byval` arguments")),
            Tail::MustTail => Ok(true),
            Tail::Tail => Ok(is_returned && copied == 0),
            Tail::NoTail => Ok(false),
        }
    }

    pub(super) fn tail_call(&mut self, data: &InstData) -> Result<()> {
        let (callee, args) = self.operands(data)?;
        self.epilogue();
        match callee {
            Callee::Direct(func) => self.b.perform(Instr::ReturnCall(func), &args),
            Callee::Indirect(type_index) => {
                self.b.perform(Instr::ReturnCallIndirect { type_index, table_index: TABLE }, &args)
            }
            Callee::Mismatched => self.trap(Trap::MismatchedCall),
        }
        Ok(())
    }

    fn operands(&mut self, data: &InstData) -> Result<(Callee, Vec<Val>)> {
        let call = view::Call::of(data);
        let signature = self.program.signature(call.site.signature)?;
        let mut args = Vec::new();
        for (index, &arg) in call.arguments.iter().enumerate() {
            if let Some(copied) = data.attrs.param(index).ty(AttrKind::ByVal) {
                self.guard(Access::Read, arg, self.size_of(copied))?;
            }
            args.extend(self.clean(arg)?);
        }
        let Some(symbol) = call.callee.as_global() else {
            // A function without parameters or result is itself in its odd slot; see `Program::fill_table`.
            args.push(self.address(call.callee)?.plus(signature.is_empty().into()));
            return Ok((Callee::Indirect(self.program.wasm_type(&signature)), args));
        };
        let callee = match self.module.function(symbol) {
            Some(function) if self.program.signature(function.signature)? == signature => {
                Callee::Direct(self.program.function(symbol)?)
            }
            _ => Callee::Mismatched,
        };
        Ok((callee, args))
    }
}
