//! What is said of each call of a coroutine, and whether its cure works. `tests/calls/README.md` has the format.

use crate::support::{scratch, succeeds};
use coroscope_driver::Options;
use coroscope_explain::calls::{Allocates, Call};
use coroscope_explain::cure::Cure;
use coroscope_harness::{File, files};
use serde_json::Value;

/// In the order of the text.
fn calls(path: &str, level: &str) -> Vec<Call> {
    let frames: Vec<Value> = serde_json::from_str(&succeeds(&["frames", path, level, "--json"], "").stdout).unwrap();
    let of_frame = |frame: Value| serde_json::from_value::<Vec<Call>>(frame["calls"].clone()).unwrap();
    let mut calls: Vec<Call> = frames.into_iter().flat_map(of_frame).collect();
    calls.sort_by_key(|call| (call.line, call.column));
    calls.dedup();
    calls
}

/// Writes the program and its header, as a cure leaves them, over their last version.
fn saved(file: &File, cure: &Cure) -> String {
    let folder = scratch(&file.path().replace('/', "-"));
    let [path, header] = [file.path().rsplit('/').next().unwrap(), "task.h"].map(|name| format!("{folder}/{name}"));
    std::fs::create_dir_all(&folder).unwrap();
    std::fs::write(&path, cure.apply(&file.text(), &Options::default()).0).unwrap();
    std::fs::write(&header, cure.apply_to_header(&header, &File::at("tests/calls/task.h").text())).unwrap();
    path
}

#[test(each = files(["tests/calls/*.cpp", "tests/calls/*.coro"]))]
fn each_call_is_explained_and_each_cure_works(file: File) {
    let text = file.text();
    let original = saved(&file, &Cure::in_words(""));
    let found = calls(&original, "-O2");
    let comments = (1..).zip(text.lines()).filter_map(|(line, text)| Some((line, text.split_once("// => ")?.1)));
    let expected: Vec<_> = comments.flat_map(|(line, all)| all.split(" | ").map(move |one| (line, one))).collect();
    assert_eq!(found.len(), expected.len(), "{found:#?}");
    for (call, (line, expected)) in found.iter().zip(expected) {
        let cure = call.cure.as_ref().map_or("none", |cure| if cure.can_be_tried() { "edit" } else { "words" });
        let start = format!("{:?} {cure}", call.allocates).to_lowercase();
        let said = format!("{} {}", call.text, call.cure.as_ref().map_or("", |cure| &cure.text));
        let is_right = expected.strip_prefix(&start).is_some_and(|words| said.contains(words.trim()));
        assert!(call.line == line && is_right, "line {line} expects `{expected}`: {call:#?}");
        assert!(!["@", "coro.", "coro-", "coro_elide_safe", "block `"].iter().any(|it| said.contains(it)), "{said}");
    }

    let mut cures: Vec<&Cure> = Vec::new();
    for cure in found.iter().filter_map(|call| call.cure.as_ref()).filter(|cure| cure.can_be_tried()) {
        cures.extend(cures.iter().all(|known| known.edits != cure.edits).then_some(cure));
    }
    let before = (!cures.is_empty()).then(|| succeeds(&["run", &original, "-O2"], ""));
    for cure in cures {
        let edited = saved(&file, cure);
        for (call, then) in found.iter().zip(calls(&edited, "-O2")) {
            let is_promised = call.cure.as_ref().is_some_and(|own| own.edits == cure.edits);
            assert!(!is_promised || then.allocates == Allocates::No, "{call:#?} became {then:#?}");
        }
        let (before, after) = (before.as_ref().unwrap(), succeeds(&["run", &edited, "-O2"], ""));
        assert_eq!(after.stdout, before.stdout, "{edited}");
        // Only C++ can count its own allocations.
        assert!(after.stderr.len() < before.stderr.len() || file.path().ends_with(".coro"), "{edited}");
    }
}
