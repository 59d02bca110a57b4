//! Turns saved work of versions 1 and 2, which had all texts under one key, into documents.
//!
//! The old keys are removed only once all their texts are stored as documents. If an older page that is still open
//! writes its key again, the next load takes in the texts that are new.

use super::{Storage, Store, Work};
use crate::scene::SettingsWords;
use crate::settings::Language;
use crate::state::{Choice, DocumentId, Documents, Status, example_of};
use miniz_oxide::{MZ_ADLER32_INIT, mz_adler32_oxide};
use serde::Deserialize;

/// The pages of version 2 showed the texts of version 1, but copied them only at the learner's first change.
const KEYS: [&str; 2] = ["coroscope.texts.v1", "coroscope.work.v2"];

/// Version 1 is the first three fields.
#[derive(Deserialize)]
struct Saved {
    open: String,
    tabs: Vec<Text>,
    /// The oldest first.
    drafts: Vec<Text>,
    #[serde(default)]
    settings: SettingsWords,
    /// The checksum of the work of version 1 that it has taken in.
    migrated: Option<u32>,
}

#[derive(Deserialize)]
struct Text {
    language: String,
    text: String,
}

/// Stands until the old keys are removed.
pub struct Migration {
    /// What each of [`KEYS`] held.
    found: [Option<String>; 2],
    documents: Vec<DocumentId>,
}

impl Migration {
    /// Adds the texts of the old keys to the work, if there is an old key.
    pub fn begin(storage: &impl Storage, work: &mut Work) -> Option<Migration> {
        let found = KEYS.map(|key| storage.get(key));
        let [first, second] = found.each_ref().map(Option::as_deref);
        first.or(second)?;
        let migrated = second.and_then(|json| serde_json::from_str::<Saved>(json).ok()?.migrated);
        let first = first.filter(|json| migrated != Some(mz_adler32_oxide(MZ_ADLER32_INIT, json.as_bytes())));
        let documents = first.into_iter().chain(second).flat_map(|json| take_in(json, work)).collect();
        Some(Migration { found, documents })
    }

    /// Removes the old keys, which makes room for the documents that did not fit beside them. If those still do not
    /// all fit, puts the keys back, and gives the migration back to be tried after the next change.
    pub fn finish<S: Storage>(self, store: &mut Store<S>, documents: &mut Documents) -> Option<Migration> {
        if KEYS.map(|key| store.host.shared.get(key)) != self.found {
            return None;
        }
        let is_refused = |documents: &Documents, id| documents.get(id).is_some_and(|it| it.status == Status::Refused);
        let mut waiting = self.documents.clone();
        waiting.retain(|id| is_refused(documents, *id) && !store.records.contains_key(id));

        KEYS.iter().for_each(|key| store.host.shared.remove(key));
        waiting.iter().for_each(|&id| store.write(id, documents));
        if !waiting.iter().any(|&id| is_refused(documents, id)) {
            store.retry(documents);
            return None;
        }
        for id in waiting {
            store.forget(id).iter().for_each(|key| store.host.shared.remove(key));
            documents.get_mut(id).into_iter().for_each(|document| document.status = Status::Refused);
        }
        for (key, json) in KEYS.iter().zip(&self.found) {
            json.iter().for_each(|json| _ = store.host.shared.set(key, json));
        }
        Some(self)
    }
}

/// Opens the tabs and the settings of an old key, and gives the documents that hold its texts.
fn take_in(json: &str, work: &mut Work) -> Vec<DocumentId> {
    let documents = &mut work.documents;
    let Ok(Saved { open, tabs, drafts, settings, .. }) = serde_json::from_str(json) else {
        return vec![documents.add(Some("Damaged work".into()), Language::Coro, json.into())];
    };
    let ids: Vec<_> = drafts.iter().chain(&tabs).map(|text| text.add_to(documents)).collect();
    ids[drafts.len()..].iter().for_each(|&tab| documents.open(tab));
    documents.pick(Choice::Tab(Language::named(&open).unwrap_or(Language::Coro)));
    work.settings = settings.settings().unwrap_or_default();
    ids
}

impl Text {
    fn add_to(&self, documents: &mut Documents) -> DocumentId {
        let (language, text) = (Language::named(&self.language).unwrap_or(Language::Coro), self.text.as_str());
        match documents.holding(language, text) {
            Some(known) => known.id,
            None if example_of(language, text).is_some() => documents.borrow(language, text.into()),
            None => documents.add(None, language, text.into()),
        }
    }
}
