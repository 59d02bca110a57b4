//! Whether calls allocate under each ABI, level and order of passes. `tests/calls` has the reasons and cures of -O2.

use crate::{example, explain};
use coroscope_driver::{Abi, Language, Level, Options, StageId};
use coroscope_explain::calls::{self, Allocates};
use coroscope_explain::{Explainer, report};
use coroscope_harness::File;
use coroscope_interp::Machine;

const STEPS: &str =
    "coro steps(n: i32) yields i32 {\n  yield n * 2;\n}\n\nfn main() {\n  for x in steps(5) { print(x); }\n}\n";

/// Each call in it runs once.
const ALL_KINDS: &str = "
coro small(n: i32) yields i32 { yield n; }
coro large(n: i32) yields i32 { let a = [n; 40]; yield a[n]; print(a[1]); }
coro outer() yields i32 { await large(2); }
fn main() {
  for x in small(1) { print(x); }
  for x in outer() { print(x); }
  let h = small(3);
  destroy(h);
  let k = large(4);
  destroy(k);
}";

fn bytes_allocated(explainer: &Explainer) -> u64 {
    let mut machine = Machine::new(&explainer.compilation().link(StageId::Wasm).unwrap());
    machine.run(1 << 20).expect("it ends");
    machine.tally().bytes
}

#[test(each = ["switch", "retcon", "async"])]
fn the_bytes_that_are_told_are_those_that_a_run_allocates(abi: &str) {
    for level in Level::ALL {
        let explainer =
            explain(ALL_KINDS, Language::Coro, Options { abi: abi.parse::<Abi>().unwrap(), ..level.into() });
        let calls = explainer.calls();
        assert_eq!(calls.iter().map(|call| call.line).collect::<Vec<_>>(), [4, 6, 7, 8, 10]);
        assert_eq!(calls.iter().map(|call| call.bytes).sum::<u64>(), bytes_allocated(&explainer), "{calls:#?}");
        assert!(calls.iter().all(|call| (call.allocates == Allocates::No) == (call.bytes == 0)), "{calls:#?}");
    }
}

#[test]
fn at_o0_the_cure_is_o2_if_that_works() {
    let explainer = explain(STEPS, Language::Coro, Level::O0);
    let [call] = explainer.calls() else { panic!() };
    assert_eq!(call.text, "`steps`, called from `main`, allocates 24 bytes with `malloc`. Nothing is elided at -O0.");
    let (text, options) = call.cure.as_ref().unwrap().apply(STEPS, &Options::default());
    assert_eq!((bytes_allocated(&explainer), bytes_allocated(&explain(&text, Language::Coro, options))), (24, 0));

    let leaky = STEPS.replace("for x in steps(5) { print(x); }", "let h = steps(5);");
    let explainer = explain(&leaky, Language::Coro, Level::O0);
    let [call] = explainer.calls() else { panic!() };
    assert!(call.text.contains("At -O2 it allocates too"), "{call:?}");
    let cure = call.cure.as_ref().unwrap();
    assert_eq!(cure.changed_lines(None, &leaky), [(7, "  defer destroy(h);".into())]);
    let (text, options) = cure.apply(&leaky, &Options::default());
    assert_eq!(bytes_allocated(&explain(&text, Language::Coro, options)), 0);
}

#[test]
fn a_destroy_that_would_change_the_output_is_no_cure() {
    let text = "coro c() { defer print(1); yield; }\nfn main() { let h = c(); }";
    let explainer = explain(text, Language::Coro, Level::O2);
    assert!(matches!(explainer.calls(), [call] if call.allocates == Allocates::Yes && call.cure.is_none()));
}

#[test]
fn a_wrong_order_of_passes_is_blamed_and_not_the_program() {
    for (order, expected) in [
        ("coro-split,infer-attrs,inline,coro-elide,coro-devirt,coro-cleanup", "coro-devirt shows which"),
        ("coro-split,infer-attrs,coro-devirt,inline,coro-elide,coro-cleanup", "coro-devirt shows which"),
        ("coro-split,infer-attrs,coro-elide,inline,coro-devirt,coro-cleanup", "inline runs after coro-elide"),
        ("coro-split,inline,coro-devirt,coro-elide,infer-attrs,coro-cleanup", "Only infer-attrs can show otherwise"),
        ("inline,coro-split,infer-attrs,coro-devirt,coro-elide,coro-cleanup", "inlined only once it is split"),
        ("coro-split,infer-attrs,inline,coro-devirt,coro-cleanup,coro-elide", "coro-elide runs after coro-cleanup"),
        ("coro-split,infer-attrs,inline,coro-devirt,coro-cleanup", "coro-elide is off"),
        ("coro-split,infer-attrs,coro-elide,inline,coro-devirt,coro-elide,coro-cleanup", "does not allocate"),
    ] {
        let options = Options::from(Level::O2).with_passes(format!("coro-early,{order}").parse().unwrap());
        let calls = calls::without_cures(explain(STEPS, Language::Coro, options).compilation());
        assert!(calls[0].text.contains(expected), "{order}: {calls:?}");
    }
}

#[test]
fn the_inliners_last_word_counts() {
    // Its call of itself is refused as not yet split, and the call in `main`, which comes last, as `noinline`.
    let text = "coro c(n: i32) { yield; if n > 0 { await c(n - 1); } }\nfn main() { await c(1); }";
    let ir = explain(text, Language::Coro, Level::O0).module_text(StageId::Input).unwrap();
    let ir = ir.replace("call ptr @c(i32 1)", "call ptr @c(i32 1) noinline");
    let passes = "coro-early,cgscc(inline,coro-split),coro-cleanup".parse().unwrap();
    let explainer = explain(&ir, Language::Llvm, Options::from(Level::O2).with_passes(passes));
    let refusal = calls::inlining(explainer.compilation().lowering().unwrap(), "c").unwrap_err().unwrap();
    assert!(refusal.contains("`noinline`"), "{refusal}");
}

#[test]
fn a_remark_gives_the_reason_that_the_call_does() {
    let explainer = explain(&File::at("tests/calls/handles.coro").text(), Language::Coro, Level::O2);
    let compilation = explainer.compilation();
    let stages = report::stages(compilation, compilation.lowering().unwrap());
    let remarks: Vec<String> = stages.flat_map(|stage| stage.remarks()).map(|remark| remark.message).collect();
    let calls = calls::without_cures(compilation);
    let reasons: Vec<&str> = calls.iter().filter_map(|call| Some(call.text.split_once("is not elided: ")?.1)).collect();
    assert_eq!(reasons.len(), 6);
    assert!(reasons.iter().all(|reason| remarks.iter().any(|remark| remark.ends_with(reason))), "{reasons:#?}");
}

#[test]
fn ir_is_told_to_mark_the_call() {
    let text = File::at("tests/calls/handed-on.ll").text();
    let explainer = explain(&text, Language::Llvm, Level::O2);
    let cure = explainer.calls()[0].cure.as_ref().unwrap();
    let (edited, options) = cure.apply(&text, &Level::O2.into());
    assert!(edited.contains("call ptr @inner(i32 1) coro_elide_safe"));
    assert_eq!(explain(&edited, Language::Llvm, options).calls()[0].allocates, Allocates::No);
}

#[test]
fn ir_is_told_whose_memory_holds_the_frame() {
    for (file, allocates, words) in [
        ("running-total.ll", Allocates::No, "fits a buffer of 8 bytes, a local of `@main`"),
        ("event-loop.ll", Allocates::Yes, "a context of 16 bytes, which `@main` allocates with `@malloc`"),
    ] {
        let call = example(file, Level::O0).calls()[0].clone();
        assert!(call.allocates == allocates && call.text.contains(words), "{call:?}");
    }
}
