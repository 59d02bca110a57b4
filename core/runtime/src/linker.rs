//! Decides what each name means, and walks all that the entry reaches.
//!
//! A name that the program only declares, or defines as `available_externally`, is the runtime's if the runtime has
//! it. The runtime's own references stay within the runtime, so a program may call a function `strlen` or `log` and
//! mean something else; only what is marked replaceable, such as `malloc` and `operator new`, follows the program.

use super::adapter::{self, AdapterKey};
use super::archive::{Archive, is_left_to_others};
use super::library::Library;
use coroscope_ir::analysis::graph;
use coroscope_ir::diag::{Code, Diagnostic, limits};
use coroscope_ir::*;
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

pub(super) const THROW: &str = "__coroscope_throw";
pub(super) const UNCAUGHT: &str = "__coroscope_uncaught";
/// Before a name, this tells LLVM to add no prefix of the target's. Clang writes it for `asm("name")`.
pub(super) const VERBATIM: char = '\x01';

pub(super) struct Linker {
    pub module: Module,
    pub library: Rc<Library>,
    pub archive: Option<Archive>,
    pub diagnostics: Vec<Diagnostic>,
    /// Whether the program or its library has a landingpad. If not, a throw ends it on the spot.
    pub unwinds: bool,
    /// The symbols that stand for the runtime's globals, each with its name there.
    pub imports: FxHashMap<Symbol, Name>,
    /// What nobody defines, and its first use.
    pub undefined: FxHashMap<Symbol, Option<Origin>>,
    /// Functions that were variadic, and now take a pointer to the further arguments.
    pub variadic: FxHashSet<Symbol>,
    pub adapters: FxHashMap<AdapterKey, Option<Value>>,
    /// How many strings the linker has made.
    pub texts: usize,
    runtime_symbols: FxHashMap<Name, Symbol>,
    /// What each global or constant that was reached stands for.
    resolved: FxHashMap<Value, Value>,
    /// Each with the place in the program that first led to it.
    unvisited: Vec<(Symbol, Option<Origin>)>,
    alias_depth: usize,
}

impl Linker {
    pub fn new(module: Module) -> Linker {
        let has_landingpad = |function: &Function| function.instructions().any(|(_, data)| data.is_landingpad());
        let unwinds = module.library.is_some() || module.definitions().any(|(_, function)| has_landingpad(function));
        let mut linker = Linker {
            library: Library::shared(module.types.target().pointer.size),
            archive: module.library.clone().map(Archive::new),
            module,
            diagnostics: Vec::new(),
            unwinds,
            imports: FxHashMap::default(),
            undefined: FxHashMap::default(),
            variadic: FxHashSet::default(),
            adapters: FxHashMap::default(),
            texts: 0,
            runtime_symbols: FxHashMap::default(),
            resolved: FxHashMap::default(),
            unvisited: Vec::new(),
            alias_depth: 0,
        };
        linker.join_spellings();
        linker.bind_archive();
        let bound: Vec<_> =
            linker.module.globals().filter_map(|(symbol, global)| Some((symbol, linker.built_in(global)?))).collect();
        for (symbol, name) in bound {
            linker.bind(symbol, name);
        }
        linker
    }

    /// Makes a declaration of `@"\01f"` mean the program's `@f`, and the other way round.
    fn join_spellings(&mut self) {
        let pairs = self.module.globals().filter_map(|(marked, global)| {
            Some([marked, self.module.find(global.header().name.strip_prefix(VERBATIM)?)?])
        });
        for [marked, plain] in pairs.collect::<Vec<_>>() {
            let declared = |symbol| self.module.global(symbol).filter(|global| global.is_declaration());
            let (symbol, header, target) = match (declared(marked), declared(plain)) {
                (Some(global), None) => (marked, global.header().clone(), plain),
                (None, Some(global)) => (plain, global.header().clone(), marked),
                _ => continue,
            };
            self.alias(symbol, header, target);
        }
    }

    fn alias(&mut self, symbol: Symbol, header: Header, target: Symbol) {
        let alias = Alias { header, ty: Type::I8, target: Value::Global(target), is_ifunc: false };
        self.module.set(symbol, Some(Global::Alias(Rc::new(alias))));
    }

    /// Makes one of the program's symbols mean the runtime's global of this name.
    fn bind(&mut self, symbol: Symbol, name: &str) {
        let header = self.module.set(symbol, None).expect("the program declares it").header().clone();
        if &*header.name == name {
            self.imports.insert(symbol, header.name.clone());
            self.runtime_symbols.insert(header.name, symbol);
        } else {
            let target = self.runtime_symbol(name);
            self.alias(symbol, header, target);
        }
    }

    /// The name of the runtime's global that this one of the program stands for.
    fn built_in(&self, global: &Global) -> Option<&'static str> {
        let header = global.header();
        if !is_left_to_others(global) {
            return None;
        }
        let name = self.library.export_for(header.name.trim_start_matches(VERBATIM))?;
        // A mangled name spells out its type, but `declare void @log(i32)` is not the logarithm.
        (name.starts_with('_') || self.is_same_kind(global, name)).then_some(name)
    }

    fn is_same_kind(&self, global: &Global, name: &str) -> bool {
        let source = self.library.parse(name);
        match (global, source.find(name).and_then(|symbol| source.global(symbol))) {
            (Global::Function(ours), Some(Global::Function(theirs))) => {
                adapter::could_call(&self.module.types, ours, &source.types, theirs)
            }
            (Global::Function(_), Some(Global::Alias(_))) | (Global::Variable(_), Some(Global::Variable(_))) => true,
            _ => false,
        }
    }

    /// The symbol by which the runtime refers to its global of this name. Nothing is imported until it is reached.
    pub fn runtime_symbol(&mut self, name: &str) -> Symbol {
        if name == THROW && !self.unwinds {
            return self.runtime_symbol(UNCAUGHT);
        }
        if name == "__coroscope_platform" && self.module.triple.as_ref().is_some_and(|it| it.starts_with("wasm")) {
            return self.runtime_symbol("__coroscope_wasi_platform");
        }
        if let Some(&symbol) = self.runtime_symbols.get(name) {
            return symbol;
        }
        // Both have classes such as `std::bad_alloc`, of which there must be only one.
        if let Some(member) = self.library.export(name).and_then(|name| self.archive.as_ref()?.export(name)) {
            return self.archive_symbol(member);
        }
        let is_definition = |global: &Global| !global.is_declaration() && !global.header().linkage.is_local();
        let own = self.module.find(name).filter(|&own| self.module.global(own).is_some_and(is_definition));
        let symbol = own.filter(|_| self.library.is_replaceable(name)).unwrap_or_else(|| {
            let is_free = self.library.export(name).is_some() && self.module.find(name).is_none();
            let symbol = if is_free { self.module.symbol(name) } else { self.module.fresh_symbol(name) };
            self.imports.insert(symbol, name.into());
            symbol
        });
        self.runtime_symbols.insert(name.into(), symbol);
        symbol
    }

    /// The address of one of the runtime's globals, which is thereby reached.
    pub fn runtime(&mut self, name: &str) -> Value {
        let symbol = self.runtime_symbol(name);
        self.resolve(Value::Global(symbol), None)
    }

    /// The symbol of one of the runtime's globals, if that was reached.
    pub fn reached(&self, name: &str) -> Option<Symbol> {
        self.runtime_symbols.get(name).copied().filter(|&symbol| self.is_reached(symbol))
    }

    pub fn is_reached(&self, symbol: Symbol) -> bool {
        self.resolved.contains_key(&Value::Global(symbol))
    }

    /// What an operand is in the linked module. The globals in it are reached, and exist from now on.
    pub fn resolve(&mut self, value: Value, user: Option<Origin>) -> Value {
        let result = match (value, self.resolved.get(&value)) {
            (_, Some(&known)) => known,
            (Value::Global(symbol), None) => self.resolve_global(symbol, user),
            // Here no pointer is signed, and a function has only one address.
            (Value::Const(constant), None) if self.module.opaque_constant(value).is_some() => {
                let ty = self.module.constant(constant).ty();
                let pointer = self.module.constant(constant).operands().first().copied();
                let pointer = pointer.filter(|&it| self.module.constant_type(it) == ty);
                pointer.map_or(Value::Poison(ty), |pointer| self.resolve(pointer, user))
            }
            (Value::Const(constant), None) => {
                let mut constant = self.plain_constant(constant, user);
                if let Constant::Aggregate(_, operands) | Constant::Expr(_, _, operands) = &mut constant {
                    operands.iter_mut().for_each(|operand| *operand = self.resolve(*operand, user));
                }
                self.module.intern(constant)
            }
            _ => return value,
        };
        self.resolved.insert(value, result);
        if let Some(first_use) = result.as_global().and_then(|symbol| self.undefined.get_mut(&symbol)) {
            *first_use = user.into_iter().chain(*first_use).min();
        }
        result
    }

    fn resolve_global(&mut self, symbol: Symbol, user: Option<Origin>) -> Value {
        let import = self.imports.get(&symbol).cloned();
        if let Some(name) = &import {
            self.import(name, symbol);
        } else {
            self.import_member(symbol);
        }
        self.lower_ifunc(symbol);
        let Some(global) = self.module.global(symbol).cloned() else { return Value::NULL };
        match &global {
            Global::Alias(alias) => return self.resolve_alias(alias, user),
            _ if global.header().linkage == Linkage::ExternWeak => return Value::NULL,
            Global::Function(function) => self.lower_variadic(symbol, function),
            Global::Variable(_) => {}
        }
        if !global.is_declaration() {
            self.unvisited.push((symbol, user));
        } else if import.is_none() && !global.header().name.starts_with("llvm.") {
            self.stand_in(symbol);
        }
        Value::Global(symbol)
    }

    fn resolve_alias(&mut self, alias: &Alias, user: Option<Origin>) -> Value {
        if self.alias_depth == limits::NESTING {
            let message = format!("@{} leads through more than {} aliases", alias.header.name, limits::NESTING);
            self.diagnostics.push(Diagnostic::error(Code::Limit, self.module.span(alias.header.origin), message));
            return Value::NULL;
        }
        self.alias_depth += 1;
        let target = self.resolve(alias.target, user);
        self.alias_depth -= 1;
        target
    }

    /// Adds a global that the linker made from resolved operands.
    pub fn add(&mut self, global: impl Into<Global>) -> Value {
        let address = Value::Global(self.module.define(global));
        self.resolved.insert(address, address);
        address
    }

    /// Links the insides of all that was reached, and of all that those reach.
    pub fn visit_reached(&mut self) {
        while let Some((symbol, user)) = self.unvisited.pop() {
            let mut global = self.module.global(symbol).expect("what is reached exists").clone();
            match &mut global {
                Global::Function(function) => self.visit_function(Rc::make_mut(function), user),
                Global::Variable(variable) => {
                    let variable = Rc::make_mut(variable);
                    let user = Some(placed(variable.header.origin, user));
                    variable.initializer = variable.initializer.map(|value| self.resolve(value, user));
                    variable.header.linkage = defined(variable.header.linkage);
                }
                Global::Alias(_) => {}
            }
            self.module.set(symbol, Some(global));
        }
    }

    fn visit_function(&mut self, function: &mut Function, user: Option<Origin>) {
        function.header.linkage = defined(function.header.linkage);
        function.personality = function.personality.map(|_| Value::Int(Type::I32, 0));
        (function.prefix, function.prologue) = (None, None);
        self.scalarise(function);
        self.lower_opaque(function);
        self.lower_maths(function);
        for inst in function.instructions().map(|(inst, _)| inst).collect::<Vec<_>>() {
            let data = &mut function[inst];
            let has_prototype = data.as_coro_id_retcon().is_some();
            for (index, arg) in data.args.iter_mut().enumerate() {
                // A retcon prototype lends its type, and is never called.
                let is_prototype = has_prototype && index == view::CoroIdRetcon::PROTOTYPE;
                *arg = self.resolve(*arg, (!is_prototype).then_some(placed(data.origin, user)));
            }
            match &data.op {
                Op::Call(_) => self.adapt_call(function, inst),
                Op::LandingPad { clauses, .. } if !clauses.is_empty() => _ = self.runtime("__coroscope_matches"),
                _ => {}
            }
        }
    }

    pub fn drop_unreached(&mut self, entry: Symbol) {
        let roots = self.reached("__coroscope_matches").into_iter().chain([entry]);
        let live = graph::reachable(roots, |symbol| self.module.referred_to_by(symbol));
        for symbol in self.module.globals().map(|(symbol, _)| symbol).collect::<Vec<_>>() {
            if !live.contains(&symbol) {
                self.module.set(symbol, None);
            }
        }
    }
}

/// A library's code has no place in the program, so what it lacks is reported where the program uses it.
fn placed(origin: Origin, user: Option<Origin>) -> Origin {
    user.filter(|_| origin == Origin::default()).unwrap_or(origin)
}

/// No other module will bring the real definition of an `available_externally` one.
fn defined(linkage: Linkage) -> Linkage {
    if linkage == Linkage::AvailableExternally { Linkage::LinkonceOdr } else { linkage }
}
