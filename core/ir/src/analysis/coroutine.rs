//! Which intrinsics make a function a coroutine. The verifier and the splitter go by the same answers.

use super::{Cfg, graph};
use crate::{AttrKind, Function, Inst, InstData, Intrinsic, Value, view};
use rustc_hash::FxHashSet;

/// The four ways in which LLVM lowers a coroutine.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    PartialEq,
    Eq,
    strum::EnumString,
    strum::IntoStaticStr,
    serde::Serialize,
    serde::Deserialize,
)]
#[strum(serialize_all = "lowercase")]
pub enum Abi {
    #[default]
    Switch,
    Retcon,
    Once,
    Async,
}

impl Abi {
    pub const ALL: [Abi; 4] = [Abi::Switch, Abi::Retcon, Abi::Once, Abi::Async];

    pub fn name(self) -> &'static str {
        self.into()
    }

    /// The ABI of the coroutine that this instruction defines, if it is such an id. The id of a ramp that is already
    /// split defines none: it names its resume functions, and may be inlined into any caller.
    pub fn defined_by(data: &InstData) -> Option<Abi> {
        match data.intrinsic()? {
            Intrinsic::CoroId if data.as_coro_id().is_some_and(|id| id.is_split()) => None,
            Intrinsic::CoroId => Some(Abi::Switch),
            Intrinsic::CoroIdRetcon => Some(Abi::Retcon),
            Intrinsic::CoroIdRetconOnce => Some(Abi::Once),
            Intrinsic::CoroIdAsync => Some(Abi::Async),
            _ => None,
        }
    }

    pub fn suspend(self) -> Intrinsic {
        match self {
            Abi::Switch => Intrinsic::CoroSuspend,
            Abi::Retcon | Abi::Once => Intrinsic::CoroSuspendRetcon,
            Abi::Async => Intrinsic::CoroSuspendAsync,
        }
    }
}

/// The id that makes this function a coroutine, if it is one that is not split yet.
pub fn coroutine_id(function: &Function) -> Option<(Inst, Abi)> {
    function.instructions().find_map(|(inst, data)| Some((inst, Abi::defined_by(data)?)))
}

/// Whether a coroutine may hand control to other code as it leaves, by a symmetric transfer or an async tail call.
/// That code runs within the call of the coroutine, but the coroutine's attributes do not speak for it.
pub fn hands_over(function: &Function) -> bool {
    use Intrinsic::*;
    let hands_over = |it| matches!(it, CoroAwaitSuspendHandle | CoroSuspendAsync | CoroEndAsync);
    function.has(AttrKind::PresplitCoroutine)
        && function.instructions().any(|(_, data)| data.intrinsic().is_some_and(hands_over))
}

/// The clean-ups that a switch coroutine does not owe when an exception has left it.
///
/// Such a coroutine is destroyed by way of its final suspend, which it never reached. Calls on that path that act on a
/// local whose life cannot have begun before the exception, such as the final awaiter's destructor, are skipped.
pub fn unbuilt_cleanups(function: &Function) -> Vec<Inst> {
    let last = function.calls_of(Intrinsic::CoroSuspend).find(|&suspend| function[suspend].is_final_suspend());
    let unwinding_ends = || function.calls_of(Intrinsic::CoroEnd).filter(|&end| function[end].is_unwinding_end());
    let (Some(last), Some(_)) = (last, unwinding_ends().next()) else { return Vec::new() };
    let cfg = Cfg::new(function);
    let unwinding = graph::reachable(unwinding_ends().map(|end| cfg.block_of(end)), |block| {
        cfg.predecessors(block).iter().copied()
    });
    let cleanup = cfg.after([cfg.block_of(last)]);
    let (built, others): (Vec<_>, Vec<_>) = function
        .calls_of(Intrinsic::LifetimeStart)
        .partition(|&start| unwinding.contains(&cfg.block_of(start)) || cleanup.contains(&cfg.block_of(start)));
    let local = |start: Inst| view::Lifetime::of(&function[start]).address;
    let locals = |starts: Vec<Inst>| starts.into_iter().map(local).collect::<FxHashSet<_>>();
    let unbuilt = &locals(others) - &locals(built);
    let acts_on_unbuilt = |&inst: &Inst| {
        let object = function[inst].as_call().and_then(|call| call.arguments.first());
        object.is_some_and(|&object| unbuilt.contains(&function.without_casts(object)))
    };
    cleanup.iter().flat_map(|&block| function[block].insts.iter().copied()).filter(acts_on_unbuilt).collect()
}

/// Whether this is a clone's `coro.free`, which has no id to tell it whether the frame was elided.
pub fn frees_given_frame(function: &Function, data: &InstData) -> bool {
    let is_begun_here = |frame| function.definition(frame).is_some_and(|frame| frame.is(Intrinsic::CoroBegin));
    data.as_coro_free().is_some_and(|free| free.id == Value::NONE && !is_begun_here(free.frame))
}
