// Loads `bin/compiler.rs`, and answers each request with its response or with the reason why it died.

export type Reply = { response: string } | { crash: string };

declare function importScripts(url: string): void;
declare const wasm_bindgen: ((options: { module_or_path: string }) => Promise<unknown>) & {
  answer(request: string): string;
};

// A panic ends in a trap that says nothing, so the compiler leaves its message here first.
let panic: string | undefined;
Object.assign(globalThis, { notePanic: (message: string) => (panic = message) });

importScripts("compiler.js");
const loaded = wasm_bindgen({ module_or_path: "compiler_bg.wasm" });

addEventListener("message", async ({ data: request }: MessageEvent<string>) => {
  try {
    await loaded;
    postMessage({ response: wasm_bindgen.answer(request) } satisfies Reply);
  } catch (error) {
    postMessage({ crash: panic ?? String(error) } satisfies Reply);
  }
});
