// C++ to LLVM IR whose coroutines are not split yet. The worker and the tests under Node both come through here.

import type { Command, Tree } from "@yowasp/clang";
import { type Files, leadingIncludes } from "./clang-includes.ts";
import { captured } from "./clang-output.ts";

/** All that Clang gave. There is no IR if the messages hold an error. */
export interface Translation {
  ir: string | null;
  messages: string;
}

export type Level = "0" | "2";

export interface Texts {
  [name: string]: Texts | string;
}

/** What `web/cpp/sysroot.ts` reads: the command's flags for Clang, and the sysroot's headers. */
export interface Setup {
  flags: string[];
  sysroot: Texts;
}

// The names of our own files begin with a dot, which those of a program never do.
const SYSROOT = ".sysroot";
const PREAMBLE = ".preamble.h";
const PRECOMPILED = ".preamble.pch";
const COMMON = ".common.h";
const COMMON_PRECOMPILED = ".common.pch";

/**
 * In C++23 these headers bring `<format>` with them, which takes Clang seconds to read. The site has that precompiled,
 * along with the templates that nearly every use of it or of a stream needs.
 */
const USES_COMMON =
  /^(format|print|[io]*stream|sstream|fstream|syncstream|iomanip|vector|queue|stack|chrono|thread|future|regex|bits\/.*)$/;
const COMMON_TEXT = `#include <istream>
#include <ostream>
#include <vector>
inline void __instantiate(std::ostream& out, std::string text) {
  std::println("{}{}{}{}{}{}{}{}{}{}", 1, 1u, 1l, 1ul, 1.f, 1., 'c', true, "", text);
  out << std::format("{}", std::string_view(text)) << "" + text + text + "" << 'c' << "" << std::endl;
}
`;

const MESSAGES = "-Wall -Wno-unused -ferror-limit=10 -fdiagnostics-print-source-range-info -fdiagnostics-parseable-fixits";
const EMIT_PRECOMPILED = ["-emit-pch", "-fpch-instantiate-templates"];
const including = (precompiled: string) => ["-include-pch", precompiled, "-fno-validate-pch"];
const REMARKS = "-gline-tables-only -S -emit-llvm -w -Rpass=coro- -fno-caret-diagnostics";

export class Driver {
  readonly #run: Command;
  readonly #sysroot: Tree;
  readonly #standard: string[];
  readonly #flags: string[];
  /** What `precompileCommon` gave, which the site keeps. */
  common: Uint8Array | undefined;
  /** Nearly all of Clang's time goes into the library's headers, so the latest ones are kept precompiled. */
  #preamble: { includes: string; compiled: Uint8Array | undefined } | undefined;

  /** `run` must have its files already. */
  constructor(run: Command, { flags, sysroot }: Setup) {
    this.#run = run;
    this.#sysroot = encoded(sysroot);
    this.#standard = flags.filter((flag) => flag.startsWith("-std="));
    this.#flags = this.#frontEndFlags([...flags, ...MESSAGES.split(" ")]);
  }

  precompileCommon(): Uint8Array {
    const { output, messages } = this.#compile([...this.#flags, ...EMIT_PRECOMPILED], [[COMMON, COMMON_TEXT]]);
    if (!output) throw new Error(messages);
    return output;
  }

  translate(files: Files): Translation {
    const names = leadingIncludes(files);
    const includes = names.map((name) => `#include <${name}>\n`).join("");
    const common = names.some((name) => USES_COMMON.test(name)) ? this.common : undefined;
    const others: Tree = common ? { [COMMON]: COMMON_TEXT, [COMMON_PRECOMPILED]: common } : {};
    if (this.#preamble?.includes !== includes) {
      const flags = [...this.#flags, ...EMIT_PRECOMPILED, ...(common ? including(COMMON_PRECOMPILED) : [])];
      this.#preamble = { includes, compiled: this.#compile(flags, [[PREAMBLE, includes]], others).output };
    }
    const { compiled } = this.#preamble;
    if (!compiled) return translation(this.#compile(this.#flags, files));
    const flags = [...this.#flags, ...including(PRECOMPILED)];
    return translation(this.#compile(flags, files, { ...others, [PREAMBLE]: includes, [PRECOMPILED]: compiled }));
  }

  /** What LLVM's own passes make of the program. The messages are their remarks on coroutines. */
  optimise(files: Files, level: Level): Translation {
    const flags = this.#frontEndFlags(["-x", "c++", ...this.#standard, `-O${level}`, ...REMARKS.split(" "), "-o", "-"]);
    return translation(this.#compile(flags, files));
  }

  /** What Clang's driver would hand its front end. Going through the driver at each edit would cost a second run. */
  #frontEndFlags(flags: string[]): string[] {
    const { messages } = this.#clang(["-###", `--config=/${SYSROOT}/clang.cfg`, "-resource-dir", "/usr", ...flags, "-"], {});
    const words = Array.from(messages.slice(messages.indexOf('"-cc1"')).matchAll(/"(.*?)"/g), ([, word]) => word!);
    // The last word is the input. The IR is verified when it is read, and all memory goes with the run.
    return [...words.slice(0, -1), "-disable-llvm-verifier", "-no-clear-ast-before-backend"];
  }

  #compile(flags: string[], files: Files, others: Tree = {}) {
    const paths = files.map(([path]) => path);
    const folders = new Set([".", ...paths.flatMap((path) => /^(.*\/)?include(?=\/)/.exec(path)?.[0] ?? [])]);
    // A name that begins with `-` or `@` would be taken for a flag.
    const source = paths[0]!.replace(/^[-@]/, "./$&");
    const args = [...flags, ...Array.from(folders, (folder) => `-I${folder}`), "-main-file-name", source, source];
    return this.#clang(args, { ...tree(files), ...others });
  }

  #clang(args: string[], files: Tree) {
    let succeeded = true;
    const { stdout, stderr } = captured(() => {
      try {
        this.#run(["clang++", ...args], { ...files, [SYSROOT]: this.#sysroot }, { decodeASCII: false, synchronously: true });
      } catch (error) {
        // Anything but the package's `Exit` is a crash.
        if (!(error instanceof Error && "files" in error)) throw error;
        succeeded = false;
      }
    });
    return { output: succeeded ? stdout : undefined, messages: new TextDecoder().decode(stderr) };
  }
}

function translation({ output, messages }: { output: Uint8Array | undefined; messages: string }): Translation {
  return { ir: output ? new TextDecoder().decode(output) : null, messages };
}

/** The package would encode each text anew at every run. */
function encoded(texts: Texts): Tree {
  const encode = (entry: Texts | string) => (typeof entry === "string" ? new TextEncoder().encode(entry) : encoded(entry));
  return Object.fromEntries(Object.entries(texts).map(([name, entry]) => [name, encode(entry)]));
}

function tree(files: Files): Tree {
  // Without a prototype, so that a folder may be called `constructor`.
  const root: Tree = Object.create(null);
  for (const [path, text] of files) {
    const names = path.split("/");
    const folder = names.slice(0, -1).reduce((outer, name) => (outer[name] ??= Object.create(null)) as Tree, root);
    folder[names.at(-1)!] = text;
  }
  return root;
}
