// The page's end of a run: it starts the worker, keeps the time, and hands on output at a pace the page can draw.

import type { Chunk, Job, Report } from "./job.ts";

type RunEvent = Exclude<Report, { kind: "started" }> | { kind: "out-of-time" };

const MILLISECONDS_A_DRAWING = 60;

export class Runner {
  readonly #worker = new Worker(new URL("run-worker.js", import.meta.url));
  readonly #onEvent: (json: string) => void;
  readonly #deadline: number;
  readonly #drawing: number;
  readonly #chunks: Chunk[] = [];

  /** `onEvent` gets each `RunEvent` as JSON. */
  constructor(program: Uint8Array, seconds: number, mebibytes: number, onEvent: (json: string) => void) {
    this.#onEvent = onEvent;
    this.#deadline = setTimeout(() => this.#end({ kind: "out-of-time" }), seconds * 1000);
    this.#drawing = setInterval(() => this.#flush(), MILLISECONDS_A_DRAWING);
    this.#worker.addEventListener("error", () => this.#end({ kind: "failed", reason: "its worker did not load" }));
    this.#worker.addEventListener("message", ({ data: report }: MessageEvent<Report>) => {
      if (report.kind === "output") report.chunks.forEach((chunk) => this.#append(chunk));
      else if (report.kind !== "started") this.#end(report);
    });
    // A copy, as `program` is a view of the page's whole memory.
    this.#worker.postMessage({ program: program.slice(), outputLimit: mebibytes * 2 ** 20 } satisfies Job);
  }

  /** Hands on the output so far. There are no events after this. */
  stop(): void {
    this.#worker.terminate();
    clearTimeout(this.#deadline);
    clearInterval(this.#drawing);
    this.#flush();
  }

  #append(chunk: Chunk): void {
    const last = this.#chunks.at(-1);
    if (last?.fd === chunk.fd) last.text += chunk.text;
    else this.#chunks.push(chunk);
  }

  #flush(): void {
    if (this.#chunks.length > 0) this.#onEvent(JSON.stringify({ kind: "output", chunks: this.#chunks.splice(0) }));
  }

  #end(event: RunEvent): void {
    this.stop();
    this.#onEvent(JSON.stringify(event));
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
