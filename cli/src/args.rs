//! The command line. Its comments are the text of `--help`.

use crate::clang;
use crate::commands::{
    build, check, code, completions, events, explain, frames, grade, lesson, memory, opt, run, translate, verify,
};
use crate::status::Status;
use crate::terminal::harmless;
use clap::builder::{PossibleValue, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Arg, Args, CommandFactory, Parser, Subcommand};
use coroscope_driver::{Abi, Bug, Language, Level, Options, Pass, Pipeline};
use std::ffi::OsStr;
use std::path::PathBuf;
use std::time::Duration;

const EXAMPLES: &str = "\
Examples:
  coroscope run generator.cpp                   compile with clang++, lower, and run as WebAssembly
  coroscope frames src/server.cpp -p build      compile with the flags in build/compile_commands.json
  coroscope translate fib.coro --abi retcon     see the IR of a Coro program under another ABI
  coroscope verify task.ll                      report every problem
  coroscope code generator.cpp                  read the lowered coroutines as C++
  coroscope frames task.ll                      see what each frame holds, and why
  coroscope opt task.ll --print-after-all       watch the passes work
  coroscope check task.ll                       run it before and after the passes, and compare
  coroscope explain missing-presplit            read the rule behind a diagnostic

Exit status: 0 fine, 1 the input fails, 2 usage, 70 a fault in coroscope.
`run` passes on the program's status, with 124 for a time-out and 134 for a trap, an abort or undefined behaviour.";

#[derive(Parser)]
#[command(name = "coroscope", version, about, after_help = EXAMPLES)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

impl Cli {
    /// Ends the process, with the reason, if the command line is wrong.
    pub fn read() -> Cli {
        let words: Vec<_> = clang::respelt(std::env::args_os()).collect();
        let cli = Cli::command();
        let command = words.get(1).and_then(|name| cli.find_subcommand(name));
        if command.is_some_and(|command| command.get_arguments().any(Arg::is_last_set))
            && let Some(flag) = clang::misplaced(&words[2..])
        {
            let message = format!("`{flag}` is a flag of Clang's. Write it at the end, behind `--`: `-- {flag}`");
            clap::Error::raw(ErrorKind::UnknownArgument, harmless(&message) + "\n").exit();
        }
        Cli::parse_from(words)
    }
}

#[derive(Subcommand)]
pub enum Command {
    /// Report every problem in a program
    #[command(after_help = "Example:\n  coroscope verify task.ll --strict --json")]
    Verify(verify::Args),
    /// Print the LLVM IR before any pass
    #[command(after_help = "Example:\n  coroscope translate generator.cpp > generator.ll")]
    Translate(translate::Args),
    /// Lower the coroutines, and print the IR
    #[command(after_help = "Example:\n  coroscope opt task.ll --passes coro-early,coro-split --remarks")]
    Opt(opt::Args),
    /// Print any stage as C++: the frame as a struct, and the ramp, resume and destroy functions
    #[command(after_help = "Example:\n  coroscope code task.cpp --function square")]
    Code(code::Args),
    /// Draw each coroutine's frame, with the reason for each slot
    #[command(after_help = "Example:\n  coroscope frames generator.cpp")]
    Frames(frames::Args),
    /// Write a WebAssembly module that any WASI engine can run
    #[command(after_help = "Example:\n  coroscope build task.ll -o task.wasm")]
    Build(build::Args),
    /// Run a program as WebAssembly, or interpret any of its stages
    #[command(after_help = "Example:\n  coroscope run task.ll --timeout 5")]
    Run(run::Args),
    /// List a run as the steps of its language: calls, `await_ready`, suspends, destructors
    #[command(after_help = "Example:\n  coroscope events generator.cpp --limit 50")]
    Events(events::Args),
    /// Show the stack, the frames and what points where, at one place in a run
    #[command(after_help = "Example:\n  coroscope memory task.cpp --line 43 --visit 2")]
    Memory(memory::Args),
    /// Check that each stage is valid, and behaves as the input does
    #[command(after_help = "Example:\n  coroscope check task.ll --every-stage")]
    Check(check::Args),
    /// Show the rule behind a diagnostic, with a wrong and a right example
    #[command(after_help = "Example:\n  coroscope explain missing-presplit")]
    Explain(explain::Args),
    /// Work on the lessons of a course
    #[command(subcommand)]
    Lesson(lesson::Command),
    /// Mark a class's answer files afresh, and print the points as CSV
    #[command(after_help = "Example:\n  coroscope grade assets/lessons handed-in/ -o marks.csv")]
    Grade(grade::Args),
    /// Print a script that completes the command line in a shell
    #[command(after_help = "Example:\n  source <(coroscope completions bash)")]
    Completions(completions::Args),
}

/// What to read.
#[derive(Args)]
pub struct Input {
    /// MLIR if it ends in .mlir, Coro if in .coro, C++ if in .cpp, .cc, .cxx, .h or .hpp, and else LLVM IR; - is standard input
    pub file: PathBuf,
    /// The language, whatever the file is called
    #[arg(long, value_parser = language_parser())]
    pub lang: Option<Language>,
    /// The ABI that Coro is compiled to [default: switch]
    #[arg(long, value_parser = abi_parser())]
    pub abi: Option<Abi>,
    /// Put a bug that LLVM once had back into the compiler
    #[arg(long, value_name = "BUG", value_parser = bug_parser())]
    pub replay: Option<Bug>,
    #[command(flatten)]
    pub cpp: clang::Args,
}

impl Input {
    pub fn language(&self) -> Language {
        let by_extension = || Language::of_extension(self.file.extension()?.to_str()?);
        self.lang.or_else(by_extension).unwrap_or(if clang::is_header(&self.file) {
            Language::Cpp
        } else {
            Language::Llvm
        })
    }

    pub fn options(&self, passes: &Passes) -> Result<Options, Status> {
        if self.abi.is_some() && self.language() != Language::Coro {
            return Err(Status::USAGE.because("--abi is for Coro; in other languages the program fixes the ABI"));
        }
        Ok(Options {
            abi: self.abi.unwrap_or_default(),
            level: passes.level,
            passes: passes.joined()?,
            bug: self.replay,
        })
    }
}

/// Which passes to run.
#[derive(Args, Default)]
pub struct Passes {
    /// The optimisation level; 0 runs only what lowering needs, and 2 also optimises and elides frames
    #[arg(short = 'O', value_name = "LEVEL", value_parser = level_parser(), default_value = "0")]
    pub level: Level,
    /// Run these passes instead, in this order. `cgscc(A,B)` runs both on a function before its callers, and
    /// `repeat<N>(A,B)` runs them N times
    #[arg(long, value_name = "A,B", value_parser = PipelineParser)]
    passes: Option<Vec<Pipeline>>,
}

impl Passes {
    /// All the lists that were given, as one. It is read again, so that the limit on its length holds for the whole.
    fn joined(&self) -> Result<Option<Pipeline>, Status> {
        let Some(lists) = &self.passes else { return Ok(None) };
        let joined = Pipeline(lists.iter().flat_map(|list| list.0.clone()).collect());
        joined.to_string().parse().map(Some).map_err(|why| Status::USAGE.because(why))
    }
}

pub fn seconds(text: &str) -> Result<Duration, &'static str> {
    let duration = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|duration| !duration.is_zero()).ok_or("expected a number of seconds above zero")
}

fn language_parser() -> impl TypedValueParser<Value = Language> {
    PossibleValuesParser::new(Language::ALL.map(Language::name)).try_map(|name| Language::named(&name).ok_or(name))
}

fn level_parser() -> impl TypedValueParser<Value = Level> {
    PossibleValuesParser::new(["0", "2"]).map(|digit| if digit == "2" { Level::O2 } else { Level::O0 })
}

fn abi_parser() -> impl TypedValueParser<Value = Abi> {
    PossibleValuesParser::new(Abi::ALL.map(Abi::name)).try_map(|name| name.parse::<Abi>())
}

fn bug_parser() -> impl TypedValueParser<Value = Bug> {
    let described = Bug::ALL.iter().map(|bug| PossibleValue::new(bug.name()).help(bug.summary()));
    PossibleValuesParser::new(described).try_map(|name| name.parse::<Bug>())
}

/// Reads a list of passes, and gives the help and the shell's completions their names.
#[derive(Clone)]
struct PipelineParser;

impl TypedValueParser for PipelineParser {
    type Value = Pipeline;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        text: &OsStr,
    ) -> Result<Pipeline, clap::Error> {
        let names = Pass::ALL.iter().map(|pass| pass.name()).collect::<Vec<_>>().join(", ");
        let parse = move |text: String| text.parse().map_err(|why| format!("{why}\n  [possible values: {names}]"));
        StringValueParser::new().try_map(parse).parse_ref(command, arg, text)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(Pass::ALL.iter().map(|pass| PossibleValue::new(pass.name()))))
    }
}
