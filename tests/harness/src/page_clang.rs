//! The page's Clang, under Node. One process serves all the tests of a program, since it takes seconds to warm up.

use crate::root;
use std::fs;
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{LazyLock, Mutex, PoisonError};

pub struct Translation {
    /// There is none after an error.
    pub ir: Option<String>,
    pub messages: String,
}

/// Compiles the C++ file at `path`.
pub fn translate(path: &str) -> Translation {
    ask(path, Path::new(path).file_name().unwrap().as_ref())
}

/// Does a job for the page's worker, which is one line of JSON.
pub fn work(job: &str) -> Translation {
    ask(job, Path::new("job"))
}

/// `name` is that of the files which hold the answer.
fn ask(line: &str, name: &Path) -> Translation {
    // It ends when this program does, since that closes its input.
    static NODE: Mutex<Option<Child>> = Mutex::new(None);
    let mut node = NODE.lock().unwrap_or_else(PoisonError::into_inner);
    let node = node.get_or_insert_with(start);

    writeln!(node.stdin.as_mut().unwrap(), "{line}").expect(NEEDS_NODE);
    let mut done = String::new();
    BufReader::new(node.stdout.as_mut().unwrap()).read_line(&mut done).unwrap();
    assert_eq!(done.trim_end(), line, "{NEEDS_NODE}");

    let output = folder().join(name);
    let read = |extension| fs::read_to_string(output.with_extension(extension));
    Translation { ir: read("ll").ok(), messages: read("messages").unwrap() }
}

/// The folder of the page's headers and library. It is built if need be.
pub fn sysroot() -> &'static str {
    static FOLDER: LazyLock<String> = LazyLock::new(|| {
        let build = Command::new(root().join("sysroot/build")).stderr(Stdio::inherit()).output().unwrap();
        assert!(build.status.success(), "the sysroot could not be built");
        String::from_utf8(build.stdout).unwrap().trim_end().to_owned()
    });
    &FOLDER
}

/// The IR of libc++, with which the page links a program.
pub fn library() -> String {
    fs::read_to_string(Path::new(sysroot()).join("libc++.ll")).unwrap()
}

const NEEDS_NODE: &str = "this needs Node 24 and the JavaScript packages, which `./dev test native` sees to";

fn start() -> Child {
    let mut node = Command::new("node");
    node.arg(root().join("web/cpp/translate.ts")).arg(folder());
    node.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().expect(NEEDS_NODE)
}

/// Beside the test program, in Cargo's target directory.
fn folder() -> PathBuf {
    std::env::current_exe().unwrap().with_extension("clang")
}
