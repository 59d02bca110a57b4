//! Small pieces that several components use.

use super::Dispatch;
use super::hooks::use_reveal;
use super::lines::line_name;
use crate::protocol::Note;
use crate::scene::List;
use crate::state::{Action, Detail, Marks};
pub use coroscope_ir::diag::count;
use yew::prelude::*;

pub fn on<E>(dispatch: &Dispatch, action: Action) -> Callback<E> {
    let dispatch = dispatch.clone();
    Callback::from(move |_| dispatch.emit(action.clone()))
}

pub fn mark(lines: &[u32]) -> Action {
    Action::Mark(Marks { lines: lines.to_vec(), ..Marks::default() })
}

pub fn tab(title: Html, selected: bool, onclick: Callback<MouseEvent>) -> Html {
    html! { <button class="tab" aria-pressed={selected.to_string()} {onclick}>{ title }</button> }
}

/// A strip across the page, until it is dismissed.
pub fn notice(headline: &str, words: Html, dismiss: Callback<MouseEvent>) -> Html {
    html! {
        <div class="notice" role="alert">
            <p><b>{ headline }</b>{ " " }{ words }</p>
            <button aria-label="Dismiss" onclick={dismiss}>{ "✕" }</button>
        </div>
    }
}

/// Text in which backticks mark code.
pub fn prose(text: &str) -> Html {
    let part = |(index, part): (usize, &str)| {
        if index % 2 == 1 {
            html! { <code>{ part }</code> }
        } else {
            part.into()
        }
    };
    text.split('`').enumerate().map(part).collect()
}

pub fn span(class: &'static str, text: &str) -> Html {
    html! { <span {class}>{ text }</span> }
}

pub fn link(title: &str, action: Action, dispatch: &Dispatch) -> Html {
    html! { <button class="link" onclick={on(dispatch, action)}>{ title }</button> }
}

pub fn line_link(line: u32, dispatch: &Dispatch) -> Html {
    html! { <button class="link" onclick={on(dispatch, mark(&[line]))}>{ line_name(line) }</button> }
}

/// A sentence, and a link to what it speaks of.
pub fn note(note: &Note, dispatch: &Dispatch) -> Html {
    let link = match (&note.opens, &note.lines[..]) {
        (Some(function), _) => link("Open it", Action::Open(function.clone()), dispatch),
        (None, []) => Html::default(),
        (None, &[line]) => line_link(line, dispatch),
        (None, lines) => link("Show the lines", mark(lines), dispatch),
    };
    html! { <>{ prose(&note.text) }{ " " }{ link }</> }
}

#[derive(PartialEq, Properties)]
pub struct RevealingProps {
    pub class: &'static str,
    /// Without one it takes no focus, and something within it must.
    #[prop_or_default]
    pub label: Option<&'static str>,
    pub trigger: usize,
    pub selector: &'static str,
    pub children: Html,
}

/// Scrolls to the first match of `selector` whenever `trigger` changes.
#[component]
pub fn Revealing(RevealingProps { class, label, trigger, selector, children }: &RevealingProps) -> Html {
    let scroller = use_reveal((*trigger, *class), selector);
    let (tabindex, role) = label.map(|_| ("0", "group")).unzip();
    html! { <div class={classes!("scroll", *class)} ref={scroller} {tabindex} {role} aria-label={*label}>{ children.clone() }</div> }
}

/// How much of a long list is drawn. A page with tens of thousands of elements is too slow to use.
pub struct Window {
    shown: usize,
    lengthen: Callback<MouseEvent>,
}

/// How many times as much each "Show more" draws.
const GROWTH: usize = 4;

/// For a list of the workbench, whose length a link holds.
pub fn window(list: List, at_first: usize, lengthened: &[List], dispatch: &Dispatch) -> Window {
    let shown = lengthened.iter().filter(|&&it| it == list).fold(at_first, |shown, _| shown.saturating_mul(GROWTH));
    Window { shown, lengthen: on(dispatch, Action::Detail(Detail::Lengthen(list))) }
}

/// For a list that no link shows.
#[hook]
pub fn use_window(at_first: usize) -> Window {
    let shown = use_state(|| at_first);
    Window { shown: *shown, lengthen: Callback::from(move |_| shown.set(*shown * GROWTH)) }
}

impl Window {
    pub fn of<'a, T>(&self, items: &'a [T]) -> &'a [T] {
        &items[..items.len().min(self.shown)]
    }

    /// A button that draws more of the items, if any are left.
    pub fn more<T>(&self, items: &[T]) -> Html {
        let (onclick, left) = (self.lengthen.clone(), items.len().saturating_sub(self.shown));
        html! { if left > 0 { <button class="link more" {onclick}>{ format!("Show more ({left} left)") }</button> } }
    }
}
