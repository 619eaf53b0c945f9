/** The card that shows a verdict, and says what to change. */

import type { Check, Remedy } from "../module/types.js";
import { announce, create, element, setShown } from "./dom.js";
import { goalInWords, sentence } from "./words.js";

const UNDECIDED = ["valid", "unknown", "unreadable"];
const NOTATIONS = {
  blank: "as moves of the blank",
  tile: "as moves of the tiles",
  numbers: "as numbers of the tiles",
};

/** The characters that are shown on each side of a marked text. */
const CONTEXT = 60;
const MOST_QUOTED_LINES = 3;

type Line = HTMLElement | string | null;

export function drawVerdict(tone: string, title: string, ...lines: Line[]): void {
  const card = element("verdict");
  const paragraphs = lines.filter((line) => line !== null).map((line) => create("p", "", line));
  card.className = `card ${tone}`;
  card.replaceChildren(create("h3", "", title), ...paragraphs);
  setShown("verdict", true);
  card.scrollIntoView({ block: "nearest" });
  announce(Array.from(card.children, (line) => sentence(line.textContent ?? "")).join(" "));
}

function button(className: string, label: string, action: () => void): HTMLElement {
  const created = create("button", className, label);
  created.addEventListener("click", action);
  return created;
}

function remedyInWords({ goal, notation, reversed }: Remedy): string {
  const order = reversed ? "from the last move to the first" : "from the first move to the last";
  const changes = [
    goal && `with ${goalInWords(goal)}`,
    notation && `read ${NOTATIONS[notation]}`,
    reversed !== null && `read ${order}`,
  ];
  return changes.filter(Boolean).join(", and ");
}

/** The line of an answer that holds the text which was not understood, with that text marked. */
function markedLine({ read, read_line }: Check, answer: string): Line {
  const [line = ""] = answer
    .split(/\r?\n/)
    .slice((read_line ?? 1) - 1)
    .filter(Boolean);
  const [marked = ""] = read.split("\n");
  const start = marked ? line.indexOf(marked) : -1;
  if (start < 0) {
    return null;
  }
  const before = line.slice(0, start);
  const after = line.slice(start + marked.length);
  const parts = [before.slice(-CONTEXT), create("mark", "", marked), after.slice(0, CONTEXT)];
  return create("span", "", `Line ${read_line ?? 1}: `, create("code", "", ...parts));
}

/** A long answer is only pointed at, since it stands in the box above. */
function whatWasRead({ read, read_line }: Check): Line {
  const lines = read.split("\n").length;
  if (lines > MOST_QUOTED_LINES) {
    return `Read: the text from line ${read_line ?? 1} on.`;
  }
  const text =
    read.length > 2 * CONTEXT ? `${read.slice(0, CONTEXT)} … ${read.slice(-CONTEXT)}` : read;
  return create("span", "", "Read: ", text ? create("code", "", text) : "no moves");
}

/** `review` shows the fault on the board, if it has a place there. `applyRemedy` changes the settings as the verdict's remedy says. */
export function drawCheck(
  check: Check,
  answer: string,
  review: (() => void) | null,
  applyRemedy: () => void,
): void {
  const { verdict, passed, message, remedy, turning_point: point } = check;
  const title = sentence(verdict.replace("-", " ")).slice(0, -1);
  const reason = sentence(message.slice(`${verdict}: `.length));
  if (remedy) {
    drawVerdict(
      "open",
      "Right with other settings",
      `It ${check.path_checked ? "reaches the goal" : "is the right length"} ${remedyInWords(remedy)}.`,
      button("primary", "Check it that way", applyRemedy),
      `With the present settings: ${reason}`,
    );
  } else if (verdict === "unreadable") {
    const advice = "Keep only the moves, such as “up, left, left”, and check again.";
    drawVerdict("open", title, reason, markedLine(check, answer), advice);
  } else {
    drawVerdict(
      passed ? "good" : UNDECIDED.includes(verdict) ? "open" : "bad",
      title,
      reason,
      whatWasRead(check),
      point.losses && sentence(point.losses),
      point.correction,
      review && button("", "See it on the board", review),
    );
  }
}
