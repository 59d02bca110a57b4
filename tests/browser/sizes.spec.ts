// A browser's stack is far smaller than the command's, so a recursion that grows with the text shows here first.

import { deflateSync } from "node:zlib";
import { expect, test, type Workbench } from "./workbench.ts";

/** Enough to fill the stack, were each repetition to take even a few words of it. */
const MANY = 50_000;
/** For what is compiled and run, and so costs far more than a token. */
const SEVERAL = 3000;

const many = (piece: string) => piece.repeat(MANY);
const several = (piece: (index: number) => string, between = "\n") =>
  Array.from({ length: SEVERAL }, (_, index) => piece(index)).join(between);
const nest = (depth: number, open: string, core: string, close: string) => open.repeat(depth) + core + close.repeat(depth);

interface Language {
  /** A program that ends with status 0. */
  program(items: string, statements?: string): string;
  /** Each is valid. */
  long: Record<string, [items: string, statements?: string]>;
  /** A run of any of these is an error. */
  tokens: string;
  /** Each with a depth that is just within the limit. */
  nested: Record<string, [depth: number, (depth: number) => [items: string, statements?: string]]>;
}

const CORO: Language = {
  program: (items, statements = "") => `${items}\nfn main() {\n${statements}\n}\n`,
  long: {
    "comments and blanks": [many("// note\n") + many("\n") + many(" \t") + `// ${many("é/")}`],
    "one name, string and number": ["", `let ${many("a")} = 0.${many("1")}; if false { print("${many("é\\n")}"); }`],
    "statements": ["", `let x = 0;\n${several(() => "x += 1;")}`],
    "elements and arguments": ["", `let a = [${several(String, ", ")}]; if false { print(${"1, ".repeat(900)}1); }`],
    "a chain of else if": ["", `let x = 0;\n${several((index) => `if x == ${index} { } else`)} { }`],
    "functions": [several((index) => `fn f${index}() { ${index ? `f${index - 1}();` : ""} }`)],
  },
  tokens: `x 1 1.5 "s" " fn else await as # #[inline(always)] ( ) [ ] { } , ; : .. -> = += - ! * & && | < == é \\`,
  nested: {
    parentheses: [250, (depth) => ["", `let x = ${nest(depth, "(", "1", ")")};`]],
    prefixes: [250, (depth) => ["", `let x = ${nest(depth, "!", "true", "")};`]],
    operators: [250, (depth) => ["", `let x = ${nest(depth, "", "1", " + 1")};`]],
    casts: [250, (depth) => ["", `let x = ${nest(depth, "", "1", " as i32")};`]],
    calls: [250, (depth) => ["fn f(x: i32) -> i32 { return x; }", `${nest(depth, "f(", "1", ")")};`]],
    branches: [250, (depth) => ["", nest(depth, "if true {\n", "", "}\n")]],
    loops: [250, (depth) => ["", nest(depth, "for i in 0..1 {\n", "", "}\n")]],
    handlers: [250, (depth) => ["", nest(depth, "try {\n", "throw 1;", "} catch e { }\n")]],
    types: [250, (depth) => [`fn f(p: ${nest(depth, "*", "i32", "")}) { }`]],
  },
};

const LLVM: Language = {
  program: (items, statements = "") => `${items}\ndefine i32 @main() {\n${statements}\nret i32 0\n}\n`,
  long: {
    "comments and blanks": [many("; note\n") + many("\n") + many(" \t") + `; ${many("é;")}`],
    "one name, string and number": [
      `@${many("a")} = constant [${MANY} x i8] c"${many("\\0A")}"\n@"${many("é")}" = constant double 0.5${many("0")}`,
    ],
    "instructions": ["", `%v0 = add i32 0, 0\n${several((index) => `%v${index + 1} = add i32 %v${index}, 1`)}`],
    "blocks": ["", several((index) => `br label %b${index}\nb${index}:`)],
    "elements and fields": [`@a = constant { ${several(() => "i32", ", ")} } { ${several((it) => `i32 ${it}`, ", ")} }`],
    "groups of attributes, each as large as may be": [several((index) => `attributes #${index} = { ${"cold ".repeat(256)} }`)],
    "a chain of metadata": [`${several((index) => `!${index} = !{!${index + 1}}`)}\n!${SEVERAL} = !{}`],
    "a chain of globals": [`${several((index) => `@g${index} = global ptr @g${index + 1}`)}\n@g${SEVERAL} = global i32 0`],
  },
  tokens: `x nounwind i32 1 -1 1.5 0x1 "s" c"s" " %a @a !a !0 #0 $a a: define ( ) [ ] { } < > , = * ! | ... é \\`,
  nested: {
    arrays: [250, (depth) => [`@a = global ${nest(depth, "[1 x ", "i8", "]")} zeroinitializer`]],
    structs: [250, (depth) => ["", `%a = alloca ${nest(depth, "{", "i8", "}")}`]],
    expressions: [250, (depth) => [`@a = global i8 0\n@b = global ptr ${nest(depth, "getelementptr (i8, ptr ", "@a", ", i64 0)")}`]],
    names: [250, (depth) => [
      Array.from({ length: depth }, (_, index) => `%t${index} = type { %t${index + 1} }\n`).join("") + `%t${depth} = type { i8 }`,
      "%a = alloca %t0",
    ]],
  },
};

const MLIR: Language = {
  program: (items, statements = "") => `${items}\nfunc.func @main() {\n${statements}\nreturn\n}\n`,
  long: {
    "comments and blanks": [many("// note\n") + many("\n") + many(" \t") + `// ${many("é/")}`],
    "one name, string and number": [`#note = "${many("é\\0A")}"`, `%${many("a")} = arith.constant 0.5${many("0")} : f64`],
    "operations": ["", `%v0 = arith.constant 0 : i32\n${several((it) => `%v${it + 1} = arith.addi %v${it}, %v0 : i32`)}`],
    "blocks": ["", several((index) => `cf.br ^b${index}\n^b${index}:`)],
    "elements": [`#list = [${several(String, ", ")}]`],
  },
  tokens: `x i32 1 1.5 0x1 "s" " %a @a !a #a ^a module ( ) [ ] { } < > , : = -> - * ? é \\`,
  nested: {
    regions: [60, (depth) => ["", `%c = arith.constant true\n${nest(depth, "scf.if %c {\n", "", "}\n")}`]],
    tasks: [60, (depth) => ["", nest(depth, "async.execute {\n", "", "async.yield }\n")]],
    dimensions: [30, (depth) => [
      `!cube = memref<${"1x".repeat(depth)}i1>`,
      "%c = arith.constant true\n%m = memref.alloc() : !cube\nlinalg.fill ins(%c : i1) outs(%m : !cube)",
    ]],
    types: [250, (depth) => [`llvm.func @f(${nest(depth, "!llvm.struct<(", "i8", ")>")})`]],
    values: [250, (depth) => ["", `%zero = llvm.mlir.zero : ${nest(depth, "!llvm.struct<(", "i8", ")>")}`]],
    attributes: [250, (depth) => [`#list = ${nest(depth, "[", "1", "]")}`]],
    dictionaries: [250, (depth) => [`#map = ${nest(depth, "{a = ", "1", "}")}`]],
  },
};

let shown = 0;

/** By a link, which empties the panes: once the editor has this text, what they show is of this text. */
async function show({ page, editor }: Workbench, language: string, program: string, level = "O0") {
  const title = `${language === "llvm" ? ";" : "//"} Program ${++shown}.`;
  const words = JSON.stringify({ language, text: `${title}\n${program}`, settings: { level }, side: "diagnostics" });
  await page.goto(`${process.env["SITE"]}#/link/1/${deflateSync(words).toString("base64url")}`);
  await expect(editor.locator(".cm-line").first()).toHaveText(title);
}

/** The verdict of the check, the first error, or the news of a crash: whichever comes. */
function result({ page }: Workbench) {
  return page.locator(".banners p, .finding h2, .problem.error h2").first().textContent();
}

for (const [name, { program, long, tokens, nested }] of Object.entries({ coro: CORO, llvm: LLVM, mlir: MLIR })) {
  test(`long ${name} programs are compiled and checked`, async ({ bench }) => {
    for (const [kind, parts] of Object.entries(long)) {
      await show(bench, name, program(...parts));
      expect.soft(await result(bench), kind).toContain("same output");
    }
  });

  test(`a long run of any ${name} token draws an error, and no crash`, async ({ bench }) => {
    for (const token of tokens.split(" ")) {
      await show(bench, name, program(many(`${token} `), many(token)));
      expect.soft(await result(bench), token).not.toMatch(/crashed|same output/);
    }
  });

  test(`${name} may nest up to its limit, and is refused beyond it`, async ({ bench }) => {
    for (const [kind, [depth, parts]] of Object.entries(nested)) {
      await show(bench, name, program(...parts(depth)), "O2");
      expect.soft(await result(bench), kind).toContain("same output");
      await show(bench, name, program(...parts(MANY)));
      expect.soft(await result(bench), kind).toMatch(/nest|deep/);
    }
  });
}
