//! Editing a document, and going from one document to another.
//!
//! While a text is edited, the panes keep its last result until the next has come. When another document is opened, or
//! most of the text is replaced, they are emptied at once, so that no pane shows the result of another program.
//!
//! A scene only visits: the learner's tabs and options stay what is saved, until the learner edits or opens something.

use super::{Action, Choice, Document, DocumentId, Documents, Marks, State};
use crate::examples::{Victim, victim};
use crate::protocol::{Fix, Selection, Tab};
use crate::saving::Work;
use crate::scene::{Mode, Scene, Side};
use arcstr::ArcStr;
use coroscope_driver::{Bug, Language, Options};

#[derive(Clone, Debug, PartialEq)]
pub enum DocumentAction {
    /// The editor names the document, since a key may arrive before the editor has learnt of a switch.
    Edit(DocumentId, ArcStr),
    Rename(DocumentId, String),
    Delete(DocumentId),
    /// The documents as the store has left them, with what other windows have done.
    Adopt(Documents),
    DismissNews,
}

impl From<DocumentAction> for Action {
    fn from(action: DocumentAction) -> Action {
        Action::Document(action)
    }
}

impl State {
    pub fn opening(Work { mut documents, options }: Work, mode: Mode, scene: Option<Scene>) -> State {
        // A lesson's workbench may have left its last scene in the tabs.
        documents.come_back();
        let mut state = State { documents, options, mode, ..State::default() };
        state.set_text_tab(Tab::opening(state.language()));
        state.after(Action::Show(scene.map(Box::new)))
    }

    pub fn text(&self) -> &ArcStr {
        &self.documents.current().text
    }

    pub fn language(&self) -> Language {
        self.documents.current().language
    }

    pub fn is_visiting(&self) -> bool {
        self.documents.is_visiting()
    }

    /// What is to be saved.
    pub fn work(&self) -> Work {
        let options = if self.is_visiting() { self.home_options.clone() } else { self.options.clone() };
        Work { documents: self.documents.clone(), options }
    }

    pub(super) fn apply_to_documents(&mut self, action: DocumentAction) {
        match action {
            DocumentAction::Edit(id, text) if id == self.documents.current().id => self.type_in(text),
            DocumentAction::Edit(id, text) => self.documents.edit(id, text),
            DocumentAction::Rename(id, name) => self.documents.rename(id, &name),
            DocumentAction::Delete(id) => self.change_elsewhere(|documents| documents.delete(id)),
            DocumentAction::Adopt(adopted) => self.change_elsewhere(|documents| *documents = adopted),
            DocumentAction::DismissNews => self.documents.news = None,
        }
    }

    pub(super) fn type_in(&mut self, text: ArcStr) {
        // Only a change is followed by a pause.
        let typing = self.typing || text != *self.text();
        self.edit(text);
        self.typing = typing;
    }

    /// A program in another language becomes a new document, and the one that it was pasted over stays as it was.
    pub(super) fn paste(&mut self, text: ArcStr) {
        match self.documents.current().foreign_language(&text).filter(|_| self.mode == Mode::Sandbox) {
            Some(language) => self.open_text(None, language, text),
            None => self.type_in(text),
        }
    }

    pub(super) fn fix(&mut self, fix: &Fix) {
        let mut text = self.text().to_string();
        text.replace_range(fix.span.range(), &fix.replacement);
        self.rewrite(text);
    }

    /// Makes one edit on the learner's behalf, which the editor can undo.
    pub(super) fn rewrite(&mut self, text: String) {
        self.edit(text.into());
        self.fixes += 1;
    }

    pub(super) fn pick(&mut self, choice: Choice) {
        if !matches!(choice, Choice::Tab(_)) {
            self.settle();
        }
        self.switch(|documents| documents.pick(choice));
    }

    /// Opens a text as a new document, unless the learner has that document already.
    pub(super) fn open_text(&mut self, name: Option<ArcStr>, language: Language, text: ArcStr) {
        self.settle();
        self.switch(|documents| {
            let is_twin = |it: &&Document| it.language == language && it.text == text && it.is_named(name.as_deref());
            let twin = documents.own().into_iter().find(is_twin).map(|twin| twin.id);
            let id = twin.unwrap_or_else(|| documents.add(name.map(|name| documents.free_name(&name)), language, text));
            documents.open(id);
        });
    }

    pub(super) fn demonstrate(&mut self, bug: Bug) {
        let Victim { text, level, function, stage } = victim(bug);
        self.settle();
        self.options = Options { level, bug: Some(bug), ..Options::default() };
        self.switch(|documents| {
            let id = documents.borrow(Language::of(text).unwrap_or(Language::Llvm), text.into());
            documents.open(id);
        });
        self.selection.function = Some(function.into());
        // The fault may be in an attribute, which only the IR shows.
        self.set_text_tab(Tab::Changes);
        self.go(stage.into());
    }

    pub(super) fn visit(&mut self, language: Language, text: ArcStr, options: Options) {
        (self.home_options, self.options) = (self.work().options, options);
        self.switch(|documents| documents.visit(language, text));
    }

    pub(super) fn come_back(&mut self) {
        if self.is_visiting() {
            self.switch(Documents::come_back);
            (self.options, self.selection) = (self.home_options.clone(), Selection::default());
            self.set_text_tab(Tab::opening(self.language()));
        }
    }

    /// For each change of what is to be compiled.
    pub(super) fn note_new_input(&mut self) {
        self.set_marks(Marks::default());
        (self.crash, self.typing) = (None, false);
    }

    fn note_new_text(&mut self) {
        self.debugger.close();
        (self.arrival, self.notice) = (None, None);
        self.note_new_input();
    }

    /// For each change of the open document's text, which was `old`.
    fn note_edit(&mut self, old: &str) {
        self.note_new_text();
        if is_rewrite(old, self.text()) {
            self.forget_results();
        }
    }

    /// A lesson's workbench only ever visits, so that it leaves the sandbox's tabs and options alone.
    fn settle(&mut self) {
        if self.mode == Mode::Sandbox {
            self.documents.settle();
        }
    }

    fn edit(&mut self, text: ArcStr) {
        let old = self.text().clone();
        if text != old {
            self.documents.edit(self.documents.current().id, text);
            self.settle();
            self.note_edit(&old);
        }
    }

    /// Makes a change that may happen to concern the open document.
    fn change_elsewhere(&mut self, change: impl FnOnce(&mut Documents)) {
        let mut changed = self.documents.clone();
        change(&mut changed);
        if changed.current().id != self.documents.current().id {
            return self.switch(|documents| *documents = changed);
        }
        let old = self.text().clone();
        self.documents = changed;
        if old != *self.text() {
            self.replacements += 1;
            self.note_edit(&old);
        }
    }

    fn switch(&mut self, change: impl FnOnce(&mut Documents)) {
        let before = (self.language(), self.text().clone());
        change(&mut self.documents);
        self.note_new_text();
        self.replacements += 1;
        (self.selection.function, self.run) = (None, None);
        if Tab::opening(before.0) != Tab::opening(self.language()) {
            self.set_text_tab(Tab::opening(self.language()));
        }
        self.panes.opened.clear();
        self.panes.reference &= self.language() == Language::Coro;
        if before != (self.language(), self.text().clone()) || !self.is_current() {
            self.forget_results();
        }
    }

    /// Empties every pane. The answer that the compiler is working on is no longer wanted either.
    fn forget_results(&mut self) {
        if self.errors() > 0 && self.panes.side == Side::Diagnostics {
            self.panes.side = Side::Story;
        }
        (self.summary, self.compiled, self.withheld) = Default::default();
        (self.view, self.viewed, self.comparison, self.panes.explaining, self.exporting, self.run) = Default::default();
        self.forget_compilation(None);
        self.debugger.snapshot = None;
        self.debugger.note_compiled();
        self.is_asked_in_vain = self.asked.is_some();
    }
}

/// Whether an edit has replaced more than half of a text, as a paste over all of it does.
fn is_rewrite(old: &str, new: &str) -> bool {
    let head = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let tail = old.bytes().rev().zip(new.bytes().rev()).take_while(|(a, b)| a == b).count();
    (head + tail).min(new.len()) * 2 < old.len()
}
