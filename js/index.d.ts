// The interface of the package `coroscope`. `ts/index.ts` is checked against it.

export type Language = "llvm" | "mlir" | "coro";

export type Abi = "switch" | "retcon" | "once" | "async";

/** A bug that LLVM once had. */
export type Replay =
  | "presplit-late"
  | "once-result-unspilled"
  | "result-attrs-dropped"
  | "resume-needs-landingpad-value"
  | "escaped-alloca"
  | "no-tail-transfer"
  | "elide-ignores-unwind";

export interface Options {
  /** By default `"llvm"`. */
  language?: Language | undefined;
  /** By default 0, which runs only what lowering needs. */
  level?: 0 | 2 | undefined;
  /** The passes to run in place of the level's, as the command's `--passes` takes them: `"sroa,coro-split"`. */
  passes?: string | undefined;
  /** What Coro is compiled to, by default `"switch"`. In other languages the program fixes it. */
  abi?: Abi | undefined;
  /** Puts this bug back into the compiler. */
  replay?: Replay | undefined;
}

export interface RunOptions extends Options {
  /** In seconds, by default 10. */
  timeout?: number | undefined;
  /** Interprets the input instead, and stops at undefined behaviour. */
  interpret?: boolean | undefined;
}

export interface CodeOptions extends Options {
  /** `"input"`, a pass, or a step of coro-split such as `"coro-split/spills"`. By default the last pass. */
  after?: string | undefined;
  /** A function's name in the IR, or a coroutine's in the source, which takes in its frame and its clones. */
  function?: string | undefined;
}

export interface EventOptions extends Options {
  /** The most events to list, by default 1000. */
  limit?: number | undefined;
}

/** Without `event` or `line`, the place is where the run stops or ends. */
export interface MemoryOptions extends Options {
  /** An event, as `events` numbers them. */
  event?: number | undefined;
  /** Stops before this line runs. */
  line?: number | undefined;
  /** Which time that the line is reached, by default 1. */
  visit?: number | undefined;
}

/** Both count from 1. Columns count characters, not UTF-16 units. */
export interface Position {
  line: number;
  column: number;
}

export interface Diagnostic extends Position {
  severity: "error" | "warning";
  /** Stable, such as `"missing-presplit"`. */
  code: string;
  message: string;
  /** The other places that take part. */
  labels: Label[];
  help: string | null;
  /** An edit that mends the problem, if one is certain to: `text` replaces what lies between `from` and `to`. */
  fix?: { from: Position; to: Position; text: string };
  /** What led to a fault of a run, in the order in which it happened. Other problems have none. */
  story: Chapter[];
}

export interface Chapter {
  text: string;
  /** A call stack, or a chain of coroutines that await each other, innermost first. */
  calls: { text: string; line: number | null }[];
}

export interface Label extends Position {
  message: string;
}

export interface Lowering {
  /** The LLVM IR before any LLVM pass. */
  input: string;
  /** For MLIR, those of its own passes come first, and hold MLIR. */
  stages: Stage[];
  /** The LLVM IR after the last pass. */
  output: string;
  /** If the source is LLVM IR with a coroutine that is not split, this says that `llc` cannot compile it as it is. */
  note: string | null;
}

/** One run of one pass on one group of functions. A run that changes nothing and says nothing has none. */
export interface Stage {
  pass: string;
  changes: Change[];
  remarks: Remark[];
}

/** The IR of one function or variable. It is new if `before` is null, and deleted if `after` is. */
export interface Change {
  name: string;
  before: string | null;
  after: string | null;
}

/** What a pass did or declined to do, and why. */
export interface Remark extends Position {
  function: string;
  message: string;
}

export interface Frame {
  /** The coroutine's name in the IR. */
  function: string;
  /** Its name as a person would write it. */
  name: string;
  abi: Abi;
  size: number;
  align: number;
  /** Whose memory holds the frame, such as "on the heap". */
  home: string;
  /** By offset. At level 2, slots may overlap. */
  slots: Slot[];
  /** The variables that have no slot of their own. */
  others: { name: string; type: string | null; reason: string }[];
  /** Ways to make the frame smaller, each with the bytes that it saves alone. */
  savings: { bytes: number; cure: Cure }[];
  /** The calls of this coroutine, in the order of the text. */
  calls: Call[];
}

/** One call of a coroutine in the source, however often the passes have copied it. */
export interface Call extends Position {
  /** The functions that make the call. */
  callers: string[];
  /** The coroutines that it calls or, through a pointer, may call. */
  coroutines: string[];
  /** `"sometimes"` if only some of its copies are elided. */
  allocates: "yes" | "no" | "sometimes" | "unknown";
  /** The most that it takes from the heap each time. */
  bytes: number;
  /** What happens and why. Backticks mark code. */
  text: string;
  /** The call's line, and those that the text names. */
  lines: number[];
  /** Only one that was tried, and worked. */
  cure: Cure | null;
}

/** What to change. If there are no edits and `optimise` is false, only the text tells how. */
export interface Cure {
  text: string;
  /** In the order of the source. They do not overlap, and all count in the source as it was given. */
  edits: Edit[];
  /** Whether the cure includes a change to level 2, with that level's own passes. */
  optimise: boolean;
}

/** Puts `text` in the place of the characters from `from` up to, but not including, `to`. */
export interface Edit {
  from: Position;
  to: Position;
  text: string;
}

export interface Slot {
  name: string;
  /** As the source spells it. */
  type: string | null;
  /** What it is to the programmer, such as "local" or "copy of the parameter". */
  role: string;
  offset: number;
  size: number;
  reason: string;
  /** Those of a struct. A nested struct is followed by its own. */
  members: Member[];
}

export interface Member {
  /** Its path from the slot, such as `corner.x`. */
  name: string;
  type: string;
  /** From the start of the frame. */
  offset: number;
  size: number;
  /** How many members it lies within. */
  depth: number;
}

export interface Run {
  ending: "exit" | "trap" | "undefined-behaviour" | "timeout" | "too-much-output";
  /** The program's own after `"exit"`, 134 after a trap or undefined behaviour, and 124 at a limit. */
  status: number;
  stdout: string;
  stderr: string;
  /** The compiler's warnings, and the place of a trap or of undefined behaviour. */
  diagnostics: Diagnostic[];
}

/** One step of a run, in the terms of the source's language. In its prose, backticks mark code. */
export interface RunEvent {
  /** From 1. */
  number: number;
  /** Stable, such as `"call"`, `"yield"` or `"free"`. */
  kind: string;
  /** Whose step it is: `"fib #2"`, or `"main"` outside any coroutine. */
  coroutine: string;
  line: number | null;
  /** The step, with its result. */
  text: string;
  /** What follows from it. It may be empty. */
  consequence: string;
}

export interface Events {
  events: RunEvent[];
  /** Whether the run has more events than the limit. */
  more: boolean;
  /** A run times out after 20 million steps of the interpreter. */
  ending: "exit" | "trap" | "undefined-behaviour" | "timeout";
  /** As that of a `Run`. */
  status: number;
  /** The warnings of the run, then its fault. */
  diagnostics: Diagnostic[];
}

/** The stack, the frames and the heap at one place in a run. */
export interface Memory {
  /** A sentence that says where the run stands. */
  when: string;
  /** The calls come first, innermost first. */
  boxes: MemoryBox[];
  arrows: Arrow[];
  /** How many calls and how many live frames have no box. */
  moreCalls: number;
  moreFrames: number;
  /** Of `total` live coroutines, some as trees: each is awaited by the nearest one above it of a smaller depth. */
  awaits: { shown: { coroutine: string; depth: number; line: number | null; text: string }[]; total: number };
}

export interface MemoryBox {
  /** A block is on the heap. A ghost is what a dangling pointer used to point to. */
  kind: "call" | "frame" | "block" | "globals" | "ghost";
  title: string;
  /** Such as `"suspended at line 4"`, and `"on the heap"`. Either may be empty. */
  state: string;
  place: string;
  line: number | null;
  isRunning: boolean;
  /** The index of the box whose memory holds this frame. */
  inside: number | null;
  fields: Field[];
  moreFields: number;
}

/** A variable, or a member of one. */
export interface Field {
  name: string;
  /** Each is empty if there is nothing to say. */
  type: string;
  role: string;
  value: string;
  /** If not, `value` says why there is none. */
  hasValue: boolean;
  members: Field[];
  moreMembers: number;
}

export interface Arrow {
  from: Anchor;
  to: Anchor;
  isDangling: boolean;
}

export interface Anchor {
  /** An index into `boxes`. */
  box: number;
  /** The index of a field, then of its member, and so on. It is empty for the box as a whole. */
  path: number[];
  /** That path as the source would spell it, such as `"task.handle"`. */
  name: string;
}

/** The source has an error. The message is that of the first. */
export class CompileError extends Error {
  constructor(diagnostics: Diagnostic[]);
  readonly diagnostics: Diagnostic[];
}

/** Every problem in the source. This alone never rejects with a `CompileError`. */
export function verify(source: string, options?: Options): Promise<Diagnostic[]>;

/** Lowers the coroutines, and tells what each pass did. */
export function stages(source: string, options?: Options): Promise<Lowering>;

/** Each coroutine's frame, with the reason for each slot. */
export function frames(source: string, options?: Options): Promise<Frame[]>;

/** A stage as C++. It rejects with a `RangeError` if the program has no such stage or function. */
export function code(source: string, options?: CodeOptions): Promise<string>;

/** Interprets the program, and lists its calls of coroutines, their suspends and resumes, and what it prints. */
export function events(source: string, options?: EventOptions): Promise<Events>;

/** Interprets the program up to a place. It rejects with a `RangeError` if the run does not come there. */
export function memory(source: string, options?: MemoryOptions): Promise<Memory>;

/** A WebAssembly module that any WASI engine can run. */
export function emit(source: string, options?: Options): Promise<Uint8Array<ArrayBuffer>>;

/** Runs the program until it ends or meets a limit. The caller's thread stays free meanwhile. */
export function run(source: string, options?: RunOptions): Promise<Run>;
