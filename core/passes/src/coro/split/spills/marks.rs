//! Tells the marks what has moved into the frame, and what a clone will not have.
//!
//! Each slot gets a mark where it is taken into use, so that a debugger knows whose the bytes are if several share them.

use super::Slots;
use crate::coro::split::crossing::{Crossing, Local};
use crate::coro::split::frame::FrameLayout;
use crate::coro::split::shape::Shape;
use coroscope_ir::analysis::Cfg;
use coroscope_ir::marks::{Loss, Mark, Operand, State, Subject, Tracer};
use coroscope_ir::{Function, Inst, InstData, Module, Value};
use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// The function must still be as `shape` knows it. `stores` has the spill of each of the crossing values. Gives the
/// marks that are to follow instructions which are not in a block yet.
pub fn update(
    module: &Module,
    function: &mut Function,
    shape: &Shape,
    crossing: &Crossing,
    frame: &FrameLayout,
    slots: &Slots,
    stores: &[Inst],
) -> Vec<(Inst, Mark)> {
    if function.marks.bodies.is_empty() {
        return Vec::new();
    }
    mark_phis(module, function, shape, crossing);
    let fields = (0..).zip(&frame.fields);
    let indices: FxHashMap<Value, u32> = fields.filter_map(|(index, (_, field))| Some((field.holds?, index))).collect();
    let moved = || crossing.locals.iter().filter(|local| local.is_in_frame());
    // A local that is aligned at run time does not start where its slot does.
    let home = |local: &Local| {
        let slot = indices[&local.address];
        let realigned = frame.fields[slot as usize].1.realign_to.map(|_| slots.addresses[slot as usize]);
        (slot, realigned.map_or(State::InSlot(slot), State::at))
    };
    let homes: FxHashMap<Value, _> = moved().map(|local| (local.address, home(local))).collect();
    let variables = function.marks.by_address();

    let mut following = vec![(slots.known_after, Mark::own(Subject::NewFrame, State::is(shape.begin)))];
    for (value, &store) in crossing.values.iter().zip(stores) {
        following.push((store, Mark::own(Subject::Slot(indices[&value.value]), State::is(value.value))));
    }
    let has_frame = |inst: Inst| shape.cfg.precedes(shape.begin, inst);
    let mut marks = std::mem::take(&mut function.marks);
    for (anchor, mark) in marks.iter_mut() {
        let Some(value) = mark.state.operand().filter(|value| !value.is_constant()) else { continue };
        match (mark.state, homes.get(&value)) {
            (State::At(Operand { offset: 0, .. }), Some(&(_, home))) if has_frame(anchor) => mark.state = home,
            (State::At(Operand { offset: 0, .. }), Some(&(_, home))) => {
                following.push((slots.known_after, mark.with(home)));
            }
            (_, Some(&(slot, _))) => {
                *mark = mark.translated(|_| has_frame(anchor).then(|| slots.addresses[slot as usize]));
            }
            (State::Is(Operand { offset: 0, .. }), _)
                if let Some(&slot) = indices.get(&value).filter(|_| has_frame(anchor)) =>
            {
                mark.state = State::AsSpilled { body: 0, slot };
            }
            _ if is_from_before_suspend(function, shape, value, anchor) => mark.state = State::Lost(Loss::NotKept),
            _ => {}
        }
    }

    // The lifetime markers of these locals are about to be removed.
    for local in moved() {
        let ((slot, home), starts) = (homes[&local.address], &local.accesses.starts);
        let taken = Mark::own(Subject::Slot(slot), home);
        if starts.is_empty() || !starts.iter().all(|&start| has_frame(start)) {
            following.push((slots.known_after, taken));
        }
        starts.iter().filter(|&&start| has_frame(start)).for_each(|&start| marks.push(start, taken));
        for variable in variables.get(&local.address).into_iter().flatten() {
            local.accesses.ends.iter().for_each(|&end| marks.push(end, variable.with(State::Lost(Loss::Ended))));
        }
    }
    function.marks = marks;
    following
}

/// From `start` on, each of the `moved` values stands for a pointer that was taken before there was a frame. Gives the
/// marks that are to follow them.
pub fn follow_aliases(
    function: &mut Function,
    cfg: &Cfg,
    start: Inst,
    moved: &BTreeMap<Value, Value>,
) -> Vec<(Inst, Mark)> {
    let mut following = Vec::new();
    if moved.is_empty() {
        return following;
    }
    let early: Vec<_> = function.placed().map(|(_, inst)| inst).filter(|&it| !cfg.precedes(start, it)).collect();
    let mut counts = FxHashMap::<(u32, Subject), usize>::default();
    for mark in early.iter().flat_map(|&inst| function.marks.before(inst)) {
        *counts.entry((mark.body, mark.subject)).or_default() += matches!(mark.state, State::Is(_)) as usize;
    }
    for (anchor, mark) in function.marks.iter_mut().filter(|&(anchor, _)| cfg.is_placed(anchor)) {
        let Some(&new) = mark.state.operand().and_then(|value| moved.get(&value)) else { continue };
        let translated = mark.translated(|_| Some(new));
        if cfg.precedes(start, anchor) {
            *mark = translated;
        } else if counts[&(mark.body, mark.subject)] <= 1 {
            following.extend(new.as_inst().map(|inst| (inst, translated)));
        }
    }
    following
}

/// Says outright which variables each phi in the frame is. That follows from the marks before it, but a clone has only
/// some of those, and later passes could then no longer prove it.
fn mark_phis(module: &Module, function: &mut Function, shape: &Shape, crossing: &Crossing) {
    let (mut tracer, mut found) = (Tracer::new(function, &shape.cfg), Vec::new());
    for phi in crossing.values.iter().filter(|it| function.definition(it.value).is_some_and(InstData::is_phi)) {
        let candidates = tracer.candidates(module, phi.value).into_iter();
        let marks = candidates.map(|subject| Mark::own(subject, State::is(phi.value)));
        found.push((phi.defined_in, marks.filter(|&mark| tracer.holds_before(mark, phi.defined_in)).collect()));
    }
    for (block, marks) in found {
        function.marks.prepend(function.first_movable(block), marks);
    }
}

/// Whether a clone can come to `anchor` without having the value.
fn is_from_before_suspend(function: &Function, shape: &Shape, value: Value, anchor: Inst) -> bool {
    let defined_in = match value.as_inst() {
        Some(inst) if inst == shape.begin || shape.is_static_alloca(function, inst) => return false,
        Some(inst) => shape.cfg.block_of(inst),
        None => function.entry(),
    };
    let block = shape.cfg.block_of(anchor);
    block != defined_in && shape.clone_reaches_without(block, defined_in)
}
