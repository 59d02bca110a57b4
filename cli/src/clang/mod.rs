//! C++ to LLVM IR, by the Clang on PATH and under the user's flags.

mod database;
mod flags;
mod job;
mod link;
mod optimise;
mod words;

pub use flags::{Args, is_header, misplaced, respelt};
pub use job::Job;

use crate::args::Input;
use crate::program::Program;
use crate::status::{Result, Status};
use coroscope_driver::Language;
use coroscope_driver::cpp::Translation;
use coroscope_ir::Module;
use flags::Flags;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

const COMPILERS: [&str; 2] = ["clang++", "clang++-22"];

/// The IR as Clang's front end leaves it: coroutines not split, values under their names, and the lines of the C++.
///
/// No pass of LLVM's runs, whatever the level. But at `-O0` the front end would mark no lifetimes, from which the
/// interpreter knows a dangling reference, and would mark every function `noinline`, which hides the program's own
/// marks. Without `__OPTIMIZE__`, the C library's headers do not paste in code that needs its internals.
/// `-fstandalone-debug` describes the members of classes such as `std::string`, which Clang would leave to the library,
/// but the methods that nobody calls need no description. The page's Clang gets the same flags.
const FRONT_END: &str = include_str!("../clang-flags.txt");

/// Messages in the form that `coroscope_driver::cpp` reads, whatever the user's flags say.
const READABLE: &str = "-fdiagnostics-print-source-range-info -fdiagnostics-parseable-fixits -fno-color-diagnostics \
    -fmessage-length=0 -fdiagnostics-format=clang -fshow-column";

/// Lists the headers in the file that follows. The last map of paths wins, so debug information has the true ones too.
const LIST_HEADERS: &str = "-fdebug-prefix-map=/=/ -Xclang -header-include-file -Xclang";

/// One file, and how to compile it.
#[derive(Clone)]
pub struct Clang {
    file: PathBuf,
    /// What was read from the file. A pipe cannot be read twice.
    text: Vec<u8>,
    /// Whether the text is LLVM IR, and not C++.
    is_ir: bool,
    flags: Flags,
}

/// Where Clang's errors and warnings go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Messages {
    /// To standard error, as Clang words them.
    Shown,
    /// Into the [`Translation`].
    Kept,
}

impl Clang {
    pub fn new(file: &Path, text: &[u8], args: &Args) -> Result<Clang> {
        Ok(Clang { file: file.into(), text: text.into(), is_ir: false, flags: args.flags(file)? })
    }

    /// For IR that was made of the input, under the input's flags.
    pub fn of_ir(input: &Input, module: &Module) -> Result<Clang> {
        Clang::of_text(input, module, coroscope_llvm::print_module(module))
    }

    /// For a program before any pass. LLVM IR is given as the user wrote it.
    pub fn of_input(program: &Program, input: &Input, module: &Module) -> Result<Clang> {
        match (&program.clang, input.language()) {
            (Some(clang), _) => Ok(clang.clone()),
            (None, Language::Llvm) => Clang::of_text(input, module, program.source().text().into()),
            (None, _) => Clang::of_ir(input, module),
        }
    }

    fn of_text(input: &Input, module: &Module, ir: String) -> Result<Clang> {
        let mut flags = input.cpp.flags(&input.file)?;
        module.triple.iter().for_each(|triple| flags.set_target(triple));
        Ok(Clang { file: "-".into(), text: ir.into(), is_ir: true, flags })
    }

    /// Also gives the headers that Clang found outside its system folders. An IR beyond the limit is cut off just
    /// behind it.
    pub fn translate(&self, messages: Messages) -> Result<(Translation, Vec<String>)> {
        let list = tempfile::NamedTempFile::new()
            .map_err(|error| Status::FAILED.because(format_args!("cannot make a temporary file for Clang: {error}")))?;
        let clang = self.start(FRONT_END, |clang| {
            clang.args(LIST_HEADERS.split_whitespace()).arg(list.path());
            match messages {
                Messages::Shown => clang,
                Messages::Kept => clang.args(READABLE.split_whitespace()).stderr(Stdio::piped()),
            }
        });
        let translation = clang.map(Job::new).and_then(Job::wait).map_err(failed)?;
        if translation.ir.is_none() && messages == Messages::Shown {
            return Err(Status::FAILED.because(format_args!("clang++ could not compile {}", self.file.display())));
        }
        let list = std::fs::read(list.path()).map_err(failed)?;
        Ok((translation, String::from_utf8_lossy(&list).lines().map(unescaped).collect()))
    }

    /// The files that the program includes or embeds, directly or not.
    ///
    /// Only the rule for Make has those of `#embed`. Only the list of `-H` keeps every character of a name.
    pub fn dependencies(&self) -> Result<Vec<PathBuf>> {
        let clang = self.start(FRONT_END, |clang| clang.args(["-M", "-H", "-w"]).stderr(Stdio::piped()));
        let output = clang.and_then(Child::wait_with_output).map_err(failed)?;
        let [rule, headers] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
        Ok(prerequisites(&rule).into_iter().chain(headers.lines().filter_map(header)).collect())
    }

    /// The user's flags win over the `first` ones, and those that `configure` adds win over the user's.
    fn start(&self, first: &str, configure: impl Fn(&mut Command) -> &mut Command) -> io::Result<Child> {
        // Only a path lets Clang find the headers beside the file.
        let path = Some(&*self.file).filter(|file| *file != Path::new("-") && file.is_file());
        let input = match path {
            // Clang takes a name that begins with `-` for a flag, and one that begins with `@` for a file of flags.
            Some(path) if path.to_string_lossy().starts_with(['-', '@']) => Path::new(".").join(path),
            _ => path.unwrap_or(Path::new("-")).to_owned(),
        };
        let mut clang = spawn(|clang| {
            clang.args(first.split_whitespace()).args(&self.flags.compile);
            configure(clang.stdin(Stdio::piped()).stdout(Stdio::piped())).arg(&input)
        })?;
        // Clang leaves its input unread if it refuses a flag, and then says so itself.
        _ = clang.stdin.take().filter(|_| path.is_none()).map(|mut pipe| pipe.write_all(&self.text));
        Ok(clang)
    }
}

fn spawn(configure: impl Fn(&mut Command) -> &mut Command) -> io::Result<Child> {
    let attempt = |compiler| configure(Command::new(compiler).arg("-fno-crash-diagnostics")).spawn();
    let is_missing = |attempt: &io::Result<Child>| attempt.as_ref().is_err_and(|it| it.kind() == ErrorKind::NotFound);
    COMPILERS.into_iter().map(attempt).find(|it| !is_missing(it)).unwrap_or(Err(ErrorKind::NotFound.into()))
}

/// The line has a dot for each level of nesting, a blank, and a path that is escaped as in a string.
fn header(line: &str) -> Option<PathBuf> {
    let escaped = line.strip_prefix('.')?.trim_start_matches('.').strip_prefix(' ')?;
    Some(unescaped(escaped).into())
}

fn unescaped(path: &str) -> String {
    path.replace("\\\"", "\"").replace("\\\\", "\\")
}

/// The paths behind the colon of `main.o: main.cpp my\ data.txt`.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    // No path holds a zero, so that can stand for a blank that is part of one.
    let rule = rule.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let words = rule.split([' ', '\n']).filter(|word| !word.is_empty());
    words.skip(1).map(|word| word.replace('\0', " ").into()).collect()
}

pub fn failed(error: io::Error) -> Status {
    match error.kind() {
        ErrorKind::NotFound => Status::FAILED.because("this needs clang++ on PATH; install Clang"),
        _ => Status::FAILED.because(format_args!("cannot run clang++: {error}")),
    }
}
