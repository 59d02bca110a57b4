//! Advice on a user's own list of passes.

use crate::example;
use coroscope_driver::{Bug, Level, Options, Pass, Pipeline};
use coroscope_explain::calls;
use coroscope_ir::diag::{Code, Severity};

fn advice(options: Options, passes: &str) -> Vec<String> {
    let summary = example("fibonacci.coro", options.with_passes(passes.parse().unwrap())).summary();
    summary.advice.into_iter().map(|advice| advice.text).collect()
}

/// With each pass off in turn, and at each end: the compiler holds, and what does not lower is explained.
#[test]
fn whatever_the_passes_the_user_is_told_what_breaks() {
    let (o0, o2) = (Level::O0, Level::O2);
    for (file, level) in [("cleanup.coro", o0), ("cleanup.coro", o2), ("running-total.ll", o0), ("event-loop.ll", o0)] {
        for &pass in Pass::ALL {
            let without = |walk: Vec<Pass>| {
                let names: Vec<_> = walk.into_iter().filter(|&it| it != pass).map(Pass::name).collect();
                if names.len() > 1 {
                    Some(format!("cgscc({})", names.join(",")))
                } else {
                    names.first().map(|&it| it.into())
                }
            };
            let others = level.pipeline().walks().into_iter().filter_map(without).collect::<Vec<_>>().join(",");
            for list in [format!("{},{others}", pass.name()), format!("{others},{}", pass.name()), others] {
                let passes: Pipeline = list.parse().unwrap();
                let summary = example(file, Options::from(level).with_passes(passes)).summary();
                let error = summary.problems.iter().find(|problem| problem.severity == Severity::Error);
                assert!(error.is_none_or(|error| error.code != Code::Internal), "{file} {list}: {error:?}");
                assert_eq!(summary.advice.iter().any(|it| it.breaks), error.is_some(), "{file} {list}: {error:?}");
                for advice in summary.advice.iter().filter(|it| it.text.contains("nothing lowers")) {
                    assert_eq!(advice.text.contains("still runs"), error.is_none(), "{file} {list}: {advice:?}");
                }
            }
        }
    }
}

#[test]
fn the_pass_that_was_missed_is_named() {
    for (passes, start) in [
        ("coro-early,coro-cleanup", "Without coro-split, `@fib` still stops"),
        ("coro-early,coro-cleanup,coro-split", "coro-cleanup runs before coro-split"),
        ("coro-early,repeat<2>(coro-cleanup),coro-split", "coro-cleanup runs before coro-split"),
        ("coro-split,coro-cleanup", "coro-early is off. So nothing lowers `coro.resume`"),
        ("coro-cleanup,coro-split,coro-cleanup,coro-early", "coro-cleanup runs before coro-early"),
    ] {
        let first = advice(Options::default(), passes).remove(0);
        assert!(first.starts_with(start), "{passes}: {first}");
    }
    let unmarked = Options { bug: Some(Bug::PresplitLate), ..Options::default() };
    let first = advice(unmarked, "coro-split,coro-early,coro-cleanup").remove(0);
    assert!(first.starts_with("coro-split takes only a coroutine that coro-early has marked"), "{first}");
}

/// The same passes mean different things inside and outside a `cgscc`, and only some of their rounds matter.
#[test]
fn advice_on_elision_agrees_with_what_is_elided() {
    let tidy = ["sroa,fold,simplifycfg,forward,dce,coro-devirt"; 2].join(",");
    let split = "sroa,coro-split,infer-attrs";
    for (passes, expected) in [
        (format!("{split},inline,{tidy},coro-elide,coro-cleanup"), None),
        (format!("cgscc(inline,{tidy},coro-elide,{split}),coro-cleanup"), None),
        (format!("{split},repeat<2>(coro-elide,inline,{tidy}),coro-cleanup"), None),
        (
            format!("{split},inline,cgscc({tidy},coro-elide,coro-cleanup)"),
            Some("coro-cleanup is in the same group as coro-elide"),
        ),
        (format!("inline,{tidy},coro-elide,{split},coro-cleanup"), Some("A coroutine can be inlined only")),
        (
            format!("cgscc(inline,{tidy},coro-elide,{split},coro-cleanup)"),
            Some("coro-cleanup is in the same group as coro-elide"),
        ),
        (format!("{split},inline,{tidy},coro-cleanup,coro-elide"), Some("coro-elide runs after")),
        (format!("{split},{tidy},coro-elide,inline,coro-cleanup"), Some("inline runs after")),
    ] {
        let passes = format!("coro-early,{passes}");
        let explainer = example("fibonacci.coro", Options::from(Level::O2).with_passes(passes.parse().unwrap()));
        let is_elided = calls::elided(explainer.compilation().lowering().unwrap(), "fib") > 0;
        assert_eq!(is_elided, expected.is_none(), "{passes}");
        match (expected, explainer.summary().advice.first()) {
            (None, None) => {}
            (Some(start), Some(advice)) if advice.text.starts_with(start) => {}
            (_, advice) => panic!("{passes}: {advice:?}"),
        }
    }
}

#[test]
fn the_inliner_stands_in_for_always_inline() {
    let mentions = |passes| advice(Options::default(), passes).iter().any(|it| it.starts_with("always-inline is off"));
    assert!(mentions("coro-early,coro-split,inline,coro-cleanup"));
    assert!(!mentions("inline,coro-early,coro-split,coro-cleanup"));
}
