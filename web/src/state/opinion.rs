//! Clang's own frames and elisions, which stand beside ours.
//!
//! For them Clang must run its own passes, which takes seconds and cannot be interrupted. So a second Clang is asked,
//! once the edits have come to rest, and its answer is dropped after the next edit. The second compiler then matches the remarks with
//! our compilation, and the opinion is forgotten with that compilation.

use super::{ClangStatus, State};
use crate::files::Files;
use crate::protocol::{FunctionKind, Opinion, Request, Translation};
use crate::scene::Part;
use coroscope_driver::{Language, Level};
use std::rc::Rc;

/// All that Clang's remarks depend on.
#[derive(Clone, Debug, PartialEq)]
pub struct Question {
    pub files: Files,
    pub level: Level,
}

#[derive(Clone, Default)]
pub(super) struct Opinions {
    /// Clang's latest answer for each level, since people go back and forth between them.
    answers: [Option<(Files, Rc<Translation>)>; Level::ALL.len()],
    /// Of the latest compilation, once its remarks are matched. There is none within if that failed.
    pub(super) matched: Option<Option<Rc<Opinion>>>,
}

impl State {
    /// None unless it is of the files and the options as they now stand.
    pub fn opinion(&self) -> Option<&Rc<Opinion>> {
        self.opinions.matched.as_ref().filter(|_| self.is_current())?.as_ref()
    }

    /// What the second Clang should be working on.
    pub fn question(&self) -> Option<Question> {
        let is_due = self.wants_opinion() && !self.typing && self.remarks().is_none();
        is_due.then(|| Question { files: self.files().clone(), level: self.options.level })
    }

    pub(super) fn take_remarks(&mut self, Question { files, level }: Question, remarks: Translation) {
        self.opinions.answers[level as usize] = Some((files, Rc::new(remarks)));
    }

    pub(super) fn opinion_request(&self) -> Option<Request> {
        let is_due = |remarks: &&Translation| remarks.ir.is_some() && self.opinions.matched.is_none();
        self.remarks().filter(is_due).filter(|_| self.wants_opinion()).cloned().map(Request::Opinion)
    }

    fn wants_opinion(&self) -> bool {
        let has_frames = || self.summary.functions.iter().any(|function| function.kind == FunctionKind::Coroutine);
        let has_clang = self.language() == Language::Cpp && self.clang.status == ClangStatus::Ready;
        has_clang && self.mode.shows(Part::Explanation) && self.is_current() && has_frames()
    }

    fn remarks(&self) -> Option<&Translation> {
        let (files, remarks) = self.opinions.answers[self.options.level as usize].as_ref()?;
        (files == self.files()).then_some(remarks)
    }
}
