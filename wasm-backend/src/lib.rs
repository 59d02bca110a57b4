//! coroscope's WebAssembly backend: lowered IR in, a WASI module out, with a map from its bytes back to the source.
//!
//! Each function passes through these steps, one file or folder each:
//!
//! 1. `select` turns IR into `machine` code: WebAssembly's instructions, but over registers and in a graph.
//! 2. `prune` drops what nothing uses, and `reducible` gives each loop a single entry.
//! 3. `trees` finds the values that can stay on the operand stack.
//! 4. `structure` nests the graph in blocks and loops, and `encode` writes each statement with walrus.
//!
//! This crate serves coroscope's own command and page, and offers no API to other programs: its items are hidden and
//! change freely. Programs should use the `coroscope` command.

mod encode;
mod fold;
mod image;
mod leaves;
mod machine;
mod offsets;
mod primitives;
mod program;
mod prune;
mod reducible;
mod refusal;
mod select;
mod stack_slots;
mod structure;
mod trap;
mod trees;
mod wasm;

#[doc(hidden)]
pub use {trap::Trap, wasm::Wasm};

use coroscope_core::diag::Diagnostic;
use coroscope_core::ir::Module;
use coroscope_core::pipeline::Plan;
use coroscope_core::runtime;
use select::Guards;

/// What emitting a module gave.
#[doc(hidden)]
pub struct Emitted {
    /// There is one unless a diagnostic is an error.
    pub wasm: Option<Wasm>,
    pub diagnostics: Vec<Diagnostic>,
}

/// Links a verified module with the runtime, and compiles all that its `main` reaches. `plan` is what
/// lowered it: optimised code spends no time on testing pointers.
#[doc(hidden)]
pub fn emit(module: &Module, plan: &Plan) -> Emitted {
    let linked = runtime::link(module);
    let mut diagnostics = linked.diagnostics;
    if diagnostics.iter().any(Diagnostic::is_error) {
        return Emitted { wasm: None, diagnostics };
    }
    let guards = if plan.is_optimising() { Guards::Free } else { Guards::All };
    let wasm = program::compile(&linked.module, linked.entry, guards).map_err(|errors| diagnostics.extend(errors)).ok();
    Emitted { wasm, diagnostics }
}
