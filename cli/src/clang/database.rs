//! A file's flags, from the `compile_commands.json` that CMake, Meson or Bear writes.
//!
//! That file may come with a stranger's project, and may be meant for GCC. So its compiler is never run, and only the
//! flags that are listed here are taken: those that say what the C++ means. None of them loads code or writes a file.

use super::words::{Flag, flags};
use crate::input::read_file;
use coroscope_ir::diag::limits;
use serde::Deserialize;
use std::ffi::OsString;
use std::fs::File;
use std::io::BufReader;
use std::path::{Path, PathBuf};

const NAME: &str = "compile_commands.json";

/// Their value is a folder.
const FOLDERS: &str =
    "-I -isystem -iquote -idirafter -isysroot --sysroot= --sysroot --gcc-toolchain= --gcc-install-dir=";

const SWITCHES: &str = "-pthread -nostdinc -nostdinc++ -m32 -m64 -fPIC -fpic -fPIE -fpie -ffreestanding -ffast-math";

/// What may follow `-f` or `-fno-`.
const FEATURES: &str = "exceptions rtti char8_t signed-char unsigned-char short-enums short-wchar wrapv strict-aliasing \
    sized-deallocation aligned-new aligned-allocation coro-aligned-allocation threadsafe-statics builtin operator-names \
    elide-constructors access-control ms-extensions declspec experimental-library inline inline-functions pack-struct \
    delete-null-pointer-checks visibility-inlines-hidden";

/// A word that begins so is taken if the rest of it is plain.
const SETTINGS: &str = "-std= --std= -stdlib= --target= -march= -mcpu= -fvisibility= -fpack-struct= -ffp-contract= \
    -ftemplate-depth= -fconstexpr-depth= -fconstexpr-steps= -fbracket-depth= -Wno-";

/// The sets of instructions, such as `-mavx2`. GCC's own flags that begin alike have a second dash.
const INSTRUCTIONS: &str = "-msse3 -mssse3 -msse4 -mavx -mbmi -mfma -mpopcnt -mlzcnt -mcx16 -maes -mpclmul -mf16c";

#[derive(Deserialize)]
struct Entry {
    directory: PathBuf,
    file: PathBuf,
    arguments: Option<Vec<String>>,
    command: Option<String>,
}

/// `build` is the database or its folder.
pub fn path(build: &Path) -> PathBuf {
    if build.is_file() { build.to_owned() } else { build.join(NAME) }
}

/// If the database compiles the file more than once, the first entry counts.
pub fn flags_of(source: &Path, path: &Path) -> Result<Vec<Flag>, String> {
    let name = path.display();
    let file = File::open(path).map_err(|error| {
        format!("cannot read {name}: {error}; CMake writes it under -DCMAKE_EXPORT_COMPILE_COMMANDS=ON")
    })?;
    let entries: Vec<Entry> = serde_json::from_reader(BufReader::new(file))
        .map_err(|error| format!("{name} is not a compilation database: {error}"))?;
    let home = std::path::absolute(path).map_err(|error| format!("cannot read {name}: {error}"))?;
    let directory = |entry: &Entry| home.with_file_name("").join(&entry.directory);
    let wanted = source.canonicalize().ok();
    let is_wanted =
        |entry: &Entry| wanted.is_some() && directory(entry).join(&entry.file).canonicalize().ok() == wanted;
    let source = source.display();
    let entry = entries.into_iter().find(is_wanted).ok_or_else(|| {
        format!("{name} has no entry for {source}; name a file that the build compiles, or give -I and -D yourself")
    })?;
    let directory = directory(&entry);
    let words = entry.arguments.or_else(|| shlex::split(&entry.command?)).ok_or_else(|| {
        format!("in {name}, the entry for {source} needs `arguments`, or a `command` whose quotes are closed")
    })?;
    let words = words.into_iter().flat_map(|word| expanded(word, &directory)).map(OsString::from);
    Ok(flags(words).iter().filter_map(|flag| taken(flag, &directory)).flat_map(flags).collect())
}

/// The words that one stands for. What is passed through to the preprocessor is judged as any other flag.
fn expanded(word: String, directory: &Path) -> Vec<String> {
    let words = match (word.strip_prefix('@').map(|name| directory.join(name)), word.strip_prefix("-Wp,")) {
        // A file of flags may be missing until the build has run, as CMake's map of modules is.
        (Some(file), _) => {
            let bytes = file.is_file().then(|| read_file(&file, limits::SOURCE_BYTES).ok()).flatten();
            bytes.and_then(|bytes| shlex::split(&String::from_utf8_lossy(&bytes))).unwrap_or_default()
        }
        (_, Some(list)) => list.split(',').map(String::from).collect(),
        _ => vec![word],
    };
    words.into_iter().filter(|word| word != "-Xclang" && word != "-Xpreprocessor").collect()
}

/// The flag as Clang is to get it. No value begins with `@`, which would name a file of further flags.
fn taken(flag: &Flag, directory: &Path) -> Option<Vec<OsString>> {
    let word = flag.text();
    let value_of = |name: &str| match (word.strip_prefix(name)?, &flag.value) {
        ("", Some(value)) => value.to_str(),
        (joined, None) => Some(joined).filter(|joined| !joined.is_empty() && !joined.starts_with('-')),
        _ => None,
    };
    let named = |names: &'static str| names.split_whitespace().find_map(|name| Some((name, value_of(name)?)));
    let is_plain = |text: &str| text.chars().all(|c| c.is_ascii_alphanumeric() || "_+-=.".contains(c));
    if let Some((name, folder)) = named(FOLDERS) {
        let mut joined = OsString::from(if name == "--sysroot" { "--sysroot=" } else { name });
        joined.push(directory.join(folder));
        Some(vec![joined])
    } else if let Some((name, definition)) = named("-D -U") {
        (!definition.starts_with('@')).then(|| vec![format!("{name}{definition}").into()])
    } else if let Some((name, header)) = named("-include -imacros") {
        // The driver would take a precompiled header that lies beside this one, and that was made under other flags.
        let near = directory.join(header);
        let header = if near.exists() || header.starts_with('@') { near.into() } else { header.into() };
        Some(vec!["-Xclang".into(), name.into(), "-Xclang".into(), header])
    } else if let Some((_, target)) = named("-target") {
        is_plain(target).then(|| vec![format!("--target={target}").into()])
    } else {
        let feature = word.strip_prefix("-fno-").or(word.strip_prefix("-f"));
        let is_listed = flag.is_any(SWITCHES)
            || FEATURES.split_whitespace().any(|name| feature == Some(name))
            || flag.starts_with_any(SETTINGS)
            || flag.starts_with_any(INSTRUCTIONS) && !word[1..].contains('-');
        (is_listed && is_plain(word)).then(|| vec![word.into()])
    }
}
