// The frame's end of `<coro-scope>`: it asks the page around it for its example, and tells it how tall it is.
//
// Pages may keep their own copy of embed.js, so these messages can grow but never change.

export interface Example {
  text: string;
  /** Where the text comes from, if it is not the element's own. */
  file: string | null;
  /** If there are other files, the path of the source and those files, from the folder that holds them all. */
  path?: string;
  others?: [path: string, text: string][];
  attributes: Record<string, string>;
}

export type FrameMessage = { kind: "ready" } | { kind: "height"; pixels: number };

/** `onExample` gets an `Example` as JSON. Any site may embed us, and learns nothing but a height. */
export function meetHost(onExample: (json: string) => void): void {
  const tell = (message: FrameMessage) => parent.postMessage(message, "*");
  document.documentElement.classList.add("embedded");
  const sizes = new ResizeObserver(() => tell({ kind: "height", pixels: Math.ceil(document.body.offsetHeight) }));
  addEventListener("message", ({ source, data }: MessageEvent<Partial<Example> | null>) => {
    if (source !== parent || typeof data?.text !== "string") return;
    onExample(JSON.stringify(data));
    sizes.observe(document.body);
  });
  tell({ kind: "ready" });
}
