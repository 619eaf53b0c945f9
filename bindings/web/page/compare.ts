/** The classic searches beside the lookup, as a chart. */

import type { Method } from "../module/types.js";
import { duration } from "../target/glue/core.js";
import type { Background } from "./background.js";
import { announce, create, element, onPress, setEnabled, setText } from "./dom.js";
import type { Prover } from "./prover.js";
import type { Session } from "./session.js";
import { counted, messageOf } from "./words.js";

const TIMEOUT = 5;
const NAMES = { table: "Lookup", astar: "A*, Manhattan", bfs: "BFS", dfs: "DFS" };

type Metric = "seconds" | "expanded" | "length";

/** For each metric: the value at which a bar starts, and a method's figure in words. */
const METRICS: Record<Metric, { least: number; words: (method: Method) => string }> = {
  seconds: {
    least: 1e-8,
    words: ({ seconds }) => (seconds > 0 ? duration(seconds) : "too quick to time"),
  },
  expanded: { least: 1, words: ({ expanded }) => `${counted(expanded, "board")} expanded` },
  length: {
    least: 1,
    words: ({ length, gave_up }) =>
      length === null ? `gave up at the ${gave_up}` : counted(length, "move"),
  },
};

function drawChart(methods: Method[], metric: Metric): void {
  const extent = (method: Method): number =>
    Math.log1p((method[metric] ?? 0) / METRICS[metric].least);
  const longest = Math.max(...methods.map(extent), 1);
  const others = Object.entries(METRICS).filter(([name]) => name !== metric);
  const items = methods.map((method) => {
    const isOurs = method.algorithm === "table";
    const name = isOurs && method.expanded > 0 ? "Our search" : NAMES[method.algorithm];
    const bar = create("div", method.gave_up ? "unfinished" : isOurs ? "ours" : "");
    bar.style.width = `${(100 * extent(method)) / longest}%`;
    return create(
      "li",
      "",
      create("b", "", name),
      create("b", "", METRICS[metric].words(method)),
      create("div", "track", bar),
      create("span", "quiet", others.map(([, other]) => other.words(method)).join(" · ")),
    );
  });
  element("chart").replaceChildren(...items);
  setText("chart-note", methods.length ? "The bars are on a log scale." : "");
}

export function connectCompare(session: Session, background: Background, prover: Prover): void {
  const metric = element<HTMLSelectElement>("metric");
  let compared = "";
  let methods: Method[] = [];
  let isRunning = false;

  function draw(): void {
    const { solution } = session.view;
    drawChart(compared === session.puzzle ? methods : [], metric.value as Metric);
    setEnabled("compare", Boolean(solution?.length) && !isRunning);
    if (isRunning) {
      setText("chart-note", "Running…");
    } else if (!solution?.length) {
      setText("chart-note", "There is nothing to search for on this board.");
    }
  }

  async function run(): Promise<void> {
    const asked = session.puzzle;
    const options = { ...prover.options, timeout: TIMEOUT };
    const job = {
      title: "Running the searches",
      mayYield: (): boolean => asked !== session.puzzle,
    };
    const result = background.ask(job, "compare", session.view.board, options);
    isRunning = true;
    draw();
    const outcome = await result.catch(messageOf);
    compared = asked;
    methods = Array.isArray(outcome) ? outcome : [];
    isRunning = false;
    draw();
    if (!Array.isArray(outcome) && asked === session.puzzle) {
      setText("chart-note", outcome ?? "The searches were stopped.");
    }
    announce(methods.length ? "The chart is ready." : "The searches did not finish.");
  }

  onPress("compare", run);
  metric.addEventListener("change", draw);
  session.watch(draw);
}
