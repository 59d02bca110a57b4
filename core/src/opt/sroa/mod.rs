//! sroa, scalar replacement of aggregates: `pieces` cuts locals into their fields, and `promote` turns each local
//! that is only loaded and stored into plain values.
//!
//! A local whose address goes anywhere else stays in memory. That covers a promise, which `coro.id` names.

mod pieces;
mod promote;

use super::edit::{Edit, edit};
use crate::analysis::Pointers;
use crate::ir::{Flags, Function, Inst, Op, Symbol};
use crate::pass::PassContext;
use crate::remark::RemarkKind;

/// Promoting a pointer can show what it points to, and cutting one side of a copy can show how to cut the other.
const MOST_ROUNDS: usize = 6;

pub fn sroa(context: &mut PassContext, symbol: Symbol) {
    edit(context, symbol, |edit| {
        for _ in 0..MOST_ROUNDS {
            if !(promote::promote(edit) || pieces::cut(edit)) {
                break;
            }
        }
        if edit.is_coroutine() {
            explain_escapes(edit);
        }
    });
}

/// The allocas that are made once for each call, bar `swifterror` slots, which stand for a register.
fn locals(function: &Function) -> impl Iterator<Item = Inst> {
    function[function.entry()].insts.iter().copied().filter(|&inst| {
        let data = &function[inst];
        matches!(data.op, Op::Alloca { .. })
            && data.args[0].as_int().is_some()
            && !data.flags.contains(Flags::SWIFTERROR)
    })
}

fn explain_escapes(edit: &mut Edit) {
    let pointers = Pointers::new(edit.module, &edit.function, &edit.order);
    for local in locals(&edit.function).collect::<Vec<_>>() {
        let (name, escapes) = (edit.known_name(local), pointers.effect_on(local.into()).escapes);
        edit.remark(edit.function[local].origin, RemarkKind::NotPromoted { name, escapes });
    }
}

impl Edit<'_> {
    fn known_name(&self, local: Inst) -> crate::ir::Name {
        let data = &self.function[local];
        self.module.origins[data.origin].variable.clone().or(data.name.clone()).unwrap_or_default()
    }
}
