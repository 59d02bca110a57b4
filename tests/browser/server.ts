// A plain static server. As the tests' set-up, it serves dist/ under a sub-path and leaves its address in SITE.

import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname, join } from "node:path";

export const DIST = join(import.meta.dirname, "../../dist");

const PREFIX = "/courses/compilers/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".json": "application/json",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export interface Server {
  /** Ends in a slash. Each server has a port of its own, and so is an origin of its own. */
  address: string;
  /** The paths that were asked for, within the folder. */
  requests: string[];
  close(): void;
}

export async function serve(folder: string, headers: Record<string, string> = {}): Promise<Server> {
  const requests: string[] = [];
  const server = createServer(async (request, response) => {
    const { pathname } = new URL(request.url ?? "", "http://localhost");
    const path = pathname.slice(PREFIX.length).replace(/(^|\/)$/, "$1index.html");
    requests.push(path);
    const body = pathname.startsWith(PREFIX) && (await readFile(join(folder, path)).catch(() => false));
    if (!body) response.writeHead(404).end();
    else response.writeHead(200, { "content-type": TYPES[extname(path)] ?? "text/plain", ...headers }).end(body);
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  const address = `http://127.0.0.1:${(server.address() as AddressInfo).port}${PREFIX}`;
  return { address, requests, close: () => server.close().closeAllConnections() };
}

export default async function setUp(): Promise<() => void> {
  const { address, close } = await serve(DIST);
  process.env["SITE"] = address;
  return close;
}
