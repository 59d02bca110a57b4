//! Finds the calls of coroutines in the input, and groups those that stand at one place in the text.

use coroscope_ir::analysis::{Abi, coroutine_id};
use coroscope_ir::diag::Span;
use coroscope_ir::sort::sort_by_rank;
use coroscope_ir::{AttrKind, AttributeSet, Function, Inst, InstData, Module, Origin, Symbol, Type, Value};
use rustc_hash::{FxHashMap, FxHashSet};

/// One call in the text.
pub struct Site {
    pub span: Span,
    /// If not, the call is in a library's header, and `span` is a place that leads to it.
    pub is_own: bool,
    pub abi: Abi,
    pub target: Target,
    /// There is at least one, and a template has one for each instance.
    pub instances: Vec<Instance>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Target {
    Named,
    /// A virtual function or a function pointer. The site's coroutines are those that it could be.
    Pointer,
    /// A function that is only declared. The site's coroutines are those that return the same class.
    Declared(Symbol),
}

/// A call in the IR of the input.
pub struct Instance {
    pub caller: Symbol,
    pub inst: Inst,
    pub origin: Origin,
    /// There is at least one.
    pub coroutines: Vec<Symbol>,
}

impl Site {
    pub fn coroutines(&self) -> impl Iterator<Item = Symbol> {
        self.instances.iter().flat_map(|instance| instance.coroutines.iter().copied())
    }
}

/// In the order of the text.
pub fn find(module: &Module) -> Vec<Site> {
    let finder = Finder::new(module);
    let mut sites: Vec<Site> = Vec::new();
    let mut by_place = FxHashMap::default();
    for (caller, function) in module.definitions().filter(|(symbol, _)| !finder.thunks.contains_key(symbol)) {
        for (inst, data) in function.instructions() {
            let Some((target, coroutines)) = finder.coroutines_called(function, data) else { continue };
            let (origin, coroutine) = (data.origin, coroutines[0]);
            let (span, is_own) = (module.span(origin), module.is_own(origin));
            // A macro or a header puts different calls at one place. The instances of a template share their own.
            let defined_at = module.function(coroutine).map(|it| module.span(it.header.origin).start);
            let key = (span.start, is_own, defined_at, (!is_own).then_some(coroutine), target == Target::Named);
            let index = *by_place.entry(key).or_insert(sites.len());
            if index == sites.len() {
                sites.push(Site { span, is_own, abi: finder.abis[&coroutine], target, instances: Vec::new() });
            }
            sites[index].instances.push(Instance { caller, inst, origin, coroutines });
        }
    }
    sort_by_rank(&mut sites, |site| site.span.start.into());
    sites
}

struct Finder<'a> {
    module: &'a Module,
    abis: FxHashMap<Symbol, Abi>,
    /// The functions that only jump to an async coroutine, for a suspend to leave by.
    thunks: FxHashMap<Symbol, Symbol>,
    /// The switch coroutines whose address is taken, by their type.
    by_signature: FxHashMap<Type, Vec<Symbol>>,
    /// A switch coroutine for each class that one returns in memory.
    by_result: FxHashMap<Type, Symbol>,
}

impl<'a> Finder<'a> {
    fn new(module: &'a Module) -> Finder<'a> {
        let (abis, thunks, by_signature, by_result) = Default::default();
        let mut finder = Finder { module, abis, thunks, by_signature, by_result };
        let taken = addresses_taken(module);
        for (symbol, function) in module.definitions() {
            let Some((_, abi)) = coroutine_id(function) else { continue };
            finder.abis.insert(symbol, abi);
            if abi == Abi::Switch {
                finder.by_result.extend(class_returned(function.attrs.param(0)).map(|class| (class, symbol)));
                if taken.contains(&symbol) {
                    finder.by_signature.entry(function.signature).or_default().push(symbol);
                }
            }
        }
        for (symbol, function) in module.definitions().filter(|(symbol, _)| !finder.abis.contains_key(symbol)) {
            let jumps = function.instructions().filter(|(_, data)| data.is_musttail());
            let mut targets = jumps.filter_map(|(_, data)| data.callee()?.as_global());
            finder.thunks.extend(targets.find(|it| finder.abis.get(it) == Some(&Abi::Async)).map(|it| (symbol, it)));
        }
        finder
    }

    fn coroutines_called(&self, function: &Function, data: &InstData) -> Option<(Target, Vec<Symbol>)> {
        let named = |value: Value| {
            let prepared = function.definition(value).and_then(|data| data.as_coro_prepare());
            let symbol = prepared.map_or(value, |prepare| prepare.coroutine).as_global()?;
            self.thunks.get(&symbol).copied().or(self.abis.contains_key(&symbol).then_some(symbol))
        };
        if data.as_coro_suspend_async().is_some() {
            return Some((Target::Named, vec![data.args.iter().find_map(|&operand| named(operand))?]));
        }
        let call = data.as_call()?;
        if let Some(coroutine) = named(call.callee) {
            return Some((Target::Named, vec![coroutine]));
        }
        let class = class_returned(data.attrs.param(0));
        if let Some(callee) = call.callee.as_global() {
            let is_declared = self.module.function(callee)?.is_declaration() && self.module.is_own(data.origin);
            return Some((Target::Declared(callee), vec![*self.by_result.get(&class?).filter(|_| is_declared)?]));
        }
        let returns_the_same =
            |&it: &Symbol| self.module.function(it).is_some_and(|it| class_returned(it.attrs.param(0)) == class);
        let possible: Vec<_> =
            self.by_signature.get(&call.site.signature)?.iter().copied().filter(returns_the_same).collect();
        (!possible.is_empty()).then_some((Target::Pointer, possible))
    }
}

fn class_returned(first_parameter: &AttributeSet) -> Option<Type> {
    first_parameter.ty(AttrKind::StructRet)
}

/// The globals that are named other than as a callee. A coroutine's id names the coroutine itself, to no effect.
fn addresses_taken(module: &Module) -> FxHashSet<Symbol> {
    let mut operands = Vec::new();
    for (_, global) in module.globals() {
        let Some(function) = global.as_function() else {
            operands.extend(global.operands());
            continue;
        };
        for (_, data) in function.instructions().filter(|(_, data)| data.intrinsic().is_none()) {
            operands.extend_from_slice(data.as_call().map_or(&data.args[..], |call| call.arguments));
        }
    }
    module.symbols_in(operands).into_iter().collect()
}
