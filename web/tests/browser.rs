//! Programs are compiled by the compiler's wasm32 build, and run by the page's own host, in a real browser.

// A worker is where the page does both, and only there may a module of any size be compiled at once.
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_dedicated_worker);

use coroscope_web::compiler::Session;
use coroscope_web::protocol::{Request, Response};
use coroscope_web::state::{End, RunEvent};
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen(raw_module = "/gen/wasi.js")]
extern "C" {
    fn execute(program: Vec<u8>, output_limit: u32, print: &dyn Fn(u32, String)) -> JsValue;
}

#[wasm_bindgen(js_namespace = JSON)]
extern "C" {
    fn stringify(value: &JsValue) -> String;
}

const SUCCESS: RunEvent = RunEvent::End(End::Exit { status: 0 });

fn run(session: &mut Session, text: &str) -> (String, RunEvent) {
    let summary = session.answer(&Request::Compile(text.into()));
    let Response::Program(Some(program)) = session.answer(&Request::Program) else { panic!("not built: {summary:?}") };
    let output = RefCell::new(String::new());
    let ending = execute(program, 1 << 20, &|_, text| output.borrow_mut().push_str(&text));
    (output.into_inner(), serde_json::from_str(&stringify(&ending)).unwrap())
}

#[track_caller]
fn check(text: &str, expected: &str) {
    assert_eq!(run(&mut Session::default(), text), (expected.into(), SUCCESS));
}

macro_rules! program {
    ($file:literal) => {
        include_str!(concat!("../../tests/browser/programs/", $file))
    };
}

macro_rules! check_example {
    ($name:literal) => {
        check(
            include_str!(concat!("../../assets/examples/", $name, ".ll")),
            include_str!(concat!("../../assets/examples/", $name, ".expected")),
        )
    };
}

#[wasm_bindgen_test]
fn each_abi_runs() {
    check_example!("fibonacci");
    check_example!("running-total");
    check_example!("borrowed-field");
    check_example!("event-loop");
}

#[wasm_bindgen_test]
fn clangs_generators_run() {
    check_example!("squares");
    check(program!("gen_fibonacci.ll"), program!("gen_fibonacci.expected"));
}

#[wasm_bindgen_test]
fn an_exception_is_cleaned_up_after_and_caught() {
    check(program!("exception.ll"), "cleaned\ncaught 42\n");
}

#[wasm_bindgen_test]
fn a_million_tail_calls_fit_the_stack() {
    check(program!("tail-calls.ll"), "1000000\n");
}

#[wasm_bindgen_test]
fn a_trap_is_located_in_the_text_that_ran() {
    let mut session = Session::default();
    let (output, RunEvent::Trap { offsets, .. }) = run(&mut session, program!("trap.ll")) else { panic!("no trap") };
    assert_eq!(output, "before\n");
    session.answer(&Request::Compile(program!("endless.ll").into()));
    let Response::Trap(Some(problem)) = session.answer(&Request::Trap(offsets)) else { panic!("not located") };
    assert_eq!((problem.from.line, problem.excerpt.as_str()), (5, "%each = sdiv i32 12, %among"));
}

#[wasm_bindgen_test]
fn output_is_cut_at_its_limit() {
    let (output, ending) = run(&mut Session::default(), program!("flood.ll"));
    assert_eq!((output.len(), ending), (1 << 20, RunEvent::End(End::TooMuchOutput)));
}
