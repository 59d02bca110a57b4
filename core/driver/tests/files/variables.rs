//! Where the source's variables are at each stage: in which slots, and with which values in the debugger.

use crate::debug::{BUDGET, FIBONACCI, coro, last, listed, versions};
use crate::support::compile;
use coroscope_driver::{Abi, Compilation, Language, Level, Options, Version};
use coroscope_interp::debug::{NamedValue, Recording};
use coroscope_ir::debug_info::{AccessKind, Role, SuspendKind, Variable};
use coroscope_ir::diag::Source;
use coroscope_ir::frame::{Fate, Frame};

const ABIS: [Abi; 3] = [Abi::Switch, Abi::Retcon, Abi::Async];

fn name(compilation: &Compilation, variable: Variable) -> String {
    let data = &compilation.input().unwrap().debug_info.variables[variable];
    match data.role {
        Role::Compiler(purpose) => format!("<{purpose}>"),
        _ => data.name.as_deref().unwrap().to_owned(),
    }
}

fn frame(compilation: &Compilation) -> &Frame {
    compilation.lowering().unwrap().frames().find(|(_, frame)| &*frame.function == "g").unwrap().1
}

/// What each slot of `g` holds, apart from the ABI's own and the promise.
fn slots(compilation: &Compilation) -> Vec<String> {
    let own = frame(compilation).slots.iter().filter(|slot| !slot.reason.is_bookkeeping() && &*slot.name != "promise");
    let names = own.map(|slot| slot.variables.iter().map(|held| name(compilation, held.variable)).collect::<Vec<_>>());
    let mut slots: Vec<_> = names.map(|names| names.join(" = ")).collect();
    slots.sort();
    slots
}

fn fate<'a>(compilation: &'a Compilation, wanted: &str) -> &'a Fate {
    &frame(compilation).unslotted.iter().find(|it| name(compilation, it.variable) == wanted).unwrap().fate
}

/// The variables that the user has named.
fn text(compilation: &Compilation, values: &[NamedValue]) -> String {
    let table = &compilation.input().unwrap().debug_info.variables;
    let is_named = |value: &&NamedValue| matches!(table[value.variable.unwrap()].role, Role::Parameter | Role::Local);
    values.iter().filter(is_named).map(|it| format!("{} {}", it.name, it.value.text)).collect::<Vec<_>>().join(", ")
}

/// `g`, with a caller that the optimiser cannot inline it into.
fn driven(g: &str, abi: Abi, level: Level) -> Compilation {
    let passes = "coro-unwind, coro-early, repeat<2>(sroa, fold, simplifycfg, forward, dce), coro-split, \
                  repeat<2>(sroa, fold, simplifycfg, forward, dce), coro-cleanup, fold, simplifycfg, dce";
    let options = Options { abi, ..level.into() };
    let options = if level == Level::O2 { options.with_passes(passes.parse().unwrap()) } else { options };
    let text = format!("{g}\nfn main() {{ for v in g(2) {{ print(v); }} }}");
    Compilation::new(Source::new("", text), Language::Coro, options)
}

/// What the first coroutine shows at each `print` of `main`, while it is suspended.
fn while_suspended(compilation: &Compilation, recording: &mut Recording) -> Vec<(String, Vec<NamedValue>)> {
    let moments = prints(compilation, recording);
    let suspended = |moment| {
        recording.go_to(moment);
        let frame = recording
            .frames(recording.live_lanes().take(1))
            .pop()
            .filter(|_| recording.stack().next().unwrap().lane.is_none())?;
        Some((text(compilation, &frame.variables), frame.values))
    };
    moments.into_iter().filter_map(suspended).collect()
}

fn prints(compilation: &Compilation, recording: &Recording) -> Vec<usize> {
    let input = compilation.input().unwrap();
    let calls = input.definitions().flat_map(|(_, function)| function.instructions());
    let origins: Vec<_> = calls.filter(|(_, it)| it.name.as_deref() == Some("printed")).map(|it| it.1.origin).collect();
    (0..recording.end()).filter(|&it| recording.site(it).is_some_and(|site| origins.contains(&site.origin))).collect()
}

#[test]
fn a_slot_holds_every_copy_of_its_value_and_nothing_else() {
    let g = "coro g(n: i32) yields i32 {
      let first = n * n / 3; let current = first; let sum = 0; let k = 7; let before = n + k;
      print(before);
      for i in 0..first + 2 { sum += i; yield sum; }
      print(current, k);
    }";
    for level in Level::ALL {
        let compilation = driven(g, Abi::Switch, level);
        let bound = (level == Level::O0).then_some("<the end of the loop's range>");
        assert_eq!(slots(&compilation), Vec::from_iter(bound.into_iter().chain(["first = current", "i", "sum"])));
        assert!(matches!(fate(&compilation, "k"), Fate::Constant(value) if value.as_int() == Some(7)));
        assert_eq!([fate(&compilation, "n"), fate(&compilation, "before")], [&Fate::NotNeeded; 2]);
    }
}

#[test]
fn a_value_that_the_compiler_made_has_no_name_of_the_user_s() {
    let g = "coro one() yields i32 -> i32 { yield 1; return 1; }
    coro g(n: i32) yields i32 { let sum = n; sum = (sum + 5) * await one(); print(sum); }";
    let compilation = driven(g, Abi::Switch, Level::O0);
    assert_eq!(slots(&compilation), ["", "<the handle of the called coroutine>"]);
    assert!(frame(&compilation).slots.iter().all(|slot| &*slot.name != "sum"));
}

#[test]
fn a_variable_that_is_computed_again_says_so_and_then_has_its_value() {
    let compilation =
        driven("coro g(n: i32) yields i32 { let y = n * 2; yield 0; print(y, n); }", Abi::Switch, Level::O2);
    let n = frame(&compilation).slots.iter().position(|slot| &*slot.name == "n").unwrap();
    assert_eq!(fate(&compilation, "y"), &Fate::ComputedAgain { from: vec![n] });
    let mut recording = last(&compilation);
    assert_eq!(while_suspended(&compilation, &mut recording)[0].0, "n 2, y not kept, but computed where it is used");
    recording.go_to(prints(&compilation, &recording)[1]);
    assert_eq!(text(&compilation, &recording.stack().next().unwrap().values), "n 2, y 4");
}

#[test]
fn slots_that_share_bytes_do_not_show_each_other_s_value() {
    let g = "coro g(n: i32) yields i32 { yield 1; let y = 100 / n; yield 2; print(y); }";
    for abi in [Abi::Switch, Abi::Retcon] {
        let compilation = driven(g, abi, Level::O2);
        let seen = while_suspended(&compilation, &mut last(&compilation));
        let seen: Vec<_> =
            seen.iter().map(|(variables, slots)| [variables.clone(), listed(slots, &["n", "y"])]).collect();
        let gone = "its slot now holds something else";
        assert_eq!(seen, [["n 2".into(), "2 not set yet".into()], [format!("n {gone}, y 50"), format!("{gone} 50")]]);
    }
}

#[test]
fn an_assignment_without_an_instruction_shows_at_once() {
    for abi in ABIS {
        let compilation = coro(FIBONACCI, abi, Level::O0);
        for version in versions(&compilation) {
            let mut recording = compilation.record(version, BUDGET).unwrap();
            let is_decrement = |&moment: &usize| {
                let site = recording.site(moment).unwrap();
                recording.module().function(site.function).unwrap().value_name(site.inst.into()) == "n.next"
            };
            recording.go_to((0..recording.end()).filter(is_decrement).nth(2).unwrap());
            let values = recording.stack().next().unwrap().values;
            assert_eq!(text(&compilation, &values), "n 3, a 2, b 3, next 3", "{abi:?} {version:?}");
        }
    }
}

#[test]
fn an_async_frame_keeps_its_values_when_it_is_optimised() {
    let compilation = coro(FIBONACCI, Abi::Async, Level::O2);
    let seen = while_suspended(&compilation, &mut last(&compilation));
    let (variables, slots) = &seen[seen.len() - 2];
    assert_eq!((&**variables, &*listed(slots, &["n", "a", "b"])), ("n 2, a 2, b 3", "2 2 3"));
}

#[test]
fn only_what_is_in_scope_is_listed_and_what_is_lost_says_why() {
    let g = "coro g(n: i32) yields i32 {
      let table = [n, 5]; let brief = [n + 1]; let once = brief[0]; let unused = n * 9;
      { let n = n + 10; yield once; print(n); }
      yield table[0];
      print(table[1]);
    }";
    let compilation = driven(g, Abi::Switch, Level::O0);
    let shown = |recording: &mut Recording| {
        while_suspended(&compilation, recording).into_iter().map(|(variables, _)| variables).collect::<Vec<_>>()
    };
    let (unused, lost) = ("unused not computed, as nothing uses it", "not kept across the suspend");
    let before = format!("n 2, table [2, 5], brief [3], once 3, {unused}");
    let after = format!("n {lost}, table [2, 5], brief {lost}, once {lost}, {unused}");
    let mut input = compilation.record(Version::default(), BUDGET).unwrap();
    assert_eq!(shown(&mut input), [format!("{before}, n 12"), before]);
    assert_eq!(shown(&mut last(&compilation)), [format!("{after}, n 12"), after]);
}

#[test]
fn memory_that_a_removed_store_left_out_of_date_is_not_shown() {
    let text_of_main = "fn peek(p: *i32) -> i32 { return *p; }
    fn main() { let x = 1; let n = peek(&x); x = 2; let twice = n * 2; x = twice + 5; print(peek(&x)); }";
    let options = Options::default().with_passes("dce".parse().unwrap());
    let compilation = Compilation::new(Source::new("", text_of_main), Language::Coro, options);
    let mut recording = compilation
        .record(Version { stages: compilation.lowering().unwrap().stages.len(), midway: None }, BUDGET)
        .unwrap();
    let moments = 0..recording.end();
    let x_at = |moment| {
        recording.go_to(moment);
        listed(&recording.stack().last().unwrap().values, &["x"])
    };
    let mut seen: Vec<_> = moments.map(x_at).collect();
    seen.dedup();
    assert_eq!(seen, ["none", "1", "optimised away", "7"]);
}

#[test]
fn a_local_in_the_frame_does_not_show_what_it_had_in_the_round_before() {
    let g = "coro one() yields i32 -> i32 { yield 1; return 7; }
    coro g(n: i32) yields i32 { for i in 0..n { let a = [await one(), i]; yield 2; print(a[0]); } }";
    let compilation = driven(g, Abi::Switch, Level::O0);
    let seen = while_suspended(&compilation, &mut last(&compilation));
    let seen: Vec<_> = seen.iter().map(|(_, slots)| listed(slots, &["a"])).collect();
    assert_eq!(seen[1..], ["[7, 0]", "not set yet", "[7, 1]"]);
}

/// Branches that leave empty blocks, a flag that is threaded, an array in pieces, and calls of both kinds to inline.
const TANGLED: &str = "
fn pick(a: i32, b: i32) -> i32 { let best = a; if b > a { best = b; } print(best); return best; }
coro inner(k: i32) yields i32 { let acc = k; for j in 0..2 { acc = acc * 3 + j; print(acc); yield acc; } }
coro g(n: i32) yields i32 {
  let x = 0; let pair = [n, 1]; let older = 9;
  for i in 0..4 {
    let flag = false;
    if i % 2 == 0 { x = 5; flag = true; }
    if flag { older = x; } else { pair[1] = pick(i, x); }
    yield x;
    let copy = older;
    for w in inner(i) { x = w; yield copy; print(w); }
    print(x, older, pair[0], pair[1]);
  }
}
fn main() { for v in g(2) { print(v); } }";

#[test]
fn at_each_print_of_each_stage_a_variable_has_its_value_of_the_input() {
    ABIS.into_iter().for_each(compare_with_input);
}

fn compare_with_input(abi: Abi) {
    let compilation = coro(TANGLED, abi, Level::O2);
    let table = &compilation.input().unwrap().debug_info.variables;
    let at_prints = |version| {
        let mut recording = compilation.record(version, BUDGET).unwrap();
        let mut values = Vec::new();
        for moment in prints(&compilation, &recording) {
            recording.go_to(moment);
            let named = recording.variables_of_activation(0).into_iter().filter(|it| !table[it.variable].is_artificial);
            values.push(named.filter_map(|it| Some((it.variable, recording.bytes_of(&it)?))).collect::<Vec<_>>());
        }
        values
    };
    let input = at_prints(Version::default());
    // The stages under one ABI differ little from those under another.
    for version in versions(&compilation).into_iter().rev().step_by(if abi == Abi::Switch { 2 } else { 8 }) {
        let (stage, mut shown) = (at_prints(version), 0);
        assert_eq!(stage.len(), input.len());
        for (truth, values) in input.iter().zip(&stage) {
            for (variable, bytes) in values {
                let Some((_, expected)) = truth.iter().find(|(known, _)| known == variable) else { continue };
                let agrees = bytes.iter().zip(expected).all(|(byte, expected)| byte.is_none() || byte == expected);
                assert!(agrees, "{} is {bytes:?}, not {expected:?}, at {version:?}", name(&compilation, *variable));
                shown += 1;
            }
        }
        assert!(2 * shown > input.iter().map(Vec::len).sum::<usize>(), "only {shown} have a value at {version:?}");
    }
}

#[test]
fn the_table_lists_accesses_that_have_no_instruction() {
    let g = "coro g(n: i32) yields i32 { let left = n; let k = 7; yield 0; print(left + k); }";
    let compilation = driven(g, Abi::Switch, Level::O0);
    let info = &compilation.input().unwrap().debug_info;
    let in_g = info.accesses.iter().filter(|it| it.span.range().end < g.len());
    let accesses: Vec<_> = in_g.map(|it| (it.kind, name(&compilation, it.variable))).collect();
    let (set, read) = (AccessKind::Set, AccessKind::Read);
    let expected = [(set, "n"), (read, "n"), (set, "left"), (set, "k"), (read, "left"), (read, "k")];
    assert_eq!(accesses, expected.map(|(kind, name)| (kind, name.to_owned())));
    let suspends: Vec<_> = info.suspends.values().map(|it| (it.kind, &g[it.span.unwrap().range()])).collect();
    assert_eq!(suspends, [(SuspendKind::Yield, "yield 0"), (SuspendKind::Final, "}")]);
}

#[test]
fn in_plain_ir_the_named_values_are_the_variables() {
    let text = include_str!("../../../../tests/examples/count.ll");
    let compilation = compile(text, Level::O0);
    let frame = compilation.lowering().unwrap().frames().next().unwrap().1;
    let held: Vec<_> = frame.slots.iter().flat_map(|slot| &slot.variables).collect();
    assert_eq!(held.iter().map(|held| name(&compilation, held.variable)).collect::<Vec<_>>(), ["second"]);
    let others: Vec<_> = frame.unslotted.iter().map(|it| name(&compilation, it.variable)).collect();
    assert!(others.contains(&"first".into()) && others.iter().all(|name| !name.contains('.')), "{others:?}");
}
