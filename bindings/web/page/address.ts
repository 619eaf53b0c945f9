/**
 * The address and the browser's history. The address holds the board that a game started from. Each game
 * has an entry of its own, so Back returns to the game before.
 */

import { notify, onCopy } from "./dom.js";
import { Game } from "./game.js";
import type { Session, Snapshot } from "./session.js";
import { store, stored } from "./storage.js";
import { messageOf } from "./words.js";

const FIELDS = ["board", "goal", "size"];

/** What an entry of the history holds. Its game changes too often for that, so it is stored apart. */
interface Entry {
  id: string;
  /** Whether the entry before it is one of our games. */
  hasEarlier: boolean;
}

/** The game in the address; null if there is none. A bad link gets a message. */
export function linkedGame(): Game | null {
  const fields = new URLSearchParams(location.hash.slice(1));
  // Other sites add their own fields to a query, so only ours are taken from it.
  const query = Array.from(new URLSearchParams(location.search)).filter(([name]) =>
    FIELDS.includes(name),
  );
  const given = fields.size > 0 ? Array.from(fields) : query;
  const { board, ...options } = Object.fromEntries(given);
  try {
    if (given.length === 0) {
      return null;
    }
    const names = given.map(([name]) => name);
    const isValid = names.every(
      (name, place) => FIELDS.includes(name) && names.indexOf(name) === place,
    );
    if (board === undefined || !isValid) {
      throw new Error("it should end as in #board=867254301&goal=last");
    }
    return new Game(board, options);
  } catch (error) {
    notify(`This link could not be opened, so the board below is another. ${messageOf(error)}`);
    return null;
  }
}

function linkTo({ rules, goal }: Session): string {
  const address = new URL(location.href);
  address.search = "";
  address.hash = `board=${rules.start}&goal=${goal}`.replaceAll(" ", ",");
  return address.href;
}

function newEntry(hasEarlier: boolean): Entry {
  return { id: `game ${Math.random()}`, hasEarlier };
}

export class Address {
  readonly #session: Session;
  #entry = newEntry(false);
  /** The entry's game; null while the browser is on its way to another entry. */
  #game: Game | null = null;
  #isArranged = false;

  constructor(session: Session) {
    this.#session = session;
    this.#arrive(null);
    addEventListener("popstate", () => this.#arrive(linkedGame()));
    session.watch(() => this.#save());
    onCopy("share", () => linkTo(session));
  }

  get hasEarlierGame(): boolean {
    return this.#entry.hasEarlier;
  }

  goToEarlierGame(): void {
    if (this.#game && this.hasEarlierGame) {
      this.#game = null;
      history.back();
    }
  }

  /** Brings back the game of the browser's current entry, or else starts the linked one. */
  #arrive(linked: Game | null): void {
    const session = this.#session;
    this.#game = null;
    this.#entry = history.state ?? newEntry(false);
    const snapshot = stored<Snapshot>(this.#entry.id);
    if (snapshot) {
      session.restore(snapshot);
    } else if (linked) {
      session.open(linked.rules.start, { goal: linked.rules.goal });
    }
    if (linked) {
      notify("");
    }
    // A bad link stays in the address, where it can be repaired, until there is a new game.
    const hasLink = location.hash || location.search;
    history.replaceState(this.#entry, "", hasLink ? undefined : linkTo(session));
    [this.#game, this.#isArranged] = [session.game, false];
    session.refresh();
  }

  #save(): void {
    const { game, mode } = this.#session;
    if (this.#game && game !== this.#game) {
      // All the swaps of one arrangement share an entry.
      if (this.#isArranged && mode.name === "arrange") {
        history.replaceState(this.#entry, "", linkTo(this.#session));
      } else {
        this.#entry = newEntry(true);
        history.pushState(this.#entry, "", linkTo(this.#session));
      }
      [this.#game, this.#isArranged] = [game, true];
      notify("");
    }
    this.#isArranged &&= mode.name === "arrange";
    if (this.#game) {
      store(this.#entry.id, this.#session.snapshot());
    }
  }
}
