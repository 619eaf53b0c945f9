/** The address, which holds the board that the game started from. */

import { isNotified, notify, onCopy } from "./dom.js";
import { Game } from "./game.js";
import type { Session } from "./session.js";
import { messageOf } from "./words.js";

const FIELDS = ["board", "goal", "size"];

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

function writeAddress(session: Session): void {
  try {
    history.replaceState(null, "", linkTo(session));
  } catch {
    // Safari refuses after a hundred changes in half a minute. The game is stored in any case.
  }
}

export function connectAddress(session: Session): void {
  // A bad link stays in the address, where it can be repaired, until there is a new game.
  if (!isNotified()) {
    writeAddress(session);
  }
  let { game } = session;
  session.watch(() => {
    if (session.game !== game) {
      game = session.game;
      writeAddress(session);
      notify("");
    }
  });
  addEventListener("hashchange", () => {
    const linked = linkedGame();
    if (linked) {
      notify("");
      session.visit(linked);
    }
  });
  onCopy("share", () => linkTo(session));
}
