//! Below a frame: how it could be smaller, and whether each call allocates.

use super::Dispatch;
use super::lines::LineName;
use super::widgets::{Window, link, mark, note, on, prose};
use crate::protocol::{CAVEAT, Call, Cure, Cures, Frame, Note, Opinion, Saving};
use crate::state::Action;
use std::rc::Rc;
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Offer {
    /// None while they are worked out.
    pub cures: Option<Rc<Cures>>,
    /// Whether the text can be edited.
    pub is_editable: bool,
    /// Whether the cures are of the text as it now stands.
    pub is_current: bool,
    pub is_cpp: bool,
    pub opinion: Option<Rc<Opinion>>,
    /// Whether Clang is still working on its opinion.
    pub awaits_opinion: bool,
}

/// What Clang's own passes make of a frame.
pub fn clangs_frame(frame: &Frame, offer: &Offer) -> Html {
    match offer.opinion.as_ref().and_then(|opinion| opinion.frame(&frame.symbol)) {
        Some(it) => opinion(&it.text, it.differs),
        None => html! { if offer.awaits_opinion { <p class="opinion">{ "Clang is working out its own frame…" }</p> } },
    }
}

fn opinion(text: &str, differs: bool) -> Html {
    html! { <p class={classes!("opinion", differs.then_some("differs"))}>{ prose(text) }</p> }
}

/// `elision` stands in for the calls until the cures have come.
pub fn cures(frame: &Frame, elision: &[Note], offer: &Offer, window: &Window, dispatch: &Dispatch) -> Html {
    let cure = |cure: &Cure| {
        let onclick = on(dispatch, Action::Try(cure.clone()));
        html! {
            <>
                { prose(&cure.text) }{ " " }
                if offer.is_editable && cure.can_be_tried() {
                    <button class="link try" disabled={!offer.is_current} {onclick}>{ "Try it" }</button>
                }
            </>
        }
    };
    let saving = |saving: &Saving| {
        let lines = (!saving.lines.is_empty()).then(|| link("Show the lines", mark(&saving.lines), dispatch));
        html! { <li>{ cure(&saving.cure) }{ " " }{ for lines }</li> }
    };
    let call = |(index, call): (usize, &Call)| {
        let clangs = offer.opinion.as_ref().and_then(|opinion| opinion.calls.get(index)?.as_ref());
        html! {
            <li>
                <button class="link" onclick={on(dispatch, mark(&call.lines))}><LineName line={call.line as u32} starts_sentence=true /></button>
                { ": " }{ prose(&call.text) }
                { for clangs.map(|it| opinion(&it.text, it.differs)) }
                if let Some(it) = &call.cure { <p class="cure">{ cure(it) }</p> }
            </li>
        }
    };
    let (savings, calls): (Vec<Html>, Vec<Html>) = match &offer.cures {
        Some(it) => {
            (it.savings_of(frame).into_iter().map(saving).collect(), it.calls_of(frame).into_iter().map(call).collect())
        }
        None => (Vec::new(), elision.iter().map(|call| html! { <li>{ note(call, dispatch) }</li> }).collect()),
    };
    html! {
        <>
            if !savings.is_empty() {
                <h3>{ "A smaller frame" }</h3>
                <ul class="notes" aria-label="A smaller frame">{ for savings }</ul>
            }
            if !calls.is_empty() {
                <h3>{ "Calls of coroutines" }</h3>
                <ul class="notes" aria-label="Calls of coroutines">{ for window.of(&calls).iter().cloned() }</ul>
                { window.more(&calls) }
                if offer.is_cpp && offer.opinion.is_none() { <p class="hint caveat">{ CAVEAT }</p> }
            }
        </>
    }
}
