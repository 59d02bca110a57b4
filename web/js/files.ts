// Files in and out: the file dialog, drops anywhere on the page, and downloads.

import { type Entry, gather, isCpp, ofDialog, ofDrop, type Project } from "./folders.ts";
import { readText } from "./text.ts";

const OTHER_LANGUAGE = /\.(coro|ll|mlir)$/i;

export class Inbox {
  readonly #listening = new AbortController();
  readonly #dialog = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  readonly #onOpened: (name: string, text: string) => void;
  readonly #onDone: (json: string) => void;

  /**
   * `onOpened` gets each file that is a program by itself. `onDone` then gets, as JSON, the name of the folder if
   * there was just one, the C++ files, and sentences about what was not opened.
   */
  constructor(onOpened: (name: string, text: string) => void, onDone: (json: string) => void) {
    this.#onOpened = onOpened;
    this.#onDone = onDone;
    this.#dialog.addEventListener("change", () => {
      void this.#open(ofDialog([...(this.#dialog.files ?? [])]));
      this.#dialog.value = "";
    });
    // Ahead of the editor, which would insert the file into the text that it holds.
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => this.#drag(event), { capture: true, signal: this.#listening.signal });
    }
  }

  choose(isFolder: boolean): void {
    this.#dialog.webkitdirectory = isFolder;
    this.#dialog.click();
  }

  destroy(): void {
    this.#listening.abort();
  }

  #drag(event: DragEvent): void {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    event.stopPropagation();
    document.body.classList.toggle("dropping", event.type === "dragover");
    if (event.type === "drop") void this.#open(ofDrop(event.dataTransfer));
  }

  /** A folder or a C++ file makes the entries one project, except for files in our other languages. */
  async #open(entries: Entry[]): Promise<void> {
    const [first] = entries;
    const folder = first && entries.length === 1 && "list" in first ? first : undefined;
    const isProject = entries.some((entry) => "list" in entry || isCpp(entry.name));
    const isAlone = (entry: Entry) => !isProject || OTHER_LANGUAGE.test(entry.name);
    const sentences = [];
    for (const entry of entries) {
      if ("list" in entry || !isAlone(entry)) continue;
      const text = await entry.read().then(readText).catch((error: Error) => error);
      if (this.#listening.signal.aborted) return;
      if (text instanceof Error) sentences.push(`${entry.name} was not opened: ${text.message}`);
      else this.#onOpened(entry.name, text);
    }

    let files: Project["files"] = [];
    const rest = entries.filter((entry) => "list" in entry || !isAlone(entry));
    try {
      const project = await gather(folder ? await folder.list() : rest);
      files = project.files;
      sentences.push(rest.length > 0 && files.length === 0 ? "No C++ was found." : "", project.leftOut);
    } catch (error) {
      sentences.push(`${folder?.name ?? "The project"} was not opened: ${(error as Error).message}`);
    }
    if (this.#listening.signal.aborted) return;
    this.#onDone(JSON.stringify([folder?.name ?? null, files, sentences.filter(Boolean).join(" ")]));
  }
}

export function download(name: string, bytes: Uint8Array): void {
  // A copy, as `bytes` is a view of the page's whole memory.
  const href = URL.createObjectURL(new Blob([bytes.slice()], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** A browser may refuse, and gives a plain HTTP site no clipboard. `onCopied` is then not called. */
export function copy(text: string, onCopied: () => void): void {
  navigator.clipboard?.writeText(text).then(onCopied, () => {});
}
