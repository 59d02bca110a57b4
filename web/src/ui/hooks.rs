//! Where the state meets the world: the two workers, the keyboard and the browser's storage.

use super::Dispatch;
use super::glue::{self, Listener};
use crate::protocol::Request;
use crate::state::{Action, End, Limits, Phase, Run, RunEvent, Texts};
use gloo_events::EventListener;
use std::rc::Rc;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlElement, Storage, Window};
use yew::prelude::*;

pub fn listener(dispatch: &Dispatch, action: impl Fn(String) -> Action + 'static) -> Listener {
    let dispatch = dispatch.clone();
    Listener::new(move |text| dispatch.emit(action(text)))
}

/// Equal only to itself, for what must be acted on each time, though it be like the last.
pub struct Same<T: ?Sized>(pub Rc<T>);

impl<T: ?Sized> Clone for Same<T> {
    fn clone(&self) -> Same<T> {
        Same(self.0.clone())
    }
}

impl<T: ?Sized> PartialEq for Same<T> {
    fn eq(&self, other: &Same<T>) -> bool {
        Rc::ptr_eq(&self.0, &other.0)
    }
}

#[hook]
pub fn use_compiler(asked: Option<Rc<Request>>, dispatch: &Dispatch) {
    let link = use_memo((), |()| {
        let on_response = listener(dispatch, |json| {
            serde_json::from_str(&json).map_or_else(|error| Action::Crashed(error.to_string()), Action::Answered)
        });
        let on_crash = listener(dispatch, Action::Crashed);
        (glue::Compiler::new(&on_response, &on_crash), on_response, on_crash)
    });
    use_effect_with(asked.map(Same), move |asked| {
        if let Some(Same(request)) = asked {
            link.0.ask(&serde_json::to_string(&**request).expect("a request is plain data"));
        }
    });
}

/// The program runs for as long as the state says that it does.
#[hook]
pub fn use_runner(run: Option<&Run>, dispatch: &Dispatch) {
    let running = run.and_then(|run| match &run.phase {
        Phase::Running(program) => Some((Same(program.clone()), run.limits)),
        _ => None,
    });
    let dispatch = dispatch.clone();
    use_effect_with(running, move |running| {
        let started = running.as_ref().map(|(Same(program), limits)| {
            let on_event = listener(&dispatch, |json| {
                let failed = |error: serde_json::Error| RunEvent::End(End::Failed { reason: error.to_string() });
                Action::Ran(serde_json::from_str(&json).unwrap_or_else(failed))
            });
            (glue::Runner::new(program, limits.seconds, limits.mebibytes, &on_event), on_event)
        });
        move || started.iter().for_each(|(runner, _)| runner.stop())
    });
}

#[hook]
pub fn use_shortcuts(dispatch: &Dispatch) {
    use_effect_with(dispatch.clone(), |dispatch| {
        let dispatch = dispatch.clone();
        let options = gloo_events::EventListenerOptions::enable_prevent_default();
        let keys = EventListener::new_with_options(&window(), "keydown", options, move |event| {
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
    let has_own_arrows = target.is_some_and(|target| matches!(target.closest(".cm-editor, select"), Ok(Some(_))));
    match event.key().as_str() {
        "Enter" if command => Some(Action::Run(Limits::default())),
        _ if command || event.alt_key() || event.shift_key() || has_own_arrows => None,
        "ArrowRight" => Some(Action::Forward),
        "ArrowLeft" => Some(Action::Back),
        _ => None,
    }
}

/// Whenever `trigger` changes, scrolls the element of the returned reference to the first match of `selector`.
#[hook]
pub fn use_reveal<T: PartialEq + 'static>(trigger: T, selector: &'static str) -> NodeRef {
    let container = use_node_ref();
    use_effect_with((container.clone(), trigger), move |(container, _)| {
        if let Some(container) = container.cast::<HtmlElement>() {
            glue::reveal(&container, selector);
        }
    });
    container
}

pub fn saved_texts() -> Option<Texts> {
    Texts::load(&storage()?.get_item(Texts::STORAGE_KEY).ok()??)
}

/// Saves the texts at each change, and tells whether that worked. If another window has saved in the meantime,
/// its texts are taken in as drafts rather than written over.
#[hook]
pub fn use_saving(texts: &Texts, dispatch: &Dispatch) -> bool {
    let saved = use_state_eq(|| true);
    let known = use_mut_ref(saved_texts);
    let (report, dispatch) = (saved.setter(), dispatch.clone());
    use_effect_with(texts.clone(), move |texts| {
        let theirs = saved_texts().filter(|stored| Some(stored) != known.borrow().as_ref());
        let written = storage().is_some_and(|storage| storage.set_item(Texts::STORAGE_KEY, &texts.save()).is_ok());
        known.replace(if written { Some(texts.clone()) } else { saved_texts() });
        report.set(written || !texts.has_own());
        if let Some(theirs) = theirs {
            dispatch.emit(Action::Adopt(theirs));
        }
    });
    *saved
}

fn window() -> Window {
    web_sys::window().expect("the page runs in a window")
}

fn storage() -> Option<Storage> {
    window().local_storage().ok()?
}
