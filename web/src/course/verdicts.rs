//! Which exercises are solved. The rule is that of `coroscope grade`: one of the entry's attempts passes the lesson as
//! it now stands. That an answer was accepted once proves nothing, since the lesson or the compiler may have changed.
//!
//! Marking a whole course takes seconds, so verdicts are cached. A verdict holds for one answer, one revision of the
//! lesson and one build of the site.

use super::protocol::{Answer, Block, Request};
use super::shelf::{Book, Shelf, hash};
use crate::saving::Storage;
use coroscope_course::Answers;
use std::collections::BTreeMap;
use std::rc::Rc;

const KEY: &str = "coroscope.verdicts";

#[derive(Clone)]
pub struct Verdicts {
    build: u64,
    /// Whether an attempt passes, by the hash of all that this depends on.
    known: BTreeMap<u64, bool>,
}

/// An answer to the exercise or prediction of this id.
pub struct Attempt {
    pub book: Rc<Book>,
    pub id: String,
    pub answer: Answer,
}

impl Verdicts {
    pub fn open(storage: &impl Storage, build: &str) -> Verdicts {
        let known = storage.get(KEY).and_then(|json| serde_json::from_str(&json).ok());
        Verdicts { build: hash(build), known: known.unwrap_or_default() }
    }

    /// The attempt that earns an exercise's points.
    pub fn solution<'a>(&self, book: &Book, id: &str, answers: &'a Answers) -> Option<&'a Answer> {
        let passes = |answer: &&Answer| self.known.get(&self.key(book, id, answer)) == Some(&true);
        answers.get(&book.lesson.id, id)?.attempts().find(passes)
    }

    /// The answer as it now stands, if an exercise's points rest on it, so that the next key would lose them.
    pub fn at_risk(&self, book: &Book, id: &str, answers: &Answers) -> Option<Answer> {
        let (entry, solution) = answers.get(&book.lesson.id, id).zip(self.solution(book, id, answers))?;
        (entry.answer.as_ref() == Some(solution) && entry.accepted != entry.answer).then(|| solution.clone())
    }

    /// How many of a lesson's predictions are answered and its exercises solved, and how many it has of both.
    pub fn progress(&self, book: &Book, answers: &Answers) -> (usize, usize) {
        let is_done = |block: &Block| match block {
            Block::Prediction(it) => Some(answers.get(&book.lesson.id, &it.id).is_some_and(|it| it.accepted.is_some())),
            Block::Exercise(it) => Some(self.solution(book, &it.id, answers).is_some()),
            _ => None,
        };
        let questions = book.lesson.blocks.iter().filter_map(is_done);
        questions.fold((0, 0), |(done, all), is_done| (done + usize::from(is_done), all + 1))
    }

    /// Gives the attempts that lack a verdict, and forgets the verdicts of what is no attempt any more.
    pub fn review(&mut self, shelf: &Shelf, answers: &Answers) -> Vec<Attempt> {
        let (earlier, mut unmarked) = (std::mem::take(&mut self.known), Vec::new());
        for (book, exercise) in shelf.books.iter().flat_map(|book| book.lesson.exercises().map(move |it| (book, it))) {
            let id = &exercise.id;
            for answer in answers.get(&book.lesson.id, id).into_iter().flat_map(|entry| entry.attempts()) {
                let key = self.key(book, id, answer);
                match earlier.get(&key) {
                    Some(&passes) => _ = self.known.insert(key, passes),
                    None => unmarked.push(Attempt { book: book.clone(), id: id.clone(), answer: answer.clone() }),
                }
            }
        }
        unmarked
    }

    /// If the storage is full, the next visit marks the attempt again.
    pub fn record(&mut self, storage: &impl Storage, Attempt { book, id, answer }: &Attempt, passes: bool) {
        self.known.insert(self.key(book, id, answer), passes);
        storage.set(KEY, &serde_json::to_string(&self.known).expect("verdicts are plain data"));
    }

    fn key(&self, book: &Book, id: &str, answer: &Answer) -> u64 {
        hash((self.build, book.revision, id, answer))
    }
}

impl Attempt {
    pub fn request(&self) -> Request {
        Request::Mark(self.book.file.clone(), self.id.clone(), self.answer.clone())
    }
}
