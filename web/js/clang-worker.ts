// Loads Clang at its first job, and compiles a program at each later one. `web/cpp/pack.ts` bundles it.

import { Driver, type Level, type Setup, type Translation } from "./clang-driver.ts";
import { fetchFrom, OWN_FILES } from "./clang-files.ts";
import type { Files } from "./clang-includes.ts";

/** With a level, LLVM's own passes run too. */
export type Job = { folder: string } | { files: Files; level?: Level };
/** `ready` holds the IR of libc++, for the compiler. */
export type Report = { done: number } | { ready: string } | { translated: Translation } | { failed: string };

const MILLISECONDS_A_REPORT = 100;

const report = (message: Report) => postMessage(message);
let driver: Driver;

async function load(folder: string): Promise<Report> {
  let [done, reportedAt] = [0, 0];
  const fetch = fetchFrom(folder, (count) => {
    done += count;
    if (performance.now() - reportedAt < MILLISECONDS_A_REPORT) return;
    reportedAt = performance.now();
    report({ done });
  });
  // The package takes no `fetch` of ours, but keeps the global one that it finds when it is imported.
  Object.assign(globalThis, { fetch });
  const { runLLVM } = await import("@yowasp/clang");
  const bytesOf = async (name: string) => new Uint8Array(await (await fetch(new URL(name, folder))).arrayBuffer());
  const [setup, common, library] = await Promise.all([
    bytesOf(OWN_FILES.setup),
    bytesOf(OWN_FILES.common),
    bytesOf(OWN_FILES.library),
    runLLVM(undefined, {}, { fetchProgress() {} }),
  ]);
  driver = new Driver(runLLVM, JSON.parse(new TextDecoder().decode(setup)) as Setup);
  driver.common = common;
  return { ready: new TextDecoder().decode(library) };
}

const compile = (files: Files, level?: Level) => (level ? driver.optimise(files, level) : driver.translate(files));

addEventListener("message", async ({ data: job }: MessageEvent<Job>) => {
  try {
    report("folder" in job ? await load(job.folder) : { translated: compile(job.files, job.level) });
  } catch (error) {
    report({ failed: error instanceof Error ? error.message : String(error) });
  }
});
