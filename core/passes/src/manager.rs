//! The pass manager: runs a plan, callees first, and verifies whatever each stage changed.

use crate::context::{PassContext, Shared};
use crate::{Choice, Effects, Lowering, Needs, Pass, Plan, Scope, Stage, coro};
use coroscope_ir::analysis::callees_first;
use coroscope_ir::analysis::graph::NodeSet;
use coroscope_ir::diag::Diagnostic;
use coroscope_ir::{Function, Linkage, Module, Symbol};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// Lowers a module that the verifier accepted.
pub fn lower(module: Module, plan: &Plan) -> Lowering {
    lower_by(module, plan, &mut |run, module, shared| run.on(module, shared))
}

/// Leaves it to `runner` to carry out each run, so that it can look on.
pub(crate) fn lower_by<'a>(module: Module, plan: &'a Plan, runner: &'a mut Runner<'a>) -> Lowering {
    let shared = Shared::new(&module, plan);
    let (stages, histories, changed_at) = Default::default();
    let mut manager = PassManager { plan, runner, module, shared, stages, histories, changed_at };
    let failure = plan.walks.iter().try_for_each(|walk| manager.walk(walk)).err();
    // A stage that only recorded refusals is empty if a later round has withdrawn them; see `note_run`.
    manager.stages.retain(|stage| !stage.effects.is_empty());
    Lowering { module: manager.module, stages: manager.stages, failure }
}

/// One run of one pass, on some functions of one component.
pub(crate) struct Run<'a> {
    plan: &'a Plan,
    pub pass: Pass,
    pub round: usize,
    pub functions: &'a [Symbol],
    component: &'a NodeSet<Symbol>,
}

/// What a run did, and why the passes cannot go on, if they cannot.
pub(crate) type Outcome = (Effects, Result<(), Diagnostic>);

type Runner<'a> = dyn FnMut(&Run, &mut Module, &mut Shared) -> Outcome + 'a;

struct PassManager<'a> {
    plan: &'a Plan,
    runner: &'a mut Runner<'a>,
    module: Module,
    shared: Shared,
    stages: Vec<Stage>,
    histories: FxHashMap<(Pass, Symbol), History>,
    /// For each global, the stage that last changed it, counted from 1.
    changed_at: FxHashMap<Symbol, usize>,
}

/// The earlier runs of one optimisation on one function.
#[derive(Default)]
struct History {
    /// The function as the last run left it. While it and its callees stay so, the pass has nothing new to find.
    last_result: Option<Rc<Function>>,
    /// How many stages had run when the last run began.
    began: usize,
    last_stage: Option<usize>,
}

impl PassManager<'_> {
    /// All the passes finish one component of the call graph before the next one is begun.
    fn walk(&mut self, passes: &[(Pass, usize)]) -> Result<(), Diagnostic> {
        let components = match passes {
            [(pass, _)] if pass.is_module_pass() => vec![NodeSet::default()],
            _ => callees_first(&self.module).into_iter().map(NodeSet::from_iter).collect(),
        };
        for mut component in components {
            component.iter().for_each(|&function| self.note_changed_callees(passes, function));
            passes.iter().try_for_each(|&(pass, round)| self.stage(pass, round, &mut component))?;
        }
        Ok(())
    }

    /// A function that has not changed is still worth another look, if a callee has changed since an earlier walk.
    fn note_changed_callees(&mut self, passes: &[(Pass, usize)], function: Symbol) {
        if !passes.iter().any(|&(pass, _)| self.histories.contains_key(&(pass, function))) {
            return;
        }
        let callees = self.module.referred_to_by(function);
        let last_change = callees.iter().filter_map(|callee| self.changed_at.get(callee)).max().copied().unwrap_or(0);
        for &(pass, _) in passes {
            if let Some(history) = self.histories.get_mut(&(pass, function))
                && history.began < last_change
            {
                history.last_result = None;
            }
        }
    }

    fn stage(&mut self, pass: Pass, round: usize, component: &mut NodeSet<Symbol>) -> Result<(), Diagnostic> {
        let mut functions: Vec<_> = component.iter().copied().filter(|&symbol| self.has_work(pass, symbol)).collect();
        let run = Run { plan: self.plan, pass, round, functions: &functions, component };
        let (effects, outcome) = (self.runner)(&run, &mut self.module, &mut self.shared);
        if pass.is_optimisation() {
            self.note_run(pass, &functions, !effects.is_empty());
        }
        if effects.is_empty() {
            return outcome;
        }
        self.changed_at.extend(effects.changes.iter().map(|change| (change.symbol, self.stages.len() + 1)));
        self.note_splits(&effects, component);
        if pass.is_module_pass() {
            functions = effects.changes.iter().map(|change| change.symbol).collect();
        }
        let stage = Stage { pass, round, functions, effects };
        let outcome = outcome.and_then(|()| stage.verify(&self.module, self.plan.bug));
        self.stages.push(stage);
        outcome
    }

    /// An optimisation skips a function that is as its last run left it. It also skips an `available_externally`
    /// function, which is only a copy of a library's function and is not inlined.
    fn has_work(&self, pass: Pass, symbol: Symbol) -> bool {
        let Some(function) = self.module.function(symbol) else { return false };
        let last_result = || self.histories.get(&(pass, symbol)).and_then(|history| history.last_result.as_ref());
        !pass.is_optimisation()
            || (function.header.linkage != Linkage::AvailableExternally
                && !last_result().is_some_and(|last| Rc::ptr_eq(last, function)))
    }

    /// Updates each function's history, and withdraws the refusals of the pass's last run, such as "not inlined". This
    /// run has either done what was refused or recorded a new refusal.
    fn note_run(&mut self, pass: Pass, functions: &[Symbol], leaves_stage: bool) {
        let mut outdated = FxHashMap::<usize, FxHashSet<Symbol>>::default();
        for &symbol in functions {
            let history = self.histories.entry((pass, symbol)).or_default();
            (history.last_result, history.began) = (self.module.function(symbol).cloned(), self.stages.len());
            if let Some(last) = std::mem::replace(&mut history.last_stage, leaves_stage.then_some(self.stages.len())) {
                outdated.entry(last).or_default().insert(symbol);
            }
        }
        for (last, functions) in outdated {
            self.stages[last].effects.withdraw_refusals(&functions);
        }
    }

    fn note_splits(&mut self, effects: &Effects, component: &mut NodeSet<Symbol>) {
        // Whatever calls a coroutine from within its component may inline it now that it is split.
        if effects.decisions.iter().any(|decision| matches!(decision.choice, Choice::Frame(_))) {
            for &symbol in component.iter() {
                self.histories.entry((Pass::INLINE, symbol)).or_default().last_result = None;
            }
        }
        // Clones join the component that they were made in, so that the walk's later passes run on them too.
        for (clone, source) in effects.clones() {
            component.insert(clone);
            self.shared.stack_budget.note_clone(&self.module, clone, source);
        }
    }
}

impl Run<'_> {
    pub fn on(&self, module: &mut Module, shared: &mut Shared) -> Outcome {
        let mut context = PassContext::new(module, shared, self.plan, self.component);
        match self.pass.row().scope {
            Scope::Function(run) => {
                for &function in self.functions {
                    if context.failure.is_none() && supply(&self.pass.row().needs, &mut context, function) {
                        run(&mut context, function);
                    }
                }
            }
            Scope::Module(run) => {
                let functions: Vec<_> = context.module.definitions().map(|(symbol, _)| symbol).collect();
                if functions.into_iter().all(|function| supply(&self.pass.row().needs, &mut context, function)) {
                    run(&mut context);
                }
            }
        }
        (context.effects, context.failure.map_or(Ok(()), Err))
    }
}

/// Draws a coroutine's unwind edges if the pass needs them, and says whether the pass may then run on the function.
fn supply(needs: &Needs, context: &mut PassContext, function: Symbol) -> bool {
    match needs {
        Needs::Nothing => true,
        Needs::UnwindEdges => coro::make_explicit(context, function).is_ok(),
        Needs::UnwindEdgesIf(will_change) => {
            if will_change(context.module, function) {
                _ = coro::make_explicit(context, function);
            }
            true
        }
    }
}
