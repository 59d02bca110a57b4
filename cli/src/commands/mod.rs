//! One file for each command, with its own flags and its `run`.

pub mod build;
pub mod check;
pub mod code;
pub mod completions;
pub mod events;
pub mod explain;
pub mod frames;
pub mod grade;
pub mod lesson;
pub mod memory;
pub mod opt;
pub mod run;
pub mod translate;
pub mod verify;

use crate::args::Command;
use crate::status::{Result, Status};

pub fn run(command: Command) -> Result<Status> {
    match command {
        Command::Verify(args) => verify::run(&args)?,
        Command::Translate(args) => translate::run(&args)?,
        Command::Opt(args) => opt::run(&args)?,
        Command::Code(args) => code::run(&args)?,
        Command::Frames(args) => frames::run(&args)?,
        Command::Build(args) => build::run(&args)?,
        Command::Run(args) => return run::run(&args),
        Command::Events(args) => return events::run(&args),
        Command::Memory(args) => memory::run(&args)?,
        Command::Check(args) => return check::run(&args),
        Command::Completions(args) => completions::run(&args)?,
        Command::Lesson(command) => lesson::run(&command)?,
        Command::Grade(args) => grade::run(&args)?,
        Command::Explain(args) => explain::run(&args)?,
    }
    Ok(Status::FINE)
}
