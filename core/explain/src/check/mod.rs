//! The stage check, cut to what a user can wait for, with its findings as [`marks`] on the rail and as [`words`].

mod marks;
mod words;

pub use marks::CheckMark;

use crate::explainer::Context;
use crate::functions::FunctionEntry;
use crate::run::{Exit, WasmRun};
use crate::source::Problem;
use coroscope_driver::{Check, CheckOptions, StageId, Verdict};
use coroscope_interp::{Ending, Outcome, Output, Stream};
use coroscope_ir::diag::Diagnostic;
use coroscope_passes::Lowering;
use coroscope_wasm::{Trap, Wasm};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use words::Words;

/// The interpreter's steps for all runs together. The page's compiler answers nothing else meanwhile.
const STEPS: u64 = 5_000_000;

/// While a bug is replayed, finding it is worth a longer wait: a bug that fills the stack shows only in a long run.
const STEPS_OF_A_REPLAY: u64 = 50_000_000;

/// Each run first links its stage, which takes time but no steps. If the stages have more instructions than this in
/// all, only the input and the last stage are run.
const LINKED_INSTRUCTIONS: usize = 200_000;

/// What the stage check found. It is about the whole program, whichever function is being viewed.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct CheckReport {
    pub verdict: CheckMark,
    pub headline: String,
    pub detail: String,
    /// One for each entry of the rail, or none at all if the program cannot be run.
    pub marks: Vec<CheckMark>,
    pub culprit: Option<Culprit>,
    /// Whether the input has undefined behaviour. That is then the first error among the problems.
    pub is_undefined: bool,
    /// Only those that compiling did not find.
    pub problems: Vec<Problem>,
}

/// The stage that broke the program.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Culprit {
    pub stage: StageId,
    /// The function that the pass was working on, if that is known.
    pub function: Option<FunctionEntry>,
}

pub fn run(Context { compilation, lowering, .. }: Context) -> Check {
    let budget = if compilation.options().bug.is_some() { STEPS_OF_A_REPLAY } else { STEPS };
    let mut check =
        compilation.check(CheckOptions { every_stage: !is_too_large(lowering), budget, ..CheckOptions::default() });
    crate::diagnosis::add_to_check(compilation, &mut check);
    check
}

fn is_too_large(lowering: &Lowering) -> bool {
    let changing = lowering.stages.iter().filter(|stage| !stage.effects.changes.is_empty());
    let runs = changing.map(StageId::from).collect::<HashSet<_>>().len();
    let size: usize = lowering.module_at(0).definitions().map(|(_, function)| function.instructions().count()).sum();
    runs.saturating_mul(size) > LINKED_INSTRUCTIONS
}

pub fn report(context: Context, mut check: Check, wasm_run: Option<&WasmRun>) -> CheckReport {
    let compilation = context.compilation;
    if let Some((run, wasm)) = wasm_run.zip(compilation.wasm())
        && prints_only_text(&check)
    {
        check.compare_wasm(&outcome_of(run, wasm));
    }
    let marks = marks::marks(compilation, &check);
    let Words { verdict, headline, detail } = words::words(context, &check, &marks);
    // Why the check could not tell is no problem of the program's, and the verdict has said it already.
    let is_excuse = |it: &Diagnostic| verdict == CheckMark::NotChecked && (it.is_error() || Some(it) == check.reason());
    let known = compilation.quick_diagnostics();
    let news = check.diagnostics.iter().filter(|it| !known.contains(it) && !is_excuse(it));
    let problems = news.map(|it| Problem::of(compilation.source(), it)).collect();
    let is_undefined = check.verdict == Verdict::Undefined;
    CheckReport { verdict, headline, detail, marks, culprit: culprit(context, &check), is_undefined, problems }
}

/// A [`WasmRun`] holds text, so output that is not UTF-8 would seem to differ.
fn prints_only_text(check: &Check) -> bool {
    let is_text = |stream| check.input.iter().all(|it| !it.output.text(stream).contains(char::REPLACEMENT_CHARACTER));
    is_text(Stream::Stdout) && is_text(Stream::Stderr)
}

fn outcome_of(run: &WasmRun, wasm: &Wasm) -> Outcome {
    let mut output = Output::default();
    for chunk in &run.output {
        output.write(if chunk.is_standard_error() { Stream::Stderr } else { Stream::Stdout }, chunk.text.as_bytes());
    }
    let ending = match &run.exit {
        Exit::Status(status) => Ending::Exited(*status as u8),
        Exit::Trap(offsets) => match wasm.trap_at(offsets) {
            Some(trap) if trap.message != wasm.known_trap_at(Trap::FullStack, offsets).message => Ending::Trapped(trap),
            _ => Ending::CutOff,
        },
    };
    Outcome { output, ending }
}

fn culprit(Context { lowering, functions, .. }: Context, check: &Check) -> Option<Culprit> {
    let function = check.stage.and_then(|index| {
        let stage = lowering.stages.get(index)?;
        let is_changed = |&&function: &&_| stage.effects.changes.iter().any(|change| change.symbol == function);
        functions.get(*stage.functions.iter().find(is_changed)?)
    });
    Some(Culprit { stage: check.culprit?, function: function.cloned() })
}
