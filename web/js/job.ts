// What the workers of a run do. `supervisor.ts` starts them, for the page and for the JavaScript package.
//
//   supervisor ◀── output, in batches ── relay ◀── each write, at once ── program
//
// A program that loops for ever cannot be asked for anything, so its worker keeps no write back. A million messages
// would stall the page, though, so the relay gathers them. The relay runs no program, and so can always be told to
// stop: it then ends the program's worker, and hands on all that was written.

import type { Port, Spawn } from "./thread.ts";
import { type Ending, execute } from "./wasi.ts";

export interface Job {
  program: Uint8Array<ArrayBuffer>;
  outputLimit: number;
}

/** The first order gives a worker its role. Only the relay takes a second one. */
export type Order = { kind: "relay" | "execute" | "scout"; job: Job } | { kind: "stop" };

export interface Chunk {
  fd: number;
  text: string;
}

/** Nothing follows an `Ending` or `stopped`. */
export type Report = Ending | { kind: "started" } | { kind: "stopped" } | { kind: "output"; chunks: Chunk[] };

/** What the relay says. `flooded` means that so many writes have come that their messages slow the run down. */
export type Relayed = Report | { kind: "flooded" };

/** What the program's worker says. A write is its descriptor's digit and then its text, as a string is quickest to send. */
type News = Ending | { kind: "started" } | string;

/** All that a scout says. */
export interface WholeRun {
  chunks: Chunk[];
  ending: Ending;
}

export const NO_WORKER: Ending = { kind: "failed", reason: "its worker did not load" };

/** As often as a page can draw. */
const MILLISECONDS_A_BATCH = 60;
const WRITES_OF_A_FLOOD = 5000;

/** Each worker of a run calls this. */
export function serve(port: Port<Order>, spawn: Spawn<Order>): void {
  const post = port.postMessage.bind(port);
  let stop: (() => void) | undefined;
  port.addEventListener("message", ({ data: order }) => {
    if (order.kind === "relay") stop = relay(order.job, post, spawn);
    else if (order.kind === "execute") runAloud(order.job, post);
    else if (order.kind === "scout") post(runInSilence(order.job));
    else stop?.();
  });
}

function runAloud({ program, outputLimit }: Job, tell: (news: News) => void): void {
  tell({ kind: "started" });
  tell(execute(program, outputLimit, (fd, text) => tell(fd + text)));
}

function runInSilence({ program, outputLimit }: Job): WholeRun {
  const chunks: Chunk[] = [];
  const ending = execute(program, outputLimit, (fd, text) => append(chunks, fd, text));
  return { chunks, ending };
}

/** Gives the function that stops the run. */
function relay(job: Job, report: (report: Relayed) => void, spawn: Spawn<Order>): () => void {
  const chunks: Chunk[] = [];
  const flush = () => chunks.length > 0 && report({ kind: "output", chunks: chunks.splice(0) });
  const batches = setInterval(flush, MILLISECONDS_A_BATCH);
  let [writes, hasEnded] = [0, false];

  async function end(last: Report): Promise<void> {
    if (hasEnded) return;
    hasEnded = true;
    await program.end();
    clearInterval(batches);
    flush();
    report(last);
  }

  function receive(news: News): void {
    if (typeof news !== "string") return news.kind === "started" ? report(news) : void end(news);
    append(chunks, Number(news[0]), news.slice(1));
    if (++writes === WRITES_OF_A_FLOOD) report({ kind: "flooded" });
  }

  const program = spawn(receive, () => void end(NO_WORKER));
  program.post({ kind: "execute", job });
  // A browser gives a worker its messages in the order they came, so the earlier writes are read before a stop is.
  return () => void end({ kind: "stopped" });
}

function append(chunks: Chunk[], fd: number, text: string): void {
  const last = chunks.at(-1);
  if (last?.fd === fd) last.text += text;
  else chunks.push({ fd, text });
}
