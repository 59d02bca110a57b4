//! One function at one stop of the rail. The rail is the input, each entry of the plan, and the WebAssembly.

use super::compilation::{Compilation, label};
use super::history::History;
use super::places::Places;
use super::{listing, story};
use crate::protocol::{Card, FunctionEntry, Listing, Outcome, Selection, Stop, Story, Tab, View};
use crate::settings::Language;
use coroscope_core::ir::Global;
use coroscope_core::remark::Frame;

pub fn view(compilation: &Compilation, selection: &Selection) -> Option<View> {
    let lowering = compilation.lowering.as_ref()?;
    let functions = &compilation.functions;
    let chosen = functions.iter().find(|(_, entry)| Some(&entry.name) == selection.function.as_ref());
    let (symbol, entry) = chosen.or(functions.first())?;
    let places = Places { source: &compilation.source, module: &lowering.module };
    let history = History::of(lowering, &compilation.plan, *symbol);

    let rail = rail(compilation, places, &history);
    let card = selection.stop.card.min(rail.len() - 1);
    let step = selection.stop.step.filter(|&step| step < rail[card].steps.len());
    let (story, (before, after), frame) = match card.checked_sub(1).map(|index| history.passes.get(index)) {
        None => (
            story::input(places, compilation.language, &history.passes),
            (history.input.as_ref(), history.input.as_ref()),
            None,
        ),
        Some(None) => (story::wasm(places, history.passes.last()), (history.last(), history.last()), None),
        Some(Some(chapter)) => {
            let story = match step {
                Some(step) => story::step(places, chapter, chapter.steps[step].0),
                None => {
                    let others =
                        functions.iter().filter(|(other, _)| other != symbol && chapter.changed.contains(other));
                    let elsewhere = others.map(|(_, entry)| entry.clone()).collect();
                    Story { elsewhere, ..story::pass(places, chapter) }
                }
            };
            (story, chapter.around(step), chapter.frame)
        }
    };
    let deleter = rail[..=card].iter().find(|card| card.outcome == Outcome::Deleted);
    let mut listing = match selection.tab {
        Tab::Changes => ir(places, entry, frame, before, after),
        Tab::Ir => ir(places, entry, frame, after, after),
        Tab::Wasm => wasm(compilation, places, entry),
    };
    if let Some(Card { title, .. }) = deleter {
        let why = "nothing refers to it, or each call of it was inlined";
        listing.caption = Some(format!("`{}` is deleted by {title}: {why}.", entry.label));
    }
    Some(View { function: entry.name.clone(), stop: Stop { card, step }, tab: selection.tab, rail, listing, story })
}

fn rail(compilation: &Compilation, places: Places, history: &History) -> Vec<Card> {
    let plain =
        |title: &str, outcome| Card { title: title.into(), outcome, steps: Vec::new(), grouped: false, quiet: false };
    let first = if compilation.language == Language::Coro { "front end" } else { "input" };
    let mut rail = vec![plain(first, Outcome::Lines(listing::lines(places.module, history.input.as_ref()).len()))];
    for run in history.passes.chunk_by(|a, b| a.pass.is_optimisation() && b.pass.is_optimisation()) {
        for chapter in run {
            let (before, after) = chapter.around(None);
            let outcome =
                if chapter.reached { listing::outcome(places.module, before, after) } else { Outcome::NotReached };
            let grouped = run.len() > 1;
            rail.push(Card {
                title: chapter.pass.name().into(),
                outcome,
                steps: chapter.steps.iter().map(|(step, _)| step.title().into()).collect(),
                grouped,
                quiet: grouped && outcome.is_idle() && chapter.remarks.is_empty(),
            });
        }
    }
    let size = compilation.wasm.as_ref().map(|wasm| wasm.bytes.len());
    rail.push(plain("WebAssembly", size.map_or(Outcome::NotReached, Outcome::Bytes)));
    rail
}

fn ir(
    places: Places,
    entry: &FunctionEntry,
    frame: Option<&Frame>,
    before: Option<&Global>,
    after: Option<&Global>,
) -> Listing {
    let parent =
        |global: Option<&Global>| Some(label(Some(&global?.header().name).filter(|name| ***name != *entry.name)?));
    let own = &entry.label;
    let caption = match (parent(before), parent(after)) {
        (_, Some(parent)) => {
            Some(format!("`{own}` is not made yet. This is `{parent}`, which it will be cloned from."))
        }
        _ if after.is_none() => Some(format!("`{own}` does not exist at this stage.")),
        (Some(parent), None) => {
            Some(format!("`{own}` is new. It is compared with `{parent}`, which it is cloned from."))
        }
        (None, None) => None,
    };
    let (before, after) = (listing::lines(places.module, before), listing::lines(places.module, after));
    Listing { caption, rows: listing::rows(places, frame, listing::diff(&before, &after)) }
}

fn wasm(compilation: &Compilation, places: Places, entry: &FunctionEntry) -> Listing {
    let Some(wasm) = &compilation.wasm else {
        return Listing { caption: Some("There is no WebAssembly: Diagnostics says why.".into()), rows: Vec::new() };
    };
    let lines = wasm.listing(&entry.name);
    let absent = || {
        format!("The module has no function `{}`. It holds only the functions that `main` still reaches.", entry.label)
    };
    Listing { caption: lines.is_empty().then(absent), rows: listing::rows(places, None, listing::unchanged(&lines)) }
}
