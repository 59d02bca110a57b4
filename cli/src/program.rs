//! The user's file as a [`Compilation`]. Each step here shows its diagnostics, and stops the command at an error.

use crate::args::{Input, Passes};
use crate::status::{Result, Status};
use crate::{clang, input, terminal};
use coroscope_driver::cpp::Translation;
use coroscope_driver::{Compilation, Language, Options, Phase};
use coroscope_explain::Explainer;
use coroscope_ir::Module;
use coroscope_ir::diag::{Code, Diagnostic, Source, limits};
use coroscope_passes::Lowering;
use coroscope_wasm::Wasm;
use std::rc::Rc;

pub struct Program {
    /// It is never dropped: the process ends with the command, which frees every stage at once.
    pub explainer: &'static Rc<Explainer>,
    /// The explainer's.
    pub compilation: &'static Compilation,
}

impl Program {
    pub fn open(input: &Input, passes: &Passes) -> Result<Program> {
        let compilation = compilation(input, input.options(passes)?)?;
        let explainer = Box::leak(Box::new(Rc::new(Explainer::new(compilation))));
        Ok(Program { explainer, compilation: explainer.compilation() })
    }

    pub fn source(&self) -> &Source {
        self.compilation.source()
    }

    pub fn module(&self) -> Result<&Module> {
        self.report(self.compilation.diagnostics_of(Phase::Read))?;
        self.compilation.input().ok_or(Status::FAILED)
    }

    pub fn lower(&self) -> Result<&Lowering> {
        self.module()?;
        self.report(self.compilation.diagnostics_of(Phase::Lower))?;
        self.compilation.lowered().ok_or(Status::FAILED)
    }

    pub fn emit(&self) -> Result<&Wasm> {
        self.lower()?;
        self.report(self.compilation.diagnostics_of(Phase::Emit))?;
        self.compilation.wasm().ok_or(Status::FAILED)
    }

    /// Shows diagnostics, and gives their [`verdict`].
    pub fn report(&self, diagnostics: &[Diagnostic]) -> Result<()> {
        diagnostics.iter().for_each(|diagnostic| self.show(diagnostic));
        if let Some(error) = diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
            terminal::note(format_args!("To read about this rule, run `coroscope explain {}`.\n", error.code.name()));
        }
        verdict(diagnostics)
    }

    pub fn show(&self, diagnostic: &Diagnostic) {
        terminal::note(format_args!("{}\n\n", self.source().render(diagnostic, true)));
    }
}

/// Reads the file, and has Clang translate it if it is C++.
fn compilation(input: &Input, options: Options) -> Result<Compilation> {
    let (language, (name, bytes)) = (input.language(), input::read(input)?);
    // The parser cannot be left to notice a text that was cut off: UTF-16 shrinks to below the limit as it is decoded.
    let is_cut_off = |bytes: &[u8]| bytes.len() > limits::SOURCE_BYTES;
    if is_cut_off(&bytes) {
        return Ok(Compilation::too_large(&name, language, options));
    } else if language != Language::Cpp {
        return Ok(Compilation::new(Source::from_bytes(name, &bytes), language, options));
    }
    let ir = clang::compile(&input.file, &bytes)?;
    if is_cut_off(&ir) {
        return Ok(Compilation::too_large(&name, language, options));
    }
    let clang = Translation { ir: Some(String::from_utf8_lossy(&ir).into()), messages: String::new() };
    Ok(Compilation::of_cpp(Source::from_bytes(name, &bytes), clang, options))
}

pub fn verdict(diagnostics: &[Diagnostic]) -> Result<()> {
    if diagnostics.iter().any(|diagnostic| diagnostic.code == Code::Internal) {
        Err(Status::INTERNAL)
    } else if diagnostics.iter().any(Diagnostic::is_error) {
        Err(Status::FAILED)
    } else {
        Ok(())
    }
}
