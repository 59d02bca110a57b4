//! What the page knows of Clang, and what it is to do next.
//!
//! Clang gets one program at a time, and always the latest, so however slow it is, no queue builds up.

use super::{Phase, State};
use crate::files::{Files, Pairs};
use crate::protocol::Translation;
use coroscope_driver::Language;
use serde::{Deserialize, Serialize};
use std::rc::Rc;

#[derive(Clone, Default)]
pub struct Clang {
    pub status: ClangStatus,
    /// The latest thing that `js/clang.ts` was told. There is none until some C++ is shown.
    pub order: Option<Rc<ClangOrder>>,
    /// The files that it is working on.
    job: Option<Files>,
    latest: Option<(Files, Rc<Translation>)>,
}

#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum ClangStatus {
    #[default]
    Unknown,
    /// The site was built without it.
    Absent,
    /// It waits for the learner's consent.
    Offered {
        bytes: u32,
    },
    Loading {
        done: u32,
        bytes: u32,
    },
    Failed {
        reason: String,
    },
    Ready,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "kind", rename_all = "kebab-case")]
pub enum ClangOrder {
    /// Loads it afresh if the learner has agreed to that, and else offers it.
    Start,
    Agree,
    /// Takes back the consent, and removes the download.
    Remove,
    Translate {
        files: Pairs,
    },
}

#[derive(Clone, Debug, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum ClangAction {
    #[serde(skip)]
    Order(ClangOrder),
    Status(ClangStatus),
    Translated(Translation),
}

impl State {
    /// Whether the text is C++ of which nothing can be shown yet, so that Clang's pane takes the place of the passes.
    pub fn shows_clang(&self) -> bool {
        let has_passes = self.compiled.as_ref().is_some_and(|input| input.language == Language::Cpp);
        let is_usable = has_passes && self.clang.status == ClangStatus::Ready;
        self.language() == Language::Cpp && !is_usable && self.crash.is_none()
    }

    pub(super) fn awaits_clang(&self) -> bool {
        self.language() == Language::Cpp && self.clang.translation_of(self.files()).is_none()
    }

    pub(super) fn drive_clang(&mut self) {
        if !self.awaits_clang() {
            return;
        }
        if !self.typing {
            self.clang.want(&self.files().clone());
        }
        // A run waits only for a Clang that is on its way.
        let is_lacking =
            matches!(self.clang.status, ClangStatus::Absent | ClangStatus::Offered { .. } | ClangStatus::Failed { .. });
        match self.run.as_ref().map(|run| &run.phase) {
            Some(Phase::Building) if is_lacking => self.update_run(|run| run.phase = Phase::LacksClang),
            Some(Phase::LacksClang) if !is_lacking => self.run = None,
            _ => {}
        }
    }
}

impl Clang {
    pub fn translation_of(&self, files: &Files) -> Option<&Translation> {
        self.latest.as_ref().filter(|(known, _)| known == files).map(|(_, translation)| &**translation)
    }

    pub fn is_translating(&self) -> bool {
        self.job.is_some() && self.status == ClangStatus::Ready
    }

    pub(super) fn apply(&mut self, action: ClangAction) {
        match action {
            ClangAction::Order(order) => *self = Clang { order: Some(Rc::new(order)), ..Clang::default() },
            ClangAction::Status(status) => self.status = status,
            ClangAction::Translated(translation) => {
                self.latest = self.job.take().map(|files| (files, Rc::new(translation)))
            }
        }
    }

    /// Takes the next step towards a translation of these files.
    fn want(&mut self, files: &Files) {
        if self.order.is_none() {
            self.order = Some(Rc::new(ClangOrder::Start));
        } else if self.status == ClangStatus::Ready && self.job.is_none() && self.translation_of(files).is_none() {
            self.job = Some(files.clone());
            self.order = Some(Rc::new(ClangOrder::Translate { files: files.pairs() }));
        }
    }
}
