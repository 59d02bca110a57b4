//! The events round the present, and who awaits whom.

use super::keys;
use crate::protocol::debug::{Awaits, Event, EventWindow, Granularity, MemoryObject, Move, Waiter};
use crate::ui::Dispatch;
use crate::ui::widgets::{Revealing, line_link, link, on, prose, span};
use yew::prelude::*;

pub fn events(window: &EventWindow, current: Option<usize>, dispatch: &Dispatch) -> Html {
    let (Some(first), Some(last)) = (window.events.first(), window.events.last()) else {
        return html! { <p class="empty">{ "This run has no events." }</p> };
    };
    let id = |number: usize| format!("event-{number}");
    let row = |event: &Event| {
        let is_ahead = current.is_some_and(|current| current < event.number);
        html! {
            <li
                id={id(event.number)}
                class={classes!(is_ahead.then_some("ahead"))}
                role="option"
                aria-selected={(current == Some(event.number)).to_string()}
                onclick={on(dispatch, Move::ToEvent(event.number).into())}
            >
                { span("who", &event.coroutine) }
                <span class="what">{ prose(&event.text) }</span>
                <span class="result">{ prose(&event.consequence) }</span>
            </li>
        }
    };
    let onkeydown = keys(dispatch, key);
    let active = current.map(id);
    html! {
        <Revealing class="events" trigger={current.unwrap_or_default()} selector="[aria-selected=true]">
            if first.number > 1 { { link("Earlier events", Move::ToEvent(first.number - 1).into(), dispatch) } }
            <ul role="listbox" tabindex="0" aria-label="Events" aria-activedescendant={active} {onkeydown}>
                { for window.events.iter().map(row) }
            </ul>
            if window.has_more {
                { link("Later events", Move::ToEvent(last.number + 1).into(), dispatch) }
            } else if window.is_cut_off {
                <p class="hint">{ "The run goes on, but no more of it was recorded." }</p>
            }
        </Revealing>
    }
}

fn key(key: &str) -> Option<Move> {
    Some(match key {
        "ArrowUp" => Move::Back(Granularity::Event),
        "ArrowDown" => Move::Forward(Granularity::Event),
        "Home" => Move::ToEvent(1),
        "End" => Move::End,
        "Escape" => Move::Close,
        _ => return None,
    })
}

/// The lines are those of the latest event. The innermost coroutine on the stack may have gone on since, so it has none.
pub fn awaits(Awaits { shown, total }: &Awaits, stack: &[MemoryObject], dispatch: &Dispatch) -> Html {
    if shown.is_empty() {
        return html! { <p class="empty">{ "No coroutine is alive now." }</p> };
    }
    let running = stack.iter().map(|call| &call.title).find(|&title| shown.iter().any(|it| it.coroutine == *title));
    let row = |waiter: &Waiter| {
        let line = waiter.line.filter(|_| running != Some(&waiter.coroutine));
        html! {
            <li class={classes!((waiter.depth > 0).then_some("awaited"))} style={format!("--depth: {}", waiter.depth)}>
                <b>{ &waiter.coroutine }</b>{ " " }{ prose(&waiter.text) }
                { for line.map(|line| line_link(line, dispatch)) }
            </li>
        }
    };
    html! {
        <ul class="awaits scroll" tabindex="0" aria-label="Who awaits whom">
            { for shown.iter().map(row) }
            if *total > shown.len() { <li class="hint">{ format!("and {} more", total - shown.len()) }</li> }
        </ul>
    }
}
