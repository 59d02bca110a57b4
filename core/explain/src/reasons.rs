//! The answers to "why?": why a value has a slot in the frame.
//!
//! Each answer is read from the decision that the pass recorded as it made its choice.

use crate::source::{Note, SourceMap};
use coroscope_driver::{Compilation, Language};
use coroscope_ir::frame::{LeftOut, Slot};
use coroscope_ir::{Module, Origin, Value};

/// Why a slot is in the frame, with the lines of its value and of the path that keeps the value alive.
pub(crate) fn slot_note(source: SourceMap, slot: &Slot) -> Note {
    let path = slot.reason.path().into_iter().map(|site| site.origin);
    source.note(&slot.reason, std::iter::once(slot.origin).chain(path))
}

/// Why a local is not in the frame.
pub(crate) fn left_out_note(source: SourceMap, local: &LeftOut) -> Note {
    source.note(local.reason, [local.origin])
}

/// Whether a value has a slot, and a sentence on why.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Placement {
    pub has_slot: bool,
    pub reason: String,
}

/// Looks up a variable of the source or a value of the IR, with or without its `%`. Gives nothing if the coroutine has
/// no such name, or was not split.
pub fn placement(compilation: &Compilation, coroutine: &str, name: &str) -> Option<Placement> {
    let (_, frame) = compilation.lowering()?.frames().find(|(_, frame)| *frame.function == *coroutine)?;
    let (bare, language) = (name.trim_start_matches('%'), compilation.language());
    let origins = origins_named(compilation.input()?, coroutine, bare);
    // Debug information gives a slot another name than its value's, so the origin is tried too. That would mislead in
    // Coro, where the values of one statement share an origin.
    let holds_it =
        |slot: &&Slot| language != Language::Coro && !slot.reason.is_bookkeeping() && origins.contains(&slot.origin);
    let slot = frame.slots.iter().find(|slot| &*slot.name == bare).or_else(|| frame.slots.iter().find(holds_it));
    let reason = match (slot, frame.left_out.iter().find(|local| &*local.name == bare)) {
        (Some(slot), _) => format!("`{name}` needs a slot. {}", slot.reason),
        (None, Some(local)) => format!("`{name}` has no slot: {}.", local.reason),
        (None, None) if origins.is_empty() => return None,
        (None, None) => format!("`{name}` has no slot: nothing reads it back after a suspend."),
    };
    Some(Placement { has_slot: slot.is_some(), reason })
}

/// The origins of the values in `function` that have this name, in the IR or in the source.
fn origins_named(module: &Module, function: &str, name: &str) -> Vec<Origin> {
    let Some(body) = module.find(function).and_then(|symbol| module.function(symbol)) else { return Vec::new() };
    let params = (0..body.params.len() as u32).map(Value::Param);
    let values = params.chain(body.placed().map(|(_, inst)| inst.into()));
    let is_named = |&value: &Value| {
        body.value_name(value) == name || module.variable_name(body.value_origin(value)).is_some_and(|it| **it == *name)
    };
    values.filter(is_named).map(|value| body.value_origin(value)).collect()
}
