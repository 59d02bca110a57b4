// Runs one program. It has a worker to itself, so that stopping it loses nothing else.

import { type Ending, execute } from "./wasi.ts";

export interface Job {
  program: Uint8Array<ArrayBuffer>;
  outputLimit: number;
}

export interface Chunk {
  fd: number;
  text: string;
}

export type Report = Ending | { kind: "output"; chunks: Chunk[] };

// A program cannot be asked for its output once it loops for ever, so each write is sent at once. A flood of messages
// would stall the page, though: after this many, writes go in batches.
const SINGLE_WRITES = 20_000;
const BATCH = 500;

const report = (message: Report) => postMessage(message);

addEventListener("message", ({ data: job }: MessageEvent<Job>) => {
  const chunks: Chunk[] = [];
  let writes = 0;
  const ending = execute(job.program, job.outputLimit, (fd, text) => {
    chunks.push({ fd, text });
    if (++writes <= SINGLE_WRITES || chunks.length === BATCH) report({ kind: "output", chunks: chunks.splice(0) });
  });
  report({ kind: "output", chunks });
  report(ending);
});
