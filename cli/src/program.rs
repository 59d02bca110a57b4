//! The user's program on its way through the compiler. Each step reports its diagnostics, and stops at an error.

use crate::args::{Input, Passes};
use crate::status::{Result, Status};
use crate::{input, terminal};
use coroscope_core::diag::{Code, Diagnostic, Source, Span, limits};
use coroscope_core::ir::Module;
use coroscope_core::pipeline::{self, Language, Lowering, Reading};
use coroscope_wasm::Wasm;

pub struct Program {
    pub source: Source,
    language: Language,
    is_cut_off: bool,
}

impl Program {
    pub fn open(input: &Input) -> Result<Program> {
        let language = input::text_language(input)?;
        let (name, bytes) = input::read(input)?;
        let is_cut_off = bytes.len() > limits::SOURCE_BYTES;
        Ok(Program { source: Source::from_bytes(name, if is_cut_off { &[] } else { &bytes }), language, is_cut_off })
    }

    /// Parses and verifies, without reporting.
    pub fn read(&self) -> Reading {
        // The parser cannot be left to notice: UTF-16 shrinks to below the limit as it is decoded.
        if self.is_cut_off {
            let message = format!("the input is too large: the limit is {} MiB", limits::SOURCE_BYTES >> 20);
            return Reading {
                module: None,
                diagnostics: vec![Diagnostic::error(Code::Limit, Span::default(), message)],
            };
        }
        pipeline::read_as(&self.source, self.language)
    }

    pub fn module(&self) -> Result<Module> {
        let Reading { module, diagnostics } = self.read();
        self.report(&diagnostics)?;
        module.ok_or(Status::FAILED)
    }

    pub fn lower(&self, passes: &Passes) -> Result<Lowering> {
        let lowering = pipeline::lower(self.module()?, &passes.plan());
        self.report(lowering.failure.as_slice())?;
        Ok(lowering)
    }

    pub fn compile(&self, passes: &Passes) -> Result<Wasm> {
        let emitted = coroscope_wasm::emit(&self.lower(passes)?.module);
        self.report(&emitted.diagnostics)?;
        emitted.wasm.ok_or(Status::FAILED)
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
        terminal::note(format_args!("{}\n\n", self.source.render(diagnostic, true)));
    }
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
