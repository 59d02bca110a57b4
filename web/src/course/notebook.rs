//! The student's answers, kept in the browser at each change.
//!
//! Each change starts from what is stored, so that two tabs add to one notebook and neither writes over the other.
//! If another tab takes away lines that were typed in this one, the typed answer joins the exercise's other versions.

use crate::saving::{Storage, keeps_lines};
use coroscope_course::{Answer, Answers};
use std::collections::BTreeMap;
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
    /// What was last typed in this tab, by the ids of the lesson and the question.
    typed: BTreeMap<(String, String), Answer>,
}

impl<S: Storage> Notebook<S> {
    pub fn open(storage: S) -> Notebook<S> {
        let mut notebook =
            Notebook { storage, answers: Rc::default(), seen: None, is_saved: true, typed: BTreeMap::new() };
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
        self.keep_typed();
    }

    pub fn answer(&mut self, lesson: &str, id: &str, answer: Answer) {
        self.change(|answers| answers.entry(lesson, id).answer = Some(answer.clone()));
        self.typed.insert((lesson.into(), id.into()), answer);
    }

    /// Merges an answer file into the notebook, and gives the number of entries in which they disagreed.
    /// It is refused if `grade` would refuse the result.
    pub fn import(&mut self, theirs: Answers) -> Result<usize, String> {
        self.change(|ours| {
            let mut merged = ours.clone();
            let disagreements = merged.merge(theirs);
            *ours = Answers::read(merged.write().as_bytes())?;
            Ok(disagreements)
        })
    }

    pub fn change<T>(&mut self, change: impl FnOnce(&mut Answers) -> T) -> T {
        self.refresh();
        let result = change(Rc::make_mut(&mut self.answers));
        self.store();
        result
    }

    fn keep_typed(&mut self) {
        let answers = self.answers.clone();
        let is_gone = |(lesson, id): &(String, String), typed: &mut Answer| {
            let mut versions = answers.get(lesson, id).into_iter().flat_map(|entry| entry.versions());
            !versions.any(|version| keeps_lines(typed.text(), version.text()))
        };
        for ((lesson, id), typed) in self.typed.extract_if(.., is_gone).collect::<Vec<_>>() {
            // Without an entry, the student has erased the answers.
            if answers.get(&lesson, &id).is_some() {
                Rc::make_mut(&mut self.answers).entry(&lesson, &id).keep([typed]);
                self.store();
            }
        }
    }

    fn store(&mut self) {
        let text = self.answers.write();
        self.is_saved = self.storage.set(KEY, &text);
        if self.is_saved {
            self.seen = Some(text);
        }
    }
}
