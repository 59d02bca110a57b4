// A second Clang, for the remarks of its own passes, so that an edit never waits for them.
//
// A run cannot be interrupted, and loading another Clang costs more than finishing it. So a question that is withdrawn
// runs to its end, and its answer is dropped. Only the latest question waits behind it.

import type { Translation } from "./clang-driver.ts";
import type { Job, Report } from "./clang-worker.ts";

/** A pause in the typing that is shorter starts nothing. */
const REST_MILLISECONDS = 1000;
const PATIENCE_SECONDS = 120;

interface Question {
  folder: string;
  job: Job;
  onAnswer: (answer: Translation) => void;
}

export class Adviser {
  #worker: Worker | undefined;
  #rest: number | undefined;
  /** Stands while the worker is busy. */
  #deadline: number | undefined;
  #wanted: Question | undefined;
  /** What the worker was last asked, if not to load. */
  #asked: Question | undefined;

  /** `folder` has Clang's files, which the first Clang has fetched. An answer without IR means that Clang failed. */
  ask(folder: string, job: Job, onAnswer: (answer: Translation) => void): void {
    this.withdraw();
    this.#rest = setTimeout(() => {
      this.#wanted = { folder, job, onAnswer };
      this.#goOn();
    }, REST_MILLISECONDS);
  }

  withdraw(): void {
    clearTimeout(this.#rest);
    this.#wanted = undefined;
  }

  stop(): void {
    this.withdraw();
    this.#dropWorker();
  }

  #goOn(): void {
    if (!this.#wanted || this.#deadline !== undefined) return;
    this.#asked = this.#worker && this.#wanted;
    (this.#worker ??= this.#start()).postMessage(this.#asked?.job ?? ({ folder: this.#wanted.folder } satisfies Job));
    this.#deadline = setTimeout(() => this.#hear({ failed: "no answer" }), PATIENCE_SECONDS * 1000);
  }

  #hear(report: Report): void {
    if ("done" in report) return;
    clearTimeout(this.#deadline);
    this.#deadline = undefined;
    if ("failed" in report) {
      this.#dropWorker();
      // A Clang that did not load fails whoever waits for it.
      this.#answer(this.#asked ?? this.#wanted, { ir: null, messages: report.failed });
    } else if ("translated" in report) this.#answer(this.#asked, report.translated);
    this.#goOn();
  }

  #answer(question: Question | undefined, answer: Translation): void {
    if (question !== this.#wanted) return;
    this.#wanted = undefined;
    question?.onAnswer(answer);
  }

  #start(): Worker {
    const worker = new Worker(new URL("clang-worker.js", import.meta.url), { type: "module", name: "adviser" });
    const hear = (report: Report) => worker === this.#worker && this.#hear(report);
    worker.addEventListener("message", ({ data }: MessageEvent<Report>) => hear(data));
    worker.addEventListener("error", ({ message }) => hear({ failed: message }));
    return worker;
  }

  #dropWorker(): void {
    clearTimeout(this.#deadline);
    this.#worker?.terminate();
    this.#worker = this.#deadline = undefined;
  }
}
