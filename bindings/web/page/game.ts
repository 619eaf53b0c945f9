/** The core's game, with the types of its JSON. */

import { asJson, attempt, parsed } from "../module/core.js";
import { type Notation, type Options, TilebaseError } from "../module/types.js";
import * as core from "../target/glue/core.js";

/** The way that a tile goes. */
export type Direction = "up" | "down" | "left" | "right";

export interface Slide {
  tile: number;
  direction: Direction;
}

export interface Rules {
  start: string;
  size: string;
  goal: string;
  goalRows: number[][];
  goalName: string | null;
  /** Whether every answer is a lookup on the page's own thread. */
  isInstant: boolean;
  isProvable: boolean;
  /** The tables that a proof may build. */
  tableBytes: number;
  deepestShuffle: number;
}

export interface View {
  board: string;
  rows: number[][];
  made: (Slide & { quality: "best" | "wasted" | "unknown" })[];
  /** The tiles in line with the blank, in each direction the nearest first. */
  movable: Slide[];
  unsolvable: { reason: string; swap: [number, number]; swapped: string; reaches: string[] } | null;
  /** The best path that is known. It is proved shortest if it meets the lower bound. */
  solution: { length: number; lowerBound: number; moves: string } | null;
}

export interface Route {
  /** The board at its start. */
  board: string;
  slides: Slide[];
  text: string;
  legend: string;
  /** No path from that board is shorter. */
  lowerBound: number;
}

export function goalRows(options: Options): number[][] {
  return parsed(() => core.goal_rows(asJson(options)));
}

export class Game {
  readonly rules: Rules;
  readonly #core: core.Game;

  constructor(board: string, options: Options) {
    this.#core = attempt(() => new core.Game(board, asJson(options)));
    this.rules = parsed(() => this.#core.rules());
  }

  view(): View {
    return parsed(() => this.#core.view());
  }

  /** Some moves of the blank, from the position after `from` moves. */
  route(from: number, moves: string, notation: Notation): Route | null {
    return parsed(() => this.#core.route(from, moves, notation));
  }

  /** The best path that is known from the first board; null if it is unsolvable. */
  bestFromStart(): View["solution"] {
    return parsed(() => this.#core.best_from_start());
  }

  /** For each position so far, its board if its distance is still open. */
  unproved(): (string | null)[] {
    return parsed(() => this.#core.unproved());
  }

  /** Returns the number of moves that it took. */
  slide(tile: number): number {
    return this.#core.slide(tile);
  }

  /** All that is known of the positions so far, for `replay`. */
  known(): string {
    return attempt(() => this.#core.known());
  }

  /** Slides the tiles of a stored game again, and solves nothing. */
  replay(tiles: number[], known: string): void {
    attempt(() => this.#core.replay(Uint8Array.from(tiles), known));
  }

  undo(): void {
    this.#core.undo();
  }

  addSolution(board: string, moves: string, lowerBound: number): void {
    attempt(() => this.#core.add_solution(board, moves, lowerBound));
  }

  swapped(first: number, second: number): string {
    return attempt(() => this.#core.swapped(first, second));
  }
}

/** `size` shapes a flat list. A board of another size brings its own, and gets `otherGoal`. */
export function readGame(text: string, size: string, goal: string, otherGoal = goal): Game {
  try {
    return new Game(text, { goal, size });
  } catch (error) {
    if (error instanceof TilebaseError && error.isAboutSize) {
      return new Game(text, { goal: otherGoal });
    }
    throw error;
  }
}
