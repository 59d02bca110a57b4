//! Programs are compiled by the very module that the site ships, and run by the page's own host, in a real browser.

// A worker is where the page does both, and only there may a module of any size be compiled at once.
wasm_bindgen_test::wasm_bindgen_test_configure!(run_in_dedicated_worker);

use coroscope_driver::{Abi, Language, Level, Options};
use coroscope_web::protocol::{CheckMark, Request, Response};
use coroscope_web::state::{End, RunEvent};
use coroscope_web::wire;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;
use wasm_bindgen_test::wasm_bindgen_test;

#[wasm_bindgen(raw_module = "/gen/host.js")]
extern "C" {
    fn execute(program: Vec<u8>, output_limit: u32, print: &dyn Fn(u32, String)) -> JsValue;

    type Compiler;
    async fn instantiate() -> Compiler;
    #[wasm_bindgen(method, js_name = answer)]
    fn answer_json(this: &Compiler, request: &str) -> Vec<u8>;
}

impl Compiler {
    fn answer(&self, request: &Request) -> Response {
        wire::read_response(&self.answer_json(&wire::write_request(request))).unwrap()
    }
}

#[wasm_bindgen(js_namespace = JSON)]
extern "C" {
    fn stringify(value: &JsValue) -> String;
}

const SUCCESS: RunEvent = RunEvent::End(End::Exit { status: 0 });

fn compile(text: &str, options: Options) -> Request {
    Request::Compile {
        files: vec![("input".into(), text.into())],
        language: Language::of(text).unwrap(),
        options,
        clang: None,
    }
}

fn run(compiler: &Compiler, text: &str) -> (String, RunEvent) {
    run_with(compiler, text, Options::default())
}

fn run_with(compiler: &Compiler, text: &str, options: Options) -> (String, RunEvent) {
    let summary = compiler.answer(&compile(text, options));
    let Response::Program(Some(program)) = compiler.answer(&Request::Program) else { panic!("not built: {summary:?}") };
    let output = RefCell::new(String::new());
    let ending = execute(program, 1 << 20, &|_, text| output.borrow_mut().push_str(&text));
    (output.into_inner(), serde_json::from_str(&stringify(&ending)).unwrap())
}

async fn check(text: &str, expected: &str) {
    check_as(Abi::Switch, text, expected).await;
}

/// At each level, the WebAssembly prints this, and every stage agrees with the input.
async fn check_as(abi: Abi, text: &str, expected: &str) {
    for level in Level::ALL {
        let compiler = instantiate().await;
        assert_eq!(run_with(&compiler, text, Options { abi, level, ..Options::default() }), (expected.into(), SUCCESS));
        let Response::Checked(Some(checked)) = compiler.answer(&Request::Check(None)) else { panic!("no check") };
        assert_eq!(checked.verdict, CheckMark::Same, "{level:?}: {}", checked.detail);
    }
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
async fn each_abi_runs() {
    check_example!("fibonacci").await;
    check_example!("running-total").await;
    check_example!("borrowed-field").await;
    check_example!("event-loop").await;
}

#[wasm_bindgen_test]
async fn coro_runs_under_each_abi_that_can_express_it() {
    let text = include_str!("../../assets/examples/downloads.coro");
    for abi in [Abi::Switch, Abi::Retcon, Abi::Async] {
        check_as(abi, text, include_str!("../../assets/examples/downloads.coro.expected")).await;
    }
    let text = include_str!("../../assets/examples/escape.coro");
    check_as(Abi::Once, text, include_str!("../../assets/examples/escape.coro.expected")).await;
}

#[wasm_bindgen_test]
async fn clangs_generators_run() {
    check_example!("squares").await;
    check(program!("gen_fibonacci.ll"), program!("gen_fibonacci.expected")).await;
}

#[wasm_bindgen_test]
async fn an_exception_is_cleaned_up_after_and_caught() {
    check(program!("exception.ll"), "cleaned\ncaught 42\n").await;
}

#[wasm_bindgen_test]
async fn a_million_tail_calls_fit_the_stack() {
    assert_eq!(run(&instantiate().await, program!("tail-calls.ll")), ("1000000\n".into(), SUCCESS));
}

#[wasm_bindgen_test]
async fn a_trap_is_located_in_the_text_that_ran() {
    let compiler = instantiate().await;
    let (output, RunEvent::Trap { offsets, .. }) = run(&compiler, program!("trap.ll")) else { panic!("no trap") };
    assert_eq!(output, "before\n");
    compiler.answer(&compile(program!("endless.ll"), Options::default()));
    let Response::Trap(Some(problem)) = compiler.answer(&Request::Trap(offsets)) else { panic!("not located") };
    assert_eq!((problem.from.line, problem.excerpt.as_str()), (5, "%each = sdiv i32 12, %among"));
}

#[wasm_bindgen_test]
async fn output_is_cut_at_its_limit() {
    let (output, ending) = run(&instantiate().await, program!("flood.ll"));
    assert_eq!((output.len(), ending), (1 << 20, RunEvent::End(End::TooMuchOutput)));
}
