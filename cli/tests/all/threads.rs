//! The programs of `tests/threads`, whose output is the same under every schedule, and those of `tests/threads/stops`.

use crate::support::{Outcome, command, coroscope, finish, scratch, succeeds};
use coroscope_harness::{File, files, page_clang, root};

/// Runs the command on a file, by its path in the project.
fn on(file: &File, args: &[&str]) -> Outcome {
    finish(command(&[args, &[&file.to_string()]].concat()).current_dir(root()), "")
}

#[test(each = files(["tests/threads/*.cpp", "tests/threads/*.ll"]))]
fn prints_what_it_does_natively(file: File) {
    for way in ["-O0", "-O2", "--interp"] {
        let outcome = on(&file, &["run", way, "--timeout", "100"]);
        assert_eq!((outcome.status, &outcome.stderr[..]), (Some(0), ""), "with {way}");
        assert_eq!(outcome.stdout, file.beside("expected").text(), "with {way}");
    }
}

#[test(each = files(["tests/threads/*.cpp"]))]
fn prints_the_same_with_libcxx(file: File) {
    let outcome = on(&file, &["run", "-O2", "--timeout", "100", "--sysroot", page_clang::sysroot()]);
    assert_eq!((outcome.status, &outcome.stderr[..]), (Some(0), ""));
    assert_eq!(outcome.stdout, file.beside("expected").text());
}

#[test(each = ["alone", "crossed_locks", "never_notified"])]
fn a_deadlock_is_told_alike_with_libcxx(name: &str) {
    let file = File::at(&format!("tests/threads/stops/{name}.cpp"));
    let outcome = on(&file, &["run", "--interp", "--timeout", "100", "--sysroot", page_clang::sysroot()]);
    assert_eq!(outcome.stderr, file.beside("expected").text());
}

#[test]
fn a_future_that_gets_no_result_is_a_deadlock_in_webassembly_too() {
    let text = "#include <future>\nint main() {\n  std::promise<int> never;\n  return never.get_future().get();\n}";
    let args = ["-", "--lang", "cpp", "--sysroot", page_clang::sysroot()];
    succeeds(&[&["build", "-o", &scratch("future.wasm")][..], &args].concat(), text);
    let outcome = coroscope(&[&["run"][..], &args].concat(), text);
    let is_told = outcome.stderr.contains("for a future to get its result") && outcome.stderr.contains("<stdin>:4:");
    assert!(outcome.status == Some(134) && is_told, "{outcome:#?}");
}

#[test(each = files(["tests/threads/stops/*.cpp"]))]
fn stops_and_says_why(file: File) {
    let outcome = on(&file, &["run", "--interp", "--timeout", "100"]);
    assert_eq!(outcome.status, Some(134));
    expect_test::expect_file![file.beside("expected").path()].assert_eq(&outcome.stderr);
    // Whichever engine is chosen for it, a deadlock is told alike.
    if outcome.stderr.starts_with("error[deadlock]") {
        for level in ["-O0", "-O2"] {
            let chosen = on(&file, &["run", level, "--timeout", "100"]);
            assert!(chosen.status == Some(134) && outcome.stderr.starts_with(&chosen.stderr), "{chosen:#?}");
            assert!(chosen.stderr.starts_with("error[deadlock]"), "{chosen:#?}");
        }
    }
}

#[test]
fn every_stage_has_the_same_schedule() {
    let racing = "#include <atomic>
        #include <cstdio>
        #include <thread>
        std::atomic<int> next;
        void draw() {
          long sum = 0;
          for (int number; (number = next++) < 5000;) sum += number;
          std::printf(\"%ld\\n\", sum);
        }
        int main() { std::jthread a(draw), b(draw); }";
    let printed = succeeds(&["run", "-", "--lang", "cpp"], racing).stdout;
    assert!(printed.lines().count() == 2 && !printed.lines().any(|sum| sum == "0"), "{printed}");
    assert!(succeeds(&["check", "-", "--lang", "cpp", "-O2", "--every-stage"], racing).stdout.contains("\nsame: "));
}

#[test]
fn a_lock_goes_to_the_thread_that_has_waited_longest() {
    let greedy = "#include <cstdio>
        #include <mutex>
        #include <thread>
        std::mutex mutex;
        void take_turns(char name) {
          for (int i = 0; i < 3; i++) {
            std::lock_guard lock(mutex);
            std::putchar(name);
            std::this_thread::yield();
          }
        }
        int main() { std::jthread a(take_turns, 'a'), b(take_turns, 'b'), c(take_turns, 'c'); }";
    assert_eq!(succeeds(&["run", "-", "--lang", "cpp"], greedy).stdout, "abcabcabc");
}

#[test]
fn only_a_program_that_can_start_a_thread_has_no_module() {
    let module = scratch("threads.wasm");
    let outcome = on(&File::at("tests/threads/hop.cpp"), &["build", "-o", &module]);
    let is_told = outcome.stderr.contains("this starts a thread") && outcome.stderr.contains("hop.cpp:10:");
    assert!(outcome.status == Some(1) && is_told, "{outcome:#?}");
    let unreached = "#include <mutex>\n#include <thread>\nvoid unused() { std::thread([] {}).join(); }
                     int main() { std::mutex mutex; std::lock_guard lock(mutex); }";
    succeeds(&["build", "-", "--lang", "cpp", "-o", &module], unreached);
}

#[test]
fn the_debugger_follows_a_coroutine_from_thread_to_thread() {
    let file = File::at("tests/threads/hop.cpp");
    let events = on(&file, &["events"]).stdout;
    let told = ["by thread 2 on line 12", "by thread 3 on line 12", "returns to thread 2", "returns to main"];
    assert!(told.map(|words| events.find(words).expect(words)).is_sorted(), "{events}");
    let memory = on(&file, &["memory", "--line", "31"]).stdout;
    let shown = ["about to run, in thread 2.", "luggage: int = 7", "mark: int = 11"];
    assert!(shown.iter().all(|words| memory.contains(words)) && !memory.contains("main,"), "{memory}");
}

#[test]
fn a_future_of_libstdcxx_is_refused_with_the_ways_to_run_it() {
    let outcome = coroscope(&["run", "-", "--lang", "cpp"], "#include <future>\nint main() { std::promise<int> p; }");
    assert!(outcome.status == Some(1) && outcome.stderr.contains("--native"), "{outcome:#?}");
}

#[test]
fn a_check_and_a_picture_of_a_deadlock_are_in_the_programs_terms() {
    let file = File::at("tests/threads/stops/crossed_locks.cpp");
    for check in [&["check"][..], &["check", "--llvm"]] {
        let verdict = on(&file, check).stdout;
        assert!(verdict.contains("exit status, but each run stops at a fault: thread 2 waits"), "{verdict}");
    }
    let memory = on(&file, &["memory"]).stdout;
    assert!(memory.contains("\nStack\n") && !memory.contains("__gthread"), "{memory}");
}
