//! The entry point of the course's worker, which `js/compiler-worker.ts` loads and calls as it does the compiler.

use coroscope_web::course::marker;
use coroscope_web::wire;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = notePanic)]
    fn note_panic(message: &str);
}

#[wasm_bindgen]
pub fn answer(request: &str) -> Vec<u8> {
    wire::serve(request, marker::answer)
}

fn main() {
    std::panic::set_hook(Box::new(|panic| note_panic(&panic.to_string())));
}
