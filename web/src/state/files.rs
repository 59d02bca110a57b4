//! Files that are opened, and files that are made to be downloaded.

use super::{Action, Side, State};
use crate::files::{Files, Pairs, is_source, with_editor_line_ends};
use crate::protocol::{Outcome, Request, StageId, Stop};
use coroscope_driver::Language;
use coroscope_ir::diag::count;
use coroscope_ir::sort::sort_by_rank;
use std::rc::Rc;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Export {
    Source,
    /// The whole module, once the pass in sight is done.
    Ir,
    /// The whole program as C++, once it is lowered.
    Cpp,
    Wasm,
}

#[derive(Debug, PartialEq)]
pub struct File {
    pub name: String,
    pub bytes: Vec<u8>,
}

const STEM: &str = "program";

impl State {
    pub(super) fn take_file(&mut self, name: &str, text: &str) {
        let language = Language::of_file(name, text).unwrap_or(self.language());
        self.open_program(Some(name.into()), language, Files::one(language, with_editor_line_ends(text)));
    }

    /// They become one document, unless they are headers that the open one lacks.
    pub(super) fn take_files(&mut self, folder: Option<String>, mut pairs: Pairs, left_out: String) {
        // The headers come before the sources that are not compiled.
        sort_by_rank(&mut pairs, |(path, _)| is_source(path).into());
        let (files, mut objections) = Files::gather(&pairs);
        let mut sentences = Vec::new();
        if let (None, [(name, text)]) = (&files, &pairs[..]) {
            // Nothing includes an only file, so it does not need its name.
            objections.clear();
            self.open_program(Some(name.into()), Language::Cpp, Files::one(Language::Cpp, with_editor_line_ends(text)));
        } else if let Some(files) = files {
            if let Some(joined) = self.joined_by(&files).filter(|_| folder.is_none()) {
                let first = self.files().len();
                self.edit(joined);
                self.show_file(first);
            } else {
                let files = files.with_likeliest_source();
                let (source, sources) =
                    (files.source().path.clone(), files.iter().filter(|it| is_source(&it.path)).count());
                self.open_program(Some(folder.map_or_else(|| source.clone(), Into::into)), Language::Cpp, files);
                let only = || {
                    format!("Only one of the {sources} sources is compiled: {source}. To pick another, open its tab.")
                };
                sentences.extend((sources > 1).then(only));
            }
        }
        sentences.extend((!left_out.is_empty()).then_some(left_out));
        if let Some(first) = objections.first() {
            sentences.push(format!("A bad name kept {} out: {first}", count(objections.len() as u64, "file")));
        }
        self.notice = (!sentences.is_empty()).then(|| sentences.join(" ").into());
    }

    /// The open document's files with these, if all are new headers and it includes one.
    fn joined_by(&self, headers: &Files) -> Option<Files> {
        let own = self.files();
        let is_wanted =
            headers.iter().any(|header| own.include(header.name())) && !headers.iter().any(|it| is_source(&it.path));
        let own = Some(own.clone()).filter(|_| is_wanted && self.language() == Language::Cpp)?;
        headers.iter().try_fold(own, |files, header| files.with_new(&header.path, header.text.clone()).ok())
    }

    /// Whether the Code view of the last stage is a whole C++ program. It is for Coro that reaches WebAssembly.
    pub fn has_cpp(&self) -> bool {
        let last = self.view.as_ref().filter(|_| !self.is_blank()).and_then(|view| view.rail.last());
        self.language() == Language::Coro && last.is_some_and(|it| matches!(it.outcome, Outcome::Bytes(_)))
    }

    pub(super) fn export(&mut self, export: Export) {
        if export == Export::Source {
            let (name, bytes) = self.files().packed(self.language());
            self.exported = Some(Rc::new(File { name, bytes }));
        } else if self.shows_clang() {
            self.notice = Some("There is nothing to download until Clang has compiled the program.".into());
        } else {
            (self.exporting, self.typing, self.crash) = (Some(export), false, None);
        }
    }

    pub(super) fn export_request(&self) -> Option<Request> {
        self.exporting.map(|export| match export {
            Export::Wasm => Request::Wasm,
            Export::Cpp => Request::Cpp,
            _ => Request::Ir(self.selection.stop.stage),
        })
    }

    pub(super) fn refuse_module(&mut self) {
        self.exporting = None;
        self.notice = Some(format!("There is no {STEM}.wasm: a WebAssembly module cannot start threads.").into());
    }

    pub(super) fn receive_file(&mut self, request: &Request, bytes: Option<Vec<u8>>) {
        self.exporting = None;
        let name = match *request {
            Request::Ir(StageId::Mlir(pass)) => format!("{STEM}.{}.mlir", pass.name()),
            Request::Ir(stage) => format!("{STEM}.{}.ll", Stop::from(stage)).replace(':', "-"),
            Request::Cpp => format!("{STEM}.cpp"),
            _ => format!("{STEM}.wasm"),
        };
        match bytes {
            Some(bytes) => self.exported = Some(Rc::new(File { name, bytes })),
            None => {
                self.notice = Some(format!("There is no {name} to download: Diagnostics says why.").into());
                self.apply(Action::ShowSide(Side::Diagnostics));
            }
        }
    }
}
