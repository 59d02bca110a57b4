//! Tests of the command and, through it, of the backend. They are one program, so that wasmtime is linked once.

#[macro_use]
extern crate coroscope_harness;

mod arithmetic;
mod calls;
mod checking;
mod code;
mod command;
mod control_flow;
mod coro;
mod course;
mod diagnoses;
mod docs;
mod events;
mod explanations;
mod flags;
mod floats;
mod frames;
mod guards;
mod headers;
mod layout;
mod listing;
mod llvm;
mod memory;
mod mlir;
mod mlir_promises;
mod native;
mod opaque;
mod output;
mod page_cpp;
mod part_of_a_program;
mod pool;
mod programs;
mod replays;
mod run_native;
mod runtime;
mod second_opinion;
mod support;
mod targets;
mod threads;
mod vectors;

fn main() -> std::process::ExitCode {
    coroscope_harness::run()
}
