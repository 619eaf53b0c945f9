/** The calls that a game needs. */

import * as core from "../target/glue/core.js";
import { asJson, asText, attempt, parsed } from "./core.js";
import type { Board, Hints, Options, PathOptions, ShuffleOptions, Solution } from "./types.js";

/** Whether the board can reach the goal. It needs no table and no search, at any size. */
export function solvable(board: Board, options?: Pick<Options, "goal" | "size">): boolean {
  return attempt(() => core.solvable(asText(board), asJson(options)));
}

/** The length of a shortest path. */
export function distance(board: Board, options?: Options): number {
  return attempt(() => core.distance(asText(board), asJson(options)));
}

/** A shortest path. */
export function solve(board: Board, options?: PathOptions): Solution {
  return parsed(() => core.solve(asText(board), asJson(options)));
}

/** Each legal move, with the distance after it. */
export function hints(board: Board, options?: PathOptions): Hints {
  return parsed(() => core.hints(asText(board), asJson(options)));
}

/** The rows of the board after some moves. The error for an illegal move says which one it is. */
export function apply(
  board: Board,
  moves: string | readonly (string | number)[],
  options?: Pick<PathOptions, "size" | "notation">,
): number[][] {
  return parsed(() => {
    const text = asText(moves, "the moves");
    const words = typeof moves === "string" ? text : JSON.parse(text).map(String).join(" ");
    return core.apply(asText(board), words, asJson(options));
  });
}

/** A solvable board, as rows. It is 3x3 unless the size or the goal says otherwise. */
export function shuffle(options?: ShuffleOptions): number[][] {
  return parsed(() => {
    const given: ShuffleOptions = JSON.parse(asJson(options));
    const depth = typeof given.depth === "number" ? [given.depth, given.depth] : given.depth;
    const seed = given.seed ?? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
    return core.shuffle(JSON.stringify({ ...given, seed, depth }));
  });
}
