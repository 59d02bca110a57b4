//! The lessons that the page knows: the site's own, and those that were opened from a file or an address.

use super::protocol::{File, Lesson};
use crate::saving::Storage;
use serde::{Deserialize, Serialize};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::rc::Rc;

pub const KEY: &str = "coroscope.lessons.v1";

#[derive(Debug, PartialEq, Eq)]
pub struct Book {
    pub file: File,
    pub lesson: Lesson,
    /// Whether the reader opened it, and the site does not have it.
    pub is_opened: bool,
    /// A hash of its text, which tells one revision from another.
    pub revision: u64,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Shelf {
    pub books: Vec<Rc<Book>>,
    /// Each file that is no lesson, and why.
    pub rejects: Vec<(String, Vec<String>)>,
}

/// An opened lesson as it is stored, under its id.
#[derive(Serialize, Deserialize)]
struct Stored {
    id: String,
    name: String,
    text: String,
}

impl Shelf {
    pub fn find(&self, id: &str) -> Option<&Rc<Book>> {
        self.books.iter().find(|book| book.lesson.id == id)
    }

    /// Takes over the earlier shelf's books that have not changed, so that their pages stay as they are.
    pub fn reuse(&mut self, earlier: &Shelf) {
        for book in &mut self.books {
            if let Some(same) = earlier.find(&book.lesson.id).filter(|it| **it == *book) {
                *book = same.clone();
            }
        }
    }

    /// An opened lesson takes the place of any other with its id, so that a teacher can try a new draft.
    pub fn add(&mut self, file: File, read: Result<Lesson, Vec<String>>, is_opened: bool) {
        let lesson = match read {
            Ok(lesson) => lesson,
            Err(problems) => return self.rejects.push((file.name, problems)),
        };
        let revision = hash(&file.text);
        match self.books.iter().position(|book| book.lesson.id == lesson.id) {
            Some(index) if is_opened => self.books[index] = Rc::new(Book { file, lesson, is_opened, revision }),
            Some(_) => self.rejects.push((file.name, vec![format!("Another lesson has the id `{}`.", lesson.id)])),
            None => self.books.push(Rc::new(Book { file, lesson, is_opened, revision })),
        }
    }
}

/// The same in each window that runs the same build.
pub(super) fn hash(value: impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

pub fn opened(storage: &impl Storage) -> Vec<File> {
    stored(storage).into_iter().map(|Stored { name, text, .. }| File { name, text }).collect()
}

/// Keeps the file under a lesson's id for the next visit, or forgets the one that has it. Tells whether that worked.
pub fn keep(storage: &impl Storage, id: &str, file: Option<File>) -> bool {
    let mut lessons = stored(storage);
    lessons.retain(|lesson| lesson.id != id);
    lessons.extend(file.map(|File { name, text }| Stored { id: id.into(), name, text }));
    storage.set(KEY, &serde_json::to_string(&lessons).expect("lessons are plain data"))
}

fn stored(storage: &impl Storage) -> Vec<Stored> {
    storage.get(KEY).and_then(|json| serde_json::from_str(&json).ok()).unwrap_or_default()
}
