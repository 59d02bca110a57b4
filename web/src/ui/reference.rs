//! Coro's reference, which `build.rs` renders from `docs/coro.md`.

use super::widgets::on;
use super::{Dispatch, glue};
use crate::state::Action;
use yew::prelude::*;

const PAGE: &str = include_str!(concat!(env!("OUT_DIR"), "/coro.html"));

#[derive(PartialEq, Properties)]
pub struct Props {
    pub dispatch: Dispatch,
}

#[component]
pub fn Reference(Props { dispatch }: &Props) -> Html {
    let page = use_node_ref();
    use_effect_with(page.clone(), |page| page.cast().iter().for_each(glue::highlight_coro));
    html! {
        <section class="pane reference" aria-label="Coro reference">
            <div class="bar">
                <h2>{ "Reference" }</h2>
                <button class="link" onclick={on(dispatch, Action::ShowReference(false))}>{ "Back to the passes" }</button>
            </div>
            <article class="scroll" ref={page} tabindex="0">{ Html::from_html_unchecked(PAGE.into()) }</article>
        </section>
    }
}
