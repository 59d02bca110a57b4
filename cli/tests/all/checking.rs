//! `check` and `run --interp`.

use crate::support::{coroscope, programs, scratch, succeeds};
use coroscope_harness::File;
use expect_test::expect;
use serde_json::Value;

const COROUTINE: &str = "coroutines/switch-loop-phis.ll";
const ENDLESS: &str = "define i32 @main() {\n  br label %loop\nloop:\n  br label %loop\n}\n";

#[test]
fn check_marks_each_pass_and_the_wasm() {
    let outcome = coroscope(&["check", COROUTINE, "--every-stage"], "");
    assert_eq!((outcome.status, &outcome.stderr[..]), (Some(0), ""));
    expect![[r#"
        always-inline   verified      changed nothing
        coro-early      verified      same behaviour
        coro-split      verified      same behaviour
        coro-cleanup    verified      same behaviour
        wasm                          same behaviour

        same: the passes keep the program's output and exit status
    "#]]
    .assert_eq(&outcome.stdout);
}

#[test]
fn an_input_with_undefined_behaviour_gets_no_table() {
    let outcome = coroscope(&["check", "-O2", "../undefined/resume-after-destroy.ll"], "");
    assert_eq!(outcome.stdout, "undefined: the input has undefined behaviour, so there is nothing to keep\n");
}

#[test]
fn each_verdict_has_its_status() {
    let cases = [
        (&[COROUTINE, "--passes", "coro-early"][..], "", "same", 0),
        (&["traps/requested.ll"], "", "same", 0),
        (&["-"], "define", "invalid", 1),
        (&["-"], "declare void @no.main()", "invalid", 1),
        (&["-", "--timeout", "0.1"], ENDLESS, "not-checked", 124),
        (&["traps/recursion.ll"], "", "not-checked", 124),
        (&["../undefined/resume-after-destroy.ll"], "", "undefined", 134),
    ];
    for (args, stdin, verdict, status) in cases {
        let outcome = coroscope(&[&["check", "--json"], args].concat(), stdin);
        let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
        assert_eq!((report["verdict"].as_str(), outcome.status), (Some(verdict), Some(status)), "{args:?}");
    }
}

#[test]
fn a_coroutine_with_very_many_slots_is_checked() {
    let steps = "n = n * 3 + 1; yield n;\n".repeat(1000);
    let text = format!("coro many(n: i32) yields i32 {{ {steps} }} fn main() {{ for x in many(1) {{}} }}");
    assert_eq!(coroscope(&["check", "-", "--lang", "coro"], text).status, Some(0));
}

#[test]
fn inlining_is_not_blamed_for_a_full_stack() {
    let text = "fn mix(x: i32) -> i32 { return ((((x ^ 5) * 7 + 1) ^ x) * 11 + 3) ^ x * 13; }
        fn walk(n: i32) -> i32 { if n == 0 { return 0; } return mix(mix(mix(mix(mix(mix(walk(n - 1))))))); }
        fn main() { print(walk(200000)); }";
    let outcome = coroscope(&["check", "-", "--lang", "coro", "-O2"], text);
    assert!(outcome.stdout.ends_with("did not run to its end: the stack is full\n"), "{outcome:#?}");
    assert_eq!(outcome.status, Some(124));
}

/// The verdict, and the code, line and message of the last diagnostic.
fn checked(file: &str, flags: &[&str]) -> String {
    let outcome = coroscope(&[&["check", "--json", &format!("../check/{file}")], flags].concat(), "");
    let report: Value = serde_json::from_str(&outcome.stdout).unwrap();
    let last = report["diagnostics"].as_array().unwrap().last();
    let said = last.map(|it| format!(" {} {} {}", it["code"], it["line"], it["message"].as_str().unwrap()));
    format!("{}{}", report["verdict"], said.unwrap_or_default()).replace('"', "")
}

#[test]
fn no_pass_is_blamed_for_what_the_program_leaves_open() {
    let cases = [
        ("address-order.cpp", "-O0", "20 the program depends here on the addresses"),
        ("address-hash.cpp", "-O0", "7 the program depends here on the addresses"),
        ("local-in-frame.ll", "-O0", "9 the program depends here on the addresses"),
        ("freeze.ll", "-O0", "4 the program freezes"),
        ("until-memory-runs-out.ll", "-O0", "7 the program uses up much of its memory"),
        ("other-widths.ll", "-O2", "6 the program calls a function here with integers of other widths"),
    ];
    for (file, level, reason) in cases {
        let found = checked(file, &[level]);
        assert!(found.starts_with(&format!("not-checked not-checked {reason}")), "{file}: {found}");
    }
}

#[test]
fn a_program_is_told_that_it_depends_on_elision() {
    assert_eq!(checked("counts-allocations.cpp", &["-O0"]), "same");
    assert_eq!(
        checked("counts-allocations.cpp", &["-O2"]),
        "same depends-on-elision 24 the program's behaviour depends on elision: with elision it exits with status 134; \
         without elision it exits with status 0"
    );
    let run = coroscope(&["run", "../check/counts-allocations.cpp", "-O2"], "");
    assert!(run.status == Some(134) && run.stderr.contains("`operator new`"), "{run:#?}");
}

#[test]
fn a_dead_local_stops_the_interpreter_at_both_levels() {
    let commands = [&["run", "--interp"][..], &["run", "--interp", "--after", "coro-cleanup"], &["check"]];
    for (file, line) in [("dead-closure.cpp", 20), ("dead-local-in-frame.cpp", 19)] {
        for (command, level) in commands.iter().flat_map(|command| [(command, "-O0"), (command, "-O2")]) {
            let outcome = coroscope(&[*command, &[&format!("../check/{file}"), level]].concat(), "");
            let is_found = ["has died", &format!("{file}:{line}:")].map(|it| outcome.stderr.contains(it));
            assert_eq!((outcome.status, is_found), (Some(134), [true; 2]), "{command:?} {level} {outcome:#?}");
        }
    }
}

#[test]
fn an_argument_and_a_local_of_the_last_round_are_dead_too() {
    let types = "struct Text { char first = 'a'; ~Text() {} }; const char *view(Text text) { return &text.first; }\n";
    let cases = [
        ("const char *p = view(Text()); return *p;", Some(134)),
        ("int *p = 0; for (int i : {0, 1}) { int x = i; if (p) return *p; p = &x; }", Some(134)),
        (
            "int n = 0; for (int i : {0, 1, 2}) { int x = i, *p = &x; n += *p + (*view(Text()) == 'a'); } return n;",
            Some(6),
        ),
    ];
    for (body, status) in cases {
        let text = format!("#include <initializer_list>\n{types}int main() {{ {body} }}");
        let outcome = coroscope(&["run", "-", "--lang", "cpp", "--interp"], text);
        let is_stopped = outcome.stderr.contains("after it has died");
        assert_eq!((outcome.status, is_stopped), (status, status == Some(134)), "{body} {outcome:#?}");
    }
}

#[test]
fn only_the_programs_own_noinline_keeps_a_call() {
    let text = "[[gnu::noinline]] int kept(int n) { return n + 1; } int pasted(int n) { return n - 1; }
        int main(int count, char **) { return kept(count) + pasted(count); }";
    let ir = succeeds(&["opt", "-", "--lang", "cpp", "-O2"], text).stdout;
    let is_called = |name| ir.lines().any(|line| line.contains("call ") && line.contains(name));
    assert_eq!((is_called("@_Z4kepti"), is_called("@_Z6pastedi")), (true, false), "{ir}");
}

#[test]
fn any_stage_can_be_interpreted() {
    let expected = std::fs::read_to_string(programs().join(COROUTINE).with_extension("expected")).unwrap();
    for flags in [&[][..], &["--after", "always-inline"], &["--after", "coro-split"]] {
        let outcome = coroscope(&[&["run", COROUTINE, "--interp"], flags].concat(), "");
        assert_eq!((outcome.status, &outcome.stdout), (Some(0), &expected), "{outcome:#?}");
    }
    let status = |args: &[&str], stdin| coroscope(args, stdin).status;
    assert_eq!(status(&["run", COROUTINE, "--after", "coro-split"], ""), Some(2));
    assert_eq!(status(&["run", COROUTINE, "--interp", "--passes", "coro-early", "--after", "coro-split"], ""), Some(2));
    assert_eq!(status(&["run", "-", "--interp", "--timeout", "0.1"], ENDLESS), Some(124));
}

fn interpretable() -> impl Iterator<Item = File> {
    let names = "aggregates constants exceptions filter floats irreducible memory stack switches tail_calls";
    let backend = names.split(' ').map(|name| format!("backend/{name}.ll"));
    let runtime = ["c_library", "containers", "exceptions", "streams"].map(|name| format!("runtime/{name}.cpp"));
    backend.chain(runtime).map(|name| File::at(&format!("tests/run/{name}")))
}

#[test(each = interpretable())]
fn the_interpreter_runs_what_the_backend_and_the_runtime_are_tested_with(file: File) {
    assert_eq!(succeeds(&["run", file.path(), "--interp"], "").stdout, file.beside("expected").text());
}

/// What the command says of these lines, which begin at line 3, behind a generator from a header.
fn said_of_owner(name: &str, args: &[&str], lines: &str) -> String {
    let (header, file) = (programs().join("../check/owner.h"), scratch(name));
    let text = format!("#include \"{}\"\nOwner one() {{ co_yield 1; }}\n{lines}", header.display());
    std::fs::write(&file, text).unwrap();
    coroscope(&[args, &[&file]].concat(), "").stderr
}

#[test]
fn a_frame_has_leaked_only_if_its_owner_had_its_turn() {
    let cases = [
        ("Owner it = one(); std::terminate();", false),
        ("Owner it = one(); std::exit(0);", false),
        ("static Owner it = one(); throw 1;", false),
        ("new Owner(one()); return 134;", true),
    ];
    for (body, is_leak) in cases {
        let said = said_of_owner("leak.cpp", &["run", "--interp"], &format!("int main() {{ {body} }}"));
        assert_eq!((said.contains("leaked-frame"), said.contains("error")), (is_leak, false), "{body} {said}");
    }
}

#[test]
fn a_destroyed_frame_is_explained_in_terms_of_cpp() {
    let lines = "int main() { Owner::Handle h; { Owner it = one(); h = it.handle;
        } // The owner ends.
        return h.promise().value; }";
    for flags in [&["-O0"][..], &["-O2"], &["--after", "coro-cleanup"]] {
        let said = said_of_owner("destroyed.cpp", &[&["run", "--interp"], flags].concat(), lines);
        assert!(said.contains("It was destroyed by the destructor of the local variable `it`"), "{flags:?} {said}");
        assert!(said.contains("this uses the promise of the coroutine `one`"), "{flags:?} {said}");
    }
}

#[test]
fn a_remark_on_code_from_a_header_stays_in_its_function() {
    let lines = "int first() { return one().next(); }\nint main() { return one().next(); }";
    let said = said_of_owner("remarks.cpp", &["opt", "-O2", "--remarks"], lines);
    let in_main: Vec<_> = said.lines().filter(|line| line.contains(" in main(): ")).collect();
    assert!(in_main.iter().any(|line| line.contains(".resume` is inlined")), "{said}");
    assert!(!in_main.iter().any(|line| line.contains("remarks.cpp:3:")), "{in_main:#?}");
    assert_eq!(said.lines().find(|line| line.contains("@_Z")), None);
}

#[test]
fn runs_that_all_abort_are_the_same_and_the_verdict_says_how_they_end() {
    let verdict = succeeds(&["check", "-", "--lang", "cpp"], "int main() { throw 1; }").stdout;
    assert!(verdict.ends_with("but each run ends with status 134, as after an abort\n"), "{verdict}");
}
