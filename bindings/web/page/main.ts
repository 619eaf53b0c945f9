import { shuffle } from "../module/play.js";
import init from "../target/glue/core.js";
import { connectAddress, linkedGame } from "./address.js";
import { Background } from "./background.js";
import { BoardView } from "./board.js";
import { connectCheck } from "./check.js";
import { connectCompare } from "./compare.js";
import { compileCore } from "./compile.js";
import { ignoreDoubleTaps, notify } from "./dom.js";
import { Entry } from "./entry.js";
import { Game } from "./game.js";
import { watchFocus } from "./keys.js";
import { connectPlay } from "./play.js";
import { Prover } from "./prover.js";
import { connectSearch } from "./search.js";
import { Session } from "./session.js";
import { connectSetup } from "./setup.js";
import { connectShuffling } from "./shuffling.js";
import { connectSolution } from "./solution.js";
import { showStatus } from "./status.js";
import { keepFields, keepGames, recallGames } from "./storage.js";
import { connectTabs } from "./tabs.js";
import { messageOf } from "./words.js";

/** A first board that a newcomer can solve. */
const WELCOMING_DEPTH = 12;

function firstSession(): Session {
  const linked = linkedGame();
  if (linked) {
    return new Session(linked, {});
  }
  const origin = { depth: WELCOMING_DEPTH };
  return new Session(new Game(JSON.stringify(shuffle(origin)), {}), origin);
}

async function main(): Promise<void> {
  // A worker can start its own core from this, without compiling it again.
  const compiled = compileCore();
  connectTabs();
  ignoreDoubleTaps();
  watchFocus();
  const core = await compiled;
  await init({ module_or_path: core });
  const session = firstSession();
  recallGames(session);
  new BoardView(session);
  showStatus(session);
  performance.mark("first-answer");

  const background = new Background(core);
  const prover = new Prover(session, background);
  connectAddress(session);
  keepGames(session);
  connectPlay(session);
  connectShuffling(session, background, prover);
  connectSolution(session);
  connectSetup(session);
  new Entry(session);
  connectCheck(session, background, prover);
  connectSearch(session);
  connectCompare(session, background, prover);
  keepFields();
  session.refresh();
}

main().catch((error: unknown) => {
  notify(`The page could not start; it needs a browser from 2023 or later. ${messageOf(error)}`);
});
