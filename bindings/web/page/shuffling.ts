/** Other games: a shuffle, or one that was left. */

import { shuffle } from "../module/play.js";
import type { Background } from "./background.js";
import { element, notify, onChoice, onPress, setShown } from "./dom.js";
import type { Prover } from "./prover.js";
import { movesIn, type Session, type Snapshot } from "./session.js";
import { counted, messageOf } from "./words.js";

const LONGEST_BOARD_NAME = 24;

function nameOf({ start, taps }: Snapshot): string {
  const board =
    start.length > LONGEST_BOARD_NAME ? `${start.slice(0, LONGEST_BOARD_NAME)}…` : start;
  return `${board}, after ${counted(movesIn(taps), "move")}`;
}

export function connectShuffling(session: Session, background: Background, prover: Prover): void {
  const depths = element<HTMLSelectElement>("depth");
  const others = element<HTMLSelectElement>("others");
  /** The depth of a shuffle that the worker has not finished. */
  let awaitedDepth: number | undefined;
  let listed: Session["others"] | null = null;

  async function drawBoard(depth: number | undefined): Promise<number[][] | null> {
    const { game } = session;
    const options = { ...prover.options, depth };
    if (depth === undefined || session.rules.isInstant) {
      return shuffle(options);
    }
    const job = { title: "Shuffling", mayYield: (): boolean => game !== session.game };
    return background.ask(job, "shuffle", options);
  }

  async function shuffleBoard(): Promise<void> {
    const { game } = session;
    const depth = depths.value === "any" ? undefined : Number(depths.value);
    awaitedDepth = depth;
    try {
      const rows = await drawBoard(depth);
      if (rows && game === session.game && depth === awaitedDepth) {
        session.open(JSON.stringify(rows), undefined, { depth });
      }
    } catch (error) {
      notify(messageOf(error));
    }
    if (depth === awaitedDepth) {
      awaitedDepth = undefined;
    }
    drawDepths();
  }

  function drawDepths(): void {
    const { deepestShuffle } = session.rules;
    if (depths.length !== deepestShuffle + 1) {
      depths.replaceChildren(new Option("Any solvable board", "any"));
      for (let depth = 1; depth <= deepestShuffle; depth++) {
        depths.append(new Option(`${counted(depth, "move")} to solve`, String(depth)));
      }
    }
    depths.value = String(awaitedDepth ?? session.origin.depth ?? "any");
  }

  function drawOthers(): void {
    if (listed !== session.others) {
      listed = session.others;
      const games = listed.map((game) => new Option(nameOf(game)));
      others.replaceChildren(new Option("Your other games"), ...games);
      setShown("others", games.length > 0);
    }
  }

  onChoice("depth", shuffleBoard);
  onPress("shuffle", shuffleBoard);
  onChoice("others", () => {
    const chosen = session.others[others.selectedIndex - 1];
    if (chosen) {
      session.resume(chosen);
    }
  });
  session.watch(() => {
    drawDepths();
    drawOthers();
  });
}
