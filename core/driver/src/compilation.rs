//! One program on its way through the compiler: read, lowered by the passes, and emitted as WebAssembly.
//!
//! Each [`Phase`] runs when its result is first asked for, and only once. So a caller that wants the IR does not pay for
//! WebAssembly. A result is missing if that phase or an earlier one found an error; [`Compilation::diagnostics`] says
//! which.

use crate::check::{self, Check, CheckOptions, Verdict};
use crate::cpp::{Library, Translation};
use crate::read::{Reading, read};
use crate::record::{Version, record};
use crate::replay::replay;
use crate::{Language, Options, StageId};
use coroscope_interp::debug::Recording;
use coroscope_interp::{Program, Replay, mlir};
use coroscope_ir::diag::{self, Code, Diagnostic, Source, Span, limits};
use coroscope_ir::{AttrKind, FrontStage, Module};
use coroscope_passes::{Level, Lowering, Plan, lower};
use coroscope_wasm::{Emitted, Guards, Wasm};
use std::cell::OnceCell;
use std::rc::Rc;

pub struct Compilation {
    source: Rc<Source>,
    language: Language,
    /// Empty unless the language is C++.
    clang: Rc<Translation>,
    library: Option<Library>,
    options: Options,
    plan: Plan,
    reading: OnceCell<Reading>,
    lowering: OnceCell<Lowering>,
    emitted: OnceCell<Emitted>,
    trial: OnceCell<Emitted>,
    replay: OnceCell<Replay>,
}

/// How far a program is taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// The front end and the verifier.
    Read,
    /// The passes.
    Lower,
    /// The WebAssembly backend.
    Emit,
}

impl Compilation {
    /// C++ needs [`Compilation::of_cpp`], since the driver cannot run Clang.
    pub fn new(source: Source, language: Language, options: Options) -> Compilation {
        Compilation::start(source.into(), language, Rc::default(), options)
    }

    pub fn of_cpp(source: Source, clang: Translation, options: Options) -> Compilation {
        Compilation::start(source.into(), Language::Cpp, clang.into(), options)
    }

    /// Starts from a module that is verified already, and has no source.
    pub fn of_module(module: Module, options: Options) -> Compilation {
        let language = if module.front_stages.is_empty() { Language::Llvm } else { Language::Mlir };
        let reading = Reading { module: Some(module), diagnostics: Vec::new() }.into();
        Compilation { reading, ..Compilation::new(Source::new("", ""), language, options) }
    }

    /// Refuses a file that was not read to its end, because it is beyond the limit.
    pub fn too_large(name: &str, language: Language, options: Options) -> Compilation {
        let message = format!("the input is too large: the limit is {} MiB", limits::SOURCE_BYTES >> 20);
        let diagnostics = vec![Diagnostic::error(Code::Limit, Span::default(), message)];
        let reading = Reading { module: None, diagnostics }.into();
        Compilation { reading, ..Compilation::new(Source::new(name, ""), language, options) }
    }

    /// The same source, compiled afresh.
    pub fn with_options(&self, options: Options) -> Compilation {
        let fresh = Compilation::start(Rc::clone(&self.source), self.language, Rc::clone(&self.clang), options);
        fresh.linking(self.library.clone())
    }

    /// Names the library of the sysroot that the program was compiled against, before any phase has run.
    pub fn linking(self, library: Option<Library>) -> Compilation {
        Compilation { library, ..self }
    }

    pub fn library(&self) -> Option<&Library> {
        self.library.as_ref()
    }

    /// Another text in the same language, which must not be C++.
    pub fn with_text(&self, text: String, options: Options) -> Compilation {
        Compilation::new(Source::new(self.source.name(), text), self.language, options)
    }

    /// The same source, as if its front end had made `module`. That must be valid IR, with this one's origins.
    pub fn with_input(&self, module: Module) -> Compilation {
        let reading = Reading { module: Some(module), diagnostics: Vec::new() }.into();
        Compilation { reading, ..self.with_options(self.options.clone()) }
    }

    fn start(source: Rc<Source>, language: Language, clang: Rc<Translation>, options: Options) -> Compilation {
        let (library, reading, lowering, emitted, trial, replay) = Default::default();
        Compilation {
            source,
            language,
            clang,
            library,
            plan: options.plan(),
            options,
            reading,
            lowering,
            emitted,
            trial,
            replay,
        }
    }

    pub fn source(&self) -> &Source {
        &self.source
    }

    pub fn language(&self) -> Language {
        self.language
    }

    pub fn options(&self) -> &Options {
        &self.options
    }

    pub fn plan(&self) -> &Plan {
        &self.plan
    }

    /// The verified module, before any pass of LLVM IR.
    pub fn input(&self) -> Option<&Module> {
        self.reading().module.as_ref()
    }

    /// What the passes did, even if one of them failed.
    pub fn lowering(&self) -> Option<&Lowering> {
        let input = self.input()?;
        Some(self.lowering.get_or_init(|| lower(input.clone(), &self.plan)))
    }

    /// What the passes did, if they ran to their end.
    pub fn lowered(&self) -> Option<&Lowering> {
        self.lowering().filter(|lowering| lowering.failure.is_none())
    }

    pub fn wasm(&self) -> Option<&Wasm> {
        self.emitted()?.wasm.as_ref()
    }

    /// If the program has no WebAssembly only because it starts threads, the error for whoever asks for that.
    pub fn needs_interpreter(&self) -> Option<&Diagnostic> {
        self.emitted()?.needs_interpreter.as_ref()
    }

    /// Whether the last stage runs, as WebAssembly or else in the interpreter.
    pub fn can_run(&self) -> bool {
        self.wasm().is_some() || self.needs_interpreter().is_some()
    }

    /// The last phase as far as it can be had at every edit. With a [`Library`] only its stubs are linked, so the module
    /// is of no use, and what the library itself lacks is not found.
    pub fn trial(&self) -> Option<&Emitted> {
        let Some(library) = &self.library else { return self.emitted() };
        let lowered = &self.lowered()?.module;
        Some(self.trial.get_or_init(|| {
            let mut module = lowered.clone();
            module.library = Some(Rc::clone(&library.stubs));
            coroscope_wasm::emit(&module, Guards::Free)
        }))
    }

    /// Those of reading and lowering, and then those of the [trial](Compilation::trial).
    pub fn quick_diagnostics(&self) -> Vec<Diagnostic> {
        let of_trial = self.trial().into_iter().flat_map(|trial| trial.diagnostics.iter().cloned());
        self.diagnostics(Phase::Lower).into_iter().chain(of_trial).collect()
    }

    /// All that is found in taking the program through this phase, with the earlier phases first.
    pub fn diagnostics(&self, through: Phase) -> Vec<Diagnostic> {
        let phases = [Phase::Read, Phase::Lower, Phase::Emit].into_iter().filter(|&phase| phase <= through);
        phases.flat_map(|phase| self.diagnostics_of(phase)).cloned().collect()
    }

    /// What this phase alone finds.
    pub fn diagnostics_of(&self, phase: Phase) -> &[Diagnostic] {
        match phase {
            Phase::Read => &self.reading().diagnostics,
            Phase::Lower => self.lowering().map_or(&[], |lowering| lowering.failure.as_slice()),
            Phase::Emit => self.emitted().map_or(&[], |emitted| &emitted.diagnostics),
        }
    }

    /// Every problem of the program itself, whichever passes are chosen.
    pub fn verify(&self) -> Vec<Diagnostic> {
        let mut diagnostics = self.diagnostics(Phase::Read);
        diagnostics.extend(self.input().and_then(unmovable_local));
        diag::tidied(diagnostics)
    }

    /// Every stage in order, from the input to the WebAssembly. No phase has to run for this.
    pub fn stage_ids(&self) -> impl Iterator<Item = StageId> {
        let front = StageId::of_mlir().filter(|_| self.language == Language::Mlir);
        let passes = self.plan.entries().map(|(pass, round)| StageId::Pass(pass, round));
        [StageId::Input].into_iter().chain(front).chain(passes).chain([StageId::Wasm])
    }

    /// The last stage that has the same name, if there is one.
    pub fn last_round(&self, stage: StageId) -> Option<StageId> {
        self.stage_ids().filter(|it| it.name() == stage.name()).last()
    }

    /// How many of the lowering's stages have run once `stage` is done; 0 if this compilation has no such stage.
    ///
    /// A pass leaves one of those for each function that it changes. Inside a `cgscc` the passes take turns, so later
    /// passes have by then run on the callees.
    pub fn stages_at(&self, stage: StageId) -> usize {
        let mut done: Vec<_> = self.stage_ids().collect();
        done.truncate(done.iter().position(|&it| it == stage).map_or(0, |last| last + 1));
        let last = self.lowering().and_then(|it| it.stages.iter().rposition(|stage| done.contains(&stage.into())));
        last.map_or(0, |last| last + 1)
    }

    /// The LLVM IR once `stage` is done. For a stage of MLIR, that is its translation.
    pub fn module_at(&self, stage: StageId) -> Option<Module> {
        Some(self.lowering()?.module_at(self.stages_at(stage)))
    }

    /// The MLIR once `stage` is done, if the program is still MLIR then.
    pub fn mlir_at(&self, stage: StageId) -> Option<&FrontStage> {
        self.input()?.front_stages.get(self.stage_ids().position(|it| it == stage)?)
    }

    /// What the passes chose. Even the input needs that to run, since a program can ask for the size of its frames.
    pub fn replay(&self) -> &Replay {
        self.replay.get_or_init(|| self.lowering().map(replay).unwrap_or_default())
    }

    /// Makes a stage ready for the interpreter. The errors are those that keep it from running.
    pub fn link(&self, stage: StageId) -> Result<Rc<Program>, Vec<Diagnostic>> {
        Program::new(&self.module_at(stage).ok_or_else(|| self.diagnostics(Phase::Read))?, self.replay())
    }

    /// Makes a stage of MLIR ready for MLIR's own interpreter. A program that none of MLIR's passes changes is LLVM IR
    /// in another spelling, so it has no such stage.
    pub fn link_mlir(&self, stage: StageId) -> Option<Result<mlir::Stage, Diagnostic>> {
        let (mlir, module) = (self.mlir_at(stage)?, self.module_at(stage)?);
        module.front_stages.last()?.changes(&module.front_stages[0]).next()?;
        Some(mlir::Stage::read(&module, mlir, self.replay()))
    }

    /// Puts what a run of the IR says of attributes into the words of the source, if that is MLIR.
    pub fn reworded(&self, stop: Diagnostic) -> Diagnostic {
        if self.language == Language::Mlir { coroscope_mlir::reworded(stop, self.source.text()) } else { stop }
    }

    /// Runs a version for the debugger, for at most `budget` steps. The errors are those that keep it from running.
    pub fn record(&self, version: Version, budget: u64) -> Result<Recording, Vec<Diagnostic>> {
        record(self.lowering().ok_or_else(|| self.diagnostics(Phase::Read))?, self.replay(), version, budget)
    }

    /// The stage check. Its diagnostics do not repeat those of reading.
    pub fn check(&self, options: CheckOptions) -> Check {
        let check = |lowering| check::check(lowering, &self.plan, self.replay(), options);
        let mut check = self.lowering().map_or_else(Check::of_invalid_input, check);
        // A file of C++ is seldom a whole program, and is no worse for that.
        if self.language == Language::Cpp && check.lacks_only_definitions() {
            check.verdict = Verdict::NotChecked;
        }
        check
    }

    /// Whether another program behaves as this one's input does. `name` is what a sentence calls the other.
    pub fn check_against(&self, other: &Compilation, name: &str, options: CheckOptions) -> Check {
        check::against(self, other, name, options)
    }

    /// The one part of the stage check that is worth doing after any run: a warning if the program behaves differently
    /// because a frame is elided. It takes at most `budget` steps.
    pub fn elision_warning(&self, budget: u64) -> Option<Diagnostic> {
        check::elision_warning(self.lowering()?, self.replay(), CheckOptions { budget, ..CheckOptions::default() })
    }

    fn reading(&self) -> &Reading {
        self.reading.get_or_init(|| {
            let mut reading = read(&self.source, self.language, &self.clang, &self.options);
            reading
                .module
                .iter_mut()
                .for_each(|module| module.library = self.library.as_ref().map(|it| Rc::clone(&it.module)));
            reading
        })
    }

    fn emitted(&self) -> Option<&Emitted> {
        let module = &self.lowered()?.module;
        // Optimised code spends no time on testing pointers.
        let guards = if self.options.level == Level::O2 { Guards::Free } else { Guards::All };
        Some(self.emitted.get_or_init(|| coroscope_wasm::emit(module, guards)))
    }
}

/// Checks the rules that only coro-split can, as they are about the locals that it moves into the frame.
fn unmovable_local(module: &Module) -> Option<Diagnostic> {
    module.definitions().find(|(_, function)| function.has(AttrKind::PresplitCoroutine))?;
    let failure = lower(module.clone(), &Plan::from(Level::O0)).failure;
    failure.filter(|failure| matches!(failure.code, Code::DynamicAlloca | Code::EarlyEscape))
}
