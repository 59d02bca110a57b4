//! A function as a graph: its control flow, the analyses on that, and the states of a coroutine.

mod analyses;
mod data;
mod flow;
mod states;

pub use data::{Diagram, Edge, EdgeKind, Node, NodeKind, Path, Set};

use crate::explainer::Context;
use crate::frame::slot_names;
use crate::view::history::{History, Versions};
use crate::{Listing, Tab};
use coroscope_ir::Function;
use coroscope_passes::SplitStep;
use coroscope_passes::state_machine::StateMachine;
use flow::FlowGraph;

/// Beyond these, a layout takes many seconds, and nobody could read it.
const BLOCKS: usize = 400;
const INSTRUCTIONS: usize = 5000;

/// Draws the function as it is `now`. Where there is nothing to draw, the caption says why.
///
/// The states and the crossing are always drawn on the body that coro-split analysed, whichever the stop.
pub(crate) fn draw(
    Context { compilation, source, .. }: Context,
    history: &History,
    now: Versions,
    tab: Tab,
) -> Listing {
    let analysed = history.runs.iter().find_map(|run| {
        let (_, body) = run.steps.iter().find(|(step, _)| *step == SplitStep::SuspendPoints)?;
        Some((body, run.frame))
    });
    let (global, frame) = match (tab, analysed, now.after) {
        (Tab::States | Tab::Crossing, Some(analysed), _) => analysed,
        (Tab::States | Tab::Crossing, None, _) => {
            return Listing::of_caption(
                "This is drawn for a coroutine that coro-split has split. Pick one in the menu.",
            );
        }
        (_, _, Some(global)) => (global, now.frame),
        (_, _, None) => return Listing::of_caption("The function does not exist at this stage."),
    };
    let Some(function) = global.as_function().filter(|function| !function.is_declaration()) else {
        return Listing::of_caption("Only a function with a body has a graph.");
    };
    if let Some(refusal) = too_large(function) {
        return Listing::of_caption(refusal);
    }

    let names = frame.map(|frame| slot_names(source, compilation.language(), frame)).unwrap_or_default();
    let listing = Listing::of_ir(source, Versions::unchanged(Some(global), frame));
    let flow = FlowGraph::of(source.module, function, &listing.rows);
    let machine = analysed.filter(|(body, _)| *body == global).and_then(|_| StateMachine::of(source.module, function));
    let (caption, mut diagram) = match (tab, &machine) {
        (Tab::States, Some(machine)) => states::draw(source, &flow, machine),
        (Tab::Crossing, Some(machine)) => analyses::crossing(&flow, machine, frame, &names),
        (Tab::Liveness, _) => analyses::liveness(&flow),
        (Tab::Dominators, _) => analyses::dominators(&flow),
        _ => (String::new(), flow.with_code()),
    };
    // A slot's path follows the edges of the control flow, which these two do not draw.
    if let Some((machine, frame)) = machine.zip(frame).filter(|_| !matches!(tab, Tab::States | Tab::Dominators)) {
        diagram.paths = flow.paths(&machine, frame, &names);
    }
    let caption = Some(caption).filter(|caption| !caption.is_empty());
    Listing { caption, rows: Vec::new(), diagram: Some(diagram), ..listing }
}

fn too_large(function: &Function) -> Option<String> {
    let sizes = [(function.order.len(), BLOCKS, "blocks"), (function.placed().count(), INSTRUCTIONS, "instructions")];
    let (size, limit, unit) = sizes.into_iter().find(|(size, limit, _)| size > limit)?;
    Some(format!("This function has {size} {unit}, and the page draws at most {limit}. The IR tab shows all of it."))
}
