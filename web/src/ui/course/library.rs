//! How lessons come onto the shelf and leave it, in this window or in another.

use super::{Room, marker, once, room};
use crate::course::protocol::{File, Request, Response};
use crate::course::shelf::{self, Shelf};
use crate::ui::app::COURSE;
use crate::ui::glue;
use crate::ui::hooks::window;
use crate::ui::storage::BrowserStorage::Local;
use std::collections::BTreeMap;
use std::rc::Rc;

/// The files that the shelf is made of.
#[derive(Default)]
pub struct Library {
    /// There are none until they have been fetched.
    of_site: Option<Vec<File>>,
    /// The stored lessons that the shelf shows.
    stored: Vec<File>,
    /// The opened lessons that the browser would not store, by their ids.
    unkept: BTreeMap<String, File>,
    /// How many new shelves the marker is still to read.
    readings: usize,
}

impl Library {
    /// Stores a lesson that is being put on the shelf, and tells whether that worked.
    fn keep(&mut self, id: &str, file: &File) -> bool {
        let is_up_to_date = self.stored == shelf::opened(&Local);
        let is_kept = shelf::keep(&Local, id, Some(file.clone()));
        if is_up_to_date {
            self.stored = shelf::opened(&Local);
        }
        self.unkept.remove(id);
        self.unkept.extend((!is_kept).then(|| (id.into(), file.clone())));
        is_kept
    }
}

impl Room {
    /// Reads the site's lessons, and those that were opened before.
    pub(super) fn load(&self) {
        // The marker loads while the lessons do.
        self.marker.ask(&Request::Read(Vec::new()), |_| {});
        glue::fetch_course(&once(|fetched: Result<Vec<File>, String>| {
            let files = fetched.unwrap_or_else(|why| {
                room().tell(Some(("The lessons could not be loaded.", why)));
                Vec::new()
            });
            room().library.borrow_mut().of_site = Some(files);
            room().shelve();
        }));
    }

    /// Brings the shelf up to date, if another window has opened, revised or removed a lesson.
    pub(super) fn follow_lessons(&self) {
        let library = self.library.borrow();
        let is_behind = library.readings == 0 && library.stored != shelf::opened(&Local);
        drop(library);
        if is_behind {
            self.shelve();
        }
    }

    fn shelve(&self) {
        let (mut library, stored) = (self.library.borrow_mut(), shelf::opened(&Local));
        let Some(mut files) = library.of_site.clone() else { return };
        let of_site = files.len();
        files.extend(stored.iter().chain(library.unkept.values()).cloned());
        library.readings += 1;
        drop(library);
        self.marker.ask(&Request::Read(files.clone()), move |response| {
            let (room, mut shelf) = (room(), Shelf::default());
            match response {
                Response::Read(lessons) => {
                    let read = files.into_iter().zip(lessons).enumerate();
                    read.for_each(|(index, (file, lesson))| shelf.add(file, lesson, index >= of_site));
                    room.replace_shelf(shelf);
                }
                other => {
                    room.shelf.borrow_mut().get_or_insert_default();
                    room.tell(Some(("The lessons could not be read.", marker::failure(other))));
                }
            }
            room.library.borrow_mut().stored = stored;
            room.library.borrow_mut().readings -= 1;
            room.follow_lessons();
        });
    }

    /// Tells the reader if that changes the lesson in sight.
    fn replace_shelf(&self, mut shelf: Shelf) {
        let earlier = self.shelf.take().unwrap_or_default();
        shelf.reuse(&earlier);
        let address = window().location().hash().unwrap_or_default();
        let id = address.strip_prefix(COURSE).unwrap_or_default().trim_matches('/');
        let news = match (earlier.find(id), shelf.find(id)) {
            (Some(old), Some(new)) if old.revision != new.revision => Some("Another window has changed this lesson."),
            (Some(old), None) if old.is_opened => Some("Another window has removed this lesson."),
            _ => None,
        };
        self.shelf.replace(Some(Rc::new(shelf)));
        match news {
            Some(headline) => self.tell(Some((headline, "Your answers are kept.".into()))),
            None => self.redraw(),
        }
    }

    pub(super) fn fetch(&self, address: &str) {
        self.tell(Some(("Fetching the lesson…", String::new())));
        glue::fetch_lesson(address, &once(|fetched| room().open(fetched)));
    }

    /// Puts a lesson on the shelf and goes to it, or else says what is wrong with it.
    pub(super) fn open(&self, fetched: Result<File, String>) {
        let file = match fetched {
            Ok(file) => file,
            Err(why) => return self.tell(Some(("The lesson was not opened.", why))),
        };
        self.marker.ask(&Request::Read(vec![file.clone()]), move |response| {
            let Response::Read(mut lessons) = response else { return room().open(Err(marker::failure(response))) };
            let Some(read) = lessons.pop() else { return };
            let id = read.as_ref().ok().map(|lesson| lesson.id.clone());
            let is_kept = id.iter().all(|id| room().library.borrow_mut().keep(id, &file));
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

    pub(super) fn close(&self, id: &str) {
        shelf::keep(&Local, id, None);
        self.library.borrow_mut().unkept.remove(id);
        self.shelve();
    }
}
