//! The runtime against glibc and libstdc++, on the programs of `tests/native`.

use crate::support::{coroscope, programs, scratch};
use std::process::Command;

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

fn compare(name: &str) {
    let source = programs().join(format!("../native/{name}.cpp"));
    let source = source.to_str().unwrap();
    let native = native_output(name, source);
    let ours = coroscope(&["run", source, "--timeout", "100"], "");
    assert_eq!(ours.status, Some(0), "{}", ours.stderr);
    let differences = ours.stdout.lines().zip(native.lines()).filter(|(ours, native)| !agrees(ours, native));
    let shown: String =
        differences.take(10).map(|(ours, native)| format!("ours:   {ours}\nnative: {native}\n")).collect();
    assert!(shown.is_empty(), "{shown}");
    assert_eq!(ours.stdout.lines().count(), native.lines().count());
}

macro_rules! compared {
    ($($name:ident)*) => {$(
        #[test]
        #[cfg_attr(not(all(target_os = "linux", target_env = "gnu", target_arch = "x86_64")), ignore = "needs glibc on x86-64")]
        fn $name() {
            compare(stringify!($name));
        }
    )*};
}

compared!(catching exit maths new printf reading streams text);
