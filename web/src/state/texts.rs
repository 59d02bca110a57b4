//! The learner's texts: the one in the editor, and those that were put aside to make room for another.
//!
//! Picking a text never drops one that was typed. All are saved together, in a format that has a version.

use crate::examples::EXAMPLES;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct Texts {
    current: Rc<str>,
    /// The oldest first.
    drafts: Vec<Rc<str>>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Example(usize),
    Draft(usize),
}

#[derive(Serialize, Deserialize)]
struct Saved {
    text: String,
    drafts: Vec<String>,
}

impl Default for Texts {
    fn default() -> Texts {
        Texts { current: EXAMPLES[0].text.into(), drafts: Vec::new() }
    }
}

impl Texts {
    /// A new format takes a new key, so that neither version of the page writes over what it cannot read.
    pub const STORAGE_KEY: &str = "coroscope.texts.v1";

    pub fn load(json: &str) -> Option<Texts> {
        let saved: Saved = serde_json::from_str(json).ok()?;
        Some(Texts { current: saved.text.into(), drafts: saved.drafts.into_iter().map(Rc::from).collect() })
    }

    pub fn save(&self) -> String {
        let drafts = self.drafts.iter().map(ToString::to_string).collect();
        serde_json::to_string(&Saved { text: self.current.to_string(), drafts }).expect("strings are valid JSON")
    }

    pub fn current(&self) -> &Rc<str> {
        &self.current
    }

    pub fn drafts(&self) -> &[Rc<str>] {
        &self.drafts
    }

    /// The example that the editor holds, if it is untouched.
    pub fn example(&self) -> Option<usize> {
        example_of(&self.current)
    }

    /// Undo brings back a text that was put aside, which is then no draft any more.
    pub(super) fn set(&mut self, text: Rc<str>) {
        self.drafts.retain(|draft| *draft != text);
        self.current = text;
    }

    pub(super) fn pick(&mut self, choice: Choice) {
        let picked = match choice {
            Choice::Example(index) => EXAMPLES.get(index).map(|example| example.text.into()),
            Choice::Draft(index) => self.drafts.get(index).cloned(),
        };
        if let Some(picked) = picked {
            let previous = std::mem::replace(&mut self.current, Rc::clone(&picked));
            self.set(picked);
            self.put_aside(&previous);
        }
    }

    /// Keeps what another window saved, as drafts.
    pub(super) fn adopt(&mut self, theirs: &Texts) {
        theirs.drafts.iter().chain([&theirs.current]).for_each(|text| self.put_aside(text));
    }

    fn put_aside(&mut self, text: &Rc<str>) {
        let known = *text == self.current || example_of(text).is_some() || self.drafts.contains(text);
        if !known && !text.trim().is_empty() {
            self.drafts.push(text.clone());
        }
    }
}

fn example_of(text: &str) -> Option<usize> {
    EXAMPLES.iter().position(|example| example.text == text)
}
