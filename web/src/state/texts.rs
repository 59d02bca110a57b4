//! The learner's texts: one in each language's tab, and those that were put aside to make room for another.
//!
//! Picking a text never drops one that was typed. All are saved together, in a format that has a version.

use crate::examples::EXAMPLES;
use crate::settings::Language;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub struct Texts {
    open: Language,
    /// In the order of [`Language::ALL`].
    tabs: [Rc<str>; Language::ALL.len()],
    /// The oldest first.
    drafts: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub language: Language,
    pub text: Rc<str>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Tab(Language),
    Example(usize),
    Draft(usize),
}

#[derive(Serialize, Deserialize)]
struct Saved {
    open: Language,
    tabs: Vec<SavedText>,
    drafts: Vec<SavedText>,
}

#[derive(Serialize, Deserialize)]
struct SavedText {
    language: Language,
    text: String,
}

impl Default for Texts {
    fn default() -> Texts {
        let first = |language| EXAMPLES.iter().find(|it| it.language == language).map_or("", |it| it.text).into();
        Texts { open: EXAMPLES[0].language, tabs: Language::ALL.map(first), drafts: Vec::new() }
    }
}

impl Texts {
    /// A new format takes a new key, so that neither version of the page writes over what it cannot read.
    pub const STORAGE_KEY: &str = "coroscope.texts.v1";

    pub fn load(json: &str) -> Option<Texts> {
        let Saved { open, tabs, drafts } = serde_json::from_str(json).ok()?;
        let drafts = drafts.into_iter().map(|SavedText { language, text }| Text { language, text: text.into() });
        let mut texts = Texts { open, drafts: drafts.collect(), ..Texts::default() };
        tabs.into_iter().for_each(|tab| texts.tabs[tab.language as usize] = tab.text.into());
        Some(texts)
    }

    pub fn save(&self) -> String {
        let saved = |Text { language, text }| SavedText { language, text: text.to_string() };
        let (tabs, drafts) = (self.tabs().map(saved).collect(), self.drafts.iter().cloned().map(saved).collect());
        serde_json::to_string(&Saved { open: self.open, tabs, drafts }).expect("strings are valid JSON")
    }

    pub fn language(&self) -> Language {
        self.open
    }

    pub fn current(&self) -> &Rc<str> {
        &self.tabs[self.open as usize]
    }

    pub fn tabs(&self) -> impl Iterator<Item = Text> {
        Language::ALL.into_iter().zip(self.tabs.clone()).map(|(language, text)| Text { language, text })
    }

    pub fn drafts(&self) -> &[Text] {
        &self.drafts
    }

    /// The example that the editor holds, if it is untouched.
    pub fn example(&self) -> Option<usize> {
        example_of(self.open, self.current())
    }

    /// Whether anything here is the learner's own.
    pub fn has_own(&self) -> bool {
        !self.drafts.is_empty() || self.tabs().any(|tab| example_of(tab.language, &tab.text).is_none())
    }

    /// Undo brings back a text that was put aside, which is then no draft any more.
    pub(super) fn set(&mut self, text: Rc<str>) {
        self.drafts.retain(|draft| draft.language != self.open || draft.text != text);
        self.tabs[self.open as usize] = text;
    }

    pub(super) fn pick(&mut self, choice: Choice) {
        let picked = match choice {
            Choice::Tab(language) => self.tabs().nth(language as usize),
            Choice::Example(index) => {
                EXAMPLES.get(index).map(|it| Text { language: it.language, text: it.text.into() })
            }
            Choice::Draft(index) => self.drafts.get(index).cloned(),
        };
        picked.into_iter().for_each(|picked| self.show(picked));
    }

    /// Opens a text in its language's tab, and puts aside what was there.
    pub(super) fn show(&mut self, Text { language, text }: Text) {
        self.open = language;
        let previous = self.current().clone();
        self.set(text);
        self.put_aside(Text { language, text: previous });
    }

    /// Keeps what another window saved, as drafts.
    pub(super) fn adopt(&mut self, theirs: &Texts) {
        theirs.drafts.iter().cloned().chain(theirs.tabs()).for_each(|text| self.put_aside(text));
    }

    fn put_aside(&mut self, draft: Text) {
        let known = self.tabs().any(|tab| tab == draft) || self.drafts.contains(&draft);
        if !known && example_of(draft.language, &draft.text).is_none() && !draft.text.trim().is_empty() {
            self.drafts.push(draft);
        }
    }
}

fn example_of(language: Language, text: &str) -> Option<usize> {
    EXAMPLES.iter().position(|example| example.language == language && example.text == text)
}
