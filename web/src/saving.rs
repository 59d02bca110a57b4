//! The learner's work in the browser's storage, which other windows write to as well, some of them older pages.
//!
//! A new format takes a new key, so that no page writes over what it cannot read. The old key is still watched, since
//! an older page may be open. Whatever another window has written is taken in before it is written over.

use crate::scene::SettingsWords;
use crate::settings::{Language, Settings};
use crate::state::{Text, Texts};
use serde::{Deserialize, Serialize};

const KEY: &str = "coroscope.work.v2";
const KEY_OF_VERSION_1: &str = "coroscope.texts.v1";

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Work {
    pub texts: Texts,
    pub settings: Settings,
}

pub trait Storage {
    fn get(&self, key: &str) -> Option<String>;
    /// False if the storage is full or forbidden.
    fn set(&self, key: &str, value: &str) -> bool;
    fn remove(&self, key: &str);
}

/// One window's dealings with the storage.
pub struct Store<S> {
    storage: S,
    /// What this window last read or wrote, by which it tells another's changes from its own.
    known: Texts,
    /// The drafts that it took from other windows. Only these go again when those windows move on.
    borrowed: Vec<Text>,
}

/// What another window has done since this one last looked.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Elsewhere {
    pub added: Vec<Text>,
    pub dropped: Vec<Text>,
}

pub struct Outcome {
    pub written: bool,
    pub elsewhere: Elsewhere,
}

/// Version 1 is the first three fields.
#[derive(Default, Serialize, Deserialize)]
struct Saved {
    open: String,
    tabs: Vec<SavedText>,
    drafts: Vec<SavedText>,
    #[serde(default)]
    settings: SettingsWords,
    /// The checksum of what has been taken in from the old key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    migrated: Option<u32>,
}

#[derive(Serialize, Deserialize)]
struct SavedText {
    language: String,
    text: String,
}

/// Both keys, as they now stand.
#[derive(Default)]
struct Stored {
    work: Option<Work>,
    /// Texts in languages that a newer page has added. They are passed on untouched.
    foreign: Vec<SavedText>,
    migrated: Option<u32>,
}

impl<S: Storage> Store<S> {
    /// Writes nothing.
    pub fn open(storage: S) -> (Store<S>, Work) {
        let mut store = Store { storage, known: Texts::default(), borrowed: Vec::new() };
        let work = store.read().work.unwrap_or_default();
        store.known = work.texts.clone();
        (store, work)
    }

    pub fn save(&mut self, work: &Work) -> Outcome {
        let Stored { work: theirs, foreign, migrated } = self.read();
        let theirs = theirs.as_ref().map_or(&self.known, |theirs| &theirs.texts);
        let elsewhere = Elsewhere {
            added: theirs.all().filter(|text| !self.known.holds(text)).collect(),
            dropped: self.borrowed.extract_if(.., |text| !theirs.holds(text)).collect(),
        };
        self.borrowed.extend(elsewhere.added.iter().cloned());
        // A draft that has been opened here is this window's own.
        self.borrowed.retain(|text| work.texts.tabs().all(|tab| tab != *text));
        let mut texts = work.texts.clone();
        texts.adopt(&elsewhere);
        self.known = theirs.clone();

        let saved = Saved {
            open: texts.language().name().into(),
            tabs: texts.tabs().map(SavedText::of).collect(),
            drafts: texts.drafts().iter().cloned().map(SavedText::of).chain(foreign).collect(),
            settings: SettingsWords::of(work.settings),
            migrated,
        };
        let written = self.write(&serde_json::to_string(&saved).expect("strings are valid JSON"));
        if written {
            self.known = texts;
        }
        Outcome { written, elsewhere }
    }

    /// The old key is left for the older pages of this origin, unless there is no room for both.
    fn write(&self, json: &str) -> bool {
        if self.storage.set(KEY, json) {
            return true;
        }
        let Some(old) = self.storage.get(KEY_OF_VERSION_1) else { return false };
        self.storage.remove(KEY_OF_VERSION_1);
        let written = self.storage.set(KEY, json);
        if !written {
            self.storage.set(KEY_OF_VERSION_1, &old);
        }
        written
    }

    fn read(&self) -> Stored {
        let mut stored: Stored = self.storage.get(KEY).map(|json| Saved::parse(json).into()).unwrap_or_default();
        let Some(json) = self.storage.get(KEY_OF_VERSION_1) else { return stored };
        let checksum = Some(miniz_oxide::mz_adler32_oxide(miniz_oxide::MZ_ADLER32_INIT, json.as_bytes()));
        if checksum != stored.migrated {
            let old = Stored::from(Saved::parse(json)).work.unwrap_or_default();
            let work = stored.work.get_or_insert_with(|| old.clone());
            work.texts.adopt(&Elsewhere { added: old.texts.all().collect(), dropped: Vec::new() });
            stored.migrated = checksum;
        }
        stored
    }
}

impl Saved {
    /// What cannot be read becomes a draft, from which its owner can still dig the text.
    fn parse(json: String) -> Saved {
        serde_json::from_str(&json).unwrap_or_else(|_| Saved {
            drafts: vec![SavedText { language: Language::Coro.name().into(), text: json }],
            ..Saved::default()
        })
    }
}

impl From<Saved> for Stored {
    fn from(Saved { open, tabs, drafts, settings, migrated }: Saved) -> Stored {
        let mut foreign = Vec::new();
        let mut known = |texts: Vec<SavedText>| -> Vec<Text> {
            let read = |saved: SavedText| match Language::named(&saved.language) {
                Some(language) => Some(Text { language, text: saved.text.into() }),
                None => {
                    foreign.push(saved);
                    None
                }
            };
            texts.into_iter().filter_map(read).collect()
        };
        let texts = Texts::restore(Language::named(&open), known(tabs), known(drafts));
        Stored { work: Some(Work { texts, settings: settings.settings().unwrap_or_default() }), foreign, migrated }
    }
}

impl SavedText {
    fn of(Text { language, text }: Text) -> SavedText {
        SavedText { language: language.name().into(), text: text.to_string() }
    }
}
