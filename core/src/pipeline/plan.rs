//! The passes, and the order in which they run.

use crate::diag::Diagnostic;
use crate::ir::Symbol;
use crate::pass::PassContext;
use crate::{coro, opt};
use strum::{EnumString, IntoStaticStr, VariantArray};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, EnumString, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "kebab-case")]
#[non_exhaustive]
pub enum Pass {
    AlwaysInline,
    CoroEarly,
    CoroUnwind,
    CoroSplit,
    CoroCleanup,
}

impl Pass {
    pub fn all() -> &'static [Pass] {
        Pass::VARIANTS
    }

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// What the pass is for, in a sentence or two. Backticks mark code.
    pub fn purpose(self) -> &'static str {
        match self {
            Pass::AlwaysInline => {
                "Pastes each `alwaysinline` function into its callers. A coroutine is left alone until it is split."
            }
            Pass::CoroEarly => {
                "Lowers what is done to a coroutine from outside. Resuming, destroying and finding the promise need \
                 only the start of the frame, which is alike for all switch coroutines."
            }
            Pass::CoroUnwind => {
                "Draws the edge from where an exception leaves a coroutine to the clean-ups that destroying it still \
                 owes, so that no optimisation can break that path."
            }
            Pass::CoroSplit => {
                "Moves all that must outlive a suspend into a frame, and cuts the coroutine into a ramp, which starts \
                 it, and plain functions that carry it on."
            }
            Pass::CoroCleanup => {
                "Lowers the intrinsics that were kept so that an optimiser could see through them. Plain IR remains."
            }
        }
    }

    pub(super) fn run(self, context: &mut PassContext, function: Symbol) -> Result<(), Diagnostic> {
        match self {
            Pass::AlwaysInline => opt::always_inline(context, function),
            Pass::CoroEarly => coro::early(context, function),
            Pass::CoroUnwind => coro::unwind(context, function),
            Pass::CoroSplit => coro::split(context, function)?,
            Pass::CoroCleanup => coro::cleanup(context, function),
        }
        Ok(())
    }
}

/// Groups of passes. Each group is one walk over the call graph, callees first, and all its passes finish a
/// component before the next one is begun: that is how a callee gets split before its caller is looked at.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Plan {
    pub(super) groups: Vec<Vec<Pass>>,
    /// Whether coro-split recomputes values and shares slots.
    pub(super) optimise: bool,
}

impl Plan {
    /// `-O0`: only what lowering needs.
    pub fn o0() -> Plan {
        Plan::of(&[Pass::AlwaysInline, Pass::CoroEarly, Pass::CoroSplit, Pass::CoroCleanup])
    }

    /// These passes, each over the whole module.
    pub fn of(passes: &[Pass]) -> Plan {
        Plan { groups: passes.iter().map(|&pass| vec![pass]).collect(), optimise: false }
    }

    /// The same passes, with coro-split making frames as small as it can.
    pub fn with_small_frames(self) -> Plan {
        Plan { optimise: true, ..self }
    }

    pub fn passes(&self) -> impl Iterator<Item = Pass> + '_ {
        self.groups.iter().flatten().copied()
    }
}
