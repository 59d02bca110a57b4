//! The rail: a card for the input, for each pass and for the WebAssembly. The open card shows its steps.

use super::Dispatch;
use super::hooks::use_reveal;
use super::widgets::{count, on};
use crate::protocol::{Card, Outcome, Stop, View};
use crate::state::Action;
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Option<Rc<View>>,
    pub stop: Stop,
    /// Whether the view is of an earlier text, and stays only so that the page does not jump.
    pub stale: bool,
    pub dispatch: Dispatch,
}

#[component]
pub fn Rail(Props { view, stop, stale, dispatch }: &Props) -> Html {
    let track = use_reveal(*stop, "[aria-current]");
    let cards = view.as_ref().map_or(&[][..], |view| &view.rail);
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
        <nav class="rail" aria-label="Passes" inert={*stale || cards.is_empty()}>
            { arrow("Previous step", "←", Action::Back, stop.card == 0) }
            <ol ref={track}>
                for (index, entry) in cards.iter().enumerate() { { card(index, entry, *stop, dispatch) } }
            </ol>
            { arrow("Next step", "→", Action::Forward, stop.card + 1 >= cards.len()) }
        </nav>
    }
}

fn card(index: usize, card: &Card, current: Stop, dispatch: &Dispatch) -> Html {
    let open = current.card == index;
    let idle = matches!(card.outcome, Outcome::Unchanged | Outcome::NotReached);
    let button = |step, class: &'static str, content: Html| {
        let stop = Stop { card: index, step };
        let current = (stop == current).then_some("step");
        html! { <button {class} aria-current={current} onclick={on(dispatch, Action::Go(stop))}>{ content }</button> }
    };
    let heading = html! { <><span>{ &card.title }</span>{ " " }<small>{ outcome(card.outcome) }</small></> };
    html! {
        <li class={classes!("card", open.then_some("open"), idle.then_some("idle"))}>
            { button(None, "pass", heading) }
            for (step, title) in card.steps.iter().enumerate().filter(|_| open) {
                { button(Some(step), "step", html! { <><i>{ step + 1 }</i>{ " " }{ title }</> }) }
            }
        </li>
    }
}

fn outcome(outcome: Outcome) -> Html {
    match outcome {
        Outcome::Lines(lines) => count(lines as u64, "line").into(),
        Outcome::Changed { added, removed } => {
            html! { <><ins>{ format!("+{added}") }</ins>{ " " }<del>{ format!("−{removed}") }</del></> }
        }
        Outcome::Unchanged => "no change".into(),
        Outcome::Bytes(bytes @ ..1000) => count(bytes as u64, "byte").into(),
        Outcome::Bytes(bytes) => format!("{}.{} kB", (bytes + 50) / 1000, (bytes + 50) % 1000 / 100).into(),
        Outcome::NotReached => "not reached".into(),
    }
}
