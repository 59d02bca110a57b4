// The page's end of a compiler worker. A worker that dies or hangs is dropped, and the next request starts another.

import type { Order, Reply, Service } from "./compiler-worker.ts";
import { fetchModule } from "./module.ts";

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

let compiled: Promise<WebAssembly.Module> | undefined;

/** Downloaded and compiled once for all workers, or again if that failed. */
function compilerModule(): Promise<WebAssembly.Module> {
  compiled ??= fetchModule("compiler_bg.wasm");
  compiled.catch(() => (compiled = undefined));
  return compiled;
}

const workers = new Set<Worker>();
let library: string | undefined;

/** Gives every compiler the IR of libc++, now or when it starts. They read it while Clang is at its first program. */
export function useLibrary(ir: string): void {
  if (library) return;
  library = ir;
  workers.forEach(sendLibrary);
}

function sendLibrary(worker: Worker): void {
  const ir = library;
  // A module that fails to load is reported by the request that needs it.
  if (ir) compilerModule().then((module) => worker.postMessage({ module, library: ir } satisfies Order), () => {});
}

export class Compiler {
  readonly #onResponse: (bytes: Uint8Array) => void;
  readonly #onCrash: (reason: string) => void;
  readonly #service: Service;
  #worker: Worker | undefined;
  #deadline: number | undefined;

  constructor(onResponse: (bytes: Uint8Array) => void, onCrash: (reason: string) => void, service: Service) {
    this.#service = service;
    this.#onResponse = onResponse;
    this.#onCrash = onCrash;
  }

  ask(request: string): void {
    busy.add(this);
    requests++;
    const worker = (this.#worker ??= this.#start());
    compilerModule().then(
      (module) => worker.postMessage({ module, service: this.#service, request } satisfies Order),
      (error: unknown) => worker === this.#worker && this.#crash(String(error)),
    );
    this.#deadline = setTimeout(() => this.#crash(`no answer in ${PATIENCE_SECONDS} s`), PATIENCE_SECONDS * 1000);
  }

  /** Ends the worker. There are no events after this, unless it is asked again. */
  stop(): void {
    this.#rest();
    if (this.#worker) workers.delete(this.#worker);
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #rest(): void {
    clearTimeout(this.#deadline);
    busy.delete(this);
  }

  #start(): Worker {
    const worker = new Worker(new URL("compiler-worker.js", import.meta.url));
    worker.addEventListener("error", (event) => this.#crash(event.message || "its worker did not load"));
    worker.addEventListener("message", ({ data: reply }: MessageEvent<Reply>) => {
      this.#rest();
      if ("crash" in reply) this.#crash(reply.crash);
      else this.#onResponse(reply.response);
    });
    workers.add(worker);
    sendLibrary(worker);
    return worker;
  }

  #crash(reason: string): void {
    this.stop();
    this.#onCrash(reason);
  }
}
