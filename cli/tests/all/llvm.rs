//! `check --llvm` finds a miscompilation, and takes nothing else for one. `check --against` compares two files.

use crate::support::{coroscope, folder_with};
use coroscope_harness::{File, files, root};
use serde_json::Value;

/// The verdict, and the diagnostics as text.
fn check(args: &[&str], stdin: &str) -> (String, String) {
    let outcome = coroscope(&[&["check", "--json"], args].concat(), stdin);
    let printed: Value = serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome:?}"));
    (printed["verdict"].as_str().unwrap().into(), printed["diagnostics"].to_string())
}

/// LLVM 22 destroys the local twice. When that is mended, this test needs another program.
#[test]
fn a_miscompilation_is_found() {
    let outcome = coroscope(&["check", "../llvm/throws-after-yield.cpp", "-O2", "--llvm"], "");
    assert_eq!((outcome.status, &*outcome.stdout), (Some(1), "differs: LLVM miscompiles this program at -O2\n"));
    assert!(outcome.stderr.contains("line 6 of its output is \"unlock\""), "{outcome:?}");
}

#[test(each = files(["tests/run/cpp/gen_*.cpp", "assets/examples/fibonacci.ll", "assets/examples/fibonacci.coro"]))]
fn a_right_program_is_the_same(file: File) {
    let path = root().join(file.path());
    assert_eq!(check(&[path.to_str().unwrap(), "-O2", "--llvm"], "").0, "same");
}

#[test]
fn what_llvm_is_free_to_change_raises_no_alarm() {
    let verdict = |body: &str, expected: &str, words: &str| {
        let program = format!("#include <cstdio>\n#include <cstdlib>\nint main(int n, char**) {{ {body} }}");
        let (verdict, said) = check(&["-", "--lang", "cpp", "-O2", "--llvm", "--timeout", "2"], &program);
        assert!(verdict == expected && said.contains(words), "{body}: {verdict} {said}");
    };
    verdict("int* p = new int(1); delete p; return *p;", "undefined", "use-after-free");
    verdict("int local; printf(\"%p\\n\", &local);", "same", "");
    verdict("for (volatile int i = 0;; i = 0) {}", "not-checked", "did not run to its end");
    verdict("int two = 2; return __builtin_constant_p(two);", "not-checked", "even if coroscope lowers");
}

#[test]
fn a_reference_past_the_end_is_allowed_after_llvm_too() {
    let program = "[[gnu::noinline]] int &at(int *p, int i) { return p[i]; }
        int main() { int a[2]; return &at(a, 2) - &at(a, 0); }";
    assert_eq!(check(&["-", "--lang", "cpp", "-O2", "--llvm"], program).0, "same");
}

#[test(each = ["../llvm/elisions.cpp", "../llvm/counted-by-allocator.cpp", "../llvm/told-of-elision.ll", "../memory/destructors.cpp"])]
fn a_program_that_sees_elision_raises_no_alarm(program: &str) {
    let (verdict, said) = check(&[program, "-O2", "--llvm", "--", "-isystem", "../llvm"], "");
    assert!(verdict == "not-checked" && said.contains("what is allocated"), "{verdict} {said}");
}

#[test]
fn any_second_file_is_compared() {
    let files = [
        ("a.cpp", "int main() { return STATUS; }"),
        ("same.ll", "define i32 @main() {\n  ret i32 3\n}"),
        ("other.cpp", "int main() { return STATUS + 1; }"),
        ("broken.ll", "define"),
    ];
    let folder = folder_with("against", &files);
    let against =
        |name| check(&[&format!("{folder}/a.cpp"), "-DSTATUS=3", "--against", &format!("{folder}/{name}")], "");
    assert_eq!(against("same.ll").0, "same");
    assert_eq!(against("broken.ll").0, "invalid");
    let (verdict, said) = against("other.cpp");
    assert!(verdict == "differs" && said.contains("it exits with status 4, where the input exits with status 3"));
}
