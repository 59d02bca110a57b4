//! Why the check cannot tell whether a stage is right.

use super::comparison::Mismatch;
use super::run::Run;
use coroscope_interp::{Choices, Freedom, Outcome};
use coroscope_ir::Module;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use serde::{Deserialize, Serialize};

/// A point in the input's run from which another run may rightly do something else.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Doubt {
    /// How many lines of standard output and of standard error were finished before it.
    lines: [usize; 2],
    span: Span,
    cause: String,
}

impl Doubt {
    /// At the first choice of the input's that is not among those of the `other` run.
    pub fn between(input: &Run, other: &Choices, module: &Module) -> Option<Doubt> {
        let choice = input.choices.first_unshared(other)?;
        let cause = match choice.freedom {
            Freedom::Address => "depends here on the addresses of objects, which a compiler is free to choose",
            Freedom::Freeze => "freezes an uninitialised or poison value here, which may give any number",
            Freedom::Memory => "uses up much of its memory here, and the point where memory runs out is not fixed",
            Freedom::CallType => "calls a function here with integers of other widths than the function declares",
            Freedom::Schedule => "has a thread that is preempted here, and the order of threads is not fixed",
        };
        Some(Doubt { lines: choice.lines, span: module.span(choice.place), cause: cause.into() })
    }

    /// From the start of a run that at some point uses `what`.
    pub fn throughout(span: Span, what: &str) -> Doubt {
        Doubt { lines: [0; 2], span, cause: format!("may depend here on {what}, which a compiler is free to choose") }
    }

    /// Whether the mismatch comes late enough to follow from this.
    pub fn covers(&self, mismatch: &Mismatch) -> bool {
        mismatch.difference.as_ref().is_none_or(|difference| difference.line > self.lines[difference.stream as usize])
    }

    /// `stage` is the subject of a sentence.
    pub fn explain(&self, stage: &str, mismatch: &Mismatch) -> Diagnostic {
        let message = format!("the program {}, so the check cannot tell whether {stage} is right", self.cause);
        Diagnostic::warning(Code::NotChecked, self.span, message)
            .with_help(format!("{stage} behaves differently, which may be for that reason alone: {}", mismatch.summary))
    }
}

/// For a run that reached no end of the program's own.
pub(super) fn unfinished(stage: &str, outcome: &Outcome) -> Diagnostic {
    let (span, why) = match outcome.ending.diagnostic() {
        Some(stop) => (stop.span, &*stop.message),
        None if outcome.output.is_full() => (Span::default(), "it wrote more than the 16 MiB that are compared"),
        None => return out_of_time(stage),
    };
    Diagnostic::warning(Code::NotChecked, span, format!("{stage} did not run to its end: {why}"))
}

pub(super) fn out_of_time(stage: &str) -> Diagnostic {
    let message = format!("{stage} did not run to its end in the time that the check has");
    Diagnostic::warning(Code::NotChecked, Span::default(), message)
        .with_help("look for a loop that never ends, or allow more time with `coroscope check --timeout`")
}
