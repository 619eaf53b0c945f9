/** The words around the board: how far the goal is, how good the moves were, and what is wrong. */

import { drawGoal } from "./board.js";
import { announce, create, element, setShown, setText, symbolItem } from "./dom.js";
import type { Slide } from "./game.js";
import type { Session } from "./session.js";
import { ARROWS, counted, goalInWords, sentence, spoken } from "./words.js";

const SHOWN_MOVES = 12;
const QUALITIES = {
  best: { symbol: "✓", words: "a best move" },
  wasted: { symbol: "✗", words: "not a best move" },
  shown: { symbol: "•", words: "the move that was shown" },
  unknown: { symbol: "?", words: "not proved best" },
};
interface Status {
  headline: string;
  subline: string;
  tone?: "good" | "bad" | "large";
}

function ofReview({ mode }: Session): Status | null {
  if (mode.name !== "review") {
    return null;
  }
  const { first_illegal_move: illegal, first_wasted_move: wasted } = mode.check;
  const subline = "This is the answer's board just before that move.";
  if (illegal !== null || wasted !== null) {
    const headline = illegal ? `Move ${illegal} cannot be made` : `Move ${wasted} leads away`;
    return { headline, subline, tone: "bad" };
  }
  return { headline: "The answer stops here", subline: "That is not the goal.", tone: "bad" };
}

function ofGame({ view: { solution, made }, mode, next, movesLeft }: Session): Status {
  if (mode.name === "arrange") {
    const subline = `As it stands, it ${solution ? "can" : "cannot"} be solved.`;
    const chosen = mode.chosen ? `tile ${mode.chosen}` : "the blank";
    return {
      headline: mode.chosen === null ? "Pick two tiles to swap" : `Swap ${chosen} with…`,
      subline,
    };
  }
  if (!solution) {
    return { headline: "Unsolvable", subline: "No moves lead to the goal.", tone: "bad" };
  }
  if (solution.length === 0) {
    const isPerfect = made.every(({ quality }) => quality === "best");
    const moves = `In ${counted(made.length, "move")}${isPerfect ? ", the fewest possible" : ""}.`;
    return { headline: "Solved", subline: made.length ? moves : "Shuffle to play.", tone: "good" };
  }
  const isProved = solution.length === solution.lowerBound;
  const headline = `${isProved ? "" : "At most "}${counted(solution.length, "move")} to go`;
  if (next && mode.name === "solution") {
    const words = `${next.tile} ${next.direction} ${ARROWS[next.direction]}`;
    return {
      headline: `Slide ${words}`,
      subline: `${counted(movesLeft, "move")} to go.`,
      tone: "large",
    };
  }
  if (next) {
    const isBest = movesLeft === solution.lowerBound;
    const reason = isBest ? "a best move" : `it starts a path of ${counted(movesLeft, "move")}`;
    return { headline, subline: `Slide ${spoken(next)}: ${reason}.` };
  }
  const bound = `Not proved shortest: at least ${counted(solution.lowerBound, "move")}.`;
  return { headline, subline: isProved ? "Proved: no path is shorter." : bound };
}

type Move = Slide & { quality: keyof typeof QUALITIES };

/** A move that the page had shown is not held against the player. */
function rated({ view, wereShown }: Session): Move[] {
  const isExcused = (quality: string, index: number): boolean =>
    quality !== "best" && wereShown[index] === true;
  return view.made.map((move, index) =>
    isExcused(move.quality, index) ? { ...move, quality: "shown" } : move,
  );
}

function drawRecord(made: Move[]): void {
  const wasted = made.filter(({ quality }) => quality === "wasted").length;
  const tally = `${counted(made.length, "move")}${wasted ? `, ${wasted} wasted` : ""}`;
  setText("tally", made.length ? tally : "No moves yet");
  const items = made.slice(-SHOWN_MOVES).map((move) => {
    const { symbol, words } = QUALITIES[move.quality];
    const item = symbolItem(move.quality, symbol, `${spoken(move)}: ${words}`);
    item.title = sentence(`${spoken(move)}: ${words}`);
    return item;
  });
  element("made").replaceChildren(...items);
}

function drawUnsolvable(session: Session): void {
  const { unsolvable, board } = session.view;
  setShown("unsolvable", unsolvable !== null && session.mode.name === "play");
  if (!unsolvable) {
    return;
  }
  const remedy = (className: string, label: string, start: string, goal: string): HTMLElement => {
    const button = create("button", className, label);
    button.addEventListener("click", () => {
      session.open(start, { goal });
      element("board").focus();
    });
    return button;
  };
  setShown("mistyped", Boolean(session.origin.isTyped));
  setText("why", unsolvable.reason);
  element("remedies").replaceChildren(
    remedy(
      session.origin.isTyped ? "" : "primary",
      `Swap tiles ${unsolvable.swap.join(" and ")}`,
      unsolvable.swapped,
      session.goal,
    ),
    ...unsolvable.reaches.map((goal) => remedy("", `Use ${goalInWords(goal)}`, board, goal)),
  );
}

export function showStatus(session: Session): void {
  let said = "";
  let movesSaid = 0;
  session.watch(() => {
    const made = rated(session);
    const { headline, subline, tone } = ofReview(session) ?? ofGame(session);
    setText("headline", headline);
    setText("subline", subline);
    element("headline").className = tone ?? "";
    drawGoal(element("goal-picture"), session.rules.goalRows);
    drawRecord(made);
    drawUnsolvable(session);

    const move = made.length > movesSaid ? made.at(-1) : undefined;
    const words = `${sentence(headline)} ${subline}`;
    const isPlaying = session.mode.name === "solution" && session.mode.isPlaying;
    if (move && isPlaying) {
      announce(spoken(move));
    } else if (move) {
      announce(`${sentence(`${spoken(move)}: ${QUALITIES[move.quality].words}`)} ${words}`);
    } else if (words !== said) {
      announce(words);
    }
    said = words;
    movesSaid = made.length;
  });
}
