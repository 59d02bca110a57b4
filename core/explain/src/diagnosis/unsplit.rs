//! IR that verifies may still crash `llc`, which does not run the coroutine passes.

use coroscope_driver::{Compilation, Language};
use coroscope_ir::AttrKind;

/// A note for LLVM IR that has a coroutine which is not split. It is no diagnostic, since such IR is sound.
pub fn note_on_llc(compilation: &Compilation) -> Option<String> {
    let module = compilation.input().filter(|_| compilation.language() == Language::Llvm)?;
    let (_, coroutine) = module.definitions().find(|(_, function)| function.has(AttrKind::PresplitCoroutine))?;
    Some(format!(
        "`@{}` is a coroutine that is not split, which `llc` cannot compile. Run LLVM's coroutine passes first: \
         `opt -passes='default<O0>' input.ll | llc -o output.s`",
        coroutine.name()
    ))
}
