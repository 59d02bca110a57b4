//! What we print reads back as the same, and no damage to a file makes anything panic.

use crate::support::{files, module};
use coroscope_core::diag::{Code, Source};
use coroscope_core::llvm::print_module;
use coroscope_core::pipeline::{self, Plan};

fn samples() -> Vec<String> {
    ["run/coroutines", "run/backend", "run/faults", "lower"].into_iter().flat_map(files).map(|(_, text)| text).collect()
}

#[test]
fn printing_and_reading_agree_before_and_after_lowering() {
    for text in samples() {
        for printed in [print_module(&module(&text)), print_module(&pipeline::lower(module(&text), &Plan::o0()).module)]
        {
            let sorted = |text: &str| text.lines().map(str::to_owned).collect::<std::collections::BTreeSet<_>>();
            assert_eq!(sorted(&print_module(&module(&printed))), sorted(&printed));
        }
    }
}

/// Drops, repeats or moves a line, or swaps a word for another of the file's.
fn mutated(text: &str, random: &mut fastrand::Rng) -> String {
    let mut lines: Vec<String> = text.lines().map(str::to_owned).collect();
    let (a, b) = (random.usize(..lines.len()), random.usize(..lines.len()));
    let near = (a + random.usize(..8)).min(lines.len() - 1);
    match random.u8(..6) {
        0 => drop(lines.remove(a)),
        1 => lines.insert(near, lines[a].clone()),
        2 => lines.swap(a, near),
        3 => return text.chars().take(random.usize(..text.len())).collect(),
        _ => {
            let words = |line: &str| {
                line.split([' ', ',', '(', ')']).filter(|word| !word.is_empty()).map(str::to_owned).collect::<Vec<_>>()
            };
            let Some(old) = random.choice(words(&lines[a])) else { return text.to_owned() };
            let alike = words(&lines[b])
                .into_iter()
                .chain(words(&lines[near]))
                .filter(|new| new.chars().next() == old.chars().next());
            let new = random.choice(
                alike.chain(["0", "null", "poison", "true", "void", "token"].map(str::to_owned)).collect::<Vec<_>>(),
            );
            lines[a] = lines[a].replacen(&old, &new.unwrap(), 1);
        }
    }
    lines.join("\n")
}

#[test]
fn a_damaged_file_is_refused_or_lowers_soundly() {
    let rounds = std::env::var("MUTANTS").map_or(40, |count| count.parse().unwrap());
    let (mut random, mut accepted) = (fastrand::Rng::with_seed(1), 0);
    for text in samples().iter().flat_map(|text| std::iter::repeat_n(text, rounds)) {
        let source = Source::new("mutant.ll", mutated(text, &mut random));
        let outcome = std::panic::catch_unwind(|| {
            let reading = pipeline::read(&source);
            reading
                .diagnostics
                .iter()
                .for_each(|diagnostic| drop((source.render(diagnostic, false), source.report(diagnostic))));
            let lowered = |plan| pipeline::lower(reading.module.clone().unwrap(), &plan).failure;
            reading.module.is_some().then(|| [lowered(Plan::o0()), lowered(Plan::o0().with_small_frames())])
        });
        let failures = outcome.unwrap_or_else(|_| panic!("{}", source.text()));
        accepted += usize::from(failures.is_some());
        for failure in failures.into_iter().flatten().flatten() {
            assert_ne!(failure.code, Code::Internal, "{}\n{}", source.render(&failure, false), source.text());
        }
    }
    assert!(accepted > 100, "only {accepted} mutants reached the passes");
}
