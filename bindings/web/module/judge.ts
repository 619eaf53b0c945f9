/** The calls that judge an answer or a search. */

import * as core from "../target/glue/core.js";
import { asJson, asText, parsed } from "./core.js";
import type { Board, Check, CheckOptions, Method, Options } from "./types.js";

/** Judges an answer by replaying it. */
export function check(
  board: Board,
  answer: string | readonly (string | number)[],
  options?: CheckOptions,
): Check {
  return parsed(() => core.check(asText(board), asText(answer, "the answer"), asJson(options)));
}

/** The work of the lookup, A*, BFS and DFS on one board. */
export function compare(board: Board, options?: Options): Method[] {
  return parsed(() => core.compare(asText(board), asJson(options)));
}
