//! The C and C++ support that programs call, and the linker that brings it in.
//!
//! The runtime is C (`core/runtime/c`), kept as generated IR. [`link`] makes a module that an engine can run as it is:
//!
//! - It holds only what its entry reaches. The entry runs constructors, `main` and destructors, and exits.
//! - It has no aliases, no declared variables, nothing variadic, no `frem`, and no intrinsic that needs a library
//!   or is short for other arithmetic. Coroutine intrinsics pass through. Personalities mean nothing to an
//!   engine, and become `i32 0`.
//! - Vectors are only moved about. One is built and taken apart by `insertelement` and `extractelement` with the
//!   number of a lane, or by `bitcast` if it is bit-packed.
//! - A direct call that differs from its callee only in integer widths, an ignored result or extra arguments goes
//!   through an adapter. Other mismatches stay, for the engine to trap on.
//! - Its only opaque operation is `Stop`, which stands for whatever cannot run.
//! - It declares only the primitives, which `docs/runtime.md` lists.
//!
//! The program's code keeps its origins; the runtime's and the linker's has the default one.

mod adapter;
mod archive;
mod expand;
mod forward;
mod import;
mod library;
mod linker;
mod lists;
mod maths;
mod opaque;
mod start;
#[cfg(test)]
mod tests;
mod threads;
mod undefined;
mod variadic;
mod vectors;

pub use threads::{can_start_thread, first_thread_start};

use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{Function, Header, Linkage, Module, Origin, Symbol, Type};
use linker::Linker;
pub use maths::is_lowered;
pub use vectors::lane_number;

pub struct Linked {
    pub module: Module,
    /// A `void ()` function.
    pub entry: Symbol,
    /// What nobody defines. Such a function prints its call and returns zero.
    pub undefined: Vec<Symbol>,
    /// If one of these is an error, the module cannot run.
    pub diagnostics: Vec<Diagnostic>,
}

/// A test of whether a name belongs to the C or C++ library, be it in the runtime or not.
pub fn library_names() -> impl Fn(&str) -> bool {
    let library = library::Library::shared(8);
    move |name| library.export(name).is_some() || undefined::is_library(name)
}

pub fn link(program: &Module) -> Linked {
    if let Some(problem) = unfit_layout(program) {
        let mut module = program.clone();
        let entry = module.fresh_symbol(start::ENTRY);
        let help = "the program can still be lowered; to run it, remove the `target datalayout` line";
        let error = Diagnostic::error(Code::Unsupported, Span::default(), problem).with_help(help);
        return Linked { module, entry, undefined: Vec::new(), diagnostics: vec![error] };
    }
    let mut linker = Linker::new(program.clone());
    linker.refuse_foreign_lists();
    let entry = linker.build_entry();
    linker.report_undefined();
    linker.skip_forwarders();
    linker.drop_unreached(entry);
    let undefined = linker.undefined.into_keys().collect();
    Linked { module: linker.module, entry, undefined, diagnostics: coroscope_ir::diag::tidied(linker.diagnostics) }
}

/// The runtime's structs have no gaps, so their offsets hold wherever no scalar is aligned beyond its size.
fn unfit_layout(module: &Module) -> Option<&'static str> {
    let types = &module.types;
    let scalars = [Type::I8, Type::I16, Type::I32, Type::I64, Type::FLOAT, Type::DOUBLE, Type::PTR];
    let is_padded = |ty| types.layout(ty).size.max(types.layout(ty).align) > types.store_size(ty);
    if types.target().big_endian {
        Some("a big-endian program cannot run, as WebAssembly is little-endian")
    } else if !matches!(types.target().pointer.size, 4 | 8) {
        Some("a program can run only if its pointers have 32 or 64 bits")
    } else if types.target().index_bits != types.target().pointer.size * 8 {
        Some("a program cannot run if its data layout gives indices another width than pointers")
    } else if scalars.into_iter().any(is_padded) {
        Some("a program cannot run if its data layout aligns a scalar to more than its size")
    } else {
        None
    }
}

/// A function of the linker's own, with no body yet and a name that nothing else has.
fn new_function(module: &mut Module, name: &str, result: Type, params: Vec<Type>) -> Function {
    let (symbol, signature) = (module.fresh_symbol(name), module.types.function(result, params));
    let header = Header::new(module.symbol_name(symbol).clone(), Linkage::Internal, Origin::default());
    Function::new(header, signature, &module.types)
}
