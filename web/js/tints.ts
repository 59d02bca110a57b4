// In the editor, a variable that has a slot in the frame wears that slot's colour where it is defined.

import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView } from "@codemirror/view";

const setTints = StateEffect.define<DecorationSet>();

export const tints = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, change) => change.effects.find((effect) => effect.is(setTints))?.value ?? old.map(change.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function showTints(view: EditorView, variables: [line: number, name: string, tint: string][]): void {
  const { doc } = view.state;
  const ranges = variables.flatMap(([number, name, tint]) => {
    const line = doc.line(Math.min(number, doc.lines));
    const word = [...line.text.matchAll(/%[-\w.$]+|\w+/g)].find(([text]) => text === name || text === `%${name}`);
    if (!word) return [];
    const from = line.from + word.index;
    return [Decoration.mark({ class: `held ${tint}` }).range(from, from + word[0].length)];
  });
  view.dispatch({ effects: setTints.of(Decoration.set(ranges, true)) });
}
