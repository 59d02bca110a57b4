//! coroscope's WebAssembly backend: lowered IR in, a WASI module out, with a map from its bytes back to the source.
//!
//! Each function passes through these steps, one file or folder each:
//!
//! 1. `select` turns IR into `machine` code: WebAssembly's instructions, but over registers and in a graph.
//! 2. `prune` drops what nothing uses, and `reducible` gives each loop a single entry.
//! 3. `trees` finds the values that can stay on the operand stack.
//! 4. [`structure`](coroscope_ir::analysis::graph::structure) makes the graph a tree of blocks and loops.
//! 5. `encode` walks that tree, and writes each statement. `sections` then puts the module together.

mod encode;
mod image;
mod leaves;
mod machine;
mod primitives;
mod program;
mod prune;
mod reducible;
mod refusal;
mod sections;
mod select;
mod stack_slots;
mod trap;
mod trees;
mod wasm;

pub use select::Guards;
pub use trap::Trap;
pub use wasm::Wasm;

use coroscope_ir::Module;
use coroscope_ir::diag::{Code, Diagnostic};
use coroscope_runtime as runtime;

/// What emitting a module gave.
pub struct Emitted {
    /// There is one unless a diagnostic is an error, or the program needs the interpreter.
    pub wasm: Option<Wasm>,
    /// Why only the interpreter can run the program. This is an error only for whoever asks for a module.
    pub needs_interpreter: Option<Diagnostic>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Links a verified module with the runtime, and compiles all that its `main` reaches.
pub fn emit(module: &Module, guards: Guards) -> Emitted {
    let linked = runtime::link(module);
    let mut diagnostics = linked.diagnostics;
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Emitted { wasm: None, needs_interpreter: None, diagnostics };
    }
    if let Some(span) = runtime::first_thread_start(&linked.module) {
        let error =
            Diagnostic::error(Code::Unsupported, span, "this starts a thread, which a WebAssembly module cannot")
                .with_help("run the program instead: the interpreter has threads, and is chosen by itself");
        return Emitted { wasm: None, needs_interpreter: Some(error), diagnostics };
    }
    let wasm = program::compile(&linked.module, linked.entry, guards).map_err(|errors| diagnostics.extend(errors)).ok();
    Emitted { wasm, needs_interpreter: None, diagnostics }
}
