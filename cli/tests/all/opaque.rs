//! What coroscope does not model is lowered and printed, and is an error only when it is run.

use crate::native::native_output;
use crate::support::{coroscope, finish, scratch, succeeds};
use coroscope_harness::{File, files};
use std::process::{Command, Stdio};

const IS_X86_LINUX: bool = cfg!(all(target_os = "linux", target_arch = "x86_64"));

#[test(each = files(["tests/opaque/*.ll"]))]
fn is_printed_so_that_llvm_accepts_it(file: File) {
    let text = file.text();
    for level in ["-O0", "-O2"] {
        let printed = succeeds(&["opt", file.path(), level], "").stdout;
        for kept in text.lines().filter_map(|line| line.trim().strip_prefix("; kept: ")) {
            assert!(printed.contains(kept), "`{kept}` is lost at {level}:\n{printed}");
        }
        assert_eq!(succeeds(&["translate", "-"], &printed).stdout, printed);
        let triple = printed.split('"').skip_while(|it| !it.ends_with("target triple = ")).nth(1).unwrap();
        let is_there = |clang: &&str| Command::new(clang).arg("--version").output().is_ok();
        let mut clang = Command::new(["clang++", "clang++-22"].into_iter().find(is_there).expect("Clang is on PATH"));
        clang.args(["-target", triple, "-fverify-intermediate-code", "-w", "-S", "-x", "ir", "-", "-o", "-"]);
        let outcome = finish(clang.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()), &printed);
        assert_eq!(outcome.status, Some(0), "at {level}: {}\n{printed}", outcome.stderr);
    }
}

#[test(each = files(["tests/opaque/*.ll"]))]
fn is_explained(file: File) {
    for level in ["-O0", "-O2"] {
        assert!(!succeeds(&["code", file.path(), level], "").stdout.is_empty());
        succeeds(&["frames", file.path(), level], "");
    }
}

#[test(each = files(["tests/opaque/runs-*.ll"]))]
fn runs_in_both_engines(file: File) {
    for way in ["-O0", "-O2", "--interp"] {
        assert_eq!(succeeds(&["run", file.path(), way], "").stdout, file.beside("expected").text(), "with {way}");
    }
    succeeds(&["check", file.path(), "-O2"], "");
}

#[test(each = files(["tests/opaque/runs-*.ll", "tests/opaque/native-*.ll"]), ignore_if = !IS_X86_LINUX)]
fn runs_natively_once_lowered(file: File) {
    for level in ["-O0", "-O2"] {
        let name = format!("opaque-{}{level}", file.stem());
        let lowered = scratch(&format!("{name}.ll"));
        succeeds(&["opt", file.path(), level, "-o", &lowered], "");
        assert_eq!(native_output(&name, &lowered), file.beside("expected").text(), "at {level}");
    }
}

/// An instruction, and then what the message calls it.
const UNRUNNABLE: [&str; 17] = [
    r#"call void asm "int $$3", ""() ; inline asm"#,
    r#"call void asm "pause; int $$3", ""() ; inline asm"#,
    r#"call i64 asm "", "={rsp}"() ; inline asm"#,
    r#"callbr void asm "jmp ${0:l}", "!i"() to label %end [label %end] ; inline asm"#,
    r#"call void @nothing() [ "deopt"(i32 1) ] ; a call with the operand bundle "deopt""#,
    "fadd x86_fp80 zeroinitializer, zeroinitializer ; `fadd` with `long double` (`x86_fp80`)",
    "fpext half 1.0 to float ; `fpext` with `half`",
    "fcmp oeq <2 x bfloat> zeroinitializer, zeroinitializer ; `fcmp` with `bfloat`",
    "call fp128 @llvm.sqrt.f128(fp128 zeroinitializer) ; `llvm.sqrt` with `fp128`",
    "call i32 (ptr, ...) @printf(ptr null, x86_fp80 zeroinitializer) ; `printf` with `long double` (`x86_fp80`)",
    "add i256 1, 2 ; `add` with `i256`",
    "call i256 @llvm.ctpop.i256(i256 1) ; the intrinsic `llvm.ctpop.i256`",
    "call i64 @llvm.x86.rdtsc() ; the intrinsic `llvm.x86.rdtsc`",
    "load <vscale x 4 x i32>, ptr @wanted ; `load` on a type of unknown size",
    "va_arg ptr @wanted, i32 ; `va_arg`",
    "atomicrmw fmax ptr @wanted, float 1.0 seq_cst ; `atomicrmw fmax`",
    "call void @chosen() ; `@chosen`, which is an `ifunc`",
];

#[test(each = UNRUNNABLE)]
fn is_an_error_only_when_run(case: &str) {
    let (instruction, what) = case.rsplit_once(" ; ").unwrap();
    let program = |wanted| {
        format!(
            "define i32 @main() {{
               %is = load volatile i32, ptr @wanted
               switch i32 %is, label %end [i32 1, label %then]
             then:
               {instruction}
               br label %end
             end:
               ret i32 0
             }}
             @wanted = global i32 {wanted}
             @chosen = ifunc void (), ptr @resolve
             define ptr @resolve() {{ ret ptr @nothing }}
             define void @nothing() {{ ret void }}
             declare i32 @printf(ptr, ...)"
        )
    };
    for way in ["-O0", "--interp"] {
        assert_eq!(succeeds(&["run", "-", way], program(0)).stderr, "");
        let outcome = coroscope(&["run", "-", way], program(1));
        let lines: Vec<_> = outcome.stderr.lines().collect();
        assert_eq!(lines[0], format!("error[unsupported]: coroscope cannot run {what}"), "with {way}");
        assert!(lines[1].contains(":5:") && outcome.status == Some(134), "with {way}: {outcome:#?}");
    }
}

#[test]
fn no_frame_holds_a_scalable_vector() {
    let program = |before: &str, after: &str| {
        format!(
            "define void @f(ptr %p) presplitcoroutine {{
               %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
               %handle = call ptr @llvm.coro.begin(token %id, ptr %p)
               {before}
               %how = call i8 @llvm.coro.suspend(token none, i1 false)
               {after}
               call void @llvm.coro.end(ptr %handle, i1 false, token none)
               ret void
             }}"
        )
    };
    let (load, store) = ("%v = load <vscale x 4 x i32>, ptr %p", "store <vscale x 4 x i32> %v, ptr %p");
    succeeds(&["opt", "-"], program("", &format!("{load}\n{store}")));
    for text in [program(load, store), program("%local = alloca <vscale x 4 x i32>", "")] {
        let outcome = coroscope(&["opt", "-"], text);
        assert!(outcome.stderr.starts_with("error[unsupported]") && outcome.stderr.contains(":4:"), "{outcome:#?}");
    }
}
