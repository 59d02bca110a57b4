// A run in the page: it keeps the time, and hands on what the supervisor reports.

import type { Report } from "./job.ts";
import { Supervisor } from "./supervisor.ts";
import { inBrowser } from "./thread.ts";

type Cause = { kind: "stopped" } | { kind: "out-of-time" };
type RunEvent = Exclude<Report, { kind: "started" }> | Cause;

export class Runner {
  readonly #supervisor: Supervisor;
  readonly #deadline: number;
  /** Why the program was told to stop. */
  #cause: Cause | undefined;

  /** `onEvent` gets each `RunEvent` as JSON. */
  constructor(program: Uint8Array, seconds: number, mebibytes: number, onEvent: (json: string) => void) {
    // A copy, as `program` is a view of the page's whole memory.
    const job = { program: program.slice(), outputLimit: mebibytes * 2 ** 20 };
    this.#deadline = setTimeout(() => this.#stopFor({ kind: "out-of-time" }), seconds * 1000);
    this.#supervisor = new Supervisor(job, inBrowser(new URL("run-worker.js", import.meta.url)), (report) => {
      if (report.kind === "started") return;
      onEvent(JSON.stringify((report.kind === "stopped" ? this.#cause! : report) satisfies RunEvent));
    });
  }

  /** Ends the program. The rest of its output follows, and then its end. */
  stop(): void {
    this.#stopFor({ kind: "stopped" });
  }

  /** To be called once the run has ended, or nobody looks at it any more. There are no events after this. */
  abandon(): void {
    clearTimeout(this.#deadline);
    this.#supervisor.abandon();
  }

  #stopFor(cause: Cause): void {
    this.#cause ??= cause;
    this.#supervisor.stop();
  }
}

const HEADER = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const ONE_FUNCTION = [1, 4, 1, 0x60, 0, 0, 3, 2, 1, 0];
const PROBES = { "exceptions": [0x1f, 0x40, 0, 0x0b], "tail calls": [0x12, 0] };

/** The features of WebAssembly that emitted modules may use, and that this browser lacks. */
export function missingFeatures(): string[] {
  const accepts = (code: number[]) => {
    const codeSection = [10, code.length + 4, 1, code.length + 2, 0, ...code, 0x0b];
    return WebAssembly.validate(Uint8Array.of(...HEADER, ...ONE_FUNCTION, ...codeSection));
  };
  return Object.entries(PROBES).flatMap(([feature, code]) => (accepts(code) ? [] : [feature]));
}
