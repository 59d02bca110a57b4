//! Finds which of the source's variables each slot holds, and what became of the others. Nothing here changes a frame.

use super::crossing::{Crossing, CrossingValue, Placement};
use super::frame::FrameLayout;
use super::shape::Shape;
use super::suspend_points::Prepared;
use coroscope_ir::analysis::graph;
use coroscope_ir::debug_info::{Role, Variable};
use coroscope_ir::frame::{Fate, Held, Unslotted};
use coroscope_ir::marks::{Loss, Mark, Part, State, Subject, Tracer};
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::transform::ssa::block_of_use;
use coroscope_ir::{Function, Inst, Module, Origin, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// For each field of the frame, the variables that it holds. Also whether the search came to its end.
pub fn in_slots(
    module: &Module,
    prepared: &Prepared,
    crossing: &Crossing,
    frame: &FrameLayout,
) -> (Vec<Vec<Held>>, bool) {
    let Prepared { function, shape, .. } = prepared;
    let mut tracer = Tracer::new(function, &shape.cfg);
    let mut found = FxHashMap::<Value, Vec<Held>>::default();
    for value in &crossing.values {
        found.insert(value.value, having(module, function, shape, &mut tracer, value));
    }
    let by_address = function.marks.by_address();
    for local in &crossing.locals {
        let marks = by_address.get(&local.address).into_iter().flatten();
        found.insert(local.address, marks.filter_map(|&mark| held(function, mark, None)).collect());
    }
    let rank = |held: &Held| {
        let is_hidden = matches!(module.debug_info.variables[held.variable].role, Role::Compiler(_));
        u64::from(held.inlined_from.is_some()) << 33 | u64::from(is_hidden) << 32 | u64::from(held.variable.as_u32())
    };
    let in_field = |value: Option<Value>| {
        let mut variables = value.and_then(|value| found.remove(&value)).unwrap_or_default();
        sort_by_rank(&mut variables, rank);
        variables
    };
    (frame.fields.iter().map(|(_, field)| field.holds).map(in_field).collect(), !tracer.has_given_up())
}

/// The variables that have a value at one of the suspends that it crosses.
pub fn having(
    module: &Module,
    function: &Function,
    shape: &Shape,
    tracer: &mut Tracer,
    crossing: &CrossingValue,
) -> Vec<Held> {
    let (mut found, mut crossed) = (Vec::new(), None);
    for subject in tracer.candidates(module, crossing.value) {
        let (mark, Subject::Variable(variable, _)) = (Mark::own(subject, State::is(crossing.value)), subject) else {
            continue;
        };
        let holds_at = |tracer: &mut Tracer, suspend: Inst| {
            module.is_in_scope(variable, function[suspend].origin)
                && tracer.holds_after(mark, shape.cfg.block_of(suspend))
        };
        let suspend = Some(crossing.witness.suspend).filter(|&suspend| holds_at(tracer, suspend)).or_else(|| {
            let others = crossed.get_or_insert_with(|| suspends_crossed(function, shape, tracer, crossing));
            others.iter().copied().find(|&suspend| tracer.spend(1) && holds_at(tracer, suspend))
        });
        found.extend(suspend.and_then(|suspend| held(function, mark, Some(function[suspend].origin))));
    }
    found
}

/// The suspends on the ways back from the value's uses to its definition.
fn suspends_crossed(function: &Function, shape: &Shape, tracer: &mut Tracer, crossing: &CrossingValue) -> Vec<Inst> {
    let uses = crossing.uses.iter().map(|&used| block_of_use(function, &shape.cfg, used));
    let live = graph::reachable(uses, |block| {
        let before = shape.cfg.predecessors(block);
        let before = if tracer.spend(before.len()) { before } else { &[] };
        before.iter().copied().filter(|&from| from != crossing.defined_in)
    });
    live.into_iter().filter_map(|block| Some(shape.suspend_before(block)?.inst)).collect()
}

fn held(function: &Function, mark: Mark, suspend: Option<Origin>) -> Option<Held> {
    let Subject::Variable(variable, part) = mark.subject else { return None };
    let inlined_from = (mark.body != 0).then(|| function.marks.bodies[mark.body as usize].origin);
    Some(Held { variable, part: part.map(Part::bytes), inlined_from, suspend })
}

/// The coroutine's variables that are in none of the `slots`.
pub fn without_slot(
    prepared: &Prepared,
    crossing: &Crossing,
    frame: &FrameLayout,
    slots: &[Vec<Held>],
    is_traced: bool,
) -> Vec<Unslotted> {
    let Prepared { function, shape, recomputed, .. } = prepared;
    let Some(own) = function.marks.bodies.first() else { return Vec::new() };
    let own_slots = slots.iter().flatten().filter(|held| held.inlined_from.is_none());
    let slotted: FxHashSet<Variable> = own_slots.map(|held| held.variable).collect();
    let mut states = FxHashMap::<Variable, Vec<State>>::default();
    for (inst, _) in function.instructions() {
        for mark in function.marks.before(inst).iter().filter(|mark| mark.body == 0) {
            if let Subject::Variable(variable, part) = mark.subject
                && !matches!(mark.state, State::Lost(Loss::NotSet | Loss::Ended))
            {
                // The constant in one piece is not the value of the whole, so it is made to count as several.
                let states = states.entry(variable).or_default();
                states.extend([mark.state].into_iter().chain(part.map(|_| State::is(Value::NONE))));
            }
        }
    }
    let placements: FxHashMap<_, _> = crossing.locals.iter().map(|it| (it.address, &it.placement)).collect();
    let indices: FxHashMap<_, _> = frame.fields.iter().zip(0..).map(|((_, field), at)| (field.holds, at)).collect();

    let fate = |variable: Variable| {
        if let Some(inputs) = recomputed.get(&variable) {
            let mut from: Vec<usize> = inputs.iter().filter_map(|&it| indices.get(&Some(it)).copied()).collect();
            sort_by_rank(&mut from, |&index| index as u64);
            from.dedup();
            return Fate::ComputedAgain { from };
        }
        let states = states.get(&variable).map_or(&[][..], Vec::as_slice);
        let on_stack = |state: &State| match (state, placements.get(&state.operand()?)?) {
            (State::At(_), &&Placement::Stack(why)) => Some(why),
            _ => None,
        };
        let all_are = |test: &dyn Fn(Value) -> bool| {
            !states.is_empty() && states.iter().all(|state| matches!(state, State::Is(it) if test(it.value)))
        };
        let is_address = |value: Value| {
            value.as_inst().is_some_and(|inst| inst == shape.begin || shape.is_static_alloca(function, inst))
        };
        match states {
            _ if let Some(why) = states.iter().find_map(on_stack) => Fate::OnStack(why),
            [first, ..] if all_are(&Value::is_constant) && states.iter().all(|state| state == first) => {
                first.operand().filter(|&it| *first == State::is(it)).map_or(Fate::Constants, Fate::Constant)
            }
            _ if all_are(&Value::is_constant) => Fate::Constants,
            _ if all_are(&is_address) => Fate::Address,
            _ if states.iter().all(|state| state.operand().is_none_or(Value::is_constant)) => Fate::Removed,
            _ if is_traced => Fate::NotNeeded,
            _ => Fate::Untraced,
        }
    };
    let others = own.variables.iter().filter(|variable| !slotted.contains(variable));
    others.map(|&variable| Unslotted { variable, fate: fate(variable) }).collect()
}
