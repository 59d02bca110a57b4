//! MLIR, from text to IR. `docs/mlir.md` lists what is read.
//!
//! [`parse`] makes a [`tree`] of the operations that [`table`] describes, and [`verify`] checks it. Each of the
//! [`passes`] then rewrites it, and its result is checked and [printed](print) as a stage. What is left is the `llvm`
//! dialect, which [`translate`] turns into IR. All of this is reached through [`compile`] alone.

mod attr;
mod parse;
mod passes;
mod print;
mod table;
mod translate;
mod tree;
mod types;
mod verify;

pub use passes::Pass;

use crate::bug::Bug;
use crate::diag::{Code, Diagnostic, Span, limits};
use crate::ir::{self, FrontItem, FrontRemark, FrontStage};
use std::rc::Rc;

/// Gives a module that has its stages in [`ir::Module::front_stages`], and is not yet verified as IR.
pub fn compile(text: &str, bug: Option<Bug>) -> Result<ir::Module, Vec<Diagnostic>> {
    if text.len() > limits::SOURCE_BYTES {
        let message = format!("this file is too large: the limit is {} MiB", limits::SOURCE_BYTES >> 20);
        return Err(vec![Diagnostic::error(Code::Limit, Span::default(), message)]);
    }
    let (mut module, mut errors) = parse::parse(text);
    errors.extend(verify::module(&module, errors.is_empty(), bug));
    if !errors.is_empty() {
        return Err(errors);
    }
    let mut stages = Vec::new();
    record(&mut stages, None, &module, Vec::new());
    for &pass in Pass::ALL {
        let remarks = pass.run(&mut module)?;
        if let Some(broken) = verify::module(&module, true, None).first() {
            let message = format!("{} broke the module: {}", pass.name(), broken.message);
            return Err(vec![Diagnostic::error(Code::Internal, broken.span, message)]);
        }
        record(&mut stages, Some(pass), &module, remarks);
    }
    let mut translated = translate::module(&module, bug)?;
    translated.front_stages = stages.into();
    translated.meaning = bug.map(|_| translate::module(&module, None)).transpose()?.map(Rc::new);
    Ok(translated)
}

/// Passes add items only at the end, so an item that reads as it did in the same place is shared with that stage.
fn record(stages: &mut Vec<FrontStage>, pass: Option<Pass>, module: &tree::Module, remarks: Vec<FrontRemark>) {
    let item = |(index, op): (usize, &tree::Op)| {
        let item = FrontItem { name: op.symbol().into(), lines: print::item(&module.tables, op) };
        let earlier =
            stages.last().and_then(|last| last.items.get(index)).filter(|earlier| earlier.lines == item.lines);
        earlier.cloned().unwrap_or_else(|| Rc::new(item))
    };
    let items = module.items.iter().enumerate().map(item).collect();
    stages.push(FrontStage {
        pass: pass.map_or("", Pass::name),
        purpose: pass.map_or("", Pass::purpose),
        items,
        remarks,
    });
}

fn duplicate(name: &str, again: Span, first: Span) -> Diagnostic {
    Diagnostic::error(Code::DuplicateName, again, format!("`{name}` is defined twice"))
        .with_label(first, "first defined here")
}

fn unsupported(span: Span, what: &str) -> Diagnostic {
    Diagnostic::error(Code::Unsupported, span, format!("coroscope does not support {what}"))
}
