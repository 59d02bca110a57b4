//! A few hundred random programs. `./dev fuzz` runs as many more as there is time for.

use coroscope_driver::Language;
use coroscope_fuzz::oracle::{Checked, Stages};
use coroscope_fuzz::{Against, Case, Node};
use std::process::Command;

/// A case tries this many programs, and is named after the seed of the first.
const BATCH: usize = 20;

fn run(first_seed: u64, against: Against, language: Option<Language>) {
    let (mut node, mut checked) = (Node::start(), Checked::default());
    for seed in (first_seed..).take(BATCH) {
        match (Case { seed, against, language, stages: Stages::AtMost(3), claims_only: false }).run(&mut node) {
            Ok(claims) => checked += claims,
            Err(failure) => panic!("{}: {}\n{}", failure.file_name, failure.problem, failure.text),
        }
    }
    assert!(checked.values > 0 && checked.reasons > 0 && checked.lines > 0 && checked.trees > 0, "{checked}");
    assert!(checked.attributes > 0, "{checked}");
}

#[test(each = (0..140).step_by(BATCH))]
fn every_stage_of_o0_and_its_wasm_agree(first_seed: u64) {
    run(first_seed, Against::O0, None);
}

#[test(each = (0..100).step_by(BATCH))]
fn every_stage_of_o2_and_its_wasm_agree(first_seed: u64) {
    run(first_seed, Against::O2, None);
}

#[test(each = ["o0", "o2"])]
fn what_is_said_of_random_coro_is_true(level: &str) {
    run(0, if level == "o0" { Against::O0 } else { Against::O2 }, Some(Language::Coro));
}

#[test(each = (0..40).step_by(BATCH))]
fn llvm_agrees(first_seed: u64) {
    // A missing tool would otherwise look like a disagreement, and an innocent program would be shrunk.
    for tool in ["opt-22", "lli-22"] {
        let is_there = Command::new(tool).arg("--version").output().is_ok_and(|output| output.status.success());
        assert!(is_there, "this needs {tool} on PATH, which `./dev test native` sees to");
    }
    run(first_seed, Against::Llvm, None);
}
