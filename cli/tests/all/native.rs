//! The runtime against glibc and libstdc++, on the programs of `tests/native`.

use crate::support::{scratch, succeeds};
use coroscope_harness::{File, files, page_clang};
use std::fs;
use std::process::Command;

const HAS_GLIBC: bool = cfg!(all(target_env = "gnu", target_arch = "x86_64"));

/// The programs that are tried with the page's Clang and library too. In streams, libc++ and libstdc++ differ.
const IN_THE_PAGE: [&str; 3] = ["no_memory", "printf", "reading"];

/// How many floats apart two results of an inexact function may be. glibc's own errors are within this.
const MOST_APART: u64 = 3;

fn agrees(ours: &str, native: &str) -> bool {
    let split = |line| {
        let (case, bits) = str::strip_prefix(line, '~')?.rsplit_once(' ')?;
        Some((case, u64::from_str_radix(bits, 16).ok()?))
    };
    match split(ours).zip(split(native)) {
        Some(((our_case, ours), (case, native))) => our_case == case && ours.abs_diff(native) <= MOST_APART,
        None => ours == native,
    }
}

/// What a file of C++ or LLVM IR prints when Clang compiles it for this machine.
pub fn native_output(name: &str, source: &str) -> String {
    let program = scratch(&format!("native-{name}"));
    let compile = |clang| Command::new(clang).args(["-std=c++20", "-w", source, "-o", &program]).status();
    assert!(compile("clang++").or_else(|_| compile("clang++-22")).expect("Clang is on PATH").success());
    let native = Command::new(&program).output().unwrap();
    assert!(native.status.success() && !native.stdout.is_empty());
    String::from_utf8_lossy(&native.stdout).into_owned()
}

#[test(each = files(["tests/native/*.cpp"]), ignore_if = !HAS_GLIBC)]
fn in_the_command(file: File) {
    let ours = succeeds(&["run", file.path(), "--timeout", "100"], "");
    compare(&ours.stdout, &native_output(file.stem(), file.path()));
}

#[test(each = IN_THE_PAGE.map(|name| File::at(&format!("tests/native/{name}.cpp"))), ignore_if = !HAS_GLIBC)]
fn in_the_page(file: File) {
    // The page's Clang takes a single file.
    let (name, header) = (format!("page-{}", file.stem()), File::at("tests/native/generate.h").text());
    let whole = scratch(&format!("{name}.cpp"));
    fs::write(&whole, file.text().replace("#include \"generate.h\"", &header)).unwrap();
    let translation = page_clang::translate(&whole);
    let ir = translation.ir.expect(&translation.messages);
    let ours = succeeds(&["run", "-", "--timeout", "100", "--sysroot", page_clang::sysroot()], ir);
    compare(&ours.stdout, &native_output(&name, &whole));
}

fn compare(ours: &str, native: &str) {
    let differences = ours.lines().zip(native.lines()).filter(|(ours, native)| !agrees(ours, native));
    let shown: String =
        differences.take(10).map(|(ours, native)| format!("ours:   {ours}\nnative: {native}\n")).collect();
    assert!(shown.is_empty(), "{shown}");
    assert_eq!(ours.lines().count(), native.lines().count());
}
