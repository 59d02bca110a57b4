//! Tells why each of a coroutine's locals stays in memory, since that is often why it needs a slot in the frame.

use super::{Declined, locals};
use crate::opt::edit::Edit;
use crate::remark::RemarkKind;
use coroscope_ir::analysis::{Effect, Pointers, is_alloca, is_volatile};
use coroscope_ir::{Inst, InstData, Intrinsic, Module, Name, Op, Value};
use rustc_hash::FxHashMap;

const ESCAPES: &str = "its address escapes";

pub(super) fn explain_remaining_locals(edit: &mut Edit, declined: &Declined) {
    let pointers = Pointers::new(edit.module, &edit.function, &edit.order);
    let mut obstacles = FxHashMap::<Value, &str>::default();
    for (_, data) in edit.function.instructions() {
        for (operand, &pointer) in data.args.iter().enumerate() {
            let object = pointers.address(pointer).object;
            if is_alloca(&edit.function, object)
                && let Some(why) = obstacle(edit.module, data, operand)
            {
                obstacles.entry(object).or_insert(why);
            }
        }
    }
    for local in locals(&edit.function).collect::<Vec<_>>() {
        let why = match declined.get(&local) {
            Some(why) => why,
            None if pointers.effect_on(local.into()).escapes => ESCAPES,
            None => {
                obstacles.get(&local.into()).unwrap_or(&"it is passed to a call, indexed, or read in overlapping parts")
            }
        };
        edit.remark(edit.function[local].origin, RemarkKind::NotPromoted { name: name_of(edit, local), why });
    }
}

/// Why this use keeps a local in memory, although no copy of its address is kept.
fn obstacle(module: &Module, data: &InstData, operand: usize) -> Option<&'static str> {
    let effect = Effect::of(module, data, operand);
    match data.op {
        // Whoever has the handle can find the promise.
        Op::Intrinsic(Intrinsic::CoroId) => Some(ESCAPES),
        Op::ICmp(_) if effect.captures => Some("its address is compared with another"),
        Op::AtomicRmw(..) | Op::CmpXchg(..) => Some("it is changed by an atomic instruction"),
        _ if is_volatile(data) => Some("it has a `volatile` access"),
        _ if effect.merges => Some("its address goes through a `phi`, a `select` or a cast"),
        _ => None,
    }
}

/// What the user calls a local: the source variable, or else the alloca's name.
pub(super) fn name_of(edit: &Edit, local: Inst) -> Name {
    let data = &edit.function[local];
    let variable = edit.module.variable_name(data.origin).filter(|_| !edit.module.debug_info.are_values_variables);
    variable.or(data.name.as_ref()).cloned().unwrap_or_default()
}
