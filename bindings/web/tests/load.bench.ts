/** Times the page from the start of its loading, each time in a new tab, and then the module. */

import { pathToFileURL } from "node:url";
import { KORF, launch, shows, visit } from "./browser.js";

const browser = await launch();

async function measure(
  work: string,
  link: string,
  headline: RegExp,
  rounds: number,
): Promise<void> {
  const times: number[] = [];
  for (let round = 0; round < rounds; round++) {
    await visit(browser, link, async (page) => {
      await shows(page, "#headline", headline);
      const first = "performance.getEntriesByName('first-answer')[0].startTime";
      times.push(await page.evaluate(link === KORF ? "performance.now()" : first));
    });
  }
  const [least, median, most] = [0, rounds >> 1, -1].map((place) =>
    times
      .toSorted((a, b) => a - b)
      .at(place)
      ?.toFixed(),
  );
  console.log(`| ${work} | ${median} ms | ${least} to ${most} ms |`);
}

await measure("The first 3x3 answer", "#board=867254301", /^31 moves/, 21);
await measure("Korf's first 4x4 board proved, tables included", KORF, /^57 moves/, 5);
await browser.close();

const { distance, shuffle }: typeof import("../module/tilebase.js") = await import(
  pathToFileURL("dist/tilebase.js").href
);
const boards = Array.from({ length: 50_000 }, (_, seed) => shuffle({ seed }));
const flat = boards.map((board) => board.flat());
for (const [work, all] of Object.entries({
  "`distance` of rows": (): unknown => boards.map((board) => distance(board)),
  "`distance` of a flat array": (): unknown => flat.map((board) => distance(board)),
  "One board at depth 20": (): unknown => boards.map(() => shuffle({ depth: 20 })),
})) {
  const times = Array.from({ length: 5 }, () => {
    const start = performance.now();
    all();
    return (1000 * (performance.now() - start)) / boards.length;
  }).sort((a, b) => a - b);
  const [least, median, most] = [0, 2, 4].map((place) => times[place]?.toFixed(1));
  console.log(`| ${work} | ${median} µs | ${least} to ${most} µs |`);
}
