//! Landing pads and `resume`. Every pad catches every exception, asks the runtime which clause it matches, and throws
//! it on if none does and there is nothing to clean up.

use super::Selector;
use crate::leaves::{Leaf, leaves};
use crate::machine::{Action, Val, Vals};
use crate::refusal::{Refusal, Result};
use coroscope_ir::{BinaryOp, Clause, InstData, Value};
use wasm_encoder::Instruction::{Call, GlobalGet};
use wasm_encoder::ValType::I32;

impl Selector<'_, '_> {
    pub(super) fn landing_pad(&mut self, cleanup: bool, clauses: &[Clause], data: &InstData) -> Result<Vals> {
        self.after_unwinding();
        let exception = self.in_flight();
        self.b.named(exception, "exception");
        let selector =
            if clauses.is_empty() { Val::i32(0) } else { self.match_clauses(exception, cleanup, clauses, data)? };
        // The type is `{ ptr, i32 }` by convention only.
        let mut fields = [exception, selector].into_iter();
        let field = |leaf: Leaf| match fields.next() {
            Some(field) if leaf.is_int() => self.b.convert(field, leaf.ty),
            _ => Val::new(leaf.ty, 0),
        };
        Ok(leaves(self.module, data.ty)?.into_iter().map(field).collect())
    }

    /// Gives the selector.
    fn match_clauses(&mut self, exception: Val, cleanup: bool, clauses: &[Clause], data: &InstData) -> Result<Val> {
        let (selector, pad) = (self.b.register(I32), self.b.new_node());
        for (clause, &operand) in clauses.iter().zip(&data.args) {
            let (matched, id) = match clause {
                Clause::Catch => (self.matches(exception, self.scalar(operand)?)?, self.type_id(operand)?),
                Clause::Filter => {
                    let mut allowed = Val::i32(0);
                    for typeinfo in self.value(operand)? {
                        let matched = self.matches(exception, typeinfo)?;
                        allowed = self.b.binary(BinaryOp::Or, allowed, matched);
                    }
                    (self.b.is_zero(allowed), Val::i32(u64::MAX))
                }
            };
            let chosen = self.b.aside(|b| b.jump(pad, &[(selector, id)]));
            self.b.branch_off(matched, chosen);
        }
        if cleanup {
            self.b.jump(pad, &[(selector, Val::i32(0))]);
        } else {
            self.program.throw(&mut self.b, exception);
        }
        self.b.node = pad;
        Ok(self.b.named(selector, "selector"))
    }

    fn matches(&mut self, exception: Val, typeinfo: Val) -> Result<Val> {
        let matches = self.module.find("__coroscope_matches").expect("the linker defines it if there is a clause");
        let (func, result) = (self.program.function(matches)?, self.b.register(I32));
        self.b.step(Action::Instr(Call(func)), &[exception, typeinfo], &[result]);
        Ok(result)
    }

    pub(super) fn type_id(&mut self, typeinfo: Value) -> Result<Val> {
        let typeinfo = self.scalar(typeinfo)?;
        let address = typeinfo.known().ok_or(Refusal::unsupported("a typeinfo that is not constant"))?;
        Ok(Val::i32(self.program.type_id(address)))
    }

    pub(super) fn resume(&mut self, value: Value) -> Result<()> {
        let exception = match self.leaves(self.type_of(value))?.first() {
            Some(leaf) if leaf.is_int() && leaf.bits >= 32 => self.b.convert(self.scalar(value)?, self.program.pointer),
            _ => self.in_flight(),
        };
        self.program.throw(&mut self.b, exception);
        Ok(())
    }

    fn in_flight(&mut self) -> Val {
        let global = self.program.exception();
        self.b.compute(GlobalGet(global), &[], self.program.pointer)
    }
}
