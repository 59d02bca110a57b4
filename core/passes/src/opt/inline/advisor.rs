//! Decides whether a call should be inlined, as LLVM's `InlineAdvisor` does.
//!
//! A call must pass five tests, and the first that it fails gives the reason that the user reads:
//!
//! 1. The callee's linkage and attributes allow it.
//! 2. The callee's body can do its work inside another function.
//! 3. It is worth its [cost](super::cost), unless it is marked `alwaysinline`.
//! 4. It is [legal](super::legality).
//! 5. The budgets for instructions and for [stack](crate::opt::stack_budget) can pay for it.

use super::DirectCall;
use super::cost::{self, Summary};
use super::legality::{self, ExceptionHandling};
use crate::PassContext;
use crate::opt::is_interposable;
use crate::opt::stack_budget::{StackBudget, local_bytes};
use crate::remark::NotInlined;
use coroscope_ir::analysis::graph::NodeSet;
use coroscope_ir::{AttrKind, Function, InstData, Linkage, Module, Symbol, Value};

/// A caller with more instructions than this takes only tiny callees, and a callee with more is not inlined.
/// `alwaysinline` overrides both limits.
const LARGEST_FUNCTION: usize = 3000;

/// What inlining may still add to the whole module.
pub(super) struct Budgets {
    instructions: usize,
    stack: StackBudget,
}

impl Budgets {
    pub fn take(context: &mut PassContext) -> Budgets {
        Budgets { instructions: context.shared.inline_budget, stack: std::mem::take(&mut context.shared.stack_budget) }
    }

    pub fn put_back(self, context: &mut PassContext) {
        context.shared.inline_budget = self.instructions;
        context.shared.stack_budget = self.stack;
    }
}

/// Advises on the calls of one caller, in turn. Nothing is inlined until all are decided, so the advisor keeps track of
/// what the caller will be like with the calls that it has accepted so far.
pub(super) struct Advisor<'a> {
    caller: Symbol,
    /// The functions that are in a cycle of calls with the caller, and the caller itself.
    component: &'a NodeSet<Symbol>,
    budgets: &'a mut Budgets,
    instructions: usize,
    local_bytes: u64,
    handling: ExceptionHandling,
}

impl<'a> Advisor<'a> {
    pub fn new(
        module: &Module,
        symbol: Symbol,
        caller: &Function,
        component: &'a NodeSet<Symbol>,
        budgets: &'a mut Budgets,
    ) -> Advisor<'a> {
        Advisor {
            caller: symbol,
            component,
            budgets,
            instructions: caller.placed().count(),
            local_bytes: local_bytes(module, caller),
            handling: ExceptionHandling::of(module, caller),
        }
    }

    /// A call that is accepted is paid for, so it must then be inlined.
    pub fn advise(&mut self, module: &Module, caller: &Function, call: &DirectCall) -> Result<(), NotInlined> {
        let (call, callee) = (&caller[call.inst], &*call.callee);
        let is_forced = is_marked(call, callee, AttrKind::AlwaysInline);
        check_declaration(call, callee, is_forced)?;
        let summary = Summary::of(callee);
        self.check_body(call, callee, &summary, is_forced)?;
        if !is_forced {
            self.check_cost(caller, call, callee, &summary)?;
        }
        legality::check(module, caller, call, callee, self.handling)?;
        self.pay(module, callee, is_forced)?;

        self.instructions += summary.cost;
        self.handling = self.handling.with(ExceptionHandling::of(module, callee));
        Ok(())
    }

    fn check_body(
        &self,
        call: &InstData,
        callee: &Function,
        summary: &Summary,
        is_forced: bool,
    ) -> Result<(), NotInlined> {
        let stays_in_cycle = |call: &InstData| {
            call.callee().and_then(Value::as_global).is_some_and(|callee| self.component.contains(&callee))
        };
        if stays_in_cycle(call) && callee.instructions().any(|(_, data)| stays_in_cycle(data)) {
            // The copy would bring another such call, and so would every later round.
            Err(NotInlined::InCycle)
        } else if summary.has_dynamic_alloca && !is_forced {
            Err(NotInlined::OwnStack)
        } else if summary.frees_frame {
            Err(NotInlined::FreesFrame)
        } else if summary.ends_coroutine {
            Err(NotInlined::Presplit)
        } else {
            Ok(())
        }
    }

    fn check_cost(
        &self,
        caller: &Function,
        call: &InstData,
        callee: &Function,
        summary: &Summary,
    ) -> Result<(), NotInlined> {
        // The callee's locals might need slots in the caller's frame. After the split they would stay on the stack.
        if caller.has(AttrKind::PresplitCoroutine) && summary.has_locals && !summary.starts_coroutine {
            return Err(NotInlined::GrowsFrame);
        }
        let threshold = cost::threshold(caller, call, callee, summary);
        if summary.cost > threshold {
            Err(NotInlined::Costly { cost: summary.cost, limit: threshold })
        } else if summary.cost > cost::TINY && self.instructions > LARGEST_FUNCTION {
            Err(NotInlined::CallerFull)
        } else {
            Ok(())
        }
    }

    /// Takes from both budgets, or from neither. An `alwaysinline` call is charged no stack, as `-O0` inlines it too.
    fn pay(&mut self, module: &Module, callee: &Function, is_forced: bool) -> Result<(), NotInlined> {
        let left = self.budgets.instructions.checked_sub(callee.insts.len()).ok_or(NotInlined::TooLarge)?;
        if !is_forced {
            let bytes = local_bytes(module, callee);
            self.budgets.stack.spend(self.caller, &mut self.local_bytes, bytes).map_err(NotInlined::NoStack)?;
        }
        self.budgets.instructions = left;
        Ok(())
    }
}

/// The tests that need no walk over the callee's body.
fn check_declaration(call: &InstData, callee: &Function, is_forced: bool) -> Result<(), NotInlined> {
    if callee.is_declaration() {
        Err(NotInlined::NoBody)
    } else if callee.has(AttrKind::PresplitCoroutine) {
        Err(NotInlined::Presplit)
    } else if is_interposable(callee.header.linkage) {
        Err(NotInlined::Interposable)
    } else if callee.header.linkage == Linkage::AvailableExternally && !is_forced {
        Err(NotInlined::InLibrary)
    } else if callee.has(AttrKind::NoInline) && !callee.has(AttrKind::OptNone) && !is_forced {
        Err(NotInlined::NeverInline)
    } else if is_marked(call, callee, AttrKind::ReturnsTwice) || is_marked(call, callee, AttrKind::Naked) {
        Err(NotInlined::OwnStack)
    } else if callee.insts.len() > LARGEST_FUNCTION && !is_forced {
        Err(NotInlined::Huge)
    } else {
        Ok(())
    }
}

/// Whether the call or its callee has this function attribute.
pub(super) fn is_marked(call: &InstData, callee: &Function, kind: AttrKind) -> bool {
    callee.has(kind) || call.attrs.function().has(kind)
}
