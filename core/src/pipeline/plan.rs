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
    Inline,
    Sroa,
    Fold,
    Simplifycfg,
    Forward,
    Dce,
    CoroDevirt,
    CoroElide,
    InferAttrs,
    Globaldce,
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
            Pass::Inline => {
                "Pastes small functions into their callers, and larger ones where that may let a frame be elided. A \
                 coroutine is left alone until it is split."
            }
            Pass::Sroa => {
                "Cuts locals into their fields, and turns those that are only loaded and stored into plain values. A \
                 value needs a slot in the frame only if it is used after a suspend."
            }
            Pass::Fold => {
                "Works out what is constant, applies simple algebra, and reuses earlier results, though never across \
                 a suspend."
            }
            Pass::Simplifycfg => {
                "Removes needless blocks and edges, and sends a path whose next branch is known straight on. That \
                 parts a coroutine's clean-up from the code that it runs when resumed."
            }
            Pass::Forward => {
                "Replaces a load by the value that was stored or loaded there before. That is how a handle is \
                 followed through the object that owns it."
            }
            Pass::Dce => "Removes instructions whose results nothing needs, and stores that nothing reads.",
            Pass::CoroDevirt => {
                "Turns a resume or destroy into a direct call, where the handle comes straight from an inlined ramp."
            }
            Pass::CoroElide => {
                "Takes a coroutine's frame off the heap and makes it a local of its caller, if every way out of the \
                 caller destroys it first."
            }
            Pass::InferAttrs => {
                "Notes which functions never throw, and which keep no copy of a pointer. Their callers then need \
                 fewer landing pads, and fewer of their locals escape into a frame."
            }
            Pass::Globaldce => "Removes the functions and variables that nothing refers to.",
        }
    }

    /// Whether lowering can do without it. Such a pass comes round many times, and mostly finds nothing to do.
    pub fn is_optimisation(self) -> bool {
        !matches!(self, Pass::AlwaysInline | Pass::CoroEarly | Pass::CoroUnwind | Pass::CoroSplit | Pass::CoroCleanup)
    }

    pub(super) fn run(self, context: &mut PassContext, function: Symbol) -> Result<(), Diagnostic> {
        match self {
            Pass::AlwaysInline => opt::always_inline(context, function),
            Pass::CoroEarly => coro::early(context, function),
            Pass::CoroUnwind => coro::unwind(context, function),
            Pass::CoroSplit => coro::split(context, function)?,
            Pass::CoroCleanup => coro::cleanup(context, function),
            Pass::Inline => opt::inline_calls(context, function),
            Pass::Sroa => opt::sroa(context, function),
            Pass::Fold => opt::fold(context, function),
            Pass::Simplifycfg => opt::simplify_cfg(context, function),
            Pass::Forward => opt::forward(context, function),
            Pass::Dce => opt::dce(context, function),
            Pass::CoroDevirt => coro::devirtualise(context, function),
            Pass::CoroElide => coro::elide(context, function),
            Pass::InferAttrs => opt::infer_attributes(context, function),
            Pass::Globaldce => opt::dead_globals(context),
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

    /// `-O2`. A pass is skipped for a function that has not changed since its last round, so most rounds cost nothing.
    pub fn o2() -> Plan {
        use Pass::*;
        // Each round can see through one more coroutine that another one owns.
        let before_split = [Inline, Sroa, Fold, Simplifycfg, Forward, Dce, CoroDevirt, CoroElide].repeat(8);
        // A clone's code is the same in the ramp and in the other clones, and all must agree on what is elided.
        let after_split = [Inline, Sroa, Fold, Simplifycfg, Forward, Dce].repeat(2);
        let main = [&[CoroUnwind, CoroEarly], &before_split[..], &[CoroSplit], &after_split, &[InferAttrs]].concat();
        let last = vec![CoroCleanup, Fold, Simplifycfg, Dce];
        Plan { groups: vec![vec![Globaldce], main, last, vec![Globaldce]], optimise: true }
    }

    /// These passes, each over the whole module.
    pub fn of(passes: &[Pass]) -> Plan {
        Plan { groups: passes.iter().map(|&pass| vec![pass]).collect(), optimise: false }
    }

    /// The same passes, with coro-split making frames as small as it can.
    pub fn with_small_frames(self) -> Plan {
        Plan { optimise: true, ..self }
    }

    /// Each pass, with its round.
    pub(super) fn entries(&self) -> impl Iterator<Item = (Pass, usize)> + '_ {
        let round = |index, pass| self.passes().take(index).filter(|&earlier| earlier == pass).count();
        self.passes().enumerate().map(move |(index, pass)| (pass, round(index, pass)))
    }

    pub fn passes(&self) -> impl Iterator<Item = Pass> + '_ {
        self.groups.iter().flatten().copied()
    }
}
