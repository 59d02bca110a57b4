// All that the page calls in JavaScript. `src/ui/glue.rs` declares the same.

export { Compiler } from "./compiler.ts";
export { Editor } from "./editor.ts";
export { missingFeatures, Runner } from "./runner.ts";
export { highlightCoro, tokenize } from "./tokens.ts";

/** Scrolls `container`, and nothing around it, until the first element that matches is in sight. */
export function reveal(container: HTMLElement, selector: string): void {
  const inner = container.querySelector(selector)?.getBoundingClientRect();
  if (!inner) return;
  const outer = container.getBoundingClientRect();
  if (inner.top < outer.top || inner.bottom > outer.bottom) {
    container.scrollTop += inner.top - outer.top - outer.height / 3;
  }
  if (inner.width < outer.width && (inner.left < outer.left || inner.right > outer.right)) {
    container.scrollLeft += inner.left - outer.left - (outer.width - inner.width) / 2;
  }
}
