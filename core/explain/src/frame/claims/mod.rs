//! Accounts for every slot of a frame, and for every variable of its coroutine.
//!
//! Two sources meet here. coro-split's record says *where* each variable is: in a slot, a constant, computed again.
//! But by then the optimiser may have moved, merged and removed its uses. So *why* it is needed is found on the input,
//! which is the program that the user wrote: `events` lists what happens to each variable, `flow` puts the events in
//! order, and `search` looks for a path from a write, through a suspend, to a read.

mod data;
mod events;
mod flow;
mod search;

pub use data::{Action, Claim, Need, Place, Site, Subject};
pub(super) use events::{Events, Kind};
pub(super) use search::Search;

use super::coroutine::Coroutine;
use super::naming::{Names, elided_callee, is_part};
use super::tokens;
use coroscope_driver::Language;
use coroscope_ir::debug_info::{Qualifier, TypeKind, Variable};
use coroscope_ir::frame::{Fate, InFrame, Slot};
use coroscope_ir::{Origin, Value};
use flow::Flow;
use rustc_hash::{FxHashMap, FxHashSet};
use search::Question;

/// First a claim for each slot, in their order. Then one for each declared variable that no slot is named after,
/// and one for each other variable that takes its value from a slot.
pub(super) fn account(coroutine: &Coroutine, names: &Names) -> Vec<Claim> {
    let mut events = coroutine.events();
    let (mut claims, suspends): (Vec<_>, Vec<_>) = places(coroutine, names, &mut events).into_iter().unzip();
    let is_open = |index: &usize| claims[*index].need == Need::NotNeeded;
    let open: Vec<usize> = (0..claims.len()).filter(is_open).collect();
    let question = |&index: &usize| Some(Question { subject: claims[index].subject?, suspend: suspends[index] });
    let questions: Vec<Question> = open.iter().filter_map(question).collect();

    let search = searcher(coroutine, &events);
    let (loop_suspends, last_mentions) = (search.loop_suspends(), last_mentions(coroutine));
    for ((&index, need), Question { subject, .. }) in open.iter().zip(search.needs(&questions)).zip(questions) {
        let reason = coroutine.frame.slots.get(index).map(|slot| &slot.reason);
        let reborn = events.sites(subject, Kind::Escape).next().zip(loop_suspends.get(&subject));
        let is_read = events.of(subject).any(|event| matches!(event.kind, Kind::Read | Kind::Destroy | Kind::Escape));
        claims[index].need = match (need, reason, reborn, subject) {
            (Some(need @ (Need::Used { .. } | Need::Escapes { .. })), ..) => need,
            (_, Some(InFrame::Escapes { .. }), Some((escape, &suspend)), _) => Need::Reborn { escape, suspend },
            (_, Some(reason @ InFrame::Pointer { .. }), ..) => Need::Compiled(Some(reason.clone())),
            (_, None, _, Subject::Variable(variable)) if !is_read => unread(coroutine, &last_mentions, variable),
            (need, ..) => need.unwrap_or(Need::NotNeeded),
        };
    }
    claims
}

/// `events` must have been gathered for each subject that is asked about.
pub(super) fn searcher<'a>(coroutine: &'a Coroutine, events: &'a Events) -> Search<'a> {
    let module = coroutine.input_module;
    let flow = Flow::new(module, coroutine.input, &events.all);
    Search { info: &module.debug_info, events, flow, real: &coroutine.real_suspends }
}

/// Each claim with its place, and the suspend that its reason should name. Where the input can be searched, the need is
/// [`Need::NotNeeded`] for now.
fn places(coroutine: &Coroutine, names: &Names, events: &mut Events) -> Vec<(Claim, Option<Origin>)> {
    let (frame, info) = (coroutine.frame, &*coroutine.source.module.debug_info);
    let (mut claims, mut owners) = (Vec::new(), FxHashSet::default());
    let mut others = FxHashMap::<Variable, (Place, Option<Origin>)>::default();
    for (index, slot) in frame.slots.iter().enumerate() {
        let is_special = slot.reason.path().is_empty() || elided_callee(coroutine.source, slot).is_some();
        let mut own = slot.variables.iter().filter(|held| held.inlined_from.is_none());
        let owner = own.next();
        let variable = owner.map(|held| names.shown(held.variable));
        owners.extend(variable);
        for held in own {
            let place = if is_part(info, held) { Place::PartlySameAs(index) } else { Place::SameAs(index) };
            others.entry(names.shown(held.variable)).or_insert((place, held.suspend));
        }

        let subjects = [variable.map(Subject::Variable), input_value(coroutine, slot).map(Subject::Value)];
        let searched = subjects.into_iter().flatten().find(|&subject| !is_special && events.gather(subject));
        let need = if searched.is_some() { Need::NotNeeded } else { Need::Compiled(Some(slot.reason.clone())) };
        let claim =
            Claim { subject: searched.or(subjects[0].filter(|_| !is_special)), place: Place::Slot(index), need };
        claims.push((claim, owner.and_then(|held| held.suspend).or(suspend_of(&slot.reason))));
    }

    for unslotted in &frame.unslotted {
        others.entry(unslotted.variable).or_insert((Place::Unslotted(unslotted.fate.clone()), None));
    }
    // What the user did not declare matters only where it is the reason for another's slot.
    let held = frame.slots.iter().flat_map(|slot| &slot.variables).map(|held| held.variable);
    let recomputed = frame.unslotted.iter().filter(|it| matches!(it.fate, Fate::ComputedAgain { .. }));
    let hidden = held.chain(recomputed.map(|it| it.variable)).filter(|&it| names.variable(names.shown(it)).is_none());
    for variable in names.declared.iter().copied().chain(hidden).filter(|variable| !owners.contains(variable)) {
        let Some((place, suspend)) = others.remove(&variable) else { continue };
        let subject = Subject::Variable(variable);
        let need = if events.gather(subject) { Need::NotNeeded } else { Need::Compiled(None) };
        claims.push((Claim { subject: Some(subject), place, need }, suspend));
    }
    claims
}

/// The value that a slot holds, if the input has it too. A pass keeps the numbers of the instructions that it leaves.
fn input_value(coroutine: &Coroutine, slot: &Slot) -> Option<Value> {
    slot.holds.filter(|&value| match value {
        Value::Inst(inst) => coroutine.input.insts.get(inst).is_some_and(|data| data.origin == slot.origin),
        _ => true,
    })
}

fn suspend_of(reason: &InFrame) -> Option<Origin> {
    match reason {
        InFrame::Crosses { suspend, .. }
        | InFrame::Contents { suspend, .. }
        | InFrame::Pointer { suspend, .. }
        | InFrame::Escapes { suspend, .. } => Some(suspend.origin),
        _ => None,
    }
}

/// Where each word last occurs in the text of a C++ coroutine.
fn last_mentions<'a>(coroutine: &Coroutine<'a>) -> FxHashMap<&'a str, u32> {
    let tokens = (coroutine.language == Language::Cpp).then(|| tokens::of(coroutine));
    tokens.into_iter().flatten().map(|token| (token.text, token.start)).collect()
}

/// Why the IR never reads a variable. C++ may use one without reading it, as it does a constant or an empty object.
fn unread(coroutine: &Coroutine, last_mentions: &FxHashMap<&str, u32>, variable: Variable) -> Need {
    let info = &*coroutine.source.module.debug_info;
    let data = &info.variables[variable];
    let last_mention = data.name.as_deref().and_then(|name| last_mentions.get(name));
    let is_const =
        info.layers(data.ty).any(|ty| matches!(info.types[ty].kind, TypeKind::Qualified(Qualifier::Const, _)));
    let is_number = matches!(info.kind_of(data.ty), TypeKind::Basic(_) | TypeKind::Enum { .. });
    if info.subprograms.is_empty() || data.span.is_some_and(|span| last_mention == Some(&span.start)) {
        Need::NeverRead
    } else if is_const && is_number && data.argument.is_none() && last_mention.is_some() {
        Need::Folded
    } else {
        Need::NotNeeded
    }
}
