//! The way into this crate for all that is asked interactively about one compilation.

use crate::attribute::{self, Card, History, Pick};
use crate::calls::{self, Call};
use crate::check::{self, CheckReport};
use crate::code::{self, NoCode};
use crate::compare::{self, Comparison};
use crate::frame::{Frames, Saving};
use crate::functions::{FunctionEntry, Functions};
use crate::glossary::{self, Terms};
use crate::run::WasmRun;
use crate::second_opinion::Opinion;
use crate::source::{Problem, SourceMap};
use crate::view::rail::RailEntry;
use crate::view::{self, Selection, View};
use crate::{Advice, advice, diagnosis, report};
use coroscope_code::{Catalog, Printer};
use coroscope_driver::cpp::Translation;
use coroscope_driver::{Check, Compilation, Language, Options, Phase, StageId, Stop};
use coroscope_interp::Ending;
use coroscope_ir::diag::{Code, Diagnostic, Severity};
use coroscope_ir::{Module, Symbol};
use coroscope_passes::Lowering;
use serde::{Deserialize, Serialize};
use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;

/// A compilation, and what has been worked out about it so far. Each part is made when it is first asked for.
pub struct Explainer {
    compilation: Compilation,
    functions: OnceCell<Functions>,
    rails: RefCell<BTreeMap<Symbol, Vec<RailEntry>>>,
    check: OnceCell<Check>,
    fault_of_input: OnceCell<Option<Ending>>,
    frames: Frames,
    catalog: OnceCell<Catalog>,
    savings: OnceCell<Vec<Saving>>,
    calls: OnceCell<Vec<Call>>,
    calls_without_cures: OnceCell<Vec<Call>>,
}

/// What there is to say about a program as a whole.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Summary {
    pub problems: Vec<Problem>,
    /// Those of every stage: coroutines first, each followed by its clones.
    pub functions: Vec<FunctionEntry>,
    /// The meanings of the source's words, if the source is IR.
    pub terms: Terms,
    /// On the user's own list of passes.
    pub advice: Vec<Advice>,
    /// Something to know about the program that is no problem of it.
    pub note: Option<String>,
}

/// All that the modules of this crate work from. A source with an error has none.
#[derive(Clone, Copy)]
pub struct Context<'a> {
    pub compilation: &'a Compilation,
    /// The passes may have stopped early.
    pub lowering: &'a Lowering,
    pub source: SourceMap<'a>,
    pub functions: &'a Functions,
    pub(crate) frames: &'a Frames,
    pub(crate) catalog: &'a OnceCell<Catalog>,
    /// The rail of each function that has been viewed. To make one takes a diff for each pass.
    pub rails: &'a RefCell<BTreeMap<Symbol, Vec<RailEntry>>>,
    /// Those that a view shows, which must not wait for cures to be tried.
    pub calls: &'a OnceCell<Vec<Call>>,
}

impl Explainer {
    pub fn new(compilation: Compilation) -> Explainer {
        let (functions, rails, check, fault_of_input, frames, catalog) = Default::default();
        let (savings, calls, calls_without_cures) = Default::default();
        Explainer {
            compilation,
            functions,
            rails,
            check,
            fault_of_input,
            frames,
            catalog,
            savings,
            calls,
            calls_without_cures,
        }
    }

    pub fn compilation(&self) -> &Compilation {
        &self.compilation
    }

    /// Takes the program all the way to WebAssembly, to find every problem.
    pub fn summary(&self) -> Summary {
        let (source, context) = (self.compilation.source(), self.context());
        let problem = |diagnostic: &Diagnostic| {
            // A coroutine is worth looking at without a program around it.
            let is_mild = diagnostic.code == Code::MissingMain && context.is_some();
            let severity = if is_mild { Severity::Warning } else { diagnostic.severity };
            Problem { severity, ..Problem::of(source, diagnostic) }
        };
        let mut terms = Terms::new();
        match self.compilation.language() {
            Language::Llvm => glossary::add_llvm(&mut terms, source.text()),
            Language::Mlir => glossary::add_mlir(&mut terms, source.text()),
            Language::Coro | Language::Cpp => {}
        }
        let mut diagnostics = self.compilation.quick_diagnostics();
        // Most files of a C++ project have no `main`, and that is no problem of theirs.
        let is_cpp = self.compilation.language() == Language::Cpp;
        let lacks_main = diagnostics.extract_if(.., |it| is_cpp && it.code == Code::MissingMain).count() > 0;
        let note = lacks_main.then(|| "There is no `main`, so this file is explained but cannot be run.".into());
        Summary {
            problems: diagnostics.iter().map(problem).collect(),
            functions: context.iter().flat_map(|context| context.functions.iter()).cloned().collect(),
            terms,
            advice: context.map(advice::advice).unwrap_or_default(),
            note: note.or_else(|| crate::diagnosis::note_on_llc(&self.compilation)),
        }
    }

    /// Gives nothing if the source has an error, or no function.
    pub fn view(&self, selection: &Selection) -> Option<View> {
        view::view(self.context()?, selection)
    }

    /// Gives nothing if no attribute stands there.
    pub fn attribute(&self, pick: &Pick) -> Option<Card> {
        attribute::card(&self.compilation, self.context(), pick)
    }

    /// What the passes made of an attribute. To find that out, they are run again, with and without it.
    pub fn attribute_history(&self, pick: &Pick) -> History {
        attribute::history(&self.compilation, self.context(), pick)
    }

    /// Whether each call of a coroutine allocates, with the cures. To find those, the program is compiled again.
    pub fn calls(&self) -> &[Call] {
        self.calls.get_or_init(|| calls::of(&self.compilation))
    }

    /// What Clang made of the same frames and calls, when it was run again at this `level`, such as `-O2`.
    pub fn second_opinion(&self, clang: &Translation, level: &str) -> Opinion {
        Opinion::of(&self.compilation, clang, level)
    }

    /// The ways to make each frame smaller. This may compile the program again.
    pub fn savings(&self) -> &[Saving] {
        let layouts = self.compilation.lowered().into_iter().flat_map(Lowering::frames).map(|(_, layout)| &**layout);
        self.savings.get_or_init(|| self.frames.savings(&self.compilation, layouts.collect()))
    }

    /// Compiles the program again with the `rival` options. If `function` is neither a coroutine nor a clone of one,
    /// the first coroutine is compared. Gives nothing if no coroutine is split.
    pub fn compare(&self, function: &str, rival: Options) -> Option<Comparison> {
        compare::compare(self.context()?, function, rival)
    }

    /// Runs the stage check for as long as a user can wait. If the caller has run the WebAssembly to its end, that run
    /// is checked too. Gives nothing if the source has an error.
    pub fn check(&self, wasm_run: Option<&WasmRun>) -> Option<CheckReport> {
        let context = self.context()?;
        Some(check::report(context, self.check.get_or_init(|| check::run(context)).clone(), wasm_run))
    }

    /// The whole module once a stage is done: as MLIR after one of MLIR's passes, and otherwise as LLVM IR.
    pub fn module_text(&self, stage: StageId) -> Option<String> {
        match stage {
            StageId::Mlir(_) => {
                Some(self.compilation.mlir_at(stage)?.items.iter().map(|it| report::mlir_text(it)).collect())
            }
            _ => Some(coroscope_llvm::print_module(&self.compilation.module_at(stage)?)),
        }
    }

    /// The Code view of a stop: of the user's coroutines, or of the functions of one name. For Coro it is the whole program.
    pub fn code(&self, stop: Stop, function: Option<&str>) -> Result<String, NoCode> {
        code::text(self.context().ok_or(NoCode::InvalidSource)?, stop, function)
    }

    /// The module at a stop, for [`Explainer::printer`].
    pub fn module_at(&self, stop: Stop) -> Option<Module> {
        code::module_at(self.context()?, stop)
    }

    /// What makes the Code view of the module at a stop. The tests ask it for the trees.
    pub fn printer<'a>(&'a self, module: &'a Module, stop: Stop) -> Option<Printer<'a>> {
        Some(code::printer(self.context()?, module, stop))
    }

    /// Where and why the WebAssembly trapped, from the offsets in its stack trace, innermost first.
    pub fn trap(&self, offsets: &[usize]) -> Option<Problem> {
        Some(self.diagnosed(&self.compilation.wasm()?.trap_at(offsets)?))
    }

    /// The stop of a run of any stage, with what a run of the input has to add.
    pub(crate) fn diagnosed(&self, stop: &Diagnostic) -> Problem {
        let input = self.fault_of_input.get_or_init(|| diagnosis::of_input(&self.compilation, diagnosis::STEPS));
        Problem::of(self.compilation.source(), &diagnosis::with_cause(&self.compilation, stop, input.as_ref()))
    }

    pub(crate) fn context(&self) -> Option<Context<'_>> {
        let (compilation, lowering) = (&self.compilation, self.compilation.lowering()?);
        let source = SourceMap { file: compilation.source(), module: &lowering.module };
        let functions = self.functions.get_or_init(|| Functions::of(source, lowering));
        Some(Context {
            compilation,
            lowering,
            source,
            functions,
            frames: &self.frames,
            catalog: &self.catalog,
            rails: &self.rails,
            calls: &self.calls_without_cures,
        })
    }
}

/// The first error of any phase.
pub fn first_error(compilation: &Compilation) -> Option<Diagnostic> {
    compilation.diagnostics(Phase::Emit).into_iter().find(Diagnostic::is_error)
}
