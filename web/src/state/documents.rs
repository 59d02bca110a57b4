//! The learner's documents, and which of them each language's tab shows.
//!
//! An edit changes the files of one document. Opening an example, a file, a link or another document changes no text
//! at all, and only [`Documents::delete`] takes a document away.

use crate::examples::EXAMPLES;
use crate::files::Files;
use arcstr::ArcStr;
use coroscope_driver::Language;
use std::collections::BTreeSet;

/// How many characters of a text's first line may stand for its name.
const NAME_LENGTH: usize = 40;

/// Names a document for as long as the page is open. The editor keeps an undo history for each of its files.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct DocumentId(pub u32);

#[derive(Clone, Debug, PartialEq)]
pub struct Document {
    pub id: DocumentId,
    /// Its file's or folder's name, or one that the learner gave. Without one, it goes by its first line.
    pub name: Option<ArcStr>,
    pub language: Language,
    pub files: Files,
    /// When it was last changed, in milliseconds since 1970. The store sets this.
    pub time: u64,
    pub status: Status,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// An example or a link's program, which is neither listed nor saved until it is edited.
    Borrowed,
    /// The store has yet to see the change.
    Changed,
    Saved,
    /// The browser would not store it, so it is only in this window.
    Refused,
    /// The store has yet to remove it.
    Deleted,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Documents {
    all: Vec<Document>,
    /// The id of the next new document.
    next: u32,
    tabs: Tabs,
    /// The learner's own tabs, while a scene's program is visiting.
    home: Option<Tabs>,
    /// The tab of the latest visitor.
    guest_tab: Language,
    /// What another window has done to them, until the learner dismisses it.
    pub news: Option<ArcStr>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tabs {
    pub open: Language,
    /// In the order of [`Language::ALL`].
    pub shown: [DocumentId; Language::ALL.len()],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Choice {
    Tab(Language),
    Example(usize),
    Document(DocumentId),
    /// An empty document in the open tab's language.
    New,
}

impl Document {
    /// That of the file which is compiled.
    pub fn text(&self) -> &ArcStr {
        &self.files.source().text
    }

    pub fn title(&self) -> String {
        if let Some(name) = &self.name {
            return name.to_string();
        }
        let mut lines = self.text().lines().map(|line| line.trim_start_matches([';', '/', ' ', '\t']));
        let first = lines.find(|line| !line.is_empty() && !line.starts_with("#include"));
        first.unwrap_or("Untitled").chars().take(NAME_LENGTH).collect::<String>().trim_end().into()
    }

    /// The example that it is, if it is an untouched one.
    pub fn example(&self) -> Option<usize> {
        example_of(self.language, self.text()).filter(|_| self.status == Status::Borrowed && self.files.len() == 1)
    }

    /// The language of the text that a paste would make, if the paste would make it a program in another language.
    pub fn foreign_language(&self, pasted: &str) -> Option<Language> {
        Language::of(pasted).filter(|&it| it != self.language && Some(it) != Language::of(self.text()))
    }

    /// Whether it has this name, perhaps with a number that tells it from a namesake.
    pub(super) fn is_named(&self, name: Option<&str>) -> bool {
        let (Some(own), Some(name)) = (&self.name, name) else { return self.name.as_deref() == name };
        let number = || own.strip_prefix(name)?.strip_prefix(" (")?.strip_suffix(')')?.parse::<u32>().ok();
        own == name || number().is_some()
    }

    fn is_own(&self) -> bool {
        !matches!(self.status, Status::Borrowed | Status::Deleted)
    }
}

impl Default for Documents {
    fn default() -> Documents {
        let tabs = Tabs { open: EXAMPLES[0].language, shown: [DocumentId(0); _] };
        let mut documents = Documents { all: Vec::new(), next: 0, tabs, home: None, guest_tab: tabs.open, news: None };
        documents.tabs.shown = Language::ALL.map(|language| documents.first_example(language));
        documents
    }
}

impl Documents {
    pub fn current(&self) -> &Document {
        self.get(self.tabs.shown[self.tabs.open as usize]).expect("a tab shows a document that exists")
    }

    pub fn get(&self, id: DocumentId) -> Option<&Document> {
        self.all.iter().find(|document| document.id == id)
    }

    /// The learner's own, the latest first.
    pub fn own(&self) -> Vec<&Document> {
        let mut own: Vec<_> = self.all.iter().filter(|document| document.is_own()).collect();
        own.sort_by_key(|document| std::cmp::Reverse((document.time, document.id)));
        own
    }

    /// The learner's own, the latest first, each with a title that no other has.
    pub fn titled(&self) -> Vec<(&Document, String)> {
        let mut titled: Vec<_> = self.own().into_iter().map(|document| (document, document.title())).collect();
        let mut taken: BTreeSet<String> = titled.iter().map(|(_, title)| title.clone()).collect();
        // By id, so that an edit, which moves a document up the list, does not renumber it.
        let mut by_id: Vec<_> = titled.iter_mut().collect();
        by_id.sort_by_key(|(document, title)| (title.clone(), document.id));
        for namesakes in by_id.chunk_by_mut(|a, b| a.1 == b.1) {
            let free: Vec<_> =
                numbered(&namesakes[0].1).filter(|it| !taken.contains(it)).take(namesakes.len() - 1).collect();
            taken.extend(free.iter().cloned());
            namesakes[1..].iter_mut().zip(free).for_each(|(entry, title)| entry.1 = title);
        }
        titled
    }

    /// This name, with a number if a document has it already.
    pub(super) fn free_name(&self, name: &str) -> ArcStr {
        let taken: BTreeSet<String> = self.titled().into_iter().map(|(_, title)| title).collect();
        let mut names = std::iter::once(name.to_owned()).chain(numbered(name));
        names.find(|it| !taken.contains(it)).expect("there are more numbers than documents").into()
    }

    pub fn with_status(&self, status: Status) -> impl Iterator<Item = &Document> {
        self.all.iter().filter(move |document| document.status == status)
    }

    /// The learner's own document with just these files.
    pub fn holding(&self, language: Language, files: &Files) -> Option<&Document> {
        self.all.iter().find(|it| it.is_own() && it.language == language && it.files == *files)
    }

    pub fn is_visiting(&self) -> bool {
        self.home.is_some()
    }

    /// The tab that shows the visiting program. The learner may be looking at another.
    pub fn guest_tab(&self) -> Option<Language> {
        self.home.map(|_| self.guest_tab)
    }

    /// The tabs as they are without the visitor.
    pub fn home(&self) -> Tabs {
        self.home.unwrap_or(self.tabs)
    }

    pub(crate) fn get_mut(&mut self, id: DocumentId) -> Option<&mut Document> {
        self.all.iter_mut().find(|document| document.id == id)
    }

    pub(crate) fn add(&mut self, name: Option<ArcStr>, language: Language, files: Files) -> DocumentId {
        self.insert(name, language, files, Status::Changed)
    }

    /// For a program that comes with coroscope.
    pub(crate) fn borrow(&mut self, language: Language, text: &str) -> DocumentId {
        self.borrow_files(language, Files::one(language, text))
    }

    fn borrow_files(&mut self, language: Language, files: Files) -> DocumentId {
        let known = self.with_status(Status::Borrowed).find(|it| it.language == language && it.files == files);
        known.map(|it| it.id).unwrap_or_else(|| self.insert(None, language, files, Status::Borrowed))
    }

    /// Shows a document in its language's tab, and opens that tab.
    pub(crate) fn open(&mut self, id: DocumentId) {
        if let Some(language) = self.get(id).filter(|it| it.status != Status::Deleted).map(|it| it.language) {
            (self.tabs.open, self.tabs.shown[language as usize]) = (language, id);
        }
    }

    pub(crate) fn pick(&mut self, choice: Choice) {
        let id = match choice {
            Choice::Tab(language) => self.tabs.shown[language as usize],
            Choice::Example(index) => self.borrow(EXAMPLES[index].language, EXAMPLES[index].text),
            Choice::Document(id) => id,
            Choice::New => self.add(None, self.tabs.open, Files::one(self.tabs.open, "")),
        };
        self.open(id);
    }

    pub(super) fn edit(&mut self, id: DocumentId, files: Files) {
        if let Some(document) = self.get_mut(id).filter(|document| document.files != files) {
            (document.files, document.status) = (files, Status::Changed);
        }
    }

    /// With a blank name, the document goes by its first line again.
    pub(super) fn rename(&mut self, id: DocumentId, name: &str) {
        if let Some(document) = self.get_mut(id).filter(|document| document.is_own()) {
            let name = Some(name.trim()).filter(|name| !name.is_empty());
            (document.name, document.status) = (name.map(ArcStr::from), Status::Changed);
        }
    }

    /// A tab that showed it goes back to its first example.
    pub(crate) fn delete(&mut self, id: DocumentId) {
        let Some(document) = self.get_mut(id).filter(|document| document.is_own()) else { return };
        document.status = Status::Deleted;
        let language = document.language;
        let example = self.first_example(language);
        for tabs in std::iter::once(&mut self.tabs).chain(&mut self.home) {
            if tabs.shown[language as usize] == id {
                tabs.shown[language as usize] = example;
            }
        }
    }

    /// For the store, once it has dealt with the deleted documents.
    pub(crate) fn forget_deleted(&mut self) {
        self.all.retain(|document| document.status != Status::Deleted);
    }

    /// Shows a scene's program in place of the learner's tabs, until [`Documents::come_back`].
    pub(super) fn visit(&mut self, language: Language, files: Files) {
        self.come_back();
        (self.home, self.guest_tab) = (Some(self.tabs), language);
        let guest = self.borrow_files(language, files);
        self.open(guest);
    }

    pub(super) fn come_back(&mut self) {
        self.tabs = self.home.take().unwrap_or(self.tabs);
    }

    /// Ends a visit where it stands. The link leaves the address then, so its program becomes a document.
    pub(super) fn settle(&mut self) {
        if self.home.take().is_none() {
            return;
        }
        for (tab, id) in self.tabs.shown.into_iter().enumerate() {
            let is_guest = |it: &&Document| it.status == Status::Borrowed && it.example().is_none();
            let Some(guest) = self.get(id).filter(is_guest) else { continue };
            match self.holding(guest.language, &guest.files).map(|twin| twin.id) {
                Some(twin) => self.tabs.shown[tab] = twin,
                None => self.get_mut(id).into_iter().for_each(|guest| guest.status = Status::Changed),
            }
        }
    }

    fn first_example(&mut self, language: Language) -> DocumentId {
        let example = EXAMPLES.iter().find(|example| example.language == language);
        self.borrow(language, example.map_or("", |example| example.text))
    }

    fn insert(&mut self, name: Option<ArcStr>, language: Language, files: Files, status: Status) -> DocumentId {
        let id = DocumentId(self.next);
        self.next += 1;
        self.all.push(Document { id, name, language, files, time: 0, status });
        id
    }
}

fn numbered(name: &str) -> impl Iterator<Item = String> {
    (2_u32..).map(move |number| format!("{name} ({number})"))
}

pub(crate) fn example_of(language: Language, text: &str) -> Option<usize> {
    EXAMPLES.iter().position(|example| example.language == language && example.text == text)
}
