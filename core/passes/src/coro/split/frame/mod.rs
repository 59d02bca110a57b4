//! Step 3, frame: gives each thing that must outlive a suspend its place in the frame. It changes nothing.
//!
//! Each local that moves and each value that is spilled becomes a *field*, and the ABI adds fields of its own.
//! `packing` then chooses the offsets. At -O2, `interference` first finds the fields that may share bytes. This is the
//! frame of `count.ll`:
//!
//! ```text
//! 0                8                16       20      21        24
//! ┌────────────────┬────────────────┬────────┬───────┬─────────┐
//! │ resume         │ destroy        │ second │ index │ padding │
//! └────────────────┴────────────────┴────────┴───────┴─────────┘
//! ```
//!
//! The step fails if a local must move and cannot: because its size is not known, or for the reason in `early_escape`.

mod description;
mod early_escape;
mod interference;
mod packing;
mod trial;

pub use description::describe;
pub use trial::size_without;

use super::crossing::{Crossing, CrossingValue, Local, Placement};
use super::suspend_points::Prepared;
use crate::PassContext;
use coroscope_ir::analysis::Abi;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::frame::{InFrame, Site};
use coroscope_ir::{Function, Layout, Module, Name, Origin, Value};

/// The result of step 3.
pub struct FrameLayout {
    /// Each field with its offset, by rising offset.
    pub fields: Vec<(u64, Field)>,
    /// The size and alignment of the whole frame.
    pub layout: Layout,
}

/// Something that needs room in the frame.
pub struct Field {
    /// The value that is spilled or the local that lives here. The ABI's own fields hold neither.
    pub holds: Option<Value>,
    pub name: Name,
    pub origin: Origin,
    pub reason: InFrame,
    pub layout: Layout,
    /// The offset that the ABI prescribes, for a field that others must be able to find.
    pub pinned_at: Option<u64>,
    /// The alignment that a local needs, if that is more than the frame can have. The field is then larger than the
    /// local, so that its address can be rounded up at run time.
    pub realign_to: Option<u64>,
}

pub fn lay_out(context: &PassContext, prepared: &Prepared, crossing: &Crossing) -> Result<FrameLayout, Diagnostic> {
    let module = &*context.module;
    let Prepared { function, shape, .. } = prepared;
    check_sizes_are_known(module, function, &crossing.locals)?;
    early_escape::check(module, function, shape, &crossing.locals)?;
    Ok(arrange(module, prepared, crossing, context.optimise))
}

/// `share` says whether fields may share bytes.
fn arrange(module: &Module, prepared: &Prepared, crossing: &Crossing, share: bool) -> FrameLayout {
    let Prepared { function, shape, rules, .. } = prepared;
    let mut fields = Vec::new();
    for local in &crossing.locals {
        if let Placement::Frame(reason) = &local.placement {
            fields.push(field_for_local(prepared, local, reason.clone()));
        }
    }
    for value in &crossing.values {
        fields.push(field_for_value(module, prepared, value));
    }
    rules.add_fields(module, function, shape, &mut fields);

    let interference = if share && has_all_edges(prepared) {
        interference::find(function, shape, crossing, &fields)
    } else {
        interference::Interference::total(fields.len())
    };
    packing::pack(fields, &interference)
}

/// An unwinding `coro.end` implies an edge that the graph lacks, unless `coro-unwind` has drawn it. Nothing is known of
/// what is needed along such an edge, so no fields may then share bytes.
fn has_all_edges(Prepared { function, shape, .. }: &Prepared) -> bool {
    shape.abi != Abi::Switch || shape.landmarks().unwinding_ends_with_frame(function, &shape.cfg).is_empty()
}

fn field_for_local(prepared: &Prepared, local: &Local, reason: InFrame) -> Field {
    let align = local.align.min(prepared.rules.max_align());
    let most_padding = local.align - align;
    let layout = Layout { size: local.size_in_frame() + most_padding, align };
    let realign_to = (align < local.align).then_some(local.align);
    Field { realign_to, ..field_for(&prepared.function, local.address, layout, reason) }
}

fn field_for_value(module: &Module, prepared: &Prepared, crossing: &CrossingValue) -> Field {
    let Prepared { function, shape, rules, .. } = prepared;
    let site = |inst| Site::of(module, function, &shape.cfg, inst);
    let reason = InFrame::Crosses {
        defined: crossing.value.as_inst().map(site),
        suspend: site(crossing.witness.suspend),
        used: site(crossing.witness.user),
    };
    // Only the spill and the reloads touch this field, and they can be told of a lower alignment.
    let mut layout = module.types.layout(module.type_of(function, crossing.value));
    layout.align = layout.align.min(rules.max_align());
    field_for(function, crossing.value, layout, reason)
}

fn field_for(function: &Function, value: Value, layout: Layout, reason: InFrame) -> Field {
    let (name, origin) = (function.value_name(value).into(), function.value_origin(value));
    Field { holds: Some(value), name, origin, reason, layout, pinned_at: None, realign_to: None }
}

fn check_sizes_are_known(module: &Module, function: &Function, locals: &[Local]) -> Result<(), Diagnostic> {
    for local in locals {
        if let (Placement::Frame(reason), None) = (&local.placement, local.size) {
            let message = "this `alloca` is needed across a suspend, but a frame has a fixed size and this has none";
            let span = module.span(function.value_origin(local.address));
            let mut error = Diagnostic::error(Code::DynamicAlloca, span, message);
            for site in reason.path() {
                error = error.with_label(module.span(site.origin), "because of this");
            }
            return Err(error.with_help("Take the memory from `coro.alloca.alloc` or from the heap."));
        }
    }
    Ok(())
}
