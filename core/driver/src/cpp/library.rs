//! The compiled part of libc++, which `sysroot/build` leaves as IR. It is read once, and shared by every compilation.

use coroscope_ir::Module;
use coroscope_ir::diag::Diagnostic;
use coroscope_llvm::{Parsed, parse, verify};
use std::rc::Rc;

#[derive(Clone)]
pub struct Library(Rc<Module>);

impl Library {
    /// The error is the first one in the text.
    pub fn read(text: &str) -> Result<Library, String> {
        let Parsed { module, mut diagnostics, damaged } = parse(text);
        diagnostics.extend(verify::module(&module, &damaged));
        diagnostics
            .into_iter()
            .find(Diagnostic::is_error)
            .map_or(Ok(Library(module.into())), |it| Err(it.message.clone()))
    }

    pub(crate) fn module(&self) -> Rc<Module> {
        Rc::clone(&self.0)
    }
}
