// Runs a program without holding up the caller: as WebAssembly in a worker or, where that cannot be done, in the
// interpreter, a slice at a time.

import type { Job, Report } from "../../web/js/job.ts";
import type { Run } from "../index.d.ts";
import type { Program } from "./bindings.js";
import { builtin } from "./node.ts";

type Ending = Pick<Run, "ending" | "status">;
type Outcome = Omit<Run, "diagnostics">;

const OUTPUT_BYTES = 16 << 20;
const MILLISECONDS_A_TURN = 20;
const TIMEOUT: Ending = { ending: "timeout", status: 124 };

export async function runProgram(program: Program, milliseconds: number, interpretsInput: boolean): Promise<Run> {
  const executed = interpretsInput ? undefined : await execute(program, milliseconds);
  const outcome = executed ?? (await interpret(program, milliseconds, !interpretsInput));
  if (outcome.ending !== "timeout") program.note_elision();
  return { ...outcome, diagnostics: JSON.parse(program.diagnostics()) };
}

/** Gives nothing if there is no worker to be had, or its engine refuses the module. */
async function execute(program: Program, milliseconds: number): Promise<Outcome | undefined> {
  const job = { program: program.emit(), outputLimit: OUTPUT_BYTES };
  const printed = { stdout: "", stderr: "" };
  let deadline: number | undefined;
  let stop: (() => void) | undefined;
  const last = await new Promise<Report | undefined>((end) => {
    const onReport = (report: Report) => {
      if (report.kind === "started") deadline = setTimeout(() => end(undefined), milliseconds);
      else if (report.kind !== "output") end(report);
      else for (const { fd, text } of report.chunks) printed[fd === 2 ? "stderr" : "stdout"] += text;
    };
    stop = startWorker(job, onReport, () => end({ kind: "failed", reason: "no worker" }));
  });
  clearTimeout(deadline);
  stop?.();
  switch (last?.kind) {
    case undefined:
      return { ...TIMEOUT, ...printed };
    case "exit":
      return { ending: "exit", status: last.status & 0xff, ...printed };
    case "too-much-output":
      return { ending: "too-much-output", status: 124, ...printed };
    case "trap":
      program.note_trap(Uint32Array.from(last.offsets), last.reason);
      return { ending: "trap", status: 134, ...printed };
    default:
      return undefined;
  }
}

/** Gives the function that ends it. A page cannot start a worker from another origin, such as a CDN's. */
function startWorker(job: Job, onReport: (report: Report) => void, onError: () => void): (() => void) | undefined {
  try {
    const threads = builtin("node:worker_threads");
    if (threads) {
      const thread = new threads.Worker(new URL("worker.js", import.meta.url), { execArgv: [] });
      thread.on("message", onReport);
      thread.on("error", onError);
      thread.postMessage(job);
      return () => void thread.terminate();
    }
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.addEventListener("message", ({ data }: MessageEvent<Report>) => onReport(data));
    worker.addEventListener("error", onError);
    worker.postMessage(job);
    return () => worker.terminate();
  } catch {
    onError();
    return undefined;
  }
}

async function interpret(program: Program, milliseconds: number, isLowered: boolean): Promise<Outcome> {
  program.link(isLowered);
  const deadline = performance.now() + milliseconds;
  const ending = await new Promise<Ending>((end, fail) => {
    const takeTurn = () => {
      try {
        const until = Math.min(deadline, performance.now() + MILLISECONDS_A_TURN);
        let json = program.go_on();
        while (!json && performance.now() < until) json = program.go_on();
        if (json) end(JSON.parse(json));
        else if (performance.now() < deadline) setTimeout(takeTurn);
        else end(TIMEOUT);
      } catch (error) {
        fail(error);
      }
    };
    takeTurn();
  });
  return { ...ending, stdout: program.printed(false), stderr: program.printed(true) };
}
