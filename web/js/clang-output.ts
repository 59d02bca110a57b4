// Takes what Clang writes straight from its memory.
//
// Clang writes its IR a few bytes at a time, and the package's own way to a stream or a file is so long that this
// would take several times as long as compiling.

type Write = (fd: number, vectors: number, count: number, written: number) => number;

/** Calls `run`, which must instantiate Clang and run it before it returns. */
export function captured(run: () => void): { stdout: Uint8Array; stderr: Uint8Array } {
  const streams = [undefined, new Bytes(), new Bytes()] as const;
  const { Instance } = WebAssembly;

  function instantiate(module: WebAssembly.Module, imports?: WebAssembly.Imports): WebAssembly.Instance {
    const system = imports?.["wasi_snapshot_preview1"];
    if (!system) return new Instance(module, imports);
    let [bytes, words] = [new Uint8Array(), new Uint32Array()];
    const write: Write = (fd, vectors, count, written) => {
      const stream = streams[fd];
      if (!stream) return (system["fd_write"] as Write)(fd, vectors, count, written);
      // Growing the memory empties the views of it.
      if (bytes.length === 0) [bytes, words] = [new Uint8Array(memory.buffer), new Uint32Array(memory.buffer)];
      const before = stream.length;
      for (let at = vectors >>> 2; at < (vectors >>> 2) + 2 * count; at += 2) stream.add(bytes, words[at]!, words[at + 1]!);
      words[written >>> 2] = stream.length - before;
      return 0;
    };
    const instance = new Instance(module, { ...imports, wasi_snapshot_preview1: { ...system, fd_write: write } });
    const memory = instance.exports["memory"] as WebAssembly.Memory;
    return instance;
  }

  Object.assign(WebAssembly, { Instance: instantiate });
  try {
    run();
  } finally {
    Object.assign(WebAssembly, { Instance });
  }
  return { stdout: streams[1].all(), stderr: streams[2].all() };
}

class Bytes {
  #room = new Uint8Array(1 << 16);
  length = 0;

  add(memory: Uint8Array, start: number, count: number): void {
    if (this.length + count > this.#room.length) {
      const larger = new Uint8Array(2 * (this.length + count));
      larger.set(this.#room);
      this.#room = larger;
    }
    for (let index = 0; index < count; index++) this.#room[this.length++] = memory[start + index]!;
  }

  all(): Uint8Array {
    return this.#room.slice(0, this.length);
  }
}
