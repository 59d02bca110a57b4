//! The keys that work anywhere in a workbench, and the list of all keys.

use super::Dispatch;
use super::hooks::window;
use crate::protocol::debug::{Granularity, Move};
use crate::state::{Action, Limits};
use gloo_events::{EventListener, EventListenerOptions};
use wasm_bindgen::JsCast;
use web_sys::{Element, EventTarget};
use yew::prelude::*;

const KEYS: &[(&[&str], &str)] = &[
    (&["←", "→"], "Previous or next pass"),
    (&["↑", "↓"], "Pick a line, or a block of a graph"),
    (&["Enter"], "Pick that line's next value"),
    (&["Space"], "In Code: open or close that line's fold"),
    (&["Ctrl", "Enter"], "Run the program"),
    (&["F9"], "Set or clear a breakpoint, in the editor or in Code"),
    (&["F8"], "Continue; with Shift, backwards"),
    (&["←", "→"], "On the timeline: by instruction"),
    (&["↑", "↓"], "On the timeline: by line"),
    (&["PgUp", "PgDn"], "On the timeline: by suspend"),
    (&["↑", "↓"], "In the list of events: by event"),
    (&["←", "→"], "On the tabs of files: previous or next file"),
    (&["Ctrl", "Z"], "Undo an edit, a fix or a cure"),
    (&["Ctrl", "/"], "Comment lines out, or in"),
    (&["Tab"], "Next control, even from the editor"),
    (&["Esc"], "Close a menu"),
];

#[component]
pub fn ShortcutList() -> Html {
    html! {
        <>
            <h2>{ "Keyboard shortcuts" }</h2>
            <dl class="keys">
                for (keys, meaning) in KEYS {
                    <dt>for key in keys.iter() { <kbd>{ *key }</kbd> }</dt>
                    <dd>{ *meaning }</dd>
                }
            </dl>
            <p class="hint">{ "On a Mac, ⌘ stands for Ctrl." }</p>
        </>
    }
}

/// Listens within `scope`, or on the whole page if that refers to no element.
#[hook]
pub fn use_shortcuts(scope: &NodeRef, dispatch: &Dispatch) {
    use_effect_with((scope.clone(), dispatch.clone()), |(scope, dispatch)| {
        let scope: EventTarget = scope.get().map_or_else(|| window().into(), Into::into);
        let (options, dispatch) = (EventListenerOptions::enable_prevent_default(), dispatch.clone());
        let keys = EventListener::new_with_options(&scope, "keydown", options, move |event| {
            if let Some(action) = event.dyn_ref().and_then(shortcut) {
                event.prevent_default();
                dispatch.emit(action);
            }
        });
        move || drop(keys)
    });
}

fn shortcut(event: &KeyboardEvent) -> Option<Action> {
    let command = event.ctrl_key() || event.meta_key();
    let target = event.target_dyn_into::<Element>();
    let has_own_arrows = target.is_some_and(|it| {
        matches!(
            it.closest(".cm-editor, select, input:not([type=checkbox]), textarea, .track, [role=tablist]"),
            Ok(Some(_))
        )
    });
    match event.key().as_str() {
        "Enter" if command => Some(Action::Run(Limits::default())),
        "F8" if event.shift_key() => Some(Move::Back(Granularity::Breakpoint).into()),
        "F8" => Some(Move::Forward(Granularity::Breakpoint).into()),
        _ if command || event.alt_key() || event.shift_key() || has_own_arrows => None,
        "ArrowRight" => Some(Action::Forward),
        "ArrowLeft" => Some(Action::Back),
        _ => None,
    }
}
