//! The file tests of the verifier and the passes, and tests of reading and printing text.

#[macro_use]
extern crate coroscope_harness;

mod attribute_rules;
mod careless_pass;
mod check;
mod coro;
mod debug;
mod debug_info;
mod escape;
mod examples;
mod fix_comments;
mod growth;
mod input;
mod interp;
mod lower;
mod mlir;
mod mlir_attributes;
mod mlir_check;
mod names;
mod new_pass;
mod optimise;
mod promises;
mod stages;
mod support;
mod text;
mod trace;
mod variables;
mod verify;

// `new_pass/double.rs` is written as a file of the passes' crate, which has this at its root.
use coroscope_passes::PassContext;

fn main() -> std::process::ExitCode {
    coroscope_harness::run()
}
