// What `browser.rs` needs in JavaScript: the page's WASI host, and instances of the compiler's module.

import type { Bindings } from "../js/compiler-worker.ts";
import { SUFFIX, unpack } from "../js/packed.ts";

export { execute } from "../js/wasi.ts";

// `./dev test wasm` puts the module and its bindings beside this file's bundle.
const sibling = (name: string) => fetch(new URL(name, import.meta.url));
const script = sibling("compiler.js").then((response) => response.text());
const module = sibling(`compiler_bg.wasm${SUFFIX}`).then(async ({ body }) => WebAssembly.compile(await unpack(body!)));

Object.assign(globalThis, { notePanic: console.error });

/** wasm-bindgen keeps its one instance in variables of the script. Within a function, each call has its own. */
export async function instantiate(): Promise<Bindings> {
  const bindings: Bindings = new Function(`${await script}\nreturn wasm_bindgen;`)();
  await bindings({ module_or_path: await module });
  return bindings;
}
