//! always-inline: inlines each call that is marked `alwaysinline`, or whose callee is, or says why it cannot.
//!
//! This pass runs at `-O0` too. It asks only whether inlining is [legal](super::legality), and never what it costs.
//! The one limit is on the growth of the whole module, since n functions that each call the next one twice would
//! make 2ⁿ copies of the last.

use super::advisor::is_marked;
use super::legality::{self, ExceptionHandling};
use super::{DirectCall, body, direct_calls};
use crate::remark::NotInlined;
use crate::{Choice, PassContext};
use coroscope_ir::{AttrKind, Function, Module, Symbol};

pub fn always_inline(context: &mut PassContext, symbol: Symbol) {
    let Some(caller) = context.module.function(symbol).cloned() else { return };
    let candidates = forced_calls(context.module, &caller);
    let accepted = decide(context, symbol, &caller, candidates);
    if !accepted.is_empty() {
        let mut caller = Function::clone(&caller);
        body::inline_calls(context.module, &mut caller, &accepted);
        context.set(symbol, caller);
    }
}

pub fn has_forced_call(module: &Module, symbol: Symbol) -> bool {
    module.function(symbol).is_some_and(|caller| !forced_calls(module, caller).is_empty())
}

fn forced_calls(module: &Module, caller: &Function) -> Vec<DirectCall> {
    let mut calls = direct_calls(module, caller);
    calls.retain(|DirectCall { inst, callee }| {
        !callee.is_declaration() && is_marked(&caller[*inst], callee, AttrKind::AlwaysInline)
    });
    calls
}

/// Records a decision on each candidate, and gives the calls that are to be inlined.
fn decide(
    context: &mut PassContext,
    symbol: Symbol,
    caller: &Function,
    candidates: Vec<DirectCall>,
) -> Vec<DirectCall> {
    let mut handling = ExceptionHandling::of(context.module, caller);
    let mut accepted = Vec::new();
    for call in candidates {
        let (data, callee) = (&caller[call.inst], &call.callee);
        let verdict =
            legality::check(context.module, caller, data, callee, handling).and_then(|()| pay(context, callee));
        context.decide(symbol, data.origin, Choice::Inline { callee: callee.name().clone(), verdict });
        if verdict.is_ok() {
            handling = handling.with(ExceptionHandling::of(context.module, callee));
            accepted.push(call);
        }
    }
    accepted
}

fn pay(context: &mut PassContext, callee: &Function) -> Result<(), NotInlined> {
    let budget = &mut context.shared.inline_budget;
    *budget = budget.checked_sub(callee.insts.len()).ok_or(NotInlined::TooLarge)?;
    Ok(())
}
