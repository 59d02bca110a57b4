//! One random program, and all that must agree about it.

use crate::engines::{self, Node, Run};
use crate::ir::{self, Demands};
use crate::oracle::{self, Checked, Falsehood, Functions, Stages};
use crate::{Choices, coro, mlir, plans, shrink};
use coroscope_driver::{Abi, CheckOptions, Compilation, Language, Level, Options, Phase, StageId, Verdict};
use coroscope_explain::Explainer;
use coroscope_interp::{Outcome, Output, Stream};
use coroscope_ir::diag::{Diagnostic, Source};
use coroscope_llvm::print_module;
use std::panic::{AssertUnwindSafe, catch_unwind};

/// The seeds take turns at these. The switch ABI has the most to get wrong.
const ABIS: [Abi; 6] = [Abi::Switch, Abi::Retcon, Abi::Switch, Abi::Once, Abi::Switch, Abi::Async];

/// One program in this many is in Coro and one in MLIR, and the others are IR.
const TURNS: u64 = 11;

/// Where only some stages are checked, to save time, only one program in this many has its trees checked.
const TREE_TURNS: u64 = 5;

/// One program of IR in this many may have a false attribute.
const LYING_TURNS: u64 = 7;

/// For all the runs of one stage check.
const STEPS: u64 = 200_000_000;

/// What a program is held against, beside the reference interpreter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Against {
    /// Every stage of -O0, in its own order of passes or a random one, and its WebAssembly.
    O0,
    /// Every stage of -O2, likewise, and its WebAssembly.
    O2,
    /// LLVM 22's own lowering, as well as -O0.
    Llvm,
}

#[derive(Clone, Copy)]
pub struct Case {
    pub seed: u64,
    pub against: Against,
    /// Without one, the seed chooses.
    pub language: Option<Language>,
    /// Those whose values and lines are checked.
    pub stages: Stages,
    /// Whether to check only what is said about the program, and not what it does.
    pub claims_only: bool,
}

/// A disagreement, with the smallest program that was found to show it.
#[derive(Debug)]
pub struct Failure {
    /// Such as `17-switch.ll`.
    pub file_name: String,
    pub text: String,
    pub problem: String,
}

/// Which part objected, and what it said. Shrinking keeps to the same part, so as not to drift to another fault.
type Problem = (String, String);

impl Case {
    pub fn run(self, node: &mut Node) -> Result<Checked, Failure> {
        let mut choices = Choices::seeded(self.seed);
        let mut problem = match self.judge(&self.program(&mut choices), node) {
            Ok(checked) => return Ok(checked),
            Err(problem) => problem,
        };
        let smallest = shrink(choices.made().to_vec(), |list| {
            let same = self
                .judge(&self.program(&mut Choices::replay(list)), node)
                .err()
                .filter(|(part, _)| *part == problem.0);
            same.map(|same| problem = same).is_some()
        });
        let (text, options) = self.program(&mut Choices::replay(&smallest));
        let (level, passes) = (options.level.title(), options.pipeline());
        Err(Failure {
            file_name: match self.language() {
                Language::Mlir => format!("{}.mlir", self.seed),
                language => format!("{}-{}.{}", self.seed, self.abi().name(), language.extensions()[0]),
            },
            text,
            problem: format!("with {level} --passes '{passes}'\n{}: {}", problem.0, problem.1),
        })
    }

    fn abi(self) -> Abi {
        ABIS[(self.seed % ABIS.len() as u64) as usize]
    }

    fn language(self) -> Language {
        self.language.unwrap_or(match self.seed % TURNS {
            1 => Language::Coro,
            // LLVM alone lacks the runtime of MLIR's tasks.
            2 if self.against != Against::Llvm => Language::Mlir,
            _ => Language::Llvm,
        })
    }

    fn demands(self) -> Demands {
        match self.against {
            Against::Llvm => Demands::Portable,
            _ if self.language() == Language::Llvm && self.seed.is_multiple_of(LYING_TURNS) => Demands::Lying,
            _ => Demands::All,
        }
    }

    fn program(self, choices: &mut Choices) -> (String, Options) {
        let level = if self.against == Against::O2 { Level::O2 } else { Level::O0 };
        let options = Options { abi: self.abi(), level, passes: plans::passes(choices), bug: None };
        let text = match self.language() {
            Language::Coro => coro::program(choices, self.abi()),
            Language::Mlir => mlir::program(choices),
            _ => ir::program(choices, self.abi(), self.demands()),
        };
        (text, options)
    }

    fn judge(self, (text, options): &(String, Options), node: &mut Node) -> Result<Checked, Problem> {
        let compilation = Compilation::new(Source::new("case", &**text), self.language(), options.clone());
        let explainer = Explainer::new(compilation);
        let judged = || {
            let (compilation, mut checked) = (explainer.compilation(), Checked::default());
            let problem = |falsehood: Falsehood| (falsehood.check.to_owned(), falsehood.text);
            if self.demands() == Demands::Lying && oracle::is_caught_lying(compilation) {
                return Ok(checked);
            }
            if !self.claims_only {
                self.agree(compilation, node)?;
                checked += oracle::check_attributes(compilation, self.stages).map_err(problem)?;
            }
            if !self.claims_only && (self.stages == Stages::Every || self.seed.is_multiple_of(TREE_TURNS)) {
                checked += oracle::check_trees(&explainer, Functions::Every).map_err(problem)?;
            }
            compilation.lowered().ok_or_else(|| ("passes".to_owned(), "the program is not lowered".to_owned()))?;
            checked += oracle::check(compilation, self.stages).map_err(problem)?;
            Ok(checked)
        };
        catch_unwind(AssertUnwindSafe(judged)).unwrap_or_else(|_| Err(("panic".into(), "see above".into())))
    }

    fn agree(self, compilation: &Compilation, node: &mut Node) -> Result<(), Problem> {
        let said = |part: &str, diagnostics: &[Diagnostic]| {
            (part.to_owned(), diagnostics.iter().map(|it| compilation.source().render(it, false) + "\n").collect())
        };
        let module = compilation.input().ok_or_else(|| said("reading", compilation.diagnostics_of(Phase::Read)))?;
        let for_llvm = (self.against == Against::Llvm).then(|| print_module(module));

        let check = compilation.check(CheckOptions { every_stage: true, budget: STEPS, ..CheckOptions::default() });
        let input = check.input.as_ref().filter(|_| check.verdict == Verdict::Same);
        let input = input.ok_or_else(|| {
            said(
                &format!("{:?} at {}", check.verdict, check.culprit.map_or("the input", StageId::name)),
                &check.diagnostics,
            )
        })?;
        let expected: Run = Ok((input.ending.status(), input.output.text(Stream::Stdout)));
        let compare = |part: &str, found: Run| {
            if found.as_ref().is_ok_and(|(status, text)| agrees(input, *status, text)) {
                Ok(())
            } else {
                Err((part.to_owned(), format!("{found:?}, where the input gives {expected:?}")))
            }
        };

        let wasm = compilation.wasm().ok_or_else(|| said("backend", compilation.diagnostics_of(Phase::Emit)))?;
        compare("wasm", node.run(&wasm.bytes))?;
        for_llvm.map_or(Ok(()), |text| compare("LLVM", engines::llvm(&text)))
    }
}

/// Whether an engine's exit status and standard output are the input's, but for the addresses that it prints.
fn agrees(input: &Outcome, status: u8, text: &str) -> bool {
    let mut output = Output::default();
    output.write(Stream::Stdout, text.as_bytes());
    output.write(Stream::Stderr, input.output.text(Stream::Stderr).as_bytes());
    status == input.ending.status() && input.output.strict_difference(&output).is_none()
}
