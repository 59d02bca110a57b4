//! The stack, the live frames or the heap: a card for each thing, with its values by name.

use crate::protocol::debug::MemoryList;
use crate::ui::Dispatch;
use crate::ui::widgets::line_link;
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
                        <span>{ &card.detail }{ " " }{ for card.line.map(|line| line_link(line, dispatch)) }</span>
                    </p>
                    if !card.values.is_empty() {
                        <dl>for it in &card.values { <div><dt>{ &it.name }</dt><dd>{ &it.value }</dd></div> }</dl>
                    }
                </li>
            }
            if cards.total > cards.shown.len() {
                <li class="hint">{ format!("and {} more", cards.total - cards.shown.len()) }</li>
            }
        </ul>
    }
}
