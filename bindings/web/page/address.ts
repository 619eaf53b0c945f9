/** The address, which holds the board that the game started from, and its goal. */

import { notify, onCopy } from "./dom.js";
import { Game } from "./game.js";
import { PLAY, type Session } from "./session.js";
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
    const isSound = names.every(
      (name, place) => FIELDS.includes(name) && names.indexOf(name) === place,
    );
    if (board === undefined || !isSound) {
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

export function connectAddress(session: Session): void {
  // A bad link stays in the address, where it can be repaired, until there is a new game.
  let linked = location.hash || location.search ? session.game : null;
  session.watch(() => {
    if (session.game !== linked) {
      linked = session.game;
      notify("");
      history.replaceState(null, "", linkTo(session));
    }
  });
  addEventListener("hashchange", () => {
    const game = linkedGame();
    if (game) {
      session.game = game;
      session.enter(PLAY);
    }
  });
  onCopy("share", () => linkTo(session));
}
