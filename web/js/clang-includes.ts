// Which of the library's headers a program begins with, since those can be precompiled.

/** A program's files by their paths. The first is compiled, and the rest are there to be included. */
export type Files = [path: string, text: string][];

const BLANK = /\s+|\/\/.*[^\\\n]$|\/\/$|\/\*[^]*?\*\//;
const GUARD = /#\s*pragma\s+once|#\s*ifndef\s+(?<guard>[A-Z]\w*)\s*#\s*define\s+\k<guard>[ \t]*$/;
const INCLUDE = /#\s*include\s*[<"](?<name>[\w./+-]+)[>"]/;
const PIECE = new RegExp([BLANK, GUARD, INCLUDE].map((it) => it.source).join("|"), "gmy");

/**
 * The library's headers that come before anything else that could change their meaning, in the source and in the
 * program's own headers that it begins with. `<cassert>` is left out, as it is meant to be read again.
 */
export function leadingIncludes(files: Files): string[] {
  const [found, visited] = [new Set<string>(), new Set<string>()];
  const visit = ([path, text]: Files[number]): void => {
    visited.add(path);
    for (const { groups } of text.matchAll(PIECE)) {
      const name = groups?.["name"]?.replace(/^(\.+\/)+/, "");
      if (!name) continue;
      const own = files.find(([other]) => `/${other}`.endsWith(`/${name}`));
      if (own && !visited.has(own[0])) visit(own);
      if (!own && !name.includes("assert")) found.add(name);
    }
  };
  files.slice(0, 1).forEach(visit);
  return [...found];
}
