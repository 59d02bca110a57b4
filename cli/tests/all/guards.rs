//! Compiled code traps when it goes through null, or writes into a constant.

use crate::support::coroscope;

const NULL: &str = "memory access through a null pointer";
const CONSTANT: &str = "write into a constant";

const PRELUDE: &str = r#"%Big = type { [200000 x i8], i32 }
@table = constant [4 x i32] [i32 1, i32 2, i32 3, i32 4]
@zeros = constant [4 x i32] zeroinitializer
@variable = global [4 x i32] [i32 5, i32 6, i32 7, i32 8]
@format = constant [3 x i8] c"%n\00"
@place = global ptr null
declare i64 @strlen(ptr)
declare ptr @strcpy(ptr, ptr)
declare i32 @printf(ptr, ...)
declare i64 @write(i32, ptr, i64)
define void @take(ptr byval(i64) %copy) noinline { ret void }
"#;

/// Runs one line of code, in which `%p` is `pointer`, `%one` is 1 and `%none` is 0. Gives the trap's message.
fn trap(level: &str, pointer: &str, is_known: bool, code: &str) -> Option<String> {
    let define =
        if is_known { format!("bitcast ptr {pointer} to ptr") } else { "load volatile ptr, ptr @place".into() };
    let start = format!(
        "{PRELUDE}define i32 @main(i32 %one) {{
           %none = sub i32 %one, 1
           store volatile ptr {pointer}, ptr @place
           %p = {define}\n"
    );
    let outcome = coroscope(&["run", level, "-"], format!("{start}{code}\nret i32 0\n}}"));
    let message = outcome.stderr.lines().find_map(|line| line.strip_prefix("error[trap]: "));
    assert_eq!(outcome.status, Some(if message.is_some() { 134 } else { 0 }), "{code}: {outcome:#?}");
    let line = format!(":{}:", start.lines().count() + 1);
    assert!(message.is_none() || outcome.stderr.contains(&line), "{code}: {}", outcome.stderr);
    message.map(str::to_owned)
}

const READS: [&str; 3] = [
    "load volatile i32, ptr %p",
    "%q = getelementptr i32, ptr %p, i32 %one  load volatile i32, ptr %q",
    "call void @llvm.memcpy.p0.p0.i32(ptr @variable, ptr %p, i32 %one, i1 true)",
];

const WRITES: [&str; 6] = [
    "store i32 1, ptr %p",
    "%q = getelementptr inbounds i32, ptr %p, i32 %one  store i32 1, ptr %q",
    "atomicrmw add ptr %p, i32 1 seq_cst",
    "call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 4, i1 false)",
    "call void @llvm.memmove.p0.p0.i32(ptr %p, ptr @variable, i32 %one, i1 false)",
    // A read, and a write of nothing, prove nothing of the next write.
    "call void @llvm.memset.p0.i32(ptr %p, i8 0, i32 %none, i1 false)  load i8, ptr %p  store i8 1, ptr %p",
];

const LIBRARY_READS: [&str; 3] =
    ["call i64 @strlen(ptr %p)", "call i64 @write(i32 1, ptr %p, i64 1)", "call void @take(ptr byval(i64) %p)"];
const LIBRARY_WRITES: [&str; 2] =
    ["call ptr @strcpy(ptr %p, ptr @format)", "call i32 (ptr, ...) @printf(ptr @format, ptr %p)"];

fn check(level: &str, is_known: bool, reads: &[&str], writes: &[&str]) {
    for (codes, in_constant) in [(reads, None), (writes, Some(CONSTANT))] {
        for code in codes {
            for (pointer, expected) in [("null", Some(NULL)), ("@table", in_constant), ("@variable", None)] {
                assert_eq!(trap(level, pointer, is_known, code).as_deref(), expected, "{pointer}: {code}");
            }
        }
    }
}

#[test]
fn every_access_is_tested_at_o0() {
    check("-O0", false, &[&READS[..], &LIBRARY_READS].concat(), &[&WRITES[..], &LIBRARY_WRITES].concat());
    assert_eq!(trap("-O0", "@zeros", false, WRITES[0]).as_deref(), Some(CONSTANT));
}

#[test]
fn what_the_compiler_can_see_traps_at_o2() {
    check("-O2", true, &READS, &WRITES);
}

#[test]
fn a_far_field_of_null_traps() {
    let code = "%q = getelementptr inbounds %Big, ptr %p, i32 0, i32 1  store i32 1, ptr %q";
    assert_eq!(trap("-O0", "null", false, code).as_deref(), Some(NULL));
}

#[test]
fn a_far_address_that_was_kept_traps() {
    for offset in [80_000, (16 << 20) - 4] {
        let code = format!(
            "%q = getelementptr i8, ptr %p, i32 {offset}  store ptr %q, ptr @place  \
             %r = load ptr, ptr @place  store i32 1, ptr %r"
        );
        assert_eq!(trap("-O0", "null", false, &code).as_deref(), Some(NULL), "{offset}");
    }
}

#[test]
fn a_test_on_another_path_does_not_count() {
    let code =
        "%c = trunc i32 %none to i1  br i1 %c, label %a, label %b  a: load i8, ptr %p  br label %b  b: load i8, ptr %p";
    assert_eq!(trap("-O0", "null", false, code).as_deref(), Some(NULL));
}

#[test]
fn no_bytes_may_be_copied_to_and_from_anywhere() {
    for (pointer, length) in [("null", "0"), ("null", "%none"), ("@table", "%none")] {
        let code = format!("call void @llvm.memmove.p0.p0.i32(ptr %p, ptr %p, i32 {length}, i1 false)");
        assert_eq!([true, false].map(|is_known| trap("-O0", pointer, is_known, &code)), [None, None]);
    }
}

#[test]
fn a_resume_after_a_destroy_traps_at_the_resume_though_the_header_is_inlined() {
    // A ramp that is not inlined keeps the frame on the heap, where freeing it spoils the resume pointer.
    let text = coroscope_harness::File::at("tests/lines/resumed-too-late.cpp").text();
    let text = text.replace("Task twice", "[[gnu::noinline]] Task twice");
    let outcome = coroscope(&["run", "-O2", "--lang", "cpp", "-"], text);
    assert!(outcome.stderr.contains("error[trap]") && outcome.stderr.contains(":26:"), "{}", outcome.stderr);
    assert!(outcome.stderr.contains("`twice`, which has been destroyed already"), "{}", outcome.stderr);
}
