//! The editor of an exercise. Its text is the notebook's, so another tab or an import can change it.
//!
//! Each version of the answer is a document to the editor, so going to another version is no edit that undo could
//! take back, and coming back finds the undo history again.

use crate::course::protocol::{Answer, Squiggle};
use crate::ui::glue::{self, EditListener};
use yew::prelude::*;

#[derive(PartialEq, Properties)]
pub struct Props {
    pub language: AttrValue,
    pub text: AttrValue,
    /// Gives the text as it now stands, since a key may come between a render and its effects.
    pub latest: Callback<(), String>,
    pub squiggles: Vec<Squiggle>,
    pub on_answer: Callback<Answer>,
}

#[component]
pub fn AnswerEditor(props: &Props) -> Html {
    let (parent, editor) = (use_node_ref(), use_mut_ref(|| None::<glue::Editor>));
    let on_answer = use_mut_ref(Callback::noop);
    on_answer.replace(props.on_answer.clone());

    let versions = use_mut_ref(Versions::default);

    let (slot, typed) = (editor.clone(), versions.clone());
    use_effect_with(parent.clone(), move |parent| {
        let on_edit = EditListener::new(move |_, text: String| {
            typed.borrow_mut().note_typed(&text);
            let on_answer = on_answer.borrow().clone();
            on_answer.emit(Answer::Text(text));
        });
        slot.replace(parent.cast().map(|parent| glue::Editor::new(&parent, false, &on_edit)));
        move || {
            slot.take().iter().for_each(glue::Editor::destroy);
            drop(on_edit);
        }
    });

    let slot = editor.clone();
    let latest = props.latest.clone();
    use_effect_with((props.language.clone(), props.text.clone()), move |(language, _)| {
        let text = latest.emit(());
        let id = versions.borrow_mut().go_to(&text);
        slot.borrow().iter().for_each(|editor| editor.show(&id.to_string(), language, &text, false));
    });
    use_effect_with(props.squiggles.clone(), move |squiggles| {
        let json = serde_json::to_string(squiggles).expect("squiggles are plain data");
        editor.borrow().iter().for_each(|editor| editor.show_problems(&json));
    });
    html! { <div class="editor field" role="group" aria-label="Your answer" ref={parent} /> }
}

/// The text of each version that the editor knows. Its index is its id.
#[derive(Default)]
struct Versions {
    texts: Vec<String>,
    open: usize,
    /// Whether the open one has an undo history.
    is_edited: bool,
}

impl Versions {
    fn note_typed(&mut self, text: &str) {
        (self.texts[self.open], self.is_edited) = (text.into(), true);
    }

    fn go_to(&mut self, text: &str) -> u32 {
        if self.texts.get(self.open).is_none_or(|open| open != text) {
            // So another tab's keys do not add a version each.
            if !self.is_edited && self.open + 1 == self.texts.len() {
                self.texts.pop();
            }
            let known = self.texts.iter().position(|it| it == text);
            (self.open, self.is_edited) = (known.unwrap_or(self.texts.len()), known.is_some());
            self.texts.extend(known.is_none().then(|| text.into()));
        }
        self.open as u32
    }
}
