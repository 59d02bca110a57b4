// The little that a run needs of a worker, so that Node's workers can stand in for a browser's.

/** A worker, as the one that started it sees it. */
export interface Thread<Order> {
  post(order: Order): void;
  /** If this gives a promise, messages may arrive until that resolves. */
  end(): unknown;
}

/** A worker's own end of its channel. */
export interface Port<Order> {
  addEventListener(type: "message", listener: (event: MessageEvent<Order>) => void): void;
  postMessage(message: unknown): void;
}

export type Spawn<Order> = (onMessage: (message: never) => void, onError: () => void) => Thread<Order>;

/** Starts this script in a worker of the browser. */
export function inBrowser<Order>(script: URL | string, options?: WorkerOptions): Spawn<Order> {
  return (onMessage, onError) => {
    const worker = new Worker(script, options);
    worker.addEventListener("message", ({ data }) => onMessage(data as never));
    worker.addEventListener("error", onError);
    return { post: worker.postMessage.bind(worker), end: () => worker.terminate() };
  };
}
