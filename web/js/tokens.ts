// Cuts a line of Coro, C++, LLVM IR, MLIR or WebAssembly text into tokens, for the editor and the listings alike.

export type TokenKind =
  "comment" | "string" | "coro" | "global" | "local" | "label" | "number" | "type" | "keyword" | "arrow" | "";

const NAME = String.raw`(?:"[^"]*"?|[-\w.$]+)`;

const KEYWORDS = `define declare global constant alias type attributes target source_filename presplitcoroutine
  ret br switch invoke resume unreachable landingpad call musttail tail phi select freeze alloca load store
  getelementptr extractvalue insertvalue icmp fcmp add sub mul udiv sdiv urem srem shl lshr ashr and or xor
  fneg fadd fsub fmul fdiv frem trunc zext sext fptrunc fpext fptoui fptosi uitofp sitofp ptrtoint inttoptr
  bitcast atomicrmw cmpxchg fence va_arg`;

const WASM_KEYWORDS = `func block loop if else end br br_if br_table return call call_indirect return_call
  return_call_indirect try_table throw unreachable`;

const anyOf = (words: string) => String.raw`(?:${words.split(/\s+/).join("|")})(?![\w.])`;

type Rules = [TokenKind, RegExp][];

const compile = (rules: [TokenKind, string][]): Rules => rules.map(([kind, rule]) => [kind, new RegExp(rule, "y")]);

const CORO = compile([
  ["comment", "//.*|#.*?]"],
  ["string", String.raw`"(?:[^"\\]|\\.)*"?`],
  ["coro", String.raw`(?:yield|await)\b|(?:resume|destroy|done|value|result)(?=\()`],
  ["keyword", String.raw`(?:fn|coro|yields|let|if|else|while|for|in|break|continue|return|defer|throw|try|catch|as)\b`],
  ["type", String.raw`(?:i8|i16|i32|i64|f64|bool|handle)\b`],
  ["number", String.raw`(?:true|false)\b|\d[\d_]*(?:\.\d+(?:[eE][-+]?\d+)?)?`],
  ["global", String.raw`\w+(?=\()`],
  ["", String.raw`\w+|\s+|[^]`],
]);

const CPP_KEYWORDS = `alignas alignof break case catch class concept const const_cast consteval constexpr constinit
  continue decltype default delete do dynamic_cast else enum explicit extern final for friend goto if inline mutable
  namespace new noexcept operator override private protected public reinterpret_cast requires return sizeof static
  static_assert static_cast struct switch template this throw try typedef typeid typename union using virtual volatile
  while`;

const CPP = compile([
  // A line is read by itself, so the inner lines of a block comment are known only by their star.
  ["comment", String.raw`//.*|/\*.*?(?:\*/|$)|^\s+\*(?:/|$| .*)|\[\[.*?]]`],
  ["string", String.raw`"(?:[^"\\]|\\.)*"?|'(?:[^'\\]|\\.)*'|(?<=#\s*include\s*)<.*?>`],
  ["coro", String.raw`co_(?:await|yield|return)\b`],
  ["keyword", String.raw`#\s*\w+|${anyOf(CPP_KEYWORDS)}`],
  ["type", anyOf(String.raw`auto bool char double float int long short signed unsigned void size_t u?int\d+_t`)],
  ["number", String.raw`(?:true|false|nullptr)\b|\d[\w.']*`],
  ["global", String.raw`\w+(?=\()`],
  ["", String.raw`\w+|\s+|[^]`],
]);

// The Code view's C++ also has labels, and the intrinsics of a coroutine that is not split yet.
const LOWERED = [
  ...compile([
    ["label", String.raw`(?<=^ *)(?!default\b)\w+:(?!:)`],
    ["coro", String.raw`(?:suspend|(?:__builtin_)?coro_\w+)\b(?=[(;])`],
    ["arrow", "->"],
  ]),
  ...CPP,
];

const LLVM = compile([
  ["comment", ";.*"],
  ["label", `^${NAME}:`],
  ["string", 'c?"[^"]*"?'],
  ["coro", String.raw`@llvm\.coro\.[\w.]+`],
  ["global", `@${NAME}`],
  ["local", `%${NAME}`],
  ["comment", `[!#]${NAME}`],
  ["number", String.raw`-?\d[\w.+]*`],
  ["type", anyOf(String.raw`i\d+ ptr void float double token label`)],
  ["keyword", anyOf(KEYWORDS)],
  ["", String.raw`[\w.]+|\s+|[^]`],
]);

const MLIR = compile([
  ["comment", "//.*"],
  ["string", String.raw`"(?:[^"\\]|\\.)*"?`],
  ["label", String.raw`\^[-\w.$]+`],
  ["global", `@${NAME}`],
  ["local", String.raw`%[-\w.$]+(?:#\d+)?`],
  ["comment", String.raw`#[\w.$]+`],
  ["type", String.raw`![\w.$]+|(?:[\d?*]+x)*${anyOf(String.raw`[if]\d+ index memref vector tensor ptr struct array`)}`],
  ["number", String.raw`(?:true|false)\b|-?\d[\w.+]*`],
  ["coro", String.raw`(?:async|llvm\.intr\.coro)\.[\w.]+`],
  ["keyword", String.raw`\w+\.[\w.]+|${anyOf("module func return call attributes to step iter_args else do case default as")}`],
  ["", String.raw`\w+|\s+|[^]`],
]);

const WASM = compile([
  ["comment", String.raw`;;.*|\(;.*?;\)`],
  ["global", String.raw`\$(?:"[^"]*"|[^\s()]+)`],
  ["number", String.raw`-?\d[\w.+]*`],
  ["type", anyOf("[if]32 [if]64")],
  ["keyword", anyOf(WASM_KEYWORDS)],
  ["", String.raw`[\w.]+|\s+|[^]`],
]);

export const SYNTAXES = { coro: CORO, cpp: CPP, lowered: LOWERED, llvm: LLVM, mlir: MLIR, wasm: WASM };
export type Syntax = keyof typeof SYNTAXES;

/** The kind of the token that starts at `start`, and where it ends. */
export function tokenAt(rules: Rules, line: string, start: number): [TokenKind, number] {
  for (const [kind, rule] of rules) {
    rule.lastIndex = start;
    if (rule.test(line)) return [kind, rule.lastIndex];
  }
  return ["", line.length];
}
