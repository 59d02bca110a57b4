// Reads the sysroot, for the site's build and for the tests. It is built first if need be.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Setup, Texts } from "../js/clang-driver.ts";

const ROOT = join(import.meta.dirname, "../..");

export const FLAGS = join(ROOT, "cli/src/clang-flags.txt");

export function sysroot(): string {
  return execFileSync(join(ROOT, "sysroot/build"), { encoding: "utf8", stdio: ["ignore", "pipe", "inherit"] }).trim();
}

export function setup(): Setup {
  const flags = readFileSync(FLAGS, "utf8").trim().split(/\s+/);
  const config = readFileSync(join(sysroot(), "clang.cfg"), "utf8");
  return { flags, sysroot: { "clang.cfg": config, include: texts(join(sysroot(), "include")) } };
}

function texts(folder: string): Texts {
  const read = (path: string, isFolder: boolean) => (isFolder ? texts(path) : readFileSync(path, "utf8"));
  const entries = readdirSync(folder, { withFileTypes: true });
  return Object.fromEntries(entries.map((entry) => [entry.name, read(join(folder, entry.name), entry.isDirectory())]));
}
