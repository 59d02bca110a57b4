//! The oracle of the Code view for Coro: Clang compiles the text of the last stage, and that program must print what
//! the input prints, and end with the same status.

use crate::engines::{self, Run};
use crate::{Choices, Failure, coro, plans, shrink};
use coroscope_driver::{Abi, Compilation, Language, Level, Options, StageId};
use coroscope_explain::Explainer;
use coroscope_interp::{Machine, Stream};
use coroscope_ir::diag::Source;

/// For the run of the input.
const STEPS: u64 = 200_000_000;

/// Each trial of a smaller program costs a run of Clang.
const TRIALS: usize = 40;

/// The seeds take turns at the four ABIs, and then at the two levels.
pub fn random(seed: u64) -> Result<(), Failure> {
    let (abi, level) = (Abi::ALL[seed as usize % 4], Level::ALL[seed as usize / 4 % 2]);
    let program = |choices: &mut Choices| {
        let options = Options { abi, level, passes: plans::passes(choices), bug: None };
        (coro::program(choices, abi), options)
    };
    let judge = |(text, options): (String, Options)| check(&text, options);
    let mut choices = Choices::seeded(seed);
    let Err(mut problem) = judge(program(&mut choices)) else { return Ok(()) };
    let mut trials = 0..TRIALS;
    let smallest = shrink(choices.made().to_vec(), |list| {
        trials.next().is_some() && judge(program(&mut Choices::replay(list))).map_err(|still| problem = still).is_err()
    });
    let (text, options) = program(&mut Choices::replay(&smallest));
    let problem = format!("with {} --passes '{}'\n{problem}", level.title(), options.pipeline());
    Err(Failure { file_name: format!("{seed}-{}.coro", abi.name()), text, problem })
}

/// The program must be valid, and must end without undefined behaviour.
pub fn check(coro: &str, options: Options) -> Result<(), String> {
    let explainer = Explainer::new(Compilation::new(Source::new("case", coro), Language::Coro, options));
    let input = explainer.compilation().link(StageId::Input).map_err(|errors| format!("{errors:?}"))?;
    let mut machine = Machine::new(&input);
    machine.run(STEPS);
    let outcome = machine.into_outcome();
    let expected: Run = Ok((outcome.ending.status(), outcome.output.text(Stream::Stdout)));
    let text = explainer.code(StageId::Wasm.into(), None).map_err(|why| format!("{why:?}"))?;
    match engines::clang(&text) {
        found if found == expected => Ok(()),
        found => Err(format!("the printed C++ gives {found:?}, where the input gives {expected:?}")),
    }
}
