//! From a source to a verified module. Each language has its own front end, and what follows it is the same for all.

use crate::cpp::{self, Translation};
use crate::{Language, Options, fixes, lines};
use coroscope_ir::bug::Bug;
use coroscope_ir::diag::{self, Diagnostic, Source, Span};
use coroscope_ir::{Module, marks};
use coroscope_llvm::{Parsed, verify};
use coroscope_passes::coro;

/// What reading a source gave.
pub struct Reading {
    /// There is one unless a diagnostic is an error.
    pub module: Option<Module>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Reports every problem that the front end and the verifier find, in the order of the text.
pub fn read(source: &Source, language: Language, clang: &Translation, options: &Options) -> Reading {
    let Reading { mut module, diagnostics } = match language {
        Language::Llvm => described(verified(coroscope_llvm::parse(source.text()))),
        Language::Mlir => {
            let (module, diagnostics) = coroscope_mlir::compile(source.text(), options.bug);
            Reading { module, diagnostics }
        }
        Language::Coro => generated(coroscope_lang::compile(source, options.abi)),
        Language::Cpp => cpp::read(source, clang),
    };
    if let Some(module) = &mut module {
        match language {
            Language::Llvm => lines::mark_llvm(source, module),
            Language::Mlir => lines::mark_mlir(source, module),
            Language::Coro | Language::Cpp => {}
        }
        coro::set_markers(module, options.bug != Some(Bug::PresplitLate));
        coro::keep_final_suspends(module);
        mark_variables(source, language, module);
    }
    Reading { module, diagnostics: fixes::fitted(source.text(), language, diag::tidied(diagnostics)) }
}

/// IR that Clang made from C++ says much of its variables even without the text.
fn described(mut reading: Reading) -> Reading {
    reading.module.iter_mut().for_each(|module| cpp::describe(module, None));
    reading
}

fn mark_variables(source: &Source, language: Language, module: &mut Module) {
    match language {
        Language::Coro => return,
        Language::Llvm => marks::name_values(module, &|_, _| true),
        Language::Mlir => marks::name_values(module, &|name, span| is_named_on_line(source, name, span)),
        Language::Cpp => {}
    }
    marks::attach(module);
    if language == Language::Cpp {
        module.cpp_functions = module.definitions().map(|(symbol, function)| (symbol, function.clone())).collect();
    }
}

/// MLIR's passes name the values that they make too, but only the user's names stand in the text.
fn is_named_on_line(source: &Source, name: &str, span: Span) -> bool {
    const REACH: usize = 400;
    let (text, at) = (source.text(), span.start as usize);
    let line = source.line_range(source.line(span)).unwrap_or_default();
    let near = line.start.max(at.saturating_sub(REACH))..line.end.min(at + REACH);
    let is_name = |rest: &str| {
        rest.strip_prefix(name)
            .is_some_and(|rest| !rest.starts_with(|c: char| c.is_alphanumeric() || "_.$-".contains(c)))
    };
    text.get(near).is_some_and(|near| near.split('%').skip(1).any(is_name))
}

fn verified(Parsed { module, mut diagnostics, damaged }: Parsed) -> Reading {
    diagnostics.extend(verify::module(&module, &damaged));
    Reading { module: (!diagnostics.iter().any(Diagnostic::is_error)).then_some(module), diagnostics }
}

/// Verifies the IR that a front end made. The verifier's fixes are edits of IR, so they are of no use to this source.
fn generated(compiled: Result<Module, Vec<Diagnostic>>) -> Reading {
    match compiled {
        Ok(module) => {
            let reading = verified(Parsed { module, diagnostics: Vec::new(), damaged: Default::default() });
            Reading { diagnostics: reading.diagnostics.into_iter().map(Diagnostic::without_fix).collect(), ..reading }
        }
        Err(diagnostics) => Reading { module: None, diagnostics },
    }
}
