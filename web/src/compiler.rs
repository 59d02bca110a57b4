//! The compiler's side of the [`protocol`](crate::protocol). It keeps what must last from one request to the next, and
//! hands each request to `coroscope-explain`.

use crate::files::source_of;
use crate::protocol::{Cures, Request, Response, StageId};
use coroscope_driver::Compilation;
use coroscope_driver::cpp::Library;
use coroscope_explain::Explainer;
use coroscope_explain::debug::Debugger;
use coroscope_explain::run::Interpreter;
use std::rc::Rc;

#[derive(Default)]
pub struct Session {
    /// What Clang's programs are linked with.
    pub library: Option<Library>,
    latest: Option<Rc<Explainer>>,
    /// What the running WebAssembly was built from. The text may have changed since.
    running: Option<Rc<Explainer>>,
    interpreter: Option<Interpreter>,
    debugger: Debugger,
}

impl Session {
    pub fn answer(&mut self, request: &Request) -> Response {
        let latest = self.latest.as_ref();
        let wasm = || Some(latest?.compilation().wasm()?.bytes.clone());
        match request {
            Request::Compile { files, language, options, clang } => {
                let (source, options) = (source_of(files), options.clone());
                let compilation = match clang {
                    Some(translation) => {
                        Compilation::of_cpp(source, translation.clone(), options).linking(self.library.clone())
                    }
                    None => Compilation::new(source, *language, options),
                };
                Response::Compiled(self.latest.insert(Rc::new(Explainer::new(compilation))).summary())
            }
            Request::View(selection) => Response::View(latest.and_then(|it| it.view(selection)).map(Box::new)),
            Request::Compare { function, rival } => {
                Response::Compared(latest.and_then(|it| it.compare(function, rival.clone())).map(Box::new))
            }
            Request::Check(wasm_run) => Response::Checked(latest.and_then(|it| it.check(wasm_run.as_ref()))),
            Request::Cures => {
                let cures = latest.map(|it| Cures { calls: it.calls().to_vec(), savings: it.savings().to_vec() });
                Response::Cures(cures.unwrap_or_default())
            }
            Request::Opinion(remarks) => {
                Response::Opinion(latest.map(|it| it.second_opinion(remarks, it.compilation().options().level.title())))
            }
            Request::Explain(code) => Response::Explained(*code, code.explanation()),
            Request::Attribute(pick) => Response::Attribute(latest.and_then(|it| it.attribute(pick))),
            Request::AttributeHistory(pick) => {
                Response::AttributeHistory(latest.map(|it| it.attribute_history(pick)).unwrap_or_default())
            }
            Request::Ir(stage) => Response::Ir(latest.and_then(|it| it.module_text(*stage))),
            Request::Cpp => Response::Cpp(latest.and_then(|it| it.code(StageId::Wasm.into(), None).ok())),
            Request::Wasm | Request::Program
                if latest.is_some_and(|it| it.compilation().needs_interpreter().is_some()) =>
            {
                Response::NeedsInterpreter
            }
            Request::Wasm => Response::Wasm(wasm()),
            Request::Program => {
                self.running = latest.cloned();
                Response::Program(wasm())
            }
            Request::Trap(offsets) => Response::Trap(self.running.as_ref().and_then(|it| it.trap(offsets))),
            Request::Interpret { mebibytes } => {
                self.interpreter = latest.and_then(|it| Interpreter::new(it, *mebibytes));
                self.answer(&Request::InterpretMore)
            }
            Request::InterpretMore => Response::Interpreted(self.interpreter.as_mut().map(Interpreter::go_on)),
            Request::Debug(query) => Response::Debugged(self.debugger.answer(latest, query)),
        }
    }
}
