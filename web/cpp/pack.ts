// Puts Clang into a site: `node web/cpp/pack.ts FOLDER`. With COROSCOPE_NO_CLANG set, it says there that it has none.

import { runLLVM } from "@yowasp/clang";
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { gzipSync } from "node:zlib";
import { Driver } from "../js/clang-driver.ts";
import { type Manifest, OWN_FILES } from "../js/clang-files.ts";
import { SUFFIX } from "../js/packed.ts";
import { FLAGS, setup, sysroot } from "./sysroot.ts";

const ROOT = join(import.meta.dirname, "../..");
const PACKAGE = join(ROOT, "node_modules/@yowasp/clang");
/** All that the packed files depend on, besides the sysroot. */
const SOURCES = [join(PACKAGE, "package.json"), import.meta.filename, FLAGS, join(ROOT, "web/js/clang-driver.ts")];

/** Nothing is linked or compiled for another processor, and the libraries' headers are the sysroot's. */
const UNUSED = /^(lib|share)\b|^include\/(c\+\+|wasm|hlsl|ppc_wrappers|sanitizer|arm_|altivec|opencl|hvx|hexagon|ve[cl]|la?sx)/;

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
    logLevel: "error",
  });
  const hash = createHash("sha256").update(basename(sysroot()));
  for (const path of SOURCES) hash.update(readFileSync(path));
  const folder = hash.digest("hex").slice(0, 12);
  const kept = join(ROOT, "node_modules/.cache/clang", folder);
  if (!existsSync(kept)) await compress(kept);
  cpSync(kept, join(into, "clang", folder), { recursive: true });
  const bytes = readdirSync(kept).filter((name) => name.endsWith(SUFFIX)).reduce((sum, name) => sum + statSync(join(kept, name)).size, 0);
  return { folder, bytes };
}

async function compress(folder: string): Promise<void> {
  const unfinished = `${folder}.partial`;
  mkdirSync(unfinished, { recursive: true });
  const add = (name: string, contents: string | Uint8Array) => writeFileSync(join(unfinished, name + SUFFIX), gzipSync(contents));
  for (const name of readdirSync(join(PACKAGE, "gen")).filter((it) => !it.endsWith(".js"))) {
    const file = readFileSync(join(PACKAGE, "gen", name));
    add(name, name.endsWith(".tar") ? trimmed(file) : file);
  }
  await runLLVM(undefined, {}, { fetchProgress() {} });
  add(OWN_FILES.setup, JSON.stringify(setup()));
  add(OWN_FILES.common, new Driver(runLLVM, setup()).precompileCommon());
  add(OWN_FILES.library, readFileSync(join(sysroot(), "libc++.ll")));
  cpSync(join(sysroot(), "LICENSES.txt"), join(unfinished, "LICENSES.txt"));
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
