// `<coro-scope>`, for other people's pages: the whole of embed.js. docs/embedding.md lists its attributes.
//
// The example lives in a frame of our own site, so the two pages share no styles, scripts or keys, and need no CORS.

import type { Example, FrameMessage } from "./embedded.ts";
import { readText } from "./text.ts";

const site = new URL(".", (document.currentScript as HTMLScriptElement).src);

const STYLE = `
  :host { display: block; margin: 1em 0; }
  :host([hidden]) { display: none; }
  iframe { display: block; width: 100%; height: 32em; border: 0; }
  @media screen { div { height: 32em; overflow: auto; } }
  div { white-space: pre-wrap; }
`;

const nearSight = new IntersectionObserver(
  (entries) => {
    for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
      nearSight.unobserve(target);
      void (target as CoroScope).load();
    }
  },
  { rootMargin: "200px" },
);

class CoroScope extends HTMLElement {
  /** Holds the example's room, and shows its text, until it is loaded. */
  readonly #placeholder = document.createElement("div");
  readonly #frame = document.createElement("iframe");
  #example: Example | undefined;

  constructor() {
    super();
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(STYLE);
    const shadow = this.attachShadow({ mode: "open" });
    shadow.adoptedStyleSheets = [sheet];
    this.#placeholder.append(document.createElement("slot"));
    shadow.append(this.#placeholder);
  }

  connectedCallback(): void {
    addEventListener("message", this.#hear);
    if (!this.#example) void parsed.then(() => nearSight.observe(this));
  }

  disconnectedCallback(): void {
    removeEventListener("message", this.#hear);
    nearSight.unobserve(this);
  }

  async load(): Promise<void> {
    const src = this.getAttribute("src");
    const others = this.getAttribute("files")?.match(/\S+/g) ?? [];
    try {
      const [text, ...texts] = await Promise.all([src === null ? this.#ownText() : fetchText(src), ...others.map(fetchText)]);
      this.#example = this.#describe(text, src);
      if (others.length > 0) {
        const [path, ...paths] = relativePaths([src ?? "main.cpp", ...others]);
        Object.assign(this.#example, { path, others: paths.map((other, index) => [other, texts[index]]) });
      }
    } catch (error) {
      const textContent = (error as Error).message;
      this.#placeholder.replaceWith(Object.assign(document.createElement("p"), { textContent }));
      return;
    }
    Object.assign(this.#frame, { title: this.title || "Live example", src: new URL("#/embed", site).href });
    this.#placeholder.replaceWith(this.#frame);
  }

  /** Markdown makes a fenced block into `<pre><code>`, to which a book may add buttons. */
  #ownText(): string {
    const lines = ((this.querySelector("pre code") ?? this).textContent ?? "").trimEnd().split("\n");
    const written = lines.slice(lines.findIndex((line) => line.trim()));
    const indents = written.filter((line) => line.trim()).map((line) => line.search(/\S/));
    const indent = indents.reduce((least, next) => Math.min(least, next), Infinity);
    return written.map((line) => `${line.slice(indent)}\n`).join("");
  }

  #describe(text: string, src: string | null): Example {
    const attributes = Array.from(this.attributes, ({ name, value }) => [name, value]);
    return { text, file: src && new URL(src, document.baseURI).pathname, attributes: Object.fromEntries(attributes) };
  }

  readonly #hear = ({ source, origin, data }: MessageEvent<FrameMessage>) => {
    if (!source || source !== this.#frame.contentWindow || origin !== site.origin) return;
    if (data.kind === "ready") this.#frame.contentWindow.postMessage(this.#example, site.origin);
    if (data.kind === "height") this.#frame.style.height = `${data.pixels}px`;
  };
}

/** An element's text is there only once the parser has passed it. */
const parsed = new Promise<unknown>((done) => {
  if (document.readyState === "loading") document.addEventListener("DOMContentLoaded", done);
  else done(undefined);
});

async function fetchText(address: string): Promise<string> {
  try {
    const response = await fetch(address);
    if (!response.ok) throw new Error(`the server answered ${response.status}.`);
    return await readText(await response.blob());
  } catch (cause) {
    throw new Error(`coroscope could not open ${address}: ${(cause as Error).message}`, { cause });
  }
}

/** The files' paths from the innermost folder that holds them all. */
function relativePaths(addresses: string[]): string[] {
  const paths = addresses.map((address) => new URL(address, document.baseURI).pathname.split("/").map(decodeURIComponent));
  const differs = (depth: number) => paths.some((parts) => parts.length === depth + 1 || parts[depth] !== paths[0]![depth]);
  const shared = paths[0]!.findIndex((_, depth) => differs(depth));
  return paths.map((parts) => parts.slice(shared).join("/"));
}

if (!customElements.get("coro-scope")) customElements.define("coro-scope", CoroScope);
