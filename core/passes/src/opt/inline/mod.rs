//! inline: replaces a call by a copy of the function that it calls, where that is worth the larger code.
//!
//! ```text
//! define i32 @twice(i32 %x) {
//!   %sum = add i32 %x, %x
//!   ret i32 %sum
//! }
//!
//! define i32 @f(i32 %a) {                    define i32 @f(i32 %a) {
//!   %b = call i32 @twice(i32 %a)      =>       %sum.i = add i32 %a, %a
//!   ret i32 %b                                 ret i32 %sum.i
//! }                                          }
//! ```
//!
//! The pass manager visits callees before their callers, so a callee is already optimised, and its size is what would
//! really be copied. One run looks only at the calls that the function had when the run began. The calls that come in
//! with a copy wait for the next round, by when the other passes have simplified their arguments.
//!
//! Every direct call gets a decision, with the reason if it is not inlined. A coroutine is never inlined before it is
//! split, because its suspends would become the caller's. Its ramp can be, and that is what lets coro-elide work.
//!
//! | File | Job |
//! |---|---|
//! | [`advisor`] | Decides whether a call should be inlined |
//! | [`cost`] | The cost model: how large a callee is, and how large it may be |
//! | [`legality`] | Decides whether a call can be inlined at all |
//! | [`body`] | Copies the callee's body into the caller |
//! | [`unwind`] | Leads the copy's exceptions to the landing pad of an `invoke` |
//! | [`always`] | The pass always-inline, which needs no advisor and no cost model |

mod advisor;
pub mod always;
mod body;
mod cost;
mod legality;
mod marks;
mod unwind;

use super::edit::{Edit, edit};
use crate::remark::RemarkKind;
use crate::{Choice, PassContext, coro};
use advisor::{Advisor, Budgets};
use coroscope_ir::{AttrKind, Function, Inst, Module, Symbol};
use std::rc::Rc;

pub fn inline(context: &mut PassContext, symbol: Symbol) {
    let (component, first_decision) = (context.component, context.effects.decisions.len());
    // `edit` borrows the whole context, so the budgets are taken out of it meanwhile.
    let mut budgets = Budgets::take(context);
    edit(context, symbol, |edit| {
        lift_optnone(edit);
        let candidates = direct_calls(edit.module, &edit.function);
        let advisor = Advisor::new(edit.module, symbol, &edit.function, component, &mut budgets);
        let accepted = decide(edit, advisor, candidates);
        if !accepted.is_empty() {
            body::inline_calls(edit.module, edit.function.to_mut(), &accepted);
        }
    });
    budgets.put_back(context);
    coro::note_not_inlined(context, first_decision);
}

/// A `call` or `invoke` that names its callee.
struct DirectCall {
    inst: Inst,
    callee: Rc<Function>,
}

fn direct_calls(module: &Module, caller: &Function) -> Vec<DirectCall> {
    let mut calls = Vec::new();
    for (inst, data) in caller.instructions() {
        if let Some(callee) = data.callee().and_then(|callee| module.function_at(callee)) {
            calls.push(DirectCall { inst, callee: Rc::clone(callee) });
        }
    }
    calls
}

/// Records the advice on each candidate as a decision, and gives the calls that are to be inlined.
fn decide(edit: &mut Edit, mut advisor: Advisor, candidates: Vec<DirectCall>) -> Vec<DirectCall> {
    let mut accepted = Vec::new();
    for call in candidates {
        let verdict = advisor.advise(edit.module, &edit.function, &call);
        edit.decide(edit.function[call.inst].origin, Choice::Inline { callee: call.callee.name().clone(), verdict });
        if verdict.is_ok() {
            accepted.push(call);
        }
    }
    accepted
}

/// Clang puts `optnone` and `noinline` on everything that it compiles at -O0, so the pair is not the programmer's wish.
fn lift_optnone(edit: &mut Edit) {
    if edit.function.has(AttrKind::OptNone) {
        let attrs = edit.function.to_mut().attrs.function_mut();
        *attrs = attrs.without(&[AttrKind::OptNone, AttrKind::NoInline]);
        edit.remark(edit.function.header.origin, RemarkKind::OptNoneLifted);
    }
}
