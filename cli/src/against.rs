//! `check --llvm` and `check --against`: the input beside a program that coroscope's passes did not make.

use crate::args::{Input, Passes};
use crate::clang::{Clang, Job};
use crate::program::{Program, Text};
use crate::status::Result;
use coroscope_driver::{Check, CheckOptions, Compilation, Language, Level, Options, Verdict};
use coroscope_ir::diag::{Code, Diagnostic, Source, Span};
use std::io;
use std::path::Path;

/// Gives the options for the runs when they are about to start, so that compiling does not count against the time.
pub type Runs<'a> = &'a dyn Fn(&dyn Fn(CheckOptions) -> Check) -> Check;

/// Both files are lowered at `-O0`, and only to learn the sizes of their frames.
pub fn other_file(input: &Input, path: &Path, json: bool, runs: Runs) -> Result<(Program, Check)> {
    let other = Input { file: path.into(), lang: None, abi: None, replay: None, cpp: input.cpp.beside(&input.file) };
    let other = Text::read_for_clang(&other, &Passes::default())?.compile(json)?;
    let program = Text::read_for_clang(input, &Passes::default())?.compile(json)?;
    let name = format!("`{}`", other.source().name());
    let mut check = runs(&|options| program.compilation.check_against(other.compilation, &name, options));
    if other.module().is_err() && check.verdict != Verdict::Invalid {
        let error = Diagnostic::error(Code::NotChecked, Span::default(), format!("{name} has an error"));
        (check.verdict, check.diagnostics) = (Verdict::Invalid, vec![error]);
    }
    Ok((program, check))
}

/// Also gives the flag of the level at which LLVM ran.
pub fn llvm(input: &Input, level: Level, json: bool, runs: Runs) -> Result<(Program, Check, String)> {
    let text = Text::read_for_clang(input, &Passes::default())?;
    let of_cpp = text.clang.as_ref().map(|clang| clang.optimise_to_interpret(level));
    let program = text.compile(json)?;
    let Some(module) = program.compilation.input() else {
        let check = program.compilation.check(CheckOptions::default());
        return Ok((program, check, level.title().into()));
    };
    let clang = Clang::of_input(&program, input, module)?;
    let flag = clang.level(level).to_owned();
    let held_against = |job: io::Result<Job>| -> Result<Check> {
        let name = format!("the program that LLVM makes at {flag}");
        let translation = job.and_then(Job::wait).map_err(crate::clang::failed)?;
        let Some(ir) = translation.ir else { return Ok(Check::not_checked(refusal(&translation.messages))) };
        let other = Compilation::new(Source::new("", ir), Language::Llvm, Options::default());
        let other = other.linking(program.compilation.library().cloned());
        Ok(runs(&|options| program.compilation.check_against(&other, &name, options)))
    };
    let mut check = held_against(of_cpp.unwrap_or_else(|| clang.optimise_to_interpret(level)))?;
    if check.verdict == Verdict::Differs {
        // LLVM is blamed only if its passes keep the behaviour when they have no coroutine to lower.
        let lowered = program.compilation.lowered().map(|it| Clang::of_ir(input, &it.module)).transpose()?;
        let control = lowered.map(|clang| held_against(clang.optimise_to_interpret(level))).transpose()?;
        let difference = check.diagnostics.remove(0);
        let (verdict, reason) = match control.map(|control| control.verdict) {
            Some(Verdict::Same) => (Verdict::Differs, difference.with_help(BLAME)),
            Some(Verdict::Differs) => (Verdict::NotChecked, doubt(&difference, NOT_THE_LOWERING)),
            _ => (Verdict::NotChecked, doubt(&difference, NO_CONTROL)),
        };
        (check.verdict, check.diagnostics) = (verdict, vec![reason]);
    }
    Ok((program, check, flag))
}

const BLAME: &str = "the same LLVM keeps the behaviour if coroscope lowers the coroutines first, so the fault lies in \
    how LLVM treats them. `coroscope run --native` runs that program";

const NOT_THE_LOWERING: &str = "LLVM changes the behaviour even if coroscope lowers the coroutines first, so the \
    program may depend on undefined behaviour that the interpreter does not see, or on what LLVM is free to choose";

const NO_CONTROL: &str =
    "LLVM's program behaves differently, but the check could not find out whether coroutines are why";

fn doubt(difference: &Diagnostic, why: &str) -> Diagnostic {
    Diagnostic::warning(Code::NotChecked, difference.span, why).with_help(&difference.message)
}

fn refusal(messages: &str) -> Diagnostic {
    let error = messages.lines().find_map(|line| Some(line.split_once("error: ")?.1));
    let message = format!("Clang's optimiser failed: {}", error.unwrap_or("it crashed"));
    Diagnostic::warning(Code::NotChecked, Span::default(), message)
}
