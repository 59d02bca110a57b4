// A graph as SVG: what stands in each box, and once they are laid out, the picture.

import type { Layout, Point, Problem, Size } from "../layout-worker.ts";
import { paintInto } from "../paint.ts";
import type { Graph, Node } from "./data.ts";

/** `graph.css` sets a font of this size, whose letters are no wider than this. */
const [LETTER, LINE, PAD] = [6.65, 15, 8];
/** What a box holds at most: letters in a line, instructions, and members of a set. */
const [COLUMNS, SET_COLUMNS, INSTRUCTIONS, MEMBERS] = [48, 30, 12, 24];
const KINDS = ["plain", "suspend", "resume", "destroy", "unwind", "walked"];

export function element<K extends keyof SVGElementTagNameMap>(
  tag: K,
  attributes: Record<string, string | number> = {},
  ...children: (Element | string)[]
): SVGElementTagNameMap[K] {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, `${value}`);
  made.append(...children);
  return made;
}

export interface Box extends Size {
  /** The title first. */
  lines: SVGTextElement[];
}

const clipped = (text: string) => (text.length > COLUMNS ? `${text.slice(0, COLUMNS - 1)}…` : text);

function instruction({ text, line }: Node["code"][number]): SVGTextElement {
  const whole = text.trim();
  const shown = clipped(whole.replace(/, align \d+$/, ""));
  const made = element("text", { "data-line": line ?? "" });
  paintInto(made, () => element("tspan"), shown, "llvm");
  if (shown.endsWith("…")) made.setAttribute("data-meaning", whole);
  return made;
}

/** A long block keeps its start and its end, where it suspends or branches. */
function instructions(code: Node["code"]): SVGTextElement[] {
  if (code.length <= INSTRUCTIONS) return code.map(instruction);
  const half = INSTRUCTIONS / 2;
  const gap = element("text", { class: "note" }, `⋯ ${code.length - 2 * half + 1} more`);
  return [...code.slice(0, half - 1).map(instruction), gap, ...code.slice(-half).map(instruction)];
}

function set({ label, members }: Node["sets"][number], indent: number): SVGTextElement[] {
  const lines = [element("text", {}, element("tspan", { class: "note" }, label.padEnd(indent)))];
  const shown = members.slice(0, MEMBERS);
  if (members.length > MEMBERS) shown.push([`+${members.length - MEMBERS}`, members[MEMBERS]![1]]);
  for (const [name, round] of shown) {
    const { length } = lines.at(-1)!.textContent;
    if (length > indent && length + name.length >= SET_COLUMNS) lines.push(element("text", {}, " ".repeat(indent)));
    lines.at(-1)!.append(" ", element("tspan", { class: `t-local member ${label}`, "data-round": round }, clipped(name)));
  }
  return lines;
}

export function box(node: Node, withCode: boolean): Box {
  const indent = Math.max(0, ...node.sets.map(({ label }) => label.length));
  const lines = [
    element("text", { class: "title" }, clipped(node.title)),
    ...node.notes.map((note) => element("text", { class: "note" }, clipped(note))),
    ...(withCode ? instructions(node.code) : []),
    ...node.sets.flatMap((it) => set(it, indent)),
  ];
  const letters = Math.max(...lines.map((line) => line.textContent.length));
  return { lines, width: Math.ceil(letters * LETTER) + 2 * PAD + 4, height: lines.length * LINE + PAD + 2 };
}

export function problem(graph: Graph, boxes: Box[]): Problem {
  const label = (text: string) => (text ? { width: clipped(text).length * 6 + 6, height: 12 } : { width: 0, height: 0 });
  return {
    nodes: boxes.map(({ width, height }) => ({ width, height })),
    edges: graph.edges.map((edge) => ({ from: edge.from, to: edge.to, ...label(edge.label) })),
  };
}

/** A smooth line from the first point to the last, which the others only pull on. */
function curve([first, ...rest]: Point[]): string {
  const bends = rest.slice(0, -1).map(({ x, y }, index) => {
    const next = rest[index + 1]!;
    return index === rest.length - 2 ? `Q${x} ${y} ${next.x} ${next.y}` : `Q${x} ${y} ${(x + next.x) / 2} ${(y + next.y) / 2}`;
  });
  return `M${first!.x} ${first!.y}${bends.join("") || `L${rest[0]!.x} ${rest[0]!.y}`}`;
}

/** From a box back to itself, on its right, where the layout left room for the label. */
function loop(centre: Point, { width, height }: Size): string {
  const [x, rise] = [centre.x + width / 2, Math.min(height / 3, 12)];
  return `M${x} ${centre.y - rise}c32 -12 32 ${2 * rise + 12} 0 ${2 * rise}`;
}

let pictures = 0;

export function picture(graph: Graph, boxes: Box[], layout: Layout): SVGSVGElement {
  // A page may hold several, and an id must be its own.
  const id = `graph-${++pictures}`;
  const heads = KINDS.map((kind) => {
    const shape = { viewBox: "0 0 8 8", refX: 7.5, refY: 4, markerWidth: 8, markerHeight: 8 };
    const head = element("path", { d: "M0 0.5 8 4 0 7.5z", class: `head ${kind}` });
    return element("marker", { id: `${id}-${kind}`, ...shape, markerUnits: "userSpaceOnUse", orient: "auto" }, head);
  });
  const edges = graph.edges.map(({ from, to, kind, label }, index) => {
    const { points, x, y } = layout.edges[index]!;
    const [centre, size] = [layout.nodes[from]!, boxes[from]!];
    const d = from === to ? loop(centre, size) : curve(points);
    const place = from === to ? { x: centre.x + size.width / 2 + 30 + label.length * 3, y: centre.y } : { x: x!, y: y! };
    const words = label ? [element("text", { x: place.x, y: place.y + 3.5 }, clipped(label))] : [];
    return element("g", { class: `edge ${kind}` }, element("path", { d, "marker-end": `url(#${id}-${kind})` }), ...words);
  });
  const nodes = graph.nodes.map(({ kind }, index) => {
    const [{ width, height, lines }, { x, y }] = [boxes[index]!, layout.nodes[index]!];
    lines.forEach((line, row) => {
      line.setAttribute("x", `${PAD + 2}`);
      line.setAttribute("y", `${(row + 1) * LINE + 1}`);
    });
    const frame = element("rect", { width, height, rx: kind === "terminal" ? height / 2 : 5 });
    return element("g", { class: `node ${kind}`, transform: `translate(${x - width / 2} ${y - height / 2})` }, frame, ...lines);
  });
  const viewBox = `0 0 ${layout.width + 16} ${layout.height}`;
  return element("svg", { id, viewBox }, element("defs", {}, ...heads), ...edges, ...nodes);
}

/** Words beside a node: on its left, if there is room. */
export function badge(node: SVGGElement, words: string): SVGGElement {
  const { e: left, f: top } = node.transform.baseVal.getItem(0).matrix;
  const width = words.length * LETTER + 12;
  const x = left > width + 6 ? left - width - 5 : left + node.querySelector("rect")!.width.baseVal.value + 5;
  const text = element("text", { x: x + 6, y: top + 16 }, words);
  return element("g", { class: "event" }, element("rect", { x, y: top + 3, width, height: 18, rx: 9 }), text);
}

const STYLES = `fill stroke stroke-width stroke-dasharray stroke-linejoin paint-order opacity visibility font-family
  font-size font-weight text-anchor white-space`.split(/\s+/);

/** The picture as a file that needs no style sheet. */
export function standalone(svg: SVGSVGElement, background: string): Blob {
  const copy = svg.cloneNode(true) as SVGSVGElement;
  const copies = copy.querySelectorAll<SVGElement>("*");
  svg.querySelectorAll("*").forEach((original, index) => {
    const computed = getComputedStyle(original);
    for (const name of STYLES) copies[index]!.style.setProperty(name, computed.getPropertyValue(name));
  });
  const { width, height } = svg.viewBox.baseVal;
  copy.setAttribute("width", `${width}`);
  copy.setAttribute("height", `${height}`);
  copy.setAttribute("xml:space", "preserve");
  copy.prepend(element("rect", { width, height, fill: background }));
  return new Blob([new XMLSerializer().serializeToString(copy)], { type: "image/svg+xml" });
}
