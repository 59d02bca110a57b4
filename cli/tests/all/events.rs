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

#[test]
fn no_two_calls_of_coroutines_have_one_name() {
    let program = r#"#include <coroutine>
        struct job { struct promise_type {
          job get_return_object() { return {}; }
          std::suspend_never initial_suspend() { return {}; }
          std::suspend_always final_suspend() noexcept { return {}; }
          void return_void() {}
          void unhandled_exception() {}
        }; };
        namespace disk { job read() { co_return; } struct file { job open() { co_return; } }; job sync() { co_return; } }
        namespace net { job read() { co_return; } template <class> struct file { job open() { co_return; } }; }
        template <class T> job send(T) { co_return; }
        job send() { co_return; }
        int main() {
          disk::read(), net::read(), disk::file().open(), net::file<int>().open(), disk::sync();
          send(1), send(1.5), send();
        }"#;
    let names = [
        "disk::read #1",
        "net::read #1",
        "disk::file::open #1",
        "net::file::open #1",
        "sync #1",
        "send #1",
        "send #2",
        "send #3",
    ];
    let events = coroscope(&["events", "-", "--lang", "cpp"], program).stdout;
    assert_eq!(events.lines().filter_map(|line| Some(line.split_once("  starts ")?.1)).collect::<Vec<_>>(), names);
    let memory = coroscope(&["memory", "-", "--lang", "cpp"], program).stdout;
    assert!(names.iter().all(|name| memory.contains(&format!("\n  {name}, done"))), "{memory}");
}

#[test]
fn what_coroscope_cannot_run_is_no_fault_of_the_program() {
    let outcome =
        coroscope(&["events", "-", "--lang", "cpp"], r#"int main() { asm volatile("rdtsc" ::: "eax", "edx"); }"#);
    assert_eq!(outcome.stdout, "The program gets to what coroscope cannot run.\n");
}
