/** Checking an answer for the board as it stands. */

import { type Check, check, type Notation } from "../module/api.js";
import type { Background } from "./background.js";
import { announce, create, element, onPress, onSubmit, setShown, setText } from "./dom.js";
import type { Prover } from "./prover.js";
import { PLAY, type Session } from "./session.js";
import { showBoard } from "./setup.js";
import { messageOf, sentence } from "./words.js";

/** After this many seconds a path is called valid, and not optimal. */
const TIMEOUT = 20;
/** A text longer than this is read by the worker. */
const LONGEST_QUICK_ANSWER = 100_000;
const LONGEST_BOARD_NAME = 60;
const UNDECIDED = ["valid", "unknown", "unreadable"];

function drawVerdict(tone: string, title: string, ...lines: (HTMLElement | string | null)[]): void {
  const card = element("verdict");
  const paragraphs = lines.filter((line) => line !== null).map((line) => create("p", "", line));
  card.className = `card ${tone}`;
  card.replaceChildren(create("h3", "", title), ...paragraphs);
  setShown("verdict", true);
  announce(Array.from(card.children, (line) => sentence(line.textContent ?? "")).join(" "));
}

function drawCheck({ verdict, passed, message, read, turning_point: point }: Check): void {
  const tone = passed ? "good" : UNDECIDED.includes(verdict) ? "open" : "bad";
  const title = sentence(verdict.replace("-", " ")).slice(0, -1);
  const reading = create("span", "", "Read: ", read ? create("code", "", read) : "no moves");
  drawVerdict(
    tone,
    title,
    sentence(message.slice(`${verdict}: `.length)),
    verdict === "unreadable" ? null : reading,
    point.losses && sentence(point.losses),
    verdict === "unreadable" ? null : point.correction,
  );
}

export function connectCheck(session: Session, background: Background, prover: Prover): void {
  let checked = "";

  async function judge(): Promise<void> {
    const { board } = session.view;
    const answer = element<HTMLTextAreaElement>("answer").value;
    const notation = element<HTMLSelectElement>("answer-notation").value as Notation;
    const options = { ...prover.options, notation, timeout: TIMEOUT };
    const asked = session.puzzle;
    checked = asked;
    setShown("verdict", false);
    try {
      const result =
        session.rules.isInstant && answer.length <= LONGEST_QUICK_ANSWER
          ? check(board, answer, options)
          : await background.ask("Checking the answer", "check", board, answer, options);
      if (!result || asked !== session.puzzle) {
        return;
      }
      const wentWrong = result.first_illegal_move ?? result.first_wasted_move;
      const isOnBoard = wentWrong !== null || result.verdict === "wrong-end";
      session.enter(isOnBoard ? { name: "review", check: result } : PLAY);
      drawCheck(result);
      if (isOnBoard) {
        showBoard();
      }
    } catch (error) {
      drawVerdict("open", "Not checked", messageOf(error));
    }
  }

  onSubmit("check-form", judge);
  onPress("reviewed", () => session.enter(PLAY));
  session.watch(() => {
    const { board } = session.view;
    setText("check-board", board.length <= LONGEST_BOARD_NAME ? board : "this board");
    if (checked !== session.puzzle) {
      setShown("verdict", false);
    }
  });
}
