//! The rail: a card for the input, for each pass and for the WebAssembly. The open card shows its steps.
//! A run of optimisations or of MLIR passes is one card, whose steps are those that had to do with the function.

use super::Dispatch;
use super::hooks::{Same, use_reveal};
use super::passes::{PassEditor, passes_notice};
use super::pickers::bug_notice;
use super::widgets::{count, on};
use crate::protocol::{CheckMark, CheckReport, Outcome, RailEntry, StageId, Stop, Summary, View};
use crate::scene::Side;
use crate::state::Action;
use coroscope_driver::{MlirPass, Options};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Option<Rc<View>>,
    pub check: Option<Rc<CheckReport>>,
    pub stop: Stop,
    pub options: Options,
    pub summary: Rc<Summary>,
    /// Whether the learner may choose the passes.
    pub editable: bool,
    /// Whether the view is of an earlier text, and stays only so that the page does not jump.
    pub stale: bool,
    pub dispatch: Dispatch,
}

#[component]
pub fn Rail(Props { view, check, stop, options, summary, editable, stale, dispatch }: &Props) -> Html {
    let track = use_reveal((*stop, view.clone().map(Same), check.is_some()), "[aria-current]");
    let cards = view.as_ref().map_or(&[][..], |view| &view.rail);
    // For a moment after the level is changed, the check and the view may be of different plans.
    let marks = check.as_ref().map(|check| &check.marks[..]).filter(|marks| marks.len() == cards.len());
    let entry = |(index, card): (usize, _)| Entry { card, mark: marks.map(|marks| marks[index]) };
    let entries: Vec<Entry> = cards.iter().enumerate().map(entry).collect();
    let arrow = |label: &'static str, glyph, action, at_end: bool| {
        html! {
            <button
                class="arrow"
                aria-label={label}
                title={label}
                aria-disabled={at_end.to_string()}
                onclick={on(dispatch, action)}
            >
                { glyph }
            </button>
        }
    };
    html! {
        <>
            { bug_notice(options, dispatch) }
            <nav class="rail" aria-label="Passes" inert={*stale || cards.is_empty()}>
                { arrow("Previous step", "←", Action::Back, cards.first().is_none_or(|card| card.stage == stop.stage)) }
                <ol ref={track}>
                    for run in entries.chunk_by(|a, b| a.group().is_some() && a.group() == b.group()) {
                        if let [entry] = run { { card(entry, *stop, dispatch) } } else { { group(run, *stop, dispatch) } }
                    }
                </ol>
                { arrow("Next step", "→", Action::Forward, stop.stage == StageId::Wasm) }
                <div class="rail-end">
                    <div class="verdict" aria-live="polite">
                        if let Some(check) = check {
                            <button title={check.detail.replace('`', "")} onclick={on(dispatch, Action::ShowSide(Side::Diagnostics))}>
                                { verdict(check) }
                            </button>
                        }
                    </div>
                    if *editable {
                        <PassEditor options={options.clone()} summary={summary.clone()} {dispatch} />
                    }
                </div>
            </nav>
            { passes_notice(options, summary, dispatch) }
        </>
    }
}

struct Entry<'a> {
    card: &'a RailEntry,
    mark: Option<CheckMark>,
}

impl Entry<'_> {
    fn stop(&self) -> Stop {
        self.card.stage.into()
    }

    /// The title of the card that it shares with its neighbours.
    fn group(&self) -> Option<&'static str> {
        self.card.grouped.then_some(match self.card.stage {
            StageId::Mlir(pass) if pass < MlirPass::ConvertAsyncToLlvm => "lower async",
            StageId::Mlir(_) => "to llvm dialect",
            _ => "optimise",
        })
    }
}

fn card(entry @ Entry { card, mark }: &Entry, current: Stop, dispatch: &Dispatch) -> Html {
    let open = current.stage == card.stage;
    let heading = heading(&card.title, *mark, outcome(card.outcome));
    html! {
        <li class={classes!("card", open.then_some("open"), card.outcome.is_idle().then_some("idle"), guilt(*mark))}>
            { button("pass", entry.stop(), current, heading, dispatch) }
            for (step, title) in card.steps.iter().enumerate().filter(|_| open) {
                { button(
                    "step",
                    Stop { step: Some(step), ..entry.stop() },
                    current,
                    html! { <><i>{ step + 1 }</i>{ " " }{ title }</> },
                    dispatch,
                ) }
            }
        </li>
    }
}

fn group(run: &[Entry], current: Stop, dispatch: &Dispatch) -> Html {
    let open = run.iter().any(|entry| entry.card.stage == current.stage);
    let has = |mark| run.iter().find(|entry| entry.mark == Some(mark));
    let guilty = run.iter().find(|entry| entry.mark.is_some_and(CheckMark::is_fault));
    let (culprit, mark) = (guilty.map(Entry::stop), guilty.or(has(CheckMark::NotChecked)).unwrap_or(&run[0]).mark);
    let matters = |entry: &&Entry| !entry.card.quiet || Some(entry.stop()) == culprit;
    let busy = run.iter().filter(matters).count();
    let summary = if busy == 0 { outcome(run[0].card.outcome) } else { count(busy as u64, "step").into() };
    let first = guilty.or(run.iter().find(matters)).unwrap_or(&run[0]);
    html! {
        <li class={classes!("card", "group", open.then_some("open"), (busy == 0).then_some("idle"), guilt(mark))}>
            <button class="pass" onclick={on(dispatch, Action::Go(first.stop()))}>
                { heading(first.group().unwrap_or_default(), mark, summary) }
            </button>
            for entry in run.iter().filter(|entry| open && (matters(entry) || entry.stop() == current)) {
                { button(
                    "step",
                    entry.stop(),
                    current,
                    heading(&entry.card.title, entry.mark, outcome(entry.card.outcome)),
                    dispatch,
                ) }
            }
        </li>
    }
}

fn guilt(mark: Option<CheckMark>) -> Option<&'static str> {
    mark.is_some_and(CheckMark::is_fault).then_some("guilty")
}

fn button(class: &'static str, stop: Stop, current: Stop, content: Html, dispatch: &Dispatch) -> Html {
    let current = (stop == current).then_some("step");
    html! { <button {class} aria-current={current} onclick={on(dispatch, Action::Go(stop))}>{ content }</button> }
}

fn heading(title: &str, mark: Option<CheckMark>, outcome: Html) -> Html {
    let sign = mark.map(look).map(|(class, words)| {
        html! { <b class={classes!("sign", class)} role="img" aria-label={words} title={words} /> }
    });
    html! { <><span>{ title }</span>{ " " }<small>{ sign.unwrap_or(html! { <b class="sign" /> }) }{ outcome }</small></> }
}

pub fn verdict(check: &CheckReport) -> Html {
    html! { <span class={classes!("sign", look(check.verdict).0)}>{ &check.headline }</span> }
}

fn look(mark: CheckMark) -> (&'static str, &'static str) {
    match mark {
        CheckMark::Same => ("same", "verified, and the same behaviour as the input"),
        CheckMark::Differs => ("differs", "behaves differently from the input"),
        CheckMark::Invalid => ("differs", "not a valid program"),
        CheckMark::AfterCulprit => ("after", "comes after the pass that broke the program"),
        CheckMark::DependsOnElision => ("undefined", "the program behaves differently once its frames are elided"),
        CheckMark::Undefined => ("undefined", "has undefined behaviour"),
        CheckMark::NotChecked => ("unchecked", "not checked"),
    }
}

fn outcome(outcome: Outcome) -> Html {
    match outcome {
        Outcome::Lines(lines) => (count(lines as u64, "line") + " of IR").into(),
        Outcome::Changed { added, removed } => {
            html! {
                <>
                    <ins title="Lines of IR added">{ format!("+{added}") }</ins>{ " " }
                    <del title="Lines of IR removed">{ format!("−{removed}") }</del>
                </>
            }
        }
        Outcome::Unchanged => "no change".into(),
        Outcome::Deleted => html! { <del>{ "deleted" }</del> },
        Outcome::Absent => "not there".into(),
        Outcome::Bytes(bytes @ ..1000) => count(bytes as u64, "byte").into(),
        Outcome::Bytes(bytes) => format!("{}.{} kB", (bytes + 50) / 1000, (bytes + 50) % 1000 / 100).into(),
        Outcome::WithLibrary => "with libc++".into(),
        Outcome::Interpreted => "interpreted".into(),
        Outcome::NotReached => "not reached".into(),
    }
}
