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
use super::hooks::{Same, window};
use super::storage::{self, BrowserStorage, BrowserStorage::Local};
use super::widgets::{notice, prose};
use crate::course::notebook::Notebook;
use crate::course::protocol::{File, Marked, Request, Response};
use crate::course::shelf::{self, Book, Shelf};
use crate::course::verdicts::{Attempt, Verdicts};
use contents::Contents;
use coroscope_course::Answers;
use gloo_events::EventListener;
use lesson::LessonPage;
use marker::Marker;
use serde::de::DeserializeOwned;
use std::cell::{Cell, RefCell};
use std::rc::Rc;
use wasm_bindgen::prelude::{Closure, JsValue};
use yew::prelude::*;

pub fn course(path: AttrValue) -> Html {
    html! { <Course {path} /> }
}

/// What all parts of the page work with. It outlasts a visit to the sandbox.
struct Room {
    marker: Rc<Marker>,
    notebook: RefCell<Notebook<BrowserStorage>>,
    verdicts: RefCell<Rc<Verdicts>>,
    /// The attempts that wait for a verdict, the next one last.
    unmarked: RefCell<Vec<Attempt>>,
    /// Whether the marker is working on one of those.
    is_marking: Cell<bool>,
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
        verdicts: RefCell::new(Rc::new(Verdicts::open(&Local, &glue::build_name()))),
        unmarked: RefCell::default(),
        is_marking: Cell::new(false),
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
    let (shelf, answers) = (room().shelf.borrow().clone(), room().answers());
    let handed_out = path.strip_prefix("?from=").filter(|_| shelf.is_some()).map(String::from);
    use_effect_with(handed_out, |address| address.iter().for_each(|address| room().fetch(address)));

    let id = path.trim_matches('/');
    use_effect_with((id.to_owned(), shelf.clone().map(Same)), |_| room().review());
    let verdicts = Same(room().verdicts.borrow().clone());
    let page = match shelf {
        None => html! { <main class="empty" aria-busy="true">{ "Loading the lessons…" }</main> },
        Some(shelf) => match shelf.books.iter().position(|book| book.lesson.id == id) {
            Some(index) => html! { <LessonPage key={id} {shelf} {index} {answers} {verdicts} /> },
            None => {
                let missing = Some(id.to_owned()).filter(|id| !id.is_empty() && !id.starts_with('?'));
                html! { <Contents {shelf} {answers} {verdicts} {missing} is_marking={room().is_marking.get()} /> }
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

    fn answers(&self) -> Rc<Answers> {
        self.notebook.borrow().answers().clone()
    }

    fn refresh(&self) {
        let before = self.answers();
        self.with_notebook(Notebook::refresh);
        if before != self.answers() {
            self.review();
        }
    }

    fn write<T>(&self, change: impl FnOnce(&mut Answers) -> T) -> T {
        self.with_notebook(|notebook| notebook.change(change))
    }

    fn with_notebook<T>(&self, act: impl FnOnce(&mut Notebook<BrowserStorage>) -> T) -> T {
        let result = act(&mut self.notebook.borrow_mut());
        self.guard.replace((!self.notebook.borrow().is_saved()).then(storage::guard));
        self.redraw();
        result
    }

    /// Has each attempt marked that lacks a verdict. This is not done at each key, which would give answers away.
    fn review(&self) {
        let Some(shelf) = self.shelf.borrow().clone() else { return };
        let mut unmarked = Rc::make_mut(&mut self.verdicts.borrow_mut()).review(&shelf, &self.answers());
        let address = window().location().hash().unwrap_or_default();
        unmarked.reverse();
        unmarked.sort_by_key(|attempt| address == format!("{COURSE}/{}", attempt.book.lesson.id));
        self.unmarked.replace(unmarked);
        if !self.is_marking.get() {
            self.mark_next();
        }
    }

    /// One at a time, so that a press of Check never waits for more than one.
    fn mark_next(&self) {
        let next = self.unmarked.borrow_mut().pop();
        self.is_marking.set(next.is_some());
        if let Some(attempt) = next {
            let (book, id) = (attempt.book.clone(), attempt.id.clone());
            self.mark(attempt, move |_| {
                room().secure(&book, &id);
                room().mark_next();
            });
        }
        self.redraw();
    }

    /// Accepts a right answer that was never checked, so that playing with the solved exercise costs nothing.
    fn secure(&self, book: &Book, id: &str) {
        self.refresh();
        let is_at_risk = self.verdicts.borrow().rests_on_draft(book, id, &self.answers());
        if is_at_risk {
            self.write(|answers| answers.entry(&book.lesson.id, id).accept());
        }
    }

    fn mark(&self, attempt: Attempt, then: impl FnOnce(Result<Marked, String>) + 'static) {
        self.marker.ask(&attempt.request(), move |response| {
            let Response::Marked(marked) = response else { return then(Err(marker::failure(response))) };
            Rc::make_mut(&mut room().verdicts.borrow_mut()).record(&Local, &attempt, marked.feedback.passed);
            room().redraw();
            then(Ok(marked));
        });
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
