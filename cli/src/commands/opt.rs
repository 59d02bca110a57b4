//! `opt`: the lowered IR and, on standard error, what each pass did on the way.

use crate::args::{Input, Passes};
use crate::program::Program;
use crate::status::Result;
use crate::terminal::{self, BOLD, harmless};
use coroscope_core::diag::{Position, Source};
use coroscope_core::ir::Module;
use coroscope_core::llvm;
use coroscope_core::pipeline::{self, Stage};
use std::collections::HashSet;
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
    let program = Program::open(&args.input)?;
    let lowering = pipeline::lower(program.module()?, &args.passes.plan());
    // The stages come before a failure, since they may explain it.
    for stage in &lowering.stages {
        if args.remarks {
            print_remarks(&program.source, &lowering.module, stage);
        }
        if args.print_after_all {
            print_changes(&lowering.module, stage);
        }
    }
    program.report(lowering.failure.as_slice())?;
    terminal::save(args.output.as_deref(), llvm::print_module(&lowering.module).as_bytes())
}

fn print_remarks(source: &Source, module: &Module, stage: &Stage) {
    for remark in &stage.effects.remarks {
        let Position { line, column } = source.position(module.span(remark.origin));
        let (file, pass) = (source.name(), stage.pass.name());
        let said = harmless(&format!("@{}: {}", module.symbol_name(remark.function), remark.kind));
        terminal::note(format_args!("{file}:{line}:{column}: {BOLD}{pass}{BOLD:#} in {said}\n"));
    }
}

/// Each global that the stage changed, as the stage left it.
fn print_changes(module: &Module, stage: &Stage) {
    let mut seen = HashSet::new();
    let last_changes: Vec<_> = stage.effects.changes.iter().rev().filter(|change| seen.insert(change.symbol)).collect();
    for change in last_changes.into_iter().rev() {
        let (pass, name) = (stage.pass.name(), harmless(module.symbol_name(change.symbol)));
        let Some(global) = &change.after else {
            terminal::note(format_args!("{BOLD}; *** {pass} removed @{name} ***{BOLD:#}\n\n"));
            continue;
        };
        let text: String = llvm::list_global(module, global).into_iter().map(|line| line.text + "\n").collect();
        terminal::note(format_args!("{BOLD}; *** @{name} after {pass} ***{BOLD:#}\n{text}\n"));
    }
}
