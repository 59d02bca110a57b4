// Reads `include/`, for the build and for the tests.

import type { Tree } from "@yowasp/clang";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

export function headers(folder = join(import.meta.dirname, "include")): Tree {
  const read = (path: string, isFolder: boolean) => (isFolder ? headers(path) : readFileSync(path, "utf8"));
  const entries = readdirSync(folder, { withFileTypes: true });
  return Object.fromEntries(entries.map((entry) => [entry.name, read(join(folder, entry.name), entry.isDirectory())]));
}
