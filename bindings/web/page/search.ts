/** A classic search on the current board, one expansion at a time. */

import { asJson, attempt, parsed } from "../module/core.js";
import { TracedSearch } from "../target/glue/core.js";
import { create, element, onPress, setEnabled, setText } from "./dom.js";
import type { Session } from "./session.js";
import { counted } from "./words.js";

/** The search runs on the page's own thread, so a large board gets little time. */
const TIMEOUT = 0.2;
const PLAY_INTERVAL = 600;

interface Expansion {
  depth: number;
  distance: number | null;
  frontier: number;
}

interface Traced {
  /** The puzzle and the algorithm. */
  key: string;
  search: TracedSearch;
  rows: Expansion[];
  isWhole: boolean;
}

function describe({ rows, isWhole }: Traced, shown: number): string {
  const row = rows[shown - 1];
  if (!row) {
    return "The frontier holds only the start.";
  }
  const distance = row.distance === null ? "" : `, ${counted(row.distance, "move")} from the goal`;
  const end = isWhole
    ? " The next board is the goal."
    : " The search goes on, but the tree ends here.";
  return (
    `Expansion ${shown}: a board at depth ${row.depth}${distance}. ` +
    `The frontier holds ${counted(row.frontier, "board")}.${shown === rows.length ? end : ""}`
  );
}

/** The picture is our own SVG. It holds no text of the user's. */
function drawTree(svg: string): void {
  const tree = element("tree");
  tree.replaceChildren(new DOMParser().parseFromString(svg, "image/svg+xml").documentElement);
  const board = (tree.querySelector("#latest") ?? tree.querySelector("g"))?.getBoundingClientRect();
  const frame = tree.getBoundingClientRect();
  if (board) {
    const left = board.x + board.width / 2 - (frame.x + frame.width / 2);
    tree.scrollBy({ left, top: board.y - (frame.y + frame.height / 3) });
  }
}

function save(name: string, svg: string): void {
  const link = create("a", "");
  link.download = name;
  link.href = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
  link.click();
}

export function connectSearch(session: Session): void {
  const algorithm = element<HTMLSelectElement>("algorithm");
  let traced: Traced | null = null;
  let shown = 0;
  let player = 0;

  function pause(): void {
    clearInterval(player);
    player = 0;
  }

  function trace(): void {
    const key = `${session.puzzle} ${algorithm.value}`;
    if (traced?.key === key) {
      return;
    }
    pause();
    traced?.search.free();
    traced = null;
    shown = 0;
    if (session.view.solution?.length) {
      const options = asJson({ goal: session.rules.goal, timeout: TIMEOUT, tables: false });
      const search = attempt(() => new TracedSearch(session.view.board, algorithm.value, options));
      traced = { key, search, ...parsed<Pick<Traced, "rows" | "isWhole">>(() => search.summary()) };
    }
  }

  function draw(): void {
    if (element("panel-search").hidden) {
      pause();
      return;
    }
    trace();
    const canGoOn = shown < (traced?.rows.length ?? 0);
    if (!canGoOn) {
      pause();
    }
    setEnabled("search-back", shown > 0);
    setEnabled("search-again", shown > 0);
    setEnabled("search-fit", traced !== null);
    setEnabled("search-save", traced !== null);
    setEnabled("search-step", canGoOn);
    setEnabled("search-run", canGoOn);
    setText("search-run", player ? "Pause" : "Run");
    const nothing = "There is nothing to search for on this board.";
    setText("search-note", traced ? describe(traced, shown) : nothing);
    element("tree").hidden = !traced;
    if (traced) {
      drawTree(traced.search.picture(shown));
    }
  }

  function step(by: number): void {
    shown += by;
    draw();
  }

  function stepByHand(by: number): void {
    pause();
    step(by);
  }

  onPress("search-back", () => stepByHand(-1));
  onPress("search-again", () => stepByHand(-shown));
  onPress("search-fit", () => {
    const isFitted = element("tree").classList.toggle("fitted");
    setText("search-fit", isFitted ? "Full size" : "Fit");
    draw();
  });
  onPress("search-save", () => save(`${algorithm.value}.svg`, traced?.search.picture(shown) ?? ""));
  onPress("search-step", () => stepByHand(1));
  onPress("search-run", () => {
    if (player) {
      stepByHand(0);
    } else {
      player = window.setInterval(() => step(1), PLAY_INTERVAL);
      step(1);
    }
  });
  algorithm.addEventListener("change", draw);
  new MutationObserver(draw).observe(element("panel-search"), { attributeFilter: ["hidden"] });
  session.watch(draw);
}
