// The little of WebAssembly's binary format that is needed to reorder functions.
//
// A module is a header and then sections, each an id and then contents. Contents of any kind start with their length,
// and a list starts with its count. Numbers are in LEB128: seven bits to a byte, the lowest first.

const HEADER_BYTES = 8;
const [CUSTOM_SECTION, CODE_SECTION] = [0, 10];
const FUNCTION_NAMES = 1;

/** The code of each function that the module defines. */
export function functionBodies(module: Buffer): Buffer[] {
  let at = HEADER_BYTES;
  const readNumber = () => {
    for (let value = 0, scale = 1; ; scale *= 128) {
      const byte = module.readUInt8(at++);
      value += (byte % 128) * scale;
      if (byte < 128) return value;
    }
  };
  const readContents = () => {
    const length = readNumber();
    at += length;
    return module.subarray(at - length, at);
  };
  while (module.readUInt8(at++) !== CODE_SECTION) readContents();
  readNumber(); // The section's length.
  return Array.from({ length: readNumber() }, readContents);
}

/** Gives a name to each function that a module without names defines. */
export function withFunctionNames(module: Buffer, names: string[]): Buffer {
  // Imported functions take the first indices.
  const imported = WebAssembly.Module.imports(new WebAssembly.Module(module)).filter(({ kind }) => kind === "function");
  const entries = names.flatMap((name, index) => [...number(imported.length + index), ...text(name)]);
  const list = contents([...number(names.length), ...entries]);
  return Buffer.concat([module, Buffer.from([CUSTOM_SECTION, ...contents([...text("name"), FUNCTION_NAMES, ...list])])]);
}

const number = (value: number): number[] => (value < 128 ? [value] : [128 + (value % 128), ...number(value >>> 7)]);
const contents = (bytes: number[]) => [...number(bytes.length), ...bytes];
const text = (value: string) => contents([...Buffer.from(value)]);
