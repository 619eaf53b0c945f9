/** All that the page shows. Each part changes it through these methods, and redraws when told. */

import type { Check, Options } from "../module/api.js";
import { Game, type Rules, type View } from "./game.js";

export type Mode =
  | { name: "play"; isHinted: boolean }
  /** `from` is the position at which the solution starts. */
  | { name: "solution"; from: number; isPlaying: boolean }
  | { name: "arrange"; chosen: number | null }
  | { name: "review"; check: Check };

export const PLAY: Mode = { name: "play", isHinted: false };

export class Session {
  game: Game;
  view: View;
  mode: Mode = PLAY;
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

  /** Calls `listener` now, and after every change. */
  watch(listener: () => void): void {
    this.#listeners.push(listener);
    listener();
  }

  /** Starts a new game. If the board is faulty, it throws and nothing changes. */
  open(board: string, options: Options = { goal: this.goal }, mode: Mode = PLAY): void {
    this.game = new Game(board, options);
    this.enter(mode);
  }

  enter(mode: Mode): void {
    this.mode = mode;
    this.refresh();
  }

  slide(tile: number, mode: Mode = PLAY): void {
    if (this.game.slide(tile) > 0) {
      this.enter(mode);
    }
  }

  /** Takes back all but so many moves. */
  rewind(kept: number, mode: Mode = PLAY): void {
    for (let made = this.view.made.length; made > kept; made--) {
      this.game.undo();
    }
    this.enter(mode);
  }

  refresh(): void {
    this.view = this.game.view();
    for (const listener of this.#listeners) {
      listener();
    }
  }
}
