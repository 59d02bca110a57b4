// The package's one module. `../index.d.ts` is its contract.

import type * as Api from "../index.d.ts";
import { CompileError, COMPILE_OPTIONS, withProgram } from "./program.ts";
import { runProgram } from "./run.ts";

export { CompileError };

const DEFAULT_SECONDS = 10;
/** Beyond this, timers give out. */
const MOST_SECONDS = 2_000_000;
const DEFAULT_EVENTS = 1000;
const MOST_EVENTS = 1_000_000;

export const verify: typeof Api.verify = (source, options) =>
  withProgram(source, options, COMPILE_OPTIONS, (program) => JSON.parse(program.verify()));

export const stages: typeof Api.stages = (source, options) =>
  withProgram(source, options, COMPILE_OPTIONS, (program) => JSON.parse(program.stages()));

export const frames: typeof Api.frames = (source, options) =>
  withProgram(source, options, COMPILE_OPTIONS, (program) => JSON.parse(program.frames()));

export const code: typeof Api.code = async (source, options) => {
  const { after, function: name } = options ?? {};
  for (const [option, value] of Object.entries({ after, function: name })) {
    if (value !== undefined && typeof value !== "string") throw new TypeError(`\`${option}\` must be a string`);
  }
  const known = [...COMPILE_OPTIONS, "after", "function"];
  const found: { text: string } | { why: string } = await withProgram(source, options, known, (program) =>
    JSON.parse(program.code(after, name)),
  );
  if ("why" in found) throw new RangeError(found.why);
  return found.text;
};

export const events: typeof Api.events = async (source, options) => {
  const { limit = DEFAULT_EVENTS } = options ?? {};
  if (!Number.isInteger(limit) || limit < 0 || limit > MOST_EVENTS) {
    throw new TypeError(`\`limit\` must be a whole number from 0 to ${MOST_EVENTS}`);
  }
  return withProgram(source, options, [...COMPILE_OPTIONS, "limit"], (program) => JSON.parse(program.events(limit)));
};

export const memory: typeof Api.memory = async (source, options) => {
  const { event, line, visit } = options ?? {};
  for (const [name, value] of Object.entries({ event, line, visit })) {
    if (value !== undefined && !(Number.isInteger(value) && value >= 1 && value < 2 ** 32)) {
      throw new TypeError(`\`${name}\` must be a whole number from 1`);
    }
  }
  if (event !== undefined && line !== undefined) throw new TypeError("give `event` or `line`, but not both");
  if (visit !== undefined && line === undefined) throw new TypeError("`visit` needs `line`");
  const known = [...COMPILE_OPTIONS, "event", "line", "visit"];
  const found: Api.Memory | string = await withProgram(source, options, known, (program) =>
    JSON.parse(program.memory(event, line, visit ?? 1)),
  );
  if (typeof found === "string") throw new RangeError(found);
  return found;
};

export const emit: typeof Api.emit = (source, options) =>
  withProgram(source, options, COMPILE_OPTIONS, (program) => program.emit());

export const run: typeof Api.run = async (source, options) => {
  const { timeout = DEFAULT_SECONDS, interpret = false } = options ?? {};
  if (typeof timeout !== "number" || !(timeout > 0 && timeout <= MOST_SECONDS)) {
    throw new TypeError(`\`timeout\` must be a number of seconds above 0 and at most ${MOST_SECONDS}`);
  }
  if (typeof interpret !== "boolean") throw new TypeError("`interpret` must be true or false");
  const known = [...COMPILE_OPTIONS, "timeout", "interpret"];
  return withProgram(source, options, known, (program) => runProgram(program, timeout * 1000, interpret));
};
