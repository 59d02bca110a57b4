//! The user's file as a [`Compilation`]. Each step here shows its diagnostics, and stops the command at an error.

use crate::args::{Input, Passes};
use crate::clang::{Clang, Messages};
use crate::status::{Result, Status};
use crate::{headers, input, terminal};
use coroscope_driver::cpp::Library;
use coroscope_driver::{Compilation, Language, Options, Phase};
use coroscope_explain::Explainer;
use coroscope_ir::Module;
use coroscope_ir::diag::{Code, Diagnostic, Source, limits};
use coroscope_passes::Lowering;
use coroscope_wasm::Wasm;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::rc::Rc;

/// One class such as `std::future` needs a dozen parts of a library, and their errors all say the same.
const MOST_LACKING: usize = 3;

const HOW_TO_LINK: &str =
    "`coroscope run FILE --native -- other.cpp` links the system's libraries and your other files.\n";

pub struct Program {
    /// It is never dropped: the process ends with the command, which frees every stage at once.
    pub explainer: &'static Rc<Explainer>,
    /// The explainer's.
    pub compilation: &'static Compilation,
    /// There is one for C++.
    pub clang: Option<Clang>,
}

impl Program {
    pub fn open(input: &Input, passes: &Passes) -> Result<Program> {
        Text::read(input, passes)?.compile(false)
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

    /// As [`Program::lower`]. With `json`, an error is also printed as JSON, in place of the command's result.
    pub fn lower_for(&self, json: bool) -> Result<&Lowering> {
        let lowering = self.lower();
        if json && lowering.is_err() {
            terminal::show_json(&json!({ "diagnostics": self.json(&self.compilation.diagnostics(Phase::Lower)) }))?;
        }
        lowering
    }

    /// Ends a command for the errors that keep the program from running. With `json`, they stand for its result.
    pub fn refuse<T>(&self, errors: &[Diagnostic], json: bool) -> Result<T> {
        if json {
            terminal::show_json(&json!({ "diagnostics": self.json(errors) }))?;
        }
        self.report(errors).and(Err(Status::FAILED))
    }

    pub fn json(&self, diagnostics: &[Diagnostic]) -> Value {
        diagnostics.iter().map(|diagnostic| json!(self.source().report(diagnostic))).collect()
    }

    pub fn emit(&self) -> Result<&Wasm> {
        self.lower()?;
        self.report(self.compilation.diagnostics_of(Phase::Emit))?;
        self.compilation.needs_interpreter().into_iter().for_each(|refusal| self.show(refusal));
        self.compilation.wasm().ok_or(Status::FAILED)
    }

    /// Shows diagnostics, and gives their [`verdict`].
    pub fn report(&self, diagnostics: &[Diagnostic]) -> Result<()> {
        let mut lacking = 0;
        for diagnostic in diagnostics {
            lacking += usize::from(diagnostic.code == Code::MissingLibrary);
            if diagnostic.code != Code::MissingLibrary || lacking <= MOST_LACKING {
                self.show(diagnostic);
            }
        }
        if lacking > MOST_LACKING {
            terminal::note(format_args!("In all, {lacking} parts of the library are missing.\n"));
        }
        if self.clang.is_some() && (lacking > 0 || diagnostics.iter().any(|it| it.code == Code::MissingDefinition)) {
            terminal::note(HOW_TO_LINK);
        }
        if let Some(error) = diagnostics.iter().find(|diagnostic| diagnostic.is_error()) {
            terminal::note(format_args!("To read about this rule, run `coroscope explain {}`.\n", error.code.name()));
        }
        verdict(diagnostics)
    }

    pub fn show(&self, diagnostic: &Diagnostic) {
        terminal::note(format_args!("{}\n\n", self.source().render(diagnostic, true)));
    }
}

/// A file that is read, but not compiled yet.
pub struct Text {
    name: String,
    bytes: Vec<u8>,
    language: Language,
    options: Options,
    /// There is one for C++.
    pub clang: Option<Clang>,
    sysroot: Option<PathBuf>,
}

impl Text {
    pub fn read(input: &Input, passes: &Passes) -> Result<Text> {
        if input.language() != Language::Cpp && input.cpp.needs_clang() {
            let language = input.language().title();
            return Err(Status::USAGE.because(format_args!("Clang's flags are for C++, and this input is {language}")));
        }
        Text::read_for_clang(input, passes)
    }

    /// For a command that has a use for Clang's flags, whatever the language.
    pub fn read_for_clang(input: &Input, passes: &Passes) -> Result<Text> {
        let (language, options) = (input.language(), input.options(passes)?);
        let (name, bytes) = input::read(input)?;
        let clang = (language == Language::Cpp).then(|| Clang::new(&input.file, &bytes, &input.cpp)).transpose()?;
        Ok(Text { name, bytes, language, options, clang, sysroot: input.cpp.sysroot.clone() })
    }

    /// For a command that prints JSON, Clang's messages become diagnostics.
    pub fn compile(self, json: bool) -> Result<Program> {
        let compilation = self.compilation(if json { Messages::Kept } else { Messages::Shown })?;
        let compilation = compilation.linking(self.sysroot.as_deref().map(library_of).transpose()?);
        let explainer = Box::leak(Box::new(Rc::new(Explainer::new(compilation))));
        Ok(Program { explainer, compilation: explainer.compilation(), clang: self.clang })
    }

    fn compilation(&self, messages: Messages) -> Result<Compilation> {
        let (name, options) = (&self.name, self.options.clone());
        // The parser cannot be left to notice a text that was cut off: UTF-16 shrinks to below the limit as it is decoded.
        if self.bytes.len() > limits::SOURCE_BYTES {
            return Ok(Compilation::too_large(name, self.language, options));
        }
        let source = Source::from_bytes(name, &self.bytes);
        let Some(clang) = &self.clang else { return Ok(Compilation::new(source, self.language, options)) };
        let (translation, included) = clang.translate(messages)?;
        if translation.ir.as_ref().is_some_and(|ir| ir.len() > limits::SOURCE_BYTES) {
            return Ok(Compilation::too_large(name, self.language, options));
        }
        Ok(Compilation::of_cpp(headers::add(source, &included), translation, options))
    }
}

fn library_of(sysroot: &Path) -> Result<Library> {
    let file = sysroot.join("libc++.ll");
    let library = fs::read_to_string(&file).map_err(|error| error.to_string()).and_then(|text| Library::read(&text));
    library.map_err(|why| Status::FAILED.because(format_args!("cannot read {}: {why}", file.display())))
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
