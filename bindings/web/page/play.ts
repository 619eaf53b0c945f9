/** The buttons for playing: undo, hints and shuffles. */

import { shuffle } from "../module/play.js";
import type { Address } from "./address.js";
import type { Background } from "./background.js";
import { isForTheGame } from "./board.js";
import { element, notify, onChoice, onPress, setEnabled, setShown, setText } from "./dom.js";
import type { Prover } from "./prover.js";
import { PLAY, type Session } from "./session.js";
import { counted, messageOf } from "./words.js";

const SHORTCUTS: Record<string, string> = { u: "undo", h: "hint" };

export function connectPlay(
  session: Session,
  address: Address,
  background: Background,
  prover: Prover,
): void {
  const depths = element<HTMLSelectElement>("depth");

  async function shuffleBoard(): Promise<void> {
    const { game } = session;
    const depth = depths.value === "any" ? undefined : Number(depths.value);
    const options = { ...prover.options, depth };
    try {
      const rows =
        depth === undefined || session.rules.isInstant
          ? shuffle(options)
          : await background.ask(
              { title: "Shuffling", mayYield: () => game !== session.game },
              "shuffle",
              options,
            );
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

  onPress("undo", () =>
    session.view.made.length > 0 ? session.undo() : address.goToEarlierGame(),
  );
  onPress("restart", () => session.open(session.rules.start));
  onPress("hint", () => session.show({ name: "play", isHinted: true }));
  onPress("shorter", () => session.show(session.mode, true));
  onChoice("depth");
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
    setShown("bar-speed", mode.name === "solution");
    setShown("bar-shuffle", mode.name !== "solution");
    const best = view.solution?.length ?? 0;
    const hasShorter = session.next !== undefined && best < session.movesLeft;
    setShown("shorter", hasShorter);
    setShown("record", !hasShorter);
    setText("shorter", `Use a shorter path: ${counted(best, "move")}`);
    if (focused?.closest("#play [hidden]")) {
      element("board").focus({ preventScroll: true });
    }
    setEnabled("undo", view.made.length > 0 || address.hasEarlierGame);
    setEnabled("restart", view.made.length > 0);
    setEnabled("hint", Boolean(view.solution?.length));
    if (depths.length !== rules.deepestShuffle + 1) {
      offerDepths(rules.deepestShuffle);
    }
  });
}
