/** Nothing is lost without a way back, and nothing changes under the player's hand. */

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { checkAnswer, launch, PHONE, paste, press, shows, tile, tiles, visit } from "./browser.js";
import { replay } from "./reference.js";

const browser = await launch();
after(() => browser.close());

const HARDEST = [8, 6, 7, 2, 5, 4, 3, 0, 1];
const FIFTEEN = "8 1 9 12 7 0 15 13 6 11 10 5 14 3 2 4";

async function reload(page: Page): Promise<void> {
  await page.reload();
  await page.locator("#depth option").first().waitFor({ state: "attached" });
}

function hasTiles(page: Page, wanted: number[]): Promise<unknown> {
  const faces = wanted.map((number) => number || "").join();
  return page.waitForFunction(
    (faces) =>
      Array.from(document.querySelectorAll(".cell"), (cell) => cell.textContent).join() === faces,
    faces,
  );
}

async function placeOf(page: Page, selector: string): Promise<number> {
  return page.locator(selector).evaluate((found) => found.getBoundingClientRect().y + scrollY);
}

test("a reload keeps the game, its undo, the tab, the depth and the texts", () =>
  visit(browser, "#board=867254301", async (page) => {
    await page.selectOption("#depth", "9");
    await page.getByLabel("Paste or type a board").fill("1 2 3");
    await tile(page, 6).click();
    const between = await tiles(page);
    await tile(page, 8).click();
    await checkAnswer(page, "what?");
    const before = await tiles(page);

    await reload(page);
    assert.deepEqual(await tiles(page), before);
    const values = await Promise.all(
      ["#depth", "#paste", "#answer"].map((id) => page.inputValue(id)),
    );
    assert.deepEqual(values, ["9", "1 2 3", "what?"]);
    assert.equal(await page.getByRole("tab", { selected: true }).textContent(), "Check");
    await press(page, "Undo");
    assert.deepEqual(await tiles(page), between);
    // That tap slid two tiles.
    await press(page, "Undo");
    assert.deepEqual(await tiles(page), HARDEST);
  }));

test("a reload keeps the place in a solution", () =>
  visit(browser, "#board=867254301", async (page) => {
    await press(page, "Solve");
    const moves = await page.inputValue("#solution-text");
    await page.getByRole("button", { name: "Move 21:" }).click();
    await reload(page);
    assert.deepEqual(await tiles(page), replay(HARDEST, moves.slice(0, 20), 3));
    await press(page, "Back");
    assert.deepEqual(await tiles(page), replay(HARDEST, moves.slice(0, 19), 3));
  }));

test("Back and Undo return from a shuffle, a restart and another size", () =>
  visit(browser, "#board=867254301", async (page) => {
    await tile(page, 5).click();
    const played = await tiles(page);
    await press(page, "Shuffle");
    await page.evaluate(() => history.back());
    await hasTiles(page, played);
    for (const erase of [() => press(page, "Restart"), () => page.selectOption("#cols", "2")]) {
      await erase();
      assert.notDeepEqual(await tiles(page), played);
      await press(page, "Undo");
      await hasTiles(page, played);
    }
    await press(page, "Arrange by hand");
    for (const number of [8, 6, 7, 2]) {
      await tile(page, number).click();
    }
    const arranged = await tiles(page);
    await press(page, "Shuffle");
    await press(page, "Undo");
    await hasTiles(page, arranged);
  }));

test("another goal keeps the pasted board, and a typed goal is used", () =>
  visit(browser, "", async (page) => {
    await paste(page, "125340678");
    await tile(page, 5).click();
    await page.selectOption("#goal", "first");
    assert.deepEqual(await tiles(page), [1, 2, 5, 3, 4, 0, 6, 7, 8]);
    await page.selectOption("#goal", "custom");
    await page.getByLabel("Your goal, row by row").fill("120345678");
    await paste(page, "012345678");
    await shows(page, "#headline", "2 moves to go");
    assert.equal(await page.inputValue("#own-goal"), "1 2 0/3 4 5/6 7 8");
  }));

test("on 4x4, a check and a comparison both finish", () =>
  visit(browser, "#board=1,2,3,4/5,6,7,8/9,0,14,11/13,15,10,12", async (page) => {
    await page.getByRole("tab", { name: "Compare" }).click();
    await press(page, "Run them");
    await checkAnswer(page, "8");
    await shows(page, "#verdict h3", /Optimal|Suboptimal|Too short/);
    await page.getByRole("tab", { name: "Compare" }).click();
    await shows(page, "#chart", "DFS");
  }));

test("a solution that is shown stays, and a shorter one is offered", () =>
  visit(browser, "", async (page) => {
    await page.getByLabel("Paste or type a board").fill(FIFTEEN);
    await page.evaluate(() => {
      document.querySelector<HTMLFormElement>("#paste-form")?.requestSubmit();
      document.getElementById("solve")?.click();
    });
    const shown = (): Promise<unknown> =>
      Promise.all([
        page.textContent("#headline"),
        page.inputValue("#solution-text"),
        placeOf(page, "#next"),
        placeOf(page, "#share"),
      ]);
    const first = await shown();
    await page.locator("#shorter").waitFor();
    await page.locator("#work").waitFor({ state: "hidden" });
    assert.deepEqual(await shown(), first);
    await page.locator("#shorter").click();
    await shows(page, "#solution h3", /^\d\d moves Proved shortest/);
  }));

test("an early hint is not reversed, nor counted as wasted", () =>
  visit(browser, "", async (page) => {
    await page.getByLabel("Paste or type a board").fill(FIFTEEN);
    await page.evaluate(() => {
      document.querySelector<HTMLFormElement>("#paste-form")?.requestSubmit();
      document.getElementById("hint")?.click();
    });
    const slid = [];
    for (let move = 0; move < 12; move++) {
      await page.locator("#work").waitFor({ state: "hidden" });
      const marked = page.getByRole("button", { name: "the next move" });
      slid.push(await marked.textContent());
      await marked.click();
      assert.notEqual(slid.at(-1), slid.at(-2));
      await press(page, "Hint");
    }
    assert.equal(await page.textContent("#tally"), "12 moves");
  }));

test("a double tap on Solve presses nothing else", () =>
  visit(browser, "#board=867254301", async (page) => {
    const { x = 0, y = 0, width = 0 } = (await page.locator("#solve").boundingBox()) ?? {};
    await page.mouse.dblclick(x + width - 10, y + 10);
    await shows(page, "#solution h3", "31 moves");
    assert.deepEqual(await tiles(page), HARDEST);
  }));

test("in a solution, the arrows step, and a stray tap does nothing", () =>
  visit(browser, "#board=123456078", async (page) => {
    await press(page, "Solve");
    await shows(page, "#headline", "Slide 7 left");
    await tile(page, 4).click();
    assert.equal(await page.locator(".cell.movable").count(), 0);
    for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) {
      await page.keyboard.press(key);
    }
    await shows(page, "#headline", "Slide 8 left");
    await page.getByRole("button", { name: "Move 1:" }).click();
    await page.keyboard.press("ArrowRight");
    assert.deepEqual(await tiles(page), [1, 2, 3, 4, 5, 6, 7, 0, 8]);
  }));

test("after a size is chosen, the arrows move tiles", () =>
  visit(browser, "", async (page) => {
    await page.focus("#rows");
    await page.selectOption("#rows", "2");
    for (const key of ["ArrowDown", "ArrowUp"]) {
      await page.keyboard.press(key);
    }
    assert.equal((await tiles(page)).length, 6);
    await shows(page, "#tally", /^\d moves?/);
  }));

test("a mouse drags a tile, but only the way that it can go", () =>
  visit(browser, "#board=123456708", async (page) => {
    const { x = 0, y = 0 } = (await tile(page, 8).boundingBox()) ?? {};
    for (const [across, down, tally] of [
      [0, -60, "No moves yet"],
      [-60, 0, "1 move"],
    ] as const) {
      await page.mouse.move(x + 70, y + 70);
      await page.mouse.down();
      await page.mouse.move(x + 70 + across, y + 70 + down, { steps: 3 });
      await page.mouse.up();
      assert.equal(await page.textContent("#tally"), tally);
    }
  }));

test("a board is entered from the first screen with digits alone", () =>
  visit(
    browser,
    "",
    async (page) => {
      assert.ok((await placeOf(page, "#enter")) < 100);
      await press(page, "Enter a board");
      assert.equal(
        await page.getByLabel("Row 1, column 1", { exact: true }).getAttribute("inputmode"),
        "numeric",
      );
      await page.keyboard.type("123456870");
      await press(page, "Use these tiles");
      await shows(page, "#unsolvable", "First check what you entered");
      await press(page, "Edit the board");
      await page.keyboard.type("867254301");
      await page.keyboard.press("Enter");
      assert.deepEqual(await tiles(page), HARDEST);

      await press(page, "Enter a board");
      await page.selectOption("#entry-rows", "4");
      await page.selectOption("#entry-cols", "4");
      await page.keyboard.type(FIFTEEN);
      await press(page, "Use these tiles");
      assert.equal((await tiles(page)).join(" "), FIFTEEN);
    },
    PHONE,
  ));
