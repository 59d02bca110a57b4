//! Version 3 of saved work, as JSON. A later format takes new keys, so that no page writes over what it cannot read.

use super::Work;
use crate::examples::{EXAMPLES, victim};
use crate::files::{Files, Pairs};
use crate::scene::OptionsWords;
use crate::state::{Choice, Document, DocumentId, Documents, Status};
use coroscope_driver::{Bug, Language};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// The rest of the key is the document's id among all windows.
pub const DOCUMENT_PREFIX: &str = "coroscope.document.v3.";
pub const PLACE_KEY: &str = "coroscope.place.v3";

#[derive(Serialize, Deserialize)]
struct Words {
    #[serde(skip_serializing_if = "Option::is_none")]
    name: Option<String>,
    language: String,
    time: u64,
    /// Of the file that is compiled, as is the path.
    text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    path: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    others: Pairs,
}

/// A document as the storage has it.
pub struct Stored {
    name: Option<String>,
    pub language: Language,
    time: u64,
    pub files: Files,
}

/// Where the learner was. It holds no text, so nothing is lost when windows write over each other's.
#[derive(Serialize, Deserialize)]
pub struct Place {
    open: String,
    /// By the name of their language.
    tabs: BTreeMap<String, Shown>,
    settings: OptionsWords,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Shown {
    /// By its id.
    Document(String),
    /// By its title.
    Example(String),
    /// The program that the bug of this name breaks.
    Replay(String),
}

impl Stored {
    pub fn write(Document { name, language, time, files, .. }: &Document) -> String {
        let (name, (path, text, others)) = (name.as_deref().map(String::from), files.parts(*language));
        let words = Words { name, language: language.name().into(), time: *time, text, path, others };
        serde_json::to_string(&words).expect("a document is plain data")
    }

    /// What cannot be read is shown as it is, so that its owner can still dig the text out.
    pub fn read(json: &str) -> Stored {
        let whole = |Words { name, language, time, text, path, others }| {
            let language = Language::named(&language).unwrap_or(Language::Coro);
            Some(Stored { name, language, time, files: Files::from_parts(language, path, text, others).ok()? })
        };
        serde_json::from_str(json).ok().and_then(whole).unwrap_or_else(|| Stored {
            name: Some("Damaged document".into()),
            language: Language::Coro,
            time: 0,
            files: Files::one(Language::Coro, json),
        })
    }

    /// Makes a document say what is stored. Its language never changes.
    pub fn update(&self, document: &mut Document) {
        (document.name, document.files) = (self.name.as_deref().map(Into::into), self.files.clone());
        (document.time, document.status) = (self.time, Status::Saved);
    }
}

impl Place {
    pub fn of<'a>(Work { documents, options }: &Work, key_of: impl Fn(DocumentId) -> Option<&'a str>) -> Place {
        let tab = |id| {
            let document = documents.get(id)?;
            let shown = match (key_of(id), document.example()) {
                (Some(key), _) => Shown::Document(key.strip_prefix(DOCUMENT_PREFIX)?.into()),
                (None, Some(index)) => Shown::Example(EXAMPLES[index].title.into()),
                _ => Shown::Replay(Bug::ALL.iter().find(|&&bug| document.text() == victim(bug).text)?.name().into()),
            };
            Some((document.language.name().into(), shown))
        };
        let home = documents.home();
        let tabs = home.shown.into_iter().filter_map(tab).collect();
        Place { open: home.open.name().into(), tabs, settings: OptionsWords::of(options) }
    }

    /// A tab whose document is gone keeps its first example.
    pub fn restore(self, work: &mut Work, id_of: impl Fn(&str) -> Option<DocumentId>) {
        let find = |documents: &mut Documents, language: &str, shown: &Shown| {
            let text = match shown {
                Shown::Document(id) => return id_of(&format!("{DOCUMENT_PREFIX}{id}")),
                Shown::Example(title) => EXAMPLES.iter().find(|example| example.title == title)?.text,
                Shown::Replay(name) => victim(*Bug::ALL.iter().find(|bug| bug.name() == name)?).text,
            };
            Some(documents.borrow(Language::named(language)?, text))
        };
        for (language, shown) in &self.tabs {
            if let Some(id) = find(&mut work.documents, language, shown) {
                work.documents.open(id);
            }
        }
        work.documents.pick(Choice::Tab(Language::named(&self.open).unwrap_or(Language::Coro)));
        work.options = self.settings.options().unwrap_or_default();
    }
}
