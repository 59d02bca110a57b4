//! Answers "does this have a slot, and why?" for one name, in the words of the [frame's description](crate::frame).

use crate::frame::Frames;
use coroscope_driver::{Compilation, Language};
use coroscope_ir::{Function, Origin, Value};

/// Whether a value has a slot, and a sentence on why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub has_slot: bool,
    pub reason: String,
}

/// Looks up a variable of the source or a value of the IR, with or without its `%`. Gives nothing if the coroutine has
/// no such name, or was not split.
pub fn placement(compilation: &Compilation, coroutine: &str, name: &str) -> Option<Placement> {
    let (symbol, layout) = compilation.lowering()?.frames().find(|(_, frame)| *frame.function == *coroutine)?;
    let (frame, bare) = (Frames::default().describe(compilation, layout)?, name.trim_start_matches('%'));
    let origins = origins_named(compilation.input()?.function(symbol)?, bare);
    // A slot may be named after a variable, and so the value's origin is tried too. That would mislead in Coro, where
    // the values of one statement share an origin.
    let holds_it = |index: &usize| {
        let slot = &layout.slots[*index];
        compilation.language() != Language::Coro && !slot.reason.is_bookkeeping() && origins.contains(&slot.origin)
    };
    let slot = frame.slots.iter().find(|slot| slot.key == bare || slot.name == bare);
    let slot = slot.or_else(|| Some(&frame.slots[(0..frame.slots.len()).find(holds_it)?]));
    let reason = match (slot, frame.left_out.iter().find(|variable| variable.key == bare)) {
        (Some(slot), _) => format!("`{name}` needs a slot. {}", slot.why.text),
        (None, Some(variable)) => format!("`{name}` has no slot: {}.", variable.why.text),
        (None, None) if origins.is_empty() => return None,
        (None, None) => format!("`{name}` has no slot: nothing reads it back after a suspend."),
    };
    Some(Placement { has_slot: slot.is_some(), reason })
}

/// The origins of the values that have this name in the IR.
fn origins_named(function: &Function, name: &str) -> Vec<Origin> {
    let params = (0..function.params.len() as u32).map(Value::Param);
    let values = params.chain(function.placed().map(|(_, inst)| inst.into()));
    values.filter(|&value| function.value_name(value) == name).map(|value| function.value_origin(value)).collect()
}
