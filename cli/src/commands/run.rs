//! `run`: compiles the program to WebAssembly, runs it, and passes on its exit status.

use crate::args::{Input, Passes};
use crate::engine::{self, End};
use crate::program::Program;
use crate::status::{Result, Status};
use coroscope_core::diag::{Code, Diagnostic};
use std::io::{self, ErrorKind, Write};
use std::time::Duration;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    passes: Passes,
    /// Stop the program after this long, with status 124
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
    timeout: Option<Duration>,
}

fn seconds(text: &str) -> std::result::Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above zero")
}

pub fn run(args: &Args) -> Result<Status> {
    let program = Program::open(&args.input)?;
    let wasm = program.compile(&args.passes)?;
    let end = engine::run(&wasm.bytes, args.timeout);
    let end = end.map_err(|error| Status::INTERNAL.because(format_args!("the module cannot run: {error:?}")))?;
    let end = match (io::stdout().flush(), end) {
        (Err(error), End::Exited(_)) => End::OutputFailed(error.kind()),
        (_, end) => end,
    };
    Ok(match end {
        End::Exited(status) => Status(status),
        End::Trapped { cause, trace } => {
            match cause.map(|it| wasm.known_trap_at(it, &trace)).or(wasm.trap_at(&trace)) {
                Some(trap) => {
                    program.show(&trap);
                    Status::TRAPPED
                }
                None => Status::TRAPPED.because("the program trapped"),
            }
        }
        End::TimedOut { trace } => {
            let message = format!("the program was still running after {:?}", args.timeout.unwrap_or_default());
            let help = "look for a loop that never ends, or allow more time with `--timeout`";
            program.show(
                &Diagnostic::error(Code::Trap, wasm.place_at(&trace).unwrap_or_default(), message).with_help(help),
            );
            Status::TIMED_OUT
        }
        End::UncaughtException => Status::TRAPPED.because("the program threw an exception that nothing caught"),
        End::OutputFailed(ErrorKind::BrokenPipe) => Status::CLOSED_PIPE,
        End::OutputFailed(kind) => Status::FAILED.because(format_args!("cannot write the program's output: {kind}")),
    })
}
