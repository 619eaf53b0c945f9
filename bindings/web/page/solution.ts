/** The solution: playing it, stepping through it, and copying it. */

import type { Notation } from "../module/api.js";
import { element, onCopy, onPress, setEnabled, setShown, setText, symbolItem } from "./dom.js";
import type { Route } from "./game.js";
import { PLAY, type Session } from "./session.js";
import { selectTab } from "./tabs.js";
import { ARROWS, counted, spoken } from "./words.js";

const STEP_MILLISECONDS = 450;
/** A longer path is listed a page at a time. */
const SLIDES_PER_PAGE = 80;

function proofNote({ slides, bestLength, lowerBound }: Route): string {
  if (bestLength < slides.length) {
    return `A path of ${counted(bestLength, "move")} has been found since. Go to the start to see it.`;
  }
  const bound =
    slides.length > lowerBound ? ` No path has fewer than ${counted(lowerBound, "move")}.` : "";
  return `Each step is a tile, and the way that it slides.${bound}`;
}

function drawRoute(route: Route, done: number): void {
  const { length } = route.slides;
  const isShortest = length === route.lowerBound;
  setText("solution-length", counted(length, "move"));
  setText("solution-proof", isShortest ? "Proved shortest" : "Not proved shortest");
  element("solution-proof").classList.toggle("good", isShortest);
  setText("solution-note", proofNote(route));
  setText("legend", route.legend);
  element<HTMLTextAreaElement>("solution-text").value = route.text;

  const current = Math.max(0, Math.min(done, length - 1));
  const first = current - (current % SLIDES_PER_PAGE);
  const items = route.slides.slice(first, first + SLIDES_PER_PAGE).map((slide, offset) => {
    const symbol = `${slide.tile}${ARROWS[slide.direction]}`;
    const item = symbolItem(first + offset < done ? "done" : "", symbol, spoken(slide));
    if (first + offset === done) {
      item.setAttribute("aria-current", "step");
    }
    return item;
  });
  element("slides").replaceChildren(...items);
  const range = `These are moves ${first + 1} to ${first + items.length}.`;
  setText("slides-range", items.length < length ? range : "");
}

export function connectSolution(session: Session): void {
  const notation = element<HTMLSelectElement>("notation");
  let timer: ReturnType<typeof setTimeout> | undefined;

  function reveal(): void {
    session.enter({ name: "solution", from: session.view.made.length, isPlaying: false });
    selectTab("solution");
    element("autoplay").focus();
  }

  /** Runs an action with the position at which the solution starts. */
  function inSolution(action: (from: number, isPlaying: boolean) => void): () => void {
    return () => {
      if (session.mode.name === "solution") {
        action(session.mode.from, session.mode.isPlaying);
      }
    };
  }

  function step(from: number, goesOn: boolean): void {
    const { solution } = session.view;
    if (solution?.next) {
      session.slide(solution.next.tile, {
        name: "solution",
        from,
        isPlaying: goesOn && solution.length > 1,
      });
    }
  }

  function goBackTo(position: number, from: number): void {
    session.rewind(position, { name: "solution", from, isPlaying: false });
  }

  function playOrPause(from: number, isPlaying: boolean): void {
    if (isPlaying) {
      session.enter({ name: "solution", from, isPlaying: false });
    } else if (session.view.solution?.next) {
      step(from, true);
    } else {
      session.rewind(from, { name: "solution", from, isPlaying: true });
    }
  }

  onPress("solve", reveal);
  onPress("reveal", reveal);
  onPress(
    "rewind",
    inSolution((from) => goBackTo(from, from)),
  );
  onPress(
    "back",
    inSolution((from) => goBackTo(session.view.made.length - 1, from)),
  );
  onPress(
    "next",
    inSolution((from) => step(from, false)),
  );
  onPress("autoplay", inSolution(playOrPause));
  onPress("close-solution", () => session.enter(PLAY));
  onCopy("copy", () => element<HTMLTextAreaElement>("solution-text").value);
  notation.addEventListener("change", () => session.refresh());

  session.watch(() => {
    const { mode, view, game } = session;
    const canGoOn = Boolean(view.solution?.next);
    const route = mode.name === "solution" && game.route(mode.from, notation.value as Notation);
    const reason = view.solution ? "This board is solved already." : "This board has no solution.";
    setText("no-solution-text", canGoOn ? "Try it yourself, or see each move." : reason);
    setShown("no-solution", !route);
    setShown("solution", Boolean(route));
    setEnabled("solve", canGoOn);
    setEnabled("reveal", canGoOn);
    clearTimeout(timer);
    if (route) {
      const done = view.made.length - mode.from;
      drawRoute(route, done);
      setEnabled("rewind", done > 0);
      setEnabled("back", done > 0);
      setEnabled("next", canGoOn);
      setText("autoplay", mode.isPlaying ? "Pause" : "Play");
      timer = mode.isPlaying ? setTimeout(inSolution(step), STEP_MILLISECONDS) : undefined;
    }
  });
}
