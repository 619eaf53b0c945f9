/** Every state, in light and dark, wide and narrow. It leaves a picture of each in target/screenshots. */

import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import type { Page } from "playwright-core";
import { DESKTOP, HARDEST_FIFTEEN, launch, PHONE, paste, visit } from "./browser.js";
import { STATES } from "./states.js";

const browser = await launch();
after(() => browser.close());

/** What sticks out of the window, or out of its own button. */
function overflowing(): string[] {
  const { clientWidth, scrollWidth } = document.documentElement;
  const buttons = Array.from(document.querySelectorAll(".bar button, [role=tab]"));
  const clipped = buttons.filter((button) => button.scrollWidth > button.clientWidth);
  return [
    ...(scrollWidth > clientWidth ? ["the page"] : []),
    ...clipped.map(({ outerHTML }) => outerHTML),
  ];
}

async function fitsOtherPhones(page: Page, state: string): Promise<void> {
  await page.emulateMedia({ colorScheme: "light" });
  for (const [name, width, height, text] of [
    ["side", 740, 360, 100],
    ["small", 320, 568, 130],
  ] as const) {
    await page.setViewportSize({ width, height });
    await page.addStyleTag({ content: `html { font-size: ${text}% }` });
    await page.evaluate(() => scrollTo(0, 0));
    await page.screenshot({ path: `target/screenshots/${state}-${name}.png`, fullPage: true });
    assert.deepEqual(await page.evaluate(overflowing), [], name);
    const bottom = await page
      .locator("#board, #remedies:visible, #play > .bar:visible")
      .evaluateAll((parts) =>
        Math.max(...parts.slice(0, 2).map((part) => part.getBoundingClientRect().bottom)),
      );
    assert.ok(
      name !== "side" || state === "faults" || bottom <= height,
      `the controls end at ${bottom}`,
    );
  }
}

for (const [state, [link, ...ways]] of Object.entries(STATES)) {
  for (const [name, device] of Object.entries({ desktop: DESKTOP, phone: PHONE })) {
    test(`${state} on a ${name} fits, and breaks no rule of accessibility`, () =>
      visit(
        browser,
        link,
        async (page) => {
          for (const way of ways) {
            await way(page);
          }
          await page.evaluate(axe.source);
          for (const colorScheme of ["light", "dark"] as const) {
            await page.emulateMedia({ colorScheme });
            const path = `target/screenshots/${state}-${name}-${colorScheme}.png`;
            await page.screenshot({ path, fullPage: true });
            const { violations }: axe.AxeResults = await page.evaluate("axe.run()");
            const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0]?.html}`);
            assert.deepEqual([...faults, ...(await page.evaluate(overflowing))], []);
          }
          if (device === PHONE) {
            await fitsOtherPhones(page, state);
          }
        },
        { ...device, reducedMotion: "reduce" },
      ));
  }
}

test("the tabs follow the arrow keys, which then move no tile", () =>
  visit(browser, "#board=123456708", async (page) => {
    await page.getByRole("tab", { name: "Board" }).press("ArrowLeft");
    assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Compare");
    assert.equal(await page.textContent("#tally"), "No moves yet");
  }));

for (const viewport of [
  { width: 1280, height: 800 },
  { width: 390, height: 740 },
]) {
  test(`at ${viewport.width} px, Stop and an unsolvable board's remedies need no scrolling`, () =>
    visit(
      browser,
      HARDEST_FIFTEEN,
      async (page) => {
        const bottom = (selector: string): Promise<number> =>
          page.locator(selector).evaluate((part) => part.getBoundingClientRect().bottom + scrollY);
        await page.locator("#stop").waitFor();
        assert.ok((await bottom("#stop")) <= viewport.height);
        await paste(page, "123456870");
        assert.ok((await bottom("#unsolvable")) <= viewport.height);
        const label = await page.locator("label[for=cols]").boundingBox();
        assert.ok((label?.height ?? 0) < 30);
      },
      { viewport },
    ));
}
