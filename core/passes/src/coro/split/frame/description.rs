//! Describes a frame to the user: each slot with its reason, and what was left out.

use super::FrameLayout;
use crate::coro::split::crossing::Crossing;
use crate::coro::split::suspend_points::Prepared;
use crate::coro::split::variables;
use coroscope_ir::debug_info::Variable;
use coroscope_ir::frame::{Frame, Slot};
use coroscope_ir::{Module, Name};

pub fn describe(module: &Module, prepared: &Prepared, crossing: &Crossing, frame: &FrameLayout) -> Frame {
    let Prepared { function, shape, rules, .. } = prepared;
    let (in_slots, is_traced) = variables::in_slots(module, prepared, crossing, frame);
    let unslotted = variables::without_slot(prepared, crossing, frame, &in_slots, is_traced);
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
            ir_name: field.name.clone(),
            offset: *offset,
            size: field.layout.size,
            origin: field.origin,
            holds: field.holds,
            reason: field.reason.clone(),
            variables,
        });
    }

    let (size, align) = (frame.layout.size, frame.layout.align);
    let home = rules.home(frame.layout);
    Frame { function: function.name().clone(), abi: shape.abi, size, align, home, slots, unslotted, is_traced }
}
