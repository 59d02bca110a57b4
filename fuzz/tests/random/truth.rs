//! The checks of values, reasons and lines, on the programs that people wrote for the other tests.

use coroscope_driver::cpp::Translation;
use coroscope_driver::{Abi, Compilation, Language, Level, Options};
use coroscope_fuzz::oracle::{self, Checked, Stages};
use coroscope_harness::{File, clang, files, page_clang};
use coroscope_ir::diag::Source;
use std::path::Path;

const LEVELS: [Level; 2] = [Level::O0, Level::O2];

/// C++ has hundreds of stages at `-O2`, and each would be linked anew.
const CPP_STAGES: Stages = Stages::AtMost(3);

/// These are there to be refused, by Clang, by the reader or by the linker.
const REFUSED: [&str; 5] = [
    "tests/clang/faults/mistakes.cpp",
    "tests/clang/faults/threads.cpp",
    "tests/clang/faults/unsupported.cpp",
    "tests/coro/errors/",
    "tests/run/refused/",
];

/// These have no coroutine, and the checks reach none of their lines. The first needs both the page's library and a
/// header of its own, and the locals of the second use up all the steps.
const OUT_OF_REACH: [&str; 2] = ["tests/native/extracting.cpp", "tests/run/backend/shared-stack-bytes.cpp"];

fn programs(patterns: [&str; 2]) -> impl Iterator<Item = File> {
    files(patterns).filter(|file| !REFUSED.iter().chain(&OUT_OF_REACH).any(|path| file.to_string().starts_with(path)))
}

#[test(each = programs(["assets/examples/*.cpp", "tests/**/*.cpp"]))]
fn what_is_said_of_cpp_is_true(file: File) {
    let (text, folder) = (file.text(), Path::new(file.path()).parent().unwrap());
    // The programs of the page's Clang need its library.
    let ir = match file.to_string().starts_with("tests/clang/") {
        true => page_clang::translate(file.path()).ir.unwrap(),
        false => clang::translate(&text, &["-I", folder.to_str().unwrap()]),
    };
    let stages = if file.to_string().starts_with("tests/oracle/") { Stages::Every } else { CPP_STAGES };
    let mut checked = Checked::default();
    for level in LEVELS {
        let translation = Translation { ir: Some(ir.clone()), messages: String::new() };
        let compilation = Compilation::of_cpp(Source::new("main.cpp", &*text), translation, level.into());
        checked += check(&compilation, stages);
    }
    // A file without `main` has only reasons, and one without coroutines has none.
    assert!(checked.lines + checked.reasons > 0, "nothing was compared");
}

#[test(each = programs(["assets/**/*.coro", "tests/**/*.coro"]))]
fn what_is_said_of_coro_is_true(file: File) {
    let mut checked = Checked::default();
    for (abi, level) in Abi::ALL.into_iter().flat_map(|abi| LEVELS.map(|level| (abi, level))) {
        let compilation =
            Compilation::new(Source::new("main.coro", file.text()), Language::Coro, Options { abi, ..level.into() });
        // Each of the other ABIs lacks some of the language.
        if abi == Abi::Switch || compilation.input().is_some() {
            checked += check(&compilation, Stages::Every);
        }
    }
    assert!(checked.values > 0 && checked.lines > 0, "{checked}");
}

#[test(each = files(["tests/oracle/*.mlir"]))]
fn what_is_said_of_mlir_is_true(file: File) {
    let compilation = Compilation::new(Source::new("main.mlir", file.text()), Language::Mlir, Level::O2.into());
    assert!(check(&compilation, Stages::Every).lines > 0);
}

fn check(compilation: &Compilation, stages: Stages) -> Checked {
    assert!(compilation.lowered().is_some(), "the program is refused");
    let Options { abi, level, .. } = compilation.options();
    oracle::check(compilation, stages)
        .unwrap_or_else(|it| panic!("{} at {} under {}: {}", it.check, level.title(), abi.name(), it.text))
}
