//! Files that are opened, and files that are made to be downloaded.

use super::{Action, Side, State, with_editor_line_ends};
use crate::protocol::{Outcome, Request, StageId, Stop};
use coroscope_driver::Language;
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
    pub(super) fn open_file(&mut self, name: &str, text: &str) {
        let language = Language::of_file(name, text).unwrap_or(self.language());
        self.open_text(Some(name.into()), language, with_editor_line_ends(text));
    }

    /// Whether the Code view of the last stage is a whole C++ program. It is for Coro that reaches WebAssembly.
    pub fn has_cpp(&self) -> bool {
        let last = self.view.as_ref().filter(|_| !self.is_blank()).and_then(|view| view.rail.last());
        self.language() == Language::Coro && last.is_some_and(|it| matches!(it.outcome, Outcome::Bytes(_)))
    }

    pub(super) fn export(&mut self, export: Export) {
        if export == Export::Source {
            let name = format!("{STEM}.{}", self.language().extensions()[0]);
            self.exported = Some(Rc::new(File { name, bytes: self.text().as_bytes().into() }));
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
