// Serves dist/ for the length of the tests, under a sub-path and nowhere else, and leaves its address in SITE.

import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

const FOLDER = "/courses/compilers/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".css": "text/css",
  ".js": "text/javascript",
  ".svg": "image/svg+xml",
  ".wasm": "application/wasm",
};

export default async function serve(): Promise<() => void> {
  const dist = new URL("../../dist/", import.meta.url);
  const files = new Map(readdirSync(dist).map((name) => [FOLDER + name, name])).set(FOLDER, "index.html");
  const server = createServer((request, response) => {
    const name = files.get(request.url ?? "");
    if (!name) response.writeHead(404).end();
    else response.writeHead(200, { "content-type": TYPES[extname(name)] }).end(readFileSync(new URL(name, dist)));
  });
  await new Promise<void>((listening) => server.listen(0, "127.0.0.1", listening));
  process.env["SITE"] = `http://127.0.0.1:${(server.address() as AddressInfo).port}${FOLDER}`;
  return () => void server.close();
}
