// `node scripts/shrink/pack.ts LEVEL FILE` replaces a module by `FILE.zst`, packed by Zstandard at that level.

import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { constants, zstdCompressSync } from "node:zlib";
import { MODULE_SUFFIX } from "../../web/js/module.ts";

const [level, file] = process.argv.slice(2);
if (!level || !file) throw new Error("usage: node scripts/shrink/pack.ts LEVEL FILE");
const module = readFileSync(file);
// With the size in its header, the page unpacks it straight into one buffer.
const options = { params: { [constants.ZSTD_c_compressionLevel]: Number(level) }, pledgedSrcSize: module.length };
writeFileSync(file + MODULE_SUFFIX, zstdCompressSync(module, options));
rmSync(file);
