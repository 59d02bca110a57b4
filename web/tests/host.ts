// What `browser.rs` needs in JavaScript: the page's WASI host, and instances of the compiler's module.

import type { Bindings } from "../js/compiler-worker.ts";
import { fetchModule } from "../js/module.ts";

export { execute } from "../js/wasi.ts";

// `./dev test wasm` puts the module and its bindings beside this file's bundle.
const script = fetch(new URL("compiler.js", import.meta.url)).then((response) => response.text());
const module = fetchModule("compiler_bg.wasm");

Object.assign(globalThis, { notePanic: console.error });

/** wasm-bindgen keeps its one instance in variables of the script. Within a function, each call has its own. */
export async function instantiate(): Promise<Bindings> {
  const bindings: Bindings = new Function(`${await script}\nreturn wasm_bindgen;`)();
  await bindings({ module_or_path: await module });
  return bindings;
}
