//! Frames: their reasons and their comparison.

use crate::{example, view};
use coroscope_driver::{Abi, Level, Options};
use coroscope_explain::frame::layout_of;
use coroscope_explain::{Tab, reasons};

#[test]
fn frames_are_compared() {
    let explainer = example("fibonacci.coro", Level::O0);
    let compare = |rival| explainer.compare("fib.destroy", rival).unwrap().variants;
    let abis = compare(Options { abi: Abi::Retcon, ..Options::default() }).map(|it| it.frame.unwrap().abi);
    assert_eq!(abis, ["switch", "retcon"]);
    assert_eq!(compare(Level::O2.into()).map(|variant| variant.figures[3].1), [Some(0), Some(1)]);
    let [_, once] = compare(Options { abi: Abi::Once, ..Options::default() });
    assert!(once.frame.is_none() && once.absence.contains("once"), "{once:?}");
}

#[test]
fn elision_is_explained() {
    let note = |level| view(&example("fibonacci.coro", level), "coro-split", Tab::Ir).description.elision.remove(0);
    assert!(note(Level::O0).text.ends_with("Nothing is elided at -O0."));
    let elided = note(Level::O2);
    assert!(elided.text.ends_with("it is a local of `main`, on the stack.") && elided.lines == [14], "{elided:?}");
}

#[test]
fn a_clone_works_on_the_frame_of_its_coroutine() {
    let explainer = example("fibonacci.coro", Level::O2);
    let owner = |name| layout_of(explainer.compilation().lowering().unwrap(), name).map(|frame| &*frame.function);
    assert_eq!(["fib", "fib.resume", "fib.cleanup", "main"].map(owner), [Some("fib"), Some("fib"), Some("fib"), None]);
}

#[test]
fn a_variable_is_placed_by_its_name() {
    for level in Level::ALL {
        let explainer = example("fibonacci.coro", level);
        let has_slot = |name| reasons::placement(explainer.compilation(), "fib", name).map(|it| it.has_slot);
        assert_eq!(["a", "%b", "next", "nothing"].map(has_slot), [Some(true), Some(true), Some(false), None]);
    }
}
