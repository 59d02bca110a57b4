//! Breakpoints, line steps, and keeping the place from stage to stage.

use crate::{example, explain};
use coroscope_driver::cpp::Translation;
use coroscope_driver::{Abi, Compilation, Language, Level, Options, Stop, Version};
use coroscope_explain::debug::{Debugger, Granularity, Move, ProgramState, Query, Snapshot, Target};
use coroscope_explain::{Explainer, Selection};
use coroscope_harness::{File, files, page_clang};
use coroscope_interp::Ending;
use coroscope_ir::LineStart;
use coroscope_ir::diag::Source;
use coroscope_passes::SplitStep;
use std::rc::Rc;

const BUDGET: u64 = 20_000;

/// The lines that each version begins, the input first, and whether its run was complete.
fn lines_at_each_version(compilation: &Compilation) -> Vec<(Version, Vec<LineStart>, bool)> {
    let mut versions = vec![Version::default()];
    for (stages, stage) in (1..).zip(&compilation.lowering().unwrap().stages) {
        let steps = stage.effects.steps.iter().filter(|it| it.step != SplitStep::Clones);
        versions.extend(steps.map(|it| Version { stages, midway: Some((it.function, it.step)) }));
        versions.push(Version { stages, midway: None });
    }
    // The optimiser has many stages, and a line that it has once repeated stays so.
    if compilation.options().level == Level::O2 {
        versions.drain(1..versions.len() - 1);
    }
    let lines = |version| {
        let recording = compilation.record(version, BUDGET).unwrap();
        let starts = recording.lines_begun().iter().map(|it| it.start).collect();
        (version, starts, recording.outcome().ending != Ending::CutOff)
    };
    versions.into_iter().map(lines).collect()
}

/// Checks that -O0 keeps every line and that -O2 only leaves some out. Gives the lines of the input.
fn lines_of_all_stages(compilation: &Compilation) -> Vec<LineStart> {
    let runs = lines_at_each_version(compilation);
    let (_, input, is_input_whole) = &runs[0];
    for (version, lines, is_whole) in &runs[1..] {
        let differs = input.iter().zip(lines).position(|(a, b)| a != b);
        assert_eq!(differs.map(|at| (at, input[at], lines[at])), None, "{version:?}");
        assert!(lines.len() == input.len() || !is_whole || !is_input_whole, "{version:?}");
    }
    if *is_input_whole {
        let optimised = compilation.with_options(Options { abi: compilation.options().abi, ..Level::O2.into() });
        let (_, lines, _) = lines_at_each_version(&optimised).pop().unwrap();
        let mut rest = input.iter();
        assert_eq!(lines.iter().find(|&line| !rest.any(|it| it == line)), None, "at -O2");
    }
    input.clone()
}

fn steps(lines: &[LineStart]) -> Vec<u32> {
    lines.iter().filter(|it| it.is_step).map(|it| it.line).collect()
}

/// Each line of the text that ends in `// N` must begin N times.
fn assert_counts(text: &str, lines: &[LineStart]) {
    let counts = |(number, line): (u32, &str)| {
        let wanted: usize = line.rsplit_once("// ")?.1.parse().ok()?;
        Some(((number, lines.iter().filter(|it| it.covers(number)).count()), (number, wanted)))
    };
    let (found, wanted): (Vec<_>, Vec<_>) = (1..).zip(text.lines()).filter_map(counts).unzip();
    assert!(!wanted.is_empty());
    assert_eq!(found.iter().zip(&wanted).filter(|(a, b)| a != b).collect::<Vec<_>>(), [], "(found, wanted)");
}

fn coro(text: &str, abi: Abi) -> Compilation {
    Compilation::new(Source::new("", text), Language::Coro, Options { abi, ..Options::default() })
}

const COPY: &str = "coro g(n: i32) yields i32 {
  let y = n * 2;
  yield 0;
  print(y, n);
}
fn main() { for v in g(2) { print(v); } }";

#[test]
fn a_spill_and_a_reload_begin_no_line() {
    for abi in [Abi::Switch, Abi::Retcon, Abi::Once, Abi::Async] {
        assert_eq!(steps(&lines_of_all_stages(&coro(COPY, abi))), [6, 2, 3, 6, 4], "{abi:?}");
    }
}

#[test]
fn each_statement_of_coro_begins_as_often_as_it_runs() {
    let text = File::at("tests/lines/statements.coro").text();
    for abi in [Abi::Switch, Abi::Retcon, Abi::Async] {
        assert_counts(&text, &lines_of_all_stages(&coro(&text, abi)));
    }
}

#[test]
fn each_statement_of_cpp_begins_as_often_as_it_runs() {
    let file = File::at("tests/lines/statements.cpp");
    let (text, page_clang::Translation { ir, messages }) = (file.text(), page_clang::translate(file.path()));
    let compilation = Compilation::of_cpp(Source::new("", &text), Translation { ir, messages }, Options::default())
        .linking(crate::libcxx());
    let lines = lines_of_all_stages(&compilation);
    assert_counts(&text, &lines);

    // The steps in `counted`, from its first statement on: down the page, and up only for the next round.
    let first = 1 + text.lines().position(|line| line.starts_with("Task counted")).unwrap() as u32;
    let within = steps(&lines).into_iter().filter_map(|line| line.checked_sub(first)).filter(|&line| line < 12);
    assert_eq!(within.collect::<Vec<_>>(), [1, 2, 3, 4, 6, 2, 3, 4, 5, 8, 1, 2, 3]);
}

#[test(each = files(["tests/run/coroutines/*.ll", "assets/examples/*.coro", "assets/examples/*.mlir"]))]
fn every_stage_begins_the_lines_of_the_input(file: File) {
    let text = file.text();
    let language = Language::of_file(&file.to_string(), &text).unwrap();
    let compilation = Compilation::new(Source::new("", &text), language, Options::default());
    assert!(!lines_of_all_stages(&compilation).is_empty());
}

const RESUMED_TOO_LATE: &str = "coro g(n: i32) yields i32 {
  yield n;
  print(n);
  yield 2;
}
fn main() {
  let h = g(3);
  destroy(h);
  print(7);
  resume(h);
}";

#[test]
fn a_resume_after_a_destroy_is_reported_at_the_resume() {
    let file = File::at("tests/lines/resumed-too-late.cpp");
    let page_clang::Translation { ir, messages } = page_clang::translate(file.path());
    let cpp = Compilation::of_cpp(Source::new("", file.text()), Translation { ir, messages }, Options::default())
        .linking(crate::libcxx());
    for (program, first_named, resumed) in [(coro(RESUMED_TOO_LATE, Abi::Switch), 7, 10), (cpp, 15, 26)] {
        for level in Level::ALL {
            let compilation = program.with_options(level.into());
            let line = |span| compilation.source().line(span);
            let all = compilation.lowering().unwrap().stages.len();
            for stages in (0..all).step_by(all / 8 + 1).chain([all]) {
                let recording = compilation.record(Version { stages, midway: None }, BUDGET).unwrap();
                let Some(fault) = recording.outcome().ending.diagnostic() else {
                    // Between the split and the elision, nothing marks the end of an elided frame.
                    assert!(level == Level::O2 && (1..all).contains(&stages));
                    continue;
                };
                assert_eq!(line(fault.span), resumed, "{level:?} {stages}: {}", fault.message);
                assert!(fault.labels.iter().all(|label| line(label.span) >= first_named), "{level:?} {stages}");
            }
            let last = if level == Level::O0 { "coro-cleanup" } else { "globaldce:2" };
            let mut session = Session::new(Explainer::new(compilation));
            assert_eq!(session.answer(last, &[Move::End], &[]).now.unwrap().line, Some(resumed as u32));
        }
    }
}

struct Session {
    explainer: Rc<Explainer>,
    debugger: Debugger,
    function: String,
}

impl Session {
    fn new(explainer: Explainer) -> Session {
        let function = explainer.view(&Selection::default()).unwrap().function;
        Session { explainer: Rc::new(explainer), debugger: Debugger::default(), function }
    }

    fn answer(&mut self, stop: &str, moves: &[Move], breakpoints: &[u32]) -> Snapshot {
        let target = Target { function: self.function.clone(), stop: stop.parse::<Stop>().unwrap(), budget: BUDGET };
        let query = Query { target, moves: moves.into(), breakpoints: breakpoints.into() };
        *self.debugger.answer(Some(&self.explainer), &query).unwrap()
    }

    /// Gives nothing at the end of the run.
    fn go(&mut self, stop: &str, moves: &[Move], breakpoints: &[u32]) -> Option<ProgramState> {
        let snapshot = self.answer(stop, moves, breakpoints);
        snapshot.now.filter(|now| now.moment < snapshot.end)
    }

    /// The line that is shown at each stop of a whole run.
    fn stops(&mut self, stop: &str, by: Granularity, breakpoints: &[u32]) -> Vec<u32> {
        self.go(stop, &[Move::Close], &[]);
        std::iter::from_fn(|| self.go(stop, &[Move::Forward(by)], breakpoints)?.line).collect()
    }
}

const STOPS: [&str; 5] = ["input", "coro-early", "coro-split/spills", "coro-split/clones", "coro-cleanup"];

#[test]
fn a_breakpoint_stops_once_for_each_run_of_its_statement() {
    let mut fibonacci = Session::new(example("fibonacci.coro", Level::O0));
    let mut copy = Session::new(explain(COPY, Language::Coro, Level::O0));
    for stop in STOPS {
        // Lines 2 and 7 have no instruction, so the next line that has one is shown.
        for (line, shown, times) in [(2, 4, 1), (4, 4, 6), (5, 5, 5), (7, 9, 5), (12, 14, 1)] {
            assert_eq!(fibonacci.stops(stop, Granularity::Breakpoint, &[line]), vec![shown; times], "{stop} {line}");
        }
        assert_eq!(copy.stops(stop, Granularity::Breakpoint, &[2]), [2], "{stop}");
        assert_eq!(copy.stops(stop, Granularity::Line, &[]), [6, 2, 3, 6, 4], "{stop}");
    }
}

#[test]
fn another_stage_opens_in_the_same_round_of_the_same_call() {
    let text = "coro sums(n: i32) yields i32 {
      let sum = 0;
      for i in 0..n {
        sum += i * n;
        print(sum);
      }
      yield sum;
      print(n);
    }
    fn main() { for n in 2..5 { for sum in sums(n) { print(sum); } } }";
    let place = |now: ProgramState| (now.line, now.printed.into_iter().map(|it| it.text).collect::<String>());
    for (level, stops) in [(Level::O0, &STOPS[..]), (Level::O2, &["input", "coro-split/spills", "globaldce:2"])] {
        let mut session = Session::new(explain(text, Language::Coro, level));
        for from in stops {
            let fourth = [&[Move::Close][..], &[Move::Forward(Granularity::Breakpoint); 4]].concat();
            session.go(from, &fourth, &[5]);
            for to in stops {
                let now = place(session.go(to, &[], &[]).unwrap());
                assert_eq!(now, (Some(5), "0\n2\n2\n2\n0\n".into()), "{level:?} from {from} to {to}");
            }
        }
    }
}
