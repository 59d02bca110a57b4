// What the course's page needs of the browser: files, listings, and the focus.

import { paint } from "./paint.ts";
import { readText } from "./text.ts";
import { type Syntax, SYNTAXES } from "./tokens.ts";

const LESSON_BYTES = 2 ** 20;
const PATIENCE_MILLISECONDS = 30_000;

interface TextFile {
  name: string;
  text: string;
}

/** Gets the JSON of a Rust `Result`, whose error is a sentence. */
type Done = (json: string) => void;

function settle(result: Promise<unknown>, done: Done): void {
  void result.then((Ok) => ({ Ok }), (error: Error) => ({ Err: error.message })).then((it) => done(JSON.stringify(it)));
}

async function named(name: string, read: () => Promise<string>): Promise<TextFile> {
  try {
    return { name, text: await read() };
  } catch (error) {
    throw new Error(`${name} cannot be read: ${(error as Error).message}`, { cause: error });
  }
}

/** Reads no further than a lesson may be long. */
async function get(url: URL, options: RequestInit = {}): Promise<string> {
  if (!/^https?:$/.test(url.protocol)) throw new Error("an address must begin with https or http.");
  const response = await fetch(url, { ...options, signal: AbortSignal.timeout(PATIENCE_MILLISECONDS) }).catch(() => {
    throw new Error("its server does not answer, or does not let other sites read it. Download it, and open the file.");
  });
  if (!response.ok) throw new Error(`its server answered with status ${response.status}.`);
  const [reader, chunks] = [response.body?.getReader(), [] as BlobPart[]];
  for (let size = 0, chunk; (chunk = (await reader?.read())?.value); chunks.push(chunk)) {
    if ((size += chunk.length) <= LESSON_BYTES) continue;
    await reader?.cancel();
    throw new Error("it is larger than 1 MiB.");
  }
  return readText(new Blob(chunks));
}

/** The lessons that `scripts/lessons.ts` put into the site. */
export function fetchCourse(done: Done): void {
  const file = (name: string, path: string) => named(name, () => get(new URL(`lessons/${path}`, import.meta.url)));
  const lessons = ({ text }: TextFile) => (JSON.parse(text) as string[]).map((name, index) => file(name, `${index}.md`));
  settle(file("Their index", "index.json").then((index) => Promise.all(lessons(index))), done);
}

/** The address may be relative to the site, and may be percent-encoded as a whole. */
export function fetchLesson(address: string, done: Done): void {
  const read = async () => {
    const url = new URL(/^[^/]*%2f/i.test(address) ? decodeURIComponent(address) : address, document.baseURI);
    address = url.href;
    return get(url, { cache: "no-cache", referrerPolicy: "no-referrer" });
  };
  settle(named(address, read).then(({ text }) => ({ name: address, text })), done);
}

/** `done` is not called if the dialog is cancelled. */
export function chooseFile(accept: string, done: Done): void {
  const dialog = Object.assign(document.createElement("input"), { type: "file", accept });
  dialog.addEventListener("change", () => {
    const file = dialog.files?.[0];
    if (file) settle(named(file.name, () => readText(file)), done);
  });
  dialog.click();
}

/** Fills an element with coloured lines. A language that we do not know stays plain. */
export function paintCode(element: HTMLElement, text: string, language: string): void {
  const row = (line: string) => {
    const painted = document.createElement("span");
    painted.className = "line";
    painted.append(Object.hasOwn(SYNTAXES, language) ? paint(line, language as Syntax) : line);
    return painted;
  };
  element.replaceChildren();
  for (const line of text.replace(/\n$/, "").split("\n")) element.append(row(line));
}

/** Finishes rendered Markdown: colours its listings, and sends links to other sites to another tab. */
export function dress(prose: HTMLElement): void {
  for (const code of prose.querySelectorAll<HTMLElement>("pre > code:not(:has(.line))")) {
    paintCode(code, code.textContent, code.className.replace("language-", ""));
  }
  for (const link of prose.querySelectorAll('a[href^="http"]')) Object.assign(link, { target: "_blank", rel: "noreferrer" });
  for (const table of prose.querySelectorAll("table")) table.tabIndex = 0;
}

export function beginAtHeading(page: HTMLElement): void {
  scrollTo(0, 0);
  page.querySelector("h1")?.focus({ preventScroll: true });
}

// Noted as it happens: by the time that the text is covered, the browser may have taken the focus from it.
let leftAt: EventTarget | null = null;
const notePlace = (event: Event) => (leftAt = event.target);

/** Where the workbench covers the text, takes the focus there and back again. Tells whether it lies over the text. */
export function cover(page: HTMLElement, isCovered: boolean): boolean {
  page.querySelector(".reading")?.addEventListener("focusin", notePlace);
  const way = page.querySelector<HTMLElement>(".return");
  if (way && getComputedStyle(way).display === "none") return false;
  if (isCovered) way?.focus();
  else if (leftAt instanceof HTMLElement) leftAt.focus({ preventScroll: true });
  return true;
}
