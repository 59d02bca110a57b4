//! From source to stages: [`read`] gives a verified module, and [`lower`] runs passes on it and keeps every stage.

mod check;
mod driver;
mod plan;
mod replay;

pub use crate::analysis::Abi;
pub use crate::pass::{Change, Effects, SplitStep, Step};
pub use check::{Behaviour, Check, CheckOptions, Mark, Verdict, check};
pub use driver::lower;
pub use plan::{Pass, Plan};

use crate::diag::{Diagnostic, Source};
use crate::ir::{Global, Module, Symbol};
use crate::llvm::{self, Parsed};
use crate::remark::{Frame, RemarkKind};
use crate::{lang, verify};
use std::rc::Rc;

/// What reading a source gave.
pub struct Reading {
    /// There is one unless a diagnostic is an error.
    pub module: Option<Module>,
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
}

/// What a source is written in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    Llvm,
    /// Coro, and the ABI to compile it to.
    Coro(Abi),
}

/// Parses and verifies LLVM IR, reporting every problem of both in one run.
pub fn read(source: &Source) -> Reading {
    read_as(source, Language::Llvm)
}

/// Turns a source into IR, and verifies that.
pub fn read_as(source: &Source, language: Language) -> Reading {
    let Parsed { mut module, mut diagnostics, damaged } = match language {
        Language::Llvm => llvm::parse(source.text()),
        Language::Coro(abi) => match lang::compile(source, abi) {
            Ok(module) => Parsed { module, diagnostics: Vec::new(), damaged: Default::default() },
            Err(errors) => return Reading { module: None, diagnostics: crate::diag::tidied(errors) },
        },
    };
    diagnostics.extend(verify::module(&module, &damaged));
    let module = (!diagnostics.iter().any(Diagnostic::is_error)).then(|| {
        verify::add_missing_markers(&mut module);
        module
    });
    Reading { module, diagnostics: crate::diag::tidied(diagnostics) }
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

/// A module after its passes, and how it got there.
pub struct Lowering {
    /// After the last stage. Its tables serve every earlier version of a global too.
    pub module: Module,
    pub stages: Vec<Stage>,
    /// Why the passes stopped early, if they did. The code `internal` means that a pass broke the IR.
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
        let mut earlier: Vec<_> = plan.entries().collect();
        earlier.truncate(earlier.iter().rposition(|&(planned, _)| planned == pass).map_or(0, |last| last + 1));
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
