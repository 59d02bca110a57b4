//! Each way to run a program gives its diagnosis. The catalogue itself is tested in `coroscope-explain`.

use crate::support::coroscope;
use coroscope_harness::File;
use coroscope_ir::diag::Code;

#[test]
fn each_command_tells_the_story() {
    let file = "tests/diagnoses/resume-when-done.coro";
    for command in [&["run", "--interp"][..], &["run"], &["check"], &["run", "--interp", "--after", "coro-cleanup"]] {
        let outcome = coroscope(&[command, &["-", "--lang", "coro"]].concat(), File::at(file).text());
        let is_told = ["this resumes the coroutine `one`, which is done", "`one` was called:", "Test `done(h)` first"];
        assert!(outcome.status == Some(134) && is_told.iter().all(|it| outcome.stderr.contains(it)), "{outcome:#?}");
    }
    let outcome = coroscope(&["check", "-", "--lang", "coro", "--json"], File::at(file).text());
    let json: serde_json::Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!(json["diagnostics"][0]["story"][0]["calls"], serde_json::json!([{ "text": "`main`", "line": 5 }]));
}

#[test]
fn the_machines_own_library_gives_the_same_diagnosis() {
    let text = File::at("tests/diagnoses/handles.cpp").text().replace("scenario = 0", "scenario = 6");
    let outcome = coroscope(&["run", "--interp", "-", "--lang", "cpp"], text);
    assert!(outcome.stderr.contains("two owners") && outcome.stderr.contains("`peek`"), "{outcome:#?}");
}

#[test]
fn verify_says_that_llc_needs_the_coroutine_passes() {
    let (_, unsplit) = Code::LeakedFrame.explanation().examples.unwrap();
    let outcome = coroscope(&["verify", "-", "--strict"], &unsplit);
    assert!(outcome.status == Some(0) && outcome.stderr.starts_with("note: `@once`"), "{outcome:#?}");
    let json = coroscope(&["verify", "-", "--json"], &unsplit);
    assert_eq!((json.stdout.trim(), &*json.stderr), ("[]", ""));
    assert!(!coroscope(&["verify", "-"], coroscope(&["opt", "-"], &unsplit).stdout).stderr.contains("`llc`"));
}

#[test]
fn a_split_coroutine_whose_frame_will_be_elided_is_not_resumed_after_its_destroy() {
    let text = "coro g() yields i32 { yield 1; yield 2; } fn main() { let h = g(); destroy(h); resume(h); }";
    let passes = "coro-early,coro-split,inline,coro-devirt,coro-elide,coro-cleanup";
    let outcome =
        coroscope(&["run", "--interp", "-", "--lang", "coro", "--passes", passes, "--after", "coro-split"], text);
    assert!(outcome.stderr.contains("destroyed already") && !outcome.stderr.contains("hidden"), "{outcome:#?}");
}
