// Clang's files are gzipped already, since few hosts compress files of their size.

/** Not `.gz`, which some hosts unpack on the way and others pack again. */
export const SUFFIX = ".packed";

export function unpack(packed: ReadableStream<Uint8Array<ArrayBuffer>>): Promise<ArrayBuffer> {
  return new Response(packed.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}
