// The page's end of the compiler worker. A worker that dies or hangs is dropped, and the next request starts another.

import type { Reply } from "./compiler-worker.ts";

const PATIENCE_SECONDS = 180;
const REST_MILLISECONDS = 3000;

const busy = new Set<Compiler>();
let requests = 0;

/** Resolves once no compiler of the page has had work for a while. */
export async function compilersRest(): Promise<void> {
  const before = requests;
  await new Promise((wake) => setTimeout(wake, REST_MILLISECONDS));
  if (busy.size > 0 || requests !== before) await compilersRest();
}

export class Compiler {
  readonly #onResponse: (bytes: Uint8Array) => void;
  readonly #onCrash: (reason: string) => void;
  readonly #binary: string;
  #worker: Worker | undefined;
  #deadline: number | undefined;

  /** `binary` names one of `src/bin`. */
  constructor(onResponse: (bytes: Uint8Array) => void, onCrash: (reason: string) => void, binary: string) {
    this.#binary = binary;
    this.#onResponse = onResponse;
    this.#onCrash = onCrash;
  }

  ask(request: string): void {
    busy.add(this);
    requests++;
    this.#worker ??= this.#start();
    this.#worker.postMessage(request);
    this.#deadline = setTimeout(() => this.#crash(`no answer in ${PATIENCE_SECONDS} s`), PATIENCE_SECONDS * 1000);
  }

  /** Ends the worker. There are no events after this, unless it is asked again. */
  stop(): void {
    this.#rest();
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #rest(): void {
    clearTimeout(this.#deadline);
    busy.delete(this);
  }

  #start(): Worker {
    const worker = new Worker(new URL("compiler-worker.js", import.meta.url), { name: this.#binary });
    worker.addEventListener("error", (event) => this.#crash(event.message || "its worker did not load"));
    worker.addEventListener("message", ({ data: reply }: MessageEvent<Reply>) => {
      this.#rest();
      if ("crash" in reply) this.#crash(reply.crash);
      else this.#onResponse(reply.response);
    });
    return worker;
  }

  #crash(reason: string): void {
    this.stop();
    this.#onCrash(reason);
  }
}
