//! The course's page: its contents at `#/course`, and a lesson at `#/course/ID`.

mod contents;
mod desk;
mod editor;
mod exercise;
mod forms;
mod lesson;
mod marker;
mod pieces;
mod prediction;

use super::app::COURSE;
use super::glue;
use super::hooks::window;
use super::storage::Local;
use super::widgets::{notice, prose};
use crate::course::notebook::Notebook;
use crate::course::protocol::{File, Request, Response};
use crate::course::shelf::{self, Shelf};
use contents::Contents;
use coroscope_course::Answers;
use gloo_events::{EventListener, EventListenerOptions};
use lesson::LessonPage;
use marker::Marker;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::rc::Rc;
use wasm_bindgen::prelude::{Closure, JsValue};
use yew::prelude::*;

pub fn course(path: AttrValue) -> Html {
    html! { <Course {path} /> }
}

/// What all parts of the page work with. It outlasts a visit to the sandbox.
struct Room {
    marker: Rc<Marker>,
    notebook: RefCell<Notebook<Local>>,
    /// There is none until the lessons have been read.
    shelf: RefCell<Option<Rc<Shelf>>>,
    /// A headline, and what follows it.
    notice: RefCell<Option<(&'static str, String)>>,
    /// Stands while there are answers that are not saved, and makes the browser ask before it leaves the page.
    guard: RefCell<Option<EventListener>>,
    redraw: RefCell<Callback<()>>,
}

thread_local! {
    static ROOM: Rc<Room> = Rc::new(Room {
        marker: Marker::new(),
        notebook: RefCell::new(Notebook::open(Local)),
        shelf: RefCell::default(),
        notice: RefCell::default(),
        guard: RefCell::default(),
        redraw: RefCell::default(),
    });
}

fn room() -> Rc<Room> {
    ROOM.with(Rc::clone)
}

#[derive(PartialEq, Properties)]
struct Props {
    /// What follows `#/course` in the address.
    path: AttrValue,
}

#[component]
fn Course(Props { path }: &Props) -> Html {
    let update = use_force_update();
    use_effect_with((), move |()| {
        room().redraw.replace(Callback::from(move |()| update.force_update()));
        room().refresh();
        room().load();
        let other_tabs = EventListener::new(&window(), "storage", |_| room().refresh());
        move || drop((other_tabs, room().redraw.take()))
    });
    let (shelf, answers) = (room().shelf.borrow().clone(), room().notebook.borrow().answers().clone());
    let handed_out = path.strip_prefix("?from=").filter(|_| shelf.is_some()).map(String::from);
    use_effect_with(handed_out, |address| address.iter().for_each(|address| room().fetch(address)));

    let id = path.trim_matches('/');
    let page = match shelf {
        None => html! { <main class="empty" aria-busy="true">{ "Loading the lessons…" }</main> },
        Some(shelf) => match shelf.books.iter().position(|book| book.lesson.id == id) {
            Some(index) => html! { <LessonPage key={id} {shelf} {index} {answers} /> },
            None => {
                let missing = Some(id.to_owned()).filter(|id| !id.is_empty() && !id.starts_with('?'));
                html! { <Contents {shelf} {answers} {missing} /> }
            }
        },
    };
    let (told, is_saved) = (room().notice.borrow().clone(), room().notebook.borrow().is_saved());
    html! {
        <>
            if let Some((headline, words)) = told {
                { notice(headline, prose(&words), Callback::from(|_| room().tell(None))) }
            }
            <div class="banners" role="alert">
                if !is_saved {
                    <p><b>{ "This browser would not save your answers. " }</b>{ "Export them before you leave." }</p>
                }
            </div>
            { page }
        </>
    }
}

impl Room {
    fn redraw(&self) {
        let redraw = self.redraw.borrow().clone();
        redraw.emit(());
    }

    fn tell(&self, notice: Option<(&'static str, String)>) {
        self.notice.replace(notice);
        self.redraw();
    }

    fn refresh(&self) {
        self.notebook.borrow_mut().refresh();
        self.redraw();
    }

    fn write<T>(&self, change: impl FnOnce(&mut Answers) -> T) -> T {
        let result = self.notebook.borrow_mut().change(change);
        let guard = (!self.notebook.borrow().is_saved()).then(|| {
            let options = EventListenerOptions::enable_prevent_default();
            EventListener::new_with_options(&window(), "beforeunload", options, Event::prevent_default)
        });
        self.guard.replace(guard);
        self.redraw();
        result
    }

    /// Reads the site's lessons, and those that were opened before.
    fn load(&self) {
        // The marker loads while the lessons do.
        self.marker.ask(&Request::Read(Vec::new()), |_| {});
        glue::fetch_course(&once(|fetched: Result<Vec<File>, String>| {
            let mut files = fetched.unwrap_or_else(|why| {
                room().tell(Some(("The lessons could not be loaded.", why)));
                Vec::new()
            });
            let of_site = files.len();
            files.extend(shelf::opened(&Local));
            room().marker.ask(&Request::Read(files.clone()), move |response| {
                let mut shelf = Shelf::default();
                match response {
                    Response::Read(lessons) => {
                        let read = files.into_iter().zip(lessons).enumerate();
                        read.for_each(|(index, (file, lesson))| shelf.add(file, lesson, index >= of_site));
                    }
                    other => room().tell(Some(("The lessons could not be read.", marker::failure(other)))),
                }
                room().shelf.replace(Some(Rc::new(shelf)));
                room().redraw();
            });
        }));
    }

    fn fetch(&self, address: &str) {
        self.tell(Some(("Fetching the lesson…", String::new())));
        glue::fetch_lesson(address, &once(|fetched| room().open(fetched)));
    }

    /// Puts a lesson on the shelf and goes to it, or else says what is wrong with it.
    fn open(&self, fetched: Result<File, String>) {
        let file = match fetched {
            Ok(file) => file,
            Err(why) => return self.tell(Some(("The lesson was not opened.", why))),
        };
        self.marker.ask(&Request::Read(vec![file.clone()]), move |response| {
            let Response::Read(mut lessons) = response else { return room().open(Err(marker::failure(response))) };
            let Some(read) = lessons.pop() else { return };
            let id = read.as_ref().ok().map(|lesson| lesson.id.clone());
            let is_kept = id.iter().all(|id| shelf::keep(&Local, id, Some(file.clone())));
            if let Some(shelf) = room().shelf.borrow_mut().as_mut().map(Rc::make_mut) {
                shelf.rejects.retain(|(name, _)| *name != file.name);
                shelf.add(file, read, true);
            }
            let forgotten = ("This browser would not keep the lesson.", "Open it again on your next visit.".into());
            room().tell((!is_kept).then_some(forgotten));
            if let Some(id) = id {
                // Going back must not come to a link that leads here again.
                let (location, address) = (window().location(), format!("{COURSE}/{id}"));
                let is_link = location.hash().is_ok_and(|hash| hash.contains("?from="));
                _ = if is_link { location.replace(&address) } else { location.assign(&address) };
            }
        });
    }

    fn close(&self, id: &str) {
        shelf::keep(&Local, id, None);
        self.load();
    }
}

/// A function for `js/course.ts` to call once, with the JSON of a result.
fn once<T: DeserializeOwned>(then: impl FnOnce(Result<T, String>) + 'static) -> JsValue {
    Closure::once_into_js(move |json: String| {
        then(serde_json::from_str(&json).unwrap_or_else(|error| Err(error.to_string())));
    })
}
