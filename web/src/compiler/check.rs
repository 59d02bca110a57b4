//! The stage check, within what a page can wait for, and its findings as marks and words.

use super::compilation::Compilation;
use super::places;
use crate::protocol::{Checked, Exit, Mark, Ran};
use crate::settings::Settings;
use coroscope_core::diag::Code;
use coroscope_core::interp::{Ending, Outcome, Output, Stream};
use coroscope_core::pipeline::{self, Behaviour, Check, CheckOptions, Lowering, Plan, Verdict};
use coroscope_wasm::{Trap, Wasm};
use std::collections::HashSet;

/// Steps for all runs together. The worker answers nothing else meanwhile.
const STEPS: u64 = 5_000_000;

/// Each run first links its stage, which steps do not count. Beyond this many instructions in all, only the input and
/// the last stage are run.
const LINKED_INSTRUCTIONS: usize = 200_000;

pub fn check(compilation: &Compilation, ran: Option<&Ran>) -> Option<Checked> {
    let lowering = compilation.lowering.as_ref()?;
    let mut check = compilation.check.get_or_init(|| stages(lowering, &compilation.plan)).clone();
    // The page gets text, so other bytes would seem to differ.
    let is_text = |stream| check.input.iter().all(|it| !it.output.text(stream).contains(char::REPLACEMENT_CHARACTER));
    if let Some((ran, wasm)) = ran.zip(compilation.wasm.as_ref())
        && is_text(Stream::Stdout)
        && is_text(Stream::Stderr)
    {
        check.compare_wasm(&outcome(ran, wasm));
    }
    let marks = marks(&check);
    let (verdict, headline, detail) = words(&check, &marks, compilation.settings);
    // A limit of the interpreter is no fault of the program's, and the compiler has already said why it cannot run.
    let has_fault = verdict != Mark::NotChecked;
    let news = check.diagnostics.iter().filter(|it| !compilation.diagnostics.contains(it));
    let problems = news.filter(|it| has_fault || !it.is_error()).map(|it| places::problem(&compilation.source, it));
    Some(Checked { verdict, headline, detail, marks, problems: problems.collect() })
}

fn stages(lowering: &Lowering, plan: &Plan) -> Check {
    let changing = lowering.stages.iter().filter(|stage| !stage.effects.changes.is_empty());
    let runs = changing.map(|stage| (stage.pass, stage.round)).collect::<HashSet<_>>().len();
    let size: usize = lowering.module_at(0).definitions().map(|(_, function)| function.instructions().count()).sum();
    let every_stage = runs.saturating_mul(size) <= LINKED_INSTRUCTIONS;
    pipeline::check(lowering, plan, CheckOptions { every_stage, budget: STEPS, ..CheckOptions::default() })
}

fn outcome(ran: &Ran, wasm: &Wasm) -> Outcome {
    let mut output = Output::default();
    for chunk in &ran.output {
        output.write(if chunk.is_standard_error() { Stream::Stderr } else { Stream::Stdout }, chunk.text.as_bytes());
    }
    let ending = match &ran.exit {
        Exit::Status(status) => Ending::Exited(*status as u8),
        Exit::Trap(offsets) => match wasm.trap_at(offsets) {
            Some(trap) if trap.message != wasm.known_trap_at(Trap::FullStack, offsets).message => Ending::Trapped(trap),
            _ => Ending::CutOff,
        },
    };
    Outcome { output, ending }
}

/// One for the input, each pass and the WebAssembly. A pass that changed nothing has the mark of the one before it.
fn marks(check: &Check) -> Vec<Mark> {
    let Some(input) = &check.input else { return Vec::new() };
    let (first, mut previous) = match input.ending {
        Ending::Exited(_) | Ending::Trapped(_) => (Mark::Same, Mark::Same),
        Ending::Undefined(_) => (Mark::Undefined, Mark::NotChecked),
        Ending::Exhausted(_) | Ending::CutOff => (Mark::NotChecked, Mark::NotChecked),
    };
    let later =
        check.front.iter().chain(&check.marks).map(|mark| mark.behaviour).chain([check.wasm]).map(|behaviour| {
            previous = match behaviour {
                Behaviour::Same => Mark::Same,
                Behaviour::Differs => Mark::Differs,
                Behaviour::NotChecked => Mark::NotChecked,
                Behaviour::Unchanged => previous,
            };
            previous
        });
    [first].into_iter().chain(later).collect()
}

fn words(check: &Check, marks: &[Mark], settings: Settings) -> (Mark, String, String) {
    let say = |mark, headline: &str, detail: &str| (mark, headline.to_owned(), detail.to_owned());
    let error = check.diagnostics.iter().find(|diagnostic| diagnostic.is_error());
    let reason = error.map_or("", |error| &error.message);
    let wasm =
        if check.wasm == Behaviour::Same { "So did the WebAssembly." } else { "Run compares the WebAssembly too." };
    match (check.verdict, check.pass.as_deref()) {
        (Verdict::Same, _) if marks.iter().rev().skip(1).all(|&mark| mark == Mark::Same) => say(
            Mark::Same,
            "same output at every stage",
            &format!("After each pass the IR was valid, and gave the input's output and exit status. {wasm}"),
        ),
        (Verdict::Same, _) => say(
            Mark::Same,
            "same output after the last pass",
            &format!(
                "The program is too large to run here after each pass. The last one gave the input's output and exit \
                 status. {wasm}"
            ),
        ),
        (Verdict::Differs | Verdict::Invalid, Some(pass)) => {
            let culprit = if pass == "wasm" { "WebAssembly" } else { pass };
            let cause = match (settings.bug, settings.passes) {
                (Some(_), _) => "A bug is being replayed.",
                (None, Some(_)) => "The passes are not the usual ones.",
                (None, None) => "This is a fault of coroscope's.",
            };
            say(Mark::Differs, &format!("differs at {culprit}"), &format!("{cause} {reason}."))
        }
        (Verdict::Undefined, _) => say(
            Mark::Undefined,
            "undefined behaviour",
            "The input does something undefined, so a pass may change what it does, and the stages are not compared.",
        ),
        _ if error.is_some_and(|error| error.code == Code::MissingMain) => {
            say(Mark::NotChecked, "nothing to run", "Give the program a `main`, and each stage is run and compared.")
        }
        _ if error.is_some() => say(Mark::NotChecked, "not checked", &format!("It did not run to its end: {reason}.")),
        _ => say(
            Mark::NotChecked,
            "not checked",
            "A run was cut off: the page allows five million steps for all stages. `coroscope check` allows more.",
        ),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::settings::Language;
    use coroscope_core::pipeline::{Change, Effects, Pass, Stage};

    fn printing(letter: &str) -> Compilation {
        let text = format!(
            "declare i32 @putchar(i32)
             define i32 @main() {{
               %a = add i32 97, 0
               %b = add i32 98, 0
               call i32 @putchar(i32 %{letter})
               ret i32 0
             }}"
        );
        Compilation::of(&text, Language::Llvm, Settings::default(), None)
    }

    #[test]
    fn a_broken_pass_is_named_with_the_first_output_that_it_changes() {
        let (mut compilation, other) = (printing("a"), printing("b"));
        let (symbol, lowering) = (compilation.functions[0].0, compilation.lowering.as_mut().unwrap());
        let after = other.lowering.unwrap().module.global(symbol).cloned();
        let changes = vec![Change { symbol, before: lowering.module.set(symbol, after.clone()), after }];
        let effects = Effects { changes, ..Effects::default() };
        lowering.stages.push(Stage { pass: Pass::CoroSplit, round: 0, functions: vec![symbol], effects });

        let checked = check(&compilation, None).unwrap();
        assert_eq!(checked.headline, "differs at coro-split");
        assert!(checked.detail.contains(r#"line 1 of its output is "b", where the input's is "a""#), "{checked:?}");
        assert_eq!(checked.marks[..5], [Mark::Same, Mark::Same, Mark::Same, Mark::Differs, Mark::Differs]);
    }
}
