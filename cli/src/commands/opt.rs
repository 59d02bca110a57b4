//! `opt`: the lowered IR and, on standard error, what each pass did on the way.

use crate::args::{Input, Passes};
use crate::output::Output;
use crate::program::Program;
use crate::status::{Result, Status};
use crate::terminal::{self, BOLD, harmless};
use coroscope_driver::Phase;
use coroscope_explain::names;
use coroscope_explain::report::{self, RemarkReport, StageReport};
use coroscope_ir::Module;
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    passes: Passes,
    /// Write to this file, not to standard output
    #[arg(short, long, value_name = "OUT")]
    output: Option<PathBuf>,
    /// Print what each pass changed, to standard error
    #[arg(long)]
    print_after_all: bool,
    /// Print what each pass did or declined to do, and why, to standard error
    #[arg(long)]
    remarks: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let program = Program::open(&args.input, &args.passes)?;
    let output = Output::of_program(args.output.as_deref(), &args.input, &program)?;
    program.module()?;
    let lowering = program.compilation.lowering().ok_or(Status::FAILED)?;
    // The stages come before a failure, since they may explain it.
    for stage in report::stages(program.compilation, lowering) {
        if args.remarks {
            print_remarks(program.source().name(), &lowering.module, &stage);
        }
        if args.print_after_all {
            print_changes(&stage);
        }
    }
    program.report(program.compilation.diagnostics_of(Phase::Lower))?;
    output.write(report::output_text(lowering).as_bytes())
}

fn print_remarks(main: &str, module: &Module, stage: &StageReport) {
    for RemarkReport { function, message, file, line, column } in stage.remarks() {
        let file = harmless(file.unwrap_or(main));
        let (pass, said) = (stage.pass(), harmless(&format!("{}: {message}", names::label(module, function))));
        terminal::note(format_args!("{file}:{line}:{column}: {BOLD}{pass}{BOLD:#} in {said}\n"));
    }
}

/// Each global that the stage changed, as the stage left it. MLIR comes as a whole module, which `mlir-opt` can read.
fn print_changes(stage: &StageReport) {
    let (pass, changes) = (stage.pass(), stage.last_changes());
    if let Some(lines) = stage.mlir_module().filter(|_| !changes.is_empty()) {
        let text: String = lines.map(|line| harmless(line) + "\n").collect();
        return terminal::note(format_args!("{BOLD}// *** the module after {pass} ***{BOLD:#}\n{text}\n"));
    }
    for change in changes {
        let name = harmless(change.name);
        match change.after() {
            Some(text) => terminal::note(format_args!("{BOLD}; *** @{name} after {pass} ***{BOLD:#}\n{text}\n")),
            None => terminal::note(format_args!("{BOLD}; *** {pass} removed @{name} ***{BOLD:#}\n\n")),
        }
    }
}
