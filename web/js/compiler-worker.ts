// Loads the binary that the worker is named after, and answers each request with its response or with why it died.

export type Reply = { response: Uint8Array } | { crash: string };

declare function importScripts(url: string): void;
declare const wasm_bindgen: ((options: { module_or_path: Promise<ArrayBuffer> }) => Promise<unknown>) & {
  answer(request: string): Uint8Array;
};

// A panic ends in a trap that says nothing, so the compiler leaves its message here first.
let panic: string | undefined;
Object.assign(globalThis, { notePanic: (message: string) => (panic = message) });

importScripts(`${self.name}.js`);
const binary = fetch(`${self.name}_bg.wasm`).then((response) => response.arrayBuffer());
const loaded = wasm_bindgen({ module_or_path: binary });

addEventListener("message", async ({ data: request }: MessageEvent<string>) => {
  try {
    await loaded;
    postMessage({ response: wasm_bindgen.answer(request) } satisfies Reply);
  } catch (error) {
    postMessage({ crash: panic ?? String(error) } satisfies Reply);
  }
});
