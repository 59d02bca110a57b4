//! What is said of a picked attribute, and that the passes said to rely on it are those that do.

use crate::{example, explain};
use coroscope_driver::{Compilation, Language, Level, Options, StageId};
use coroscope_explain::attribute::{EventKind, Pick};
use coroscope_explain::{Explainer, Point, RowChange, Selection, Tab};
use coroscope_harness::{File, files};
use coroscope_ir::Global;
use coroscope_passes::reliance::{Holder, Promise, Site, attributes_of, reliances, revisions};
use expect_test::expect;
use std::fmt::Write;

const PROGRAM: &str = "tests/attributes/reliance.ll";

/// The first word of `text`, where that first stands in the source.
fn in_source(explainer: &Explainer, text: &str) -> Pick {
    let source = explainer.compilation().source();
    Pick::Source(Point::at(source, source.text().find(text).unwrap() as u32))
}

/// Likewise in a row of a listing that has this kind of change.
fn in_listing(explainer: &Explainer, function: &str, stop: &str, change: RowChange, text: &str) -> Pick {
    let selection = Selection { function: Some(function.into()), stop: stop.parse().unwrap(), tab: Tab::Changes };
    let rows = explainer.view(&selection).unwrap().listing.rows;
    let found = rows.iter().enumerate().filter(|(_, row)| row.change == change);
    let (row, offset) = { found }.find_map(|(index, row)| Some((index, row.text.find(text)?))).unwrap();
    Pick::Listing { selection, row, offset }
}

fn told(explainer: &Explainer, pick: &Pick) -> String {
    let (card, history) = (explainer.attribute(pick).unwrap(), explainer.attribute_history(pick));
    let mut text = format!("{}: {}\n{}\n", card.title, card.subject, history.summary);
    for event in history.events {
        writeln!(text, "  {} {:?}: {}", event.stage, event.note.lines, event.note.text).unwrap();
        event.with.iter().for_each(|line| writeln!(text, "    + {line}").unwrap());
        event.without.iter().for_each(|line| writeln!(text, "    - {line}").unwrap());
    }
    text
}

#[test]
fn each_kind_of_reliance_is_told() {
    let file = File::at(PROGRAM);
    let explainer = explain(&file.text(), Language::Llvm, Level::O2);
    let picks = [
        "nounwind ; quiet",
        "captures(none) readonly) ;",
        "readonly) ;",
        "noinline {",
        "alwaysinline {",
        "nonnull noundef",
        "byval(i64) %copy",
        "presplitcoroutine {",
        "captures(none) %kept",
        "coro_elide_safe\n",
        "cold\n",
        "nounwind }",
    ];
    let said: Vec<_> = picks.iter().map(|text| told(&explainer, &in_source(&explainer, text))).collect();
    expect_test::expect_file![coroscope_harness::root().join(file.beside("told").path())].assert_eq(&said.join("\n"));
}

#[test]
fn a_listing_has_the_attributes_of_its_stage() {
    let explainer = explain(&File::at(PROGRAM).text(), Language::Llvm, Level::O2);
    let picks = [
        in_listing(&explainer, "get", "infer-attrs", RowChange::Added, "readonly"),
        in_listing(&explainer, "count", "coro-split", RowChange::Removed, "captures"),
        in_listing(&explainer, "count.resume", "coro-split", RowChange::Added, "dereferenceable"),
        in_listing(&explainer, "second", "input", RowChange::Same, "noundef %b"),
    ];
    let said: Vec<_> = picks.iter().map(|pick| told(&explainer, pick)).collect();
    expect![[r#"
        readonly: On the parameter `%p` of `@get`.
        In this program, forward relied on it.
          infer-attrs [29]: infer-attrs added it to `@get`. No copy of `%p` outlives the call, and nothing is written through it.
          forward [40, 39]: forward relied on it in `@remembers`. Replaced 1 load by what memory is known to hold.
            + ret i32 1
            - %again = load i32, ptr %local, align 4
            - ret i32 %again

        captures(none): On the parameter `%kept` of `@count`.
        No pass relied on it in this program: each would have done the same without it.
          coro-split [65]: coro-split dropped it from `@count`. `%kept` loses `captures`: the ramp may keep the pointer, for the coroutine to use after a suspend.

        dereferenceable(32): On the parameter `%frame` of `@count.resume`.
        No pass relied on it in this program: each would have done the same without it.
          coro-split [77]: coro-split added it to `@count.resume`.
          coro-elide [77]: coro-elide added it to `@count.resume.elided`.

        noundef: On the parameter `%b` of `@second`.
        No pass relied on it in this program: each would have done the same without it.
    "#]].assert_eq(&said.join("\n"));
}

#[test]
fn the_card_has_the_promise_its_places_and_its_meaning_on_a_coroutine() {
    let explainer = explain(&File::at(PROGRAM).text(), Language::Llvm, Level::O0);
    let card = explainer.attribute(&in_source(&explainer, "none) %kept")).unwrap();
    assert_eq!((&*card.title, &*card.places), ("captures(none)", "It may stand on a parameter that is a pointer."));
    assert!(card.licence.is_some() && card.on_coroutine.unwrap().after_split.contains("frame"));
}

#[test]
fn the_card_says_where_the_same_promise_also_comes_from() {
    let text = "define i32 @get(ptr readonly %p) noinline memory(argmem: read) {\n  %v = load i32, ptr %p\n  ret i32 %v\n}\n\
                define i32 @main() {\n  %x = alloca i32\n  store i32 1, ptr %x\n  call i32 @get(ptr readonly %x)\n\
                %again = load i32, ptr %x\n  ret i32 %again\n}";
    let explainer = explain(text, Language::Llvm, Level::O2);
    let summary = |text| explainer.attribute_history(&in_source(&explainer, text)).summary;
    let of_callee = "In this program, forward relied on it. If you leave it out, infer-attrs adds it.";
    assert_eq!(summary("readonly %p"), of_callee);
    let both = format!("The callee makes the same promise, so this is about the two together. {of_callee}");
    assert_eq!(summary("readonly %x"), both);
    let promise = explainer.attribute(&in_source(&explainer, "memory")).unwrap().promise;
    let words = "It only reads memory through its pointer arguments. It neither reads nor writes other memory.";
    assert!(promise.starts_with(words), "{promise}");
}

#[test]
fn only_an_attribute_has_a_card() {
    let text =
        "; nounwind\ndefine void @f(ptr %nonnull) {\nmemory:\n  store i8 0, ptr %nonnull, align 1\n  ret void\n}";
    let explainer = explain(text, Language::Llvm, Level::O0);
    for word in ["nounwind", "nonnull", "memory", "align", "store"] {
        assert_eq!(explainer.attribute(&in_source(&explainer, word)), None, "{word}");
    }
    assert_eq!(explainer.attribute(&in_listing(&explainer, "f", "input", RowChange::Same, "align")), None);
    assert_eq!(explainer.attribute(&Pick::Source(Point { line: 99, column: 99 })), None);
    assert_eq!(explainer.attribute(&Pick::Listing { selection: Selection::default(), row: 0, offset: 999 }), None);
}

#[test]
fn a_misplaced_attribute_still_says_where_it_may_stand() {
    let explainer = explain("declare void @f(i32 nonnull)", Language::Llvm, Level::O0);
    let pick = in_source(&explainer, "nonnull");
    assert!(explainer.attribute(&pick).unwrap().places.contains("pointer"));
    assert!(explainer.attribute_history(&pick).summary.contains("error"));
}

#[test]
fn mlir_has_cards_in_its_source_and_in_its_listings() {
    let text = "llvm.func @g(%p: !llvm.ptr {llvm.noalias}) attributes {no_inline} {\n  llvm.return\n}\n\
                llvm.func @f(%p: !llvm.ptr) {\n  llvm.call @g(%p) : (!llvm.ptr) -> ()\n  llvm.return\n}";
    let explainer = explain(text, Language::Mlir, Level::O2);
    for word in ["llvm.noalias", "no_inline"] {
        let picks = [in_source(&explainer, word), in_listing(&explainer, "g", "input", RowChange::Same, word)];
        let [in_source, in_listing] = picks.map(|pick| told(&explainer, &pick));
        assert_eq!(in_source, in_listing);
        assert!(
            in_source.contains("`@g`") && in_source.contains("inline relied") == (word == "no_inline"),
            "{in_source}"
        );
    }
}

#[test]
fn an_event_leads_to_a_stage_of_its_function() {
    let explainer = example("fibonacci.ll", Level::O2);
    let events = explainer.attribute_history(&in_source(&explainer, "presplitcoroutine ")).events;
    assert!(events.iter().any(|it| it.kind == EventKind::Relied));
    for event in events {
        let selection =
            Selection { function: Some(event.function.clone()), stop: event.stage.into(), tab: Tab::Changes };
        let view = explainer.view(&selection).unwrap();
        assert_eq!((view.function, view.stop.stage.name()), (event.function, event.stage.name()));
    }
}

/// The oracle. Each attribute is taken out of the input, and the whole program is compiled again. The first stage that
/// then differs must be that of the first reliance, and if there is no reliance, none may differ.
#[test(each = files([
    "tests/attributes/reliance.ll",
    "tests/lower/a*.ll",
    "tests/opt/in*.ll",
    "tests/opt/elide-u*.ll",
    "tests/opt/f*.ll",
    "tests/opt/simplifycfg.ll",
]))]
fn a_pass_relies_on_what_it_would_miss(file: File) {
    let explainer = explain(&file.text(), Language::Llvm, Options::from(Level::O2));
    let compilation = explainer.compilation();
    let (input, lowering) = (compilation.input().unwrap(), compilation.lowered().unwrap());
    for (symbol, function) in input.globals().filter_map(|(symbol, it)| Some((symbol, it.as_function()?))) {
        let calls = function.instructions().map(|(_, data)| (Holder::Call(data.origin), &data.attrs));
        for (holder, attrs) in [(Holder::Function(symbol), &function.attrs)].into_iter().chain(calls) {
            for (position, attribute) in attributes_of(attrs) {
                let promise = Promise::new(lowering, attribute.kind, vec![Site { holder, position }]);
                let first = reliances(input, compilation.plan(), lowering, &promise).into_iter().next();
                let without = compilation.with_input(promise.hidden_in_all(input).unwrap_or_else(|| input.clone()));
                // A pass may infer the attribute again, and then nothing misses it from there on.
                let is_inferred = revisions(without.lowering().unwrap(), &promise).iter().any(|it| it.is_added);
                let missed = first_difference(compilation, &without, &promise);
                let relied = first.map(|it| StageId::Pass(it.pass, it.round));
                let agrees = match (relied, &missed) {
                    (Some(relied), Some(missed)) => missed.contains(&relied),
                    (Some(_), None) => is_inferred,
                    (None, missed) => missed.is_none(),
                };
                assert!(agrees, "`{attribute}` in @{}: relied on by {relied:?}, missed by {missed:?}", function.name());
            }
        }
    }
}

/// The stages at which two compilations part, other than in the promise. They differ if one had nothing to do.
fn first_difference(with: &Compilation, without: &Compilation, promise: &Promise) -> Option<Vec<StageId>> {
    let changes = |compilation: &Compilation| {
        let lowering = compilation.lowering().unwrap();
        let mut changes = Vec::new();
        for stage in &lowering.stages {
            for change in &stage.effects.changes {
                let text = |global: &Option<Global>| {
                    let function = global.as_ref()?.as_function();
                    let hidden = function.and_then(|it| promise.hidden_in(&lowering.module, change.symbol, it));
                    let lines =
                        coroscope_llvm::list_global(&lowering.module, &hidden.map(Global::from).or(global.clone())?);
                    Some(lines.into_iter().map(|line| line.text).collect::<Vec<_>>())
                };
                let after = text(&change.after);
                if text(&change.before) != after {
                    changes.push((StageId::from(stage), lowering.module.symbol_name(change.symbol).clone(), after));
                }
            }
        }
        changes
    };
    let (ours, theirs) = (changes(with), changes(without));
    let at = (0..ours.len().max(theirs.len())).find(|&at| ours.get(at) != theirs.get(at))?;
    Some([ours.get(at), theirs.get(at)].into_iter().flatten().map(|change| change.0).collect())
}
