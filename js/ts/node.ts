// The little that the package needs of Node. Asking for it at run time keeps browsers and bundlers from looking for it.

interface Builtins {
  "node:fs/promises": { readFile(file: URL): Promise<Uint8Array<ArrayBuffer>> };
  "node:worker_threads": {
    parentPort: MessagePort;
    Worker: new (file: URL, options: { execArgv: string[] }) => {
      on(event: "message" | "error", listener: (value: never) => void): void;
      postMessage(message: unknown): void;
      terminate(): unknown;
    };
  };
}

/** Nothing in a browser. */
export function builtin<Name extends keyof Builtins>(name: Name): Builtins[Name] | undefined {
  const { process } = globalThis as { process?: { getBuiltinModule?(name: Name): Builtins[Name] } };
  return process?.getBuiltinModule?.(name);
}
