//! What `js/glue.ts` exports. Its bundle is served beside the page's own script.

use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

pub type Listener = Closure<dyn Fn(String)>;

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &HtmlElement, on_typed: &Listener, on_pasted: &Listener) -> Editor;
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, syntax: &str, text: &str);
    #[wasm_bindgen(method, js_name = showProblems)]
    pub fn show_problems(this: &Editor, json: &str);
    #[wasm_bindgen(method)]
    pub fn mark(this: &Editor, lines: &[u32]);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);

    pub type Compiler;
    #[wasm_bindgen(constructor)]
    pub fn new(on_response: &Listener, on_crash: &Listener) -> Compiler;
    #[wasm_bindgen(method)]
    pub fn ask(this: &Compiler, request: &str);

    pub type Runner;
    #[wasm_bindgen(constructor)]
    pub fn new(program: &[u8], seconds: u32, mebibytes: u32, on_event: &Listener) -> Runner;
    #[wasm_bindgen(method)]
    pub fn stop(this: &Runner);

    #[wasm_bindgen(js_name = missingFeatures)]
    pub fn missing_features() -> Vec<String>;
    pub fn tokenize(line: &str, syntax: &str) -> Vec<String>;
    #[wasm_bindgen(js_name = highlightCoro)]
    pub fn highlight_coro(container: &HtmlElement);
    pub fn reveal(container: &HtmlElement, selector: &str);
}
