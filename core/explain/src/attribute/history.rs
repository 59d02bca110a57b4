//! Words for what the passes made of an attribute.

use super::pick::Picked;
use super::{Event, EventKind, History};
use crate::explainer::Context;
use crate::glossary::{Terms, shorten_cpp_names};
use coroscope_driver::StageId;
use coroscope_ir::frame::{Frame, Slot};
use coroscope_ir::{AttributeSet, Origin};
use coroscope_passes::reliance::{Holder, Position, Promise, Reliance, Revision, Site, Work, reliances, revisions};
use coroscope_passes::remark::{Remark, RemarkKind};
use coroscope_passes::{Choice, Pass};
use rustc_hash::FxHashSet;

/// The most lines of IR that an event shows of each side.
const LINES: usize = 4;
/// The most remarks that it quotes of each side.
const REMARKS: usize = 2;

pub(super) fn of(context: Context, picked: Picked) -> History {
    let Context { compilation, lowering, .. } = context;
    let promise = Promise::new(lowering, picked.kind, picked.sites);
    let relied = compilation.input().map(|input| reliances(input, compilation.plan(), lowering, &promise));
    let revised = revisions(lowering, &promise).into_iter().map(|it| revision(context, &promise, it));
    let mut events: Vec<_> = revised.chain(relied.iter().flatten().map(|it| reliance(context, it))).collect();
    // Each round of the inliner refuses the same call again.
    let mut seen = FxHashSet::default();
    events.retain(|it| seen.insert((it.note.text.clone(), it.note.lines.clone())));

    // Callees are optimised first, so a pass may rely on what a later one of the list has added. That comes first.
    let stages: Vec<_> = compilation.stage_ids().collect();
    let rank = |it: &Event| {
        let stage = stages.iter().position(|&stage| stage == it.stage).filter(|_| it.kind != EventKind::Added);
        (stage, it.kind == EventKind::Dropped)
    };
    events.sort_by_key(rank);
    let mut summary = summary(context, &promise, &events);
    if picked.is_repetition {
        summary.insert_str(0, "The callee makes the same promise, so this is about the two together. ");
    }
    if relied.is_some_and(|it| !it.is_empty()) {
        summary
            .extend(inferrer(context, &promise).map(|pass| format!(" If you leave it out, {} adds it.", pass.name())));
    }
    History { summary, events }
}

/// The pass that makes the promise by itself, if the input is compiled without it.
fn inferrer(Context { compilation, .. }: Context, promise: &Promise) -> Option<Pass> {
    let without = compilation.with_input(promise.hidden_in_all(compilation.input()?)?);
    let is_at_site = |it: &&Revision| {
        let holder = it.call.map_or(Holder::Function(it.function), Holder::Call);
        it.is_added && promise.sites.contains(&Site { holder, position: it.position })
    };
    revisions(without.lowering()?, promise).iter().find(is_at_site).map(|it| it.stage.pass)
}

fn summary(context: Context, promise: &Promise, events: &[Event]) -> String {
    let mut passes = Vec::new();
    for name in events.iter().filter(|it| it.kind == EventKind::Relied).map(|it| it.stage.name()) {
        if !passes.contains(&name) {
            passes.push(name);
        }
    }
    let says_how_to_pass = !AttributeSet::from_iter([promise.kind.into()]).passing().is_empty();
    let none = "No pass relied on it in this program: each would have done the same without it.";
    match &passes[..] {
        [] if says_how_to_pass => format!("{none} It is there for the code generator."),
        [] if !context.compilation.plan().passes().any(Pass::is_optimisation) => {
            format!("{none} The optimiser runs only at -O2.")
        }
        [] => none.into(),
        [only] => format!("In this program, {only} relied on it."),
        [others @ .., last] => format!("In this program, {} and {last} relied on it.", others.join(", ")),
    }
}

fn reliance(context: Context, Reliance { pass, round, function, with, without }: &Reliance) -> Event {
    let mut text = format!("{} relied on it in `@{function}`.", pass.name());
    let frames = with.frame.as_deref().zip(without.frame.as_deref());
    let [done, instead] = [with, without].map(|work| {
        // Two frames are better compared than described, and decisions say more than what follows from them.
        let is_frame = |it: &&Remark| matches!(it.kind, RemarkKind::Decided(Choice::Frame(_)));
        let mut remarks: Vec<_> = work.remarks.iter().filter(|it| frames.is_none() || !is_frame(it)).collect();
        remarks.sort_by_key(|it| !matches!(it.kind, RemarkKind::Decided(_)));
        let mut sentences: Vec<_> = remarks.iter().map(|it| format!(" {}", it.kind)).collect();
        sentences.dedup();
        sentences.truncate(REMARKS);
        sentences.concat()
            + &work.failure.as_ref().map(|why| format!(" The program is refused: {why}.")).unwrap_or_default()
    });
    text += &done;
    text.extend(frames.and_then(|(with, without)| compare_frames(with, without)));
    if !instead.is_empty() {
        text += &format!(" Without it:{instead}");
    }

    let remarked = with.remarks.iter().filter(|it| !matches!(it.kind, RemarkKind::Simplified { .. }));
    let mut origins: Vec<_> = remarked.map(|it| it.origin).collect();
    if origins.is_empty() {
        origins.extend(with.lines.iter().chain(&without.lines).map(|line| line.origin));
    }
    let mut note = context.source.note(text, origins);
    let mut seen = FxHashSet::default();
    note.lines.retain(|&line| seen.len() < LINES && seen.insert(line));
    let lines = |work: &Work| {
        let lines = work.lines.iter().map(|line| line.text.trim()).filter(|line| !line.is_empty()).take(LINES);
        lines.map(|line| shorten_cpp_names(context.source.module, &mut Terms::new(), line)).collect()
    };
    let (stage, function) = (StageId::Pass(*pass, *round), function.to_string());
    Event { kind: EventKind::Relied, stage, function, note, with: lines(with), without: lines(without) }
}

fn compare_frames(with: &Frame, without: &Frame) -> Option<String> {
    let only_in = |frame: &Frame, other: &Frame| {
        let is_extra =
            |slot: &&Slot| other.slots.iter().all(|it| (it.origin, &it.ir_name) != (slot.origin, &slot.ir_name));
        let names: Vec<_> = frame.slots.iter().filter(is_extra).map(|slot| format!("`{}`", slot.name)).collect();
        (!names.is_empty()).then(|| names.join(", "))
    };
    let slots = [("no", only_in(without, with)), ("a", only_in(with, without))];
    let mut text: String = slots
        .into_iter()
        .filter_map(|(how, names)| Some(format!(" The frame has {how} slot for {}.", names?)))
        .collect();
    if with.size != without.size {
        let it = if text.is_empty() { "The frame" } else { "It" };
        text += &format!(" {it} takes {} bytes, and would take {} otherwise.", with.size, without.size);
    }
    (!text.is_empty()).then_some(text)
}

fn revision(context: Context, promise: &Promise, revision: Revision) -> Event {
    let Revision { stage, function, call, position, is_added } = revision;
    let name = context.source.module.symbol_name(function);
    let changed = stage.effects.changes.iter().rfind(|change| change.symbol == function);
    let after = changed.and_then(|change| change.after.as_ref()?.as_function());
    let own = after.and_then(|function| match position {
        Position::Param(index) => Some(function.params.get(index)?.origin),
        Position::Function | Position::Result => Some(function.header.origin),
    });
    let origin: Origin = call.or(own).unwrap_or_default();
    let tells_why =
        |remark: &&Remark| (remark.function, remark.origin) == (function, origin) && remark.kind.is_about(promise.kind);
    let why = stage.effects.remarks.iter().find(tells_why).map(|it| format!(" {}", it.kind)).unwrap_or_default();
    let (kind, verb) =
        if is_added { (EventKind::Added, "added it to") } else { (EventKind::Dropped, "dropped it from") };
    let place = if call.is_some() { "a call in " } else { "" };
    let note = context.source.note(format!("{} {verb} {place}`@{name}`.{why}", stage.pass.name()), [origin]);
    Event { kind, stage: stage.into(), function: name.to_string(), note, with: Vec::new(), without: Vec::new() }
}
