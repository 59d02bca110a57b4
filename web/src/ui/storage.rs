//! Saves the documents as part of each action, and hears of what other windows save.
//!
//! Nothing is left to an effect, which may run after the next key: the state and the storage change in one step.

use super::Dispatch;
use super::hooks::window;
use crate::saving::{Host, Storage, Store, Work};
use crate::scene::{Mode, Scene};
use crate::state::{Action, Document, DocumentAction, Documents, State, Status};
use gloo_events::{EventListener, EventListenerOptions};
use std::cell::RefCell;
use web_sys::js_sys::{Date, Math};
use yew::prelude::*;

#[derive(Clone, Copy)]
pub enum BrowserStorage {
    Local,
    Session,
}

/// It outlasts a workbench, so that a visit to the course loses nothing even in a browser that will not save.
struct Desk {
    store: Store<BrowserStorage>,
    work: Work,
    /// The workbench that is in sight.
    workbench: Option<Dispatch>,
    /// Stands while a document is not saved.
    guard: Option<EventListener>,
    _listeners: [EventListener; 2],
}

thread_local! {
    /// An embedded example has none.
    static DESK: RefCell<Option<Desk>> = const { RefCell::new(None) };
}

/// The first state of a workbench that has the learner's documents.
pub fn opening(mode: Mode, scene: Option<Scene>) -> State {
    let work = DESK.with_borrow_mut(|desk| desk.get_or_insert_with(Desk::open).work.clone());
    saved(State::opening(work, mode, scene))
}

/// The state after an action, with any change of the work saved.
pub fn after(state: State, action: Action) -> State {
    let is_from_store = matches!(action, Action::Document(DocumentAction::Adopt(_)));
    let before = state.work();
    let state = state.after(action);
    if is_from_store || state.work() == before { state } else { saved(state) }
}

fn saved(state: State) -> State {
    match DESK.with_borrow_mut(|desk| desk.as_mut().map(|desk| desk.save(state.work()))) {
        Some(documents) => state.after(DocumentAction::Adopt(documents).into()),
        None => state,
    }
}

#[hook]
pub fn use_other_windows(dispatch: &Dispatch) {
    use_effect_with(dispatch.clone(), |dispatch| {
        DESK.with_borrow_mut(|desk| desk.iter_mut().for_each(|desk| desk.workbench = Some(dispatch.clone())));
        refresh();
        let dispatch = dispatch.clone();
        move || DESK.with_borrow_mut(|desk| _ = desk.as_mut().map(|desk| desk.workbench.take_if(|it| *it == dispatch)))
    });
}

/// The documents that the browser would not save.
pub fn refused() -> Vec<Document> {
    DESK.with_borrow(|desk| {
        desk.iter().flat_map(|it| it.work.documents.with_status(Status::Refused)).cloned().collect()
    })
}

/// While this stands, the browser asks before it leaves the page.
pub fn guard() -> EventListener {
    let options = EventListenerOptions::enable_prevent_default();
    EventListener::new_with_options(&window(), "beforeunload", options, Event::prevent_default)
}

fn refresh() {
    let changed = DESK.with_borrow_mut(|desk| {
        let desk = desk.as_mut()?;
        desk.store.refresh(&mut desk.work);
        desk.update_guard();
        Some((desk.workbench.clone()?, desk.work.documents.clone()))
    });
    if let Some((workbench, documents)) = changed {
        workbench.emit(DocumentAction::Adopt(documents).into());
    }
}

impl Desk {
    fn open() -> Desk {
        let (clock, seed) = (|| Date::now() as u64, (Math::random() * 2f64.powi(52)) as u64);
        let (store, work) =
            Store::open(Host { shared: BrowserStorage::Local, private: BrowserStorage::Session, clock, seed });
        // A page that comes back by the Back button has missed the events of the storage.
        let listeners = ["storage", "pageshow"].map(|event| EventListener::new(&window(), event, |_| refresh()));
        Desk { store, work, workbench: None, guard: None, _listeners: listeners }
    }

    fn save(&mut self, work: Work) -> Documents {
        self.work = work;
        self.store.save(&mut self.work);
        self.update_guard();
        self.work.documents.clone()
    }

    fn update_guard(&mut self) {
        self.guard = self.work.documents.with_status(Status::Refused).next().map(|_| guard());
    }
}

impl BrowserStorage {
    /// A browser may refuse all storage.
    fn area(self) -> Option<web_sys::Storage> {
        match self {
            BrowserStorage::Local => window().local_storage().ok()?,
            BrowserStorage::Session => window().session_storage().ok()?,
        }
    }
}

impl Storage for BrowserStorage {
    fn keys(&self) -> Vec<String> {
        let Some(storage) = self.area() else { return Vec::new() };
        (0..storage.length().unwrap_or_default()).filter_map(|index| storage.key(index).ok()?).collect()
    }

    fn get(&self, key: &str) -> Option<String> {
        self.area()?.get_item(key).ok()?
    }

    fn set(&self, key: &str, value: &str) -> bool {
        self.area().is_some_and(|storage| storage.set_item(key, value).is_ok())
    }

    fn remove(&self, key: &str) {
        self.area().iter().for_each(|storage| _ = storage.remove_item(key));
    }
}
