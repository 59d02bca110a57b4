//! Runs the passes again, and each run that can see the promise once more without it.

use super::difference::{Reliance, Trial, compare};
use super::promise::Promise;
use crate::context::Shared;
use crate::manager::{Outcome, Run, lower_by};
use crate::{Lowering, Plan};
use coroscope_ir::analysis::graph::{self, NodeSet};
use coroscope_ir::{Function, Global, Module, Symbol};
use rustc_hash::FxHashMap;
use std::rc::Rc;

/// In the order in which the passes ran. `lowering` is what `plan` made of `input`.
pub fn reliances(input: &Module, plan: &Plan, lowering: &Lowering, promise: &Promise) -> Vec<Reliance> {
    let mut experiment = Experiment::new(input, lowering, promise);
    lower_by(input.clone(), plan, &mut |run, module, shared| experiment.run(run, module, shared));
    experiment.found
}

struct Experiment<'a> {
    promise: &'a Promise,
    /// The functions that make the promise at some stage.
    makers: NodeSet<Symbol>,
    /// Those, and all that refer to them, however indirectly. A pass that works on any other function cannot see it.
    observers: NodeSet<Symbol>,
    /// The last version of each maker that was seen, and that version without the promise.
    hidden: FxHashMap<Symbol, (Rc<Function>, Option<Global>)>,
    found: Vec<Reliance>,
}

impl<'a> Experiment<'a> {
    fn new(input: &Module, lowering: &Lowering, promise: &'a Promise) -> Experiment<'a> {
        let later = lowering.changes_from(0).filter_map(|change| Some((change.symbol, change.after.as_ref()?)));
        let (mut makers, mut users) = (NodeSet::default(), FxHashMap::<Symbol, NodeSet<Symbol>>::default());
        for (symbol, global) in input.globals().chain(later) {
            if global.as_function().is_some_and(|it| !promise.made_in(&lowering.module, symbol, it).is_empty()) {
                makers.insert(symbol);
            }
            for used in lowering.module.symbols_in(global.operands()) {
                users.entry(used).or_default().insert(symbol);
            }
        }
        let observers = graph::reachable(makers.iter().copied(), |it| users.get(&it).into_iter().flatten().copied());
        Experiment { promise, makers, observers, hidden: FxHashMap::default(), found: Vec::new() }
    }

    fn run(&mut self, run: &Run, module: &mut Module, shared: &mut Shared) -> Outcome {
        let can_see = run.pass.is_module_pass() || run.functions.iter().any(|it| self.observers.contains(it));
        let hidden = if can_see { self.hide(module) } else { Vec::new() };
        if hidden.is_empty() {
            return run.on(module, shared);
        }
        let mut other = module.clone();
        for (symbol, global) in hidden {
            other.set(symbol, Some(global));
        }
        let without = run.on(&mut other, &mut shared.clone());
        let with = run.on(module, shared);
        let trials = [Trial { module, outcome: &with }, Trial { module: &other, outcome: &without }];
        self.found.extend(compare(run, self.promise, trials));
        with
    }

    /// The functions that make the promise now, without it.
    fn hide(&mut self, module: &Module) -> Vec<(Symbol, Global)> {
        let mut hidden = Vec::new();
        for &symbol in &self.makers {
            let Some(function) = module.function(symbol) else { continue };
            if !self.hidden.get(&symbol).is_some_and(|(seen, _)| Rc::ptr_eq(seen, function)) {
                let without = self.promise.hidden_in(module, symbol, function).map(Global::from);
                self.hidden.insert(symbol, (Rc::clone(function), without));
            }
            hidden.extend(self.hidden[&symbol].1.clone().map(|global| (symbol, global)));
        }
        hidden
    }
}
