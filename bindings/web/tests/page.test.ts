import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import type { Page } from "playwright-core";
import {
  ADDRESS,
  checkAnswer,
  HARDEST_FIFTEEN,
  IS_FIREFOX,
  KORF,
  launch,
  PHONE,
  paste,
  press,
  shows,
  tile,
  tiles,
  visit,
} from "./browser.js";
import { after as afterMove, distances, replay, seeded } from "./reference.js";

const browser = await launch();
after(() => browser.close());

const GOAL = [1, 2, 3, 4, 5, 6, 7, 8, 0];
const HARDEST = [8, 6, 7, 2, 5, 4, 3, 0, 1];
const KNOWN = distances(GOAL, 3);
/** The key that moves the blank one way moves the tile the other. */
const KEYS = { U: "ArrowDown", D: "ArrowUp", L: "ArrowRight", R: "ArrowLeft" };
const HOSTILE = `</script><img src=x onerror="alert(1)">`;

async function copied(page: Page, button: string): Promise<string> {
  // Firefox lets no test read the clipboard.
  await page.evaluate(() => {
    navigator.clipboard.writeText = async (text): Promise<void> =>
      sessionStorage.setItem("copied", text);
  });
  await page.locator(button).click();
  await shows(page, button, "Copied");
  return page.evaluate(() => sessionStorage.getItem("copied") ?? "");
}

function qualities(page: Page): Promise<string[]> {
  return page.locator("#made li").evaluateAll((items) => items.map((item) => item.className));
}

test("random play shows the true distance, and whether each move was best", () =>
  visit(browser, "#board=867254301", async (page) => {
    const [draw, trail] = [seeded(1), [HARDEST]];
    const distance = (back: number): number => KNOWN.get(String(trail.at(back))) ?? -1;
    for (let turn = 0; turn < 80; turn++) {
      const [letter, key] = Object.entries(KEYS)[draw(5)] ?? ["", "u"];
      const next = afterMove(trail.at(-1) ?? [], letter, 3);
      await page.keyboard.press(key);
      if (next) {
        trail.push(next);
        assert.equal(
          (await qualities(page)).at(-1),
          distance(-1) < distance(-2) ? "best" : "wasted",
        );
      } else if (key === "u" && trail.length > 1) {
        trail.pop();
      }
      assert.deepEqual(await tiles(page), trail.at(-1));
      assert.equal(await page.textContent("#headline"), `${distance(-1)} moves to go`);
    }
    await press(page, "Restart");
    assert.deepEqual(await tiles(page), HARDEST);
  }));

test("hints lead to the goal in the fewest moves", () =>
  visit(browser, "#board=283164705&goal=snail", async (page) => {
    for (let move = 0; move < 5; move++) {
      await press(page, "Hint");
      await page.getByRole("button", { name: "the next move" }).click();
    }
    await shows(page, "#announcer", "Solved. In 5 moves, the fewest possible.");
  }));

test("a tap slides a whole line, and a swipe slides a tile", { skip: IS_FIREFOX }, () =>
  visit(
    browser,
    "#board=123456078",
    async (page) => {
      await tile(page, 2).tap();
      await tile(page, 8).tap();
      assert.deepEqual(await tiles(page), GOAL);
      const { x, y } = (await tile(page, 6).boundingBox()) ?? { x: 0, y: 0 };
      const finger = await page.context().newCDPSession(page);
      const at = (down: number): { x: number; y: number }[] => [{ x: x + 40, y: y + down }];
      await finger.send("Input.dispatchTouchEvent", { type: "touchStart", touchPoints: at(20) });
      await finger.send("Input.dispatchTouchEvent", { type: "touchMove", touchPoints: at(90) });
      await finger.send("Input.dispatchTouchEvent", { type: "touchEnd", touchPoints: [] });
      await shows(page, "#tally", "3 moves");
      assert.deepEqual(await tiles(page), [1, 2, 3, 4, 5, 0, 7, 8, 6]);
    },
    PHONE,
  ),
);

test("a shuffle has the chosen depth, at any size", () =>
  visit(browser, "", async (page) => {
    await page.selectOption("#depth", "25");
    assert.equal(KNOWN.get(String(await tiles(page))), 25);
    await press(page, "Shuffle");
    assert.equal(KNOWN.get(String(await tiles(page))), 25);
    await page.getByLabel("Columns").selectOption("5");
    await page.selectOption("#depth", "25");
    await shows(page, "#headline", /^25 moves to go/);
    assert.equal((await tiles(page)).length, 15);
  }));

test("a board is pasted in the command line's forms, and a link brings it back", () =>
  visit(browser, "", async (page) => {
    for (const text of [
      "867254301",
      "8 6 7\r\n2 5 4\r\n3 _ 1",
      "3\n8 6 7\n2 5 4\n3 0 1",
      "id,board\n1,867254301",
      '{"board": [[8,6,7],[2,5,4],[3,null,1]]}',
    ]) {
      await press(page, "Shuffle");
      await paste(page, text);
      assert.deepEqual(await tiles(page), HARDEST, text);
    }
    await paste(page, "1 2 3 4 4 6 7 8 0");
    await shows(page, "#paste-error", "Tile 4 appears twice and 5 is missing.");
    assert.deepEqual(await tiles(page), HARDEST);

    await paste(page, "5 4 3/2 1 0 -> 0 5 4/2 1 3");
    const link = await copied(page, "#share");
    assert.equal(link, `${ADDRESS}#board=5,4,3/2,1,0&goal=0,5,4/2,1,3`);
    assert.equal(page.url(), link);
    await page.reload();
    await shows(page, "#headline", "3 moves to go");
    await paste(page, "5 0 4 2 1 3");
    await shows(page, "#headline", "1 move to go");
    await page.getByLabel("Your goal, row by row").fill("504213");
    await press(page, "Use this goal");
    await shows(page, "#headline", "Solved");
  }));

test("a bad link gives a message, and its text stays text", async () => {
  const links = [
    "#board=1234",
    "#board=867254301&goal=up",
    "#goal=first",
    "#board=867254301&gaol=first",
    "#board=867254301&board=123456780",
    "?board=%FF",
    `#board=${encodeURIComponent(HOSTILE)}`,
  ];
  for (const link of links) {
    await visit(browser, link, async (page) => {
      await shows(page, "#notice", "This link could not be opened");
      assert.equal(await page.locator("img").count(), 0);
      await page.evaluate(() => location.replace("#board=123456708"));
      await shows(page, "#headline", "1 move to go");
      assert.equal(await page.isVisible("#notice"), false);
    });
  }
});

test("tiles are arranged by keyboard, and an unsolvable board is repaired", () =>
  visit(browser, "#board=123456780", async (page) => {
    await press(page, "Arrange by hand");
    for (const key of ["ArrowDown", "ArrowDown", "Enter", "ArrowRight", "Enter"]) {
      await page.keyboard.press(key);
    }
    assert.deepEqual(await tiles(page), [1, 2, 3, 5, 4, 6, 7, 8, 0]);
    await press(page, "Done arranging");
    await shows(page, "#why", "it has 1 inversion");
    await press(page, "Swap tiles 5 and 4");
    assert.deepEqual(await tiles(page), GOAL);
  }));

test("a solution is stepped through, played, paused and copied", () =>
  visit(browser, "#board=867254301", async (page) => {
    await page.clock.install();
    await press(page, "Solve");
    await shows(page, "#solution h3", "31 moves Proved shortest");
    const moves = await copied(page, "#copy");
    assert.deepEqual([moves.length, replay(HARDEST, moves, 3)], [31, GOAL]);
    await page.clock.pauseAt(Date.now() + 3_600_000);
    await page.selectOption("#speed", "400");
    for (const name of ["Next", "Next", "Back", "Play"]) {
      await press(page, name);
    }
    await page.clock.runFor(1000);
    await press(page, "Pause");
    await page.clock.runFor(5000);
    assert.deepEqual(await tiles(page), replay(HARDEST, moves.slice(0, 4), 3));
    await press(page, "Play");
    await page.clock.runFor(20_000);
    assert.deepEqual(await tiles(page), GOAL);
    await press(page, "Start");
    await page.getByLabel("As text", { exact: true }).selectOption("numbers");
    for (const number of (await page.inputValue("#solution-text")).split(" ")) {
      await tile(page, Number(number)).dispatchEvent("click");
    }
    assert.deepEqual(await tiles(page), GOAL);
  }));

test("a 4x4 board gets a path at once, then its proof; so do the moves made meanwhile", () =>
  visit(browser, "", async (page) => {
    const first = await page.evaluate(async (link) => {
      location.replace(link);
      await new Promise((resolve) => addEventListener("hashchange", resolve));
      return document.getElementById("subline")?.textContent;
    }, KORF);
    assert.match(first ?? "", /^Not proved shortest/);
    await page.keyboard.press(KEYS.U);
    await page.keyboard.press(KEYS.D);
    await shows(page, "#headline", /^57 moves to go/);
    await press(page, "Solve");
    await shows(page, "#solution h3", "57 moves Proved shortest");
    const end = replay(await tiles(page), await page.inputValue("#solution-text"), 4);
    assert.deepEqual(end, [...Array(16).keys()]);
    await page.locator("#made .unknown").first().waitFor({ state: "detached" });
    assert.deepEqual((await qualities(page)).sort(), ["best", "wasted"]);
  }));

test("a phone is asked before tables are built", () =>
  visit(
    browser,
    KORF,
    async (page) => {
      await shows(page, "#offer", "35 MB");
      await shows(page, "#headline", "At most");
      assert.equal(await page.isVisible("#work"), false);
      await press(page, "Build them");
      await shows(page, "#headline", /^57 moves to go/);
    },
    PHONE,
  ));

test("a long proof shows progress, can be stopped, and gives way to a new board", () =>
  visit(browser, HARDEST_FIFTEEN, async (page) => {
    await shows(page, "#work-detail", "boards expanded");
    await press(page, "Stop");
    await shows(page, "#offer", "stopped");
    await shows(page, "#subline", "Not proved shortest");
    await press(page, "Go on");
    await shows(page, "#work-detail", "boards expanded");
    await page.selectOption("#depth", "30");
    await shows(page, "#headline", /^30 moves to go/);
  }));

test("a 5x5 path is shortened, and never called shortest", () =>
  visit(
    browser,
    "#board=14,5,9,2,18/8,23,19,12,17/15,0,10,20,4/6,11,21,1,7/24,3,16,22,13&goal=first",
    async (page) => {
      await page.locator("#work").waitFor({ state: "hidden" });
      await press(page, "Solve");
      const moves = await page.inputValue("#solution-text");
      assert.deepEqual(replay(await tiles(page), moves, 5), [...Array(25).keys()]);
      assert.ok(moves.length < 120);
      await shows(page, "#solution h3", `${moves.length} moves Not proved shortest`);
    },
  ));

test("a checked answer shows what was read, the verdict and the wrong move", () =>
  visit(browser, "#board=123456078", async (page) => {
    await checkAnswer(page, "Nodes: 12\nPath: right, up, down, right");
    await shows(page, "#verdict", /Suboptimal.*Read: right, up, down, right/);
    await shows(page, "#headline", "Move 2 leads away");
    assert.deepEqual(await tiles(page), [1, 2, 3, 4, 5, 6, 7, 0, 8]);
    assert.match((await tile(page, 5).getAttribute("aria-label")) ?? "", /the wrong move/);
    await checkAnswer(page, "RD");
    await page.getByRole("button", { name: /Blank.*cannot move down/ }).waitFor();
    await checkAnswer(page, HOSTILE);
    await shows(page, "#verdict", "Unreadable");
    assert.equal(await page.locator("img").count(), 0);
    await page.getByLabel("What the answer's moves mean").selectOption("tile");
    await checkAnswer(page, "LL");
    await shows(page, "#verdict.good", "Optimal");
    await tile(page, 7).click();
    assert.equal(await page.isVisible("#verdict"), false);
  }));

test("the chart compares the searches on this board", () =>
  visit(browser, "#board=125340678&goal=first", async (page) => {
    await page.getByRole("tab", { name: "Compare" }).click();
    await page.getByLabel("What the bars show").selectOption("expanded");
    await press(page, "Run them");
    await shows(page, "#chart li", /BFS10 boards expanded.*3 moves/);
    await shows(page, "#chart li", /Lookup0 boards expanded.*3 moves/);
    assert.equal(await page.locator("#chart li").count(), 4);
    await tile(page, 5).click();
    assert.equal(await page.locator("#chart li").count(), 0);
  }));

test("a search grows its tree step by step, and starts again for a new board", () =>
  visit(browser, "#board=125340678&goal=first", async (page) => {
    const boards = (): Promise<number> => page.locator("#tree g:has(> rect[rx='4'])").count();
    await page.getByRole("tab", { name: "Search" }).click();
    await shows(page, "#search-note", "only the start");
    assert.equal(await boards(), 1);
    await press(page, "Expand");
    await shows(
      page,
      "#search-note",
      "depth 0, 3 moves from the goal. The frontier holds 3 boards",
    );
    assert.equal(await boards(), 4);
    await press(page, "Step back");
    assert.equal(await boards(), 1);
    await press(page, "Run");
    await shows(page, "#search-note", /Expansion 10:.*holds 12 boards. The next board is the goal/);
    assert.equal(await boards(), 22);

    await page.getByLabel("Watch a search").selectOption("astar");
    await shows(page, "#tree", "astar manhattan: the first 0 expansions");
    await tile(page, 5).click();
    await press(page, "Run");
    await shows(page, "#tree", "all 2 expansions");
    assert.equal(await boards(), 5);
  }));

test("a search on a large board shows its tree at once", () =>
  visit(browser, HARDEST_FIFTEEN, async (page) => {
    await page.getByRole("tab", { name: "Search" }).click();
    await press(page, "Expand");
    await shows(page, "#search-note", "Expansion 1: a board at depth 0. The frontier holds 2");
  }));

test("a tree fits its frame, and can be saved and started again", () =>
  visit(browser, "#board=867254301", async (page) => {
    await page.getByRole("tab", { name: "Search" }).click();
    for (let step = 0; step < 20; step++) {
      await press(page, "Expand");
    }
    const overflows = (): Promise<boolean> =>
      page
        .locator("#tree")
        .evaluate(
          (tree) => tree.scrollWidth > tree.clientWidth || tree.scrollHeight > tree.clientHeight,
        );
    assert.equal(await overflows(), false);
    await press(page, "Full size");
    assert.equal(await overflows(), true);
    if (!IS_FIREFOX) {
      const saved = page.waitForEvent("download");
      await press(page, "Save the picture");
      assert.match(readFileSync(await (await saved).path(), "utf8"), /^<svg.*first 20 expansions/s);
    }
    await press(page, "Start again");
    await shows(page, "#search-note", "only the start");
  }));
