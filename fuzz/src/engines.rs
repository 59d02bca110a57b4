//! The outside judges of a program: V8, for our WebAssembly, LLVM 22, for its own lowering, and Clang, for the C++ that
//! the Code view prints.

use serde_json::Value;
use std::io::{BufRead, BufReader, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

/// An exit status and standard output, or why there are none.
pub type Run = Result<(u8, String), String>;

/// One Node process for many modules: starting it takes longer than they do.
pub struct Node {
    process: Child,
    input: ChildStdin,
    output: BufReader<ChildStdout>,
}

const NEEDS_NODE: &str = "this needs Node 24 or later, as NODE or on PATH, which `./dev` sees to";

impl Node {
    /// # Panics
    /// If there is no Node.
    pub fn start() -> Node {
        let mut command = Command::new(std::env::var_os("NODE").unwrap_or_else(|| "node".into()));
        command.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/host.ts")).stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut process = command.spawn().expect(NEEDS_NODE);
        let (input, output) = process.stdin.take().zip(process.stdout.take()).expect("both are piped");
        Node { process, input, output: BufReader::new(output) }
    }

    pub fn run(&mut self, module: &[u8]) -> Run {
        let mut line = String::new();
        self.input
            .write_all((hex::encode(module) + "\n").as_bytes())
            .and_then(|()| self.output.read_line(&mut line))
            .expect(NEEDS_NODE);
        let (ending, output): (Value, String) = serde_json::from_str(&line).expect(NEEDS_NODE);
        ending.as_u64().map(|status| (status as u8, output)).ok_or_else(|| ending.to_string())
    }
}

impl Drop for Node {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

/// Lowers LLVM 22 text with LLVM's own passes, and runs it.
pub fn llvm(text: &str) -> Run {
    let (_, lowered) = piped(Command::new("opt-22").args(["-passes=default<O0>", "-S"]), text)?;
    piped(Command::new("lli-22").arg("-O0"), &lowered)
}

/// Compiles a whole program of the Code view as its first line says, and runs it.
pub fn clang(text: &str) -> Run {
    let folder = tempfile::tempdir().map_err(|error| error.to_string())?;
    let (program, flags) = (folder.path().join("printed"), ["-std=c++20", "-fwrapv", "-fno-strict-aliasing", "-w"]);
    piped(Command::new("clang++-22").args(flags).args(["-x", "c++", "-", "-o"]).arg(&program), text)?;
    piped(&mut Command::new(program), "")
}

fn piped(command: &mut Command, input: &str) -> Run {
    let tool = command.get_program().display().to_string();
    let failed = |error: std::io::Error| format!("{tool}: {error}");
    let mut process =
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().map_err(failed)?;
    process.stdin.take().expect("it is piped").write_all(input.as_bytes()).map_err(failed)?;
    let done = process.wait_with_output().map_err(failed)?;
    match done.status.code().filter(|_| done.stderr.is_empty()) {
        Some(status) => Ok((status as u8, String::from_utf8_lossy(&done.stdout).into_owned())),
        None => Err(format!(
            "{tool}, {}: {}",
            done.status,
            String::from_utf8_lossy(&done.stderr).lines().next().unwrap_or_default()
        )),
    }
}
