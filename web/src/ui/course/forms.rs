//! The controls of the exercises that are answered without typing.

use crate::course::protocol::Answer;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement};
use yew::prelude::*;

pub fn ticks(choices: &[String], ticked: &[String], on_answer: &Callback<Answer>) -> Html {
    let tick = |choice: &String| {
        let toggled = choices.iter().filter(|&it| ticked.contains(it) != (it == choice));
        let toggled = Answer::List(toggled.cloned().collect());
        let onchange = on_answer.reform(move |_| toggled.clone());
        html! { <label><input type="checkbox" checked={ticked.contains(choice)} {onchange} />{ choice }</label> }
    };
    html! { <div class="chips" role="group" aria-label="What has a slot">{ for choices.iter().map(tick) }</div> }
}

pub fn pick(group: &AttrValue, choices: &[String], picked: &str, on_answer: &Callback<Answer>) -> Html {
    let choice = |choice: &String| {
        let answer = Answer::Text(choice.clone());
        let onchange = on_answer.reform(move |_| answer.clone());
        html! { <label><input type="radio" name={group} checked={choice == picked} {onchange} />{ choice }</label> }
    };
    html! { <div class="chips" role="radiogroup" aria-label="The pass at fault">{ for choices.iter().map(choice) }</div> }
}

pub fn order(passes: &[String], on_answer: &Callback<Answer>) -> Html {
    let row = |(index, pass): (usize, &String)| {
        let button = |arrow, way: &'static str, other: Option<usize>| {
            let (passes, on_answer) = (passes.to_vec(), on_answer.clone());
            let other = other.filter(|&other| other < passes.len());
            let onclick = move |event: MouseEvent| {
                let Some(other) = other else { return };
                let mut passes = passes.clone();
                passes.swap(index, other);
                _ = follow(&event, &format!("li:nth-child({}) .{way}", other + 1));
                on_answer.emit(Answer::List(passes));
            };
            let (label, is_stuck) = (format!("Run {pass} {way}"), other.is_none().to_string());
            html! { <button class={classes!("plain", way)} aria-label={label} aria-disabled={is_stuck} {onclick}>{ arrow }</button> }
        };
        html! {
            <li>
                <code>{ pass }</code>
                { button("↑", "earlier", index.checked_sub(1)) }
                { button("↓", "later", Some(index + 1)) }
            </li>
        }
    };
    html! { <ol class="sequence" aria-label="The passes, in order">{ for passes.iter().enumerate().map(row) }</ol> }
}

/// Rows stay and their passes change, so the focus must go along for the next press to move the same pass.
fn follow(event: &MouseEvent, selector: &str) -> Option<()> {
    let list = event.target_dyn_into::<Element>()?.closest("ol").ok()??;
    list.query_selector(selector).ok()??.dyn_into::<HtmlElement>().ok()?.focus().ok()
}
