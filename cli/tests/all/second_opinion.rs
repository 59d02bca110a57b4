//! What `frames` says that Clang does is what a program that Clang has compiled does.

use crate::support::{scratch, succeeds};
use coroscope_harness::File;
use serde_json::Value;
use std::collections::BTreeMap;
use std::process::Command;

const PROGRAM: &str = "../llvm/elisions.cpp";

fn frames(flags: &[&str]) -> Vec<Value> {
    serde_json::from_str(&succeeds(&[&["frames", PROGRAM, "--json"], flags].concat(), "").stdout).unwrap()
}

/// By line.
fn elisions(frames: &[Value]) -> BTreeMap<u64, &str> {
    let calls = frames.iter().flat_map(|frame| frame["calls"].as_array().unwrap());
    calls.map(|call| (call["line"].as_u64().unwrap(), call["clang"]["elided"].as_str().unwrap())).collect()
}

fn printed_natively(file: &File, level: &str, program: &str) -> String {
    let compile = |clang| Command::new(clang).args(["-std=c++23", level, file.path(), "-o", program]).status();
    assert!(compile("clang++").or_else(|_| compile("clang++-22")).unwrap().success());
    String::from_utf8(Command::new(program).output().unwrap().stdout).unwrap()
}

#[test(each = ["-O0", "-O2"])]
fn the_bytes_that_are_allocated_are_those_of_clangs_own_program(level: &str) {
    let file = File::at("tests/llvm/padded-frames.cpp");
    let printed = printed_natively(&file, level, &scratch(&format!("padded-frames{level}")));
    let frames: Vec<Value> =
        serde_json::from_str(&succeeds(&["frames", file.path(), "--json", level], "").stdout).unwrap();
    assert_eq!(frames.len(), 3);
    for (frame, bytes) in frames.iter().map(|frame| &frame["clang"]).zip(printed.lines()) {
        assert_eq!(frame["allocated"].to_string(), bytes, "{frame}");
        let is_told = frame["text"].as_str().unwrap().contains(&format!("`operator new` for only {bytes},"));
        assert_eq!(is_told, frame["size"] != frame["allocated"], "{frame}");
    }
    assert!(frames.iter().any(|frame| frame["clang"]["size"] != frame["clang"]["allocated"]));
}

#[test]
fn each_elision_is_as_in_clangs_own_program() {
    let (file, frames) = (File::at("tests/llvm/elisions.cpp"), frames(&["-O2"]));
    let text = file.text();
    let comments = (1..).zip(text.lines()).filter_map(|(line, text)| Some((line, text.split_once("// clang: ")?.1)));
    assert_eq!(elisions(&frames), comments.collect());

    let printed = printed_natively(&file, "-O2", &scratch("elisions"));
    for (line, elided) in elisions(&frames) {
        let allocates = printed.lines().any(|it| it == line.to_string());
        assert_eq!(allocates, ["no", "sometimes"].contains(&elided), "line {line}");
    }
}

#[test]
fn clang_runs_at_the_users_level() {
    let unoptimised = frames(&[]);
    assert!(elisions(&unoptimised).values().all(|&elided| elided == "no"));
    assert!(unoptimised.iter().all(|frame| frame["clang"]["level"] == "-O0" && frame["clang"]["size"].is_u64()));
    let text = succeeds(&["frames", PROGRAM, "--function", "generic", "--", "-O3"], "").stdout;
    assert!(text.contains("Clang differs: at -O3 it does not allocate this frame."), "{text}");
}

#[test]
fn a_failure_of_clangs_optimiser_leaves_our_own_answer() {
    let program = format!("#ifdef __OPTIMIZE__\n#error\n#endif\n{}", File::at("tests/llvm/elisions.cpp").text());
    let outcome = succeeds(&["frames", "-", "--lang", "cpp", "-O2"], program);
    assert!(outcome.stdout.contains("switch ABI") && !outcome.stdout.contains("at -O2") && outcome.stderr.is_empty());
}
