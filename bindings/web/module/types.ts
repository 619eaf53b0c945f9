/** The arguments and results of the calls. */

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
  /** The length of a shortest path, or a range of them with both ends. */
  depth?: number | readonly [low: number, high: number];
  /** The blank is in the cell where the goal has it. The depth must then be even, and not 2. */
  blankHome?: boolean;
  /** A whole number. The same seed gives the same board everywhere. */
  seed?: number;
}

export interface CheckOptions extends Options {
  notation?: Notation;
  /** The path is listed from its last move to its first. */
  reversed?: boolean;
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
  /** Whether it starts a shortest path or, with `anyLength`, the best path that is known. */
  best: boolean;
}

export interface Hints {
  board: string;
  goal: string;
  distance: number | null;
  /** Every legal move or, with `anyLength`, the first of `path`. */
  moves: Hint[];
  path?: string;
  /** With `anyLength`: whether it is proved that no path is shorter than `path`. */
  optimal?: boolean;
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

/** Other settings, with which a path that has failed reaches the goal. Null means no change. */
export interface Remedy {
  goal: "last" | "first" | "snail" | null;
  notation: Notation | null;
  reversed: boolean | null;
}

/** The fields of `tilebase check`. Moves are counted from 1. */
export interface Check {
  verdict: string;
  passed: boolean;
  message: string;
  /** The text that was taken as the answer. */
  read: string;
  /** Its line, if the answer has several. */
  read_line: number | null;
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
  remedy: Remedy | null;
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
    /** @internal Whether another size might settle it. */
    readonly isAboutSize = false,
  ) {
    super(message);
  }
}
