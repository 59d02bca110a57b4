//! `code`: a stage of the program as C++.

use super::run::last_round;
use crate::args::{Input, Passes};
use crate::program::Program;
use crate::status::{Result, Status};
use crate::terminal::{self, harmless};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use coroscope_driver::{Pass, Phase, StageId, Stop};

#[derive(clap::Args)]
pub struct Args {
    #[command(flatten)]
    input: Input,
    #[command(flatten)]
    passes: Passes,
    /// Show the program as this pass, or this step of coro-split, leaves it [default: the last pass]
    #[arg(long, value_name = "PASS", value_parser = stop_parser())]
    after: Option<Stop>,
    /// Show only this function, by its name in the IR or in the source. A coroutine comes with its frame and its clones
    #[arg(long, value_name = "NAME")]
    function: Option<String>,
}

pub fn run(args: &Args) -> Result<()> {
    let program = Program::open(&args.input, &args.passes)?;
    program.module()?;
    let stop = match args.after {
        None => StageId::Wasm.into(),
        Some(stop) => Stop { stage: last_round(program.compilation, stop.stage)?, ..stop },
    };
    // The input can be shown even if a pass fails.
    if !matches!(stop.stage, StageId::Input | StageId::Translate) {
        program.report(program.compilation.diagnostics_of(Phase::Lower))?;
    }
    match program.explainer.code(stop, args.function.as_deref()) {
        Ok(text) if text.is_empty() => {
            terminal::note("No function of the program's own is left at this stage.\n");
            Ok(())
        }
        Ok(text) => terminal::show(&text),
        Err(why) => Err(Status::FAILED.because(harmless(&why.to_string()))),
    }
}

fn stop_parser() -> impl TypedValueParser<Value = Stop> {
    let steps = Stop::STEPS.iter().map(|step| &*format!("coro-split/{step}").leak());
    let passes = Pass::ALL.iter().map(|pass| pass.name()).chain(steps);
    PossibleValuesParser::new([StageId::Input.name(), StageId::Translate.name()].into_iter().chain(passes))
        .try_map(|name| name.parse::<Stop>())
}
