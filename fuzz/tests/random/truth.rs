//! The checks of values, reasons, lines and trees, on the programs that people wrote for the other tests.

use coroscope_driver::cpp::{Library, Translation};
use coroscope_driver::{Abi, Compilation, Language, Level, Options};
use coroscope_explain::Explainer;
use coroscope_fuzz::oracle::{self, Checked, Functions, Stages};
use coroscope_harness::{File, clang, files, page_clang};
use coroscope_ir::diag::Source;
use std::path::Path;

const LEVELS: [Level; 2] = [Level::O0, Level::O2];

/// C++ has hundreds of stages at `-O2`, and each would be linked anew.
const CPP_STAGES: Stages = Stages::AtMost(3);

/// These are there to be refused, by Clang, by the reader or by the linker.
const REFUSED: [&str; 8] = [
    "assets/examples/mistake.ll",
    "tests/clang/faults/file.cpp",
    "tests/clang/faults/mistakes.cpp",
    "tests/clang/faults/missing.cpp",
    "tests/clang/faults/unsupported.cpp",
    "tests/clang/faults/wide.cpp",
    "tests/coro/errors/",
    "tests/run/refused/",
];

/// The first is a project of several files, and the locals of the second use up all the steps before a line is reached.
const OUT_OF_REACH: [&str; 2] = ["tests/browser/programs/squares/", "tests/run/backend/shared-stack-bytes.cpp"];

const IR_PROGRAMS: [[&str; 2]; 2] =
    [["assets/examples/*.ll", "tests/run/**/*.ll"], ["assets/examples/*.mlir", "tests/mlir/run/*.mlir"]];

fn programs(patterns: [&str; 2]) -> impl Iterator<Item = File> {
    files(patterns).filter(|file| !REFUSED.iter().chain(&OUT_OF_REACH).any(|path| file.to_string().starts_with(path)))
}

#[test(each = programs(["assets/examples/*.cpp", "tests/**/*.cpp"]))]
fn what_is_said_of_cpp_is_true(file: File) {
    let (text, folder) = (file.text(), Path::new(file.path()).parent().unwrap());
    // The programs of the page's Clang need its library.
    let (ir, library) = match file.to_string().starts_with("tests/clang/") {
        true => (page_clang::translate(file.path()).ir.unwrap(), Some(Library::read(&page_clang::library()).unwrap())),
        false => (clang::translate(&text, &["-I", folder.to_str().unwrap()]), None),
    };
    let stages = if file.to_string().starts_with("tests/oracle/") { Stages::Every } else { CPP_STAGES };
    let functions = if file.to_string().starts_with("tests/code/") { Functions::Every } else { Functions::Own };
    let mut checked = Checked::default();
    for level in LEVELS {
        let translation = Translation { ir: Some(ir.clone()), messages: String::new() };
        let compilation = Compilation::of_cpp(Source::new("main.cpp", &*text), translation, level.into());
        checked += check(compilation.linking(library.clone()), stages, functions);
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
            checked += check(compilation, Stages::Every, Functions::Every);
        }
    }
    assert!(checked.values > 0 && checked.lines > 0 && checked.trees > 0, "{checked}");
}

#[test(each = files(["tests/oracle/*.mlir"]))]
fn what_is_said_of_mlir_is_true(file: File) {
    let compilation = Compilation::new(Source::new("main.mlir", file.text()), Language::Mlir, Level::O2.into());
    assert!(check(compilation, Stages::Every, Functions::Every).lines > 0);
}

#[test(each = IR_PROGRAMS.into_iter().flat_map(programs))]
fn the_trees_of_ir_do_what_it_does(file: File) {
    let language = if file.path().ends_with(".mlir") { Language::Mlir } else { Language::Llvm };
    for level in LEVELS {
        let explainer = Explainer::new(Compilation::new(Source::new("main", file.text()), language, level.into()));
        let checked = oracle::check_trees(&explainer, Functions::Every)
            .unwrap_or_else(|it| panic!("at {}, {}", level.title(), it.text));
        assert!(checked.trees > 0, "nothing was run");
    }
}

fn check(compilation: Compilation, stages: Stages, functions: Functions) -> Checked {
    let explainer = Explainer::new(compilation);
    let compilation = explainer.compilation();
    assert!(compilation.lowered().is_some(), "the program is refused");
    let Options { abi, level, .. } = compilation.options();
    let mut checked = Checked::default();
    for result in [oracle::check(compilation, stages), oracle::check_trees(&explainer, functions)] {
        checked +=
            result.unwrap_or_else(|it| panic!("{} at {} under {}: {}", it.check, level.title(), abi.name(), it.text));
    }
    checked
}
