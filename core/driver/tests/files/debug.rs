//! What a debugger is shown of a run: its lanes, and the values at a moment.

use crate::support::compile;
use coroscope_driver::{Abi, Compilation, Language, Level, Options, Pass, Pipeline, StageId, Version};
use coroscope_harness::{File, files};
use coroscope_interp::debug::{NamedValue, Recording, Standing};
use coroscope_interp::{Ending, Stream};
use coroscope_ir::diag::Source;
use coroscope_passes::SplitStep;

pub const FIBONACCI: &str = include_str!("../../../../assets/examples/fibonacci.coro");
pub const BUDGET: u64 = 30_000;

pub fn coro(text: &str, abi: Abi, level: Level) -> Compilation {
    Compilation::new(Source::new("", text), Language::Coro, Options { abi, ..level.into() })
}

/// After each stage, and with each coroutine before and after its spills.
pub fn versions(compilation: &Compilation) -> Vec<Version> {
    let lowering = compilation.lowering().unwrap();
    let mut versions: Vec<_> = (0..=lowering.stages.len()).map(|stages| Version { stages, midway: None }).collect();
    for (stages, stage) in (1..).zip(&lowering.stages) {
        let steps = stage.effects.steps.iter().filter(|it| matches!(it.step, SplitStep::Frame | SplitStep::Spills));
        versions.extend(steps.map(|it| Version { stages, midway: Some((it.function, it.step)) }));
    }
    versions
}

pub fn last(compilation: &Compilation) -> Recording {
    compilation.record(Version { stages: compilation.stages_at(StageId::Wasm), midway: None }, BUDGET).unwrap()
}

fn story(recording: &Recording) -> Vec<String> {
    let labelled = recording.stretches().iter().filter(|stretch| !stretch.label.is_empty());
    labelled.map(|stretch| format!("{}: {}", recording.lanes()[stretch.lane].name, stretch.label)).collect()
}

pub fn listed(values: &[NamedValue], names: &[&str]) -> String {
    let text =
        |name: &&str| values.iter().find(|value| *value.name == **name).map_or("none", |value| &value.value.text);
    names.iter().map(text).collect::<Vec<_>>().join(" ")
}

#[test]
fn a_generator_has_the_same_lane_and_values_at_every_stage() {
    for (abi, first, end) in [
        (Abi::Switch, "ramp, malloc, yield 0", &["final", "destroy, free"][..]),
        (Abi::Retcon, "ramp, yield 0", &["end"]),
        (Abi::Async, "ramp, yield 0", &["end"]),
    ] {
        let labels = [&[first, "yield 1", "yield 1", "yield 2", "yield 3"], end].concat();
        let expected: Vec<_> = labels.iter().map(|label| format!("fib #1: {label}")).collect();
        let compilation = coro(FIBONACCI, abi, Level::O0);
        for version in versions(&compilation) {
            let mut recording = compilation.record(version, BUDGET).unwrap();
            assert_eq!(story(&recording), expected, "{abi:?} {version:?}");
            for (suspend, values, printed) in [(3, "2 3 2", "0\n1\n1\n"), (0, "0 1 5", "")] {
                recording.go_to(recording.suspends()[suspend]);
                let frames = recording.frames(recording.live_lanes());
                assert_eq!(listed(&frames[0].values, &["a", "b", "n"]), values, "{abi:?} {version:?}");
                assert_eq!(recording.output_so_far().text(Stream::Stdout), printed);
                assert_eq!(recording.stack().map(|entry| entry.lane).collect::<Vec<_>>(), [Some(1), None]);
            }
        }
    }
}

#[test]
fn a_split_frame_is_read_from_the_heap() {
    let mut recording = last(&coro(FIBONACCI, Abi::Switch, Level::O0));
    for (stretch, standing, values) in
        [(4, Standing::Suspended, "resume fib destroy fib 1 0"), (12, Standing::Done, "null destroy fib 3 1")]
    {
        recording.go_to(recording.stretches()[stretch].start);
        let frame = &recording.frames([1])[0];
        assert_eq!((frame.standing, frame.is_on_heap), (standing, true));
        assert_eq!(listed(&frame.values, &["resume", "destroy", "promise", "index"]), values);
        assert_eq!(recording.heap().map(|block| (block.block.size, block.lane)).collect::<Vec<_>>(), [(40, Some(1))]);
        assert_eq!(
            listed(&recording.stack().next().unwrap().values, &["the handle of the called coroutine"]),
            "→ fib #1"
        );
    }
    recording.go_to(recording.end());
    assert_eq!((recording.heap().len(), recording.live_lanes().count()), (0, 0));
}

#[test]
fn a_coroutine_that_is_optimised_away_keeps_a_lane() {
    let recording = last(&coro(FIBONACCI, Abi::Switch, Level::O2));
    assert_eq!(recording.lanes().iter().map(|lane| &lane.name).collect::<Vec<_>>(), ["main", "fib, inlined"]);
    assert_eq!(recording.suspends().len(), 6);
}

#[test(each = files(["tests/run/coroutines/*.ll"]))]
fn every_version_runs_and_tells_the_same_story(file: File) {
    let expected = file.beside("expected").text();
    let passes = Pipeline::from_iter([Pass::CORO_EARLY, Pass::CORO_SPLIT, Pass::CORO_CLEANUP]);
    let compilation = compile(&file.text(), Options::default().with_passes(passes));
    let input = compilation.record(Version::default(), BUDGET).unwrap();
    assert!(input.lanes().len() > 1);
    for version in versions(&compilation) {
        let recording = compilation.record(version, BUDGET).unwrap();
        let printed = recording.outcome().output.text(Stream::Stdout);
        if input.is_out_of_budget() || recording.is_out_of_budget() {
            assert!(expected.starts_with(&printed), "{version:?}");
            assert_eq!(story(&recording)[..8], story(&input)[..8], "{version:?}");
            continue;
        }
        assert_eq!(printed, expected, "{version:?}");
        assert_eq!(story(&recording), story(&input), "{version:?}");
        assert_eq!(recording.suspends().len(), input.suspends().len(), "{version:?}");
    }
}

#[test(each = files(["tests/run/coroutines/*.ll", "tests/undefined/*.ll"]))]
fn any_moment_can_be_inspected_at_o2_and_after_undefined_behaviour(file: File) {
    let compilation = compile(&file.text(), Level::O2);
    for mut recording in [compilation.record(Version::default(), BUDGET).unwrap(), last(&compilation)] {
        let end = recording.end();
        for moment in (0..end).step_by(end / 40 + 1).chain([end]) {
            recording.go_to(moment);
            let innermost = recording.stack().next().map(|entry| (entry.function, entry.origin));
            if let Some(site) = recording.site(moment) {
                assert_eq!(innermost, Some((site.function, site.origin)), "at {moment}");
            }
            let live: Vec<_> = recording.frames(recording.live_lanes()).iter().map(|frame| frame.lane).collect();
            assert!(recording.heap().filter_map(|block| block.lane).all(|lane| live.contains(&lane)));
        }
    }
}

#[test]
fn an_endless_run_is_cut_off() {
    let text = "coro count() yields i32 { while true { yield 1; } } fn main() { for x in count() {} }";
    let recording = coro(text, Abi::Switch, Level::O0).record(Version::default(), 5000).unwrap();
    assert_eq!((&recording.outcome().ending, recording.is_out_of_budget()), (&Ending::CutOff, true));
    assert_eq!(recording.lanes()[1].life.end, recording.end());
}
