// Cuts a line of Coro, LLVM IR or WebAssembly text into tokens, for the editor and the listings alike.

export type TokenKind =
  "comment" | "string" | "coro" | "global" | "local" | "label" | "number" | "type" | "keyword" | "";

const NAME = String.raw`(?:"[^"]*"|[-\w.$]+)`;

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

const WASM = compile([
  ["comment", String.raw`;;.*|\(;.*?;\)`],
  ["global", String.raw`\$(?:"[^"]*"|[^\s()]+)`],
  ["number", String.raw`-?\d[\w.+]*`],
  ["type", anyOf("[if]32 [if]64")],
  ["keyword", anyOf(WASM_KEYWORDS)],
  ["", String.raw`[\w.]+|\s+|[^]`],
]);

export const SYNTAXES = { coro: CORO, llvm: LLVM, wasm: WASM };
export type Syntax = keyof typeof SYNTAXES;

/** The kind of the token that starts at `start`, and where it ends. */
export function tokenAt(rules: Rules, line: string, start: number): [TokenKind, number] {
  for (const [kind, rule] of rules) {
    rule.lastIndex = start;
    if (rule.test(line)) return [kind, rule.lastIndex];
  }
  return ["", line.length];
}

/** Kinds and texts in turn. Neighbours of one kind are joined, which keeps the page small. */
export function tokenize(line: string, syntax: Syntax): string[] {
  const tokens: string[] = [];
  for (let start = 0; start < line.length; ) {
    const [kind, end] = tokenAt(SYNTAXES[syntax], line, start);
    const text = line.slice(start, end);
    if (tokens.at(-2) === kind) tokens.push(tokens.pop() + text);
    else tokens.push(kind, text);
    start = end;
  }
  return tokens;
}

/** Colours the Coro listings in rendered Markdown. */
export function highlightCoro(container: HTMLElement): void {
  for (const code of container.querySelectorAll("code.language-coro")) {
    const tokens = tokenize(code.textContent, "coro");
    code.replaceChildren();
    for (let index = 0; index < tokens.length; index += 2) {
      const [className, textContent] = [`t-${tokens[index]}`, tokens[index + 1]];
      code.append(Object.assign(document.createElement("span"), { className, textContent }));
    }
  }
}
