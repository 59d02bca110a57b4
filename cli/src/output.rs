//! Where `-o` sends a result. It is never an input, and a file is replaced whole or not at all.

use crate::args::Input;
use crate::program::Program;
use crate::status::{Result, Status};
use crate::terminal;
use same_file::Handle;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

/// As many symbolic links in a row as Linux follows.
const MOST_LINKS: usize = 40;

/// `None` is standard output.
pub struct Output<'a>(Option<&'a Path>);

impl<'a> Output<'a> {
    /// Refuses a path that leads to one of the inputs, under whatever name. Among those, `-` is standard input.
    pub fn new(path: Option<&'a Path>, inputs: impl IntoIterator<Item = impl AsRef<Path>>) -> Result<Output<'a>> {
        let path = path.filter(|path| *path != Path::new("-"));
        if let Some((path, target)) = path.and_then(|path| Some((path, regular_file(path)?))) {
            for input in inputs {
                let input = input.as_ref();
                let source = if input == Path::new("-") { Handle::stdin().ok() } else { regular_file(input) };
                if source.as_ref() == Some(&target) {
                    let [path, input] = [path, input].map(|it| terminal::harmless(&it.display().to_string()));
                    return Err(Status::USAGE
                        .because(format_args!("`-o {path}` would overwrite the input {input}; name another file")));
                }
            }
        }
        Ok(Output(path))
    }

    /// The inputs of a program are its file and, in C++, all that it includes or embeds, and the database of its flags.
    pub fn of_program(path: Option<&'a Path>, input: &Input, program: &Program) -> Result<Output<'a>> {
        let mut inputs = vec![input.file.clone()];
        inputs.extend(input.cpp.database());
        // Listing them takes a second run of Clang, which only a file that is there already is worth.
        if let Some(clang) = program.clang.as_ref().filter(|_| path.is_some_and(Path::is_file)) {
            inputs.extend(clang.dependencies()?);
        }
        Output::new(path, inputs)
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        let Some(path) = self.0 else { return terminal::show_bytes(bytes) };
        let written = match file_behind(path) {
            Some(file) => replace(&file, bytes),
            // What the shell opened for us is already empty, unless it is meant to be appended to.
            None => File::options().append(true).open(path).and_then(|mut stream| stream.write_all(bytes)),
        };
        written.map_err(|error| Status::FAILED.because(format_args!("cannot write {}: {error}", path.display())))
    }
}

/// Nothing else is opened, since opening a pipe waits for its other end.
fn regular_file(path: &Path) -> Option<Handle> {
    path.is_file().then(|| Handle::from_path(path).ok()).flatten()
}

/// The file that a path names once its symbolic links are followed, which need not exist yet. There is none for a
/// device, a pipe, or a name for an open descriptor, such as `/dev/stdout`.
fn file_behind(path: &Path) -> Option<PathBuf> {
    let mut path = std::path::absolute(path).ok()?;
    for _ in 0..MOST_LINKS {
        let folder = path.parent()?.canonicalize().ok()?;
        if folder.starts_with("/proc") || folder == Path::new("/dev/fd") {
            return None;
        }
        match path.read_link() {
            Ok(target) => path = folder.join(target),
            Err(_) => return (path.is_file() || !path.exists()).then_some(path),
        }
    }
    None
}

/// Writes a new file beside the old one, and renames it once it is whole.
fn replace(file: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would also replace a file that is protected from writing.
    let old = file.exists().then(|| File::options().write(true).open(file)?.metadata()).transpose()?;
    let (draft, mut new) = create_beside(file)?;
    let mut finish = || {
        old.iter().try_for_each(|old| new.set_permissions(old.permissions()))?;
        new.write_all(bytes)?;
        old.iter().try_for_each(|_| new.sync_all())?;
        fs::rename(&draft, file)
    };
    finish().inspect_err(|_| _ = fs::remove_file(&draft))
}

fn create_beside(file: &Path) -> io::Result<(PathBuf, File)> {
    let mut number = std::process::id();
    loop {
        let draft = file.with_file_name(format!(".coroscope-{number}.tmp"));
        match File::create_new(&draft) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            created => return Ok((draft, created?)),
        }
    }
}
