// The caller's end of a run: it starts the workers of `job.ts`, and reports each write of the program exactly once.
//
// A message for each write makes a flood of output slow. So a flood gets a scout: a second run of the program, which
// says nothing until it has ended. A program has no input and no clock, so both runs write the same, and if the scout
// ends first, the rest of the output is taken from it.

import { type Chunk, type Job, NO_WORKER, type Order, type Relayed, type Report, type WholeRun } from "./job.ts";
import type { Spawn, Thread } from "./thread.ts";

export class Supervisor {
  readonly #job: Job;
  readonly #spawn: Spawn<Order>;
  readonly #relay: Thread<Order>;
  #scout: Thread<Order> | undefined;
  #onReport: ((report: Report) => void) | undefined;
  /** The length of all the output that has been reported. */
  #reported = 0;

  constructor(job: Job, spawn: Spawn<Order>, onReport: (report: Report) => void) {
    [this.#job, this.#spawn, this.#onReport] = [job, spawn, onReport];
    this.#relay = spawn((relayed: Relayed) => this.#receive(relayed), () => this.#report(NO_WORKER));
    this.#relay.post({ kind: "relay", job });
  }

  /** Ends the program. The rest of its output is reported, and then `stopped`, unless it has ended by itself. */
  stop(): void {
    this.#relay.post({ kind: "stop" });
  }

  /** For a run that nobody looks at any more. Nothing is reported after this. */
  abandon(): void {
    this.#onReport = undefined;
    this.#relay.end();
    this.#scout?.end();
  }

  #receive(relayed: Relayed): void {
    if (relayed.kind !== "flooded") return this.#report(relayed);
    if (!this.#onReport) return;
    // The run does not need its scout, so that may fail unnoticed.
    this.#scout = this.#spawn((run: WholeRun) => this.#catchUp(run), () => {});
    this.#scout.post({ kind: "scout", job: this.#job });
  }

  #catchUp({ chunks, ending }: WholeRun): void {
    // The stack does not fill up at the same depth in each run, so the scout may not have got as far as the program.
    if (ending.kind === "failed" || lengthOf(chunks) < this.#reported) return;
    this.#report({ kind: "output", chunks: after(this.#reported, chunks) });
    this.#report(ending);
  }

  #report(report: Report): void {
    this.#onReport?.(report);
    if (report.kind === "output") this.#reported += lengthOf(report.chunks);
    else if (report.kind !== "started") this.abandon();
  }
}

const lengthOf = (chunks: Chunk[]) => chunks.reduce((sum, { text }) => sum + text.length, 0);

/** What is left of this output without its first `length` UTF-16 units. */
function after(length: number, chunks: Chunk[]): Chunk[] {
  return chunks.flatMap(({ fd, text }) => {
    const rest = text.slice(Math.max(0, length));
    length -= text.length;
    return rest ? [{ fd, text: rest }] : [];
  });
}
