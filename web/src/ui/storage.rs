//! Saving the sandbox's work at each change.

use super::Dispatch;
use super::hooks::window;
use crate::saving::{Elsewhere, Outcome, Storage, Store, Work};
use crate::state::Action;
use gloo_events::{EventListener, EventListenerOptions};
use std::cell::RefCell;
use yew::prelude::*;

pub struct Local;

/// It outlasts the sandbox, so that a visit to the course loses nothing even in a browser that will not save.
struct Desk {
    store: Store<Local>,
    work: Work,
    /// Stands while there is work that is not saved, and makes the browser ask before it leaves the page.
    guard: Option<EventListener>,
}

thread_local! {
    static DESK: RefCell<Desk> = {
        let (store, work) = Store::open(Local);
        RefCell::new(Desk { store, work, guard: None })
    };
}

pub fn saved_work() -> Work {
    DESK.with_borrow(|desk| desk.work.clone())
}

/// Saves the work, if there is any, and tells whether all of it is safe.
#[hook]
pub fn use_saving(work: Option<Work>, dispatch: &Dispatch) -> bool {
    let safe = use_state_eq(|| true);
    let (report, dispatch) = (safe.setter(), dispatch.clone());
    use_effect_with(work, move |work| {
        let Some(work) = work else { return };
        let (elsewhere, is_safe) = DESK.with_borrow_mut(|desk| (desk.keep(work), desk.guard.is_none()));
        report.set(is_safe);
        if elsewhere != Elsewhere::default() {
            dispatch.emit(Action::Adopt(elsewhere));
        }
    });
    *safe
}

impl Desk {
    fn keep(&mut self, work: &Work) -> Elsewhere {
        if self.work == *work {
            return Elsewhere::default();
        }
        let Outcome { written, elsewhere } = self.store.save(work);
        self.work = work.clone();
        self.work.texts.adopt(&elsewhere);
        self.guard = (!written && work.texts.has_own()).then(|| {
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&window(), "beforeunload", options, Event::prevent_default)
        });
        elsewhere
    }
}

impl Storage for Local {
    fn get(&self, key: &str) -> Option<String> {
        local()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: &str) -> bool {
        local().is_some_and(|storage| storage.set_item(key, value).is_ok())
    }

    fn remove(&self, key: &str) {
        local().iter().for_each(|storage| _ = storage.remove_item(key));
    }
}

fn local() -> Option<web_sys::Storage> {
    window().local_storage().ok()?
}
