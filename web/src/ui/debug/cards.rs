//! The stack, the live frames or the heap: a card for each thing, with its variables, their types and their values.

use crate::protocol::FileLine;
use crate::protocol::debug::{Field, MemoryList, MemoryObject};
use crate::ui::Dispatch;
use crate::ui::frame::value;
use crate::ui::widgets::{line_link, link, mark, prose, span};
use yew::prelude::*;

pub fn cards(name: &'static str, cards: &MemoryList, if_empty: &str, dispatch: &Dispatch) -> Html {
    if cards.total == 0 {
        return html! { <p class="empty">{ if_empty }</p> };
    }
    html! {
        <ul class="things scroll" tabindex="0" aria-label={name}>
            for card in &cards.shown {
                <li>
                    <p>
                        <b title={card.title.clone()}>{ &card.title }</b>
                        <span>{ detail(card, dispatch) }</span>
                    </p>
                    <div class="variables">{ for card.values.iter().map(variable) }</div>
                </li>
            }
            if cards.total > cards.shown.len() {
                <li class="hint">{ format!("and {} more", cards.total - cards.shown.len()) }</li>
            }
        </ul>
    }
}

/// The line is a link, in its place in the words if they name it.
fn detail(MemoryObject { detail, line, .. }: &MemoryObject, dispatch: &Dispatch) -> Html {
    let Some(line) = *line else { return detail.into() };
    let words = format!("line {}", FileLine::of(line).number);
    match detail.split_once(&words) {
        Some((before, after)) => html! { <>{ before }{ " " }{ link(&words, mark(&[line]), dispatch) }{ after }</> },
        None => html! { <>{ detail }{ " " }{ line_link(line, dispatch) }</> },
    }
}

/// One that has members opens into them.
fn variable(field: &Field) -> Html {
    let joint = if field.ty.is_empty() || field.role.is_empty() { "" } else { ", " };
    let about = prose(&format!("{}{joint}{}", field.ty, field.role));
    let words =
        html! { <>{ span("name", &field.name) }{ value(Some(field)) }{ " " }<span class="about">{ about }</span></> };
    html! {
        if field.members.is_empty() {
            <div>{ words }</div>
        } else {
            <details>
                <summary>{ words }</summary>
                { for field.members.iter().map(variable) }
                if field.more_members > 0 { <div class="about">{ format!("and {} more", field.more_members) }</div> }
            </details>
        }
    }
}
