// What wasm-bindgen makes of `../src/lib.rs`, once `../pack.ts` has wrapped it in a function.

export interface Program {
  verify(): string;
  stages(): string;
  frames(): string;
  code(after: string | undefined, name: string | undefined): string;
  events(limit: number): string;
  memory(event: number | undefined, line: number | undefined, visit: number): string;
  needs_interpreter(): boolean;
  emit(): Uint8Array<ArrayBuffer>;
  note_trap(offsets: Uint32Array, reason: string): void;
  note_elision(): void;
  link(isLowered: boolean): void;
  go_on(): string | undefined;
  printed(isError: boolean): string;
  diagnostics(): string;
}

interface Bindings {
  (options: { module_or_path: WebAssembly.Module }): Promise<unknown>;
  Program: new (text: string, options: string) => Program;
}

/** Each call gives bindings of their own, for one instance. */
export default function bindings(): Bindings;
