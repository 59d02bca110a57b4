//! What `js/glue.ts` exports. Its bundle is served beside the page's own script.

use wasm_bindgen::prelude::*;
use web_sys::HtmlElement;

pub type Listener = Closure<dyn Fn(String)>;
/// Gets the name under which a text was shown, and the whole text.
pub type EditListener = Closure<dyn Fn(String, String)>;
/// Gets the same, and tells whether it has taken the text elsewhere.
pub type PasteListener = Closure<dyn Fn(String, String) -> bool>;
/// Gets a line and a column.
pub type PlaceListener = Closure<dyn Fn(u32, u32)>;
pub type BytesListener = Closure<dyn Fn(Vec<u8>)>;

#[wasm_bindgen(raw_module = "./glue.js")]
extern "C" {
    pub type Editor;
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &HtmlElement, read_only: bool, on_edit: &EditListener) -> Editor;
    #[wasm_bindgen(method)]
    pub fn show(this: &Editor, name: &str, syntax: &str, text: &str, reveals: bool);
    #[wasm_bindgen(method)]
    pub fn edit(this: &Editor, text: &str);
    #[wasm_bindgen(method)]
    pub fn rename(this: &Editor, from: &str, to: &str);
    #[wasm_bindgen(method, js_name = offerPastes)]
    pub fn offer_pastes(this: &Editor, on_paste: &PasteListener);
    #[wasm_bindgen(method, js_name = followCursor)]
    pub fn follow_cursor(this: &Editor, on_word: &PlaceListener);
    #[wasm_bindgen(method)]
    pub fn tint(this: &Editor, json: &str);
    #[wasm_bindgen(method, js_name = openAt)]
    pub fn open_at(this: &Editor, line: u32);
    #[wasm_bindgen(method, js_name = showProblems)]
    pub fn show_problems(this: &Editor, json: &str);
    #[wasm_bindgen(method)]
    pub fn mark(this: &Editor, lines: &[u32]);
    #[wasm_bindgen(method, js_name = takeBreakpoints)]
    pub fn take_breakpoints(this: &Editor, on_change: &EditListener);
    #[wasm_bindgen(method, js_name = setBreakpoints)]
    pub fn set_breakpoints(this: &Editor, lines: &[u32]);
    #[wasm_bindgen(method, js_name = standAt)]
    pub fn stand_at(this: &Editor, line: Option<u32>, is_fault: bool);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Editor);

    pub type Drawing;
    #[wasm_bindgen(constructor)]
    pub fn new(parent: &HtmlElement, on_pick: &Listener, on_detail: &Listener) -> Drawing;
    #[wasm_bindgen(method, js_name = setDetails)]
    pub fn set_details(this: &Drawing, instructions: bool, round: f64);
    #[wasm_bindgen(method)]
    pub fn show(this: &Drawing, listing: &str, subject: &str, tab: &str);
    #[wasm_bindgen(method)]
    pub fn mark(this: &Drawing, marks: &str);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Drawing);

    pub type Compiler;
    #[wasm_bindgen(constructor)]
    pub fn new(on_response: &BytesListener, on_crash: &Listener, service: &str) -> Compiler;
    #[wasm_bindgen(method)]
    pub fn ask(this: &Compiler, request: &str);
    #[wasm_bindgen(method)]
    pub fn stop(this: &Compiler);

    pub type Clang;
    #[wasm_bindgen(constructor)]
    pub fn new(on_event: &Listener) -> Clang;
    #[wasm_bindgen(method)]
    pub fn order(this: &Clang, json: &str);
    #[wasm_bindgen(method)]
    pub fn consult(this: &Clang, json: &str, on_answer: &Listener);
    #[wasm_bindgen(method)]
    pub fn withdraw(this: &Clang);
    #[wasm_bindgen(method)]
    pub fn stop(this: &Clang);

    pub type Runner;
    #[wasm_bindgen(constructor)]
    pub fn new(program: &[u8], seconds: u32, mebibytes: u32, on_event: &Listener) -> Runner;
    #[wasm_bindgen(method)]
    pub fn stop(this: &Runner);
    #[wasm_bindgen(method)]
    pub fn abandon(this: &Runner);

    pub type Inbox;
    #[wasm_bindgen(constructor)]
    pub fn new(on_opened: &Closure<dyn Fn(String, String)>, on_done: &Listener) -> Inbox;
    #[wasm_bindgen(method)]
    pub fn choose(this: &Inbox, is_folder: bool);
    #[wasm_bindgen(method)]
    pub fn destroy(this: &Inbox);
    pub fn download(name: &str, bytes: &[u8]);
    pub fn copy(text: &str, on_copied: &JsValue);

    #[wasm_bindgen(js_name = meetHost)]
    pub fn meet_host(on_example: &JsValue);
    #[wasm_bindgen(js_name = stayOffline)]
    pub fn stay_offline(on_update: &JsValue);
    #[wasm_bindgen(js_name = buildName)]
    pub fn build_name() -> String;
    pub fn when(time: f64) -> String;
    pub fn look(choice: &str) -> String;
    #[wasm_bindgen(js_name = setLook)]
    pub fn set_look(choice: &str, value: &str);

    #[wasm_bindgen(js_name = fetchCourse)]
    pub fn fetch_course(done: &JsValue);
    #[wasm_bindgen(js_name = fetchLesson)]
    pub fn fetch_lesson(address: &str, done: &JsValue);
    #[wasm_bindgen(js_name = chooseFile)]
    pub fn choose_file(accept: &str, done: &JsValue);
    #[wasm_bindgen(js_name = paintCode)]
    pub fn paint_code(element: &HtmlElement, text: &str, language: &str);
    pub fn dress(prose: &HtmlElement);
    #[wasm_bindgen(js_name = beginAtHeading)]
    pub fn begin_at_heading(page: &HtmlElement);
    pub fn cover(page: &HtmlElement, is_covered: bool) -> bool;

    #[wasm_bindgen(js_name = missingFeatures)]
    pub fn missing_features() -> Vec<String>;
    pub fn paint(line: &str, syntax: &str, tint: Option<String>) -> HtmlElement;
    #[wasm_bindgen(js_name = markAttribute)]
    pub fn mark_attribute(painted: &HtmlElement, column: usize, offset: usize, is_picked: bool);
    #[wasm_bindgen(js_name = paintMentions)]
    pub fn paint_mentions(line: &str, json: &str) -> HtmlElement;
    #[wasm_bindgen(js_name = learnTerms)]
    pub fn learn_terms(json: &str);
    #[wasm_bindgen(js_name = pickValues)]
    pub fn pick_values(container: &HtmlElement, names: Vec<String>);
    #[wasm_bindgen(js_name = batchesNear)]
    pub fn batches_near(listing: &HtmlElement) -> Vec<u32>;
    #[wasm_bindgen(js_name = highlightCoro)]
    pub fn highlight_coro(container: &HtmlElement);
    pub fn reveal(container: &HtmlElement, selector: &str);
}
