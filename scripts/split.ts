// `node scripts/split.ts SITE` cuts the compiler in two: the functions that the opening example needs stay in
// compiler_bg.wasm, and all others move to compiler_rest.wasm, which `web/js/split.ts` fetches when one is called.

import { execFileSync } from "node:child_process";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { runInThisContext } from "node:vm";

const at = (name: string) => join(process.argv[2]!, name);
const [compiler, rest, traced, profile] = ["compiler_bg.wasm", "compiler_rest.wasm", "traced.wasm", "profile"].map(at);
const read = (name: string) => readFileSync(join(import.meta.dirname, "../assets/examples", name), "utf8");
const text = read("fibonacci.coro");

const STOPS = [
  { station: "Input", step: null },
  ...["always-inline", "coro-early", "coro-split", "coro-cleanup"].map((pass) => ({ station: { Pass: [pass, 0] }, step: null })),
  ...[0, 1, 2, 3, 4].map((step) => ({ station: { Pass: ["coro-split", 0] }, step })),
];

/** What a page asks before its first run has ended. A field that is left out here would leave its reader out too. */
const REQUESTS = [
  { Compile: { text, language: "coro", settings: { abi: "Switch", level: "O0", passes: null, bug: null }, clang: null } },
  ...STOPS.map((stop) => ({ View: { function: null, stop, tab: "Changes" } })),
  { Check: null },
  { Debug: { subject: { function: "fib", stop: STOPS[0], budget: 300_000 }, moves: [], breakpoints: [] } },
  "Program",
  { Check: { output: [{ fd: 1, text: read("fibonacci.coro.expected") }], exit: { Status: 0 } } },
];

execFileSync("wasm-split", ["--instrument", compiler!, "-o", traced!], { stdio: "inherit" });
const glue = runInThisContext(`${readFileSync(at("compiler.js"), "utf8")}; wasm_bindgen`);
const wasm = glue.initSync({ module: readFileSync(traced!) });
for (const request of REQUESTS) glue.answer(JSON.stringify(request));

const { __write_profile: writeProfile, __wbindgen_malloc: allocate } = wasm;
const size = writeProfile(0, 0);
const address = allocate(size, 8);
writeProfile(address, size);
writeFileSync(profile!, new Uint8Array(wasm.memory.buffer, address, size));
execFileSync("wasm-split", [compiler!, "--profile", profile!, "-o1", compiler!, "-o2", rest!], { stdio: "inherit" });
for (const file of [traced!, profile!]) rmSync(file);
