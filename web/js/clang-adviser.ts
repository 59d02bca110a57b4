// A second Clang, for the remarks of its own passes. Its run cannot be interrupted, so a question that is withdrawn
// ends its worker. A worker that has answered is kept, since loading one takes seconds.

import type { Translation } from "./clang-driver.ts";
import type { Job, Report } from "./clang-worker.ts";

/** A pause in the typing that is shorter starts nothing. */
const REST_MILLISECONDS = 1000;
const PATIENCE_SECONDS = 300;

export class Adviser {
  #worker: Worker | undefined;
  #timer: number | undefined;
  /** Stands while the worker is busy. */
  #onReport: ((report: Report) => void) | undefined;

  /** `folder` has Clang's files, which the first Clang has fetched. An answer without IR means that Clang failed. */
  ask(folder: string, job: Job, onAnswer: (answer: Translation) => void): void {
    this.withdraw();
    const fail = (messages: string) => {
      this.stop();
      onAnswer({ ir: null, messages });
    };
    this.#timer = setTimeout(() => {
      this.#timer = setTimeout(() => fail("no answer"), PATIENCE_SECONDS * 1000);
      this.#onReport = (report) => {
        if ("failed" in report) fail(report.failed);
        else if ("ready" in report) this.#post(job);
        else if ("translated" in report) {
          this.#onReport = undefined;
          clearTimeout(this.#timer);
          onAnswer(report.translated);
        }
      };
      this.#post(this.#worker ? job : { folder });
    }, REST_MILLISECONDS);
  }

  withdraw(): void {
    clearTimeout(this.#timer);
    if (this.#onReport) this.stop();
  }

  stop(): void {
    clearTimeout(this.#timer);
    this.#worker?.terminate();
    this.#worker = this.#onReport = undefined;
  }

  #post(job: Job): void {
    if (!this.#worker) {
      const worker = new Worker(new URL("clang-worker.js", import.meta.url), { type: "module", name: "adviser" });
      const hear = (report: Report) => worker === this.#worker && this.#onReport?.(report);
      worker.addEventListener("message", ({ data }: MessageEvent<Report>) => hear(data));
      worker.addEventListener("error", ({ message }) => hear({ failed: message }));
      this.#worker = worker;
    }
    this.#worker.postMessage(job);
  }
}
