// Runs modules with the page's own host. Each line of input is a module in hexadecimal, and is answered by a line of
// JSON: its exit status, or else how it ended, and its standard output.

/// <reference types="node" />
import { createInterface } from "node:readline";
import { Script } from "node:vm";
import { type Ending, execute } from "../web/js/wasi.ts";

const OUTPUT_BYTES = 1 << 20;
const MILLISECONDS = 20_000;
const limited = new Script("globalThis.runModule()");

function answer(line: string): [number | string, string] {
  let output = "";
  const print = (fd: number, text: string): void => {
    if (fd === 1) output += text;
  };
  Object.assign(globalThis, { runModule: () => execute(new Uint8Array(Buffer.from(line, "hex")), OUTPUT_BYTES, print) });
  try {
    const ending: Ending = limited.runInThisContext({ timeout: MILLISECONDS });
    return [ending.kind === "exit" ? ending.status : JSON.stringify(ending), output];
  } catch (error) {
    return [String(error), output];
  }
}

for await (const line of createInterface({ input: process.stdin })) console.log(JSON.stringify(answer(line)));
