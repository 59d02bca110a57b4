//! A damaged program is refused, or compiles soundly. `./dev fuzz-text` goes on from here, guided by coverage.

use coroscope_driver::{Abi, Language};
use coroscope_fuzz::{assert_sound, mutated};
use coroscope_harness::{File, files};
use coroscope_ir::diag::Source;

const SAMPLES: [&str; 7] = [
    "assets/examples/*.coro",
    "tests/lower/*.ll",
    "tests/mlir/run/*.mlir",
    "tests/opaque/*.ll",
    "tests/run/backend/*.ll",
    "tests/run/coroutines/*.ll",
    "tests/run/faults/*.ll",
];

/// Tries so many damaged copies in each way that the file can be read, and gives the number that were accepted.
fn damage(file: &File, copies: usize) -> usize {
    let language = Language::of_file(file.path(), "").unwrap();
    let abis: &[Abi] = if language == Language::Coro { &Abi::ALL } else { &[Abi::Switch] };
    let text = file.text();
    // With the same seed, every file would suffer the same kinds of damage.
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(text.len() as u64), 0);
    for &abi in abis {
        for _ in 0..copies {
            let copy = mutated(&text, &mut random);
            let outcome = std::panic::catch_unwind(|| assert_sound(Source::new("damaged", &*copy), language, abi));
            accepted += usize::from(outcome.unwrap_or_else(|_| panic!("{copy}")));
        }
    }
    accepted
}

#[test(each = files(SAMPLES))]
fn a_damaged_copy_is_refused_or_sound(file: File) {
    damage(&file, std::env::var("COPIES").map_or(20, |count| count.parse().unwrap()));
}

/// Otherwise only the parsers would be tested.
#[test(each = files(["assets/examples/fibonacci.coro", "assets/examples/fibonacci.ll", "assets/examples/await.mlir"]))]
fn some_damaged_copies_reach_the_passes(file: File) {
    assert!(damage(&file, 40) > 0);
}
