//! The machine's Clang, with the flags that the command gives it.

use std::io::Write;
use std::process::{Command, Stdio};

const FLAGS: &str = include_str!("../../../cli/src/clang-flags.txt");

/// The IR of a program. `more_flags` come behind the command's, and so win over them.
pub fn translate(program: &str, more_flags: &[&str]) -> String {
    let start = |name| {
        let mut clang = Command::new(name);
        clang.args(FLAGS.split_whitespace()).args(more_flags).args(["-w", "-"]);
        clang.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()
    };
    let mut clang = start("clang++-22").or_else(|_| start("clang++")).expect("Clang is on PATH");
    clang.stdin.take().unwrap().write_all(program.as_bytes()).unwrap();
    let output = clang.wait_with_output().unwrap();
    assert!(output.status.success(), "Clang refuses the program");
    String::from_utf8(output.stdout).unwrap()
}
