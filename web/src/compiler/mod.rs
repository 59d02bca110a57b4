//! The compiler's side of the [`protocol`](crate::protocol): it keeps the latest compilation, and turns the parts
//! of it that are asked for into plain data.

mod check;
mod compilation;
mod frame;
mod history;
mod listing;
mod places;
mod story;
mod view;

use crate::protocol::{Request, Response};
use compilation::Compilation;
use std::rc::Rc;

#[derive(Default)]
pub struct Session {
    latest: Option<Rc<Compilation>>,
    /// What the running program was built from. The text may have changed since.
    running: Option<Rc<Compilation>>,
}

impl Session {
    pub fn answer(&mut self, request: &Request) -> Response {
        match request {
            Request::Compile { text, language, settings } => {
                let compilation = self.latest.insert(Rc::new(Compilation::of(text, *language, *settings)));
                Response::Compiled(compilation.summary())
            }
            Request::View(selection) => {
                Response::View(self.latest.as_ref().and_then(|latest| view::view(latest, selection)).map(Box::new))
            }
            Request::Check(ran) => {
                Response::Checked(self.latest.as_ref().and_then(|latest| check::check(latest, ran.as_ref())))
            }
            Request::Explain(code) => Response::Explained(*code, code.explanation()),
            Request::Program => {
                self.running.clone_from(&self.latest);
                Response::Program(self.running.as_ref().and_then(|running| Some(running.wasm.as_ref()?.bytes.clone())))
            }
            Request::Trap(offsets) => {
                Response::Trap(self.running.as_ref().and_then(|running| {
                    Some(places::problem(&running.source, &running.wasm.as_ref()?.trap_at(offsets)?))
                }))
            }
        }
    }
}
