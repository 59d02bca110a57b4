//! The source. CodeMirror owns the text while it is typed, and is told only of changes that come from elsewhere.

use super::hooks::{Same, listener};
use super::{Dispatch, glue};
use crate::protocol::Summary;
use crate::state::{Action, Marks};
use gloo_timers::callback::Timeout;
use std::rc::Rc;
use yew::prelude::*;

/// How long the keys must rest before the text is compiled, so that half a word draws no error.
const PAUSE_MILLISECONDS: u32 = 300;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub text: Rc<str>,
    pub replacements: u32,
    /// None while it is of an earlier text.
    pub summary: Option<Rc<Summary>>,
    pub marks: Same<Marks>,
    pub dispatch: Dispatch,
}

#[component]
pub fn Editor(props: &Props) -> Html {
    let parent = use_node_ref();
    let editor = use_mut_ref(|| None::<glue::Editor>);
    let with_editor = || {
        let editor = editor.clone();
        move |act: &dyn Fn(&glue::Editor)| editor.borrow().iter().for_each(act)
    };

    let (slot, text, dispatch) = (editor.clone(), props.text.clone(), props.dispatch.clone());
    use_effect_with(parent.clone(), move |parent| {
        let on_typed = listener(&dispatch, |text| Action::Typed(text.into()));
        slot.replace(parent.cast().map(|parent| glue::Editor::new(&parent, &text, &on_typed)));
        move || {
            slot.take().iter().for_each(glue::Editor::destroy);
            drop(on_typed);
        }
    });

    let dispatch = props.dispatch.clone();
    use_effect_with(props.text.clone(), move |_| {
        let pause = Timeout::new(PAUSE_MILLISECONDS, move || dispatch.emit(Action::PausedTyping));
        move || drop(pause)
    });

    let (with, text) = (with_editor(), props.text.clone());
    use_effect_with(props.replacements, move |_| with(&|editor| editor.replace(&text)));

    let with = with_editor();
    use_effect_with(props.summary.clone(), move |summary| {
        if let Some(summary) = summary {
            let json = serde_json::to_string(&summary.problems).expect("problems are plain data");
            with(&|editor| editor.show_problems(&json));
        }
    });

    let with = with_editor();
    use_effect_with(props.marks.clone(), move |Same(marks)| with(&|editor| editor.mark(&marks.lines)));

    html! { <div class="editor" ref={parent} /> }
}
