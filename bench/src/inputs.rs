//! The programs that are measured.

use crate::process::Scratch;
use crate::words;
use std::fmt::Write;
use std::io::Result;
use std::path::Path;

pub const X64_O0: &[&str] = &["--target=x86_64-pc-linux-gnu", "-O0", "-fno-discard-value-names"];
pub const X64_O2: &[&str] = &["--target=x86_64-pc-linux-gnu", "-O2", "-g", "-fdiscard-value-names"];
pub const WASM32: &[&str] = &["--target=wasm32-wasi", "-O2", "-mtail-call", "-fno-exceptions"];

pub struct Program {
    pub name: String,
    pub source: String,
    /// The path of Clang's IR for it, before any pass.
    pub ir: String,
}

pub fn clang(flavour: &[&str], rest: Vec<String>) -> Vec<String> {
    ["clang++-22", "-std=c++20", "-w"].iter().chain(flavour).map(|word| word.to_string()).chain(rest).collect()
}

/// The C++ programs of one of the project's folders, the largest IR first.
pub fn programs(scratch: &Scratch, folder: &str, flavour: &[&str]) -> Result<Vec<Program>> {
    let mut programs = Vec::new();
    for entry in std::fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder))? {
        let source = entry?.path().display().to_string();
        let Some(name) = source.rsplit('/').next().and_then(|name| name.strip_suffix(".cpp")) else { continue };
        let ir = scratch.path(&format!("{name}{}.ll", flavour[1]));
        scratch
            .run(&clang(flavour, words!["-S", "-emit-llvm", "-Xclang", "-disable-llvm-passes", source, "-o", ir]))?;
        programs.push((std::fs::metadata(&ir)?.len(), Program { name: name.to_owned(), source: source.clone(), ir }));
    }
    programs.sort_by_key(|(size, _)| std::cmp::Reverse(*size));
    Ok(programs.into_iter().map(|(_, program)| program).collect())
}

/// A chain of suspends, across each of which eight values are alive.
pub fn long_coroutine(suspends: usize) -> String {
    let mut text = "declare i32 @step(i32, i32)
define ptr @f(i32 %v0, ptr %memory) presplitcoroutine {
  %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
  %h = call ptr @llvm.coro.begin(token %id, ptr %memory)
  br label %b0
"
    .to_owned();
    for (this, next) in (0..suspends).zip(1..) {
        let old = this.saturating_sub(7);
        _ = writeln!(text, "b{this}:\n  %v{next} = call i32 @step(i32 %v{this}, i32 %v{old})");
        _ = writeln!(text, "  %s{this} = call i8 @llvm.coro.suspend(token none, i1 false)");
        _ = writeln!(text, "  switch i8 %s{this}, label %out [i8 0, label %b{next} i8 1, label %b{suspends}]");
    }
    text + &format!(
        "b{suspends}:\n  br label %out\nout:\n  call void @llvm.coro.end(ptr %h, i1 false, token none)\n  ret ptr %h\n}}\n"
    )
}
