/** Bringing a board: pasting it, arranging it, and choosing its size and goal. */

import { shuffle } from "../module/play.js";
import { element, onChoice, onPress, onSubmit, setShown, setText } from "./dom.js";
import { type Game, readGame } from "./game.js";
import { type Origin, PLAY, type Session } from "./session.js";
import { messageOf } from "./words.js";

export const TYPED: Origin = { isTyped: true };
export const SIDES = Array.from({ length: 15 }, (_, index) => index + 2);

export function connectSetup(session: Session): void {
  const rows = element<HTMLSelectElement>("rows");
  const cols = element<HTMLSelectElement>("cols");
  const goal = element<HTMLSelectElement>("goal");
  const ownGoal = element<HTMLInputElement>("own-goal");

  /** Runs `open`, and shows any fault. Tells whether it worked. */
  function attempt(errorId: string, open: () => void): boolean {
    try {
      open();
      setText(errorId, "");
      return true;
    } catch (error) {
      setText(errorId, messageOf(error));
      return false;
    }
  }

  function usePasted(): void {
    const text = element<HTMLTextAreaElement>("paste").value;
    const { size, goalName, goal: oldGoal } = session.rules;
    const hasNewGoal = goal.value === "custom" && ownGoal.value !== oldGoal;
    const isOpened = attempt("paste-error", () => {
      const { rules } = hasNewGoal
        ? readGame(text, size, ownGoal.value)
        : readGame(text, size, session.goal, goalName ?? "last");
      session.open(rules.start, { goal: rules.goal }, TYPED);
    });
    if (isOpened) {
      showBoard();
    }
  }

  function resize(): void {
    const options = { size: `${rows.value}x${cols.value}`, goal: session.rules.goalName ?? "last" };
    attempt("paste-error", () => session.open(JSON.stringify(shuffle(options)), options));
    drawMenus();
  }

  function aimAt(text: string): void {
    const { start, size } = session.rules;
    const { isTyped } = session.origin;
    attempt("goal-error", () => session.open(start, { goal: text, size }, { isTyped }));
  }

  function drawMenus(): void {
    const { goalRows, goalName } = session.rules;
    rows.value = String(goalRows.length);
    cols.value = String(goalRows[0]?.length);
    goal.value = goalName ?? "custom";
    ownGoal.value = session.rules.goal;
    setShown("goal-form", goalName === null);
    setText("goal-error", "");
  }

  for (const select of [rows, cols]) {
    select.append(...SIDES.map((side) => new Option(String(side))));
    onChoice(select.id, resize);
  }
  onChoice("goal", () => {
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

  let drawn: Game | null = null;
  let moves = 0;
  session.watch(() => {
    // A goal that is being typed stays until there is another game, or the player makes a move.
    const hasGoneOn =
      goal.value === "custom" &&
      session.rules.goalName !== null &&
      session.view.made.length !== moves;
    moves = session.view.made.length;
    if (session.game !== drawn || hasGoneOn) {
      drawn = session.game;
      drawMenus();
    }
  });
}

/** On a narrow screen the board is above the tools. */
export function showBoard(): void {
  element("board").focus({ preventScroll: true });
  element("headline").scrollIntoView({ block: "nearest" });
}
