// Fetches one of the site's two WebAssembly modules, which `scripts/shrink/pack.ts` has packed.
//
// They are most of the first download, and Zstandard makes them an eighth smaller than the best gzip does. A static
// server cannot be relied on to send that encoding, nor a browser to have a decoder for scripts, so the page has its own.

import { decompress } from "fzstd";

export const MODULE_SUFFIX = ".zst";

/** `name` is that of the unpacked file, beside the script. */
export async function fetchModule(name: string): Promise<WebAssembly.Module> {
  const response = await fetch(new URL(name + MODULE_SUFFIX, import.meta.url));
  if (!response.ok) throw new Error(`the server answered ${response.status} for ${name}`);
  const bytes = decompress(new Uint8Array(await response.arrayBuffer()));
  return WebAssembly.compile(bytes as Uint8Array<ArrayBuffer>);
}
