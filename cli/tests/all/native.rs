//! The runtime against glibc and libstdc++, on the programs of `tests/native`.

use crate::support::{coroscope, programs, scratch};
use std::fs;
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

fn source(name: &str) -> String {
    programs().join(format!("../native/{name}")).to_str().unwrap().to_owned()
}

fn in_the_command(name: &str) {
    let source = source(&format!("{name}.cpp"));
    compare(&source, &native_output(name, &source));
}

/// With the page's Clang and headers, which take a single file.
fn in_the_page(name: &str) {
    let [header, text] = ["generate.h", &format!("{name}.cpp")].map(|file| fs::read_to_string(source(file)).unwrap());
    let (folder, whole) = (scratch("page-native"), scratch(&format!("{name}.cpp")));
    fs::write(&whole, text.replace("#include \"generate.h\"", &header)).unwrap();
    let translate = programs().join("../../web/cpp/translate.ts");
    assert!(Command::new("node").arg(translate).args([&folder, &whole]).status().unwrap().success());
    compare(&format!("{folder}/{name}.ll"), &native_output(&format!("page-{name}"), &whole));
}

fn compare(program: &str, native: &str) {
    let ours = coroscope(&["run", program, "--timeout", "100"], "");
    assert_eq!(ours.status, Some(0), "{}", ours.stderr);
    let differences = ours.stdout.lines().zip(native.lines()).filter(|(ours, native)| !agrees(ours, native));
    let shown: String =
        differences.take(10).map(|(ours, native)| format!("ours:   {ours}\nnative: {native}\n")).collect();
    assert!(shown.is_empty(), "{shown}");
    assert_eq!(ours.stdout.lines().count(), native.lines().count());
}

/// A test for each of these programs.
macro_rules! compared {
    ($way:ident: $($name:ident)*) => {
        mod $way {$(
            #[test]
            #[cfg_attr(not(all(target_env = "gnu", target_arch = "x86_64")), ignore = "needs glibc on x86-64")]
            fn $name() {
                super::$way(stringify!($name));
            }
        )*}
    };
}

compared!(in_the_command: catching exit maths new no_memory printf reading stream_parts streams text);
compared!(in_the_page: extracting no_memory printf reading streams);
