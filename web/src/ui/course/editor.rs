//! The editor of an exercise. Its text is the notebook's, so another tab or an import can change it.

use crate::course::protocol::{Answer, Squiggle};
use crate::ui::glue::{self, Listener};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub language: AttrValue,
    pub text: AttrValue,
    pub squiggles: Vec<Squiggle>,
    pub on_answer: Callback<Answer>,
}

#[component]
pub fn AnswerEditor(props: &Props) -> Html {
    let (parent, editor) = (use_node_ref(), use_mut_ref(|| None::<glue::Editor>));
    let on_answer = use_mut_ref(Callback::noop);
    on_answer.replace(props.on_answer.clone());

    let slot = editor.clone();
    use_effect_with(parent.clone(), move |parent| {
        let on_edit = Listener::new(move |text| {
            let on_answer = on_answer.borrow().clone();
            on_answer.emit(Answer::Text(text));
        });
        slot.replace(parent.cast().map(|parent| glue::Editor::new(&parent, false, &on_edit, &on_edit)));
        move || {
            slot.take().iter().for_each(glue::Editor::destroy);
            drop(on_edit);
        }
    });

    let slot = editor.clone();
    use_effect_with((props.language.clone(), props.text.clone()), move |(language, text)| {
        slot.borrow().iter().for_each(|editor| editor.show_with(language, text, false));
    });
    use_effect_with(props.squiggles.clone(), move |squiggles| {
        let json = serde_json::to_string(squiggles).expect("squiggles are plain data");
        editor.borrow().iter().for_each(|editor| editor.show_problems(&json));
    });
    html! { <div class="editor field" role="group" aria-label="Your answer" ref={parent} /> }
}
