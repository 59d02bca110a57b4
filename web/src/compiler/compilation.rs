//! One source, taken as far as it goes: read, lowered and emitted.

use super::places;
use crate::protocol::{FunctionEntry, FunctionKind, Problem, Summary};
use crate::settings::{Language, Settings};
use coroscope_core::diag::{Code, Diagnostic, Severity, Source};
use coroscope_core::ir::{Global, Symbol};
use coroscope_core::llvm;
use coroscope_core::pipeline::{self, Check, Lowering, Plan};
use coroscope_wasm::Wasm;
use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};

pub struct Compilation {
    pub source: Source,
    pub language: Language,
    pub plan: Plan,
    pub lowering: Option<Lowering>,
    pub wasm: Option<Wasm>,
    /// In the order of the picker.
    pub functions: Vec<(Symbol, FunctionEntry)>,
    pub diagnostics: Vec<Diagnostic>,
    /// Made when it is first asked for, so that the stages are shown without waiting for it.
    pub check: OnceCell<Check>,
}

impl Compilation {
    pub fn of(text: &str, language: Language, settings: Settings) -> Compilation {
        let (source, plan) = (Source::new("input", text), settings.level.plan());
        let reading = match language {
            Language::Coro => pipeline::read_as(&source, pipeline::Language::Coro(settings.abi)),
            Language::Llvm => pipeline::read(&source),
        };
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
        Compilation { source, language, plan, lowering, wasm, functions, diagnostics, check: OnceCell::new() }
    }

    pub fn summary(&self) -> Summary {
        let problem = |diagnostic: &Diagnostic| {
            // A coroutine is worth looking at without a program around it.
            let is_mild = diagnostic.code == Code::MissingMain && self.lowering.is_some();
            let severity = if is_mild { Severity::Warning } else { diagnostic.severity };
            Problem { severity, ..places::problem(&self.source, diagnostic) }
        };
        Summary {
            problems: self.diagnostics.iter().map(problem).collect(),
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
    for (&symbol, &global) in &globals {
        let family = std::iter::successors(Some(symbol), |clone| parents.get(clone).copied()).last().unwrap_or(symbol);
        let kind = match global {
            Global::Function(_) if coroutines.contains(&family) => FunctionKind::Coroutine,
            Global::Function(_) => FunctionKind::Plain,
            _ => FunctionKind::Variable,
        };
        let header = global.header();
        let place = globals.get(&family).map_or(header, |first| first.header()).origin;
        let order = (kind as u8, lowering.module.span(place), family, symbol != family);
        let entry = FunctionEntry { name: header.name.to_string(), label: label(&header.name), kind };
        entries.push((order, symbol, entry));
    }
    entries.sort_by_key(|&(order, ..)| order);
    entries.into_iter().map(|(_, symbol, entry)| (symbol, entry)).collect()
}
