// Finds the C++ among the files and folders that were chosen or dropped, and says what it passes over.
//
// Names decide, so that nothing else is read, and a folder that is passed over is not even listed.

import { readText } from "./text.ts";

/** A file or a folder, as the browser lets us reach it. */
export type Entry = { name: string; read(): Promise<File> } | { name: string; list(): Promise<Entry[]> };

export interface Project {
  /** In the order of their paths. */
  files: [path: string, text: string][];
  /** In sentences. */
  leftOut: string;
}

/** `src/files/mod.rs` has the same limit. */
const MOST_FILES = 500;
/** About what a browser will store for a site. */
const MOST_MEBIBYTES = 4;
/** How many files and folders are looked at, in case a whole disk is dropped. */
const MOST_ENTRIES = 20_000;
const NAMES_A_REASON = 4;

const CPP = /\.(cpp|cc|cxx|h|hh|hpp|hxx|h\+\+|inl|ipp|tpp|tcc|inc|def)$/i;
/** The standard's headers have no extension, and some libraries follow that. */
const BARE_HEADER = /(^|\/)include\/(.*\/)?[a-z_][a-z\d_]*$/;
const BUILT = /^(_?build([-_.].*)?|cmake-build-.*|bazel-.*|CMakeFiles|node_modules|out)$/i;

export const isCpp = (path: string): boolean => CPP.test(path) || BARE_HEADER.test(path);

/** The paths start with the entries' names. An error's message ends a sentence. */
export async function gather(entries: Entry[]): Promise<Project> {
  const found: [string, File][] = [];
  const passed = new Map<string, string[]>();
  const pass = (path: string, reason: string) => passed.get(reason)?.push(path) ?? passed.set(reason, [path]);

  // The list grows as it is walked.
  const pending = entries.map((entry) => ({ path: entry.name, entry }));
  for (const { path, entry } of pending) {
    if (pending.length > MOST_ENTRIES) throw new Error(`there are more than ${MOST_ENTRIES} files and folders in it.`);
    const isFolder = "list" in entry;
    try {
      if (entry.name.startsWith(".")) pass(isFolder ? `${path}/` : path, "hidden");
      else if (isFolder && BUILT.test(entry.name)) pass(`${path}/`, "build output");
      else if (isFolder) for (const child of await entry.list()) pending.push({ path: `${path}/${child.name}`, entry: child });
      else if (isCpp(path)) found.push([path, await entry.read()]);
      else pass(path, "not C++");
    } catch {
      pass(path, "cannot be read");
    }
  }

  const mebibytes = found.reduce((sum, [, file]) => sum + file.size, 0) / 2 ** 20;
  if (found.length > MOST_FILES || (found.length > 1 && mebibytes > MOST_MEBIBYTES)) {
    const has = found.length > MOST_FILES ? `${found.length} C++ files` : `${mebibytes.toFixed(1)} MiB of C++`;
    const takes = `a document takes at most ${MOST_FILES} files and ${MOST_MEBIBYTES} MiB`;
    throw new Error(`it has ${has}, and ${takes}. Open one source with just the headers that it needs.`);
  }
  const files: Project["files"] = [];
  for (const [path, file] of found.toSorted(([a], [b]) => (a < b ? -1 : 1))) {
    await readText(file).then(
      (text) => files.push([path, text]),
      (error: Error) => pass(path, error.message.split(".")[0]!),
    );
  }
  const groups = Array.from(passed, ([reason, paths]) => `${someOf(paths.toSorted())} (${reason})`);
  return { files, leftOut: groups.length > 0 ? `Left out: ${groups.toSorted().join("; ")}.` : "" };
}

function someOf(paths: string[]): string {
  const more = paths.length - NAMES_A_REASON;
  return paths.slice(0, NAMES_A_REASON).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

export const ofFile = (file: File): Entry => ({ name: file.name, read: async () => file });

/** A dialog gives the files of a folder as one list, each with its path. */
export function ofDialog(files: File[], depth = 0): Entry[] {
  const partsOf = (file: File) => (file.webkitRelativePath || file.name).split("/");
  const [entries, folders] = [[] as Entry[], new Map<string, File[]>()];
  for (const file of files) {
    const [name, ...rest] = partsOf(file).slice(depth);
    if (rest.length === 0) entries.push(ofFile(file));
    else if (!folders.get(name!)?.push(file)) folders.set(name!, [file]);
  }
  return [...entries, ...Array.from(folders, ([name, within]) => ({ name, list: async () => ofDialog(within, depth + 1) }))];
}

/** To be called during the drop, since the browser empties `transfer` afterwards. */
export function ofDrop(transfer: DataTransfer): Entry[] {
  return Array.from(transfer.items).flatMap((item) => {
    const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
    return entry?.isDirectory ? [ofSystem(entry)] : file ? [ofFile(file)] : [];
  });
}

function ofSystem(entry: FileSystemEntry): Entry {
  const { name } = entry;
  if (entry.isFile) return { name, read: () => new Promise((done, fail) => (entry as FileSystemFileEntry).file(done, fail)) };
  const list = async () => {
    const [reader, children] = [(entry as FileSystemDirectoryEntry).createReader(), [] as Entry[]];
    // A reader gives its entries in batches, and an empty one at the end.
    for (;;) {
      const batch = await new Promise<FileSystemEntry[]>((done, fail) => reader.readEntries(done, fail));
      if (batch.length === 0) return children;
      children.push(...batch.map(ofSystem));
    }
  };
  return { name, list };
}
