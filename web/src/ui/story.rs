//! "What happened": the purpose of the pass or step, the frame, and what the pass had to say.

use super::Dispatch;
use super::code::tint;
use super::cures::{Offer, clangs_frame, cures};
use super::frame::{Manner, frame, path_link};
use super::hooks::use_reveal;
use super::widgets::{note, on, prose, window};
use crate::protocol::View;
use crate::scene::List;
use crate::state::{Action, LiveFrame, Marks};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<View>,
    pub marks: Rc<Marks>,
    pub live: Option<LiveFrame>,
    pub is_debugging: bool,
    pub ir_names: bool,
    pub offer: Offer,
    pub lengthened: Vec<List>,
    pub dispatch: Dispatch,
}

#[component]
pub fn StoryView(Props { view, marks, live, is_debugging, ir_names, offer, lengthened, dispatch }: &Props) -> Html {
    let story = &view.description;
    let [notes, crossing, elsewhere, calls] =
        [(List::Notes, 8), (List::Crossing, 12), (List::Elsewhere, 6), (List::Calls, 4)]
            .map(|(list, at_first)| window(list, at_first, lengthened, dispatch));
    let chosen = story.frame.as_ref().and_then(|frame| marks.slot_among(&frame.slots));
    let scroller = use_reveal(chosen, ".cell[aria-pressed=true]");
    let manner = Manner { chosen, live: live.as_ref(), ir_names: *ir_names };
    let section = story.frame.as_ref().map(|it| {
        html! {
            <section class="frame" aria-label="Frame">
                { frame(it, clangs_frame(it, offer), manner, lengthened, dispatch) }
                { cures(it, &story.elision, offer, &calls, dispatch) }
            </section>
        }
    });
    // While the debugger is open it is the frame that changes, so that comes first.
    let (above, below) = if *is_debugging { (section, None) } else { (None, section) };
    html! {
        <div class="story scroll" ref={scroller} tabindex="0" role="group" aria-label="What happened">
            { for above }
            <h2 aria-live="polite">{ &story.title }</h2>
            <p>{ prose(&story.purpose) }</p>
            if !story.notes.is_empty() {
                <ul class="notes">for entry in notes.of(&story.notes) { <li>{ note(entry, dispatch) }</li> }</ul>
                { notes.more(&story.notes) }
            }
            if !story.crossing.is_empty() {
                <ul class="notes">
                    for (index, slot) in crossing.of(&story.crossing) {
                        <li class={classes!((slot.value.is_some() && slot.value == marks.value).then_some("chosen"))}>
                            <code class={classes!("held", tint(slot.tint))}>{ &slot.name }</code>{ " " }
                            { prose(&slot.why.text) }{ " " }{ path_link(*index, slot, dispatch) }
                        </li>
                    }
                </ul>
                { crossing.more(&story.crossing) }
            }
            { for below }
            if !story.elsewhere.is_empty() {
                <h3>{ "Elsewhere, this pass changed" }</h3>
                <ul class="elsewhere">
                    for function in elsewhere.of(&story.elsewhere) {
                        <li>
                            <button
                                class="link"
                                title={function.label.clone()}
                                onclick={on(dispatch, Action::Open(function.name.clone()))}
                            >
                                { &function.label }
                            </button>
                        </li>
                    }
                </ul>
                { elsewhere.more(&story.elsewhere) }
            }
        </div>
    }
}
