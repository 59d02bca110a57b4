// A user's program. It is type-checked and run beside the installed package, and takes the path of the checkout.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { type Abi, code, CompileError, emit, events, frames, type Language, memory, type Replay, run, stages, verify } from "coroscope";

const read = (path: string) => readFileSync(`${process.argv[2]}/${path}`, "utf8");
const fibonacci = read("assets/examples/fibonacci.coro");
const program = (name: string) => read(`tests/browser/programs/${name}.ll`);

/** Holds that a value has just the keys that its type has. */
const hasKeys = <T extends object>(value: T, keys: Record<keyof T, 1>) =>
  assert.deepEqual(Object.keys(value).toSorted(), Object.keys(keys).toSorted());

// Results are as their types say.
const [problem] = await verify(read("assets/examples/mistake.ll"));
assert.equal(problem.code, "missing-presplit");
hasKeys(problem, { severity: 1, code: 1, message: 1, line: 1, column: 1, labels: 1, help: 1, fix: 1, story: 1 });
const [frame] = await frames(fibonacci, { language: "coro" });
hasKeys(frame, { function: 1, name: 1, abi: 1, size: 1, align: 1, home: 1, slots: 1, others: 1, savings: 1, calls: 1 });
const [call] = frame.calls;
hasKeys(call, { line: 1, column: 1, callers: 1, coroutines: 1, allocates: 1, bytes: 1, text: 1, lines: 1, cure: 1 });
assert.deepEqual([call.allocates, call.bytes, call.cure?.optimise], ["yes", 40, true]);
hasKeys(frame.slots[0], { name: 1, type: 1, role: 1, offset: 1, size: 1, reason: 1, members: 1 });
hasKeys(frame.others[0], { name: 1, type: 1, reason: 1 });
assert.deepEqual([frame.function, frame.size], ["fib", 40]);
const lowering = await stages(fibonacci, { language: "coro" });
assert.match((await stages(lowering.input)).note ?? "", /`llc` cannot compile/);
assert.equal((await stages(lowering.output)).note, null);
hasKeys(lowering, { input: 1, stages: 1, output: 1, note: 1 });
hasKeys(lowering.stages[0], { pass: 1, changes: 1, remarks: 1 });
hasKeys(lowering.stages[0].changes[0], { name: 1, before: 1, after: 1 });
hasKeys(lowering.stages[0].remarks[0], { function: 1, message: 1, line: 1, column: 1 });
assert.deepEqual([lowering.input, lowering.output].map((ir) => ir.includes("llvm.coro")), [true, false]);
assert.ok(WebAssembly.validate(await emit(lowering.output)));
assert.match(await code(fibonacci, { language: "coro" }), /struct fib_frame \{[^]*void fib_resume\([^]*int main\(\)/);
const beforeSplit = await code(fibonacci, { language: "coro", after: "input", function: "fib" });
assert.deepEqual(["suspend;", "frame->", "main"].map((text) => beforeSplit.includes(text)), [true, false, false]);
await assert.rejects(code(fibonacci, { language: "coro", function: "fob" }), { name: "RangeError", message: /named `fob`/ });
await assert.rejects(code(fibonacci, { language: "coro", after: "sroa" }), { name: "RangeError", message: /not among/ });
await assert.rejects(code("fn main() { x; }", { language: "coro", after: "input" }), { name: "CompileError" });
const told = await events(fibonacci, { language: "coro", limit: 4 });
hasKeys(told, { events: 1, more: 1, ending: 1, status: 1, diagnostics: 1 });
hasKeys(told.events[0], { number: 1, kind: 1, coroutine: 1, line: 1, text: 1, consequence: 1 });
assert.deepEqual([told.events.map(({ kind }) => kind), told.more, told.ending], [["call", "allocate", "yield", "print"], true, "exit"]);
await assert.rejects(events("", { limit: -1 }), { name: "TypeError", message: /`limit` must/ });
const seen = await memory(read("tests/memory/handles.coro"), { language: "coro", line: 21 });
hasKeys(seen, { when: 1, boxes: 1, arrows: 1, moreCalls: 1, moreFrames: 1, awaits: 1 });
hasKeys(seen.boxes[0], { kind: 1, title: 1, state: 1, place: 1, line: 1, isRunning: 1, inside: 1, fields: 1, moreFields: 1 });
hasKeys(seen.boxes[0].fields[0], { name: 1, type: 1, role: 1, value: 1, hasValue: 1, members: 1, moreMembers: 1 });
hasKeys(seen.arrows[0], { from: 1, to: 1, isDangling: 1 });
hasKeys(seen.arrows[0].from, { box: 1, path: 1, name: 1 });
hasKeys(seen.awaits.shown[0], { coroutine: 1, depth: 1, line: 1, text: 1 });
const dangling = seen.arrows.filter(({ isDangling }) => isDangling);
assert.deepEqual(dangling.map(({ from, to }) => [from.name, seen.boxes[to.box].kind]), [["gone", "ghost"]]);
await assert.rejects(memory(fibonacci, { language: "coro", event: 9999 }), { name: "RangeError", message: /no event 9999/ });
await assert.rejects(memory("", { line: 0 }), { name: "TypeError", message: /`line` must/ });

// The types name just the values that the compiler takes.
const languages: Record<Language, 1> = { llvm: 1, mlir: 1, coro: 1 };
const abis: Record<Abi, 1> = { switch: 1, retcon: 1, once: 1, async: 1 };
const replays: Record<Replay, 1> = {
  "presplit-late": 1,
  "once-result-unspilled": 1,
  "result-attrs-dropped": 1,
  "resume-needs-landingpad-value": 1,
  "escaped-alloca": 1,
  "no-tail-transfer": 1,
  "elide-ignores-unwind": 1,
};
for (const [option, values] of Object.entries({ language: languages, abi: abis, replay: replays })) {
  const listed = Object.keys(values).map((value) => `"${value}"`).join(", ");
  const message = `\`${option}\` must be one of ${listed}, and not "x"`;
  await assert.rejects(verify("", { [option]: "x" }), { name: "TypeError", message });
}

// Programs run, all at once.
const expected = { ending: "exit", status: 0, stdout: read("assets/examples/fibonacci.coro.expected"), stderr: "", diagnostics: [] };
const variants = [{ level: 2 }, { abi: "retcon" }, { abi: "async" }, { interpret: true }] as const;
for (const result of await Promise.all(variants.map((it) => run(fibonacci, { language: "coro", ...it })))) {
  assert.deepEqual(result, expected);
}
const threaded = read("tests/threads/posix.ll");
assert.deepEqual(await run(threaded), { ...expected, stdout: read("tests/threads/posix.expected") });
await assert.rejects(emit(threaded), { name: "CompileError", message: /this starts a thread/ });
const unsplit = await stages(fibonacci, { language: "coro", passes: "coro-early" });
assert.deepEqual([...new Set(unsplit.stages.map(({ pass }) => pass))], ["coro-early"]);
await assert.rejects(verify("", { passes: "x" }), { name: "TypeError", message: "in `passes`, there is no pass `x`" });
const mlir = "func.func @main() -> i32 {\n  %0 = arith.constant 7 : i32\n  return %0 : i32\n}";
assert.equal((await run(mlir, { language: "mlir" })).status, 7);
assert.match((await stages(mlir, { language: "mlir" })).stages[0].changes[0].before ?? "", /func\.func @main/);
const victim = read("assets/replays/escaped-alloca.coro");
const [sound] = await frames(victim, { language: "coro" });
const [broken] = await frames(victim, { language: "coro", replay: "escaped-alloca" });
assert.ok(broken.slots.length < sound.slots.length);
for (const interpret of [false, true]) {
  const { status, stdout, diagnostics } = await run(program("trap"), { interpret });
  assert.deepEqual([status, stdout, diagnostics.map(({ line }) => line)], [134, "before\n", [5]]);
  const endless = await run(program("endless"), { interpret, timeout: 0.5 });
  assert.deepEqual([endless.ending, endless.status, endless.stdout], ["timeout", 124, "started\n"]);
}
for (const level of [0, 2] as const) {
  const { status, diagnostics } = await run(read("tests/check/counts-allocations.ll"), { level });
  assert.deepEqual([status, diagnostics.map((it) => it.code)], level ? [0, ["depends-on-elision"]] : [1, []]);
}

// No write is lost or repeated, however many come before the end.
const numbers = Array.from({ length: 30_123 }, (_, index) => `${index + 1}\n`).join("");
const spinning = program("writes-then-spins");
for (const [last, ending] of [["br label %spin", "timeout"], ["unreachable", "trap"], ["ret i32 0", "exit"]]) {
  const result = await run(spinning.replace("spin:\n  br label %spin", `spin:\n  ${last}`), { timeout: 5 });
  assert.deepEqual([result.ending, result.stdout], [ending, numbers]);
}

// What is wrong is said.
await assert.rejects(run("define"), (error) => error instanceof CompileError && error.diagnostics[0].line === 1);
await assert.rejects(run(""), { name: "CompileError", message: /missing-main/ });
await assert.rejects(frames("", { abi: "retcon" }), { name: "TypeError", message: /is for Coro/ });
await assert.rejects(run("", { timeout: Infinity }), { name: "TypeError", message: /`timeout` must/ });
// @ts-expect-error: the source is text.
await assert.rejects(verify(Buffer.from("")), { name: "TypeError", message: /must be a string, and not Uint8Array/ });
// @ts-expect-error: the options are an object.
await assert.rejects(verify("", "coro"), { name: "TypeError", message: /must be an object/ });
// @ts-expect-error: only `run` has a time-out.
await assert.rejects(emit("", { timeout: 1 }), { name: "TypeError", message: /no option `timeout`/ });

// An exception that is thrown through the compiler, as a panic's is, harms no later call. The compiler decodes
// text as it hands over an error.
const { decode } = TextDecoder.prototype;
TextDecoder.prototype.decode = (bytes) => (bytes ? assert.fail("halfway") : "");
await assert.rejects(frames("define"), { message: /coroscope crashed.*halfway/ });
TextDecoder.prototype.decode = decode;
assert.deepEqual(await frames(fibonacci, { language: "coro" }), [frame]);

console.log("done");
