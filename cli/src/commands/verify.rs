//! `verify`: every problem that reading and verifying find.

use crate::args::Input;
use crate::program::{Program, verdict};
use crate::status::Result;
use crate::terminal;
use coroscope_core::diag::Severity;
use serde_json::json;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    /// Print the problems as JSON, to standard output
    #[arg(long)]
    json: bool,
    /// Make warnings errors
    #[arg(long)]
    strict: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let program = Program::open(&args.input)?;
    let mut diagnostics = program.read().diagnostics;
    if args.strict {
        diagnostics = diagnostics.into_iter().map(|diagnostic| diagnostic.with_severity(Severity::Error)).collect();
    }
    if !args.json {
        return program.report(&diagnostics);
    }
    terminal::show_json(&diagnostics.iter().map(|diagnostic| json!(program.source.report(diagnostic))).collect())?;
    verdict(&diagnostics)
}
