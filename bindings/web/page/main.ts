import { coreBytes } from "../module/embedded.js";
import { shuffle } from "../module/play.js";
import init from "../target/glue/core.js";
import { Address, linkedGame } from "./address.js";
import { Background } from "./background.js";
import { BoardView } from "./board.js";
import { connectCheck } from "./check.js";
import { connectCompare } from "./compare.js";
import { ignoreDoubleTaps, notify } from "./dom.js";
import { connectEntry } from "./entry.js";
import { Game } from "./game.js";
import { connectPlay } from "./play.js";
import { Prover } from "./prover.js";
import { connectSearch } from "./search.js";
import { Session } from "./session.js";
import { connectSetup } from "./setup.js";
import { connectSolution } from "./solution.js";
import { showStatus } from "./status.js";
import { keepFields } from "./storage.js";
import { connectTabs } from "./tabs.js";
import { messageOf } from "./words.js";

/** A first board that a newcomer can solve. */
const WELCOMING_DEPTH = 12;

async function main(): Promise<void> {
  connectTabs();
  ignoreDoubleTaps();
  // A worker can start its own core from this, without compiling it again.
  const core = await WebAssembly.compile(coreBytes());
  await init({ module_or_path: core });
  const game = linkedGame() ?? new Game(JSON.stringify(shuffle({ depth: WELCOMING_DEPTH })), {});
  const session = new Session(game);
  const address = new Address(session);
  new BoardView(session);
  showStatus(session);
  performance.mark("first-answer");

  const background = new Background(core);
  const prover = new Prover(session, background);
  connectPlay(session, address, background, prover);
  connectSolution(session);
  connectSetup(session);
  connectEntry(session);
  connectCheck(session, background, prover);
  connectSearch(session);
  connectCompare(session, background, prover);
  keepFields();
  session.refresh();
}

main().catch((error: unknown) => {
  notify(`The page could not start; it needs a browser from 2023 or later. ${messageOf(error)}`);
});
