import { shuffle } from "../module/api.js";
import { start } from "../module/start.js";
import { connectAddress, linkedGame } from "./address.js";
import { Background } from "./background.js";
import { BoardView } from "./board.js";
import { connectCheck } from "./check.js";
import { connectCompare } from "./compare.js";
import { notify } from "./dom.js";
import { Game } from "./game.js";
import { connectPlay } from "./play.js";
import { Prover } from "./prover.js";
import { connectSearch } from "./search.js";
import { Session } from "./session.js";
import { connectSetup } from "./setup.js";
import { connectSolution } from "./solution.js";
import { showStatus } from "./status.js";
import { connectTabs } from "./tabs.js";
import { messageOf } from "./words.js";

/** A first board that a newcomer can solve. */
const WELCOMING_DEPTH = 12;

async function main(): Promise<void> {
  connectTabs();
  const core = await start();
  const game = linkedGame() ?? new Game(JSON.stringify(shuffle({ depth: WELCOMING_DEPTH })), {});
  const session = new Session(game);
  new BoardView(session);
  showStatus(session);
  performance.mark("first-answer");

  const background = new Background(core);
  const prover = new Prover(session, background);
  connectPlay(session, background, prover);
  connectSolution(session);
  connectSetup(session);
  connectCheck(session, background, prover);
  connectSearch(session);
  connectCompare(session, background, prover);
  connectAddress(session);
}

main().catch((error: unknown) => {
  notify(`The page could not start; it needs a browser from 2023 or later. ${messageOf(error)}`);
});
