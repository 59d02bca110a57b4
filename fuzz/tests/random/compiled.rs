//! Clang compiles the Code view of Coro, and the result behaves as the input does.

use coroscope_driver::{Abi, Compilation, Language, Level, Options};
use coroscope_fuzz::cpp;
use coroscope_harness::{File, files};
use coroscope_ir::diag::Source;

/// Eight seeds in a row take in each ABI at each level.
#[test(each = 0..24)]
fn a_random_program_prints_the_same_as_cpp(seed: u64) {
    cpp::random(seed).unwrap_or_else(|it| panic!("{}: {}\n{}", it.file_name, it.problem, it.text));
}

#[test(each = files(["tests/code/*.coro", "tests/coro/run/*.coro"]))]
fn a_written_program_prints_the_same_as_cpp(file: File) {
    let text = file.text();
    // The ABIs take turns at the levels, since each program costs a run of Clang.
    for (abi, level) in Abi::ALL.into_iter().zip(Level::ALL.into_iter().cycle().skip(text.len() % 2)) {
        let options = Options { abi, ..level.into() };
        // Each of the other ABIs lacks some of the language.
        let has_abi =
            Compilation::new(Source::new("main.coro", &*text), Language::Coro, options.clone()).input().is_some();
        if abi == Abi::Switch || has_abi {
            cpp::check(&text, options).unwrap_or_else(|why| panic!("{} at {}: {why}", abi.name(), level.title()));
        }
    }
}
