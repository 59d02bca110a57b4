//! Describes a frame to the user: each slot with its reason, and what was left out.

use super::FrameLayout;
use crate::coro::split::crossing::{Crossing, Placement, candidates};
use crate::coro::split::suspend_points::Prepared;
use crate::coro::split::variables;
use coroscope_ir::debug_info::Variable;
use coroscope_ir::frame::{Frame, LeftOut, OnStack, Slot};
use coroscope_ir::{Module, Name, Value};
use rustc_hash::FxHashSet;

pub fn describe(module: &Module, prepared: &Prepared, crossing: &Crossing, frame: &FrameLayout) -> Frame {
    let Prepared { function, shape, rules, .. } = prepared;
    let in_slots = variables::in_slots(module, prepared, crossing, frame);
    let unslotted = variables::without_slot(prepared, crossing, frame, &in_slots);
    // Where the IR is the source, a slot is called after its own value, and not after another that equals it.
    let source_name = |variable: Option<Variable>, ir_name: &str| -> Name {
        let info = &module.debug_info;
        let variable = variable.filter(|_| !info.are_values_variables);
        variable.and_then(|it| info.variables[it].name.clone()).unwrap_or(ir_name.into())
    };

    let mut slots = Vec::new();
    for ((offset, field), variables) in frame.fields.iter().zip(in_slots) {
        slots.push(Slot {
            name: source_name(variables.first().map(|held| held.variable), &field.name),
            offset: *offset,
            size: field.layout.size,
            origin: field.origin,
            holds: field.holds,
            reason: field.reason.clone(),
            variables,
        });
    }

    let mut left_out = Vec::new();
    let mut leave_out = |value: Value, reason: OnStack| {
        let origin = function.value_origin(value);
        left_out.push(LeftOut {
            name: source_name(module.origins[origin].variable, function.value_name(value)),
            origin,
            reason,
        });
    };
    for local in &crossing.locals {
        if let Placement::Stack(reason) = local.placement {
            leave_out(local.address, reason);
        }
    }
    for value in variables_without_slot(prepared, crossing) {
        leave_out(value, OnStack::NoSuspendBeforeLastUse);
    }

    let (size, align) = (frame.layout.size, frame.layout.align);
    let home = rules.home(frame.layout);
    Frame { function: function.name().clone(), abi: shape.abi, size, align, home, slots, left_out, unslotted }
}

/// The values that the user would take for variables, and that need no slot.
fn variables_without_slot(prepared: &Prepared, crossing: &Crossing) -> Vec<Value> {
    let Prepared { function, shape, .. } = prepared;
    // A front end that marks lifetimes keeps its variables in locals, so its values are only temporaries.
    if crossing.locals.iter().any(|local| !local.accesses.starts.is_empty()) {
        return Vec::new();
    }
    let spilled = crossing.values.iter().map(|crossing| crossing.value);
    let listed: FxHashSet<_> = spilled.chain(crossing.locals.iter().map(|local| local.address)).collect();
    let is_variable = |&value: &Value| {
        let is_numbered = function.value_name(value).starts_with(|first: char| first.is_ascii_digit());
        let is_intrinsic = function.definition(value).is_some_and(|data| data.intrinsic().is_some());
        !is_numbered && !is_intrinsic
    };
    candidates(function, shape).filter(is_variable).filter(|value| !listed.contains(value)).collect()
}
