//! The list of a program's functions, and which of them were cloned from which.

use crate::names;
use crate::source::SourceMap;
use coroscope_ir::analysis::coroutine_id;
use coroscope_ir::{Global, Symbol};
use coroscope_passes::Lowering;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FunctionEntry {
    /// The name in the IR, without its `@`.
    pub name: String,
    /// The name as a person would write it.
    pub label: String,
    pub kind: FunctionKind,
    /// Where it starts.
    pub line: Option<u32>,
}

/// In the order in which they are listed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum FunctionKind {
    /// A coroutine, or a function that was split off one.
    Coroutine,
    Plain,
    /// A variable that a pass makes or changes.
    Variable,
    /// A function that came with a library, and that the user did not write.
    Library,
}

/// Each function that has a body in some stage, and each variable that a stage changes.
pub struct Functions {
    /// By kind, and then by their place in the source. A coroutine is followed by its clones.
    pub entries: Vec<(Symbol, FunctionEntry)>,
    /// For each clone, the function that it was copied from. That may be a clone too.
    parents: BTreeMap<Symbol, Symbol>,
}

impl Functions {
    pub fn of(source: SourceMap, lowering: &Lowering) -> Functions {
        let parents = lowering.stages.iter().flat_map(|stage| stage.effects.clones()).collect();
        let mut functions = Functions { entries: Vec::new(), parents };
        let coroutines: BTreeSet<Symbol> = lowering.frames().map(|(symbol, _)| symbol).collect();
        let globals = ever_defined(lowering);

        let mut entries = Vec::new();
        for (&symbol, &global) in &globals {
            let (name, original) = (&global.header().name, functions.original(symbol));
            let origin = globals.get(&original).unwrap_or(&global).header().origin;
            let line = source.line(origin);
            let kind = match global {
                Global::Function(it) if coroutines.contains(&original) || coroutine_id(it).is_some() => {
                    FunctionKind::Coroutine
                }
                Global::Function(_) if line.is_none() || names::is_from_library(name) => FunctionKind::Library,
                Global::Function(_) => FunctionKind::Plain,
                _ => FunctionKind::Variable,
            };
            let order = (kind, line.is_none(), source.module.span(origin), original, symbol != original);
            entries.push((
                order,
                symbol,
                FunctionEntry { name: name.to_string(), label: names::label(source.module, name), kind, line },
            ));
        }
        entries.sort_by_key(|&(order, ..)| order);
        functions.entries = entries.into_iter().map(|(_, symbol, entry)| (symbol, entry)).collect();
        functions
    }

    pub fn iter(&self) -> impl Iterator<Item = &FunctionEntry> {
        self.entries.iter().map(|(_, entry)| entry)
    }

    pub fn get(&self, symbol: Symbol) -> Option<&FunctionEntry> {
        self.entries.iter().find(|(known, _)| *known == symbol).map(|(_, entry)| entry)
    }

    pub fn named(&self, name: &str) -> Option<&(Symbol, FunctionEntry)> {
        self.entries.iter().find(|(_, entry)| entry.name == name)
    }

    /// The function that a clone was copied from.
    pub fn parent(&self, clone: Symbol) -> Option<Symbol> {
        self.parents.get(&clone).copied()
    }

    /// The coroutine that a clone stems from. Any other function is its own original.
    pub fn original(&self, function: Symbol) -> Symbol {
        std::iter::successors(Some(function), |&clone| self.parent(clone)).last().unwrap_or(function)
    }
}

/// The last version of each global that is to be listed.
fn ever_defined(lowering: &Lowering) -> BTreeMap<Symbol, &Global> {
    let changes = lowering.stages.iter().flat_map(|stage| &stage.effects.changes);
    let changed = changes.filter_map(|change| Some((change.symbol, change.after.as_ref().or(change.before.as_ref())?)));
    let surviving = lowering.module.globals().filter(|(_, global)| global.as_function().is_some());
    changed.chain(surviving).filter(|(_, global)| !global.is_declaration()).collect()
}
