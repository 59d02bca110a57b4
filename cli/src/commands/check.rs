//! `check`: the stage check, and the WebAssembly held against the input as one more stage. Or the input
//! [against](crate::against) another program.

use crate::args::{Input, Passes, seconds};
use crate::engine::{self, End};
use crate::program::Text;
use crate::status::{Result, Status};
use crate::{against, terminal};
use coroscope_driver::{Behaviour, Check, CheckOptions, Compilation, Phase, StageId, Verdict};
use coroscope_interp::{Ending, Outcome, Output};
use coroscope_ir::diag::{Code, Diagnostic, Span};
use coroscope_passes::Lowering;
use coroscope_wasm::{Trap, Wasm};
use serde_json::json;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// What the WebAssembly gets beyond the time that the interpreter took, unless there is a `--timeout`.
const WASM_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    passes: Passes,
    /// Print the verdict as JSON
    #[arg(long)]
    json: bool,
    /// Run the program after each pass that changed it, and not only after the last
    #[arg(long)]
    every_stage: bool,
    /// Check what LLVM's own passes make of the program at this level, and not coroscope's
    #[arg(long, conflicts_with_all = ["every_stage", "passes", "replay"])]
    llvm: bool,
    /// Check that this second program behaves as the first does
    #[arg(long, value_name = "OTHER", conflicts_with_all = ["llvm", "every_stage", "passes", "replay", "level"])]
    against: Option<PathBuf>,
    /// Give up after this long, with status 124, and not after two billion steps
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

/// What the input is held against, if not coroscope's passes.
enum Other {
    /// At this level.
    Llvm(String),
    File(String),
}

pub fn run(args: &Args) -> Result<Status> {
    let runs = |check: &dyn Fn(CheckOptions) -> Check| within_limits(args, check);
    let (program, mut check, other) = if args.llvm {
        let (program, check, level) = against::llvm(&args.input, args.passes.level, args.json, &runs)?;
        (program, check, Some(Other::Llvm(level)))
    } else if let Some(path) = &args.against {
        let (program, check) = against::other_file(&args.input, path, args.json, &runs)?;
        (program, check, Some(Other::File(path.display().to_string())))
    } else {
        let program = Text::read(&args.input, &args.passes)?.compile(args.json)?;
        let check = stages(program.compilation, args)?;
        (program, check, None)
    };
    coroscope_explain::diagnosis::add_to_check(program.compilation, &mut check);
    check.diagnostics.splice(..0, program.compilation.diagnostics(Phase::Read));
    if args.json {
        let (pass, diagnostics) = (check.culprit.map(StageId::name), program.json(&check.diagnostics));
        terminal::show_json(&json!({ "verdict": check.verdict, "pass": pass, "diagnostics": diagnostics }))?;
    } else {
        _ = program.report(&check.diagnostics);
        terminal::show(&(table(&check) + &terminal::harmless(&(verdict(&check, other) + &stop(&check))) + "\n"))?;
    }
    Ok(match check.verdict {
        Verdict::Same => Status::FINE,
        Verdict::Differs | Verdict::Invalid => Status::FAILED,
        Verdict::NotChecked => Status::TIMED_OUT,
        Verdict::Undefined => Status::TRAPPED,
    })
}

fn within_limits(args: &Args, check: &dyn Fn(CheckOptions) -> Check) -> Check {
    let start = Instant::now();
    let may_go_on = || args.timeout.is_none_or(|timeout| start.elapsed() < timeout);
    let budget = if args.timeout.is_some() { u64::MAX } else { CheckOptions::default().budget };
    check(CheckOptions { every_stage: args.every_stage, budget, may_go_on: &may_go_on })
}

fn stages(compilation: &Compilation, args: &Args) -> Result<Check> {
    // The time-out is for the runs, so the passes come before it.
    let lowering = compilation.lowering();
    let start = Instant::now();
    let mut check = within_limits(args, &|options| compilation.check(options));
    // `--passes` may rightly stop short of what the backend needs.
    if check.verdict == Verdict::Same && lowering.is_some_and(Lowering::is_complete) {
        check.diagnostics.extend_from_slice(compilation.diagnostics_of(Phase::Emit));
        let spent = start.elapsed();
        let time = args.timeout.map_or(WASM_TIME + spent, |timeout| timeout.saturating_sub(spent));
        match compilation.wasm() {
            Some(wasm) => check.compare_wasm(&outcome(wasm, time)?),
            None if compilation.needs_interpreter().is_some() => {}
            None => (check.verdict, check.culprit) = (Verdict::Invalid, Some(StageId::Wasm)),
        }
    }
    Ok(check)
}

fn outcome(wasm: &Wasm, time: Duration) -> Result<Outcome> {
    let mut output = Some(Output::default());
    let end = engine::run(&wasm.bytes, Some(time), &mut output);
    let trapped = |message| Diagnostic::error(Code::Trap, Span::default(), message);
    let ending =
        match end.map_err(|error| Status::INTERNAL.because(format_args!("the module cannot run: {error:?}")))? {
            End::Exited(status) => Ending::Exited(status),
            End::Trapped { cause, trace } => match cause.or(wasm.cause_at(&trace)) {
                Some(cause @ (Trap::FullStack | Trap::Unsupported(_))) => {
                    Ending::Exhausted(wasm.known_trap_at(cause, &trace))
                }
                Some(cause) => Ending::Trapped(wasm.known_trap_at(cause, &trace)),
                None => Ending::Trapped(trapped("the program trapped")),
            },
            End::UncaughtException => Ending::Trapped(trapped("the program threw an exception that nothing caught")),
            End::TimedOut { .. } | End::OutputFailed(_) => Ending::CutOff,
        };
    Ok(Outcome { output: output.unwrap_or_default(), ending })
}

/// An input with undefined behaviour has none, since no stage is held against it.
fn table(check: &Check) -> String {
    if check.verdict == Verdict::Undefined {
        return String::new();
    }
    let marks = || check.front.iter().chain(&check.marks);
    let width = marks().map(|mark| mark.stage.name().len() + 2).fold(16, usize::max);
    let row = |name: &str, validity, behaviour| {
        let behaviour = match behaviour {
            Behaviour::Same => "same behaviour",
            Behaviour::Unchanged => "changed nothing",
            Behaviour::Differs => "DIFFERS",
            Behaviour::NotChecked => "not checked",
        };
        format!("{name:width$}{validity:14}{behaviour}\n")
    };
    let passes =
        marks().map(|it| row(it.stage.name(), if it.verified { "verified" } else { "not verified" }, it.behaviour));
    let wasm = (!check.marks.is_empty()).then(|| row("wasm", "", check.wasm) + "\n");
    passes.chain(wasm).collect()
}

fn verdict(check: &Check, other: Option<Other>) -> String {
    match (check.verdict, other) {
        (Verdict::Same, Some(Other::Llvm(level))) => {
            format!("same: LLVM at {level} keeps the program's output and exit status")
        }
        (Verdict::Differs, Some(Other::Llvm(level))) => format!("differs: LLVM miscompiles this program at {level}"),
        (Verdict::Same, Some(Other::File(name))) => format!("same: {name} has the same output and exit status"),
        (Verdict::Differs, Some(Other::File(name))) => format!("differs: {name} behaves differently"),
        (Verdict::Invalid, Some(Other::File(_))) => "invalid: one of the programs has an error".into(),
        _ => verdict_on_passes(check),
    }
}

/// Runs that all end in one trap or deadlock are the same too, but nobody should take that for a sound program.
fn stop(check: &Check) -> String {
    match check.common_ending() {
        Some(Ending::Trapped(stop)) => format!(", but each run stops at a fault: {}", stop.message),
        Some(&Ending::Exited(status)) if Status(status) == Status::TRAPPED => {
            format!(", but each run ends with status {status}, as after an abort")
        }
        _ => String::new(),
    }
}

fn verdict_on_passes(check: &Check) -> String {
    match (check.verdict, check.culprit.map(StageId::name)) {
        (Verdict::Same, _) if check.depends_on_elision() => {
            "same but for elision: no pass is wrong, yet the program behaves differently when its frames are elided"
                .into()
        }
        (Verdict::Same, _) => "same: the passes keep the program's output and exit status".into(),
        (Verdict::Differs, pass) => format!("differs: {} changes the behaviour", pass.unwrap_or("a pass")),
        (Verdict::Invalid, Some(pass)) => format!("invalid: {pass} fails"),
        (Verdict::Invalid, None) => "invalid: the input has an error".into(),
        (Verdict::NotChecked, _) => {
            format!("not checked: {}", check.reason().map_or("", |reason| &reason.message))
        }
        (Verdict::Undefined, _) => "undefined: the input has undefined behaviour, so there is nothing to keep".into(),
    }
}
