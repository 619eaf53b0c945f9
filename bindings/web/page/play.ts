/** The buttons for playing: undo, restart and hints. */

import { element, onPress, setEnabled, setShown, setText } from "./dom.js";
import { isForTheGame } from "./keys.js";
import { PLAY, type Session } from "./session.js";
import { counted } from "./words.js";

const SHORTCUTS: Record<string, string> = { u: "undo", h: "hint" };

export function connectPlay(session: Session): void {
  onPress("undo", () => session.undo());
  onPress("restart", () => session.restart());
  onPress("hint", () => session.show({ name: "play", isHinted: true }));
  onPress("shorter", () => session.show(session.mode));
  document.addEventListener("keydown", (event) => {
    const button = SHORTCUTS[event.key.toLowerCase()];
    if (!isForTheGame(event)) {
      return;
    }
    if (event.key === "Escape") {
      session.enter(PLAY);
    } else if (button && session.mode.name === "play") {
      // A menu would jump to the choice with that letter.
      event.preventDefault();
      element(button).click();
    }
  });

  session.watch(() => {
    const { view, mode, shorter } = session;
    const focused = document.activeElement;
    for (const name of ["play", "solution", "arrange", "review"]) {
      setShown(`bar-${name}`, mode.name === name);
    }
    setShown("bar-speed", mode.name === "solution");
    setShown("bar-shuffle", mode.name !== "solution");
    setShown("shorter", shorter !== null);
    setShown("record", shorter === null);
    setText("shorter", `Use a shorter path: ${counted(shorter ?? 0, "move")}`);
    if (focused?.closest("#play [hidden]")) {
      element("board").focus({ preventScroll: true });
    }
    setEnabled("undo", view.made.length > 0);
    setEnabled("restart", view.made.length > 0);
    setEnabled("hint", Boolean(view.solution?.length));
  });
}
