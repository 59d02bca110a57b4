//! Step 2, what crosses: finds the values and locals that must outlive a suspend, and why. It changes nothing.
//!
//! A function keeps its data in two ways, and each needs an analysis of its own.
//!
//! - A *value* is a parameter or the result of an instruction. It has one definition, and all its uses are in plain
//!   sight. `values` finds those that are set before a suspend and used after it.
//! - A *local* is memory on the stack: an `alloca`, or a `byval` parameter. It can be written many times, and through
//!   pointers. `locals` finds those whose memory is still needed after a suspend.
//!
//! In `count.ll`, the value `%second` crosses suspend 0. The parameter `%first` does not, since its last use comes
//! before that suspend.

mod liveness;
mod locals;
mod values;

pub use locals::{Local, Placement, alloca_size, restores_that_free};
pub use values::{CrossingValue, candidates, crossing_values};

use super::suspend_points::Prepared;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::{Function, Module, Value};
use rustc_hash::FxHashSet;

/// The result of step 2.
pub struct Crossing {
    /// The values that must be spilled.
    pub values: Vec<CrossingValue>,
    /// Every local, with the place where it is to live.
    pub locals: Vec<Local>,
}

pub fn find(module: &Module, prepared: &Prepared) -> Result<Crossing, Diagnostic> {
    let Prepared { function, shape, .. } = prepared;
    let mut values = crossing_values(function, shape);
    refuse_opaque(module, function, &values)?;
    let locals = locals::place_locals(module, function, shape, &values)?;
    // The address of a local in the frame follows from the frame's address, so it needs no slot of its own.
    let moved: FxHashSet<_> = locals.iter().filter(|local| local.is_in_frame()).map(|local| local.address).collect();
    values.retain(|crossing| !moved.contains(&crossing.value));
    Ok(Crossing { values, locals })
}

/// A frame has a fixed size, so it cannot hold a scalable vector. Nor can an `inalloca` leave the stack.
fn refuse_opaque(module: &Module, function: &Function, values: &[CrossingValue]) -> Result<(), Diagnostic> {
    let opaque_element = |value: Value| Some(function.definition(value)?.look_alike()?.as_alloca()?.element);
    let is_unsized = |ty| module.types.has_unknown_size(ty);
    let refuse =
        |value, message| Diagnostic::error(Code::Unsupported, module.span(function.value_origin(value)), message);
    // No analysis follows the address of such a local, so it may be needed after any suspend.
    if let Some((_, local)) = function.placed().find(|&(_, inst)| opaque_element(inst.into()).is_some_and(is_unsized)) {
        return Err(refuse(local.into(), "a coroutine cannot have this local, since its size is not known in advance")
            .with_help("Move the code that uses it into an ordinary function."));
    }
    for &CrossingValue { value, witness, .. } in values {
        let message = match opaque_element(value) {
            Some(_) => "these arguments are built on the stack (`inalloca`), so they cannot be kept across a suspend",
            None if is_unsized(module.type_of(function, value)) => {
                "this value is needed after a suspend, but no frame can hold it, since its size is not known in advance"
            }
            None => continue,
        };
        return Err(refuse(value, message).with_label(module.span(function[witness.suspend].origin), "the suspend"));
    }
    Ok(())
}
