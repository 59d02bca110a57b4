// The page's end of the layout worker. A new question ends the work on an earlier one, and answers are remembered.

import type { Layout, Problem } from "../layout-worker.ts";

const REMEMBERED = 40;

const known = new Map<string, Layout>();

export class Layouts {
  #worker: Worker | undefined;
  #isBusy = false;

  /** `done` is called at once if the answer is known, and without a layout if the worker fails. */
  ask(problem: Problem, done: (layout?: Layout) => void): void {
    if (this.#isBusy) this.stop();
    const key = JSON.stringify(problem);
    if (known.has(key)) return done(known.get(key));

    const worker = (this.#worker ??= new Worker(new URL("layout-worker.js", import.meta.url)));
    const answered = new AbortController();
    const finish = (layout?: Layout) => {
      answered.abort();
      if (worker !== this.#worker) return;
      this.#isBusy = false;
      if (known.size >= REMEMBERED) known.clear();
      if (layout) known.set(key, layout);
      else this.stop();
      done(layout);
    };
    worker.addEventListener("message", ({ data }: MessageEvent<Layout>) => finish(data), answered);
    worker.addEventListener("error", () => finish(), answered);
    this.#isBusy = true;
    worker.postMessage(problem);
  }

  stop(): void {
    this.#worker?.terminate();
    [this.#worker, this.#isBusy] = [undefined, false];
  }
}
