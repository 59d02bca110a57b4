//! What the passes leave: the module, and a stage for each run that changed it or made a remark.

use crate::context::{Change, Effects};
use crate::{Choice, Decision, Pass};
use coroscope_ir::bug::Bug;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_ir::frame::Frame;
use coroscope_ir::{Global, Module, Symbol};
use coroscope_llvm::verify;
use std::rc::Rc;

/// One run of one pass on one group of functions. A run with no change and no remark leaves no stage.
#[derive(Clone, Debug)]
pub struct Stage {
    pub pass: Pass,
    /// How many earlier entries of the plan are the same pass.
    pub round: usize,
    /// The functions that it ran on, all from one component of the call graph. For a module pass, the changed globals.
    pub functions: Vec<Symbol>,
    pub effects: Effects,
}

impl Stage {
    /// Verifies the functions that it changed.
    pub fn verify(&self, module: &Module, bug: Option<Bug>) -> Result<(), Diagnostic> {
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

/// The diagnostic code for a pass that went wrong.
pub fn fault(bug: Option<Bug>) -> Code {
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
        self.decisions().filter_map(|decision| match &decision.choice {
            Choice::Frame(frame) => Some((decision.function, frame)),
            _ => None,
        })
    }

    /// In the order they were made.
    pub fn decisions(&self) -> impl Iterator<Item = &Decision> {
        self.stages.iter().flat_map(|stage| &stage.effects.decisions)
    }

    /// Whether no coroutine intrinsic is left, so that the backend can take the module.
    pub fn is_complete(&self) -> bool {
        let mut instructions = self.module.definitions().flat_map(|(_, function)| function.instructions());
        !instructions.any(|(_, data)| data.intrinsic().is_some_and(|intrinsic| intrinsic.is_coroutine()))
    }

    pub(crate) fn changes_from(&self, stage: usize) -> impl DoubleEndedIterator<Item = &Change> {
        self.stages[stage..].iter().flat_map(|stage| &stage.effects.changes)
    }
}
