//! From a file or standard input to a text that the compiler reads. C++ goes through Clang.

use crate::args::{Input, Language};
use crate::status::{Result, Status};
use coroscope_core::diag::limits;
use coroscope_core::pipeline::{self, Abi};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::process::{Child, Command, Stdio};

const COMPILERS: [&str; 2] = ["clang++", "clang++-22"];

/// The IR as Clang's front end leaves it: coroutines not split, and values under their names.
const CLANG_FLAGS: &str = "-x c++ -std=c++20 -O0 -S -emit-llvm -Xclang -disable-llvm-passes -fno-discard-value-names \
                           -Wno-always-inline-coroutine -o -";

/// The name for diagnostics to show, and the bytes. A text beyond the limit is cut off just behind it.
pub fn read(input: &Input) -> Result<(String, Vec<u8>)> {
    let is_stdin = input.file == Path::new("-");
    let name = if is_stdin { "<stdin>".to_owned() } else { input.file.display().to_string() };
    let bytes = match language_of(input) {
        Language::Cpp => return Ok((format!("{name} (as LLVM IR)"), compile_cpp(&input.file)?)),
        _ if is_stdin => read_limited(io::stdin()),
        _ => File::open(&input.file).and_then(read_limited),
    };
    let bytes = bytes.map_err(|error| Status::FAILED.because(format_args!("cannot read {name}: {error}")))?;
    Ok((name, bytes))
}

/// The language of the text that [`read`] gives.
pub fn text_language(input: &Input) -> Result<pipeline::Language> {
    match (language_of(input), input.abi) {
        (Language::Coro, abi) => Ok(pipeline::Language::Coro(abi.unwrap_or(Abi::Switch))),
        (_, None) => Ok(pipeline::Language::Llvm),
        (_, Some(_)) => Err(Status::USAGE.because("--abi is for Coro; in other languages the program fixes the ABI")),
    }
}

fn language_of(input: &Input) -> Language {
    let extension = input.file.extension().and_then(OsStr::to_str).map(str::to_ascii_lowercase);
    input.lang.unwrap_or(match extension.as_deref() {
        Some("coro") => Language::Coro,
        Some("cpp" | "cc" | "cxx") => Language::Cpp,
        _ => Language::Llvm,
    })
}

fn read_limited(reader: impl Read) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limits::SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Clang writes its own diagnostics to standard error.
fn compile_cpp(file: &Path) -> Result<Vec<u8>> {
    let failed = |error| Status::FAILED.because(format_args!("cannot run clang++: {error}"));
    let mut attempts = COMPILERS.iter().map(|compiler| start_clang(compiler, file));
    let Some(clang) = attempts.find(|attempt| !attempt.as_ref().is_err_and(|e| e.kind() == ErrorKind::NotFound)) else {
        return Err(Status::FAILED.because("C++ needs clang++ on PATH; install Clang, or give coroscope LLVM IR"));
    };
    let mut clang = clang.map_err(failed)?;
    let bytes = read_limited(clang.stdout.take().expect("its output is piped")).map_err(failed)?;
    if clang.wait().map_err(failed)?.success() || bytes.len() > limits::SOURCE_BYTES {
        Ok(bytes)
    } else {
        Err(Status::FAILED.because(format_args!("clang++ could not compile {}", file.display())))
    }
}

fn start_clang(compiler: &str, file: &Path) -> io::Result<Child> {
    let target = cfg!(all(target_arch = "x86_64", target_os = "linux")).then_some("--target=x86_64-pc-linux-gnu");
    // Clang takes a name that begins with `-` for a flag, and one that begins with `@` for a file of flags.
    let is_ambiguous = file != Path::new("-") && file.to_string_lossy().starts_with(['-', '@']);
    let file = if is_ambiguous { Path::new(".").join(file) } else { file.to_owned() };
    Command::new(compiler).args(CLANG_FLAGS.split_whitespace()).args(target).arg(file).stdout(Stdio::piped()).spawn()
}
