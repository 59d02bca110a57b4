//! A run as the steps of its own language, such as `await_ready()` → false.
//!
//! The events are always those of the input, since later stages have lost the calls that they stand for. `words` says
//! them, `player` moves a debugger from one to the next, and `alignment` finds their moments in a later stage's run.

mod alignment;
mod player;
mod words;

pub(super) use player::Player;

use crate::source::SourceMap;
use coroscope_driver::{Compilation, Language, StageId};
use coroscope_interp::Ending;
use coroscope_interp::debug::events::{Dialect, Narrator};
use coroscope_ir::diag::{self, Diagnostic, Source};
use serde::{Deserialize, Serialize};
use std::ops::Range;
use words::Words;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Event {
    /// From 1, and the same at every stage.
    pub number: usize,
    /// Stable, such as `call`, `await_ready` or `print`.
    pub kind: String,
    /// Whose step it is: `square #2`, or `main` outside any coroutine.
    pub coroutine: String,
    pub line: Option<u32>,
    /// The step, with its result.
    pub text: String,
    /// What follows from it. It may be empty.
    pub consequence: String,
}

/// The events round the present.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct EventWindow {
    pub events: Vec<Event>,
    /// The number of the latest event that has happened.
    pub current: Option<usize>,
    /// Whether more events follow those of the window.
    pub has_more: bool,
    /// Whether the run goes on behind the last event that was recorded.
    pub is_cut_off: bool,
}

/// The first events of a run.
pub struct EventList {
    pub events: Vec<Event>,
    /// Whether the run has more.
    pub has_more: bool,
    /// [`Ending::CutOff`] if the run has used up its steps.
    pub ending: Ending,
    /// The warnings of the run, then its fault.
    pub diagnostics: Vec<Diagnostic>,
}

/// An [`EventList`] as the command and the JavaScript package give it.
#[derive(Serialize)]
struct Report<'a> {
    events: &'a [Event],
    more: bool,
    ending: &'static str,
    status: u8,
    diagnostics: Vec<diag::Report>,
}

impl EventList {
    /// Lists at most `limit` events, and runs on for up to `budget` steps in all, to see how the program ends. The
    /// errors are those that keep it from running.
    pub fn of(compilation: &Compilation, limit: usize, budget: u64) -> Result<EventList, Vec<Diagnostic>> {
        let mut narrator = narrator(compilation)?;
        narrator.tell(limit.saturating_add(LOOKAHEAD), budget);
        let (events, has_more) = (worded(compilation, &narrator, 0..limit), narrator.told().len() > limit);
        let mut machine = narrator.into_machine();
        // Nobody reads the output, which may be endless.
        while machine.work() < budget && machine.run((budget - machine.work()).min(SLICE)).is_none() {
            machine.take_output();
        }
        let ending = machine.ending().cloned().unwrap_or(Ending::CutOff);
        let diagnostics = crate::diagnosis::of_run(compilation, &machine);
        Ok(EventList { events, has_more, ending, diagnostics })
    }

    pub fn report(&self, source: &Source) -> impl Serialize {
        let ending = match self.ending {
            Ending::Exited(_) => "exit",
            Ending::Trapped(_) | Ending::Exhausted(_) => "trap",
            Ending::Undefined(_) => "undefined-behaviour",
            Ending::CutOff => "timeout",
        };
        let diagnostics = self.diagnostics.iter().map(|diagnostic| source.report(diagnostic)).collect();
        Report { events: &self.events, more: self.has_more, ending, status: self.ending.status(), diagnostics }
    }
}

/// An event gets its result when its call returns, which may be some events later.
const LOOKAHEAD: usize = 100;
const SLICE: u64 = 1 << 18;

fn narrator(compilation: &Compilation) -> Result<Narrator, Vec<Diagnostic>> {
    let dialect = match compilation.language() {
        Language::Cpp => Dialect::Cpp,
        Language::Coro => Dialect::Coro,
        Language::Mlir => Dialect::Mlir,
        Language::Llvm => Dialect::Llvm,
    };
    Ok(Narrator::new(&compilation.link(StageId::Input)?, dialect))
}

/// Those of these indices that have been told.
fn worded(compilation: &Compilation, narrator: &Narrator, indices: Range<usize>) -> Vec<Event> {
    let Some(module) = compilation.input() else { return Vec::new() };
    let words = Words::new(SourceMap { file: compilation.source(), module }, compilation.language());
    let told = narrator.told().iter().zip(1..).take(indices.end).skip(indices.start);
    told.map(|(occurrence, number)| words.event(number, occurrence)).collect()
}
