//! One source, taken as far as it goes: read, lowered and emitted.

use super::places;
use crate::protocol::{FunctionEntry, FunctionKind, Summary};
use coroscope_core::diag::{Diagnostic, Source};
use coroscope_core::ir::{Global, Symbol};
use coroscope_core::llvm;
use coroscope_core::pipeline::{self, Lowering, Plan};
use coroscope_wasm::Wasm;
use std::collections::{BTreeMap, BTreeSet};

pub struct Compilation {
    pub source: Source,
    pub plan: Plan,
    pub lowering: Option<Lowering>,
    pub wasm: Option<Wasm>,
    /// In the order of the picker.
    pub functions: Vec<(Symbol, FunctionEntry)>,
    diagnostics: Vec<Diagnostic>,
}

impl Compilation {
    pub fn of(text: &str) -> Compilation {
        let (source, plan) = (Source::new("input", text), Plan::o0());
        let reading = pipeline::read(&source);
        let mut diagnostics = reading.diagnostics;
        let lowering = reading.module.map(|module| pipeline::lower(module, &plan));
        let mut wasm = None;
        match &lowering {
            Some(Lowering { failure: Some(failure), .. }) => diagnostics.push(failure.clone()),
            Some(lowering) => {
                let emitted = coroscope_wasm::emit(&lowering.module);
                diagnostics.extend(emitted.diagnostics);
                wasm = emitted.wasm;
            }
            None => {}
        }
        let functions = lowering.as_ref().map(functions).unwrap_or_default();
        Compilation { source, plan, lowering, wasm, functions, diagnostics }
    }

    pub fn summary(&self) -> Summary {
        Summary {
            problems: self.diagnostics.iter().map(|diagnostic| places::problem(&self.source, diagnostic)).collect(),
            functions: self.functions.iter().map(|(_, entry)| entry.clone()).collect(),
        }
    }
}

/// A function's name as a person would write it.
pub fn label(name: &str) -> String {
    llvm::demangle(name).unwrap_or_else(|| format!("@{name}"))
}

/// Each function that has a body in some stage, and each variable that a stage changes.
fn functions(lowering: &Lowering) -> Vec<(Symbol, FunctionEntry)> {
    let effects = || lowering.stages.iter().map(|stage| &stage.effects);
    let parents: BTreeMap<Symbol, Symbol> = effects().flat_map(|effects| &effects.clones).copied().collect();
    let coroutines: BTreeSet<Symbol> = lowering.frames().map(|(symbol, _)| symbol).collect();
    let changed = effects()
        .flat_map(|effects| &effects.changes)
        .filter_map(|change| Some((change.symbol, change.after.as_ref().or(change.before.as_ref())?)));
    let defined = lowering.module.globals().filter(|(_, global)| global.as_function().is_some());
    let globals: BTreeMap<Symbol, &Global> =
        changed.chain(defined).filter(|(_, global)| !global.is_declaration()).collect();

    let mut entries = Vec::new();
    for (symbol, global) in globals {
        let family = parents.get(&symbol).copied().unwrap_or(symbol);
        let kind = match global {
            Global::Function(_) if coroutines.contains(&family) => FunctionKind::Coroutine,
            Global::Function(_) => FunctionKind::Plain,
            _ => FunctionKind::Variable,
        };
        let header = global.header();
        let place = lowering.module.global(family).map_or(header, Global::header).origin;
        let order = (kind as u8, lowering.module.span(place), family, symbol != family);
        let entry = FunctionEntry { name: header.name.to_string(), label: label(&header.name), kind };
        entries.push((order, symbol, entry));
    }
    entries.sort_by_key(|&(order, ..)| order);
    entries.into_iter().map(|(_, symbol, entry)| (symbol, entry)).collect()
}
