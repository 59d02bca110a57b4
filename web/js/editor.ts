// CodeMirror, behind the few calls that the page makes.

import { defaultKeymap, history, historyKeymap, isolateHistory } from "@codemirror/commands";
import { HighlightStyle, StreamLanguage, syntaxHighlighting } from "@codemirror/language";
import { setDiagnostics } from "@codemirror/lint";
import { EditorState, type Extension, StateEffect, StateField, type Text, Transaction, type TransactionSpec } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, hoverTooltip, keymap, lineNumbers } from "@codemirror/view";
import { Tag } from "@lezer/highlight";
import { debugging, here, setBreakpoints, standAt } from "./breakpoints.ts";
import { meaningOf } from "./paint.ts";
import { showTints, tints } from "./tints.ts";
import { type Syntax, SYNTAXES, tokenAt } from "./tokens.ts";

interface Point {
  line: number;
  column: number;
}

interface Problem {
  severity: "error" | "warning" | "info";
  message: string;
  from: Point;
  to: Point;
}

// Prefixed, since CodeMirror gives names such as `type` a meaning of its own.
const kinds = Object.values(SYNTAXES).flatMap((rules) => rules.map(([kind]) => kind).filter(Boolean));
const tags = Object.fromEntries(kinds.map((kind) => [`t-${kind}`, Tag.define()]));

const language = (syntax: Syntax) =>
  StreamLanguage.define({
    token(stream) {
      const [kind, end] = tokenAt(SYNTAXES[syntax], stream.string, stream.pos);
      stream.pos = end;
      return kind ? `t-${kind}` : null;
    },
    tokenTable: tags,
    languageData: { commentTokens: { line: syntax === "llvm" ? ";" : "//" } },
  });

const colours = HighlightStyle.define(Object.entries(tags).map(([name, tag]) => ({ tag, class: name })));

const setMarks = StateEffect.define<DecorationSet>();
const marked = Decoration.line({ class: "marked" });
const marks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(setMarks))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

const meanings = hoverTooltip(({ state }, at) => {
  const line = state.doc.lineAt(at);
  for (let start = 0; start < line.length; ) {
    const [, end] = tokenAt(SYNTAXES.llvm, line.text, start);
    const textContent = line.from + end > at && meaningOf(line.text.slice(start, end));
    if (textContent) {
      const dom = Object.assign(document.createElement("div"), { className: "cm-meaning", textContent });
      return { pos: line.from + start, end: line.from + end, above: true, create: () => ({ dom }) };
    }
    start = line.from + end > at ? line.length : end;
  }
  return null;
});

function offset(doc: Text, point: Point): number {
  const line = doc.line(Math.min(point.line, doc.lines));
  return Math.min(line.from + point.column, line.to);
}

export class Editor {
  readonly #view: EditorView;
  readonly #extensions: Extension[];
  /** The texts that are out of sight, by their names. Each has its own history, so that undo never brings in another's text. */
  readonly #hidden = new Map<string, EditorState>();
  #open: string | undefined;
  #replacing = false;
  #isTyping = false;
  #onWord: ((line: number, column: number) => void) | undefined;
  #onPaste: ((name: string, text: string) => boolean) | undefined;

  /** The listener gets the name of the text that was edited, and all of that text. */
  constructor(parent: HTMLElement, readOnly: boolean, onEdit: (name: string, text: string) => void) {
    this.#extensions = [
      EditorState.readOnly.of(readOnly),
      EditorView.editable.of(!readOnly),
      lineNumbers(),
      EditorView.lineWrapping,
      history(),
      // Mod-Enter is the page's, and runs the program.
      keymap.of([{ key: "Mod-Enter", run: () => true }, ...defaultKeymap, ...historyKeymap]),
      syntaxHighlighting(colours),
      marks,
      here,
      tints,
      EditorView.contentAttributes.of({ "aria-label": "Source", tabindex: "0" }),
      EditorState.transactionFilter.of((change) => {
        const isTaken = change.isUserEvent("input.paste") && this.#onPaste?.(this.#open!, change.newDoc.toString());
        return isTaken ? [] : change;
      }),
      EditorView.updateListener.of((update) => {
        const pasted = update.transactions.some((change) => change.isUserEvent("input.paste"));
        if (update.docChanged && !this.#replacing) onEdit(this.#open!, update.state.doc.toString());
        if (update.docChanged) this.#isTyping = !pasted && !this.#replacing;
        const { empty, head } = update.state.selection.main;
        if (empty && update.transactions.some((change) => change.isUserEvent("select"))) {
          const { number, from } = update.state.doc.lineAt(head);
          this.#onWord?.(number, (update.state.wordAt(head)?.from ?? head) - from);
        }
      }),
    ];
    this.#view = new EditorView({ parent });
  }

  /** To be called before any text is shown. The listener gets a text's name, and its lines that have one as JSON. */
  takeBreakpoints(onChange: (name: string, json: string) => void): void {
    this.#extensions.push(debugging((json) => onChange(this.#open!, json)));
  }

  setBreakpoints(lines: Uint32Array): void {
    setBreakpoints(this.#view, [...lines]);
  }

  /** The listener gets the text that a paste would make. If it takes that elsewhere, the document stays as it is. */
  offerPastes(onPaste: (name: string, text: string) => boolean): void {
    this.#onPaste = onPaste;
  }

  /** Goes to the text of this name, and makes it read so. Undo takes back neither. To reveal may scroll the page too. */
  show(name: string, syntax: Syntax, text: string, reveals: boolean): void {
    const view = this.#view;
    if (name !== this.#open) {
      if (this.#open !== undefined) this.#hidden.set(this.#open, view.state);
      this.#open = name;
      this.#isTyping = false;
      const extensions = [this.#extensions, language(syntax), syntax === "llvm" || syntax === "mlir" ? meanings : []];
      view.setState(this.#hidden.get(name) ?? EditorState.create({ doc: text, extensions }));
      if (reveals) view.dispatch({ effects: EditorView.scrollIntoView(view.state.selection.main.head, { y: "center" }) });
    }
    this.#replace(text, () => ({ annotations: Transaction.addToHistory.of(false) }));
  }

  /** The text keeps its history. */
  rename(from: string, to: string): void {
    const hidden = this.#hidden.get(from);
    if (hidden) this.#hidden.set(to, hidden);
    this.#hidden.delete(from);
    if (this.#open === from) this.#open = to;
  }

  /** Changes the open text, as one step that undo takes back. */
  edit(text: string): void {
    this.#replace(text, (from) => ({
      selection: { anchor: from },
      annotations: isolateHistory.of("full"),
      effects: EditorView.scrollIntoView(from, { y: "center" }),
    }));
  }

  /** Changes only what differs. `manner` gets the place where that starts. */
  #replace(text: string, manner: (from: number) => TransactionSpec): void {
    const old = this.#view.state.doc.toString();
    if (old === text) return;
    const shared = Math.min(old.length, text.length);
    let [from, tail] = [0, 0];
    while (from < shared && old[from] === text[from]) from++;
    while (from + tail < shared && old.at(-1 - tail) === text.at(-1 - tail)) tail++;
    this.#replacing = true;
    const changes = { from, to: old.length - tail, insert: text.slice(from, text.length - tail) };
    this.#view.dispatch({ changes, ...manner(from) });
    this.#replacing = false;
  }

  /** The listener gets the line that the learner moves the cursor to, and the column at which the word there starts. */
  followCursor(onWord: (line: number, column: number) => void): void {
    this.#onWord = onWord;
  }

  /** Scrolls to where a function starts, unless the learner is typing, or that is in the upper part already. */
  openAt(line: number): void {
    const view = this.#view;
    if (this.#isTyping && view.hasFocus) return;
    const start = offset(view.state.doc, { line, column: 0 });
    // After the scrolling that a new text has asked for, and once its lines are measured.
    const scroll = (tries: number) => {
      const { top } = view.lineBlockAt(Math.min(start, view.state.doc.length));
      const { scrollTop, clientHeight } = view.scrollDOM;
      if (top < scrollTop || top > scrollTop + clientHeight * 0.8) view.scrollDOM.scrollTop = top;
      if (tries > 0) requestAnimationFrame(() => scroll(tries - 1));
    };
    requestAnimationFrame(() => scroll(2));
  }

  /** `json` holds a line, a name and a class for each variable. */
  tint(json: string): void {
    showTints(this.#view, JSON.parse(json));
  }

  /** `json` holds the problems of the text as it now stands. */
  showProblems(json: string): void {
    const { state } = this.#view;
    const diagnostics = (JSON.parse(json) as Problem[]).map(({ severity, message, from, to }) => ({
      severity,
      message,
      from: offset(state.doc, from),
      to: offset(state.doc, to),
    }));
    this.#view.dispatch(setDiagnostics(state, diagnostics));
  }

  /** Highlights these lines. */
  mark(lines: Uint32Array): void {
    const view = this.#view;
    const starts = Array.from(lines, (line) => offset(view.state.doc, { line, column: 0 }));
    view.dispatch({ effects: setMarks.of(Decoration.set(starts.map((start) => marked.range(start)), true)) });
    this.#reveal(starts);
  }

  /** Marks the line that the debugger stands on, if it stands on one. */
  standAt(line: number | undefined, isFault: boolean): void {
    this.#reveal(standAt(this.#view, line, isFault));
  }

  /** Scrolls the editor, but not the page, to all these lines or else to the first. */
  #reveal(starts: number[]): void {
    const view = this.#view;
    if (starts[0] === undefined) return;
    const blocks = starts.map((start) => view.lineBlockAt(start));
    const [top, bottom] = [Math.min(...blocks.map((line) => line.top)), Math.max(...blocks.map((line) => line.bottom))];
    const { scrollTop, clientHeight } = view.scrollDOM;
    const spare = clientHeight - (bottom - top);
    if (top >= scrollTop && bottom + view.defaultLineHeight <= scrollTop + clientHeight) return;
    view.scrollDOM.scrollTop = spare > 0 ? top - spare / 2 : view.lineBlockAt(starts[0]).top - view.defaultLineHeight;
  }

  destroy(): void {
    this.#view.destroy();
  }
}
