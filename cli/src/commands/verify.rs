//! `verify`: every problem that reading and verifying find.

use crate::args::{Input, Passes};
use crate::program::{Text, verdict};
use crate::status::Result;
use crate::terminal::BOLD;
use crate::{expectations, terminal};
use coroscope_driver::{Compilation, Language};
use coroscope_explain::diagnosis::note_on_llc;
use coroscope_ir::diag::{Code, Diagnostic, Severity, Source};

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
    /// Cut the file at each `// -----` line, and verify each part by itself
    #[arg(long)]
    split_input_file: bool,
    /// Succeed if the problems are those that comments such as `expected-error @below {{words}}` announce
    #[arg(long, conflicts_with = "json")]
    verify_diagnostics: bool,
}

pub fn run(args: &Args) -> Result<()> {
    let program = Text::read(&args.input, &Passes::default())?.compile(args.json)?;
    let mut diagnostics =
        if args.split_input_file { verify_parts(program.compilation) } else { program.compilation.verify() };
    if args.strict {
        // Clang's warnings have a flag of their own, and are not always among the diagnostics.
        let strict = |it: Diagnostic| if it.code == Code::Clang { it } else { it.with_severity(Severity::Error) };
        diagnostics = diagnostics.into_iter().map(strict).collect();
    }
    if args.verify_diagnostics {
        return expectations::check(&program, &diagnostics);
    }
    if !args.json {
        program.report(&diagnostics)?;
        if let Some(note) = note_on_llc(program.compilation).filter(|_| !args.split_input_file) {
            terminal::note(format_args!("{BOLD}note{BOLD:#}: {}\n", terminal::harmless(&note)));
        }
        return Ok(());
    }
    terminal::show_json(&program.json(&diagnostics))?;
    verdict(&diagnostics)
}

/// The diagnostics of each part that `// -----` lines cut the text into, as if it stood alone.
fn verify_parts(whole: &Compilation) -> Vec<Diagnostic> {
    let (source, lengths) = (whole.source(), part_lengths(whole.source().text()));
    // Clang has translated C++ as a whole already.
    if lengths.len() < 2 || whole.language() == Language::Cpp {
        return whole.verify();
    }
    let (mut start, mut diagnostics) = (0, Vec::new());
    for length in lengths {
        let part = Source::new(source.name(), &source.text()[start..start + length]);
        let found = Compilation::new(part, whole.language(), whole.options().clone()).verify();
        diagnostics.extend(found.into_iter().map(|diagnostic| diagnostic.shifted(start as u32)));
        start += length;
    }
    diagnostics
}

/// The line that cuts is a comment of the part that it ends.
fn part_lengths(text: &str) -> Vec<usize> {
    let lines: Vec<_> = text.split_inclusive('\n').collect();
    let parts = lines.split_inclusive(|line| matches!(line.trim(), "// -----" | "; -----"));
    parts.map(|part| part.iter().map(|line| line.len()).sum()).collect()
}
