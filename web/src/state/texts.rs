//! The learner's texts: one in each language's tab, and those that were put aside to make room for another.
//!
//! Picking a text never drops one that was typed.
//!
//! Every render compares texts. An `ArcStr` knows its clone by address, where an `Rc<str>` would read both to the end.

use crate::examples::EXAMPLES;
use crate::saving::Elsewhere;
use crate::settings::Language;
use arcstr::ArcStr;

#[derive(Clone, Debug, PartialEq)]
pub struct Texts {
    open: Language,
    /// In the order of [`Language::ALL`].
    tabs: [ArcStr; Language::ALL.len()],
    /// The oldest first.
    drafts: Vec<Text>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Text {
    pub language: Language,
    pub text: ArcStr,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Tab(Language),
    Example(usize),
    Draft(usize),
}

impl Text {
    /// With the line ends that the editor would give it.
    pub fn new(language: Language, text: &str) -> Text {
        Text { language, text: text.replace("\r\n", "\n").replace('\r', "\n").into() }
    }
}

impl Default for Texts {
    fn default() -> Texts {
        let first = |language| EXAMPLES.iter().find(|it| it.language == language).map_or("", |it| it.text).into();
        Texts { open: EXAMPLES[0].language, tabs: Language::ALL.map(first), drafts: Vec::new() }
    }
}

impl Texts {
    pub fn restore(open: Option<Language>, tabs: Vec<Text>, drafts: Vec<Text>) -> Texts {
        let mut texts = Texts { drafts, ..Texts::default() };
        texts.open = open.unwrap_or(texts.open);
        tabs.into_iter().for_each(|tab| texts.tabs[tab.language as usize] = tab.text);
        texts
    }

    pub fn language(&self) -> Language {
        self.open
    }

    pub fn current(&self) -> &ArcStr {
        &self.tabs[self.open as usize]
    }

    pub fn tabs(&self) -> impl Iterator<Item = Text> {
        Language::ALL.into_iter().zip(self.tabs.clone()).map(|(language, text)| Text { language, text })
    }

    pub fn drafts(&self) -> &[Text] {
        &self.drafts
    }

    pub fn all(&self) -> impl Iterator<Item = Text> {
        self.drafts.iter().cloned().chain(self.tabs())
    }

    pub fn holds(&self, text: &Text) -> bool {
        self.all().any(|held| held == *text)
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
    pub(super) fn set(&mut self, text: ArcStr) {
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

    /// Keeps another window's texts as drafts, each in its latest form. The tabs are this window's own.
    pub fn adopt(&mut self, Elsewhere { added, dropped }: &Elsewhere) {
        self.drafts.retain(|draft| !dropped.contains(draft));
        added.iter().cloned().for_each(|text| self.put_aside(text));
    }

    fn put_aside(&mut self, draft: Text) {
        if !self.holds(&draft) && example_of(draft.language, &draft.text).is_none() && !draft.text.trim().is_empty() {
            self.drafts.push(draft);
        }
    }
}

fn example_of(language: Language, text: &str) -> Option<usize> {
    EXAMPLES.iter().position(|example| example.language == language && example.text == text)
}
