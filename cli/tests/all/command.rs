//! Flags, streams and exit statuses.

use crate::support::{Outcome, command, coroscope, finish, scratch, succeeds};
use coroscope_driver::{Compilation, Language, Level, Options};
use coroscope_ir::diag::{Source, limits};
use coroscope_llvm::print_module;
use expect_test::expect;
use serde_json::Value;

const COROUTINE: &str = "coroutines/switch-loop-phis.ll";
const BROKEN: &str = "define i32 @main() {\n  ret i32 %missing\n}\n";
const ENDLESS: &str = "define i32 @main() {\n  br label %loop\nloop:\n  br label %loop\n}\n";
const WARNED: &str = "define void @f() personality ptr null {\n  resume { ptr, i32 } zeroinitializer\n}\n";

#[track_caller]
fn fails(outcome: &Outcome, status: i32, said: &str) {
    assert!(
        outcome.status == Some(status) && outcome.stderr.contains(said) && outcome.stdout.is_empty(),
        "{outcome:#?}"
    );
}

#[test]
fn misuse_is_status_2() {
    fails(&coroscope(&[], ""), 2, "Usage");
    fails(&coroscope(&["opt", COROUTINE, "-O3"], ""), 2, "possible values: 0");
    fails(&coroscope(&["opt", COROUTINE, "--passes", "coro-early,magic"], ""), 2, "coro-split");
    fails(&coroscope(&["build", COROUTINE], ""), 2, "--output");
    fails(&coroscope(&["run", COROUTINE, "--timeout", "0"], ""), 2, "above zero");
    fails(&coroscope(&["explain", "nonsense"], ""), 2, "missing-presplit");
    assert!(succeeds(&["--help"], "").stdout.contains("coroscope run generator.cpp"));
}

#[test]
fn bad_input_is_status_1_for_every_command() {
    for name in ["verify", "translate", "opt", "frames", "run"] {
        fails(&coroscope(&[name, "-"], BROKEN), 1, "<stdin>:2:11");
        fails(&coroscope(&[name, "absent.ll"], ""), 1, "cannot read absent.ll");
    }
    fails(&coroscope(&["opt", COROUTINE, "-o", "absent/out.ll"], ""), 1, "cannot write absent/out.ll");
}

#[test]
fn too_much_input_is_refused_in_any_encoding() {
    let utf16 = [&[0xff, 0xfe][..], &b" \0".repeat(limits::SOURCE_BYTES / 2)].concat();
    fails(&coroscope(&["verify", "-"], utf16), 1, "the limit is 32 MiB");
}

#[test]
fn verify_gives_json_and_can_be_strict() {
    assert_eq!(succeeds(&["verify", "--json", COROUTINE], "").stdout, "[]\n");
    for (flags, status, severity) in [(&[][..], 0, "warning"), (&["--strict"], 1, "error")] {
        let outcome = coroscope(&[&["verify", "-", "--json"], flags].concat(), WARNED);
        let report = &serde_json::from_str::<Value>(&outcome.stdout).unwrap()[0];
        assert_eq!((outcome.status, &outcome.stderr[..]), (Some(status), ""));
        assert_eq!((&report["severity"], &report["line"]), (&severity.into(), &2.into()));
    }
}

#[test]
fn translate_lowers_nothing_and_opt_lowers_what_it_is_asked_to() {
    let has_suspend = |args: &[&str]| succeeds(args, "").stdout.contains("@llvm.coro.suspend");
    assert!(has_suspend(&["translate", COROUTINE]));
    assert!(has_suspend(&["opt", COROUTINE, "--passes", "always-inline,coro-early"]));
    assert!(!has_suspend(&["opt", COROUTINE, "-O0"]));
}

/// The page's `the_grader_and_the_workbench_run_an_order_alike` holds those two to the same module.
#[test]
fn a_list_of_passes_runs_as_it_is_written() {
    let text = include_str!("../../../tests/course/flat-list.coro");
    let opt = |flags: &[&str]| succeeds(&[&["opt", "-", "--lang", "coro", "-O2"], flags].concat(), text).stdout;
    let flat = "coro-early,dce,inline,coro-split,coro-cleanup";
    let options = Options::from(Level::O2).with_passes(flat.parse().unwrap());
    let compilation = Compilation::new(Source::new("", text), Language::Coro, options);
    let module = print_module(&compilation.lowered().unwrap().module);
    assert_eq!(opt(&["--passes", flat]), module);
    assert_eq!(opt(&["--passes", "coro-early,dce", "--passes", "inline,coro-split,coro-cleanup"]), module);
    assert_ne!(opt(&["--passes", "coro-early,repeat<2>(dce,inline),coro-split,coro-cleanup"]), module);
    assert_eq!(opt(&["--passes", &Level::O2.pipeline().to_string()]), opt(&[]));
    assert_eq!(opt(&["--passes", ""]), succeeds(&["translate", "-", "--lang", "coro"], text).stdout);

    let long = "--passes=repeat<600>(dce)";
    fails(&coroscope(&["opt", COROUTINE, long, long], ""), 2, "at most 1000 passes");
}

#[test]
fn opt_keeps_its_commentary_off_standard_output() {
    let (plain, path) = (succeeds(&["opt", COROUTINE], ""), scratch("lowered.ll"));
    let talkative = succeeds(&["opt", COROUTINE, "--print-after-all", "--remarks"], "");
    assert_eq!((&talkative.stdout, &plain.stderr[..]), (&plain.stdout, ""));
    assert!(talkative.stderr.contains("; *** @walk.resume after coro-split ***\ndefine"), "{}", talkative.stderr);
    assert!(talkative.stderr.contains(":18:3: coro-split in @walk: Suspend point 0."), "{}", talkative.stderr);
    assert_eq!(succeeds(&["opt", COROUTINE, "-o", &path], "").stdout, "");
    assert_eq!(std::fs::read_to_string(path).unwrap(), plain.stdout);
}

#[test]
fn frames_are_drawn_or_given_as_json() {
    let file = "coroutines/switch-overaligned-alloca.ll";
    expect![[r#"
        @lines
        switch ABI: 128 bytes aligned to 64, in memory from `aligned_new`

            0 ┌──────────────────┐
              │ resume       8 B │ The function that resumes the coroutine; null once it is done.
            8 ├──────────────────┤
              │ destroy      8 B │ The function that cleans the coroutine up.
           16 ├──────────────────┤
              │ small        1 B │ i8, local
              │                  │ It is used on line 50, after the suspend on line 53.
           17 ├──────────────────┤
              │ index        1 B │ Which suspend point the coroutine stands at.
           18 ├──────────────────┤
              │ (padding)   14 B │
           32 ├──────────────────┤
              │ half         3 B │ [3 x i8], local
              │                  │ It is used on line 52, after the suspend on line 53.
           35 ├──────────────────┤
              │ (padding)   29 B │
           64 ├──────────────────┤
              │ line        40 B │ [40 x i8], local
              │                  │ It is used on line 51, after the suspend on line 53.
          104 ├──────────────────┤
              │ (padding)   24 B │
          128 └──────────────────┘

          Not in the frame:
            fill, size, align, mem, s, dead, note, raw: not needed after a suspend
            hdl: an address, which is worked out again after a suspend

        Calls of coroutines

          Line 68: `@lines`, called from `@main`, allocates 128 bytes with `@aligned_new`. Nothing is elided
          at -O0. At -O2 it allocates too. Its frame is not elided: it allocates without asking `coro.alloc`
          whether it has to.

          Line 69: `@lines`, called from `@main`, allocates 128 bytes with `@aligned_new`. Nothing is elided
          at -O0. At -O2 it allocates too. Its frame is not elided: it allocates without asking `coro.alloc`
          whether it has to.
    "#]]
    .assert_eq(&succeeds(&["frames", file], "").stdout);
    let frames: Value = serde_json::from_str(&succeeds(&["frames", file, "--json"], "").stdout).unwrap();
    assert_eq!(frames[0]["abi"], "switch");
    assert_eq!(frames[0]["slots"][1]["offset"], 8);
    assert_eq!(frames[0]["slots"][1]["reason"], "The function that cleans the coroutine up.");
}

#[test]
fn build_writes_a_wasi_command() {
    let path = scratch("built.wasm");
    succeeds(&["build", COROUTINE, "-o", &path], "");
    let module = wasmtime::Module::new(&wasmtime::Engine::default(), std::fs::read(path).unwrap()).unwrap();
    let imports: Vec<_> = module.imports().map(|import| format!("{}.{}", import.module(), import.name())).collect();
    assert_eq!(imports, ["wasi_snapshot_preview1.fd_write", "wasi_snapshot_preview1.proc_exit"]);
    assert_eq!(module.exports().map(|export| export.name()).collect::<Vec<_>>(), ["_start", "memory"]);
}

#[test]
fn run_passes_on_the_status_and_says_where_time_ran_out() {
    assert_eq!(coroscope(&["run", "-"], "define i32 @main() {\n  ret i32 259\n}").status, Some(3));
    fails(&coroscope(&["run", "-", "--timeout", "0.1"], ENDLESS), 124, "<stdin>:4:3");
    fails(&coroscope(&["run", COROUTINE, "--passes", "coro-early"], ""), 1, "which no pass has lowered");
}

#[test]
fn cpp_goes_through_clang() {
    assert_eq!(coroscope(&["run", "-", "--lang", "cpp"], "int main() { return 5; }").status, Some(5));
    fails(&coroscope(&["run", "-", "--lang", "cpp"], "int main() { oops }"), 1, "undeclared identifier");
    fails(&coroscope(&["verify", "cpp/hello_resume.cpp", "--lang", "llvm"], ""), 1, "hello_resume.cpp:");
    fails(&finish(command(&["run", "cpp/hello_resume.cpp"]).env("PATH", scratch("nowhere")), ""), 1, "needs clang++");
}

#[test]
fn cpp_is_spoken_of_by_its_own_lines() {
    let freed = "int main() {\n  int* p = new int;\n  delete p;\n  return *p;\n}\n";
    fails(&coroscope(&["run", "-", "--lang", "cpp", "--interp"], freed), 134, "<stdin>:4:10");
    let frames = succeeds(&["frames", "./cpp/gen_fibonacci.cpp", "--json"], "").stdout;
    assert!(frames.contains("after the `co_yield` on line") && !frames.contains("in block"), "{frames}");
}

#[test]
fn explain_shows_the_rule_and_both_examples() {
    let page = succeeds(&["explain", "missing-presplit"], "").stdout;
    assert!(["presplitcoroutine", "\nWrong:\n", "\nRight:\n"].iter().all(|part| page.contains(part)), "{page}");
}

#[test]
fn colour_is_for_those_who_want_it() {
    let is_coloured = |variables: &[&str]| {
        let mut verify = command(&["verify", "-"]);
        finish(verify.envs(variables.iter().map(|name| (name, "1"))), BROKEN).stderr.contains('\x1b')
    };
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
    assert!(!is_coloured(&[]));
}

#[test]
fn a_closed_pipe_ends_the_command_quietly() {
    let chatter = "declare i32 @putchar(i32)\ndefine i32 @main() {\n  br label %loop\nloop:\n  \
                   call i32 @putchar(i32 10)\n  br label %loop\n}\n";
    for (name, status) in [("opt", 0), ("run", 141)] {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let outcome = finish(command(&[name, "-"]).stdout(writer), chatter);
        assert_eq!((outcome.status, &outcome.stderr[..]), (Some(status), ""));
    }
}
