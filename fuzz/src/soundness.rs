//! What must hold of any text at all: it is refused with a diagnostic that can be shown, or it goes through every
//! pass, the interpreter and the backend, and gives valid IR and valid WebAssembly.

use coroscope_driver::{Abi, CheckOptions, Compilation, Language, Level, Options, Phase};
use coroscope_ir::diag::{Code, Source};
use coroscope_llvm::print_module;

/// Enough for a small program to end. A damaged one may never.
const STEPS: u64 = 50_000;

/// Panics if the compiler is at fault, and tells whether it accepted the text.
pub fn assert_sound(source: Source, language: Language, abi: Abi) -> bool {
    let plain = Compilation::new(source, language, Options { abi, ..Options::default() });
    assert_compiles_soundly(&plain);
    let is_accepted = plain.input().is_some();
    if is_accepted {
        assert_compiles_soundly(&plain.with_options(Options { abi, ..Level::O2.into() }));
    }
    is_accepted
}

fn assert_compiles_soundly(compilation: &Compilation) {
    let source = compilation.source();
    for diagnostic in &compilation.diagnostics(Phase::Emit) {
        let shown = source.render(diagnostic, false);
        assert_ne!(source.report(diagnostic).code, Code::Internal, "{shown}");
    }
    let Some(lowering) = compilation.lowered() else { return };
    let printed = Source::new("lowered.ll", print_module(&lowering.module));
    let printed = Compilation::new(printed, Language::Llvm, Options::default());
    if let Some(error) = printed.diagnostics_of(Phase::Read).iter().find(|it| it.is_error()) {
        panic!("what we print does not read back: {}", printed.source().render(error, false));
    }
    // The verdict is not judged: a damaged program may break rules that no run can see.
    compilation.check(CheckOptions { budget: STEPS, ..CheckOptions::default() });
    if let Some(Err(error)) = compilation.wasm().map(|wasm| wasmparser::validate(&wasm.bytes)) {
        panic!("the WebAssembly is invalid: {error:#}");
    }
}
