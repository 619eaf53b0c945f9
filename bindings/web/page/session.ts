/** All that the page shows. Each part changes it through these methods, and redraws when told. */

import type { Check, Notation, Options } from "../module/types.js";
import { Game, type Route, type Rules, type Slide, type View } from "./game.js";

export type Mode =
  | { name: "play"; isHinted: boolean }
  | { name: "solution"; isPlaying: boolean }
  | { name: "arrange"; chosen: number | null }
  | { name: "review"; check: Check };

export const PLAY: Mode = { name: "play", isHinted: false };
export const PAUSED: Mode = { name: "solution", isPlaying: false };

/** One action of the player's, which may slide several tiles. */
interface Tap {
  tile: number;
  moves: number;
  /** Whether the page had shown this move. */
  isShown: boolean;
}

/** A path that the player has been shown. It stays as it is, even if a shorter one is found. */
interface ShownPath {
  /** The number of moves that had been made when it starts. */
  from: number;
  /** The moves of the blank. */
  moves: string;
}

/** All that it takes to bring a game back. */
export interface Snapshot {
  start: string;
  goal: string;
  isTyped: boolean;
  taps: Tap[];
  path: ShownPath | null;
  mode: Mode;
}

export class Session {
  game: Game;
  view: View;
  mode: Mode = PLAY;
  /** Whether the player entered the board, and so may have mistyped it. */
  isTyped = false;
  /** The path that was shown, while the player is on it, and how many of its moves are done. */
  followed: (Route & { from: number; done: number }) | null = null;
  #taps: Tap[] = [];
  #path: ShownPath | null = null;
  readonly #listeners: (() => void)[] = [];

  constructor(game: Game) {
    this.game = game;
    this.view = game.view();
  }

  get rules(): Rules {
    return this.game.rules;
  }

  /** The goal, by its name if it has one, so that it serves another size too. */
  get goal(): string {
    return this.rules.goalName ?? this.rules.goal;
  }

  /** The board as it stands, and its goal. A result that was found for another is out of date. */
  get puzzle(): string {
    return `${this.view.board} -> ${this.rules.goal}`;
  }

  /** The move that the page is showing. */
  get next(): Slide | undefined {
    const { mode, followed } = this;
    const isShowing = mode.name === "solution" || (mode.name === "play" && mode.isHinted);
    return isShowing ? followed?.slides[followed.done] : undefined;
  }

  /** The moves that are left of the path that was shown. */
  get movesLeft(): number {
    return this.followed ? this.followed.slides.length - this.followed.done : 0;
  }

  /** For each move that was made, whether the page had shown it. */
  get wereShown(): boolean[] {
    return this.#taps.flatMap(({ moves, isShown }) => Array<boolean>(moves).fill(isShown));
  }

  /** Calls `listener` now, and after every change. */
  watch(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  /** Starts a new game. If the board is faulty, it throws and nothing changes. */
  open(board: string, options: Options = { goal: this.goal }, mode = PLAY, isTyped = false): void {
    this.game = new Game(board, options);
    [this.#taps, this.#path, this.isTyped] = [[], null, isTyped];
    this.enter(mode);
  }

  snapshot(): Snapshot {
    const { mode, isTyped, rules } = this;
    const kept = mode.name === "review" ? PLAY : mode.name === "solution" ? PAUSED : mode;
    const [taps, path] = [this.#taps, this.#path];
    return { start: rules.start, goal: rules.goal, isTyped, taps, path, mode: kept };
  }

  restore({ start, goal, isTyped, taps, path, mode }: Snapshot): void {
    const game = new Game(start, { goal });
    for (const { tile } of taps) {
      game.slide(tile);
    }
    const route = path && game.route(path.from, path.moves, "blank");
    if (route) {
      game.addSolution(route.board, route.text, 0);
    }
    [this.game, this.#taps, this.#path, this.isTyped] = [game, taps, path, isTyped];
    this.enter(mode);
  }

  enter(mode: Mode): void {
    this.mode = mode;
    this.refresh();
  }

  /** Shows a path from here: the rest of the one that the player is on, or else the best one known. */
  show(mode: Mode, takesBest = false): void {
    const rest = takesBest ? "" : this.followed?.text.slice(this.followed.done);
    this.#path = { from: this.view.made.length, moves: rest || (this.view.solution?.moves ?? "") };
    this.enter(mode);
  }

  /** The path that was shown, in a notation. */
  route(notation: Notation): Route | null {
    return this.#path && this.game.route(this.#path.from, this.#path.moves, notation);
  }

  slide(tile: number): void {
    if (this.#tap(tile, tile === this.next?.tile)) {
      this.enter(PLAY);
    }
  }

  undo(): void {
    this.#takeBack();
    this.enter(PLAY);
  }

  /** Goes forwards or back along the path that was shown, until so many of its moves are done. */
  goTo(wanted: number, mode: Mode = PAUSED): void {
    const { slides = [], done = 0 } = this.followed ?? {};
    for (const { tile } of slides.slice(done, Math.max(wanted, 0))) {
      this.#tap(tile, true);
    }
    for (let left = done; left > Math.max(wanted, 0); left--) {
      this.#takeBack();
    }
    this.enter(mode);
  }

  refresh(): void {
    this.view = this.game.view();
    const [from, route] = [this.#path?.from ?? 0, this.route("blank")];
    const since = this.view.made.slice(from);
    const isOnPath = route && since.every(({ tile }, index) => tile === route.slides[index]?.tile);
    this.followed = isOnPath ? { ...route, from, done: since.length } : null;
    for (const listener of this.#listeners) {
      listener();
    }
  }

  #tap(tile: number, isShown: boolean): boolean {
    const moves = this.game.slide(tile);
    if (moves > 0) {
      this.#taps.push({ tile, moves, isShown });
    }
    return moves > 0;
  }

  #takeBack(): void {
    for (let left = this.#taps.pop()?.moves ?? 0; left > 0; left--) {
      this.game.undo();
    }
    // A path from a position that is gone would start on another board.
    if (this.#path && this.wereShown.length < this.#path.from) {
      this.#path = null;
    }
  }
}
