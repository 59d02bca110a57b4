// Starts the workers of a run, in a browser or in Node.

import type { Order } from "../../web/js/job.ts";
import { inBrowser, type Spawn } from "../../web/js/thread.ts";
import { builtin } from "./node.ts";

export function spawner(script: URL): Spawn<Order> {
  const threads = builtin("node:worker_threads");
  if (!threads) return inBrowser(script, { type: "module" });
  return (onMessage, onError) => {
    const worker = new threads.Worker(script, { execArgv: [] });
    worker.on("message", onMessage);
    worker.on("error", onError);
    // Node delivers all that a worker sent before it says that the worker has ended.
    return { post: worker.postMessage.bind(worker), end: () => worker.terminate() };
  };
}
