//! The compiler's WebAssembly module. Each worker that compiles, checks or marks is an instance of it, which
//! `js/compiler-worker.ts` makes and calls.

use coroscope_driver::cpp::Library;
use coroscope_web::compiler::Session;
use coroscope_web::course::marker;
use coroscope_web::wire;
use std::cell::RefCell;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

thread_local! {
    static SESSION: RefCell<Session> = RefCell::default();
}

/// Serves the sandbox.
#[wasm_bindgen]
pub fn answer(request: &str) -> Vec<u8> {
    wire::serve(request, |request| SESSION.with_borrow_mut(|session| session.answer(request)))
}

/// Takes the IR of libc++, which comes with Clang.
#[wasm_bindgen]
pub fn use_library(ir: &str) {
    SESSION
        .with_borrow_mut(|session| session.library = Some(Library::read(ir).expect("the site's own libc++ is valid")));
}

/// Serves the course.
#[wasm_bindgen]
pub fn mark(request: &str) -> Vec<u8> {
    wire::serve(request, marker::answer)
}

fn main() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}
