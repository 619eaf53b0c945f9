/** Nothing is lost without a way back, and nothing changes under the player's hand. */

import assert from "node:assert/strict";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import { checkAnswer, launch, paste, press, reload, shows, tile, tiles, visit } from "./browser.js";
import { replay } from "./reference.js";

const browser = await launch();
after(() => browser.close());

const HARDEST = [8, 6, 7, 2, 5, 4, 3, 0, 1];
const FIFTEEN = "8 1 9 12 7 0 15 13 6 11 10 5 14 3 2 4";

async function placeOf(page: Page, selector: string): Promise<number> {
  return page.locator(selector).evaluate((found) => found.getBoundingClientRect().y + scrollY);
}

test("a reload keeps the game, its undo, the tab and the texts", () =>
  visit(browser, "#board=867254301", async (page) => {
    await page.getByLabel("Paste or type a board").fill("1 2 3");
    await tile(page, 6).click();
    const between = await tiles(page);
    await tile(page, 8).click();
    await checkAnswer(page, "what?");
    const before = await tiles(page);

    await reload(page);
    assert.deepEqual(await tiles(page), before);
    assert.equal(await page.inputValue("#paste"), "1 2 3");
    assert.equal(await page.inputValue("#answer"), "what?");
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

test("a game is kept after a shuffle, a restart, another size and an arrangement", () =>
  visit(browser, "#board=867254301", async (page) => {
    await tile(page, 5).click();
    const played = await tiles(page);
    const arrange = async (): Promise<void> => {
      await press(page, "Arrange by hand");
      for (const number of [8, 6, 7, 2]) {
        await tile(page, number).click();
      }
      await press(page, "Done arranging");
    };
    for (const leave of [
      () => press(page, "Shuffle"),
      () => press(page, "Restart"),
      () => page.selectOption("#cols", "2"),
      arrange,
    ]) {
      await leave();
      assert.notDeepEqual(await tiles(page), played);
      await reload(page);
      await page.selectOption("#others", { index: 1 });
      assert.deepEqual(await tiles(page), played);
    }
  }));

test("Undo ends at the start of its game, and a double click shuffles once", () =>
  visit(browser, "#board=867254301", async (page) => {
    await tile(page, 5).click();
    await page.locator("#shuffle").dblclick();
    assert.equal(await page.locator("#others option").count(), 2);
    const shuffled = await tiles(page);
    await page.locator(".cell.movable").first().click();
    for (let presses = 0; presses < 5; presses++) {
      await page.keyboard.down("u");
    }
    assert.deepEqual(await tiles(page), shuffled);
    await shows(page, "select:has(option:text('8 6 7/2 5 4/3 0 1, after 1 move'))", "other games");
  }));

test("saving goes on after many games, even if the browser refuses another address", () =>
  visit(browser, "", async (page) => {
    const entries = await page.evaluate(() => history.length);
    await page.evaluate(() => {
      for (let game = 0; game < 120; game++) {
        document.getElementById("shuffle")?.click();
      }
      history.replaceState = (): void => {
        throw new DOMException("too many", "SecurityError");
      };
    });
    await press(page, "Shuffle");
    await page.locator(".cell.movable").first().click();
    const played = await tiles(page);
    assert.equal(await page.evaluate(() => history.length), entries);
    await reload(page);
    assert.deepEqual(await tiles(page), played);
  }));

test("what is proved stays proved after a reload and a restart", () =>
  visit(browser, "#board=1,4,7,8/9,5,2,6/13,10,3,11/14,0,15,12", async (page) => {
    for (const number of [15, 3, 2, 6, 8, 7]) {
      await tile(page, number).click();
    }
    await shows(page, "#subline", "Proved: no path");
    await page.locator("#made .unknown").first().waitFor({ state: "detached" });
    const said = (): Promise<string[]> =>
      page.locator("#headline, #subline, #tally, #made li").allTextContents();
    const before = await said();
    assert.ok(before.includes("6 moves, 4 wasted"));
    await reload(page);
    assert.deepEqual(await said(), before);
    assert.equal(await page.isVisible("#work"), false);
    await press(page, "Undo");
    await press(page, "Solve");
    const end = replay(await tiles(page), await page.inputValue("#solution-text"), 4);
    assert.deepEqual(
      end,
      [...Array(16).keys()].map((cell) => (cell + 1) % 16),
    );
    await shows(page, "#solution h3", "Proved shortest");
    await press(page, "Close");
    await press(page, "Restart");
    assert.equal(await page.textContent("#subline"), "Proved: no path is shorter.");
  }));

test("a game that release 0.3.0 has stored goes on", () =>
  visit(browser, "#board=867254301", async (page) => {
    await page.evaluate(() => {
      const game = {
        start: "8 6 7/2 5 4/3 0 1",
        goal: "1 2 3/4 5 6/7 8 0",
        isTyped: false,
        taps: [{ tile: 5, moves: 1, isShown: false }],
        path: null,
        mode: { name: "play", isHinted: false },
      };
      sessionStorage.clear();
      sessionStorage.setItem("tilebase game 0.5", JSON.stringify(game));
      history.replaceState({ id: "game 0.5", hasEarlier: false }, "");
    });
    await reload(page);
    assert.deepEqual(await tiles(page), [8, 6, 7, 2, 0, 4, 3, 5, 1]);
    await tile(page, 4).click();
    await reload(page);
    await shows(page, "#tally", "2 moves");
  }));

test("the menus say what the game is", () =>
  visit(browser, "", async (page) => {
    const menus = (): Promise<string[]> =>
      Promise.all(["#rows", "#cols", "#goal", "#depth"].map((id) => page.inputValue(id)));
    await page.selectOption("#depth", "9");
    await shows(page, "#headline", /^9 moves to go/);
    await page.selectOption("#goal", "custom");
    await reload(page);
    assert.deepEqual(await menus(), ["3", "3", "last", "9"]);
    await page.selectOption("#goal", "custom");
    await paste(page, "1 2 3/4 0 5");
    assert.deepEqual(await menus(), ["2", "3", "last", "any"]);
    await page.selectOption("#others", { index: 1 });
    assert.deepEqual(await menus(), ["3", "3", "last", "9"]);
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

test("a new hint or solution is the best that is known, and a shown move is not wasted", () =>
  visit(browser, "", async (page) => {
    await page.getByLabel("Paste or type a board").fill(FIFTEEN);
    await page.evaluate(() => {
      document.querySelector<HTMLFormElement>("#paste-form")?.requestSubmit();
      document.getElementById("hint")?.click();
    });
    await shows(page, "#subline", "starts a path");
    await page.getByRole("button", { name: "the next move" }).click();
    await shows(page, "#subline", "Proved: no path");
    const length = Number.parseInt((await page.textContent("#headline")) ?? "", 10);
    assert.equal(await page.textContent("#tally"), "1 move");
    await press(page, "Hint");
    await shows(page, "#subline", "a best move");
    await press(page, "Solve");
    await shows(page, "#solution h3", `${length} moves Proved shortest`);
  }));

test("during Play, no path is offered that first takes every move back", () =>
  visit(browser, "", async (page) => {
    await page.getByLabel("Paste or type a board").fill(FIFTEEN);
    await page.evaluate(() => {
      document.querySelector<HTMLFormElement>("#paste-form")?.requestSubmit();
      document.getElementById("solve")?.click();
    });
    await page.locator("#shorter").waitFor();
    await page.locator("#work").waitFor({ state: "hidden" });
    const offers = await page.evaluate(() => {
      for (let move = 0; move < 10; move++) {
        document.getElementById("next")?.click();
      }
      document.getElementById("autoplay")?.click();
      const isOffered = !document.getElementById("shorter")?.hidden;
      document.getElementById("autoplay")?.click();
      return isOffered;
    });
    assert.equal(offers, false);
    await page.locator("#shorter").waitFor();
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

test("after a menu, a tab or the dialog is used, the keys still move tiles", () =>
  visit(browser, "#board=123405678", async (page) => {
    const clickMenu = async (): Promise<void> => {
      await page.locator("#rows").dispatchEvent("pointerdown");
      await page.focus("#rows");
    };
    const useDialog = async (): Promise<void> => {
      await press(page, "Enter a board");
      await press(page, "Cancel");
    };
    for (const use of [
      clickMenu,
      useDialog,
      () => page.getByRole("tab", { name: "Check" }).click(),
    ]) {
      await use();
      for (const key of ["ArrowDown", "ArrowRight"]) {
        await page.keyboard.press(key);
      }
      assert.deepEqual(await tiles(page), [0, 1, 3, 4, 2, 5, 6, 7, 8]);
      await page.keyboard.type("uu");
      assert.equal(await page.textContent("#tally"), "No moves yet");
    }
  }));

test("a dragged tile pushes those between it and the blank", () =>
  visit(browser, "#board=123456078", async (page) => {
    const left = async (number: number): Promise<number> =>
      (await tile(page, number).boundingBox())?.x ?? 0;
    const apart = (await left(8)) - (await left(7));
    const { x = 0, y = 0 } = (await tile(page, 8).boundingBox()) ?? {};
    await page.mouse.move(x + 70, y + 70);
    await page.mouse.down();
    await page.mouse.move(x + 10, y + 70, { steps: 3 });
    assert.ok(Math.abs((await left(8)) - (x - 60)) < 1);
    assert.ok(Math.abs((await left(8)) - (await left(7)) - apart) < 1);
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
