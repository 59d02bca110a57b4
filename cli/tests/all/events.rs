//! `events`, on the programs of `tests/events`.

use crate::native::native_output;
use crate::support::{command, coroscope, finish, succeeds};
use coroscope_harness::{File, files, root};
use serde_json::Value;

fn events(args: &[&str]) -> Vec<Value> {
    let report: Value = serde_json::from_str(&succeeds(&[&["events", "--json"], args].concat(), "").stdout).unwrap();
    report["events"].as_array().unwrap().clone()
}

/// A first line such as `// also: -O2` names other options under which the events are listed too.
#[test(each = files(["tests/events/*.cpp", "tests/events/*.coro", "tests/events/*.mlir", "tests/events/*.ll"])
    .filter(|file| file.stem() != "hooks"))]
fn are_as_expected(file: File) {
    let (text, path, mut listed) = (file.text(), file.to_string(), String::new());
    let others = text.lines().next().and_then(|line| line.strip_prefix("// also: "));
    for option in ["-O0"].into_iter().chain(others.into_iter().flat_map(|others| others.split(' '))) {
        listed +=
            &format!("{option}\n{}\n", finish(command(&["events", &path, option]).current_dir(root()), "").stdout);
    }
    expect_test::expect_file![file.beside("events").path()].assert_eq(&listed);
}

#[test]
fn the_hooks_are_those_that_clang_calls_in_its_order() {
    let file = File::at("tests/events/hooks.cpp");
    let (events, native) = (events(&[file.path()]), native_output("hooks", file.path()));
    // Each hook prints its own kind, so that line must come right behind its event, and behind no other.
    let (mut printed, mut hook) = (String::new(), None);
    for event in &events {
        match event["kind"].as_str().unwrap() {
            "print" => {
                let line = event["text"].as_str().unwrap().split('`').nth(1).unwrap();
                assert_eq!(hook.take(), Some(line).filter(|line| !line.starts_with("not ")), "{event}");
                printed += &format!("{line}\n");
            }
            "call" | "allocate" | "suspend" | "resume" | "destroy" | "throw" | "free" | "await_suspend returns" => {
                assert_eq!(hook, None, "{event}");
            }
            kind => assert_eq!(hook.replace(kind), None, "{event}"),
        }
    }
    assert_eq!(printed, native);
}

#[test]
fn a_limit_cuts_the_list_and_the_fault_is_still_shown() {
    let program = "coro g() { yield; }\nfn main() { let h = g(); destroy(h); destroy(h); }";
    let outcome = coroscope(&["events", "-", "--lang", "coro", "--limit", "2"], program);
    let last = "The list stops after 2 events; raise `--limit` to see more. The program goes on, and stops at a fault.";
    assert_eq!((outcome.status, outcome.stdout.lines().nth(2)), (Some(134), Some(last)));
    assert!(outcome.stderr.contains("error["), "{}", outcome.stderr);

    let outcome = coroscope(&["events", "-", "--lang", "coro", "--limit", "2", "--json"], program);
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    assert_eq!((&report["more"], &report["ending"]), (&true.into(), &"undefined-behaviour".into()));
    assert_eq!(report["diagnostics"][0]["line"], 2);
}
