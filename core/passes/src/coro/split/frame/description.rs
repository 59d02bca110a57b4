//! Describes a frame to the user: each slot with its reason, and what was left out.

use super::FrameLayout;
use crate::coro::split::crossing::{Crossing, Placement, candidates};
use crate::coro::split::suspend_points::Prepared;
use coroscope_ir::frame::{Frame, Held, LeftOut, OnStack, Slot};
use coroscope_ir::{Module, Name, Origin, Value};
use rustc_hash::FxHashSet;

pub fn describe(module: &Module, prepared: &Prepared, crossing: &Crossing, frame: &FrameLayout) -> Frame {
    let Prepared { function, shape, rules, .. } = prepared;
    let source_name = |origin: Origin, ir_name: &str| -> Name {
        module.variable_name(function, origin).cloned().unwrap_or(ir_name.into())
    };

    let mut slots = Vec::new();
    for (offset, field) in &frame.fields {
        slots.push(Slot {
            name: source_name(field.origin, &field.name),
            offset: *offset,
            size: field.layout.size,
            origin: field.origin,
            holds: field.holds,
            reason: field.reason.clone(),
            variables: Vec::from_iter(
                module
                    .variable_origin(function, field.origin)
                    .and_then(|origin| module.origins[origin].variable)
                    .map(|variable| Held { variable, part: None, inlined_from: None, suspend: None }),
            ),
        });
    }

    let mut left_out = Vec::new();
    let mut leave_out = |value: Value, reason: OnStack| {
        let origin = function.value_origin(value);
        left_out.push(LeftOut { name: source_name(origin, function.value_name(value)), origin, reason });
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
    Frame {
        function: function.name().clone(),
        abi: shape.abi,
        size,
        align,
        home,
        slots,
        left_out,
        unslotted: Vec::new(),
    }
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
