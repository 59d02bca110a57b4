//! C++ as the page compiles it: by the same Clang, flags and headers, but under Node.

use crate::support::succeeds;
use coroscope_harness::{File, files, page_clang};

const PROGRAMS: [&str; 6] = [
    "assets/examples/*.cpp",
    "tests/clang/*.cpp",
    "tests/run/cpp/exc_body_rethrow.cpp",
    "tests/run/cpp/frame_overaligned.cpp",
    "tests/run/cpp/gen_fibonacci.cpp",
    "tests/run/cpp/symmetric_million.cpp",
];

#[test(each = files(PROGRAMS))]
fn prints_what_it_does_elsewhere(file: File) {
    let expected = file.beside("cpp.expected").text_if_any().unwrap_or_else(|| file.beside("expected").text());
    let translation = page_clang::translate(file.path());
    assert_eq!(translation.messages, "");
    let ir = translation.ir.unwrap();
    for level in ["-O0", "-O2"] {
        let ran = succeeds(&["run", "-", level, "--timeout", "100", "--sysroot", page_clang::sysroot()], &ir);
        assert_eq!(ran.stdout, expected, "at {level}");
    }
}

#[test(each = files(["tests/clang/searching.cpp", "tests/clang/atomics.cpp", "tests/clang/generator_allocators.cpp"]))]
fn the_library_raises_no_alarm(file: File) {
    let ir = page_clang::translate(file.path()).ir.unwrap();
    let ran = succeeds(&["run", "-", "--interp", "--sysroot", page_clang::sysroot()], &ir);
    assert_eq!(ran.stdout, file.beside("expected").text());
}
