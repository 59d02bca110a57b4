//! "What happened": the purpose of the pass or step, the frame, and what the pass had to say.

use super::Dispatch;
use super::frame::FrameView;
use super::widgets::{note, on, prose, use_window};
use crate::protocol::View;
use crate::state::{Action, Marks};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<View>,
    pub marks: Rc<Marks>,
    pub dispatch: Dispatch,
}

#[component]
pub fn StoryView(Props { view, marks, dispatch }: &Props) -> Html {
    let story = &view.story;
    let (notes, elsewhere) = (use_window(8), use_window(6));
    html! {
        <div class="story scroll" tabindex="0" role="group" aria-label="What happened">
            <h2 aria-live="polite">{ &story.title }</h2>
            <p>{ prose(&story.purpose) }</p>
            if !story.notes.is_empty() {
                <ul class="notes">for entry in notes.of(&story.notes) { <li>{ note(entry, dispatch) }</li> }</ul>
                { notes.more(&story.notes) }
            }
            <FrameView view={view.clone()} chosen={marks.slot} {dispatch} />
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
