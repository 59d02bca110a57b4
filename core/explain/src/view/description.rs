//! "What happened" at a stop: what the pass or step is for, what it said about the function, and the frame.

use super::Tab;
use super::history::{History, PassRun};
use crate::calls::{self, Call, Reasons};
use crate::explainer::Context;
use crate::frame::{Frame, Slot};
use crate::functions::FunctionEntry;
use crate::source::Note;
use coroscope_driver::{Language, StageId, Stop};
use coroscope_ir::Symbol;
use coroscope_passes::remark::{Remark, RemarkKind};
use coroscope_passes::{Choice, SplitStep};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Description {
    pub title: String,
    pub purpose: String,
    pub notes: Vec<Note>,
    /// What must outlive a suspend, each with the index of the slot that it will get.
    pub crossing: Vec<(usize, Slot)>,
    pub frame: Option<Frame>,
    /// Why each call of the coroutine does or does not leave its frame on the heap.
    pub elision: Vec<Note>,
    /// The other functions that the pass changed.
    pub elsewhere: Vec<FunctionEntry>,
}

impl Description {
    pub(super) fn new(title: impl Into<String>, purpose: &str) -> Description {
        Description { title: title.into(), purpose: purpose.into(), ..Description::default() }
    }
}

/// Describes a stop from the LLVM IR of the input onwards.
pub fn of(context: Context, history: &History, stop: Stop, tab: Tab) -> Description {
    let (mut description, has_frame) = match (history.run(stop.stage), stop.step) {
        (Some(run), None) => (of_pass(context, run, history.symbol, tab), run.frame.is_some()),
        (Some(run), Some(index)) => {
            let (step, _) = run.steps[index];
            (of_step(context, run, step), step >= SplitStep::Frame)
        }
        (None, _) if stop.stage == StageId::Wasm => (of_wasm(), true),
        (None, _) => (of_input(context, history), false),
    };
    if let Some(frame) = history.frame().filter(|_| has_frame) {
        description.frame = context.frames.describe(context.compilation, frame);
        let calls = context.calls.get_or_init(|| calls::without_cures(context.compilation));
        description.elision = calls.iter().filter(|call| call.is_of(&frame.function)).map(Call::note).collect();
    }
    description
}

fn of_input(context: Context, history: &History) -> Description {
    let title = match context.compilation.language() {
        Language::Coro => "The front end turns Coro into LLVM IR",
        Language::Llvm => "The program as it was read",
        Language::Mlir => "The llvm dialect is translated to LLVM IR",
        Language::Cpp => "Clang turns C++ into LLVM IR",
    };
    let purpose = "A coroutine starts out as one function that may stop in the middle, which no machine can do. \
                   Step along the passes, with the mouse or the arrow keys, to see it become plain functions.";
    let notes = history.runs.iter().flat_map(|run| notes_of_step(context, run, SplitStep::SuspendPoints));
    Description { notes: notes.collect(), ..Description::new(title, purpose) }
}

fn of_wasm() -> Description {
    let purpose = "The lowered IR is linked with the parts of the C and C++ runtime that it calls, and emitted as a \
                   WASI module. Run starts that module in this browser.";
    Description::new("WebAssembly", purpose)
}

fn of_pass(context: Context, run: &PassRun, function: Symbol, tab: Tab) -> Description {
    let name = run.pass.name();
    let title = if run.round == 0 { name.into() } else { format!("{name}, round {}", run.round + 1) };
    let others =
        context.functions.entries.iter().filter(|(other, _)| *other != function && run.changed.contains(other));
    // The Code view has no attributes.
    let is_shown = |remark: &Remark| {
        use RemarkKind::{DroppedAtCall, DroppedAttribute, OptNoneLifted};
        !(tab.is_code() && matches!(remark.kind, DroppedAttribute { .. } | DroppedAtCall { .. } | OptNoneLifted))
    };
    Description {
        notes: run
            .remarks
            .iter()
            .filter(|remark| is_shown(remark))
            .filter_map(|remark| note(context, remark))
            .collect(),
        elsewhere: others.map(|(_, entry)| entry.clone()).collect(),
        ..Description::new(title, run.pass.purpose())
    }
}

fn of_step(context: Context, run: &PassRun, step: SplitStep) -> Description {
    let (title, purpose) = match step {
        SplitStep::SuspendPoints => (
            "Where it can stop",
            "Each suspend is numbered and set apart, so that a clone can later start just behind it.",
        ),
        SplitStep::Crossing => (
            "What must outlive a suspend",
            "Registers and the stack do not survive a suspend. A value crosses one if some path leads from where \
             it is set, through the suspend, to where it is used.",
        ),
        SplitStep::Frame => (
            "A place for each",
            "All that crosses a suspend gets a slot in the frame, beside what the ABI itself keeps there.",
        ),
        SplitStep::Spills => (
            "Values move into the frame",
            "A value that crosses is stored once it is set, and loaded again where it is used. A local that \
             crosses lives in the frame from the start.",
        ),
        SplitStep::Clones => (
            "One function becomes several",
            "The body is copied, and each copy starts behind a suspend and ends at the next. What is left of the \
             original is the ramp, which sets up the frame and runs to the first suspend.",
        ),
    };
    let layout = run.frame.filter(|_| step == SplitStep::Crossing);
    let slots = layout.and_then(|it| context.frames.describe(context.compilation, it)).map(|frame| frame.slots);
    Description {
        notes: notes_of_step(context, run, step),
        crossing: slots.into_iter().flatten().enumerate().filter(|(_, slot)| !slot.bookkeeping).collect(),
        ..Description::new(title, purpose)
    }
}

/// The first step of coro-split lists the suspends, and its last step has the other remarks.
fn notes_of_step(context: Context, run: &PassRun, step: SplitStep) -> Vec<Note> {
    let step_of = |remark: &Remark| match remark.kind {
        RemarkKind::SuspendPoint { .. } => SplitStep::SuspendPoints,
        _ => SplitStep::Clones,
    };
    run.remarks.iter().filter(|remark| step_of(remark) == step).filter_map(|remark| note(context, remark)).collect()
}

fn note(Context { compilation, lowering, source, .. }: Context, remark: &Remark) -> Option<Note> {
    match &remark.kind {
        // The frame itself is drawn.
        RemarkKind::Decided(Choice::Frame(_)) => None,
        RemarkKind::Decided(Choice::Clone { name, .. }) => {
            Some(Note { opens: Some(name.to_string()), ..source.note(&remark.kind, []) })
        }
        _ => Some(source.note(Reasons::new(compilation, lowering).remark(remark), [remark.origin])),
    }
}
