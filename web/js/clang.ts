// The page's end of Clang's worker. It keeps the learner's consent, and replaces a worker that dies or hangs.

import { Adviser } from "./clang-adviser.ts";
import type { Translation } from "./clang-driver.ts";
import { CACHE, type Manifest } from "./clang-files.ts";
import type { Files } from "./clang-includes.ts";
import type { Job, Report } from "./clang-worker.ts";
import { useLibrary } from "./compiler.ts";

type Order = { kind: "start" | "agree" | "remove" } | { kind: "translate"; files: Files };

type Status =
  | { kind: "absent" | "ready" }
  | { kind: "offered"; bytes: number }
  | { kind: "loading"; done: number; bytes: number }
  | { kind: "failed"; reason: string };

const CONSENT = "coroscope.clang.v1";

/** How long the worker may be silent, while it loads or compiles. */
const PATIENCE_SECONDS = 120;

export class Clang {
  readonly #onEvent: (json: string) => void;
  readonly #adviser = new Adviser();
  #folder = "";
  #worker: Worker | undefined;
  #deadline: number | undefined;
  #isTranslating = false;
  /** For a browser that stores nothing. */
  #agreed = false;
  /** Counts the stops, so that a start that was overtaken by one can tell. */
  #stops = 0;

  /** `onEvent` gets each `ClangAction` of `state/clang.rs` as JSON. */
  constructor(onEvent: (json: string) => void) {
    this.#onEvent = onEvent;
  }

  order(json: string): void {
    const order = JSON.parse(json) as Order;
    this.#isTranslating = order.kind === "translate";
    if (order.kind === "translate") return this.#post({ files: order.files });
    if (order.kind !== "start") this.#remember(order.kind === "agree");
    void this.#start();
  }

  /** Has the second Clang do this job, while the first is ready. `onAnswer` gets a `Translation` as JSON. */
  consult(json: string, onAnswer: (json: string) => void): void {
    this.#adviser.ask(this.#folder, JSON.parse(json) as Job, (answer) => onAnswer(JSON.stringify(answer)));
  }

  withdraw(): void {
    this.#adviser.withdraw();
  }

  stop(): void {
    this.#adviser.stop();
    clearTimeout(this.#deadline);
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#stops++;
  }

  #remember(agreed: boolean): void {
    this.#agreed = agreed;
    if (agreed) return attempt(() => localStorage.setItem(CONSENT, "yes"));
    attempt(() => localStorage.removeItem(CONSENT));
    attempt(() => void caches.delete(CACHE).catch(() => {}));
  }

  async #start(): Promise<void> {
    this.stop();
    const stops = this.#stops;
    const manifest = await fetch(new URL("clang.json", import.meta.url))
      .then((response) => response.json() as Promise<Manifest | null>)
      .catch(() => undefined);
    if (stops !== this.#stops) return;
    if (manifest === undefined) return this.#tell({ kind: "failed", reason: "the site did not answer" });
    if (manifest === null) return this.#tell({ kind: "absent" });
    const { bytes } = manifest;
    if (!this.#agreed && !attempt(() => localStorage.getItem(CONSENT))) return this.#tell({ kind: "offered", bytes });

    this.#tell({ kind: "loading", done: 0, bytes });
    this.#worker = new Worker(new URL("clang-worker.js", import.meta.url), { type: "module" });
    this.#worker.addEventListener("error", (event) => this.#fail(event.message || "its worker did not load"));
    this.#worker.addEventListener("message", ({ data: report }: MessageEvent<Report>) => {
      clearTimeout(this.#deadline);
      if ("failed" in report) this.#fail(report.failed);
      else if ("translated" in report) this.#answer(report.translated);
      else if ("ready" in report) {
        useLibrary(report.ready);
        this.#tell({ kind: "ready" });
      } else {
        this.#wait();
        this.#tell({ kind: "loading", done: report.done, bytes });
      }
    });
    this.#folder = new URL(`clang/${manifest.folder}/`, document.baseURI).href;
    this.#post({ folder: this.#folder });
  }

  #post(job: Job): void {
    this.#worker?.postMessage(job);
    this.#wait();
  }

  #wait(): void {
    this.#deadline = setTimeout(() => this.#fail(`no answer in ${PATIENCE_SECONDS} s`), PATIENCE_SECONDS * 1000);
  }

  /** A text that kills Clang gets that as its error, so that the new worker is not given it again. */
  #fail(reason: string): void {
    this.stop();
    if (!this.#isTranslating) return this.#tell({ kind: "failed", reason });
    this.#tell({ kind: "loading", done: 0, bytes: 0 });
    this.#answer({ ir: null, messages: `error: Clang did not get through this program: ${reason}` });
    void this.#start();
  }

  #answer(translated: Translation): void {
    this.#isTranslating = false;
    this.#onEvent(JSON.stringify({ translated }));
  }

  #tell(status: Status): void {
    this.#onEvent(JSON.stringify({ status }));
  }
}

/** A browser may refuse all storage. */
function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}
