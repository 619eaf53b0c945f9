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

/** Where a game's board came from. */
export interface Origin {
  /** Whether the player entered the board, and so may have mistyped it. */
  isTyped?: boolean | undefined;
  /** The depth that it was shuffled to. */
  depth?: number | undefined;
}

/** All that it takes to bring a game back. */
export interface Snapshot extends Origin {
  start: string;
  goal: string;
  taps: Tap[];
  /** What has been proved. Without it, each position is solved again. */
  known?: string;
  path: ShownPath | null;
  mode: Mode;
}

/** The oldest games are forgotten. */
const MOST_OTHER_GAMES = 30;

export function movesIn(taps: Tap[]): number {
  return taps.reduce((sum, { moves }) => sum + moves, 0);
}

function isSamePuzzle(one: Snapshot | Rules, other: Snapshot | Rules): boolean {
  return one.start === other.start && one.goal === other.goal;
}

export class Session {
  game: Game;
  view: View;
  mode: Mode = PLAY;
  origin: Origin;
  /** The games that the player has left, the latest first. The list is replaced, never changed. */
  others: readonly Snapshot[] = [];
  /** The path that was shown, while the player is on it, and how many of its moves are done. */
  followed: (Route & { from: number; done: number }) | null = null;
  #taps: Tap[] = [];
  #path: ShownPath | null = null;
  /** Whether this game is a step in the arranging that is going on. */
  #isArranged = false;
  readonly #listeners: (() => void)[] = [];

  constructor(game: Game, origin: Origin) {
    this.game = game;
    this.origin = origin;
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

  /** The length of a path from here that is shorter than the one being shown, if one is known. */
  get shorter(): number | null {
    const { solution, made } = this.view;
    if (!solution || !this.followed || !this.next || solution.length >= this.movesLeft) {
      return null;
    }
    // A shorter path from the start is also one from here, by way of the start. That is no offer:
    // the search from here will do better. The blank takes a move back by going the tile's way.
    const wayBack = made
      .slice(this.followed.from)
      .map(({ direction }) => direction.charAt(0).toUpperCase())
      .reverse()
      .join("");
    const startsAgain = wayBack !== "" && solution.moves.startsWith(wayBack);
    return startsAgain && solution.length > solution.lowerBound ? null : solution.length;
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
  open(board: string, options: Options = { goal: this.goal }, origin: Origin = {}): void {
    this.#begin(new Game(board, options), origin);
    this.enter(PLAY);
  }

  /** Starts the same board again. What is known of it stays known. */
  restart(): void {
    const game = new Game(this.rules.start, { goal: this.rules.goal });
    const best = this.game.bestFromStart();
    if (best) {
      game.addSolution(game.rules.start, best.moves, best.lowerBound);
    }
    this.#begin(game, this.origin);
    this.enter(PLAY);
  }

  /** Exchanges two tiles. Only the game from before the first exchange is worth keeping. */
  swap(first: number, second: number): void {
    const game = new Game(this.game.swapped(first, second), { goal: this.rules.goal });
    const { others } = this;
    const wasArranged = this.#isArranged;
    this.#begin(game, { isTyped: true });
    if (wasArranged) {
      this.others = others;
    }
    this.#isArranged = true;
    this.enter({ name: "arrange", chosen: null });
  }

  /** Goes to the game that a link names. If it has been played, it goes on where it was left. */
  visit(linked: Game): void {
    if (isSamePuzzle(linked.rules, this.rules)) {
      return;
    }
    const played = this.others.find((other) => isSamePuzzle(other, linked.rules));
    if (played) {
      this.resume(played);
    } else {
      this.#begin(linked, {});
      this.enter(PLAY);
    }
  }

  /** Goes on with another game, and keeps the present one in its place. */
  resume(snapshot: Snapshot): void {
    const { start, goal, isTyped, depth, taps, known, path, mode } = snapshot;
    const game = new Game(start, { goal });
    const tiles = taps.map(({ tile }) => tile);
    if (known) {
      game.replay(tiles, known);
    } else {
      for (const tile of tiles) {
        game.slide(tile);
      }
    }
    this.others = this.others.filter((other) => other !== snapshot);
    this.#begin(game, { isTyped, depth });
    this.#taps = [...taps];
    this.#path = path;
    this.enter(mode);
  }

  snapshot(): Snapshot {
    const { start, goal } = this.rules;
    const modes = { review: PLAY, solution: PAUSED, play: this.mode, arrange: this.mode };
    return {
      ...this.origin,
      start,
      goal,
      taps: [...this.#taps],
      known: this.game.known(),
      path: this.#path,
      mode: modes[this.mode.name],
    };
  }

  enter(mode: Mode): void {
    this.mode = mode;
    this.#isArranged &&= mode.name === "arrange";
    this.refresh();
  }

  /** Shows the best path that is known from here. If the player is on one as short, that stays. */
  show(mode: Mode): void {
    const best = this.view.solution?.moves ?? "";
    const rest = this.followed?.text.slice(this.followed.done) ?? "";
    const moves = rest !== "" && rest.length <= best.length ? rest : best;
    this.#path = { from: this.view.made.length, moves };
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
    const from = this.#path?.from ?? 0;
    const route = this.route("blank");
    const since = this.view.made.slice(from);
    const isOnPath = route && since.every(({ tile }, index) => tile === route.slides[index]?.tile);
    this.followed = isOnPath ? { ...route, from, done: since.length } : null;
    for (const listener of this.#listeners) {
      listener();
    }
  }

  #begin(game: Game, origin: Origin): void {
    const left = this.snapshot();
    // A game with no moves is no loss beside another of the same puzzle.
    const isWorthKeeping = (other: Snapshot): boolean =>
      other.taps.length > 0 || !isSamePuzzle(other, game.rules);
    this.others = [left, ...this.others].filter(isWorthKeeping).slice(0, MOST_OTHER_GAMES);
    this.game = game;
    this.origin = origin;
    this.#taps = [];
    this.#path = null;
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
