//! Links the compiled part of the C++ library that a program was built against: [`Module::library`].
//!
//! As from a static library, a global is taken only once something reaches it. A name means the program's definition if
//! there is one, then the library's, and then the runtime's. The library is optimised already, and no pass sees it.

use super::linker::Linker;
use super::lists::constructors;
use coroscope_ir::*;
use rustc_hash::FxHashMap;
use std::rc::Rc;

pub(super) struct Archive {
    pub module: Rc<Module>,
    /// The program's symbol for each of the library's that has been named.
    symbols: FxHashMap<Symbol, Symbol>,
    /// The library's global behind each of the program's symbols that stands for one.
    pub members: FxHashMap<Symbol, Symbol>,
}

impl Archive {
    pub fn new(module: Rc<Module>) -> Archive {
        Archive { module, symbols: FxHashMap::default(), members: FxHashMap::default() }
    }

    /// The library's definition of this name, if others may refer to it.
    pub fn export(&self, name: &str) -> Option<Symbol> {
        let is_exported = |global: &Global| !global.is_declaration() && !global.header().linkage.is_local();
        self.module.find(name).filter(|&member| self.module.global(member).is_some_and(is_exported))
    }

    fn bind(&mut self, symbol: Symbol, member: Symbol) {
        self.symbols.insert(member, symbol);
        self.members.insert(symbol, member);
    }
}

impl Linker {
    /// Makes each name that the program leaves to others mean the library's definition, if there is one.
    pub(super) fn bind_archive(&mut self) {
        let Some(archive) = &mut self.archive else { return };
        let open = self.module.globals().filter(|(_, global)| is_left_to_others(global));
        let bound: Vec<_> =
            open.filter_map(|(symbol, it)| Some((symbol, archive.export(&it.header().name)?))).collect();
        for (symbol, member) in bound {
            self.module.set(symbol, None);
            archive.bind(symbol, member);
        }
    }

    /// The symbol by which the library refers to one of its globals. Nothing is imported until it is reached.
    pub(super) fn archive_symbol(&mut self, member: Symbol) -> Symbol {
        let archive = self.archive.as_ref().expect("the member is its");
        if let Some(&symbol) = archive.symbols.get(&member) {
            return symbol;
        }
        let global = archive.module.global(member).expect("the library is valid").clone();
        let Header { name, linkage, .. } = global.header();
        // An inline function may have a copy in both. The library keeps its own, which is optimised.
        let is_private = linkage.is_local() || (*linkage == Linkage::LinkonceOdr && global.as_function().is_some());
        let is_public = |&own: &Symbol| self.module.global(own).is_some_and(|it| !it.header().linkage.is_local());
        if let Some(runtime) = self.library.export_for(name).filter(|_| global.is_declaration()) {
            self.runtime_symbol(runtime)
        } else if let Some(own) = self.module.find(name).filter(is_public).filter(|_| !is_private) {
            own
        } else {
            let symbol = self.module.fresh_symbol(name);
            self.archive.as_mut().expect("the member is its").bind(symbol, member);
            symbol
        }
    }

    /// The library's constructors make `std::cout` and its like, and bring most of its code with them. A program that
    /// has reached none of its public variables does without them.
    pub(super) fn archive_constructors(&mut self) -> Vec<Value> {
        let Some(archive) = &self.archive else { return Vec::new() };
        let is_state = |&member: &Symbol| {
            let variable = archive.module.variable_at(Value::Global(member));
            variable
                .is_some_and(|it| !it.constant && it.header.linkage == Linkage::External && it.initializer.is_some())
        };
        if !archive.members.iter().any(|(&symbol, member)| self.is_reached(symbol) && is_state(member)) {
            return Vec::new();
        }
        let members = constructors(&archive.module).into_iter().filter_map(Value::as_global);
        members.map(|member| Value::Global(self.archive_symbol(member))).collect()
    }
}

pub(super) fn is_left_to_others(global: &Global) -> bool {
    global.is_declaration() || global.header().linkage == Linkage::AvailableExternally
}
