//! Compiles a program, and runs its stages within budgets.

use crate::Program;
use coroscope_driver::{Check, CheckOptions, Compilation, Phase, StageId};
use coroscope_explain::calls::{self, Call};
use coroscope_explain::reasons::{self, Placement};
use coroscope_interp as interp;
use coroscope_interp::{Ending, Machine, Outcome, Stream, Tally};
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_ir::frame::Frame;
use coroscope_ir::{Global, Module};
use coroscope_passes::Lowering;
use std::fmt;
use std::rc::Rc;

/// The most that one run may take.
pub(crate) const STEPS: u64 = 20_000_000;
const MEMORY: u64 = 16 << 20;

/// Why there is nothing to run. It holds at least one error.
pub(crate) struct Refusal(pub Vec<Diagnostic>);

impl Refusal {
    pub fn first(&self) -> &Diagnostic {
        self.0.iter().find(|diagnostic| diagnostic.is_error()).expect("only errors refuse a program")
    }
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} [{}]", self.first().message, self.first().code.name())
    }
}

/// A program that was read without an error, and that is small enough for a lesson.
pub(crate) struct Compiled(Compilation);

#[derive(Clone)]
pub(crate) struct Run {
    pub outcome: Outcome,
    pub tally: Tally,
    pub work: u64,
}

impl Run {
    pub fn printed(&self) -> String {
        self.outcome.output.text(Stream::Stdout)
    }

    /// What it did in the end, as a verb.
    pub fn end(&self) -> String {
        match &self.outcome.ending {
            Ending::Exited(status) => format!("exits with status {status}"),
            Ending::Trapped(why) => format!("traps: {}", why.message),
            Ending::Undefined(why) => format!("has undefined behaviour: {}", why.message),
            Ending::Exhausted(why) => format!("stops: {}", why.message),
            Ending::CutOff => format!("is still running after {} steps", self.work),
        }
    }

    pub fn has_ended(&self) -> bool {
        matches!(self.outcome.ending, Ending::Exited(_) | Ending::Trapped(_))
    }
}

impl Compiled {
    pub fn of(program: &Program) -> Result<Compiled, Refusal> {
        let compilation = program.compilation_of(&program.text());
        let input = compilation.input().ok_or_else(|| Refusal(compilation.diagnostics(Phase::Read)))?;
        let size = |(_, global): (_, &Global)| match global {
            Global::Variable(variable) => input.types.layout(variable.ty).size,
            _ => 0,
        };
        if input.globals().map(size).fold(0, u64::saturating_add) > MEMORY {
            let message = format!("in a lesson, a program's variables may take {} MiB", MEMORY >> 20);
            return Err(Refusal(vec![Diagnostic::error(Code::Limit, Span::default(), message)]));
        }
        Ok(Compiled(compilation))
    }

    pub fn input(&self) -> &Module {
        self.0.input().expect("it was read")
    }

    /// It may have stopped early.
    pub fn lowering(&self) -> &Lowering {
        self.0.lowering().expect("it was read")
    }

    /// The same, if the passes ran to their end.
    pub fn lowered(self) -> Result<Compiled, Refusal> {
        self.lowering().failure.clone().map_or(Ok(self), |failure| Err(Refusal(vec![failure])))
    }

    pub fn has_main(&self) -> bool {
        self.input().definitions().any(|(_, function)| &**function.name() == "main")
    }

    pub fn link(&self, stage: StageId) -> Result<Rc<interp::Program>, Refusal> {
        self.0.link(stage).map_err(Refusal)
    }

    pub fn run_input(&self, steps: u64) -> Result<Run, Refusal> {
        self.run(StageId::Input, steps)
    }

    pub fn run_lowered(&self, steps: u64) -> Result<Run, Refusal> {
        self.run(StageId::Wasm, steps)
    }

    fn run(&self, stage: StageId, steps: u64) -> Result<Run, Refusal> {
        let mut machine = Machine::new(&self.link(stage)?);
        machine.limit_memory(MEMORY);
        while machine.ending().is_none() && machine.work() < steps && !machine.output().is_full() {
            machine.run((steps - machine.work()).min(1 << 12));
        }
        Ok(Run { tally: machine.tally(), work: machine.work(), outcome: machine.into_outcome() })
    }

    pub fn check(&self) -> Check {
        self.0.check(CheckOptions { budget: 10 * STEPS, ..CheckOptions::default() })
    }

    pub fn frame(&self, function: &str) -> Option<&Frame> {
        self.lowering().frames().map(|(_, frame)| &**frame).find(|frame| &*frame.function == function)
    }

    /// As the page shows them.
    pub fn slot_names(&self, frame: &Frame) -> Vec<String> {
        coroscope_explain::frame::slot_names_in(&self.0, frame)
    }

    /// Without the cures, which would give an exercise away.
    pub fn calls(&self) -> Vec<Call> {
        calls::without_cures(&self.0)
    }

    pub fn placement(&self, coroutine: &str, name: &str) -> Option<Placement> {
        reasons::placement(&self.0, coroutine, name)
    }
}

/// What a program that must run to its end prints.
pub(crate) fn output_of(program: &Program) -> Result<String, String> {
    let name = program.name();
    let run = Compiled::of(program).and_then(|compiled| compiled.run_input(STEPS));
    let run = run.map_err(|refusal| format!("`{name}` cannot run: {refusal}"))?;
    if run.has_ended() { Ok(run.printed()) } else { Err(format!("`{name}` {}", run.end())) }
}
