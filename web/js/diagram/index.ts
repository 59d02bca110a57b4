// A graph with its controls. It shows the page's marks, and a click or a key on it makes new ones.
// The page also keeps the round and whether instructions are shown, so that a link can hold them.

import { learnTerms, pickValues } from "../paint.ts";
import type { Detail, Graph, Listing, Marks } from "./data.ts";
import { Layouts } from "./layouts.ts";
import { badge, box, picture, problem, standalone } from "./svg.ts";
import { Viewport } from "./viewport.ts";

function html<K extends keyof HTMLElementTagNameMap>(
  tag: K,
  properties: Partial<HTMLElementTagNameMap[K]>,
  ...children: (Element | string)[]
): HTMLElementTagNameMap[K] {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

const button = (name: string, text: string, onclick: () => void) =>
  html("button", { ariaLabel: name, title: name, onclick }, text);

export class Diagram {
  readonly #onPick: (marks: string) => void;
  readonly #onDetail: (detail: string) => void;
  readonly #layouts = new Layouts();
  readonly #canvas = html("div", { className: "canvas", tabIndex: 0, role: "group", ariaLabel: "Graph" });
  readonly #viewport = new Viewport(this.#canvas);
  readonly #code = button("Instructions", "Instructions", () => this.#ask({ instructions: !this.#withCode }));
  readonly #back = button("Previous round", "‹", () => this.#turn(-1));
  readonly #forward = button("Next round", "›", () => this.#turn(1));
  readonly #story = html("p", { ariaLive: "polite" });
  readonly #rounds = html("div", { className: "rounds", hidden: true }, this.#back, this.#forward, this.#story);
  readonly #spoken = html("p", { className: "spoken", ariaLive: "polite" });
  readonly #tools: HTMLElement;
  #asked: [Listing, name: string] | undefined;
  #shown: { graph: Graph; values: Listing["values"]; svg: SVGSVGElement; name: string } | undefined;
  #marks: Marks = { lines: [], slot: null, value: null };
  /** The node that was picked here, while the marks are those that it made. */
  #cursor: { node: number; marks: string } | undefined;
  #withCode = false;
  #wantedRound = 0;

  constructor(parent: HTMLElement, onPick: (marks: string) => void, onDetail: (detail: string) => void) {
    this.#onPick = onPick;
    this.#onDetail = onDetail;
    this.#tools = html(
      "div",
      { className: "tools", hidden: true },
      this.#code,
      button("Zoom out", "−", () => this.#viewport.zoom(1 / 1.25)),
      button("Zoom in", "+", () => this.#viewport.zoom(1.25)),
      button("Fit", "Fit", () => this.#viewport.fit()),
      button("Save SVG", "Save SVG", () => this.#save()),
    );
    this.#canvas.addEventListener("click", (event) => this.#click(event.target as Element));
    this.#canvas.addEventListener("keydown", (event) => this.#key(event));
    parent.append(this.#rounds, this.#canvas, this.#tools, this.#spoken);
  }

  setDetails(withCode: boolean, round: number): void {
    this.#wantedRound = round;
    if (withCode !== this.#withCode) {
      [this.#withCode, this.#shown] = [withCode, undefined];
      if (this.#asked) this.#draw();
    }
    if (this.#shown) this.#showRound();
  }

  show(listing: Listing, subject: string, tab: string): void {
    learnTerms(JSON.stringify(listing.terms));
    this.#asked = [listing, `${subject}.${tab}`];
    this.#draw();
  }

  mark(marks: Marks): void {
    this.#marks = marks;
    if (this.#cursor?.marks !== JSON.stringify(marks)) this.#cursor = undefined;
    this.#showMarks();
  }

  destroy(): void {
    this.#layouts.stop();
  }

  #ask(detail: Detail): void {
    this.#onDetail(JSON.stringify(detail));
  }

  /** The round that the page wants, or the last if this graph has fewer. */
  get #round(): number {
    return Math.min(this.#wantedRound, this.#lastRound);
  }

  get #lastRound(): number {
    return Math.max(0, (this.#shown?.graph.rounds.length ?? 0) - 1);
  }

  #turn(by: number): void {
    this.#ask({ round: Math.max(0, Math.min(this.#lastRound, this.#round + by)) });
  }

  #draw(): void {
    const [{ diagram: graph, values }, name] = this.#asked!;
    if (!graph) return this.#clear("");
    const withCode = this.#withCode;
    const boxes = graph.nodes.map((node) => box(node, withCode));
    this.#canvas.ariaBusy = "true";
    this.#layouts.ask(problem(graph, boxes), (layout) => {
      if (!layout) return this.#clear("This graph could not be laid out.");
      const [svg, isSame] = [picture(graph, boxes, layout), name === this.#shown?.name];
      [this.#shown, this.#cursor, this.#canvas.ariaBusy] = [{ graph, values, svg, name }, undefined, "false"];
      [this.#tools.hidden, this.#rounds.hidden] = [false, graph.rounds.length === 0];
      [this.#code.hidden, this.#code.ariaPressed] = [graph.nodes.every((node) => node.code.length === 0), `${withCode}`];
      this.#showRound();
      this.#viewport.show(svg, isSame);
      this.#showMarks();
    });
  }

  #clear(why: string): void {
    this.#layouts.stop();
    [this.#shown, this.#tools.hidden, this.#rounds.hidden, this.#canvas.ariaBusy] = [undefined, true, true, "false"];
    this.#canvas.replaceChildren(html("p", { className: "empty" }, why));
  }

  #showRound(): void {
    const { graph, svg } = this.#shown!;
    const [round, last] = [this.#round, this.#lastRound];
    this.#story.replaceChildren(html("b", {}, `Round ${round} of ${last}. `), graph.rounds[round] ?? "");
    [this.#back.ariaDisabled, this.#forward.ariaDisabled] = [`${round === 0}`, `${round === last}`];
    for (const member of svg.querySelectorAll<SVGElement>("[data-round]")) {
      const joins = Number(member.dataset["round"]);
      member.classList.toggle("later", joins > round);
      member.classList.toggle("fresh", joins === round && round > 0);
    }
  }

  #showMarks(): void {
    if (!this.#shown) return;
    const [{ graph, values, svg }, { lines, slot, value }] = [this.#shown, this.#marks];
    const [nodes, edges] = [[...svg.querySelectorAll<SVGGElement>(".node")], svg.querySelectorAll(".edge")];
    const path = graph.paths.find((it) => it.slot === slot);
    const walk = path?.walk ?? [];
    const names = Object.keys(values).filter((name) => values[name]!.id === value);

    pickValues(svg, names);
    svg.classList.toggle("walking", path !== undefined);
    for (const row of svg.querySelectorAll<SVGElement>("[data-line]")) {
      row.classList.toggle("lit", lines.includes(Number(row.dataset["line"])));
    }
    graph.nodes.forEach((node, index) => {
      const mentions = () => node.code.some(({ text }) => text.split(/[ ,()]/).some((word) => names.includes(word)));
      const isLit = path ? walk.includes(index) : node.lines.some((line) => lines.includes(line)) || mentions();
      nodes[index]!.classList.toggle("lit", isLit);
      nodes[index]!.classList.toggle("cursor", index === this.#cursor?.node);
    });
    graph.edges.forEach(({ from, to, kind }, index) => {
      const isWalked = walk.some((node, step) => node === from && walk[step + 1] === to);
      edges[index]!.classList.toggle("walked", isWalked);
      edges[index]!.firstElementChild!.setAttribute("marker-end", `url(#${svg.id}-${isWalked ? "walked" : kind})`);
    });
    svg.querySelectorAll(".event").forEach((event) => event.remove());
    for (const [index, node] of nodes.entries()) {
      const events = (path?.events ?? []).flatMap(([at, words], step) => (at === index ? [`${step + 1} ${words}`] : []));
      if (events.length > 0) svg.append(badge(node, events.join(", ")));
    }
    const [first, ...others] = this.#cursor ? [nodes[this.#cursor.node]] : nodes.filter((it) => it.matches(".lit"));
    this.#viewport.reveal(path ? nodes[walk[0]!] : first, ...(others as Element[]));
  }

  #click(target: Element): void {
    if (!this.#shown || this.#viewport.wasDragged) return;
    const node = [...this.#shown.svg.querySelectorAll(".node")].findIndex((it) => it.contains(target));
    const value = target.matches(".t-local") ? this.#shown.values[target.textContent] : undefined;
    const line = value ? value.line : Number(target.closest<SVGElement>("[data-line]")?.dataset["line"]);
    this.#pick(node, line ? [line] : (this.#shown.graph.nodes[node]?.lines ?? []), value?.id ?? null);
  }

  #key(event: KeyboardEvent): void {
    const nodes = this.#shown?.graph.nodes ?? [];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    const factor = { "+": 1.25, "=": 1.25, "-": 1 / 1.25 }[event.key];
    if (event.ctrlKey || event.metaKey || event.shiftKey && step || nodes.length === 0 || !(step ?? factor)) return;
    event.preventDefault();
    if (factor) return this.#viewport.zoom(factor);
    const node = Math.max(0, Math.min(nodes.length - 1, (this.#cursor?.node ?? -1) + step!));
    this.#pick(node, nodes[node]!.lines, null);
  }

  #pick(index: number, lines: number[], value: number | null): void {
    const { nodes, edges } = this.#shown!.graph;
    const marks: Marks = { lines, slot: null, value };
    const ways = edges.filter(({ from }) => from === index).map(({ to, label }) => `${label} to ${nodes[to]!.title}`);
    const sets = nodes[index]?.sets.map(({ label, members }) => {
      return `${label}: ${members.flatMap(([name, round]) => (round <= this.#round ? [name] : [])).join(" ")}`;
    });
    this.#spoken.textContent = [nodes[index]?.title, ...(sets ?? []), ...ways].join("; ");
    this.#cursor = index < 0 ? undefined : { node: index, marks: JSON.stringify(marks) };
    this.mark(marks);
    this.#onPick(JSON.stringify(marks));
  }

  #save(): void {
    if (!this.#shown) return;
    const href = URL.createObjectURL(standalone(this.#shown.svg, getComputedStyle(this.#canvas).backgroundColor));
    html("a", { href, download: `${this.#shown.name}.svg` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
}
