//! The rail: every stage in order, from the input to the WebAssembly, with what each did to one function.

use super::diff::diff;
use super::history::{History, PassRun, Versions};
use super::listing::{self, RowChange};
use super::mlir::MlirHistory;
use crate::explainer::Context;
use coroscope_driver::{Language, StageId, Stop};
use coroscope_ir::Module;
use coroscope_llvm::Line;
use coroscope_passes::Level;
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RailEntry {
    pub stage: StageId,
    pub title: String,
    pub outcome: Outcome,
    /// The titles of its steps.
    pub steps: Vec<String>,
    /// Whether it is one of a run of optimisations or of MLIR's passes, which the rail draws as one.
    pub grouped: bool,
    /// Whether it is grouped, and neither did nor said anything about the function. Stepping passes it by.
    pub quiet: bool,
}

/// What a stage did to the function.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Outcome {
    /// It gave this many lines of input.
    Lines(usize),
    Changed {
        added: usize,
        removed: usize,
    },
    Unchanged,
    Deleted,
    /// The function was deleted earlier, or is made later.
    Absent,
    /// It gave a WebAssembly module of this size.
    Bytes(usize),
    /// The module is made only when it is needed, since libc++ is most of it.
    WithLibrary,
    /// There is no such module, since the program starts threads.
    Interpreted,
    /// An error stopped the compiler before it got here.
    NotReached,
}

impl RailEntry {
    pub(super) fn new(stage: StageId, title: &str, outcome: Outcome) -> RailEntry {
        RailEntry { stage, title: title.into(), outcome, steps: Vec::new(), grouped: false, quiet: false }
    }

    pub(super) fn in_group(self, has_remarks: bool) -> RailEntry {
        RailEntry { grouped: true, quiet: self.outcome.is_idle() && !has_remarks, ..self }
    }
}

impl Outcome {
    pub fn is_idle(self) -> bool {
        matches!(self, Outcome::Unchanged | Outcome::Absent | Outcome::NotReached)
    }

    pub(super) fn of_lines(before: &[Line], after: &[Line]) -> Outcome {
        let rows = diff(before, after);
        let count = |change| rows.iter().filter(|row| row.0 == change).count();
        match (count(RowChange::Added), count(RowChange::Removed)) {
            (0, 0) => Outcome::Unchanged,
            (added, removed) => Outcome::Changed { added, removed },
        }
    }

    fn of_run(module: &Module, run: &PassRun) -> Outcome {
        let Versions { before, after, .. } = run.versions(None);
        match (before, after) {
            _ if !run.is_reached => Outcome::NotReached,
            (None, None) => Outcome::Absent,
            (Some(_), None) => Outcome::Deleted,
            _ if before == after => Outcome::Unchanged,
            _ => Outcome::of_lines(&listing::lines(module, before), &listing::lines(module, after)),
        }
    }
}

pub fn rail(Context { compilation, source, .. }: Context, history: &History) -> Vec<RailEntry> {
    let mut rail = MlirHistory::of(source.module, history).map(|mlir| mlir.rail()).unwrap_or_default();
    let (stage, title) = match compilation.language() {
        _ if !rail.is_empty() => (StageId::Translate, StageId::Translate.name()),
        Language::Llvm => (StageId::Input, "input"),
        _ => (StageId::Input, "front end"),
    };
    let lines = listing::lines(source.module, history.input.as_ref()).len();
    rail.push(RailEntry::new(stage, title, Outcome::Lines(lines)));

    // A list without rounds at -O0 is short, and its user wants to see each pass.
    let is_long = compilation.options().level == Level::O2 || history.runs.iter().any(|run| run.round > 0);
    for group in history.runs.chunk_by(|a, b| is_long && a.pass.is_optimisation() && b.pass.is_optimisation()) {
        for run in group {
            let entry = RailEntry {
                steps: run.steps.iter().map(|(step, _)| step.title().into()).collect(),
                ..RailEntry::new(run.stage(), run.pass.name(), Outcome::of_run(source.module, run))
            };
            rail.push(if group.len() > 1 { entry.in_group(!run.remarks.is_empty()) } else { entry });
        }
    }
    let size = compilation.trial().map_or(Outcome::NotReached, |trial| match &trial.wasm {
        Some(_) if compilation.library().is_some() => Outcome::WithLibrary,
        Some(wasm) => Outcome::Bytes(wasm.bytes.len()),
        None if trial.needs_interpreter.is_some() => Outcome::Interpreted,
        None => Outcome::NotReached,
    });
    rail.push(RailEntry::new(StageId::Wasm, "WebAssembly", size));
    rail
}

/// The index of the entry that is nearest to the wanted stop, and the stop that it stands for.
pub fn find(rail: &[RailEntry], wanted: Stop) -> (usize, Stop) {
    let exact = rail.iter().position(|entry| entry.stage == wanted.stage);
    let index = match wanted.stage {
        StageId::Pass(pass, round) if round == 0 || exact.is_none() => {
            let is_round = |entry: &RailEntry| matches!(entry.stage, StageId::Pass(other, _) if other == pass);
            let first_busy = rail.iter().position(|entry| is_round(entry) && !entry.quiet);
            first_busy.or(rail.iter().position(is_round))
        }
        _ => exact,
    };
    let index = index.unwrap_or_default();
    (index, Stop { stage: rail[index].stage, step: wanted.step.filter(|&step| step < rail[index].steps.len()) })
}
