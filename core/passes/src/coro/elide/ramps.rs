//! Finds the ramps that have been inlined into a function, and the coroutine that each belongs to.
//!
//! coro-split leaves `coro.id` and `coro.begin` in a switch coroutine's ramp, and makes the id name a table of the
//! coroutine's clones. Wherever the ramp is inlined, that table tells which coroutine a handle belongs to:
//!
//! ```text
//! @count.resumers = private constant [2 x ptr] [ptr @count.resume, ptr @count.destroy]
//!
//!   %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr @count.resumers)
//!   %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
//! ```

use crate::remark::NotInlined;
use crate::{Choice, PassContext};
use coroscope_ir::frame::Frame;
use coroscope_ir::{Function, Inst, Intrinsic, Origin, Symbol, view};
use rustc_hash::{FxHashMap, FxHashSet};
use std::rc::Rc;

/// The two functions whose addresses a switch coroutine's frame begins with.
#[derive(Clone, Copy)]
pub(super) struct Clones {
    pub resume: Symbol,
    pub destroy: Symbol,
}

/// What is known of the switch coroutines that have been split so far.
#[derive(Clone, Default)]
pub(crate) struct SplitCoroutines {
    switch_ramps: FxHashSet<Symbol>,
    by_table: FxHashMap<Symbol, (Rc<Frame>, Clones)>,
    /// Under each table, the clones for an elided frame, once a caller has needed them.
    pub(super) elided_clones: FxHashMap<Symbol, Clones>,
    /// The functions in which coro-cleanup has answered a `coro.free`.
    pub(crate) always_free: FxHashSet<Symbol>,
    /// The inliner's last word on each call of a ramp that it has left, under the caller and the call.
    pub(super) not_inlined: FxHashMap<(Symbol, Origin), NotInlined>,
}

impl SplitCoroutines {
    pub(super) fn is_ramp(&self, function: Symbol) -> bool {
        self.switch_ramps.contains(&function)
    }
}

/// Keeps what callers will need to know of a coroutine that has just been split, if it is a switch coroutine.
pub(crate) fn note_split(context: &mut PassContext, ramp: Symbol, id: Inst, frame: Rc<Frame>, clones: &[Symbol]) {
    let table = context.module.function(ramp).and_then(|ramp| ramp[id].as_coro_id()?.resumers.as_global());
    if let (Some(table), &[resume, destroy]) = (table, clones) {
        context.shared.splits.switch_ramps.insert(ramp);
        context.shared.splits.by_table.insert(table, (frame, Clones { resume, destroy }));
    }
}

/// Keeps the reasons why ramps were not inlined, from this run's decision number `first` on. They are coro-elide's too.
pub(crate) fn note_not_inlined(context: &mut PassContext, first: usize) {
    for decision in &context.effects.decisions[first..] {
        if let Choice::Inline { callee, verdict: Err(why) } = &decision.choice
            && context.module.find(callee).is_some_and(|callee| context.shared.splits.is_ramp(callee))
        {
            context.shared.splits.not_inlined.insert((decision.function, decision.origin), *why);
        }
    }
}

/// A ramp's `coro.id` and `coro.begin`, in a caller that has inlined the ramp, or in the ramp itself.
pub(super) struct InlinedRamp {
    pub id: Inst,
    /// The `coro.begin`, whose result is the handle.
    pub begin: Inst,
    /// The calls that were inlined to bring it here, outermost first. A ramp's own `coro.begin` has none.
    pub calls: Vec<Origin>,
    pub table: Symbol,
    pub frame: Rc<Frame>,
    pub clones: Clones,
}

impl InlinedRamp {
    /// The call in the caller's own text that the frame belongs to.
    pub fn call(&self) -> Origin {
        self.calls.first().copied().unwrap_or_default()
    }
}

/// The ramps that were inlined into `function`. If that is a ramp itself, its own frame is for its callers to elide.
pub(super) fn inlined_ramps(context: &PassContext, function: &Function) -> Vec<InlinedRamp> {
    let mut ramps = all_ramps(context, function);
    ramps.retain(|ramp| !ramp.calls.is_empty());
    ramps
}

/// The same as [`inlined_ramps`], and the function's own `coro.begin` too if it is a ramp.
pub(super) fn all_ramps(context: &PassContext, function: &Function) -> Vec<InlinedRamp> {
    function.calls_of(Intrinsic::CoroBegin).filter_map(|begin| ramp_at(context, function, begin)).collect()
}

fn ramp_at(context: &PassContext, function: &Function, begin: Inst) -> Option<InlinedRamp> {
    let id = view::CoroBegin::of(&function[begin]).id.as_inst()?;
    let table = function[id].as_coro_id()?.resumers.as_global()?;
    let (frame, clones) = context.shared.splits.by_table.get(&table)?.clone();
    let calls = context.module.origins[function[begin].origin].inlined_at.clone();
    Some(InlinedRamp { id, begin, calls, table, frame, clones })
}
