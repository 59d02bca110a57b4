//! The source. CodeMirror owns the text while it is typed, and is told only of changes that come from elsewhere.

use super::code::Syntax;
use super::hooks::{Same, listener};
use super::{Dispatch, glue};
use crate::protocol::Problem;
use crate::state::{Action, Marks, Texts};
use gloo_timers::callback::Timeout;
use yew::prelude::*;

/// How long the keys must rest before the text is compiled, so that half a word draws no error.
const PAUSE_MILLISECONDS: u32 = 300;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub texts: Texts,
    pub replacements: u32,
    /// None while they are of an earlier text.
    pub problems: Option<Same<[Problem]>>,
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

    let (slot, texts, dispatch) = (editor.clone(), props.texts.clone(), props.dispatch.clone());
    use_effect_with(parent.clone(), move |parent| {
        let on_typed = listener(&dispatch, |text| Action::Typed(text.into()));
        let on_pasted = listener(&dispatch, |text| Action::Pasted(text.into()));
        slot.replace(parent.cast().map(|parent| {
            let editor = glue::Editor::new(&parent, &on_typed, &on_pasted);
            texts.tabs().for_each(|tab| editor.show(Syntax::of(tab.language).name(), &tab.text));
            editor
        }));
        move || {
            slot.take().iter().for_each(glue::Editor::destroy);
            drop((on_typed, on_pasted));
        }
    });

    let dispatch = props.dispatch.clone();
    use_effect_with(props.texts.current().clone(), move |_| {
        let pause = Timeout::new(PAUSE_MILLISECONDS, move || dispatch.emit(Action::PausedTyping));
        move || drop(pause)
    });

    let (with, text) = (with_editor(), props.texts.current().clone());
    let syntax = Syntax::of(props.texts.language());
    use_effect_with(props.replacements, move |_| with(&|editor| editor.show(syntax.name(), &text)));

    let with = with_editor();
    use_effect_with(props.problems.clone(), move |problems| {
        if let Some(Same(problems)) = problems {
            let json = serde_json::to_string(&**problems).expect("problems are plain data");
            with(&|editor| editor.show_problems(&json));
        }
    });

    let with = with_editor();
    use_effect_with(props.marks.clone(), move |Same(marks)| with(&|editor| editor.mark(&marks.lines)));

    html! { <div class="editor" ref={parent} /> }
}
