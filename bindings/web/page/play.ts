/** The buttons for playing: undo, hints and shuffles. */

import { shuffle } from "../module/api.js";
import type { Background } from "./background.js";
import { isForTheGame } from "./board.js";
import { element, notify, onPress, setEnabled, setShown } from "./dom.js";
import type { Prover } from "./prover.js";
import { PLAY, type Session } from "./session.js";
import { counted, messageOf } from "./words.js";

const SHORTCUTS: Record<string, string> = { u: "undo", h: "hint" };

export function connectPlay(session: Session, background: Background, prover: Prover): void {
  const depths = element<HTMLSelectElement>("depth");

  async function shuffleBoard(): Promise<void> {
    const { game } = session;
    const depth = depths.value === "any" ? undefined : Number(depths.value);
    const options = { ...prover.options, depth };
    try {
      const rows =
        depth === undefined || session.rules.isInstant
          ? shuffle(options)
          : await background.ask("Shuffling", "shuffle", options);
      if (rows && game === session.game) {
        session.open(JSON.stringify(rows));
      }
    } catch (error) {
      notify(messageOf(error));
    }
  }

  function offerDepths(deepest: number): void {
    const chosen = depths.value;
    const each = Array.from({ length: deepest }, (_, index) => index + 1);
    depths.replaceChildren(
      new Option("Any solvable board", "any"),
      ...each.map((depth) => new Option(`${counted(depth, "move")} from the goal`, String(depth))),
    );
    depths.value = each.includes(Number(chosen)) ? chosen : "any";
  }

  onPress("undo", () => session.rewind(session.view.made.length - 1));
  onPress("restart", () => session.rewind(0));
  onPress("hint", () => session.enter({ name: "play", isHinted: true }));
  onPress("shuffle", shuffleBoard);
  document.addEventListener("keydown", (event) => {
    const button = SHORTCUTS[event.key.toLowerCase()];
    if (!isForTheGame(event)) {
      return;
    }
    if (event.key === "Escape") {
      session.enter(PLAY);
    } else if (button && session.mode.name === "play") {
      element(button).click();
    }
  });

  session.watch(() => {
    const { view, mode, rules } = session;
    const focused = document.activeElement;
    for (const name of ["play", "solution", "arrange", "review"]) {
      setShown(`bar-${name}`, mode.name === name);
    }
    if (focused?.closest(".bar[hidden]")) {
      element("board").focus({ preventScroll: true });
    }
    setEnabled("undo", view.made.length > 0);
    setEnabled("restart", view.made.length > 0);
    setEnabled("hint", Boolean(view.solution?.next));
    if (depths.length !== rules.deepestShuffle + 1) {
      offerDepths(rules.deepestShuffle);
    }
  });
}
