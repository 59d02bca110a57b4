// C++ to LLVM IR whose coroutines are not split yet. The worker and the tests under Node both come through here.

import type { Command, Tree } from "@yowasp/clang";
import { captured } from "./clang-output.ts";

/** All that Clang gave. There is no IR if the messages hold an error. */
export interface Translation {
  ir: string | null;
  messages: string;
}

/** `core/driver/src/cpp` knows this name too. */
const SOURCE = "main.cpp";

// The front end is started directly, since going through Clang's driver costs a second run.
// No pass of LLVM's runs. As in `cli/src/clang.rs`, `-O1` only makes it mark lifetimes, and add no `noinline` of its own.
const FLAGS = `clang++ -cc1 -triple wasm32-unknown-wasip1 -target-feature +tail-call -std=c++23 -fgnuc-version=4.2.1
  -fc++-abi=itanium -fcxx-exceptions -fexceptions -mconstructor-aliases -fno-threadsafe-statics
  -mlong-double-64 -ffp-contract=off -O1 -U__OPTIMIZE__ -relaxed-aliasing
  -disable-llvm-passes -disable-llvm-verifier -disable-free -debug-info-kind=standalone -dwarf-version=5
  -fdebug-compilation-dir=/ -resource-dir /usr -internal-isystem /include -internal-isystem /usr/include/c++/v1
  -internal-isystem /usr/include -internal-isystem /usr/include/wasm32-wasip1
  -Wall -Wno-always-inline-coroutine -Wno-unused -ferror-limit 10
  -fdiagnostics-print-source-range-info -fdiagnostics-parseable-fixits -x c++`.split(/\s+/);

export class Driver {
  readonly #run: Command;
  readonly #headers: Tree;
  /** Nearly all of Clang's time goes into the library's headers, so the latest ones are kept precompiled. */
  #preamble: { includes: string; compiled: Uint8Array | undefined } | undefined;

  /** `run` must have its files already. `headers` are those of `web/cpp/include`, which are found before libc++'s. */
  constructor(run: Command, headers: Tree) {
    this.#run = run;
    this.#headers = headers;
  }

  translate(text: string): Translation {
    const includes = leadingIncludes(text);
    if (this.#preamble?.includes !== includes) {
      const flags = ["-emit-pch", "-fpch-instantiate-templates"];
      this.#preamble = { includes, compiled: this.#clang(flags, "preamble.h", includes, {}).output };
    }
    const preamble = this.#preamble.compiled;
    const flags = preamble ? ["-include-pch", "preamble", "-fno-validate-pch"] : [];
    const files: Tree = preamble ? { preamble, "preamble.h": includes } : {};
    const { output, messages } = this.#clang(["-emit-llvm", ...flags], SOURCE, text, files);
    return { ir: output ? new TextDecoder().decode(output) : null, messages };
  }

  #clang(flags: string[], name: string, text: string, others: Tree) {
    const args = [...FLAGS, ...flags, "-main-file-name", name, name, "-o", "-"];
    let succeeded = true;
    const { stdout, stderr } = captured(() => {
      try {
        this.#run(args, { ...others, [name]: text, include: this.#headers }, { decodeASCII: false, synchronously: true });
      } catch (error) {
        // Anything but the package's `Exit` is a crash.
        if (!(error instanceof Error && "files" in error)) throw error;
        succeeded = false;
      }
    });
    return { output: succeeded ? stdout : undefined, messages: new TextDecoder().decode(stderr) };
  }
}

/** The `#include <…>` lines that come before anything else that could change their meaning. */
function leadingIncludes(text: string): string {
  const pieces = text.matchAll(/\s+|\/\/.*[^\\\n]$|\/\/$|\/\*[^]*?\*\/|(#\s*include\s*<[\w./]+>)/gmy);
  return Array.from(pieces, ([, include]) => (include && !include.includes("assert") ? `${include}\n` : "")).join("");
}
