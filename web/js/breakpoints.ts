// The debugger's part of the editor: breakpoints on the line numbers, and the line that is about to run.

import { type EditorState, type Extension, RangeSet, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, GutterMarker, gutterLineClass, keymap, lineNumbers } from "@codemirror/view";

const breakpoint = new (class extends GutterMarker {
  override elementClass = "breakpoint";
})();

/** Takes the start of a line. */
const toggle = StateEffect.define<number>();

const breakpoints = StateField.define<RangeSet<GutterMarker>>({
  create: () => RangeSet.empty,
  update(old, change) {
    const set = old.map(change.changes);
    const start = change.effects.find((effect) => effect.is(toggle))?.value;
    if (start === undefined) return set;
    const without = set.update({ filter: (from) => from !== start });
    return without.size < set.size ? without : set.update({ add: [breakpoint.range(start)] });
  },
  provide: (field) => gutterLineClass.from(field),
});

function toggleAt(view: EditorView, position: number): boolean {
  const line = view.state.doc.lineAt(position);
  const had = linesOf(view.state).includes(line.number);
  const words = `Breakpoint ${had ? "removed from" : "set on"} line ${line.number}`;
  view.dispatch({ effects: [toggle.of(line.from), EditorView.announce.of(words)] });
  return true;
}

function linesOf(state: EditorState): number[] {
  const lines = [];
  for (const at = state.field(breakpoints).iter(); at.value; at.next()) lines.push(state.doc.lineAt(at.from).number);
  return lines;
}

const setHere = StateEffect.define<DecorationSet>();
const here = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(setHere))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

/** `onChange` gets the lines that have a breakpoint, as JSON, whenever they change or move. */
export function debugging(onChange: (json: string) => void): Extension {
  let told = "[]";
  return [
    breakpoints,
    here,
    lineNumbers({ domEventHandlers: { click: (view, line) => toggleAt(view, line.from) } }),
    keymap.of([{ key: "F9", run: (view) => toggleAt(view, view.state.selection.main.head) }]),
    EditorView.updateListener.of(({ state }) => {
      const lines = JSON.stringify(linesOf(state));
      if (lines !== told) onChange((told = lines));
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
