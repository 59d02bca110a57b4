// The debugger's part of the editor: breakpoints on the line numbers, and the line that is about to run.

import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutterLineClass, keymap, lineNumbers } from "@codemirror/view";

const breakpoint = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();

const TOGGLE = "breakpoint";
const replace = StateEffect.define<RangeSet<GutterMarker>>();

const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update: (old, change) => change.effects.find((effect) => effect.is(replace))?.value ?? old.map(change.changes),
  provide: (field) => gutterLineClass.from(field),
});

/** Leaves a breakpoint on just these lines, as far as the text has them. */
export function setBreakpoints(view: EditorView, lines: number[], userEvent = ""): void {
  const { doc } = view.state;
  const starts = [...new Set(lines)].filter((line) => line >= 1 && line <= doc.lines).map((line) => doc.line(line).from);
  view.dispatch({ effects: replace.of(RangeSet.of(starts.map((start) => breakpoint.range(start)), true)), userEvent });
}

function toggleAt(view: EditorView, position: number): boolean {
  const [{ number }, lines] = [view.state.doc.lineAt(position), linesOf(view.state)];
  const had = lines.includes(number);
  setBreakpoints(view, had ? lines.filter((line) => line !== number) : [...lines, number], TOGGLE);
  view.dispatch({ effects: EditorView.announce.of(`Breakpoint ${had ? "removed from" : "set on"} line ${number}`) });
  return true;
}

function linesOf(state: EditorState): number[] {
  const lines = [];
  for (const at = state.field(breakpoints).iter(); at.value; at.next()) lines.push(state.doc.lineAt(at.from).number);
  return lines;
}

const setHere = StateEffect.define<DecorationSet>();
/** Also for an editor that takes no breakpoints: a link of a lesson may open the debugger. */
export const here = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(setHere))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** `onChange` gets the lines that have a breakpoint, as JSON, whenever the learner changes or moves them. */
export function debugging(onChange: (json: string) => void): Extension {
  return [
    breakpoints,
    lineNumbers({ domEventHandlers: { click: (view, line) => toggleAt(view, line.from) } }),
    keymap.of([{ key: "F9", run: (view) => toggleAt(view, view.state.selection.main.head) }]),
    EditorView.updateListener.of(({ startState, state, docChanged, transactions }) => {
      if (!docChanged && !transactions.some((change) => change.isUserEvent(TOGGLE))) return;
      const lines = JSON.stringify(linesOf(state));
      if (lines !== JSON.stringify(linesOf(startState))) onChange(lines);
    }),
  ];
}

/** Marks the line that the debugger stands on, if any, and gives its start. */
export function standAt(view: EditorView, line: number | undefined, isFault: boolean): number[] {
  const starts = line && line <= view.state.doc.lines ? [view.state.doc.line(line).from] : [];
  const mark = Decoration.line({ class: isFault ? "here fault" : "here" });
  view.dispatch({ effects: setHere.of(Decoration.set(starts.map((start) => mark.range(start)))) });
  return starts;
}
