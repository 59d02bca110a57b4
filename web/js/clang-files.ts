// Fetches Clang's files, which `web/cpp/pack.ts` has packed.

import { SUFFIX, unpack } from "./packed.ts";

/** `clang.json`, which is `null` in a site without Clang. */
export interface Manifest {
  /** Under `clang/`. Its name changes whenever its files do. */
  folder: string;
  bytes: number;
}

/** The browser's own cache may refuse files of this size, and is of no use offline. */
export const CACHE = "coroscope.clang";

/** What lies beside the package's files: the sysroot's headers, those that are precompiled, and its IR. */
export const OWN_FILES = { setup: "setup.json", common: "common.pch", library: "libcxx.ll" };

/** A `fetch` for the package, which asks for each file by its own name. */
export function fetchFrom(folder: string, onBytes: (count: number) => void): (url: URL) => Promise<Response> {
  const download = fetch.bind(globalThis);
  const opened = openCache(folder).catch(() => undefined);
  return async ({ pathname }) => {
    const [name, cache] = [pathname.split("/").at(-1)!, await opened];
    const url = folder + name + SUFFIX;
    const kept = await cache?.match(url);
    const response = kept ?? (await download(url));
    if (!response.ok || !response.body) throw new Error(`the site answered ${response.status} for ${name}`);

    const chunks: BlobPart[] = [];
    const counter = new TransformStream({
      transform(chunk: Uint8Array<ArrayBuffer>, next) {
        if (!kept) chunks.push(chunk);
        onBytes(chunk.length);
        next.enqueue(chunk);
      },
    });
    try {
      const whole = await unpack(response.body.pipeThrough(counter));
      // Only now is it known to be whole. A full disk just means another download next time.
      if (!kept) await cache?.put(url, new Response(new Blob(chunks))).catch(() => {});
      return new Response(whole, { headers: { "content-type": "application/wasm" } });
    } catch {
      await cache?.delete(url);
      throw new Error(`${name} arrived cut short or damaged`);
    }
  };
}

/** Drops the files of other versions. */
async function openCache(folder: string): Promise<Cache> {
  const cache = await caches.open(CACHE);
  const site = new URL("..", folder).href;
  const stale = (await cache.keys()).filter(({ url }) => url.startsWith(site) && !url.startsWith(folder));
  await Promise.all(stale.map((request) => cache.delete(request)));
  return cache;
}
