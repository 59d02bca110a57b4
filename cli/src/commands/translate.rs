//! `translate`: the program as LLVM IR, before any pass.

use crate::args::Input;
use crate::program::Program;
use crate::status::Result;
use crate::terminal;
use coroscope_core::llvm;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args) -> Result<()> {
    let module = Program::open(&args.input)?.module()?;
    terminal::save(args.output.as_deref(), llvm::print_module(&module).as_bytes())
}
