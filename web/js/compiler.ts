// The page's end of the compiler worker. A worker that dies or hangs is dropped, and the next request starts another.

import type { Reply } from "./compiler-worker.ts";

const PATIENCE_SECONDS = 180;

export class Compiler {
  readonly #onResponse: (json: string) => void;
  readonly #onCrash: (reason: string) => void;
  #worker: Worker | undefined;
  #deadline: number | undefined;

  constructor(onResponse: (json: string) => void, onCrash: (reason: string) => void) {
    this.#onResponse = onResponse;
    this.#onCrash = onCrash;
  }

  ask(request: string): void {
    this.#worker ??= this.#start();
    this.#worker.postMessage(request);
    this.#deadline = setTimeout(() => this.#crash(`no answer in ${PATIENCE_SECONDS} s`), PATIENCE_SECONDS * 1000);
  }

  #start(): Worker {
    const worker = new Worker(new URL("compiler-worker.js", import.meta.url));
    worker.addEventListener("error", (event) => this.#crash(event.message || "its worker did not load"));
    worker.addEventListener("message", ({ data: reply }: MessageEvent<Reply>) => {
      clearTimeout(this.#deadline);
      if ("crash" in reply) this.#crash(reply.crash);
      else this.#onResponse(reply.response);
    });
    return worker;
  }

  #crash(reason: string): void {
    clearTimeout(this.#deadline);
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#onCrash(reason);
  }
}
