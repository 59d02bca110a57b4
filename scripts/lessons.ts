// `node scripts/lessons.ts SITE` copies a course into SITE/lessons/, with an index of its files in their order.
// The course is the folder in COROSCOPE_LESSONS, or else our own.

import { copyFileSync, mkdirSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";

const from = process.env["COROSCOPE_LESSONS"] ?? join(import.meta.dirname, "../assets/lessons");
const to = join(process.argv[2]!, "lessons");

const isLesson = (name: string) => /^[^.].*\.md$/i.test(name) && statSync(join(from, name)).isFile();
const names = readdirSync(from).filter(isLesson).toSorted();
if (names.length === 0) {
  console.error(`error: ${from} holds no lesson: no file ends in .md`);
  process.exit(1);
}

// Numbered, so that no character of a teacher's file name has to survive an address or a cache.
mkdirSync(to, { recursive: true });
names.forEach((name, index) => copyFileSync(join(from, name), join(to, `${index}.md`)));
writeFileSync(join(to, "index.json"), JSON.stringify(names));
