// Joins the two halves that `scripts/split.ts` makes of a module. For use in a worker, which may wait for a download.
//
// Each function of the second half is at first a placeholder, imported under its index in a table of the first half.
// Instantiating the second half writes the real functions over them.

/** Runs wasm-bindgen's `start`, which has no way to be given further imports, and so is lent them here. */
export async function startSplit(start: () => Promise<unknown>, restAddress: string): Promise<void> {
  const { instantiate } = WebAssembly;
  const lending = async (bytes: BufferSource, own: WebAssembly.Imports) => {
    const placeholders = everywhere((index) => (...args: unknown[]) => {
      return loadRest(first.instance.exports, restAddress, Number(index))(...args);
    });
    const first = await instantiate(bytes, everywhere((module) => own[module] ?? placeholders));
    return first;
  };
  Object.assign(WebAssembly, { instantiate: lending });
  await start().finally(() => Object.assign(WebAssembly, { instantiate }));
}

/** An object that has every property. */
function everywhere<T>(get: (name: string) => T): Record<string, T> {
  return new Proxy({}, { get: (_, name) => get(String(name)) });
}

/** Gives the function that took the place of this placeholder. */
function loadRest(first: WebAssembly.Exports, address: string, index: number): (...args: unknown[]) => unknown {
  // A WebAssembly call is under way, and cannot be suspended.
  const request = new XMLHttpRequest();
  request.open("GET", address, false);
  request.responseType = "arraybuffer";
  request.send();
  if (request.status !== 200) throw new Error(`${address} could not be loaded (status ${request.status})`);

  const tables = Object.values(first).filter((it) => it instanceof WebAssembly.Table && index < it.length);
  const entries = () => tables.map((table) => (table as WebAssembly.Table).get(index));
  const before = entries();
  void new WebAssembly.Instance(new WebAssembly.Module(request.response), everywhere(() => first));
  return entries().find((entry, table) => entry !== before[table]);
}
