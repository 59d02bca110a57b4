//! Puts the result of a split into the module, and records how it came about.
//!
//! The page shows the coroutine after each step, and the stage check and the debugger read the decisions. No step of
//! the split reads anything that is recorded here.

use super::suspend_points::Prepared;
use super::{Split, attributes, calls, frame};
use crate::coro::elide;
use crate::remark::RemarkKind;
use crate::{Choice, PassContext};
use coroscope_ir::{Function, Global, Symbol};
use std::rc::Rc;

/// The steps of coro-split.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, strum::VariantArray)]
pub enum SplitStep {
    SuspendPoints,
    Crossing,
    Frame,
    Spills,
    Clones,
}

impl SplitStep {
    pub fn title(self) -> &'static str {
        match self {
            SplitStep::SuspendPoints => "suspend points",
            SplitStep::Crossing => "what crosses",
            SplitStep::Frame => "frame",
            SplitStep::Spills => "spills",
            SplitStep::Clones => "clones",
        }
    }
}

/// A coroutine after one step of its split. `Crossing` and `Frame` only analyse, so they share the body before them.
/// The clones are made from the body after `Spills`; the body after `Clones` is the ramp.
#[derive(Clone, Debug)]
pub struct Step {
    pub step: SplitStep,
    pub function: Symbol,
    pub body: Rc<Function>,
}

/// Records the first step. That is done at once, so that there is something to show if a later step fails.
pub(super) fn suspend_points(context: &mut PassContext, prepared: &Prepared) {
    let Prepared { symbol, function, shape, .. } = prepared;
    for (index, suspend) in shape.suspends.iter().enumerate() {
        let remark = RemarkKind::SuspendPoint { index, is_final: suspend.is_final() };
        context.remark(*symbol, function[suspend.inst].origin, remark);
    }
    for step in [SplitStep::SuspendPoints, SplitStep::Crossing, SplitStep::Frame] {
        keep_body(context, step, *symbol, function);
    }
}

/// Records the other steps, and replaces the coroutine by its ramp and its clones.
pub(super) fn commit(context: &mut PassContext, split: Split) {
    let Split { prepared, crossing, frame, spilled, functions } = split;
    let Prepared { symbol, ref function, ref shape, .. } = prepared;

    let frame = Rc::new(frame::describe(context.module, &prepared, &crossing, &frame));
    context.decide(symbol, function[shape.id].origin, Choice::Frame(Rc::clone(&frame)));
    keep_body(context, SplitStep::Spills, symbol, &spilled.function);

    // The ramp goes in first. A clone may call it, and what the clone can promise then depends on the ramp's promises.
    let mut ramp = functions.ramp;
    attributes::revise_ramp(context, symbol, &mut ramp, shape.abi);
    let ramp = Rc::new(ramp);
    keep_body(context, SplitStep::Clones, symbol, &ramp);
    context.set(symbol, Global::Function(ramp));

    let mut clone_symbols = Vec::new();
    for (mut clone, role) in functions.clones {
        attributes::revise_clone(context.module, &mut clone);
        let (name, origin) = (clone.name().clone(), clone.header.origin);
        let clone_symbol = context.module.symbol(&name);
        context.set(clone_symbol, clone);
        context.decide(symbol, origin, Choice::Clone { symbol: clone_symbol, name, role });
        clone_symbols.push(clone_symbol);
    }
    elide::note_split(context, symbol, shape.id, frame, &clone_symbols);
    calls::revise_callers(context, symbol);
}

fn keep_body(context: &mut PassContext, step: SplitStep, function: Symbol, body: &Rc<Function>) {
    context.effects.steps.push(Step { step, function, body: Rc::clone(body) });
}
