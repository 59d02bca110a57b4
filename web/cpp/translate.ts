// Compiles C++ as the page does: `node web/cpp/translate.ts FOLDER FILE...`. For each `NAME.cpp` it writes Clang's
// messages to `FOLDER/NAME.messages`, and unless there is an error, the IR to `FOLDER/NAME.ll`.
// Without files, it reads their paths from standard input, a line each, and prints each path when it is done.
// A line may also be the JSON of a job for the worker, whose `NAME` is `job`.

import { runLLVM } from "@yowasp/clang";
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { createInterface } from "node:readline";
import { Driver, type Level } from "../js/clang-driver.ts";
import type { Files } from "../js/clang-includes.ts";
import { setup } from "./sysroot.ts";

const [folder, ...files] = process.argv.slice(2);
if (!folder) throw new Error("usage: node web/cpp/translate.ts FOLDER FILE...");
mkdirSync(folder, { recursive: true });

await runLLVM(undefined, {}, { fetchProgress() {} });
const driver = new Driver(runLLVM, setup());
driver.common = driver.precompileCommon();
const isInteractive = files.length === 0;
for await (const line of isInteractive ? createInterface(process.stdin) : files) {
  const isJob = isInteractive && line.startsWith("{");
  const job: { files: Files; level?: Level } = isJob ? JSON.parse(line) : { files: [["main.cpp", readFileSync(line, "utf8")]] };
  const { ir, messages } = job.level ? driver.optimise(job.files, job.level) : driver.translate(job.files);
  const stem = join(folder, isJob ? "job" : basename(line, ".cpp"));
  writeFileSync(`${stem}.messages`, messages);
  if (ir === null) rmSync(`${stem}.ll`, { force: true });
  else writeFileSync(`${stem}.ll`, ir);
  if (isInteractive) console.log(line);
}
