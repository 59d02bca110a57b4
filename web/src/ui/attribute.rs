//! The card of an attribute: what it promises, and what the passes made of that in this program.

use super::Dispatch;
use super::code::{Syntax, highlighted};
use super::widgets::{link, on, prose};
use crate::protocol::attribute::{Card, Event, Pick};
use crate::protocol::{Severity, StageId};
use crate::scene::Side;
use crate::state::{Action, State};
use yew::prelude::*;

/// What is particular to this program comes before what is true of any.
pub fn card(card: &Card, state: &State, dispatch: &Dispatch) -> Html {
    let history = state.attribute.history.as_ref();
    let is_of_source = matches!(state.panes.attribute, Some(Pick::Source(_)));
    html! {
        <div
            key={format!("{} {}", card.title, card.subject)}
            class={classes!("story", "attribute-card", "scroll", is_of_source.then_some("of-source"))}
            tabindex="0"
            role="group"
            aria-label="Attribute"
        >
            <button class="close" aria-label="Close" onclick={on(dispatch, Action::ShowSide(state.panes.side))}>{ "✕" }</button>
            <h2><code>{ &card.title }</code></h2>
            <p class="facts">{ prose(&card.subject) }</p>
            <p>{ prose(&card.promise) }</p>
            for problem in state.problems_of_attribute() {
                <p class={classes!("ending", (problem.severity != Severity::Error).then_some("mild"))}>
                    { prose(&problem.message) }{ ". " }
                    { link("Show in Diagnostics", Action::ShowSide(Side::Diagnostics), dispatch) }
                </p>
            }
            <h3>{ "Which passes relied on it" }</h3>
            if let Some(history) = history {
                <p>{ prose(&history.summary) }</p>
                <ul class="notes">for it in &history.events { { event(it, state, dispatch) } }</ul>
            } else {
                <p class="hint" aria-busy="true">{ "Running the passes without it…" }</p>
            }
            { for card.licence.iter().map(|licence| part("What an optimiser may do", licence)) }
            { part("Where it may stand", &card.places) }
            if let Some(meaning) = &card.on_coroutine {
                { part("On a coroutine, before the split", &meaning.before_split) }
                { part("After the split", &meaning.after_split) }
            }
        </div>
    }
}

fn part(heading: &str, text: &str) -> Html {
    html! { <><h3>{ heading }</h3><p>{ prose(text) }</p></> }
}

fn event(event: &Event, state: &State, dispatch: &Dispatch) -> Html {
    let is_shown = |stage: StageId, function: &str| stage == event.stage && function == event.function;
    let is_shown = state.view.as_ref().is_some_and(|view| is_shown(view.stop.stage, &view.function));
    html! {
        <li class={classes!(is_shown.then_some("chosen"))}>
            { prose(&event.note.text) }{ " " }
            { link(&format!("Go to {}", event.stage.name()), Action::ShowEvent(Box::new(event.clone())), dispatch) }
            { quote("With it", &event.with) }
            { quote("Without it", &event.without) }
        </li>
    }
}

fn quote(caption: &str, lines: &[String]) -> Html {
    html! {
        if !lines.is_empty() {
            <div class="quote">
                <p class="hint">{ caption }</p>
                for line in lines { <div>{ highlighted(line.trim_start(), Syntax::Llvm, None) }</div> }
            </div>
        }
    }
}
