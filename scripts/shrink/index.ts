// `node scripts/shrink/index.ts MODULE` rewrites a WebAssembly module in place, so that it is smaller once gzipped.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { functionBodies, withFunctionNames } from "./binary.ts";
import { orderBySimilarity } from "./order.ts";

const WASM_OPT = join(import.meta.dirname, "../../node_modules/binaryen/bin/wasm-opt");

const file = process.argv[2];
if (!file) throw new Error("usage: node scripts/shrink/index.ts MODULE");
const wasmOpt = (...passes: string[]) =>
  execFileSync(process.execPath, [WASM_OPT, file, "--output", file, ...passes], { stdio: "inherit" });

// Only these passes pay. `-Oz` takes thirty times as long, and its output is shorter but compresses worse.
wasmOpt("--duplicate-function-elimination", "--reorder-locals");

// Moving a function changes its index in every call, which wasm-opt sees to. It cannot be given an order, but it can
// sort by name, so each function is named after its place. It leaves the names out of its output.
const module = readFileSync(file);
const names: string[] = [];
orderBySimilarity(functionBodies(module)).forEach((index, place) => (names[index] = String(place).padStart(7, "0")));
writeFileSync(file, withFunctionNames(module, names));
wasmOpt("--reorder-functions-by-name");
