/** Keeps the worker improving what is known of the game's boards: a short path, then a proof. */

import type { Options } from "../module/types.js";
import type { Background } from "./background.js";
import { element, notify, onPress, setShown, setText } from "./dom.js";
import type { Game } from "./game.js";
import type { Session } from "./session.js";
import { messageOf } from "./words.js";

/** Larger tables than this are never built unasked, and on a phone none is. */
const MOST_UNASKED_BYTES = 100e6;
/** A proof has no time limit, since it can be stopped. */
const A_YEAR = 365 * 24 * 3600;
/** How many earlier boards are proved, to say whether their moves were best. */
const MOST_EARLIER = 40;

interface Job {
  board: string;
  isProof: boolean;
}

function isPhone(): boolean {
  return matchMedia("(pointer: coarse), (max-width: 30rem)").matches;
}

export class Prover {
  readonly #session: Session;
  readonly #background: Background;
  #game: Game | null = null;
  #mayBuild = false;
  #isPaused = false;
  #job: Job | null = null;
  /** The boards of this game that have had their search for a short path. */
  #shortened = new Set<string>();

  constructor(session: Session, background: Background) {
    this.#session = session;
    this.#background = background;
    background.onChange = () => {
      this.#draw();
      // Whoever waited for the last task is told of it first.
      setTimeout(() => this.#advance());
    };
    onPress("stop", () => {
      this.#isPaused = true;
      background.stop();
      element("board").focus();
    });
    onPress("accept", () => {
      this.#mayBuild = true;
      this.#isPaused = false;
      this.#advance();
      element("stop").focus();
    });
    session.watch(() => this.#follow());
  }

  /** The options for any call about this game. */
  get options(): Options {
    const { goal, size } = this.#session.rules;
    return { goal, size, tables: this.#mayBuild };
  }

  #follow(): void {
    const { game, rules } = this.#session;
    if (game !== this.#game) {
      if (rules.goal !== this.#game?.rules.goal) {
        this.#mayBuild = rules.tableBytes <= (isPhone() ? 0 : MOST_UNASKED_BYTES);
        this.#background.stop();
      }
      this.#game = game;
      this.#isPaused = false;
      this.#shortened.clear();
    }
    if (this.#job && this.#job.board !== this.#wanted()?.board) {
      this.#background.hurry();
    }
    this.#advance();
    this.#draw();
  }

  /** The unproved board that the player is looking at, or at whose solution. */
  #inView(): string[] {
    const { game, mode, followed } = this.#session;
    const unproved = game.unproved();
    const first = mode.name === "solution" ? unproved[followed?.from ?? 0] : null;
    const isMoving = mode.name === "solution" && mode.isPlaying;
    // A shorter path is of use only from the board as it stands, so that comes first.
    const boards = mode.name === "arrange" ? [] : [isMoving ? null : unproved.at(-1), first];
    return boards.filter((board) => typeof board === "string");
  }

  #wanted(): Job | null {
    const { game, rules, mode } = this.#session;
    const mayProve = rules.isProvable && this.#mayBuild;
    // With the tables at hand, a proof usually comes sooner than a short path.
    const skipsShort =
      mayProve && this.#background.hasTables && rules.tableBytes <= MOST_UNASKED_BYTES;
    for (const board of this.#inView()) {
      if (!skipsShort && !this.#shortened.has(board)) {
        return { board, isProof: false };
      }
      if (mayProve) {
        return { board, isProof: true };
      }
    }
    const earlier = game.unproved().slice(-MOST_EARLIER).findLast(Boolean);
    return earlier && mayProve && mode.name !== "arrange"
      ? { board: earlier, isProof: true }
      : null;
  }

  async #advance(): Promise<void> {
    const job = this.#job || this.#isPaused || this.#background.running ? null : this.#wanted();
    if (!job) {
      return;
    }
    const { game } = this.#session;
    const title = job.isProof ? "Searching for a shortest path" : "Looking for a shorter path";
    const options = { ...this.options, anyLength: !job.isProof, timeout: A_YEAR };
    this.#job = job;
    try {
      const found = await this.#background.ask(
        { title, mayYield: () => true },
        "solve",
        job.board,
        options,
      );
      if (found && game === this.#game) {
        this.#shortened.add(job.board);
        game.addSolution(job.board, found.moves, found.lower_bound ?? found.length);
      }
    } catch (error) {
      this.#isPaused = true;
      notify(messageOf(error));
    }
    this.#job = null;
    this.#session.refresh();
  }

  #draw(): void {
    const { running } = this.#background;
    const { rules } = this.#session;
    const megabytes = Math.round(rules.tableBytes / 1e6);
    const bar = element<HTMLProgressElement>("progress");
    element("play").classList.toggle("searched", !rules.isInstant);
    setShown("work", running !== undefined);
    if (running?.progress?.kind === "building") {
      setText("work-title", "Building tables");
      setText("work-detail", `${megabytes} MB in all, in memory.`);
      bar.value = running.progress.share;
    } else {
      setText("work-title", running?.title ?? "");
      setText("work-detail", running?.progress?.sentence ?? "");
      bar.removeAttribute("value");
    }

    const needsPermission = rules.isProvable && !this.#mayBuild;
    setShown("offer", !running && (needsPermission || this.#isPaused) && this.#inView().length > 0);
    setText("accept", needsPermission ? "Build them" : "Go on");
    setText(
      "offer-text",
      needsPermission
        ? `To prove a shortest path, this device must build ${megabytes} MB of tables in its memory.`
        : "The search was stopped, so the path is not proved shortest.",
    );
  }
}
