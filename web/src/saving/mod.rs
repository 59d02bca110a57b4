//! The learner's documents in the browser's storage, which other windows write to as well.
//!
//! Each document has one key for all its files. So two windows meet only in a document that both have changed, and a document
//! that is too large keeps no other from being saved. A window reads a key before it writes to it or removes it.
//!
//! | This window has | Another window has | Then |
//! |---|---|---|
//! | Nothing unsaved | Changed the document | This window follows. If lines that were typed here are gone, a copy keeps them |
//! | Nothing unsaved | Deleted it | This window follows |
//! | An unsaved change | Changed it | This window's version becomes a copy, under a new key |
//! | An unsaved change | Deleted it | It is saved again |
//! | Deleted it | Changed it | It stays, with the change |

mod format;
mod migration;

use crate::files::{Files, SourceFile};
use crate::state::{Document, DocumentId, Documents, Status};
use arcstr::ArcStr;
use coroscope_driver::Options;
use format::{DOCUMENT_PREFIX, PLACE_KEY, Place, Stored};
use migration::Migration;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Work {
    pub documents: Documents,
    pub options: Options,
}

pub trait Storage {
    fn keys(&self) -> Vec<String>;
    fn get(&self, key: &str) -> Option<String>;
    /// False if the storage is full or forbidden. The key then holds what it held.
    fn set(&self, key: &str, value: &str) -> bool;
    fn remove(&self, key: &str);
}

/// All that a store needs of its window.
pub struct Host<S> {
    /// What all windows share.
    pub shared: S,
    /// What only this window sees, and finds again after a reload.
    pub private: S,
    /// Gives the milliseconds since 1970.
    pub clock: fn() -> u64,
    /// A random number, which keeps the keys of this window's new documents apart from those of other windows.
    pub seed: u64,
}

/// One window's dealings with the storage.
pub struct Store<S> {
    host: Host<S>,
    records: BTreeMap<DocumentId, Record>,
    keys_made: u64,
    /// The JSON of the tabs and the options, as this window last had them.
    place: String,
    migration: Option<Migration>,
}

/// What this window knows of a document's key.
struct Record {
    key: String,
    /// What it last read or wrote there, by which it tells another window's changes from its own.
    json: String,
    /// The files as they were last typed in this window. The private storage has them too, under the same key, since a
    /// window may be reloaded before it hears what another has done.
    typed: Option<Files>,
}

impl<S: Storage> Store<S> {
    pub fn open(host: Host<S>) -> (Store<S>, Work) {
        let mut store = Store { host, records: BTreeMap::new(), keys_made: 0, place: String::new(), migration: None };
        let mut work = Work::default();
        store.read_new(&mut work.documents);
        let place = store.host.private.get(PLACE_KEY).or_else(|| store.host.shared.get(PLACE_KEY));
        if let Some(place) = place.and_then(|json| serde_json::from_str::<Place>(&json).ok()) {
            place.restore(&mut work, |key| store.id_of(key));
        }
        store.place = store.place_of(&work);
        store.host.private.set(PLACE_KEY, &store.place);
        for id in ids(&work.documents, Status::Saved) {
            store.keep_typed(id, &mut work.documents);
        }
        store.migration = Migration::begin(&store.host.shared, &mut work);
        store.save(&mut work);
        (store, work)
    }

    /// Stores what has changed in this window. Each of the learner's documents is then either saved or refused.
    pub fn save(&mut self, work: &mut Work) {
        let (documents, bytes) = (&mut work.documents, self.bytes());
        for id in ids(documents, Status::Deleted) {
            self.remove(id, documents);
        }
        documents.forget_deleted();
        for id in ids(documents, Status::Changed) {
            documents.get_mut(id).into_iter().for_each(|document| document.time = (self.host.clock)());
            self.write(id, documents);
        }
        if self.bytes() < bytes {
            self.retry(documents);
        }
        self.migration = self.migration.take().and_then(|migration| migration.finish(self, documents));

        let place = self.place_of(work);
        if place != self.place {
            self.host.private.set(PLACE_KEY, &place);
            self.host.shared.set(PLACE_KEY, &place);
            self.place = place;
        }
    }

    /// Takes in what other windows have stored.
    pub fn refresh(&mut self, work: &mut Work) {
        for id in ids(&work.documents, Status::Saved) {
            self.follow(id, &mut work.documents);
        }
        self.read_new(&mut work.documents);
        self.retry(&mut work.documents);
        self.save(work);
    }

    /// For when there may be room again.
    fn retry(&mut self, documents: &mut Documents) {
        for id in ids(documents, Status::Refused) {
            self.write(id, documents);
        }
    }

    fn write(&mut self, id: DocumentId, documents: &mut Documents) {
        self.avoid_conflict(id, documents);
        let Some(document) = documents.get_mut(id) else { return };
        let known = self.records.get(&id).map(|record| record.key.clone());
        let (key, json) = (known.unwrap_or_else(|| self.new_key()), Stored::write(document));
        document.status = if self.host.shared.set(&key, &json) { Status::Saved } else { Status::Refused };
        if document.status == Status::Saved {
            if !self.host.private.set(&key, &json) {
                self.host.private.remove(&key);
            }
            self.records.insert(id, Record { key, json, typed: Some(document.files.clone()) });
        }
    }

    /// If another window has changed the document too, that window's version keeps the key. The version in this
    /// window stays open with its undo history, and will get a new key.
    fn avoid_conflict(&mut self, id: DocumentId, documents: &mut Documents) {
        let (Some(json), Some(ours)) = (self.changed_elsewhere(id), documents.get_mut(id)) else { return };
        let theirs = Stored::read(&json);
        if ours.files == theirs.files {
            return;
        }
        let title = ours.title();
        ours.name = Some(name_of_copy(ours));
        let news = format!("Another window changed “{title}” too. This window's version is now “{}”.", ours.title());
        documents.news = Some(news.into());
        self.forget(id);
        self.read_new(documents);
    }

    fn remove(&mut self, id: DocumentId, documents: &mut Documents) {
        let is_changed = self.changed_elsewhere(id).is_some();
        let Some(key) = self.forget(id) else { return };
        if is_changed {
            documents.news = Some("The document was not deleted, since another window has just changed it.".into());
            self.read_new(documents);
        } else {
            self.host.shared.remove(&key);
        }
    }

    /// Brings a document without unsaved changes up to date.
    fn follow(&mut self, id: DocumentId, documents: &mut Documents) {
        let (Some(record), Some(document)) = (self.records.get_mut(&id), documents.get_mut(id)) else { return };
        let Some(json) = self.host.shared.get(&record.key) else {
            let news = format!("“{}” was deleted in another window.", document.title());
            if documents.current().id == id {
                documents.news = Some(news.into());
            }
            self.forget(id);
            return documents.delete(id);
        };
        if json != record.json {
            Stored::read(&json).update(document);
            record.json = json;
            self.keep_typed(id, documents);
        }
    }

    /// Makes a copy of what was typed in this window, if another window has taken lines of it away.
    fn keep_typed(&mut self, id: DocumentId, documents: &mut Documents) {
        let (Some(record), Some(document)) = (self.records.get_mut(&id), documents.get(id)) else { return };
        let Some(files) = record.typed.take_if(|typed| !keeps_files(typed, &document.files)) else { return };
        let ours = Document { files, ..document.clone() };
        self.host.private.remove(&record.key);
        // The other window's text may be a conflicting version, which has a copy already.
        self.read_new(documents);
        if documents.holding(ours.language, &ours.files).is_none() {
            let name = name_of_copy(&ours);
            let news = format!("Another window changed “{}”. What you typed here is now “{name}”.", ours.title());
            documents.add(Some(name), ours.language, ours.files);
            documents.news = Some(news.into());
        }
    }

    /// Adds the stored documents that this window does not know yet.
    fn read_new(&mut self, documents: &mut Documents) {
        let mut keys = self.host.shared.keys();
        keys.retain(|key| key.starts_with(DOCUMENT_PREFIX) && self.id_of(key).is_none());
        keys.sort();
        for key in keys {
            let Some(json) = self.host.shared.get(&key) else { continue };
            let stored = Stored::read(&json);
            let id = documents.add(None, stored.language, stored.files.clone());
            documents.get_mut(id).into_iter().for_each(|document| stored.update(document));
            let typed = self.host.private.get(&key).map(|json| Stored::read(&json).files);
            self.records.insert(id, Record { key, json, typed });
        }
    }

    /// Parts a document from its key, and gives the key.
    fn forget(&mut self, id: DocumentId) -> Option<String> {
        let Record { key, .. } = self.records.remove(&id)?;
        self.host.private.remove(&key);
        Some(key)
    }

    /// What the document's key holds, if another window has written to it.
    fn changed_elsewhere(&self, id: DocumentId) -> Option<String> {
        let record = self.records.get(&id)?;
        self.host.shared.get(&record.key).filter(|json| *json != record.json)
    }

    fn id_of(&self, key: &str) -> Option<DocumentId> {
        self.records.iter().find(|(_, record)| record.key == key).map(|(&id, _)| id)
    }

    fn new_key(&mut self) -> String {
        self.keys_made += 1;
        format!("{DOCUMENT_PREFIX}{:x}-{}", self.host.seed, self.keys_made)
    }

    fn place_of(&self, work: &Work) -> String {
        let place = Place::of(work, |id| self.records.get(&id).map(|record| record.key.as_str()));
        serde_json::to_string(&place).expect("a place is plain data")
    }

    /// How much room the documents take.
    fn bytes(&self) -> usize {
        self.records.values().map(|record| record.json.len()).sum()
    }
}

/// Whether the lines of each old file are still in that file, or in one that has a new name.
fn keeps_files(old: &Files, new: &Files) -> bool {
    let keeps = |old: &SourceFile, new: &SourceFile| old.text == new.text || keeps_lines(&old.text, &new.text);
    old.iter().all(|file| match new.index_of(&file.path) {
        Some(index) => keeps(file, &new[index]),
        None => new.iter().any(|other| keeps(file, other)),
    })
}

/// Whether each line of `old` is still in `new`, perhaps with additions, and in the same order.
pub(crate) fn keeps_lines(old: &str, new: &str) -> bool {
    let mut rest = new.lines();
    old.lines().filter(|line| !line.trim().is_empty()).all(|line| rest.any(|it| it.contains(line)))
}

fn name_of_copy(document: &Document) -> ArcStr {
    format!("{} (copy)", document.title()).into()
}

fn ids(documents: &Documents, status: Status) -> Vec<DocumentId> {
    documents.with_status(status).map(|document| document.id).collect()
}
