//! Each run of a pass that changed or said something, MLIR's passes first.
//!
//! Printing IR takes far longer than the passes do, so a text is made only when it is asked for.

use crate::calls::Reasons;
use coroscope_driver::Compilation;
use coroscope_ir::diag::{Position, Source, Span};
use coroscope_ir::{FrontItem, FrontStage, Global, Module};
use coroscope_llvm as llvm;
use coroscope_passes::{Change, Lowering, Stage};
use serde::Serialize;
use std::collections::HashSet;

pub struct StageReport<'a> {
    source: &'a Source,
    module: &'a Module,
    reasons: Reasons<'a>,
    run: Run<'a>,
}

#[derive(Clone, Copy)]
enum Run<'a> {
    Mlir { before: &'a FrontStage, after: &'a FrontStage },
    Llvm(&'a Stage),
}

/// Serialised, it is the JavaScript package's `Remark`.
#[derive(Serialize)]
pub struct RemarkReport<'a> {
    pub function: &'a str,
    pub message: String,
    /// The header that the place is in, if not the main file.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub file: Option<&'a str>,
    pub line: usize,
    pub column: usize,
}

/// A function or a variable that a stage made, altered or removed.
pub struct ChangeReport<'a> {
    pub name: &'a str,
    versions: Versions<'a>,
}

enum Versions<'a> {
    Mlir { earlier: &'a FrontStage, item: &'a FrontItem },
    Llvm(&'a Module, &'a Change),
}

pub fn stages<'a>(compilation: &'a Compilation, lowering: &'a Lowering) -> impl Iterator<Item = StageReport<'a>> {
    let module = &lowering.module;
    let mlir = module.front_stages.array_windows();
    let mlir = mlir.filter(|[before, after]| !after.remarks.is_empty() || after.changes(before).next().is_some());
    let runs = mlir.map(|[before, after]| Run::Mlir { before, after }).chain(lowering.stages.iter().map(Run::Llvm));
    let (source, reasons) = (compilation.source(), Reasons::new(compilation, lowering));
    runs.map(move |run| StageReport { source, module, reasons, run })
}

/// The LLVM IR before any of LLVM's passes.
pub fn input_text(lowering: &Lowering) -> String {
    llvm::print_module(&lowering.module_at(0))
}

/// The LLVM IR after the last pass.
pub fn output_text(lowering: &Lowering) -> String {
    llvm::print_module(&lowering.module)
}

impl<'a> StageReport<'a> {
    pub fn pass(&self) -> &'static str {
        match self.run {
            Run::Mlir { after, .. } => after.pass,
            Run::Llvm(stage) => stage.pass.name(),
        }
    }

    pub fn remarks(&self) -> Vec<RemarkReport<'a>> {
        let module = self.module;
        let remark = |function: &'a str, message: String, span: Span| {
            let Position { line, column } = self.source.position(span);
            RemarkReport { function, message, file: self.source.header_at(span), line, column }
        };
        match self.run {
            Run::Mlir { after, .. } => {
                after.remarks.iter().map(|it| remark(&it.function, it.text.clone(), module.span(it.origin))).collect()
            }
            Run::Llvm(stage) => {
                let remarks = stage.effects.remarks.iter();
                let message = |it| crate::names::readable_in_prose(module, &self.reasons.remark(it));
                remarks.map(|it| remark(module.symbol_name(it.function), message(it), it.span)).collect()
            }
        }
    }

    /// In order. A global that the pass set twice comes twice.
    pub fn changes(&self) -> Vec<ChangeReport<'a>> {
        let module = self.module;
        match self.run {
            Run::Mlir { before, after } => {
                let versions = |item| Versions::Mlir { earlier: before, item };
                after.changes(before).map(|item| ChangeReport { name: &item.name, versions: versions(item) }).collect()
            }
            Run::Llvm(stage) => {
                let report = |change: &'a Change| ChangeReport {
                    name: module.symbol_name(change.symbol),
                    versions: Versions::Llvm(module, change),
                };
                stage.effects.changes.iter().map(report).collect()
            }
        }
    }

    /// Only the last change of each global, which shows it as the stage left it.
    pub fn last_changes(&self) -> Vec<ChangeReport<'a>> {
        let mut seen = HashSet::new();
        let mut last: Vec<_> = self.changes().into_iter().rev().filter(|change| seen.insert(change.name)).collect();
        last.reverse();
        last
    }

    /// The lines of the whole module after this stage, if the pass is one of MLIR's.
    pub fn mlir_module(&self) -> Option<impl Iterator<Item = &'a str> + use<'a>> {
        let Run::Mlir { after, .. } = self.run else { return None };
        Some(after.items.iter().flat_map(|item| &item.lines).map(|(line, _)| &**line))
    }
}

impl ChangeReport<'_> {
    /// The text before the change. A new global has none.
    pub fn before(&self) -> Option<String> {
        match self.versions {
            Versions::Mlir { earlier, item } => {
                earlier.items.iter().find(|it| it.name == item.name).map(|it| mlir_text(it))
            }
            Versions::Llvm(module, change) => Some(llvm_text(module, change.before.as_ref()?)),
        }
    }

    /// The text after the change. A global that was removed has none.
    pub fn after(&self) -> Option<String> {
        match self.versions {
            Versions::Mlir { item, .. } => Some(mlir_text(item)),
            Versions::Llvm(module, change) => Some(llvm_text(module, change.after.as_ref()?)),
        }
    }
}

pub fn mlir_text(item: &FrontItem) -> String {
    item.lines.iter().flat_map(|(line, _)| [line, "\n"]).collect()
}

fn llvm_text(module: &Module, global: &Global) -> String {
    llvm::list_global(module, global).into_iter().map(|line| line.text + "\n").collect()
}
