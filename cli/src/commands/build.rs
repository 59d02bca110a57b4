//! `build`: the program as a WASI module.

use crate::args::{Input, Passes};
use crate::program::Program;
use crate::status::Result;
use crate::terminal;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    passes: Passes,
    /// The module to write
    #[arg(short, long, value_name = "OUT.wasm")]
    output: PathBuf,
}

pub fn run(args: &Args) -> Result<()> {
    let wasm = Program::open(&args.input)?.compile(&args.passes.plan(&args.input))?;
    terminal::save(Some(&args.output), &wasm.bytes)
}
