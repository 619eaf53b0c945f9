/** A verdict says what to change. */

import assert from "node:assert/strict";
import { after, test } from "node:test";
import {
  checkAnswer,
  HARDEST_FIFTEEN,
  launch,
  PHONE,
  paste,
  press,
  shows,
  visit,
} from "./browser.js";

const browser = await launch();
after(() => browser.close());

for (const [goal, answer, words] of [
  ["first", "Down, Right, Right", "read as moves of the tiles"],
  ["last", "Up, Left, Left", "with the blank-first goal"],
  ["first", "Left, Left, Up", "from the last move to the first"],
] as const) {
  test(`an answer that is right ${words} is offered that`, () =>
    visit(browser, `#board=125340678&goal=${goal}`, async (page) => {
      await checkAnswer(page, answer);
      await shows(page, "#check-goal", `the blank-${goal} goal`);
      await shows(page, "#verdict.open", words);
      await press(page, "Check it that way");
      await shows(page, "#verdict.good", "Optimal");
    }));
}

test("an unreadable line is marked, in view, and the verdict goes when anything changes", () =>
  visit(
    browser,
    "#board=123456078",
    async (page) => {
      await checkAnswer(page, "Nodes: 4\nPath: right, sideways, right");
      await shows(page, "#verdict", /Line 2:.*Keep only the moves/);
      await shows(page, "#verdict mark", "sideways");
      const { y = 0, height = 0 } = (await page.locator("#verdict").boundingBox()) ?? {};
      assert.ok(y >= 0 && y + height <= 741);

      for (const change of [
        () => page.fill("#answer", "RUDR"),
        () => page.selectOption("#answer-notation", "tile"),
        () => page.selectOption("#answer-order", "reversed"),
      ]) {
        await change();
        assert.deepEqual(
          [await page.isVisible("#verdict"), await page.isVisible("#reviewed")],
          [false, false],
        );
        await press(page, "Check it");
        await page.locator("#verdict").waitFor();
      }
    },
    PHONE,
  ));

test("a wrong answer does not wait for a proof", () =>
  visit(browser, HARDEST_FIFTEEN, async (page) => {
    await checkAnswer(page, "DRDRDRD");
    assert.equal(await page.textContent("#verdict h3"), "Illegal move");
  }));

test("without tables, a long answer is not told to stop at the goal", () =>
  visit(
    browser,
    "#board=1,2,3,4/5,6,7,8/9,10,11,12/13,14,0,15",
    async (page) => {
      await checkAnswer(page, `${"UD".repeat(400)}R`);
      await shows(page, "#verdict", /Suboptimal.*R \(1 move\)/);
    },
    PHONE,
  ));

test("a repeated tile in a list is named", () =>
  visit(browser, "#board=1,2,3,4/5,6,7,8/9,10,11,0", async (page) => {
    await paste(page, "1 2 3 4 5 6 7 7 9 10 11 0");
    await shows(page, "#paste-error", "Tile 7 appears twice and 8 is missing");
  }));

test("a fault can be seen on the board again, and an empty box is no fault", () =>
  visit(browser, "#board=123456078", async (page) => {
    await checkAnswer(page, "RUDR");
    await press(page, "Back to the game");
    await press(page, "See it on the board");
    await shows(page, "#headline", "Move 2 leads away");
    await checkAnswer(page, " ");
    await shows(page, "#verdict.open", "No answer yet");
  }));

test("a long list of boards gives a short card", () =>
  visit(browser, "#board=123456078", async (page) => {
    const there = "1 2 3\n4 5 6\n0 7 8\n\n1 2 3\n4 5 6\n7 0 8\n\n";
    await checkAnswer(page, `${there.repeat(15)}1 2 3\n4 5 6\n7 8 0`);
    await shows(page, "#verdict", "Suboptimal");
    assert.ok(((await page.locator("#verdict").boundingBox())?.height ?? 0) < 450);
  }));

test("a length that is right for another goal is offered that", () =>
  visit(browser, "#board=125340678", async (page) => {
    await checkAnswer(page, "3");
    await shows(page, "#verdict.open", "right length with the blank-first goal");
    await press(page, "Check it that way");
    await shows(page, "#verdict.good", "Optimal");
  }));
