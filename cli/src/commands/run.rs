//! `run`: runs the program as WebAssembly, in the interpreter or natively, and passes on its exit status.

use crate::args::{Input, Passes, seconds};
use crate::clang::Clang;
use crate::engine::{self, End};
use crate::program::{Program, Text};
use crate::status::{Result, Status};
use crate::{native, terminal};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use coroscope_driver::{Compilation, Pass, Shadow, StageId};
use coroscope_explain::diagnosis;
use coroscope_interp::{Ending, Machine, Output, mlir};
use coroscope_ir::diag::{Chapter, Code, Diagnostic, Span};
use std::io::{self, ErrorKind, Write};
use std::time::{Duration, Instant};

/// Steps of the interpreter between two looks at the clock and the output.
const SLICE: u64 = 1 << 18;

/// Steps that the interpreter may take after a run, to find out more about it.
const DIAGNOSIS_STEPS: u64 = 20_000_000;

/// The status of a program that called `abort`.
const ABORTED: u8 = Status::TRAPPED.0;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    passes: Passes,
    /// Interpret the input instead, and stop at undefined behaviour
    #[arg(long)]
    interp: bool,
    /// Have Clang compile the lowered IR for this machine, and run it with the system's libraries
    #[arg(long, conflicts_with_all = ["interp", "sysroot"])]
    native: bool,
    /// Interpret the program as this pass leaves it
    #[arg(long, value_name = "PASS", requires = "interp", value_parser = pass_parser())]
    after: Option<StageId>,
    /// Stop the program after this long, with status 124
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

pub fn run(args: &Args) -> Result<Status> {
    if args.native {
        return run_native(args);
    }
    let program = Program::open(&args.input, &args.passes)?;
    let stage = args.after.map_or(Ok(StageId::Input), |pass| last_round(program.compilation, pass))?;
    if args.interp {
        interpret(&program, stage, args)
    } else if program.compilation.needs_interpreter().is_some() {
        interpret(&program, StageId::Wasm, args)
    } else {
        run_wasm(&program, args)
    }
}

pub fn pass_parser() -> impl TypedValueParser<Value = StageId> {
    let names = Pass::ALL.iter().map(|pass| pass.name()).chain(StageId::of_mlir().map(StageId::name));
    PossibleValuesParser::new(names).try_map(|name| name.parse::<StageId>())
}

pub fn last_round(compilation: &Compilation, pass: StageId) -> Result<StageId> {
    let last = compilation.last_round(pass);
    last.ok_or_else(|| Status::USAGE.because(format_args!("{pass} is not among the passes that run")))
}

fn run_native(args: &Args) -> Result<Status> {
    let program = Text::read_for_clang(&args.input, &args.passes)?.compile(false)?;
    let lowering = program.lower()?;
    if !lowering.is_complete() {
        let why = "these passes leave coroutine intrinsics behind, and Clang would lower those in its own way";
        return Err(Status::FAILED.because(format_args!("{why}; add the passes of -O0 that are missing")));
    }
    if lowering.module.find("main").is_none() && !args.input.cpp.has_flags() {
        let advice = "add one, or name the file that has it behind `--`, as in `-- main.cpp`";
        return Err(Status::FAILED.because(format_args!("there is no `main` to run; {advice}")));
    }
    let status = native::run(&Clang::of_ir(&args.input, &lowering.module)?, args.passes.level, args.timeout)?;
    let timeout = args.timeout.unwrap_or_default();
    Ok(status
        .unwrap_or_else(|| Status::TIMED_OUT.because(format_args!("the program was still running after {timeout:?}"))))
}

fn run_wasm(program: &Program, args: &Args) -> Result<Status> {
    let wasm = program.emit()?;
    let end = engine::run(&wasm.bytes, args.timeout, &mut None);
    let end = end.map_err(|error| Status::INTERNAL.because(format_args!("the module cannot run: {error:?}")))?;
    let end = match (io::stdout().flush(), end) {
        (Err(error), End::Exited(_)) => End::OutputFailed(error.kind()),
        (_, end) => end,
    };
    if matches!(end, End::Trapped { .. } | End::UncaughtException | End::Exited(ABORTED)) {
        program.compilation.elision_warning(DIAGNOSIS_STEPS).inspect(|warning| program.show(warning));
    }
    Ok(match end {
        End::Exited(status) => Status(status),
        End::Trapped { cause, trace } => {
            match cause.map(|it| wasm.known_trap_at(it, &trace)).or(wasm.trap_at(&trace)) {
                Some(trap) => {
                    program.show(&with_cause(program.compilation, &trap));
                    Status::TRAPPED
                }
                None => Status::TRAPPED.because("the program trapped"),
            }
        }
        End::TimedOut { trace } => timed_out(program, args, wasm.place_at(&trace)),
        End::UncaughtException => Status::TRAPPED.because("the program threw an exception that nothing caught"),
        End::OutputFailed(kind) => output_failed(kind),
    })
}

/// Even the input is lowered first, to learn the sizes of its frames.
fn interpret(program: &Program, stage: StageId, args: &Args) -> Result<Status> {
    let (compilation, module) = (program.compilation, &program.lower()?.module);
    let linked = match compilation.link(stage) {
        Ok(linked) => linked,
        Err(errors) => return program.refuse(&errors, false),
    };
    program.report(linked.warnings())?;
    if let Some(mlir) = compilation.link_mlir(stage) {
        let shadow = compilation.input().and_then(|translation| Shadow::new(translation, &linked));
        return interpret_mlir(program, args, mlir, shadow);
    }
    let (mut machine, start) = (Machine::new(&linked), Instant::now());
    let ending = loop {
        let ending = machine.run(SLICE).cloned();
        pass_on(&machine.take_output(), usize::MAX)?;
        match ending {
            Some(ending) => break ending,
            None if args.timeout.is_some_and(|timeout| start.elapsed() >= timeout) => {
                let place = machine.stack().map(|call| call.origin).find(|&origin| origin != Default::default());
                return Ok(timed_out(program, args, place.map(|origin| module.span(origin))));
            }
            None => {}
        }
    };
    if compilation.stages_at(stage) == 0 {
        _ = program.report(&diagnosis::of_run(compilation, &machine));
        return Ok(Status(ending.status()));
    }
    let may_hide_fault = matches!(ending, Ending::Exited(_) | Ending::Trapped(_));
    let hidden = may_hide_fault.then(|| fault_of_input(compilation)).flatten();
    let stop = match &hidden {
        Some(hidden) => hidden.diagnostic().cloned(),
        None => ending.diagnostic().map(|stop| with_cause(compilation, stop)),
    };
    _ = program.report(&machine.leaks().into_iter().chain(stop).collect::<Vec<_>>());
    Ok(Status(hidden.unwrap_or(ending).status()))
}

fn interpret_mlir(
    program: &Program,
    args: &Args,
    stage: std::result::Result<mlir::Stage, Diagnostic>,
    mut shadow: Option<Shadow>,
) -> Result<Status> {
    let ending = match &stage {
        Ok(stage) => {
            let (mut interpreter, start, mut printed) = (mlir::Interpreter::new(stage), Instant::now(), 0);
            loop {
                let ending = interpreter.run(SLICE).cloned();
                let (output, work, before) = (interpreter.take_output(), interpreter.work(), printed);
                printed += output.size();
                if let Some((machine, kept)) = shadow.as_mut().and_then(|it| it.follow(work, printed, ending.is_some()))
                {
                    pass_on(&output, kept.saturating_sub(before))?;
                    _ = program.report(&diagnosis::of_run(program.compilation, machine));
                    return Ok(machine.ending().map_or(Status::FAILED, |ending| Status(ending.status())));
                }
                pass_on(&output, usize::MAX)?;
                match ending {
                    Some(ending) => break ending,
                    None if args.timeout.is_some_and(|timeout| start.elapsed() >= timeout) => {
                        return Ok(timed_out(program, args, Some(interpreter.place())));
                    }
                    None => {}
                }
            }
        }
        Err(reason) => Ending::Exhausted(reason.clone()),
    };
    match ending.diagnostic() {
        Some(stop) if stop.code == Code::Unsupported => {
            let help = format!("`--after {}` interprets the program as LLVM IR", StageId::Translate);
            program.show(&stop.clone().with_help(help));
        }
        stop => stop.into_iter().for_each(|stop| program.show(stop)),
    }
    Ok(Status(ending.status()))
}

/// Writes at most `room` bytes of it.
fn pass_on(output: &Output, mut room: usize) -> Result<()> {
    let written = output.pieces().try_for_each(|(stream, bytes)| {
        let bytes = &bytes[..bytes.len().min(room)];
        room -= bytes.len();
        terminal::pass_on(stream, bytes)
    });
    written.and_then(|()| io::stdout().flush()).map_err(|error| output_failed(error.kind()))
}

/// Once a local is a plain value, or a slot of a frame, nothing says where its life ends. Only the input still does.
fn fault_of_input(compilation: &Compilation) -> Option<Ending> {
    let Ending::Undefined(fault) = diagnosis::of_input(compilation, DIAGNOSIS_STEPS)? else { return None };
    let text = "The input stops here. The passes have hidden the fault, so the output of this stage is only luck.";
    Some(Ending::Undefined(fault.with_chapter(Chapter { text: text.into(), calls: Vec::new() })))
}

fn with_cause(compilation: &Compilation, stop: &Diagnostic) -> Diagnostic {
    diagnosis::with_cause(compilation, stop, diagnosis::of_input(compilation, diagnosis::STEPS).as_ref())
}

fn timed_out(program: &Program, args: &Args, place: Option<Span>) -> Status {
    let message = format!("the program was still running after {:?}", args.timeout.unwrap_or_default());
    let help = "look for a loop that never ends, or allow more time with `--timeout`";
    program.show(&Diagnostic::error(Code::Trap, place.unwrap_or_default(), message).with_help(help));
    Status::TIMED_OUT
}

fn output_failed(kind: ErrorKind) -> Status {
    match kind {
        ErrorKind::BrokenPipe => Status::CLOSED_PIPE,
        kind => Status::FAILED.because(format_args!("cannot write the program's output: {kind}")),
    }
}
