// `node scripts/shrink/pack.ts LEVEL FILE` replaces a file by `FILE.packed`, which is gzipped at that level.
//
// At its level 12, libdeflate makes the compiler's module a twentieth smaller than a server's gzip does.

import { gzip } from "libdeflate";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { SUFFIX } from "../../web/js/packed.ts";

const [level, file] = process.argv.slice(2);
if (!level || !file) throw new Error("usage: node scripts/shrink/pack.ts LEVEL FILE");
writeFileSync(file + SUFFIX, gzip(readFileSync(file), Number(level)));
rmSync(file);
