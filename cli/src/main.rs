//! The `coroscope` command. Results go to standard output, and all else to standard error.

mod against;
mod args;
mod calls;
mod choice;
mod clang;
mod commands;
mod course;
mod engine;
mod expectations;
mod headers;
mod input;
mod lines;
mod native;
mod output;
mod pool;
mod program;
mod status;
mod terminal;

use status::Status;
use std::process::ExitCode;

/// The compiler makes very many small allocations, which are a good part of its time under the system's allocator.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> ExitCode {
    let command = args::Cli::read().command;
    // A program runs on the stack of the thread that calls it, and the main thread's is too small.
    let thread = std::thread::Builder::new().name("coroscope".into()).stack_size(2 * engine::STACK_BYTES);
    let status = match thread.spawn(move || commands::run(command)).map(|thread| thread.join()) {
        Ok(Ok(Ok(status) | Err(status))) => status,
        Ok(Err(_)) => Status::INTERNAL.because("this is a fault in coroscope, not in your input"),
        Err(error) => Status::INTERNAL.because(format_args!("cannot start a thread: {error}")),
    };
    status.into()
}
