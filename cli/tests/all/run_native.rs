//! `run --native`: the lowered program as a process of this machine.

use crate::support::{Outcome, command, coroscope, finish, folder_with, succeeds};
use coroscope_harness::File;
use std::io::{BufRead, BufReader};
use std::process::Command;

/// Runs a C++ text, and holds that no file is left behind.
fn native(name: &str, text: &str, flags: &[&str], stdin: &str) -> Outcome {
    let folder = folder_with(name, &[("main.cpp", text), ("twice.cpp", "int twice(int n) { return 2 * n; }")]);
    let mut run = command(&[&["run", "--native", "main.cpp"], flags].concat());
    let outcome = finish(run.current_dir(&folder).env("TMPDIR", &folder), stdin);
    assert_eq!(std::fs::read_dir(folder).unwrap().count(), 2);
    outcome
}

#[test(each = ["-O0", "-O2"])]
fn coroutines_run_natively(level: &str) {
    for (program, expected) in [
        ("cpp/gen_fibonacci.cpp", "tests/run/cpp/gen_fibonacci.expected"),
        ("../../assets/examples/fibonacci.coro", "assets/examples/fibonacci.coro.expected"),
    ] {
        assert_eq!(succeeds(&["run", "--native", level, program], "").stdout, File::at(expected).text());
    }
}

#[test]
fn it_has_input_a_status_and_other_files() {
    let text = "#include <cstdio>\nint twice(int);\nint main() { int n = 0; scanf(\"%d\", &n); return twice(n); }";
    assert_eq!(native("native-input", text, &["--", "twice.cpp", "-lm"], "21").status, Some(42));
    let unlinked = native("native-input", text, &[], "");
    assert!(unlinked.status == Some(1) && unlinked.stderr.contains("twice(int)"), "{unlinked:?}");
}

#[test]
fn a_signal_and_a_time_out_are_told() {
    let killed = native("native-end", "#include <csignal>\nint main() { raise(SIGUSR1); }", &[], "");
    assert!(killed.status > Some(128) && killed.stderr.contains("SIGUSR1"), "{killed:?}");
    let asleep = native("native-end", "#include <unistd.h>\nint main() { pause(); }", &["--timeout", "0.2"], "");
    assert_eq!(asleep.status, Some(124));
}

#[test]
fn a_request_to_stop_reaches_the_program() {
    let text = "#include <csignal>\n#include <unistd.h>\n\
                int main() { signal(SIGTERM, [](int) { _exit(7); }); write(1, \"\\n\", 1); pause(); }";
    let folder = folder_with("native-stop", &[("main.cpp", text)]);
    let mut run = command(&["run", "--native", "--timeout", "60", &format!("{folder}/main.cpp")]).spawn().unwrap();
    BufReader::new(run.stdout.take().unwrap()).read_line(&mut String::new()).unwrap();
    assert!(Command::new("sh").args(["-c", &format!("kill {}", run.id())]).status().unwrap().success());
    assert_eq!(run.wait().unwrap().code(), Some(7));
}

#[test]
fn clang_is_left_no_coroutine_to_lower() {
    let outcome = coroscope(&["run", "--native", "cpp/gen_fibonacci.cpp", "--passes", "coro-early"], "");
    assert!(outcome.status == Some(1) && outcome.stderr.contains("in its own way") && outcome.stdout.is_empty());
}
