//! What a pass works with: the module, and a record of its changes, decisions and remarks.

use crate::coro::{RampCalls, SplitCoroutines};
use crate::opt::stack_budget::StackBudget;
use crate::remark::{Remark, RemarkKind};
use crate::{Choice, Decision, Level, Pass, Plan, Step};
use coroscope_ir::analysis::graph::NodeSet;
use coroscope_ir::bug::Bug;
use coroscope_ir::diag::{Diagnostic, limits};
use coroscope_ir::{Function, Global, Module, Origin, Symbol};
use rustc_hash::FxHashSet;
use std::rc::Rc;

/// One global, before and after a stage. It is new if there is no `before`, and deleted if there is no `after`.
#[derive(Clone, Debug)]
pub struct Change {
    pub symbol: Symbol,
    pub before: Option<Global>,
    pub after: Option<Global>,
}

/// All that one run of a pass did.
#[derive(Clone, Debug, Default)]
pub struct Effects {
    /// In order; a global that was set twice comes twice.
    pub changes: Vec<Change>,
    pub decisions: Vec<Decision>,
    /// The sentences for the user: those made from the decisions, and the pass's other remarks.
    pub remarks: Vec<Remark>,
    /// A coroutine after each step of coro-split. Other passes leave this empty.
    pub steps: Vec<Step>,
}

impl Effects {
    pub fn is_empty(&self) -> bool {
        self.changes.is_empty() && self.remarks.is_empty()
    }

    /// Each new function, and the function that it was cloned from.
    pub fn clones(&self) -> impl DoubleEndedIterator<Item = (Symbol, Symbol)> {
        self.decisions.iter().filter_map(|decision| match decision.choice {
            Choice::Clone { symbol, .. } => Some((symbol, decision.function)),
            _ => None,
        })
    }

    pub(crate) fn withdraw_refusals(&mut self, functions: &FxHashSet<Symbol>) {
        self.decisions.retain(|it| !it.choice.is_refusal() || !functions.contains(&it.function));
        self.remarks.retain(|it| !it.kind.is_refusal() || !functions.contains(&it.function));
    }
}

pub struct PassContext<'a> {
    /// For reading and interning. Globals change through [`PassContext::set`], so that the stage knows of it.
    pub module: &'a mut Module,
    /// Whether this is `-O2`, where coro-split makes frames small at the cost of being easy to read.
    pub optimise: bool,
    /// The bug that is being replayed.
    pub bug: Option<Bug>,
    /// The functions that refer to each other and are being worked on together.
    pub component: &'a NodeSet<Symbol>,
    pub(crate) shared: &'a mut Shared,
    pub(crate) effects: Effects,
    pub(crate) failure: Option<Diagnostic>,
}

/// What one run of a pass leaves for later ones, beside the module.
#[derive(Clone)]
pub(crate) struct Shared {
    /// The instructions that inlining may still add.
    pub inline_budget: usize,
    pub stack_budget: StackBudget,
    /// What coro-devirt and coro-elide need to know of the switch coroutines that have been split.
    pub splits: SplitCoroutines,
    /// What coro-split knows of the calls of coroutines, once it has begun.
    pub ramp_calls: Option<RampCalls>,
}

impl Shared {
    pub fn new(module: &Module, plan: &Plan) -> Shared {
        // Only optimisations spend stack, and working out the budget takes a walk over the whole module.
        let spends_stack = plan.passes().any(Pass::is_optimisation);
        Shared {
            inline_budget: limits::INLINED_INSTRUCTIONS,
            stack_budget: if spends_stack { StackBudget::new(module) } else { StackBudget::default() },
            splits: SplitCoroutines::default(),
            ramp_calls: None,
        }
    }
}

impl<'a> PassContext<'a> {
    pub(crate) fn new(
        module: &'a mut Module,
        shared: &'a mut Shared,
        plan: &Plan,
        component: &'a NodeSet<Symbol>,
    ) -> Self {
        let (optimise, bug) = (plan.level == Level::O2, plan.bug);
        PassContext { module, optimise, bug, component, shared, effects: Effects::default(), failure: None }
    }

    pub fn set(&mut self, symbol: Symbol, global: impl Into<Global>) {
        let mut global = global.into();
        if let Global::Function(function) = &mut global {
            Rc::get_mut(function).into_iter().for_each(Function::settle_marks);
        }
        let after = Some(global);
        let before = self.module.set(symbol, after.clone());
        self.effects.changes.push(Change { symbol, before, after });
    }

    pub fn remove(&mut self, symbol: Symbol) {
        let before = self.module.set(symbol, None);
        self.effects.changes.push(Change { symbol, before, after: None });
    }

    /// Stops the passes, because the program cannot be lowered.
    pub fn fail(&mut self, why: Diagnostic) {
        self.failure = Some(why);
    }

    /// Records a decision, and makes the remark that tells of it.
    pub fn decide(&mut self, function: Symbol, origin: Origin, choice: Choice) {
        if choice.has_remark() {
            self.remark(function, origin, RemarkKind::Decided(choice.clone()));
        }
        self.effects.decisions.push(Decision { function, origin, choice });
    }

    pub fn remark(&mut self, function: Symbol, origin: Origin, kind: RemarkKind) {
        // Code from a C++ library borrows the source position of its first caller, which may not be `function`. A remark
        // on such code points at the definition of `function` instead.
        let header = self.module.global(function).map(|global| global.header().origin);
        let span = self.module.span(header.filter(|_| self.module.origins[origin].is_borrowed).unwrap_or(origin));
        self.effects.remarks.push(Remark { function, origin, span, kind });
    }
}
