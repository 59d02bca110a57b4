// Runs a program without holding up the caller: as WebAssembly in a worker or, where that cannot be done, in the
// interpreter, a slice at a time.

import { NO_WORKER, type Report } from "../../web/js/job.ts";
import { Supervisor } from "../../web/js/supervisor.ts";
import type { Run } from "../index.d.ts";
import type { Program } from "./bindings.js";
import { spawner } from "./spawn.ts";

type Ending = Pick<Run, "ending" | "status">;
type Outcome = Omit<Run, "diagnostics">;

const OUTPUT_BYTES = 16 << 20;
const MILLISECONDS_A_TURN = 20;
const TIMEOUT: Ending = { ending: "timeout", status: 124 };

export async function runProgram(program: Program, milliseconds: number, interpretsInput: boolean): Promise<Run> {
  const executed = interpretsInput || program.needs_interpreter() ? undefined : await execute(program, milliseconds);
  const outcome = executed ?? (await interpret(program, milliseconds, !interpretsInput));
  if (outcome.ending !== "timeout") program.note_elision();
  return { ...outcome, diagnostics: JSON.parse(program.diagnostics()) };
}

/** Gives nothing if there is no worker to be had, or its engine refuses the module. */
async function execute(program: Program, milliseconds: number): Promise<Outcome | undefined> {
  const job = { program: program.emit(), outputLimit: OUTPUT_BYTES };
  const printed = { stdout: "", stderr: "" };
  let deadline: number | undefined;
  const last = await new Promise<Report>((end) => {
    const supervisor = new Supervisor(job, spawner(new URL("worker.js", import.meta.url)), (report) => {
      if (report.kind === "started") deadline = setTimeout(() => supervisor.stop(), milliseconds);
      else if (report.kind !== "output") end(report);
      else for (const { fd, text } of report.chunks) printed[fd === 2 ? "stderr" : "stdout"] += text;
    });
    // A page cannot start a worker from another origin, such as a CDN's: the attempt throws.
  }).catch(() => NO_WORKER);
  clearTimeout(deadline);
  switch (last.kind) {
    case "stopped":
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
