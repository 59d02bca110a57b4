//! The compiled part of the JavaScript package. `ts/index.ts` makes a new instance of it for each call, so one call's
//! panic is nothing to the next.
//!
//! Data leaves as JSON. A fault of the source is thrown as a string, the JSON of its diagnostics.

#![cfg(target_arch = "wasm32")]

mod options;
mod stages;

use coroscope_driver::{Compilation, Phase, StageId, Stop};
use coroscope_explain::debug::{EventList, MemoryReport, When};
use coroscope_explain::{Explainer, calls, diagnosis, report};
use coroscope_interp::{Ending, Machine, Stream};
use coroscope_ir::diag::{Code, Diagnostic, Source, Span};
use coroscope_passes::Lowering;
use serde_json::json;
use std::rc::Rc;
use wasm_bindgen::prelude::*;

/// Steps of the interpreter between two looks at the clock.
const SLICE: u64 = 1 << 18;

/// Steps for finding out why a program trapped, or whether it depends on elision.
/// They are taken on the caller's thread.
const DIAGNOSIS_STEPS: u64 = 4_000_000;

/// Steps of a run whose events are listed. They too are taken on the caller's thread.
const EVENT_STEPS: u64 = 20_000_000;

#[wasm_bindgen(start)]
fn start() {
    std::panic::set_hook(Box::new(|panic| wasm_bindgen::throw_str(&panic.to_string())));
}

/// One source on its way through the compiler.
#[wasm_bindgen]
pub struct Program {
    explainer: Rc<Explainer>,
    /// All that has been found so far.
    diagnostics: Vec<Diagnostic>,
    machine: Option<Machine>,
    /// Whether the machine runs the last stage, and not the input.
    is_lowered: bool,
}

#[wasm_bindgen]
impl Program {
    /// Throws what is wrong with the options.
    #[wasm_bindgen(constructor)]
    pub fn new(text: String, options: &str) -> Result<Program, String> {
        let (language, options) = options::parse(options)?;
        let compilation = Compilation::new(Source::new("input", text), language, options);
        Ok(Program {
            explainer: Rc::new(Explainer::new(compilation)),
            diagnostics: Vec::new(),
            machine: None,
            is_lowered: false,
        })
    }

    pub fn verify(&mut self) -> String {
        self.diagnostics = self.compilation().verify();
        self.diagnostics()
    }

    pub fn stages(&self) -> Result<String, String> {
        Ok(stages::describe(self.compilation(), self.lowered()?).to_string())
    }

    pub fn frames(&self) -> Result<String, String> {
        self.lowered()?;
        let calls = calls::of(self.compilation());
        Ok(json!(report::frames(self.compilation(), &calls, report::FrameQuery::default())).to_string())
    }

    /// Gives `{ text }`, or else `{ why }` if the program has no such stage or function.
    pub fn code(&self, after: Option<String>, function: Option<String>) -> Result<String, String> {
        let after = after.as_deref().unwrap_or(StageId::Wasm.name());
        // The input can be shown even if a pass fails.
        if self.compilation().input().is_none() || ![StageId::Input.name(), StageId::Translate.name()].contains(&after)
        {
            self.lowered()?;
        }
        let text = || {
            let stop: Stop = after.parse()?;
            let stage = self.compilation().last_round(stop.stage).filter(|_| !after.contains(':'));
            let stage = stage.ok_or_else(|| format!("{after} is not among the passes that run"))?;
            self.explainer.code(Stop { stage, ..stop }, function.as_deref()).map_err(|why| why.to_string())
        };
        Ok(text().map_or_else(|why| json!({ "why": why }), |text| json!({ "text": text })).to_string())
    }

    pub fn events(&self, limit: usize) -> Result<String, String> {
        self.lowered()?;
        let list = EventList::of(self.compilation(), limit, EVENT_STEPS).map_err(|errors| self.json_of(&errors))?;
        Ok(json!(list.report(self.compilation().source())).to_string())
    }

    /// Gives the picture, or else a string that says why the run does not come to that place.
    pub fn memory(&self, event: Option<usize>, line: Option<u32>, visit: usize) -> Result<String, String> {
        self.lowered()?;
        self.compilation().link(StageId::Input).map_err(|errors| self.json_of(&errors))?;
        let when = event.map(When::Event).or(line.map(|line| When::Line { line, visit })).unwrap_or(When::End);
        let report = MemoryReport::of(&self.explainer, StageId::Input, when);
        Ok(report.map_or_else(|why| json!(why), |report| json!(report)).to_string())
    }

    pub fn needs_interpreter(&self) -> bool {
        self.compilation().needs_interpreter().is_some()
    }

    pub fn emit(&mut self) -> Result<Vec<u8>, String> {
        self.diagnostics = self.compilation().diagnostics(Phase::Emit);
        self.diagnostics.extend(self.explainer.compilation().needs_interpreter().cloned());
        self.compilation().wasm().map(|wasm| wasm.bytes.clone()).ok_or_else(|| self.diagnostics())
    }

    /// Notes where the emitted module trapped. `reason` is the engine's, for when its stack trace says nothing.
    pub fn note_trap(&mut self, offsets: &[usize], reason: &str) {
        let located = self.compilation().wasm().and_then(|wasm| wasm.trap_at(offsets));
        let trap = located.unwrap_or_else(|| Diagnostic::error(Code::Trap, Span::default(), reason));
        self.diagnostics.push(with_cause(self.compilation(), &trap));
    }

    /// Readies the interpreter for the last stage, or else for the input.
    pub fn link(&mut self, is_lowered: bool) -> Result<(), String> {
        self.lowered()?;
        self.diagnostics = self.compilation().diagnostics(Phase::Lower);
        let program =
            self.compilation().link(if is_lowered { StageId::Wasm } else { StageId::Input }).map_err(|errors| {
                self.diagnostics.extend(errors);
                self.diagnostics()
            })?;
        self.diagnostics.extend_from_slice(program.warnings());
        (self.machine, self.is_lowered) = (Some(Machine::new(&program)), is_lowered);
        Ok(())
    }

    /// Adds a warning if the program behaves differently because a frame is elided.
    pub fn note_elision(&mut self) {
        self.diagnostics.extend(self.compilation().elision_warning(DIAGNOSIS_STEPS));
    }

    /// Interprets for a moment. Gives the ending and the status, if the program has ended.
    pub fn go_on(&mut self) -> Option<String> {
        let machine = self.machine.as_mut()?;
        let ending = machine.run(SLICE).cloned().or(machine.output().is_full().then_some(Ending::CutOff))?;
        self.diagnostics.extend(match self.is_lowered {
            true => {
                ending.diagnostic().map(|stop| with_cause(self.explainer.compilation(), stop)).into_iter().collect()
            }
            false => diagnosis::of_run(self.explainer.compilation(), machine),
        });
        let name = match ending {
            Ending::Exited(_) => "exit",
            Ending::Trapped(_) | Ending::Exhausted(_) => "trap",
            Ending::Undefined(_) => "undefined-behaviour",
            Ending::CutOff => "too-much-output",
        };
        Some(json!({ "ending": name, "status": ending.status() }).to_string())
    }

    /// What the interpreted program has written.
    pub fn printed(&self, is_error: bool) -> String {
        let stream = if is_error { Stream::Stderr } else { Stream::Stdout };
        self.machine.as_ref().map(|machine| machine.output().text(stream)).unwrap_or_default()
    }

    pub fn diagnostics(&self) -> String {
        self.json_of(&self.diagnostics)
    }
}

impl Program {
    fn compilation(&self) -> &Compilation {
        self.explainer.compilation()
    }

    fn lowered(&self) -> Result<&Lowering, String> {
        self.compilation().lowered().ok_or_else(|| self.json_of(&self.compilation().diagnostics(Phase::Lower)))
    }

    fn json_of(&self, diagnostics: &[Diagnostic]) -> String {
        json!(diagnostics.iter().map(|it| self.compilation().source().report(it)).collect::<Vec<_>>()).to_string()
    }
}

fn with_cause(compilation: &Compilation, stop: &Diagnostic) -> Diagnostic {
    diagnosis::with_cause(compilation, stop, diagnosis::of_input(compilation, DIAGNOSIS_STEPS).as_ref())
}
