/** Bringing a board: pasting it, arranging it, and choosing its size and goal. */

import { shuffle } from "../module/api.js";
import { element, onPress, onSubmit, setShown, setText } from "./dom.js";
import type { Game } from "./game.js";
import { PLAY, type Session } from "./session.js";
import { messageOf } from "./words.js";

const SIDES = Array.from({ length: 15 }, (_, index) => index + 2);

export function connectSetup(session: Session): void {
  const rows = element<HTMLSelectElement>("rows");
  const cols = element<HTMLSelectElement>("cols");
  const goal = element<HTMLSelectElement>("goal");
  const ownGoal = element<HTMLInputElement>("own-goal");

  /** Tries each way of opening a board until one works, and otherwise shows the last one's fault. */
  function attempt(errorId: string, ...ways: (() => void)[]): boolean {
    for (const way of ways) {
      try {
        way();
        setText(errorId, "");
        return true;
      } catch (error) {
        setText(errorId, messageOf(error));
      }
    }
    return false;
  }

  function usePasted(): void {
    const text = element<HTMLTextAreaElement>("paste").value;
    const isOpened = attempt(
      "paste-error",
      // The chosen size shapes a flat list. A board of another size brings its own.
      () => session.open(text, { goal: session.goal, size: session.rules.size }),
      () => session.open(text, { goal: session.rules.goalName ?? "last" }),
    );
    if (isOpened) {
      showBoard();
    }
  }

  function resize(): void {
    const options = { size: `${rows.value}x${cols.value}`, goal: session.rules.goalName ?? "last" };
    attempt("paste-error", () => session.open(JSON.stringify(shuffle(options)), options));
  }

  function aimAt(text: string): void {
    attempt("goal-error", () =>
      session.open(session.view.board, { goal: text, size: session.rules.size }),
    );
  }

  for (const select of [rows, cols]) {
    select.append(...SIDES.map((side) => new Option(String(side))));
    select.addEventListener("change", resize);
  }
  goal.addEventListener("change", () => {
    setShown("goal-form", goal.value === "custom");
    if (goal.value !== "custom") {
      aimAt(goal.value);
    }
  });
  onSubmit("paste-form", usePasted);
  onSubmit("goal-form", () => aimAt(ownGoal.value));
  onPress("arrange", () => {
    session.enter({ name: "arrange", chosen: null });
    showBoard();
  });
  onPress("arranged", () => session.enter(PLAY));

  let shown: Game | null = null;
  session.watch(() => {
    if (session.game !== shown) {
      const { goalRows, goalName } = session.rules;
      shown = session.game;
      rows.value = String(goalRows.length);
      cols.value = String(goalRows[0]?.length);
      goal.value = goalName ?? "custom";
      ownGoal.value = session.rules.goal;
      setShown("goal-form", goalName === null);
      setText("goal-error", "");
    }
  });
}

/** On a narrow screen the board is above the tools. */
export function showBoard(): void {
  element("board").focus({ preventScroll: true });
  element("headline").scrollIntoView({ block: "nearest" });
}
