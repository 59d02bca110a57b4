//! A file of C++ that is no whole program: a header, or one that lacks `main` or calls into another file.

use crate::support::{Outcome, coroscope, folder_with, succeeds};
use serde_json::Value;

const WITHOUT_MAIN: &str = "int twice(int n) { return 2 * n; }";
const WITHOUT_CALLEE: &str = "int twice(int);\nint main() { return twice(1); }";

fn on(text: &str, args: &[&str]) -> Outcome {
    coroscope(&[args, &["-", "--lang", "cpp"]].concat(), text)
}

#[test(each = ["check", "events", "memory"])]
fn json_says_what_is_missing_and_calls_nothing_invalid(command: &str) {
    for (text, code) in [(WITHOUT_MAIN, "missing-main"), (WITHOUT_CALLEE, "missing-definition")] {
        let outcome = on(text, &[command, "--json"]);
        let printed: Value = serde_json::from_str(&outcome.stdout).unwrap();
        let expected = if command == "check" { (Some(124), Some("not-checked")) } else { (Some(1), None) };
        assert_eq!((outcome.status, printed["verdict"].as_str()), expected);
        assert_eq!(printed["diagnostics"][0]["code"], code);
    }
}

#[test]
fn a_run_says_how_to_add_the_rest() {
    let unlinked = on(WITHOUT_CALLEE, &["run"]).stderr;
    assert!(unlinked.contains("--native -- other.cpp"), "{unlinked}");
    let native = on(WITHOUT_MAIN, &["run", "--native"]).stderr;
    assert!(native.starts_with("error: there is no `main`") && native.contains("-- main.cpp"), "{native}");
}

#[test]
fn a_class_that_the_library_lacks_is_no_flood_of_errors() {
    let errors =
        on("#include <future>\nint main() { return std::promise<int>().get_future().get(); }", &["run"]).stderr;
    assert!(errors.matches("error[").count() == 3 && errors.contains("parts of the library are missing"), "{errors}");
}

#[test]
fn a_header_is_read_as_cpp() {
    let folder = folder_with("header-alone", &[("twice.hpp", &format!("#pragma once\ninline {WITHOUT_MAIN}"))]);
    let said = succeeds(&["frames", &format!("{folder}/twice.hpp")], "").stderr;
    assert!(said.starts_with("No coroutine was split") && said.contains("only if this file uses it"), "{said}");
}
