// An instance of the compiler's module. It answers each request with its response, or with why it died.

/** The functions that `src/bin/compiler.rs` exports: one for the sandbox's requests, and one for the course's. */
export type Service = "answer" | "mark";

/** The library gets no reply. */
export type Order = { module: WebAssembly.Module } & ({ service: Service; request: string } | { library: string });

export type Reply = { response: Uint8Array } | { crash: string };

/** What wasm-bindgen's script defines. Calling it makes the instance. */
export type Bindings = ((options: { module_or_path: WebAssembly.Module }) => Promise<unknown>) &
  Record<Service, (request: string) => Uint8Array> & { use_library(ir: string): void };

declare function importScripts(url: string): void;
declare const wasm_bindgen: Bindings;

// A panic ends in a trap that says nothing, so the compiler leaves its message here first.
let panic: string | undefined;
Object.assign(globalThis, { notePanic: (message: string) => (panic = message) });

importScripts("compiler.js");
let instance: Promise<unknown> | undefined;

addEventListener("message", async ({ data: order }: MessageEvent<Order>) => {
  try {
    await (instance ??= wasm_bindgen({ module_or_path: order.module }));
    if ("library" in order) wasm_bindgen.use_library(order.library);
    else postMessage({ response: wasm_bindgen[order.service](order.request) } satisfies Reply);
  } catch (error) {
    postMessage({ crash: panic ?? String(error) } satisfies Reply);
  }
});
