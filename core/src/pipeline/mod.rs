//! From source to stages: [`read`] gives a verified module, and [`lower`] runs passes on it and keeps every stage.

mod check;
mod driver;
mod plan;
mod record;
mod replay;

pub use crate::analysis::Abi;
pub use crate::bug::Bug;
pub use crate::mlir::Pass as MlirPass;
pub use crate::pass::{Change, Effects, SplitStep, Step};
pub use check::{Behaviour, Check, CheckOptions, Mark, TRANSLATION, Verdict, check, elision_warning};
pub use driver::lower;
pub use plan::{Level, Pass, Plan};
pub use record::Version;

use crate::diag::{Code, Diagnostic, Source};
use crate::ir::{AttrKind, Global, Module, Symbol};
use crate::llvm::{self, Parsed};
use crate::remark::{Frame, RemarkKind};
use crate::{coro, lang, mlir, verify};
use std::rc::Rc;

/// What reading a source gave.
pub struct Reading {
    /// There is one unless a diagnostic is an error.
    pub module: Option<Module>,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

impl Reading {
    /// The diagnostics, and the fault of the program that lowering it would find.
    pub fn all_problems(mut self) -> Vec<Diagnostic> {
        self.diagnostics.extend(self.module.and_then(unmovable_local));
        crate::diag::tidied(self.diagnostics)
    }
}

/// What a source is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Llvm,
    Mlir,
    /// Coro, and the ABI to compile it to.
    Coro(Abi),
}

/// Parses and verifies LLVM IR, reporting every problem of both in one run.
pub fn read(source: &Source) -> Reading {
    read_as(source, Language::Llvm)
}

/// Turns a source into IR, and verifies that.
pub fn read_as(source: &Source, language: Language) -> Reading {
    read_with(source, language, None)
}

/// The same, by a compiler that has this bug. [`Plan::with_bug`] does as much for the passes.
pub fn read_with(source: &Source, language: Language, bug: Option<Bug>) -> Reading {
    let whole = |module| Parsed { module, diagnostics: Vec::new(), damaged: Default::default() };
    let parsed = match language {
        Language::Llvm => Ok(llvm::parse(source.text())),
        Language::Mlir => mlir::compile(source.text(), bug).map(whole),
        Language::Coro(abi) => lang::compile(source, abi).map(whole),
    };
    let Parsed { mut module, mut diagnostics, damaged } = match parsed {
        Ok(parsed) => parsed,
        Err(errors) => return Reading { module: None, diagnostics: crate::diag::tidied(errors) },
    };
    let problems = verify::module(&module, &damaged).into_iter();
    diagnostics
        .extend(problems.map(|problem| if language == Language::Llvm { problem } else { problem.without_fix() }));
    let module = (!diagnostics.iter().any(Diagnostic::is_error)).then(|| {
        coro::set_markers(&mut module, bug != Some(Bug::PresplitLate));
        coro::keep_final_suspends(&mut module);
        module
    });
    Reading { module, diagnostics: crate::diag::tidied(diagnostics) }
}

/// The rules that only the split can check, as they are about the locals that it moves into the frame.
fn unmovable_local(module: Module) -> Option<Diagnostic> {
    module.definitions().find(|(_, function)| function.has(AttrKind::PresplitCoroutine))?;
    let failure = lower(module, &Plan::o0()).failure;
    failure.filter(|failure| matches!(failure.code, Code::DynamicAlloca | Code::EarlyEscape))
}

/// One run of one pass on one group of functions. A run that changed nothing and said nothing leaves no stage.
#[derive(Clone, Debug)]
pub struct Stage {
    pub pass: Pass,
    /// How many earlier entries of the plan are the same pass.
    pub round: usize,
    /// The functions that it ran on: one component of the call graph.
    pub functions: Vec<Symbol>,
    pub effects: Effects,
}

impl Stage {
    /// Verifies the functions that it changed.
    fn verify(&self, module: &Module, bug: Option<Bug>) -> Result<(), Diagnostic> {
        for Change { before, after, .. } in &self.effects.changes {
            let Some(function) = after.as_ref().and_then(Global::as_function) else { continue };
            let before = before.as_ref().and_then(Global::as_function).map(Rc::as_ref);
            if let Some(problem) = verify::change(module, before, function).into_iter().find(Diagnostic::is_error) {
                let message = format!("{} broke `@{}`: {}", self.pass.name(), function.name(), problem.message);
                let error = Diagnostic::error(fault(bug), problem.span, message);
                return Err(problem.labels.iter().fold(error, |error, it| error.with_label(it.span, &*it.message)));
            }
        }
        Ok(())
    }
}

/// The code for a pass that went wrong.
fn fault(bug: Option<Bug>) -> Code {
    if bug.is_some() { Code::ReplayedBug } else { Code::Internal }
}

/// A module after its passes, and how it got there.
pub struct Lowering {
    /// After the last stage. Its tables serve every earlier version of a global too.
    pub module: Module,
    pub stages: Vec<Stage>,
    /// Why the passes stopped early, if they did. The codes `internal` and `replayed-bug` mean that a
    /// pass broke the IR.
    pub failure: Option<Diagnostic>,
}

impl Lowering {
    /// A global as it was once `stages` stages had run; 0 gives the input's.
    pub fn global_at(&self, symbol: Symbol, stages: usize) -> Option<&Global> {
        let next_change = self.changes_from(stages).find(|change| change.symbol == symbol);
        next_change.map_or(self.module.global(symbol), |change| change.before.as_ref())
    }

    /// The whole module as it was once `stages` stages had run.
    pub fn module_at(&self, stages: usize) -> Module {
        let mut module = self.module.clone();
        for change in self.changes_from(stages).rev() {
            module.set(change.symbol, change.before.clone());
        }
        module
    }

    /// The frame of each coroutine, in the order they were split.
    pub fn frames(&self) -> impl Iterator<Item = (Symbol, &Rc<Frame>)> {
        self.stages.iter().flat_map(|stage| &stage.effects.remarks).filter_map(|remark| match &remark.kind {
            RemarkKind::Frame(frame) => Some((remark.function, frame)),
            _ => None,
        })
    }

    /// How many stages had run when the last round of `pass` in the plan had finished.
    pub fn stages_through(&self, plan: &Plan, pass: Pass) -> usize {
        let rounds = plan.passes().filter(|&planned| planned == pass).count();
        self.stages_through_round(plan, pass, rounds.saturating_sub(1))
    }

    /// The same for one round. There are none if the plan lacks it.
    pub fn stages_through_round(&self, plan: &Plan, pass: Pass, round: usize) -> usize {
        let mut earlier: Vec<_> = plan.entries().collect();
        earlier.truncate(earlier.iter().position(|&entry| entry == (pass, round)).map_or(0, |at| at + 1));
        self.stages.iter().rposition(|stage| earlier.contains(&(stage.pass, stage.round))).map_or(0, |last| last + 1)
    }

    /// Whether no coroutine intrinsic is left, so that the backend can take the module.
    pub fn is_complete(&self) -> bool {
        let mut instructions = self.module.definitions().flat_map(|(_, function)| function.instructions());
        !instructions.any(|(_, data)| data.intrinsic().is_some_and(|intrinsic| intrinsic.is_coroutine()))
    }

    fn changes_from(&self, stage: usize) -> impl DoubleEndedIterator<Item = &Change> {
        self.stages[stage..].iter().flat_map(|stage| &stage.effects.changes)
    }
}
