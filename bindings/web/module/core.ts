/** The way into the core and out of it: arguments go as text, and results and errors come as JSON. */

import { type Board, type Options, TilebaseError } from "./types.js";

function refuse(message: string): never {
  throw new TilebaseError("input", message);
}

/** `JSON.stringify` would turn these into null, or leave them out. */
function refuseOddValues(key: string, value: unknown): unknown {
  const isOdd =
    typeof value === "number"
      ? !Number.isFinite(value)
      : ["function", "symbol", "bigint"].includes(typeof value);
  return isOdd ? refuse(`${key || "an argument"}: ${String(value)} is not allowed here`) : value;
}

/** Text stays as it is, and a list becomes JSON. */
export function asText(value: Board | readonly unknown[], name = "the board"): string {
  if (typeof value === "string") {
    return value;
  }
  const isList = typeof value === "object" && value !== null && "length" in value;
  const items = isList ? Array.from<unknown>(value) : refuse(`${name} must be text or an array`);
  // Whole numbers, or rows of them, are the usual case. JSON is much quicker with no replacer.
  const isPlain = (item: unknown): boolean =>
    Array.isArray(item) ? item.every(Number.isInteger) : Number.isInteger(item);
  return JSON.stringify(items, items.every(isPlain) ? undefined : refuseOddValues);
}

export function asJson<T extends Options>(options: T | undefined): string {
  if (options === undefined) {
    return "{}";
  }
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    refuse("the options must be an object");
  }
  const goal = options.goal === undefined ? undefined : asText(options.goal, "the goal");
  return JSON.stringify({ ...options, goal }, refuseOddValues);
}

export function attempt<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (typeof thrown === "string") {
      const { kind, message, isAboutSize }: TilebaseError = JSON.parse(thrown);
      throw new TilebaseError(kind, message, isAboutSize);
    }
    // An argument could not be turned into text, for example because it contains itself.
    throw thrown instanceof TypeError || thrown instanceof RangeError
      ? new TilebaseError("input", thrown.message)
      : thrown;
  }
}

export function parsed<T>(call: () => string): T {
  return JSON.parse(attempt(call));
}
