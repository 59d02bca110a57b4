//! The compiled part of libc++, which `sysroot/build` leaves as IR. It is read once, and shared by every compilation.

use coroscope_ir::diag::Diagnostic;
use coroscope_ir::{Function, Global, InstData, Module, Op, Origin, Type, Value};
use coroscope_llvm::{Parsed, parse, verify};
use std::rc::Rc;

#[derive(Clone)]
pub struct Library {
    pub(crate) module: Rc<Module>,
    /// The same names with nothing behind them. One `std::cout` reaches a megabyte of IR, which takes longer to link
    /// than all the passes take. Linking against this instead shows at once whether a program lacks a definition.
    pub(crate) stubs: Rc<Module>,
}

impl Library {
    /// The error is the first one in the text.
    pub fn read(text: &str) -> Result<Library, String> {
        let Parsed { module, mut diagnostics, damaged } = parse(text);
        diagnostics.extend(verify::module(&module, &damaged));
        if let Some(error) = diagnostics.into_iter().find(Diagnostic::is_error) {
            return Err(error.message.clone());
        }
        let mut stubs = module.clone();
        for (symbol, global) in module.globals().filter(|(_, global)| !global.is_declaration()) {
            stubs.set(symbol, Some(stub(&module, global)));
        }
        Ok(Library { module: module.into(), stubs: stubs.into() })
    }
}

fn stub(module: &Module, global: &Global) -> Global {
    match global {
        Global::Function(function) => {
            let mut stub = Function::new(function.header.clone(), function.signature, &module.types);
            (stub.convention, stub.attrs) = (function.convention, function.attrs.clone());
            let entry = stub.append_block("entry", Origin::default());
            stub.append(entry, InstData::new(Op::Unreachable, Type::VOID, [], Origin::default()));
            stub.into()
        }
        Global::Variable(variable) => {
            let mut stub = Rc::clone(variable);
            Rc::make_mut(&mut stub).initializer = Some(Value::Zero(variable.ty));
            Global::Variable(stub)
        }
        Global::Alias(_) => global.clone(),
    }
}
