// Files in and out: the file dialog, drops anywhere on the page, and downloads.

import { readText } from "./text.ts";

export class Inbox {
  readonly #listening = new AbortController();
  readonly #dialog = Object.assign(document.createElement("input"), { type: "file", multiple: true });
  readonly #onOpened: (name: string, text: string) => void;
  readonly #onRefused: (reason: string) => void;

  constructor(onOpened: (name: string, text: string) => void, onRefused: (reason: string) => void) {
    this.#onOpened = onOpened;
    this.#onRefused = onRefused;
    this.#dialog.addEventListener("change", () => {
      void this.#open([...(this.#dialog.files ?? [])]);
      this.#dialog.value = "";
    });
    // Ahead of the editor, which would insert the file into the text that it holds.
    for (const type of ["dragover", "dragleave", "drop"] as const) {
      addEventListener(type, (event) => this.#drag(event), { capture: true, signal: this.#listening.signal });
    }
  }

  choose(): void {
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
    if (event.type === "drop") void this.#open([...event.dataTransfer.files]);
  }

  async #open(files: File[]): Promise<void> {
    const refusals = [];
    for (const file of files) {
      const text = await readText(file).catch((error: Error) => error);
      if (this.#listening.signal.aborted) return;
      if (text instanceof Error) refusals.push(`${file.name} was not opened: ${text.message}`);
      else this.#onOpened(file.name, text);
    }
    if (refusals.length > 0) this.#onRefused(refusals.join(" "));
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
