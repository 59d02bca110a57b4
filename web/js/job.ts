// What a worker does with a program: it runs it, and reports as it goes.

import { type Ending, execute } from "./wasi.ts";

export interface Job {
  program: Uint8Array<ArrayBuffer>;
  outputLimit: number;
}

export interface Chunk {
  fd: number;
  text: string;
}

export type Report = Ending | { kind: "started" } | { kind: "output"; chunks: Chunk[] };

// A program cannot be asked for its output once it loops for ever, so each write is sent at once. A flood of messages
// would stall the page, though: after this many, writes go in batches.
const SINGLE_WRITES = 20_000;
const BATCH = 500;

interface Port {
  addEventListener(type: "message", listener: (event: MessageEvent<Job>) => void): void;
  postMessage(report: Report): void;
}

export function serve(port: Port): void {
  const report = port.postMessage.bind(port);
  port.addEventListener("message", ({ data: job }) => {
    const chunks: Chunk[] = [];
    let writes = 0;
    report({ kind: "started" });
    const ending = execute(job.program, job.outputLimit, (fd, text) => {
      chunks.push({ fd, text });
      if (++writes <= SINGLE_WRITES || chunks.length === BATCH) report({ kind: "output", chunks: chunks.splice(0) });
    });
    report({ kind: "output", chunks });
    report(ending);
  });
}
