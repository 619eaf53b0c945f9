/** Every state, in light and dark, wide and narrow. It leaves a picture of each in target/screenshots. */

import assert from "node:assert/strict";
import { after, test } from "node:test";
import axe from "axe-core";
import { DESKTOP, launch, PHONE, visit } from "./browser.js";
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
        },
        { ...device, reducedMotion: "reduce" },
      ));
  }
}

test("the tabs follow the arrow keys, which then move no tile", () =>
  visit(browser, "#board=123456708", async (page) => {
    await page.getByRole("tab", { name: "Your board" }).press("ArrowLeft");
    assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Compare");
    assert.equal(await page.textContent("#tally"), "No moves yet");
  }));
