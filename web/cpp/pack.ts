// Puts Clang into a site: `node web/cpp/pack.ts FOLDER`. With COROSCOPE_NO_CLANG set, it says there that it has none.

import { build } from "esbuild";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { type Manifest, SUFFIX } from "../js/clang-files.ts";
import { headers } from "./headers.ts";

const ROOT = join(import.meta.dirname, "../..");
const PACKAGE = join(ROOT, "node_modules/@yowasp/clang");

/** Nothing is linked, and nothing is compiled as C++03 or for another processor. */
const UNUSED = /^(lib|share)\b|__cxx03|^include\/(hlsl|ppc_wrappers|sanitizer|arm_|.*intrin\.h$|altivec|opencl|hvx)/;

const site = process.argv[2];
if (!site) throw new Error("usage: node web/cpp/pack.ts FOLDER");
writeFileSync(join(site, "clang.json"), JSON.stringify(process.env["COROSCOPE_NO_CLANG"] ? null : await pack(site)));

async function pack(into: string): Promise<Manifest> {
  await build({
    entryPoints: [join(ROOT, "web/js/clang-worker.ts")],
    outdir: into,
    bundle: true,
    minify: true,
    format: "esm",
    target: "es2022",
    external: ["node:*"],
    define: { HEADERS: JSON.stringify(headers()) },
    logLevel: "error",
  });
  const version = readFileSync(join(PACKAGE, "package.json"));
  const folder = createHash("sha256").update(version).update(UNUSED.source).digest("hex").slice(0, 12);
  const kept = join(ROOT, "node_modules/.cache/clang", folder);
  if (!existsSync(kept)) compress(kept);
  cpSync(kept, join(into, "clang", folder), { recursive: true });
  const bytes = readdirSync(kept).reduce((sum, name) => sum + statSync(join(kept, name)).size, 0);
  return { folder, bytes };
}

function compress(folder: string): void {
  const unfinished = `${folder}.partial`;
  mkdirSync(unfinished, { recursive: true });
  for (const name of readdirSync(join(PACKAGE, "gen")).filter((it) => !it.endsWith(".js"))) {
    const file = readFileSync(join(PACKAGE, "gen", name));
    writeFileSync(join(unfinished, name + SUFFIX), gzipSync(name.endsWith(".tar") ? trimmed(file) : file));
  }
  renameSync(unfinished, folder);
}

/** An entry of a tar file is a block with its name and size, and then the blocks of its contents. */
function trimmed(tar: Buffer): Buffer {
  const BLOCK = 512;
  const entries = [];
  for (let start = 0; tar[start]; ) {
    const size = parseInt(tar.toString("latin1", start + 124, start + 136), 8);
    const end = start + BLOCK + Math.ceil(size / BLOCK) * BLOCK;
    if (!UNUSED.test(tar.toString("latin1", start, tar.indexOf(0, start)))) entries.push(tar.subarray(start, end));
    start = end;
  }
  return Buffer.concat([...entries, Buffer.alloc(2 * BLOCK)]);
}
