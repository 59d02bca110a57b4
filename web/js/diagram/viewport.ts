// A picture in a scrolling box: zoom, and dragging. Scrolling itself is the browser's.

const [SMALLEST, LARGEST] = [0.05, 3];
/** A picture that would have to be smaller than this to fit is scrolled instead. */
const LEGIBLE = 0.72;

export class Viewport {
  readonly #box: HTMLElement;
  #svg: SVGSVGElement | undefined;
  #scale = 1;
  #isZoomed = false;
  /** Whether the pointer has moved since it was pressed, so that its release is no click. */
  wasDragged = false;

  constructor(box: HTMLElement) {
    this.#box = box;
    box.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    box.addEventListener("pointerdown", () => (this.wasDragged = false));
    box.addEventListener("pointermove", ({ buttons, pointerType, movementX, movementY }) => {
      if (buttons !== 1 || pointerType !== "mouse") return;
      this.wasDragged ||= Math.hypot(movementX, movementY) > 2;
      box.scrollBy(-movementX, -movementY);
    });
  }

  /** Another picture of the same thing keeps the place, and the reader's own zoom. */
  show(svg: SVGSVGElement, isSame: boolean): void {
    const { scrollLeft, scrollTop } = this.#box;
    const keeps = isSame && this.#svg;
    this.#box.replaceChildren((this.#svg = svg));
    const { width, height } = svg.viewBox.baseVal;
    const roomy = Math.max(1, Math.min(1.3, (this.#box.clientHeight - 48) / height));
    const natural = Math.max(LEGIBLE, Math.min(roomy, (this.#box.clientWidth - 12) / width));
    this.#resize(keeps && this.#isZoomed ? this.#scale : natural);
    this.#isZoomed &&= isSame;
    this.#box.scrollTo(keeps ? scrollLeft : 0, keeps ? scrollTop : 0);
    if (!keeps) this.reveal(svg.querySelector(".node"));
  }

  /** About a point of the box, or else its middle. */
  zoom(factor: number, x = this.#box.clientWidth / 2, y = this.#box.clientHeight / 2): void {
    const [{ scrollLeft, scrollTop }, before] = [this.#box, this.#scale];
    this.#resize(before * factor);
    this.#isZoomed = true;
    const grown = this.#scale / before;
    this.#box.scrollTo((scrollLeft + x) * grown - x, (scrollTop + y) * grown - y);
  }

  fit(): void {
    if (!this.#svg) return;
    this.#isZoomed = true;
    const { width, height } = this.#svg.viewBox.baseVal;
    this.#resize(Math.min(1.5, (this.#box.offsetWidth - 2) / width, (this.#box.offsetHeight - 38) / height));
  }

  /** Brings these into sight: all if they fit, and else the first. */
  reveal(first: Element | null | undefined, ...others: Element[]): void {
    if (!first) return;
    const [outer, boxes] = [this.#box.getBoundingClientRect(), [first, ...others].map((it) => it.getBoundingClientRect())];
    const shift = (start: "left" | "top", end: "right" | "bottom") => {
      let [from, to] = [Math.min(...boxes.map((it) => it[start])), Math.max(...boxes.map((it) => it[end]))];
      if (to - from > outer[end] - outer[start]) [from, to] = [boxes[0]![start], boxes[0]![end]];
      return from >= outer[start] && to <= outer[end] ? 0 : (from + to - outer[start] - outer[end]) / 2;
    };
    this.#box.scrollBy(shift("left", "right"), shift("top", "bottom"));
  }

  #wheel(event: WheelEvent): void {
    if (!event.ctrlKey && !event.metaKey) return;
    event.preventDefault();
    const { left, top } = this.#box.getBoundingClientRect();
    this.zoom(1.01 ** -Math.max(-20, Math.min(20, event.deltaY)), event.clientX - left, event.clientY - top);
  }

  #resize(scale: number): void {
    this.#scale = Math.max(SMALLEST, Math.min(LARGEST, scale));
    const { width = 0, height = 0 } = this.#svg?.viewBox.baseVal ?? {};
    this.#svg?.setAttribute("width", `${width * this.#scale}`);
    this.#svg?.setAttribute("height", `${height * this.#scale}`);
  }
}
