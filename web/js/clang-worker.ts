// Loads Clang at its first job, and translates a text at each later one. `web/cpp/pack.ts` bundles it.

import type { Tree } from "@yowasp/clang";
import { Driver, type Translation } from "./clang-driver.ts";
import { fetchFrom } from "./clang-files.ts";

export type Job = { folder: string } | { text: string };
export type Report = { done: number } | { ready: true } | { translated: Translation } | { failed: string };

/** `web/cpp/include`. */
declare const HEADERS: Tree;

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
  await runLLVM(undefined, {}, { fetchProgress() {} });
  driver = new Driver(runLLVM, HEADERS);
  return { ready: true };
}

addEventListener("message", async ({ data: job }: MessageEvent<Job>) => {
  try {
    report("folder" in job ? await load(job.folder) : { translated: driver.translate(job.text) });
  } catch (error) {
    report({ failed: error instanceof Error ? error.message : String(error) });
  }
});
