/** Checking an answer for the board as it stands. */

import { asJson, parsed } from "../module/core.js";
import { check } from "../module/judge.js";
import type { Check, CheckOptions, Notation } from "../module/types.js";
import { check_if_wrong } from "../target/glue/core.js";
import type { Background } from "./background.js";
import { element, onPress, onSubmit, setShown, setText } from "./dom.js";
import type { Prover } from "./prover.js";
import { PLAY, type Session } from "./session.js";
import { showBoard } from "./setup.js";
import { drawCheck, drawVerdict } from "./verdict.js";
import { goalInWords, messageOf } from "./words.js";

/** After this many seconds a path is called valid, and not optimal. */
const TIMEOUT = 20;

/** The time for a search on the page's own thread, which only adds detail to a verdict. */
const QUICK_TIMEOUT = 0.05;

/** A text longer than this is read by the worker. */
const LONGEST_QUICK_ANSWER = 100_000;

const LONGEST_BOARD_NAME = 60;

export function connectCheck(session: Session, background: Background, prover: Prover): void {
  const answer = element<HTMLTextAreaElement>("answer");
  const notation = element<HTMLSelectElement>("answer-notation");
  const order = element<HTMLSelectElement>("answer-order");
  let checked = "";

  /** All that a verdict depends on. */
  function question(): string {
    return [session.puzzle, notation.value, order.value, answer.value].join("\n");
  }

  async function verdictOf(asked: string): Promise<Check | null> {
    const { board } = session.view;
    const text = answer.value;
    const options: CheckOptions = {
      ...prover.options,
      notation: notation.value as Notation,
      reversed: order.value === "reversed",
      timeout: TIMEOUT,
    };
    if (text.length <= LONGEST_QUICK_ANSWER) {
      const quick = asJson({ ...options, tables: false, timeout: QUICK_TIMEOUT });
      const found = session.rules.isInstant
        ? check(board, text, options)
        : parsed<Check | null>(() => check_if_wrong(board, text, quick));
      if (found) {
        return found;
      }
    }
    drawVerdict("open", "Checking", "It is looking for the shortest path.");
    const job = { title: "Checking the answer", mayYield: (): boolean => asked !== question() };
    return background.ask(job, "check", board, text, options);
  }

  async function judge(): Promise<void> {
    const asked = question();
    checked = asked;
    if (answer.value.trim() === "" && session.view.solution?.length !== 0) {
      drawVerdict("open", "No answer yet", "Type or paste the moves in the box above.");
      return;
    }
    const result = await verdictOf(asked).catch(messageOf);
    if (asked !== question()) {
      return;
    }
    if (result === null || typeof result === "string") {
      drawVerdict("open", "Not checked", result ?? "The search was stopped.");
      return;
    }
    const wentWrong = result.first_illegal_move ?? result.first_wasted_move;
    const isOnBoard = !result.remedy && (wentWrong !== null || result.verdict === "wrong-end");
    session.enter(isOnBoard ? { name: "review", check: result } : PLAY);
    const review = (): void => {
      session.enter({ name: "review", check: result });
      showBoard();
    };
    drawCheck(result, answer.value, isOnBoard ? review : null, () => applyRemedy(result));
  }

  function applyRemedy({ remedy }: Check): void {
    notation.value = remedy?.notation ?? notation.value;
    order.selectedIndex = Number(remedy?.reversed ?? order.selectedIndex);
    if (remedy?.goal) {
      session.open(session.view.board, { goal: remedy.goal });
    }
    judge();
  }

  function forgetIfChanged(): void {
    if (checked !== "" && checked !== question()) {
      checked = "";
      setShown("verdict", false);
      if (session.mode.name === "review") {
        session.enter(PLAY);
      }
    }
  }

  onSubmit("check-form", judge);
  onPress("reviewed", () => session.enter(PLAY));
  element("check-form").addEventListener("input", forgetIfChanged);
  session.watch(() => {
    const { view, rules } = session;
    setText("check-board", view.board.length <= LONGEST_BOARD_NAME ? view.board : "this board");
    const isLong = rules.goal.length > LONGEST_BOARD_NAME;
    setText("check-goal", `${goalInWords(rules.goalName)}${isLong ? "" : `, ${rules.goal}`}`);
    forgetIfChanged();
  });
}
