// A line of code as coloured elements, for listings and graphs alike. A word that has a meaning carries it.

import { type Syntax, SYNTAXES, tokenAt } from "./tokens.ts";

const meanings = new Map<string, string>();

export const meaningOf = (word: string) => meanings.get(word);

/** `json` maps words to their meanings. */
export function learnTerms(json: string): void {
  for (const [word, meaning] of Object.entries<string>(JSON.parse(json))) meanings.set(word, meaning);
}

/** Fills `parent` with what `make` makes. With a `tint`, the first local takes that class. */
export function paintInto(parent: Element, make: () => Element, line: string, syntax: Syntax, tint?: string): void {
  let plain = "";
  for (let start = 0; start < line.length; ) {
    const [kind, end] = tokenAt(SYNTAXES[syntax], line, start);
    const text = line.slice(start, end);
    const meaning = syntax === "llvm" || syntax === "mlir" ? meanings.get(text) : undefined;
    start = end;
    if (!kind && !meaning) {
      plain += text;
      continue;
    }
    const token = make();
    token.textContent = text;
    token.setAttribute("class", kind === "local" && tint ? `t-local held ${tint}` : `t-${kind}`);
    if (kind === "local") tint = undefined;
    if (meaning) token.setAttribute("data-meaning", meaning);
    if (plain) parent.append(plain);
    parent.append(token);
    plain = "";
  }
  if (plain) parent.append(plain);
}

const span = () => document.createElement("span");

export function paint(line: string, syntax: Syntax, tint?: string): HTMLElement {
  const painted = span();
  paintInto(painted, span, line, syntax, tint);
  return painted;
}

/** Lets the word that starts at `column` be picked. A click on it finds its `offset`. */
export function markAttribute(painted: HTMLElement, column: number, offset: number, isPicked: boolean): void {
  const texts = document.createTreeWalker(painted, NodeFilter.SHOW_TEXT);
  for (let start = 0; texts.nextNode(); ) {
    const text = texts.currentNode as Text;
    if (column >= start + text.length) {
      start += text.length;
      continue;
    }
    const word = text.splitText(column - start);
    word.splitText(/^[\w.]*/.exec(word.data)![0].length);
    const token = Object.assign(span(), { className: isPicked ? "attribute chosen" : "attribute" });
    token.dataset["attribute"] = String(offset);
    word.replaceWith(token);
    token.append(word);
    return;
  }
}

/** A row of the Code view. `json` lists its variables. */
export function paintMentions(line: string, json: string): HTMLElement {
  const listed: [column: number, name: string, tint: string | null][] = JSON.parse(json);
  const mentions = new Map(listed.map(([column, name, tint]) => [column, { name, tint }]));
  const painted = span();
  for (let start = 0; start < line.length; ) {
    const [kind, end] = tokenAt(SYNTAXES.lowered, line, start);
    const [textContent, mention] = [line.slice(start, end), mentions.get(start)];
    const className = mention ? `t-local${mention.tint ? ` held ${mention.tint}` : ""}` : `t-${kind}`;
    const token = mention || kind ? Object.assign(span(), { className, textContent }) : undefined;
    if (mention) token?.setAttribute("data-name", mention.name);
    painted.append(token ?? textContent);
    // A browser would break a long row in the middle of an arrow or of a name.
    if (kind === "arrow" || (textContent === "(" && line[end] !== ")")) painted.append(document.createElement("wbr"));
    start = end;
  }
  painted.normalize();
  return painted;
}

/** Outlines the values of these names, and no others. */
export function pickValues(container: Element, names: string[]): void {
  for (const token of container.querySelectorAll(names.length > 0 ? ".t-local" : ".picked")) {
    token.classList.toggle("picked", names.includes(token.getAttribute("data-name") ?? token.textContent));
  }
}

/** The numbers of the batches of rows that are not drawn yet, and are in sight or nearly so. */
export function batchesNear(listing: HTMLElement): Uint32Array {
  const waiting = [...listing.querySelectorAll<HTMLElement>("[data-batch]")];
  if (waiting.length === 0) return new Uint32Array();
  const { top, bottom } = listing.getBoundingClientRect();
  const margin = listing.scrollTop > 0 ? 400 : 0;
  const near = waiting.filter((batch) => {
    const box = batch.getBoundingClientRect();
    return box.bottom > top - margin && box.top < bottom + margin;
  });
  return Uint32Array.from(near, (batch) => Number(batch.dataset["batch"]));
}

/** Colours the Coro listings in rendered Markdown. */
export function highlightCoro(container: HTMLElement): void {
  for (const code of container.querySelectorAll("code.language-coro")) code.replaceChildren(paint(code.textContent, "coro"));
}
