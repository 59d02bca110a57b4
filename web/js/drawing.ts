// Stands in for a diagram while its code is fetched, which is not before the first one is asked for.

import type * as diagram from "./diagram/index.ts";

export class Drawing {
  readonly #loaded: Promise<diagram.Diagram | void>;

  constructor(parent: HTMLElement, onPick: (marks: string) => void, onDetail: (detail: string) => void) {
    const code: Promise<typeof diagram> = import(new URL("diagram.js", import.meta.url).href);
    this.#loaded = code.then(
      ({ Diagram }) => new Diagram(parent, onPick, onDetail),
      () => parent.append("The code that draws graphs could not be loaded. Check the connection, and reload the page."),
    );
  }

  setDetails(withCode: boolean, round: number): void {
    void this.#loaded.then((loaded) => loaded?.setDetails(withCode, round));
  }

  show(listing: string, subject: string, tab: string): void {
    void this.#loaded.then((loaded) => loaded?.show(JSON.parse(listing), subject, tab));
  }

  mark(marks: string): void {
    void this.#loaded.then((loaded) => loaded?.mark(JSON.parse(marks)));
  }

  destroy(): void {
    void this.#loaded.then((loaded) => loaded?.destroy());
  }
}
