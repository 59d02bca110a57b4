// The page's end of the compiler worker. A worker that dies is dropped, and the next request starts a new one.

import type { Reply } from "./compiler-worker.ts";

export class Compiler {
  readonly #onResponse: (json: string) => void;
  readonly #onCrash: (reason: string) => void;
  #worker: Worker | undefined;

  constructor(onResponse: (json: string) => void, onCrash: (reason: string) => void) {
    this.#onResponse = onResponse;
    this.#onCrash = onCrash;
  }

  ask(request: string): void {
    this.#worker ??= this.#start();
    this.#worker.postMessage(request);
  }

  #start(): Worker {
    const worker = new Worker(new URL("compiler-worker.js", import.meta.url));
    worker.addEventListener("error", (event) => this.#crash(event.message || "its worker did not load"));
    worker.addEventListener("message", ({ data: reply }: MessageEvent<Reply>) => {
      if ("crash" in reply) this.#crash(reply.crash);
      else this.#onResponse(reply.response);
    });
    return worker;
  }

  #crash(reason: string): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#onCrash(reason);
  }
}
