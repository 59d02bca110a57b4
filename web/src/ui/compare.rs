//! A coroutine's frame under the present options, beside the one under another ABI or level.

use super::Dispatch;
use super::frame::{Manner, reason, slots};
use super::pickers::rival_picker;
use super::widgets::{on, prose, window};
use crate::protocol::{Comparison, Variant};
use crate::scene::{List, SlotName};
use crate::state::Action;
use coroscope_driver::{Language, Options};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub comparison: Option<Rc<Comparison>>,
    /// Whether the compiler is still at work.
    pub busy: bool,
    pub language: Language,
    pub options: Options,
    pub rival: Options,
    /// By name, so that it is picked on both sides.
    pub chosen: Option<SlotName>,
    pub lengthened: Vec<List>,
    pub dispatch: Dispatch,
}

#[component]
pub fn CompareView(Props { comparison, busy, language, options, rival, chosen, lengthened, dispatch }: &Props) -> Html {
    let rows = window(List::Compared, 48, lengthened, dispatch);
    let Some(comparison) = comparison else {
        return html! { <p class="empty">{ if *busy { "Compiling…" } else { "No coroutine is split, so there is no frame." } }</p> };
    };
    let column = |variant: &Variant| {
        let Some(frame) = &variant.frame else { return html! { <p class="why">{ prose(&variant.absence) }</p> } };
        let index = chosen.as_ref().and_then(|name| name.index_in(&frame.slots));
        let pick = |slot: usize| {
            on(dispatch, Action::CompareSlot((index != Some(slot)).then(|| SlotName::of(slot, &frame.slots))))
        };
        html! {
            <div class="frame">
                { slots(frame, &rows, Manner { chosen: index, ..Manner::default() }, &pick) }
                <p class="facts">{ prose(&frame.home) }</p>
                if let Some(index) = index { { reason(frame, index, Html::default()) } }
            </div>
        }
    };
    let [ours, theirs] = &comparison.variants;
    let figure = |variant: &Variant, index: usize| variant.figures.get(index).and_then(|figure| figure.1);
    let cell = |own: Option<u64>, other: Option<u64>| {
        html! { <td class={classes!((own != other).then_some("unlike"))}>{ own.map_or("–".into(), |it| it.to_string()) }</td> }
    };
    html! {
        <div class="story compare scroll" tabindex="0" role="group" aria-label="Comparison">
            <h2>{ "Two frames of " }<code>{ &comparison.function }</code></h2>
            <div class="columns">
                <h3>{ options.title(*language) }</h3>
                { rival_picker(*language, options, rival, dispatch) }
                { column(ours) }
                { column(theirs) }
            </div>
            <table>
                <thead>
                    <tr><td /><th>{ options.title(*language) }</th><th>{ rival.title(*language) }</th></tr>
                </thead>
                <tbody>
                    for (index, (name, own)) in ours.figures.iter().enumerate() {
                        <tr>
                            <th scope="row">{ name }</th>
                            { cell(*own, figure(theirs, index)) }
                            { cell(figure(theirs, index), *own) }
                        </tr>
                    }
                </tbody>
            </table>
        </div>
    }
}
