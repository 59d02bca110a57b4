//! `coroscope code`. The text itself is tested in `coroscope-explain`.

use crate::support::{coroscope, succeeds};

const FIBONACCI: &str = "../../assets/examples/fibonacci.coro";

fn code(flags: &[&str]) -> String {
    succeeds(&[&["code", FIBONACCI], flags].concat(), "").stdout
}

#[test]
fn each_stop_shows_what_has_been_done_by_then() {
    let has = |after| {
        let text = code(&["--after", after, "--function", "fib"]);
        ["struct fib_frame", "frame->a", "suspend;", "fib_resume(", "coro_begin("].map(|word| text.contains(word))
    };
    assert_eq!(has("input"), [false, false, true, false, true]);
    assert_eq!(has("coro-split/crossing"), [false, false, true, false, true]);
    assert_eq!(has("coro-split/frame"), [true, false, true, false, true]);
    assert_eq!(has("coro-split/spills"), [true, true, true, false, true]);
    assert_eq!(has("coro-split"), [true, true, false, true, true]);
    assert_eq!(has("coro-cleanup"), [true, true, false, true, false]);
}

#[test]
fn cpp_shows_the_users_coroutines_and_not_the_library() {
    let text = succeeds(&["code", "../../assets/examples/task.cpp"], "").stdout;
    let heads: Vec<_> = text.lines().filter(|line| !line.starts_with(' ') && line.ends_with(") {")).collect();
    assert!(heads.len() == 6 && heads.iter().all(|head| head.contains("square")), "{heads:?}");
    let main = succeeds(&["code", "../../assets/examples/task.cpp", "--function", "main"], "").stdout;
    assert!(main.contains("Task task = sum_of_squares(10);"), "{main}");
}

#[test]
fn a_function_or_a_pass_that_is_not_there_is_named() {
    let outcome = coroscope(&["code", FIBONACCI, "--function", "fob"], "");
    assert_eq!(outcome.status, Some(1));
    assert!(outcome.stderr.contains("no function is named `fob` at this stage; there are fib, "), "{}", outcome.stderr);
    let outcome = coroscope(&["code", FIBONACCI, "--after", "sroa"], "");
    assert_eq!(outcome.status, Some(2));
    assert!(outcome.stderr.contains("sroa is not among the passes that run"), "{}", outcome.stderr);
}

#[test]
fn names_and_strings_cannot_steer_the_terminal() {
    let ir = r#"@"t\1B[2J" = private constant [5 x i8] c"\1B[2J\00"
declare i32 @puts(ptr)
define i32 @"f\1B[2J"(i32 %"n\1B[2J") {
"b\1B[2J":
  call i32 @puts(ptr @"t\1B[2J")
  ret i32 %"n\1B[2J"
}"#;
    let text = succeeds(&["code", "-"], ir).stdout;
    assert!(text.contains(r#"puts("\033[2J");"#) && text.contains("int f_2J(int n_2J)"), "{text}");
}
