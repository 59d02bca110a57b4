//! Why a call was or was not inlined or elided.

use crate::explainer::Context;
use crate::source::Note;
use coroscope_ir::analysis::Abi;
use coroscope_ir::frame::Frame;
use coroscope_passes::remark::NotElided;
use coroscope_passes::{Choice, Decision, Lowering, Pass};

/// What the passes decided at the calls of one function.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Calls {
    /// How many were inlined, or had their frame elided.
    pub accepted: usize,
    /// A sentence about the first call that was not.
    pub first_refusal: Option<String>,
}

impl Calls {
    fn of<'a>(choices: impl Iterator<Item = &'a Choice>) -> Calls {
        let (refused, accepted): (Vec<_>, Vec<_>) = choices.partition(|choice| choice.is_refusal());
        Calls { accepted: accepted.len(), first_refusal: refused.first().map(ToString::to_string) }
    }
}

/// Whether the calls of a function were inlined.
pub fn inlining(lowering: &Lowering, function: &str) -> Calls {
    let choices = lowering.decisions().map(|decision| &decision.choice);
    Calls::of(choices.filter(|choice| matches!(choice, Choice::Inline { callee, .. } if **callee == *function)))
}

/// Whether the calls of a coroutine had their frames elided.
pub fn elision(lowering: &Lowering, coroutine: &str) -> Calls {
    Calls::of(elisions(lowering, coroutine).map(|(decision, _)| &decision.choice))
}

/// A note for each call of a coroutine, on why its frame is or is not elided. If there is none, a note says why not.
pub(crate) fn elision_notes(Context { compilation, lowering, source, .. }: Context, frame: &Frame) -> Vec<Note> {
    let note = |(decision, verdict): (&Decision, &Result<(), NotElided>)| {
        let caller = lowering.module.symbol_name(decision.function);
        let text = match verdict {
            Ok(()) => format!("Elided in `@{caller}`: the frame dies before its caller, so it is a local there."),
            Err(why) => format!("Not elided in `@{caller}`: {why}."),
        };
        source.note(text, [decision.origin])
    };
    let mut notes: Vec<Note> = elisions(lowering, &frame.function).map(note).collect();
    if notes.is_empty() && frame.abi == Abi::Switch {
        let why = if compilation.plan().passes().any(|pass| pass == Pass::CORO_ELIDE) {
            "coro-elide met no call of this coroutine."
        } else {
            "No call is elided, since coro-elide does not run. It is one of the passes of -O2."
        };
        notes.push(source.note(why, []));
    }
    notes
}

fn elisions<'a>(
    lowering: &'a Lowering,
    coroutine: &str,
) -> impl Iterator<Item = (&'a Decision, &'a Result<(), NotElided>)> {
    lowering.decisions().filter_map(move |decision| match &decision.choice {
        Choice::Elide { callee, verdict, .. } if **callee == *coroutine => Some((decision, verdict)),
        _ => None,
    })
}
