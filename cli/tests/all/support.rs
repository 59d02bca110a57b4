//! Runs the command.

use coroscope_harness::root;
use std::io::Write;
use std::path::PathBuf;
use std::process::{Command, Stdio};

#[derive(Debug)]
pub struct Outcome {
    pub status: Option<i32>,
    pub stdout: String,
    pub stderr: String,
}

/// The command, to be run in `tests/run` with all three streams piped.
pub fn command(args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_coroscope"));
    command
        .args(args)
        .current_dir(programs())
        .env_remove("COLUMNS")
        .env_remove("CLICOLOR_FORCE")
        .env_remove("NO_COLOR");
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn finish(command: &mut Command, stdin: impl AsRef<[u8]>) -> Outcome {
    let mut child = command.spawn().unwrap();
    // The command may rightly stop reading.
    let _ = child.stdin.take().unwrap().write_all(stdin.as_ref());
    let output = child.wait_with_output().unwrap();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    Outcome { status: output.status.code(), stdout: text(&output.stdout), stderr: text(&output.stderr) }
}

pub fn coroscope(args: &[&str], stdin: impl AsRef<[u8]>) -> Outcome {
    finish(&mut command(args), stdin)
}

/// Runs the command, which must succeed.
#[track_caller]
pub fn succeeds(args: &[&str], stdin: impl AsRef<[u8]>) -> Outcome {
    let outcome = coroscope(args, stdin);
    assert_eq!(outcome.status, Some(0), "{args:?}: {outcome:#?}");
    outcome
}

pub fn programs() -> PathBuf {
    root().join("tests/run")
}

pub fn scratch(name: &str) -> String {
    format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"))
}

/// Runs a generated program that prints a line for each case: compiled, optimised and interpreted. It is kept, so that
/// a failure can be looked into.
pub fn check_generated(name: &str, text: &str, cases: &[(String, String)]) {
    let path = scratch(name);
    std::fs::write(&path, text).unwrap();
    for way in ["-O0", "-O2", "--interp"] {
        let outcome = coroscope(&["run", &path, way, "--timeout", "100"], "");
        assert_eq!((outcome.status, &outcome.stderr[..]), (Some(0), ""), "{path} with {way}");
        assert_eq!(outcome.stdout.lines().count(), cases.len(), "{path} with {way}");
        for (line, (case, expected)) in outcome.stdout.lines().zip(cases) {
            assert_eq!(line, expected, "{case} in {path} with {way}");
        }
    }
}

/// A fresh folder that holds these files, each with its path and its text.
pub fn folder_with(name: &str, files: &[(&str, &str)]) -> String {
    let folder = scratch(name);
    _ = std::fs::remove_dir_all(&folder);
    for (path, text) in files {
        let path = PathBuf::from(&folder).join(path);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, text).unwrap();
    }
    folder
}
