//! C++ to LLVM IR, by the Clang on PATH, which writes its own diagnostics to standard error.

use crate::input::read_limited;
use crate::status::{Result, Status};
use coroscope_ir::diag::limits;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};

const COMPILERS: [&str; 2] = ["clang++", "clang++-22"];

/// The IR as Clang's front end leaves it: coroutines not split, values under their names, and the lines of the C++.
///
/// No pass of LLVM's runs, whatever the level. But at `-O0` the front end would mark no lifetimes, from which the
/// interpreter knows a dangling reference, and would mark every function `noinline`, which hides the program's own
/// marks. Without `__OPTIMIZE__`, the C library's headers do not paste in code that needs its internals.
/// `-fstandalone-debug` describes the members of classes such as `std::string`, which Clang would leave to the library.
const FLAGS: &str = include_str!("clang-flags.txt");

/// `text` is what was read from `file`. An IR beyond the limit is cut off just behind it.
pub fn compile(file: &Path, text: &[u8]) -> Result<Vec<u8>> {
    let mut clang = start(file, text, |clang| clang.stdout(Stdio::piped()))?;
    let ir = read_limited(clang.stdout.take().expect("its output is piped"), limits::SOURCE_BYTES).map_err(failed)?;
    if clang.wait().map_err(failed)?.success() || ir.len() > limits::SOURCE_BYTES {
        Ok(ir)
    } else {
        Err(Status::FAILED.because(format_args!("clang++ could not compile {}", file.display())))
    }
}

/// The files that the program includes or embeds, directly or not.
///
/// Only the rule for Make has those of `#embed`. Only the list of `-H` keeps every character of a name.
pub fn dependencies(file: &Path, text: &[u8]) -> Result<Vec<PathBuf>> {
    let flags = ["-M", "-H", "-w"];
    let clang = start(file, text, |clang| clang.args(flags).stdout(Stdio::piped()).stderr(Stdio::piped()))?;
    let output = clang.wait_with_output().map_err(failed)?;
    let [rule, headers] = [&output.stdout, &output.stderr].map(|bytes| String::from_utf8_lossy(bytes));
    Ok(prerequisites(&rule).into_iter().chain(headers.lines().filter_map(header)).collect())
}

/// The line has a dot for each level of nesting, a blank, and a path that is escaped as in a string.
fn header(line: &str) -> Option<PathBuf> {
    let escaped = line.strip_prefix('.')?.trim_start_matches('.').strip_prefix(' ')?;
    Some(escaped.replace("\\\"", "\"").replace("\\\\", "\\").into())
}

/// The paths behind the colon of `main.o: main.cpp my\ data.txt`.
fn prerequisites(rule: &str) -> Vec<PathBuf> {
    // No path holds a zero, so that can stand for a blank that is part of one.
    let rule = rule.replace("\\\n", " ").replace("\\ ", "\0").replace("\\#", "#").replace("$$", "$");
    let words = rule.split([' ', '\n']).filter(|word| !word.is_empty());
    words.skip(1).map(|word| word.replace('\0', " ").into()).collect()
}

fn start(file: &Path, text: &[u8], configure: impl Fn(&mut Command) -> &mut Command) -> Result<Child> {
    // A pipe cannot be read twice, but only a path lets Clang find the headers beside it.
    let path = Some(file).filter(|file| *file != Path::new("-") && file.is_file());
    let mut attempts = COMPILERS.iter().map(|compiler| configure(&mut command(compiler, path)).spawn());
    let Some(clang) = attempts.find(|attempt| !attempt.as_ref().is_err_and(|e| e.kind() == ErrorKind::NotFound)) else {
        return Err(Status::FAILED.because("C++ needs clang++ on PATH; install Clang, or give coroscope LLVM IR"));
    };
    let mut clang = clang.map_err(failed)?;
    clang.stdin.take().filter(|_| path.is_none()).map_or(Ok(()), |mut pipe| pipe.write_all(text)).map_err(failed)?;
    Ok(clang)
}

fn command(compiler: &str, path: Option<&Path>) -> Command {
    let target = cfg!(all(target_arch = "x86_64", target_os = "linux")).then_some("--target=x86_64-pc-linux-gnu");
    let input = match path {
        // Clang takes a name that begins with `-` for a flag, and one that begins with `@` for a file of flags.
        Some(path) if path.to_string_lossy().starts_with(['-', '@']) => Path::new(".").join(path),
        _ => path.unwrap_or(Path::new("-")).to_owned(),
    };
    let mut clang = Command::new(compiler);
    clang.args(FLAGS.split_whitespace()).args(target).arg(input).stdin(Stdio::piped());
    clang
}

fn failed(error: io::Error) -> Status {
    Status::FAILED.because(format_args!("cannot run clang++: {error}"))
}
