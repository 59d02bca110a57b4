//! MLIR, from text to IR. `docs/mlir.md` lists what is read.
//!
//! [`parse`] makes a [`tree`] of the operations that [`table`] describes, and [`verify`] checks it. Each of the
//! [`passes`] then rewrites it, and its result is checked and [printed](print) as a stage. What is left is the `llvm`
//! dialect, which [`translate`] turns into IR. [`compile`] does all of this.
//!
//! What the operations mean is in `core/interp/src/mlir`, which the stage check holds each pass against.

pub mod attr;
mod attributes;
mod fixes;
mod limits;
mod parse;
mod passes;
mod print;
mod table;
mod translate;
pub mod tree;
pub mod types;
mod verify;
pub mod window;

pub use attributes::reword::reworded;
pub use fixes::tidy_removal;
pub use passes::{MIN_TASK_SIZE, Pass};

use coroscope_ir as ir;
use coroscope_ir::bug::Bug;
use coroscope_ir::diag::limits::SOURCE_BYTES;
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::{FrontItem, FrontRemark, FrontStage};
use std::rc::Rc;

/// Gives a module that is verified as IR and has its stages in [`ir::Module::front_stages`], unless one of the
/// diagnostics is an error.
pub fn compile(text: &str, bug: Option<Bug>) -> (Option<ir::Module>, Vec<Diagnostic>) {
    let tree = match read(text, bug) {
        Ok(tree) => tree,
        Err(errors) => return (None, errors),
    };
    let mut diagnostics = verify::ignored(&tree);
    let module = lower(tree, bug, &Pass::run).map_err(|errors| diagnostics.extend(errors)).ok();
    let of_translation = module.iter().flat_map(|module| coroscope_llvm::verify::module(module, &Default::default()));
    diagnostics.extend(of_translation.map(|diagnostic| reworded(diagnostic, text)));
    (module.filter(|_| !diagnostics.iter().any(Diagnostic::is_error)), diagnostics)
}

/// Gives a tree that is verified.
pub fn read(text: &str, bug: Option<Bug>) -> Result<tree::Module, Vec<Diagnostic>> {
    if text.len() > SOURCE_BYTES {
        return Err(vec![limits::exceeded(
            Span::default(),
            "this file is too large",
            &format!("{} MiB", SOURCE_BYTES >> 20),
        )]);
    }
    let (module, mut errors) = parse::parse(text);
    errors.extend(verify::module(&module, errors.is_empty(), bug));
    if errors.is_empty() { Ok(module) } else { Err(errors) }
}

/// Turns a tree of the `llvm` dialect alone into IR.
pub fn translate(module: &tree::Module) -> Result<ir::Module, Vec<Diagnostic>> {
    translate::module(module, None)
}

pub type RunPass<'r> = dyn Fn(Pass, &mut tree::Module) -> Result<Vec<FrontRemark>, Vec<Diagnostic>> + 'r;

/// Runs each pass in the given way, and translates the result, which is not yet verified as IR.
pub fn lower(mut module: tree::Module, bug: Option<Bug>, run: &RunPass) -> Result<ir::Module, Vec<Diagnostic>> {
    let mut stages = vec![record(None, &module, Vec::new())?];
    for &pass in Pass::ALL {
        let remarks = run(pass, &mut module)?;
        if let Some(broken) = verify::module(&module, true, None).first() {
            let message = format!("{} broke the module: {}", pass.name(), broken.message);
            return Err(vec![Diagnostic::error(Code::Internal, broken.span, message)]);
        }
        stages.push(record(stages.last().map(|before| (before, pass)), &module, remarks)?);
    }
    let mut translated = translate::module(&module, bug)?;
    translated.front_stages = stages.into();
    Ok(translated)
}

/// The input, or what a pass made of the stage before it. Passes add items only at the end, so an item that reads as it
/// did in the same place is shared with that stage.
fn record(
    step: Option<(&FrontStage, Pass)>,
    module: &tree::Module,
    remarks: Vec<FrontRemark>,
) -> Result<FrontStage, Vec<Diagnostic>> {
    let ((before, pass), mut room, mut items) = (step.unzip(), limits::STAGE_BYTES, Vec::new());
    for (index, op) in module.items.iter().enumerate() {
        let Some(lines) = print::item(&module.tables, op, &mut room) else {
            let (span, limit) = (module.tables.span(op.origin), format!("{} MiB of text", limits::STAGE_BYTES >> 20));
            return Err(vec![limits::exceeded(span, "this program grows too large as it is lowered", &limit)]);
        };
        let earlier = before.and_then(|before| before.items.get(index)).filter(|earlier| earlier.lines == lines);
        items.push(earlier.cloned().unwrap_or_else(|| Rc::new(FrontItem { name: op.symbol().into(), lines })));
    }
    Ok(FrontStage { pass: pass.map_or("", Pass::name), purpose: pass.map_or("", Pass::purpose), items, remarks })
}

fn duplicate(name: &str, again: Span, first: Span) -> Diagnostic {
    Diagnostic::error(Code::DuplicateName, again, format!("`{name}` is defined twice"))
        .with_label(first, "first defined here")
}

fn unsupported(span: Span, what: &str) -> Diagnostic {
    Diagnostic::error(Code::Unsupported, span, format!("coroscope does not support {what}"))
}
