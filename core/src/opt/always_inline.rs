//! always-inline: inlines each call that it or its callee marks `alwaysinline`, or says why it cannot.

use super::inline;
use crate::ir::{AttrKind, Function, Symbol};
use crate::pass::PassContext;
use crate::remark::{NotInlined, RemarkKind};
use std::rc::Rc;

pub fn always_inline(context: &mut PassContext, symbol: Symbol) {
    let Some(caller) = context.module.function(symbol).cloned() else { return };
    let mut calls = Vec::new();
    let mut handling = inline::Handling::of(context.module, &caller);
    for (call, data) in caller.instructions() {
        let Some(callee) = data.callee().and_then(|callee| context.module.function_at(callee)).map(Rc::clone) else {
            continue;
        };
        if callee.is_declaration()
            || !(callee.has(AttrKind::AlwaysInline) || data.attrs.function().has(AttrKind::AlwaysInline))
        {
            continue;
        }
        let obstacle = inline::obstacle(context.module, data, &callee, handling);
        let kind = match obstacle.or((callee.insts.len() > *context.inline_budget).then_some(NotInlined::TooLarge)) {
            Some(why) => RemarkKind::NotInlined { callee: callee.name().clone(), why },
            None => {
                *context.inline_budget -= callee.insts.len();
                handling = handling.with(inline::Handling::of(context.module, &callee));
                calls.push((call, Rc::clone(&callee)));
                RemarkKind::Inlined { callee: callee.name().clone() }
            }
        };
        context.remark(symbol, data.origin, kind);
    }
    if !calls.is_empty() {
        let mut caller = Function { personality: handling.personality, ..Function::clone(&caller) };
        inline::calls(context.module, &mut caller, &calls);
        context.set(symbol, caller);
    }
}
