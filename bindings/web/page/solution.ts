/** The solution: playing it, stepping through it, and copying it. */

import type { Notation } from "../module/types.js";
import {
  create,
  element,
  onChoice,
  onCopy,
  onPress,
  setEnabled,
  setShown,
  setText,
} from "./dom.js";
import type { Route } from "./game.js";
import { isForTheGame } from "./keys.js";
import { PAUSED, PLAY, type Session } from "./session.js";
import { selectTab } from "./tabs.js";
import { ARROWS, counted, spoken } from "./words.js";

const STEPS: Record<string, number> = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };
/** A longer path is listed a page at a time. */
const SLIDES_PER_PAGE = 80;

function proofNote({ slides, lowerBound }: Route): string {
  const bound =
    slides.length > lowerBound ? ` No path has fewer than ${counted(lowerBound, "move")}.` : "";
  return `Each step is a tile, and the way that it slides. Tap one to go there.${bound}`;
}

function drawRoute(route: Route, done: number, goTo: (done: number) => void): void {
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
    const place = first + offset;
    const button = create(
      "button",
      place < done ? "done" : "",
      `${slide.tile}${ARROWS[slide.direction]}`,
    );
    button.setAttribute("aria-label", `Move ${place + 1}: ${spoken(slide)}`);
    button.addEventListener("click", () => goTo(place));
    // The arrow keys step through the list, so it needs only one stop for the Tab key.
    button.tabIndex = place === current ? 0 : -1;
    if (place === done) {
      button.setAttribute("aria-current", "step");
    }
    return create("li", "", button);
  });
  const hadFocus = element("slides").contains(document.activeElement);
  element("slides").replaceChildren(...items);
  if (hadFocus) {
    items[current - first]?.querySelector("button")?.focus({ preventScroll: true });
  }
  const range = `These are moves ${first + 1} to ${first + items.length}.`;
  setText("slides-range", items.length < length ? range : "");
}

export function connectSolution(session: Session): void {
  const notation = element<HTMLSelectElement>("notation");
  const speed = element<HTMLSelectElement>("speed");
  const done = (): number => session.followed?.done ?? 0;
  let timer: ReturnType<typeof setTimeout> | undefined;
  /** The number of moves done for which the timer is set. */
  let timed: number | null = null;

  function reveal(): void {
    session.show(PAUSED);
    selectTab("solution");
    element("autoplay").focus();
  }

  function playTo(wanted: number): void {
    const isPlaying = wanted < (session.followed?.slides.length ?? 0);
    session.goTo(wanted, { name: "solution", isPlaying });
  }

  function playOrPause(): void {
    if (session.mode.name === "solution" && session.mode.isPlaying) {
      session.enter(PAUSED);
    } else {
      playTo(session.next ? done() + 1 : 0);
    }
  }

  onPress("solve", reveal);
  onPress("reveal", reveal);
  onPress("rewind", () => session.goTo(0));
  onPress("back", () => session.goTo(done() - 1));
  onPress("next", () => session.goTo(done() + 1));
  onPress("autoplay", playOrPause);
  onPress("close-solution", () => session.enter(PLAY));
  onCopy("copy", () => element<HTMLTextAreaElement>("solution-text").value);
  onChoice("notation", () => session.refresh());
  document.addEventListener("keydown", (event) => {
    const step = STEPS[event.key];
    if (step && session.mode.name === "solution" && isForTheGame(event)) {
      event.preventDefault();
      session.goTo(done() + step);
    }
  });

  session.watch(() => {
    const { mode, view } = session;
    const isUnsolved = Boolean(view.solution?.length);
    const route = mode.name === "solution" && session.route(notation.value as Notation);
    const reason = view.solution ? "This board is solved already." : "This board has no solution.";
    setText("no-solution-text", isUnsolved ? "Try it yourself, or see each move." : reason);
    setShown("no-solution", !route);
    setShown("solution", Boolean(route));
    setText(
      "keys",
      route
        ? "The arrow keys step too."
        : "Tap or drag a tile, or use the arrow keys. U undoes, and H gives a hint.",
    );
    setEnabled("solve", isUnsolved);
    setEnabled("reveal", isUnsolved);
    if (route) {
      drawRoute(route, done(), (wanted) => session.goTo(wanted));
      setEnabled("rewind", done() > 0);
      setEnabled("back", done() > 0);
      setEnabled("next", session.next !== undefined);
      setText("autoplay", mode.isPlaying ? "Pause" : "Play");
    }
    // News from the worker also comes here, and must not delay the next move.
    const playing = route && mode.isPlaying ? done() : null;
    if (playing !== timed) {
      clearTimeout(timer);
      timer =
        playing === null ? undefined : setTimeout(() => playTo(done() + 1), Number(speed.value));
      timed = playing;
    }
  });
}
