//! What is said of each slot and variable of Coro and of IR. The tests of the command have C++.

use crate::explain;
use coroscope_driver::{Abi, Language, Level, Options};
use coroscope_explain::report::{self, FrameQuery};
use coroscope_explain::{Explainer, reasons};

/// Each slot that is the program's and each other variable of the first coroutine, with its reason.
fn told(explainer: &Explainer) -> Vec<String> {
    let frame = report::frames(explainer.compilation(), &[], FrameQuery::default()).remove(0);
    let slots = frame
        .slots
        .iter()
        .filter(|slot| !slot.is_bookkeeping && slot.role != "promise" && !slot.role.contains("async context"));
    let slots = slots.map(|slot| format!("{}: {}", slot.name, slot.reason));
    slots.chain(frame.others.iter().map(|it| format!("not {}: {}", it.name, it.reason))).collect()
}

const COPIES: &str = "coro g(n: i32, m: i32) yields i32 {
  let y = n * 2;
  let left = n;
  let k = 7;
  let idle = m;
  yield m;
  print(y, left, k);
}
fn main() { for v in g(2, 3) { print(v); } }";

#[test(each = ["switch", "retcon", "async"])]
fn every_variable_is_accounted_for_once(abi: &str) {
    let abi: Abi = abi.parse().unwrap();
    let at = |level| told(&explain(COPIES, Language::Coro, Options { abi, level, ..Options::default() }));
    let n = "n: `left` has the same value, and is read on line 7, after the `yield` on line 6.";
    let [m, left, k, idle] = [
        "not m: not needed after a suspend",
        "not left: the same value as `n`, whose slot serves both",
        "not k: a constant (7), which needs no slot",
        "not idle: never read",
    ];
    let y = "y: It is set on line 2, and read on line 7, after the `yield` on line 6.";
    assert_eq!(at(Level::O0), [n, y, m, left, k, idle]);

    let n = n.replace("n: ", "n: `y` is computed again from it, and is read on line 7, after the `yield` on line 6. ");
    let y = "not y: computed again from `n` after the `yield` on line 6";
    assert_eq!(at(Level::O2), [&*n, m, y, left, k, idle]);
}

#[test]
fn variables_of_one_name_are_told_apart() {
    let text = "coro g(n: i32) yields i32 {
      let index = n + 1;
      for i in 0..n + 2 { yield i; }
      for i in 0..3 { print(i, index); }
    }";
    let told = told(&explain(text, Language::Coro, Level::O0));
    let names: Vec<_> = told.iter().map(|line| line.split(':').next().unwrap()).collect();
    assert_eq!(names, ["index (line 2)", "end of the loop's range", "i (line 3)", "not n", "not i (line 4)"]);
}

#[test]
fn a_local_whose_lifetime_has_ended_says_so() {
    let text = "declare void @remember(ptr)
    define ptr @f(ptr %memory) presplitcoroutine {
      %ended = alloca i32
      %alive = alloca i32
      %id = call token @llvm.coro.id(i32 0, ptr null, ptr null, ptr null)
      %handle = call ptr @llvm.coro.begin(token %id, ptr %memory)
      call void @llvm.lifetime.start.p0(ptr %ended)
      call void @remember(ptr %ended)
      call void @remember(ptr %alive)
      call void @llvm.lifetime.end.p0(ptr %ended)
      %how = call i8 @llvm.coro.suspend(token none, i1 false)
      call void @llvm.coro.end(ptr %handle, i1 false, token none)
      ret ptr %handle
    }";
    let explainer = explain(text, Language::Llvm, Level::O0);
    let reason = |name| reasons::placement(explainer.compilation(), "f", name).unwrap().reason;
    assert_eq!(reason("%ended"), "`%ended` has no slot: its lifetime ends on line 10, before the suspend on line 11.");
    let alive = "Its address is passed to `remember` on line 9, and it is still alive at the suspend on line 11.";
    assert!(reason("%alive").contains(alive), "{}", reason("%alive"));
}

#[test]
fn a_scope_ends_at_its_closing_brace() {
    let text = BUFFERS.replace("  let first", "{ let first").replace("  yield 1", "}\n  yield 1");
    let told = told(&explain(&text, Language::Coro, Level::O0));
    assert!(told.contains(&"not first: its scope ends on line 6, before the `yield` on line 7".into()), "{told:?}");
}

#[test]
fn an_elided_frame_is_named_after_its_coroutine() {
    let text = "coro inner(n: i32) yields i32 { for i in 0..n { yield i; } }
    coro outer(n: i32) yields i32 { for v in inner(n) { yield v; } }
    fn main() { for v in outer(3) { print(v); } }";
    let explainer = explain(text, Language::Coro, Level::O2);
    let query = FrameQuery { function: Some("outer"), ir_names: false };
    let slots = report::frames(explainer.compilation(), &[], query).remove(0).slots;
    let slot = slots.iter().find(|slot| slot.name.contains("frame of inner")).unwrap();
    assert!(slot.reason.starts_with("The call of `inner` on line 2 allocates nothing."), "{}", slot.reason);
}

#[test]
fn a_local_of_a_coroutine_that_returns_is_in_scope_and_has_a_cure() {
    let text = "fn fill(p: *i32) { *p = 1; }
    coro part(n: i32) yields i32 -> i32 {
      let a = [0; 20];
      fill(&a[3]);
      yield n;
      return n;
    }";
    let explainer = explain(text, Language::Coro, Level::O0);
    let told = told(&explainer).join("\n");
    assert!(told.contains("passed to `fill` on line 4, and it is still in scope at the `yield` on line 5"), "{told}");
    let moved = text.replace("let a = [0; 20];", "").replace("fill(&a[3]);", "");
    let size = |explainer: &Explainer| explainer.compilation().lowered().unwrap().frames().next().unwrap().1.size;
    assert_eq!(explainer.savings()[0].bytes, size(&explainer) - size(&explain(&moved, Language::Coro, Level::O0)));
}

#[test]
fn the_awaits_of_one_line_are_told_apart() {
    let text = "coro sum() yields i32 -> i32 { return await part(1) + await part(2); }
    coro part(n: i32) yields i32 -> i32 { yield n; return n; }";
    let told = told(&explain(text, Language::Coro, Options { abi: Abi::Retcon, ..Options::default() })).join("\n");
    assert!(told.contains("It is computed before the second `await` on line 1, and used after it"), "{told}");
    assert!(told.contains("address for the result: ") && !told.contains("by the loop"), "{told}");
}

const BUFFERS: &str = "fn fill(p: *i32, n: i32) { *p = n; }
coro g(n: i32) yields i32 {
  let first = [0; 20];
  fill(&first[3], n);
  print(first[3]);
  yield 1;
  let second = [0; 30];
  fill(&second[1], n);
  yield 2;
  print(second[1]);
}
fn main() { for v in g(2) { print(v); } }";

#[test(each = ["switch", "retcon", "async"])]
fn each_cure_saves_what_it_promises(abi: &str) {
    let abi: Abi = abi.parse().unwrap();
    let options = Options { abi, ..Options::default() };
    let explainer = explain(BUFFERS, Language::Coro, options.clone());
    let size = |explainer: &Explainer| explainer.compilation().lowered().unwrap().frames().next().unwrap().1.size;
    let savings = explainer.savings();
    assert!(savings[0].cure.text.contains("braces around lines 3 to 5") && savings.len() <= 2, "{savings:?}");
    for saving in savings {
        let (text, options) = saving.cure.apply(BUFFERS, &options);
        assert_eq!(size(&explain(&text, Language::Coro, options)), size(&explainer) - saving.bytes, "{saving:?}");
    }
}
