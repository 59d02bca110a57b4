// All that the page calls in JavaScript. `src/ui/glue.rs` declares the same.

import "./focus.ts";
import "./tooltip.ts";

export { Clang } from "./clang.ts";
export { Compiler } from "./compiler.ts";
export { Drawing } from "./drawing.ts";
export * from "./course.ts";
export { Editor } from "./editor.ts";
export { meetHost } from "./embedded.ts";
export { copy, download, Inbox } from "./files.ts";
export { look, setLook } from "./look.ts";
export { stayOffline } from "./offline.ts";
export { batchesNear, highlightCoro, learnTerms, markAttribute, paint, paintMentions, pickValues } from "./paint.ts";
export { missingFeatures, Runner } from "./runner.ts";

/** Each build of the site has a folder of its own. */
export const buildName = (): string => import.meta.url;

/** A time in the reader's own manner. */
export const when = (time: number): string => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });

/** Scrolls `container`, and nothing around it, until the first element that matches is in sight, with its margin below. */
export function reveal(container: HTMLElement, selector: string): void {
  const element = container.querySelector(selector);
  if (!element) return;
  const [inner, outer] = [element.getBoundingClientRect(), container.getBoundingClientRect()];
  const margin = parseFloat(getComputedStyle(element).scrollMarginBottom);
  if (inner.top < outer.top || inner.bottom + margin > outer.bottom) {
    container.scrollTop += inner.top - outer.top - outer.height / 3;
  }
  if (inner.width < outer.width && (inner.left < outer.left || inner.right > outer.right)) {
    container.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}
