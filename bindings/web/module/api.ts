import * as core from "../target/glue/core.js";

/** Any text that the command line reads, the tiles row by row, or the rows. The blank is 0 or null. */
export type Board = string | ArrayLike<number | null> | readonly (readonly (number | null)[])[];

/** Letters for the way that the blank moves, or that the tile moves; or the numbers of the tiles. */
export type Notation = "blank" | "tile" | "numbers";

export interface Options {
  /** "last" (the default), "first", "snail" or a board. */
  goal?: Board;
  /** Such as "3x4", rows first. A flat board that is not square needs it. */
  size?: string;
  /** The seconds that a search may take; 60 by default. */
  timeout?: number;
  /** False keeps a search of 13 to 20 cells from building its tables, which take 35 MB for 4x4. */
  tables?: boolean;
}

export interface PathOptions extends Options {
  notation?: Notation;
  /** A short path now, for a board of any size, and not a proved shortest one. */
  anyLength?: boolean;
  /** How hard to try for such a path: 0 is instant, and 1 is the default. */
  effort?: number;
}

export interface ShuffleOptions extends Options {
  /** The exact length of a shortest path. Without it, any solvable board but the goal is as likely. */
  depth?: number;
  /** A whole number. The same seed gives the same board everywhere. */
  seed?: number;
}

export interface CheckOptions extends Options {
  notation?: Notation;
  /** A path that reaches the goal need not be shortest. */
  anyLength?: boolean;
}

export interface Solution {
  board: string;
  goal: string;
  length: number;
  moves: string;
  /** Whether it is proved that no path is shorter. */
  optimal: boolean;
  /** With `anyLength`: no path is shorter than this. */
  lower_bound?: number;
}

export interface Hint {
  move: string;
  /** The tile that slides. */
  tile: number;
  /** The distance afterwards, if it is known. */
  distance: number | null;
  /** Whether it is proved to start a shortest path. */
  best: boolean;
}

export interface Hints {
  board: string;
  goal: string;
  distance: number | null;
  /** Every legal move or, with `anyLength`, the first of `path`. */
  moves: Hint[];
  path?: string;
}

/** The board just before an answer's first illegal or wasted move, or else where it ends. */
export interface TurningPoint {
  board: number[][];
  /** The tile that the wrong move slides; null if it can slide none. */
  wrong_tile: number | null;
  /** The way that it moves the blank. */
  wrong_direction: "up" | "down" | "left" | "right" | null;
  better_tile: number | null;
  losses: string | null;
  correction: string | null;
}

/** The fields of `tilebase check`. Moves are counted from 1. */
export interface Check {
  verdict: string;
  passed: boolean;
  message: string;
  /** The text that was taken as the answer. */
  read: string;
  moves: string | null;
  length: number | null;
  optimal_length: number | null;
  excess: number | null;
  path_checked: boolean;
  legal_moves: number | null;
  first_illegal_move: number | null;
  first_wasted_move: number | null;
  wasted_moves: number[] | null;
  continuation: string | null;
  final_distance: number | null;
  closest_distance: number | null;
  turning_point: TurningPoint;
}

/** One method's work on a board. */
export interface Method {
  algorithm: "table" | "astar" | "bfs" | "dfs";
  /** Null if it gave up. */
  length: number | null;
  excess: number | null;
  expanded: number;
  generated: number;
  memory_bytes: number;
  seconds: number;
  /** The limit that it reached. */
  gave_up: string | null;
}

export class TilebaseError extends Error {
  override name = "TilebaseError";

  constructor(
    readonly kind: "input" | "unsolvable" | "gave-up",
    message: string,
  ) {
    super(message);
  }
}

/** The length of a shortest path. */
export function distance(board: Board, options: Options = {}): number {
  return attempt(() => core.distance(asText(board), asJson(options)));
}

/** A shortest path. */
export function solve(board: Board, options: PathOptions = {}): Solution {
  return parsed(() => core.solve(asText(board), asJson(options)));
}

/** Each legal move, with the distance after it. */
export function hints(board: Board, options: PathOptions = {}): Hints {
  return parsed(() => core.hints(asText(board), asJson(options)));
}

/** A solvable board, as rows. It is 3x3 unless the size or the goal says otherwise. */
export function shuffle(options: ShuffleOptions = {}): number[][] {
  const seed = options.seed ?? Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);
  return parsed(() => core.shuffle(asJson({ ...options, seed })));
}

/** Judges an answer by replaying it. */
export function check(
  board: Board,
  answer: string | readonly (string | number)[],
  options: CheckOptions = {},
): Check {
  const text = typeof answer === "string" ? answer : JSON.stringify(answer);
  return parsed(() => core.check(asText(board), text, asJson(options)));
}

/** The work of the lookup, A*, BFS and DFS on one board. */
export function compare(board: Board, options: Options = {}): Method[] {
  return parsed(() => core.compare(asText(board), asJson(options)));
}

function asText(board: Board): string {
  return typeof board === "string" ? board : JSON.stringify(Array.from<unknown>(board ?? []));
}

/** @internal */
export function asJson<T extends Options>(options: T): string {
  const { goal } = options;
  return JSON.stringify({ ...options, goal: goal === undefined ? goal : asText(goal) });
}

/** @internal The core throws its errors as JSON. */
export function attempt<T>(call: () => T): T {
  try {
    return call();
  } catch (thrown) {
    if (typeof thrown !== "string") {
      throw thrown;
    }
    const { kind, message }: Pick<TilebaseError, "kind" | "message"> = JSON.parse(thrown);
    throw new TilebaseError(kind, message);
  }
}

/** @internal */
export function parsed<T>(call: () => string): T {
  return JSON.parse(attempt(call));
}
