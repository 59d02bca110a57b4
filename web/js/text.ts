// A file's bytes as a source text.

const MOST_MEBIBYTES = 32;

/** Reads UTF-8, or UTF-16 behind its byte order mark, as the command does. An error's message ends a sentence. */
export async function readText(file: Blob): Promise<string> {
  if (file.size > MOST_MEBIBYTES * 2 ** 20) throw new Error(`it is larger than ${MOST_MEBIBYTES} MiB.`);
  const reader = new FileReader();
  reader.readAsText(file, "utf-8");
  await new Promise((ended) => reader.addEventListener("loadend", ended));
  const text = reader.result;
  if (typeof text !== "string") throw new Error("it cannot be read.");
  if (text.includes("\0")) throw new Error("it is not text. Save it as UTF-8, or turn bitcode into text with llvm-dis.");
  return text;
}
