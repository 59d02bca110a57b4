//! A graph of the chosen function. `js/diagram` lays it out and draws it, and is loaded when it is first needed.

use super::hooks::{Same, listener};
use super::widgets::{on, prose};
use super::{Dispatch, glue};
use crate::protocol::{Tab, View};
use crate::state::{Action, Detail, Marks};
use std::rc::Rc;
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub view: Rc<View>,
    pub marks: Rc<Marks>,
    pub instructions: bool,
    pub round: Option<usize>,
    pub dispatch: Dispatch,
}

#[component]
pub fn DiagramView(Props { view, marks, instructions, round, dispatch }: &Props) -> Html {
    let (parent, drawing) = (use_node_ref(), use_mut_ref(|| None::<glue::Drawing>));

    let (slot, to_state) = (drawing.clone(), dispatch.clone());
    use_effect_with(parent.clone(), move |parent| {
        let on_pick = listener(&to_state, |json| Action::Mark(serde_json::from_str(&json).unwrap_or_default()));
        let on_detail = listener(&to_state, |json| {
            Action::Detail(Detail::Graph(serde_json::from_str(&json).expect("both sides declare the same details")))
        });
        slot.replace(parent.cast().map(|parent| glue::Drawing::new(&parent, &on_pick, &on_detail)));
        move || {
            slot.take().iter().for_each(glue::Drawing::destroy);
            drop((on_pick, on_detail));
        }
    });

    // An analysis opens on round 1, the first in which something happens.
    let slot = drawing.clone();
    use_effect_with((*instructions, round.unwrap_or(1)), move |&(instructions, round)| {
        slot.borrow().iter().for_each(|it| it.set_details(instructions, round as f64));
    });
    let slot = drawing.clone();
    use_effect_with(Same(view.clone()), move |Same(view)| {
        let json = serde_json::to_string(&view.listing).expect("a listing is plain data");
        slot.borrow().iter().for_each(|it| it.show(&json, &view.function, view.tab.name()));
    });
    use_effect_with(marks.clone(), move |marks| {
        let json = serde_json::to_string(&**marks).expect("marks are plain data");
        drawing.borrow().iter().for_each(|it| it.mark(&json));
    });

    html! {
        <>
            if view.tab.is_analysis() {
                <div class="choices" role="group" aria-label="Analysis">
                    for tab in Tab::ALL.into_iter().filter(|tab| tab.is_analysis()) {
                        <button aria-pressed={(tab == view.tab).to_string()} onclick={on(dispatch, Action::ShowTab(tab))}>
                            { tab.title() }
                        </button>
                    }
                </div>
            }
            if let Some(caption) = &view.listing.caption {
                <p class="caption">{ prose(caption) }</p>
            }
            <div class="diagram" ref={parent} />
        </>
    }
}
