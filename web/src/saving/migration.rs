//! Turns saved work of version 2, which had all texts under one key, into documents.
//!
//! The old key is removed only once all its texts are stored as documents. If an older page that is still open
//! writes the key again, the next load takes in the texts that are new.

use super::{Storage, Store, Work};
use crate::files::Files;
use crate::scene::{OptionsWords, with_literal_passes};
use crate::state::{Choice, DocumentId, Documents, Status, example_of};
use coroscope_driver::Language;
use serde::Deserialize;

const KEY: &str = "coroscope.work.v2";

#[derive(Deserialize)]
struct Saved {
    open: String,
    tabs: Vec<Text>,
    /// The oldest first.
    drafts: Vec<Text>,
    #[serde(default)]
    settings: OptionsWords,
}

#[derive(Deserialize)]
struct Text {
    language: String,
    text: String,
}

/// Stands until the old key is removed.
pub struct Migration {
    /// What the key held.
    found: String,
    documents: Vec<DocumentId>,
}

impl Migration {
    /// Adds the texts of the old key to the work, if the storage has that key.
    pub fn begin(storage: &impl Storage, work: &mut Work) -> Option<Migration> {
        let found = storage.get(KEY)?;
        let documents = take_in(&found, work);
        Some(Migration { found, documents })
    }

    /// Removes the old key, which makes room for the documents that did not fit beside it. If those still do not
    /// all fit, puts the key back, and gives the migration back to be tried after the next change.
    pub fn finish<S: Storage>(self, store: &mut Store<S>, documents: &mut Documents) -> Option<Migration> {
        if store.host.shared.get(KEY).as_ref() != Some(&self.found) {
            return None;
        }
        let is_refused = |documents: &Documents, id| documents.get(id).is_some_and(|it| it.status == Status::Refused);
        let mut waiting = self.documents.clone();
        waiting.retain(|id| is_refused(documents, *id) && !store.records.contains_key(id));

        store.host.shared.remove(KEY);
        waiting.iter().for_each(|&id| store.write(id, documents));
        if !waiting.iter().any(|&id| is_refused(documents, id)) {
            store.retry(documents);
            return None;
        }
        for id in waiting {
            store.forget(id).iter().for_each(|key| store.host.shared.remove(key));
            documents.get_mut(id).into_iter().for_each(|document| document.status = Status::Refused);
        }
        store.host.shared.set(KEY, &self.found);
        Some(self)
    }
}

/// Opens the tabs and the options of the old key, and gives the documents that hold its texts.
fn take_in(json: &str, work: &mut Work) -> Vec<DocumentId> {
    let documents = &mut work.documents;
    let Ok(Saved { open, tabs, drafts, settings }) = serde_json::from_str(json) else {
        return vec![documents.add(Some("Damaged work".into()), Language::Coro, Files::one(Language::Coro, json))];
    };
    let ids: Vec<_> = drafts.iter().chain(&tabs).map(|text| text.add_to(documents)).collect();
    ids[drafts.len()..].iter().for_each(|&tab| documents.open(tab));
    documents.pick(Choice::Tab(Language::named(&open).unwrap_or(Language::Coro)));
    work.options = settings.options().map(with_literal_passes).unwrap_or_default();
    ids
}

impl Text {
    fn add_to(&self, documents: &mut Documents) -> DocumentId {
        let (language, text) = (Language::named(&self.language).unwrap_or(Language::Coro), self.text.as_str());
        let files = Files::one(language, text);
        match documents.holding(language, &files) {
            Some(known) => known.id,
            None if example_of(language, text).is_some() => documents.borrow(language, text),
            None => documents.add(None, language, files),
        }
    }
}
