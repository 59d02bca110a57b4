//! Editing a document, and going from one document to another.
//!
//! While a text is edited, the panes keep its last result until the next has come. When another document is opened, or
//! most of the text is replaced, they are emptied at once, so that no pane shows the result of another program.
//!
//! A scene only visits: the learner's tabs and options stay what is saved, until the learner edits or opens something.

use super::{Action, Choice, Document, DocumentId, Documents, Marks, State};
use crate::examples::{Victim, victim};
use crate::files::{Files, source_of};
use crate::protocol::{Fix, Selection, Tab};
use crate::saving::Work;
use crate::scene::{Mode, Scene, Side};
use arcstr::ArcStr;
use coroscope_driver::{Bug, Language, Options};
use std::rc::Rc;

#[derive(Clone, Debug, PartialEq)]
pub enum DocumentAction {
    /// The editor names the document and the file, since a key may arrive before the editor has learnt of a switch.
    Edit {
        id: DocumentId,
        path: ArcStr,
        text: ArcStr,
    },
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

    /// That of the file in the editor.
    pub fn text(&self) -> &ArcStr {
        &self.open_file().text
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
            DocumentAction::Edit { id, path, text } => {
                match self.documents.get(id).map(|it| it.files.with_text(&path, text)) {
                    Some(files) if id == self.documents.current().id => self.type_in(files),
                    Some(files) => self.documents.edit(id, files),
                    None => {}
                }
            }
            DocumentAction::Rename(id, name) => self.documents.rename(id, &name),
            DocumentAction::Delete(id) => self.change_elsewhere(|documents| documents.delete(id)),
            DocumentAction::Adopt(adopted) => self.change_elsewhere(|documents| *documents = adopted),
            DocumentAction::DismissNews => self.documents.news = None,
        }
    }

    pub(super) fn type_in(&mut self, files: Files) {
        // Only a change is followed by a pause.
        let typing = self.typing || files != *self.files();
        self.edit(files);
        self.typing = typing;
    }

    /// A program in another language becomes a new document, and the one that it was pasted over stays as it was.
    pub(super) fn paste(&mut self, text: ArcStr) {
        match self.documents.current().foreign_language(&text).filter(|_| self.mode == Mode::Sandbox) {
            Some(language) => self.open_program(None, language, Files::one(language, text)),
            None => self.apply(Action::Typed(text)),
        }
    }

    pub(super) fn fix(&mut self, fix: &Fix) {
        let source = source_of(&self.files().pairs());
        let file = source.file_at(fix.span);
        let (mut text, start) = (self.files()[file].text.to_string(), source.file_range(file).start);
        text.replace_range(fix.span.start as usize - start..fix.span.end as usize - start, &fix.replacement);
        self.rewrite(vec![(file, text)]);
    }

    /// Makes one edit on the learner's behalf, which the editor can undo, and shows the first file that it changes.
    pub(super) fn rewrite(&mut self, mut texts: Vec<(usize, String)>) {
        let old = self.files().clone();
        texts.retain(|(file, text)| old[*file].text != *text);
        let new = texts.iter().fold(old.clone(), |files, (file, text)| files.with_text(&old[*file].path, text.into()));
        self.edit(new.clone());
        self.fixed = Some(Rc::new([old, new]));
        texts.first().into_iter().for_each(|&(file, _)| self.show_file(file));
    }

    pub(super) fn pick(&mut self, choice: Choice) {
        if !matches!(choice, Choice::Tab(_)) {
            self.settle();
        }
        self.switch(|documents| documents.pick(choice));
    }

    /// Opens a program as a new document, unless the learner has that document already.
    pub(super) fn open_program(&mut self, name: Option<ArcStr>, language: Language, files: Files) {
        self.settle();
        self.switch(|documents| {
            let is_twin = |it: &&Document| it.language == language && it.files == files && it.is_named(name.as_deref());
            let twin = documents.own().into_iter().find(is_twin).map(|twin| twin.id);
            let id =
                twin.unwrap_or_else(|| documents.add(name.map(|name| documents.free_name(&name)), language, files));
            documents.open(id);
        });
    }

    pub(super) fn demonstrate(&mut self, bug: Bug) {
        let Victim { text, level, function, stage } = victim(bug);
        self.settle();
        self.options = Options { level, bug: Some(bug), ..Options::default() };
        self.switch(|documents| {
            let id = documents.borrow(Language::of(text).unwrap_or(Language::Llvm), text);
            documents.open(id);
        });
        self.selection.function = Some(function.into());
        // The fault may be in an attribute, which only the IR shows.
        self.set_text_tab(Tab::Changes);
        self.go(stage.into());
    }

    pub(super) fn visit(&mut self, language: Language, files: Files, options: Options) {
        (self.home_options, self.options) = (self.work().options, options);
        self.switch(|documents| documents.visit(language, files));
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
        self.pick_attribute(None);
        self.note_new_input();
    }

    /// For each change of the open document's files, which were `old`.
    fn note_edit(&mut self, old: &Files) {
        self.note_new_text();
        self.carry_breakpoints(old);
        if is_rewrite(old, self.files()) {
            self.forget_results();
        }
    }

    /// A lesson's workbench only ever visits, so that it leaves the sandbox's tabs and options alone.
    fn settle(&mut self) {
        if self.mode == Mode::Sandbox {
            self.documents.settle();
        }
    }

    pub(super) fn edit(&mut self, files: Files) {
        let old = self.files().clone();
        if files != old {
            self.documents.edit(self.documents.current().id, files);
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
        let old = self.files().clone();
        self.documents = changed;
        if old != *self.files() {
            self.replacements += 1;
            self.note_edit(&old);
        }
    }

    fn switch(&mut self, change: impl FnOnce(&mut Documents)) {
        let (left, before) = (self.documents.current().id, (self.language(), self.files().clone()));
        change(&mut self.documents);
        if left != self.documents.current().id {
            self.leave(left);
        }
        self.note_new_text();
        self.replacements += 1;
        (self.selection.function, self.run) = (None, None);
        if Tab::opening(before.0) != Tab::opening(self.language()) {
            self.set_text_tab(Tab::opening(self.language()));
        }
        self.panes.opened.clear();
        self.panes.reference &= self.language() == Language::Coro;
        if before != (self.language(), self.files().clone()) || !self.is_current() {
            self.forget_results();
        }
    }

    /// Each document keeps its breakpoints, and opens on its source.
    fn leave(&mut self, left: DocumentId) {
        let parked = &mut self.other_breakpoints;
        let known = parked.iter().position(|(id, _)| *id == self.documents.current().id);
        let breakpoints = known.map(|index| parked.swap_remove(index).1).unwrap_or_default();
        parked.push((left, std::mem::replace(&mut self.panes.breakpoints, breakpoints)));
        self.panes.file = None;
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

/// Whether an edit has replaced more than half of a program, as a paste over all of it does, or has moved its files.
fn is_rewrite(old: &Files, new: &Files) -> bool {
    let (mut whole, mut kept) = (0, 0);
    for (index, old) in old.iter().enumerate() {
        let Some(new) = new.get(index).filter(|new| new.path == old.path) else { return true };
        whole += old.text.len();
        kept += if old == new { old.text.len() } else { bytes_kept(&old.text, &new.text) };
    }
    kept * 2 < whole
}

fn bytes_kept(old: &str, new: &str) -> usize {
    let head = old.bytes().zip(new.bytes()).take_while(|(a, b)| a == b).count();
    let tail = old.bytes().rev().zip(new.bytes().rev()).take_while(|(a, b)| a == b).count();
    (head + tail).min(new.len())
}
