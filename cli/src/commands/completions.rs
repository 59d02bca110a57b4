//! `completions`: the script that teaches a shell our commands and flags.

use crate::args::Cli;
use crate::status::Result;
use crate::terminal;
use clap::CommandFactory;
use clap_complete::Shell;

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut Cli::command(), "coroscope", &mut script);
    terminal::show_bytes(&script)
}
