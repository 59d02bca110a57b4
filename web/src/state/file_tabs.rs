//! The open document's files: which of them is in the editor, and adding, renaming and removing them.
//!
//! The compiler names a line by a key, which holds the index of its file (see [`FileLine`]). Marks and breakpoints are
//! such keys, and only the editor counts within one file.

use super::{Action, State};
use crate::files::{Files, SourceFile};
use crate::protocol::FileLine;
use arcstr::ArcStr;
use coroscope_ir::sort::sort_by_rank;
use std::rc::Rc;

/// Each names its file by the path. One that cannot be done changes nothing, and leaves a notice.
#[derive(Clone, Debug, PartialEq)]
pub enum FileAction {
    Show(ArcStr),
    Add(ArcStr),
    Rename {
        from: ArcStr,
        to: ArcStr,
    },
    Remove(ArcStr),
    /// Makes it the source.
    Compile(ArcStr),
}

impl From<FileAction> for Action {
    fn from(action: FileAction) -> Action {
        Action::File(action)
    }
}

impl State {
    pub fn files(&self) -> &Files {
        &self.documents.current().files
    }

    /// The index of the file in the editor.
    pub fn open_index(&self) -> usize {
        self.panes.file.as_ref().and_then(|path| self.files().index_of(path)).unwrap_or_default()
    }

    pub fn open_file(&self) -> &SourceFile {
        &self.files()[self.open_index()]
    }

    pub(super) fn apply_to_files(&mut self, action: &FileAction) {
        let (FileAction::Show(path)
        | FileAction::Add(path)
        | FileAction::Rename { from: path, .. }
        | FileAction::Remove(path)
        | FileAction::Compile(path)) = action;
        let files = self.files().clone();
        let (changed, shown) = match (action, files.index_of(path)) {
            (FileAction::Add(_), _) => (files.with_new(path, ArcStr::new()), path),
            (_, None) => return,
            (FileAction::Show(_), _) => (Ok(files), path),
            (FileAction::Rename { to, .. }, Some(index)) => (files.renamed(index, to), to),
            (FileAction::Remove(_), Some(index)) => (Ok(files.without(index)), path),
            (FileAction::Compile(_), Some(index)) => (Ok(files.with_source(index)), path),
        };
        match changed {
            Ok(files) => self.edit(files),
            Err(objection) => return self.notice = Some(objection.into()),
        }
        if shown != path {
            self.renamed = Some(Rc::new([path.clone(), shown.clone()]));
        }
        self.show_file(self.files().index_of(shown).unwrap_or_default());
    }

    pub(super) fn show_file(&mut self, index: usize) {
        self.panes.file = self.files().get(index).filter(|_| index > 0).map(|file| file.path.to_string());
    }

    /// Goes to the file of the first line, unless the open file has one of them.
    pub(super) fn reveal(&mut self, lines: &[u32]) {
        if let Some(&first) = lines.first().filter(|_| numbers_in(self.open_index(), lines).is_empty()) {
            self.show_file(FileLine::of(first).file);
        }
    }

    /// Replaces a file's breakpoints by those on the lines with these numbers.
    pub(super) fn break_at(&mut self, file: usize, numbers: &[u32]) {
        let lines = &mut self.panes.breakpoints;
        lines.retain(|&line| FileLine::of(line).file != file);
        lines.extend(numbers.iter().map(|&number| FileLine { file, number }.key()));
        sort_by_rank(lines, |&line| line.into());
    }

    /// Keeps each breakpoint with its file, whose index may have changed since the files were `old`.
    pub(super) fn carry_breakpoints(&mut self, old: &Files) {
        let new = self.files().clone();
        let renamed = |index: usize| new.get(index).filter(|it| old.index_of(&it.path).is_none()).map(|_| index);
        let carry = |&line: &u32| {
            let FileLine { file, number } = FileLine::of(line);
            Some(FileLine { file: new.index_of(&old.get(file)?.path).or_else(|| renamed(file))?, number }.key())
        };
        self.panes.breakpoints = self.panes.breakpoints.iter().filter_map(carry).collect();
        sort_by_rank(&mut self.panes.breakpoints, |&line| line.into());
    }
}

/// The numbers of those lines that are in this file.
pub fn numbers_in(file: usize, lines: &[u32]) -> Vec<u32> {
    lines.iter().map(|&line| FileLine::of(line)).filter(|line| line.file == file).map(|line| line.number).collect()
}
