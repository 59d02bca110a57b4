//! Step 3 of the split: gives each thing that must outlive a suspend its place in the frame.
//!
//! Fields that the ABI pins come first. The others go in by falling alignment, each at the lowest offset
//! where it overlaps nothing that it conflicts with. So small fields fill padding.

use super::crossing::Crossing;
use super::locals::Local;
use super::shape::Shape;
use crate::ir::{Function, Layout, Module, Name, Origin, Value};
use crate::remark::{Frame, Home, InFrame, LeftOut, OnStack, Site, Slot};
use crate::sort::sort_by_rank;
use rustc_hash::FxHashSet;

use std::ops::Range;

pub(super) struct Field {
    /// The value that is spilled or the local that lives here; nothing for the ABI's own fields.
    pub holds: Option<Value>,
    /// For the instruction that computes its address.
    pub name: Name,
    pub origin: Origin,
    pub reason: InFrame,
    pub layout: Layout,
    /// Set in advance for a pinned field.
    pub offset: Option<u64>,
    /// The alignment that a local needs, if that is more than the frame can have. Its field has room to round up.
    pub realign: Option<u64>,
    /// The indices of the only fields that it may not overlap, if it may overlap any.
    pub conflicts: Option<Vec<usize>>,
}

pub(super) struct FrameLayout {
    /// By offset.
    pub fields: Vec<Field>,
    pub layout: Layout,
}

/// A field for each local that moves and each value that is spilled, none aligned to more than `max_align`.
pub(super) fn fields(
    module: &Module,
    function: &Function,
    shape: &Shape,
    locals: &[Local],
    spills: &[Crossing],
    max_align: u64,
) -> Vec<Field> {
    let field = |value: Value, layout: Layout, reason| {
        let (name, origin) = (function.value_name(value).into(), function.value_origin(value));
        Field {
            holds: Some(value),
            name,
            origin,
            reason,
            layout: Layout { align: layout.align.min(max_align), ..layout },
            offset: None,
            realign: None,
            conflicts: None,
        }
    };
    let locals = locals.iter().filter_map(|local| {
        let mut field = field(local.address, local.layout, local.verdict.clone().ok()?);
        field.realign = Some(local.layout.align).filter(|&align| align > max_align);
        field.layout.size += local.layout.align - field.layout.align;
        Some(field)
    });
    let spills = spills.iter().map(|spill| {
        let site = |inst| Site::of(module, function, &shape.cfg, inst);
        let reason = InFrame::Crosses {
            defined: spill.value.as_inst().map(site),
            suspend: site(spill.suspend),
            used: site(spill.used),
        };
        field(spill.value, module.types.layout(module.type_of(function, spill.value)), reason)
    });
    locals.chain(spills).collect()
}

/// Ranges of bytes, sorted, none touching another.
#[derive(Clone, Default)]
struct Taken(Vec<Range<u64>>);

impl Taken {
    fn add(&mut self, range: Range<u64>) {
        let touching = self.0.partition_point(|other| other.end < range.start)
            ..self.0.partition_point(|other| other.start <= range.end);
        let joined = self.0[touching.clone()]
            .iter()
            .fold(range, |joined, other| joined.start.min(other.start)..joined.end.max(other.end));
        self.0.splice(touching, [joined]);
    }

    fn first_fit(&self, Layout { size, align }: Layout) -> u64 {
        self.0.iter().fold(0, |offset, taken| {
            if offset + size > taken.start { offset.max(taken.end).next_multiple_of(align) } else { offset }
        })
    }
}

pub(super) fn lay_out(mut fields: Vec<Field>) -> FrameLayout {
    let mut order: Vec<_> = (0..fields.len()).collect();
    // The last sort counts most. Of the fields that may share bytes, the large ones go first.
    sort_by_rank(&mut order, |&index| {
        fields[index].conflicts.as_ref().map_or(0, |_| u64::MAX - fields[index].layout.size)
    });
    sort_by_rank(
        &mut order,
        |&index| if fields[index].offset.is_some() { 0 } else { u64::MAX - fields[index].layout.align },
    );
    let (mut all, mut unshared) = (Taken::default(), Taken::default());
    let bytes = |field: &Field| field.offset.map(|offset| offset..offset + field.layout.size);
    for index in order {
        let offset = fields[index].offset.unwrap_or_else(|| match &fields[index].conflicts {
            None => all.first_fit(fields[index].layout),
            Some(conflicts) => {
                let mut taken = unshared.clone();
                conflicts.iter().filter_map(|&other| bytes(&fields[other])).for_each(|range| taken.add(range));
                taken.first_fit(fields[index].layout)
            }
        });
        let range = offset..offset + fields[index].layout.size;
        fields[index].offset = Some(offset);
        if fields[index].conflicts.is_none() {
            unshared.add(range.clone());
        }
        all.add(range);
    }
    let end = all.0.last().map_or(0, |last| last.end);
    sort_by_rank(&mut fields, |field| field.layout.size);
    sort_by_rank(&mut fields, |field| field.offset.unwrap_or_default());
    let align = fields.iter().map(|field| field.layout.align).max().unwrap_or(1);
    FrameLayout { fields, layout: Layout { size: end.next_multiple_of(align), align } }
}

impl FrameLayout {
    /// The frame as a learner is told of it.
    pub fn explain(&self, module: &Module, function: &Function, shape: &Shape, locals: &[Local], home: Home) -> Frame {
        let known_as =
            |origin: Origin, name: &str| module.origins[origin].variable.clone().unwrap_or_else(|| name.into());
        let slots = self.fields.iter().map(|field| Slot {
            name: known_as(field.origin, &field.name),
            offset: field.offset.unwrap_or_default(),
            size: field.layout.size,
            origin: field.origin,
            holds: field.holds,
            reason: field.reason.clone(),
        });
        let listed: FxHashSet<_> = self
            .fields
            .iter()
            .filter_map(|field| field.holds)
            .chain(locals.iter().map(|local| local.address))
            .collect();
        // A front end that marks lifetimes keeps its variables in allocas. Its values are temporaries, and not listed.
        let lists_values = locals.iter().all(|local| local.accesses.starts.is_empty());
        let values = super::crossing::candidates(function, shape).filter(|value| {
            let is_named = !function.value_name(*value).starts_with(|c: char| c.is_ascii_digit());
            let is_plain = function.definition(*value).is_none_or(|data| data.intrinsic().is_none());
            lists_values && is_named && is_plain && !listed.contains(value)
        });
        let on_stack = locals.iter().filter_map(|local| Some((local.address, local.verdict.clone().err()?)));
        let left_out =
            on_stack.chain(values.map(|value| (value, OnStack::NoSuspendBeforeLastUse))).map(|(value, reason)| {
                let origin = function.value_origin(value);
                LeftOut { name: known_as(origin, function.value_name(value)), origin, reason }
            });
        Frame {
            function: function.name().clone(),
            abi: shape.abi,
            size: self.layout.size,
            align: self.layout.align,
            home,
            slots: slots.collect(),
            left_out: left_out.collect(),
        }
    }
}
