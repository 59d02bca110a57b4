//! The student's answers, kept in the browser at each change.
//!
//! Each change starts from what is stored, so that two tabs add to one notebook and neither writes over the other.

use crate::saving::Storage;
use coroscope_course::Answers;
use std::rc::Rc;

pub const KEY: &str = "coroscope.answers.v1";

/// Where a stored value that cannot be read is put, before it is written over.
const UNREADABLE_KEY: &str = "coroscope.answers.unreadable";

pub struct Notebook<S> {
    storage: S,
    answers: Rc<Answers>,
    /// What the storage held when it was last read or written.
    seen: Option<String>,
    is_saved: bool,
}

impl<S: Storage> Notebook<S> {
    pub fn open(storage: S) -> Notebook<S> {
        let mut notebook = Notebook { storage, answers: Rc::default(), seen: None, is_saved: true };
        notebook.refresh();
        notebook
    }

    pub fn answers(&self) -> &Rc<Answers> {
        &self.answers
    }

    pub fn is_saved(&self) -> bool {
        self.is_saved
    }

    /// Takes in what another tab has stored.
    pub fn refresh(&mut self) {
        let Some(stored) = self.storage.get(KEY).filter(|stored| Some(stored) != self.seen.as_ref()) else { return };
        match Answers::parse(&stored) {
            Ok(theirs) if self.is_saved => self.answers = Rc::new(theirs),
            Ok(theirs) => _ = Rc::make_mut(&mut self.answers).merge(theirs),
            Err(_) => _ = self.storage.set(UNREADABLE_KEY, &stored),
        }
        self.seen = Some(stored);
    }

    pub fn change<T>(&mut self, change: impl FnOnce(&mut Answers) -> T) -> T {
        self.refresh();
        let result = change(Rc::make_mut(&mut self.answers));
        let text = self.answers.write();
        self.is_saved = self.storage.set(KEY, &text);
        if self.is_saved {
            self.seen = Some(text);
        }
        result
    }
}
