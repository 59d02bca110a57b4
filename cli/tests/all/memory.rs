//! `coroscope memory`, and the values that it shows.

use crate::support::{coroscope, succeeds};
use coroscope_driver::cpp::{Library, Translation};
use coroscope_driver::{Compilation, Options, StageId};
use coroscope_explain::Explainer;
use coroscope_explain::debug::{BoxKind, MemoryReport, When};
use coroscope_harness::{File, files, page_clang};
use coroscope_ir::diag::Source;
use serde_json::{Value, json};
use std::rc::Rc;

/// Each comment `// memory: FLAGS` asks for one picture.
#[test(each = files(["tests/memory/*.cpp", "tests/memory/*.coro", "tests/memory/*.mlir"]).filter(|file| file.stem() != "values"))]
fn is_drawn_as_expected(file: File) {
    let (text, path) = (file.text(), file.path());
    let picture = |flags: &str| {
        let args: Vec<_> = ["memory", path].into_iter().chain(flags.split_whitespace()).collect();
        format!("== memory{flags}\n{}\n", succeeds(&args, "").stdout)
    };
    let pictures: String = text.lines().filter_map(|line| line.strip_prefix("// memory:")).map(picture).collect();
    expect_test::expect_file![file.beside("memory").path()].assert_eq(&pictures);
}

#[test(each = ["libstdc++", "libc++"])]
fn values_are_as_their_comments_say(library: &str) {
    let file = File::at("tests/memory/values.cpp");
    let text = file.text();
    let line = text.lines().position(|code| code.trim() == "return;").unwrap() as u32 + 1;
    let picture: Value = if library == "libc++" {
        let clang = Translation { ir: page_clang::translate(file.path()).ir, messages: String::new() };
        let compilation = Compilation::of_cpp(Source::new("input", &*text), clang, Options::default());
        let explainer = Explainer::new(compilation.linking(Some(Library::read(&page_clang::library()).unwrap())));
        json!(MemoryReport::of(&Rc::new(explainer), StageId::Input, When::Line { line, visit: 1 }).unwrap())
    } else {
        succeeds(&["memory", file.path(), "--line", &line.to_string(), "--json"], "").stdout.parse().unwrap()
    };
    let calls = picture["boxes"].as_array().unwrap().iter().rev().filter(|it| it["kind"] == "call");
    let fields = calls.flat_map(|call| call["fields"].as_array().unwrap()).filter(|field| field["name"] != "bytes");
    let shown: Vec<_> = fields.map(|field| field["value"].as_str().unwrap()).collect();
    let expected: Vec<_> = text.lines().skip(1).filter_map(|code| Some(code.split_once("// ")?.1)).collect();
    assert_eq!(shown, expected);
}

const NESTED: &str = "coro down(n: i32) -> i32 {
  if n == 0 {
    return 0;
  }
  return await down(n - 1);
}
fn main() { print(await down(99)); }";

#[test]
fn a_large_picture_keeps_what_is_nearest_and_counts_the_rest() {
    let explainer = Rc::new(Explainer::new(Compilation::new(
        Source::new("input", NESTED),
        coroscope_driver::Language::Coro,
        Options::default(),
    )));
    let picture = MemoryReport::of(&explainer, StageId::Input, When::Line { line: 3, visit: 1 }).unwrap().picture;
    let titles = |kind| Vec::from_iter(picture.boxes.iter().filter(|it| it.kind == kind).map(|it| &*it.title));
    assert_eq!(titles(BoxKind::Frame)[..2], ["down #100", "down #99"]);
    assert_eq!(titles(BoxKind::Frame).len() + picture.more_frames, 100);
    assert_eq!(titles(BoxKind::Call).len() + picture.more_calls, 101);
    assert!(picture.boxes.len() <= 20);
}

#[test]
fn an_event_is_found_by_its_number_and_a_missing_place_is_refused() {
    let memory = |flags: &[&str]| coroscope(&[&["memory", "-", "--lang", "coro"], flags].concat(), NESTED);
    let json: Value = serde_json::from_str(&memory(&["--event", "2", "--json"]).stdout).unwrap();
    assert!(json["when"].as_str().unwrap().starts_with("At event 2,"), "{json}");
    assert_eq!(json["boxes"][0]["kind"], "call");
    for (flags, why) in [
        (&["--event", "99999"][..], "there is no event 99999"),
        (&["--line", "50"], "line 50 is never reached"),
        (&["--line", "3", "--visit", "2"], "line 3 is reached only 1 time"),
    ] {
        let outcome = memory(flags);
        assert!(outcome.status == Some(1) && outcome.stderr.contains(why), "{outcome:?}");
    }
}

#[test]
fn an_integer_that_does_not_fill_its_bytes_keeps_its_sign() {
    let text = "define i32 @main() {\n  %small = sub i24 0, 10\n  ret i32 0\n}\n";
    let picture = succeeds(&["memory", "-", "--line", "3"], text).stdout;
    assert!(picture.contains("small: i24 = -10"), "{picture}");
}
