// The host of an emitted module: WASI's `fd_write` and `proc_exit`, which are all that it imports.

export type Ending =
  | { kind: "exit"; status: number }
  | { kind: "too-much-output" }
  /** `offsets` are the stack trace, innermost first, as bytes into the module. */
  | { kind: "trap"; reason: string; offsets: number[] }
  | { kind: "failed"; reason: string };

/** Thrown through the program, which catches only exceptions with its own tag. */
class Ended {
  readonly ending: Ending;

  constructor(ending: Ending) {
    this.ending = ending;
  }
}

const SUCCESS = 0;
const BAD_DESCRIPTOR = 8;
const BAD_ADDRESS = 21;

export function execute(
  program: Uint8Array<ArrayBuffer>,
  outputLimit: number,
  print: (fd: number, text: string) => void,
): Ending {
  let memory: WebAssembly.Memory;
  let room = outputLimit;
  // A character may be split between two writes.
  const decoders = new Map([1, 2].map((fd) => [fd, new TextDecoder("utf-8", { ignoreBOM: true })]));

  function fd_write(fd: number, vectors: number, count: number, written: number): number {
    const decoder = decoders.get(fd);
    if (!decoder) return BAD_DESCRIPTOR;
    const words = new DataView(memory.buffer);
    let total = 0;
    for (let vector = vectors; vector < vectors + 8 * count; vector += 8) {
      const [start, length] = [words.getUint32(vector, true), words.getUint32(vector + 4, true)];
      if (start + length > words.byteLength) return BAD_ADDRESS;
      print(fd, decoder.decode(new Uint8Array(memory.buffer, start, Math.min(length, room)), { stream: true }));
      if (length > room) throw new Ended({ kind: "too-much-output" });
      room -= length;
      total += length;
    }
    words.setUint32(written, total, true);
    return SUCCESS;
  }

  function proc_exit(status: number): never {
    throw new Ended({ kind: "exit", status });
  }

  let start: () => void;
  try {
    const imports = { wasi_snapshot_preview1: { fd_write, proc_exit } };
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(program), imports);
    memory = exports["memory"] as WebAssembly.Memory;
    start = exports["_start"] as () => void;
  } catch (error) {
    return { kind: "failed", reason: String(error) };
  }

  const ending = endingOf(start);
  // The start of a character that the program never finished is shown too, unless it is the limit that cut it.
  for (const [fd, decoder] of decoders) {
    const rest = decoder.decode();
    if (rest && ending.kind !== "too-much-output") print(fd, rest);
  }
  return ending;
}

function endingOf(start: () => void): Ending {
  try {
    start();
    return { kind: "exit", status: 0 };
  } catch (error) {
    if (error instanceof Ended) return error.ending;
    if (!(error instanceof Error)) return { kind: "trap", reason: "an exception was not caught", offsets: [] };
    const frames = (error.stack ?? "").matchAll(/wasm-function\[\d+\]:(0x[\da-f]+)/g);
    return { kind: "trap", reason: error.message, offsets: Array.from(frames, (frame) => Number(frame[1])) };
  }
}
