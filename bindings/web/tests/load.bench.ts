/** Times the page from the start of its loading, each time in a new tab with nothing cached. */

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
