//! A few hundred random programs. `./dev fuzz` runs as many more as there is time for.

use coroscope_fuzz::{Against, Case, Node};
use std::process::Command;

/// A case tries this many programs, and is named after the seed of the first.
const BATCH: usize = 20;

fn run(first_seed: u64, against: Against) {
    let mut node = Node::start();
    for seed in (first_seed..).take(BATCH) {
        if let Err(failure) = (Case { seed, against, language: None }).run(&mut node) {
            panic!("{}: {}\n{}", failure.file_name, failure.problem, failure.text);
        }
    }
}

#[test(each = (0..300).step_by(BATCH))]
fn every_stage_of_o0_and_its_wasm_agree(first_seed: u64) {
    run(first_seed, Against::O0);
}

#[test(each = (0..200).step_by(BATCH))]
fn every_stage_of_o2_and_its_wasm_agree(first_seed: u64) {
    run(first_seed, Against::O2);
}

#[test(each = (0..40).step_by(BATCH))]
fn llvm_agrees(first_seed: u64) {
    // A missing tool would otherwise look like a disagreement, and an innocent program would be shrunk.
    for tool in ["opt-22", "lli-22"] {
        let is_there = Command::new(tool).arg("--version").output().is_ok_and(|output| output.status.success());
        assert!(is_there, "this needs {tool} on PATH, which `./dev test native` sees to");
    }
    run(first_seed, Against::Llvm);
}
