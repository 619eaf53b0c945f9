/** Opens the built file in Chromium or, with BROWSER=firefox, in Firefox. Run from bindings/web. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { pathToFileURL } from "node:url";
import {
  type Browser,
  type BrowserContextOptions,
  chromium,
  firefox,
  type Page,
} from "playwright-core";

export const ADDRESS = pathToFileURL("dist/index.html").href;
export const DESKTOP: BrowserContextOptions = { viewport: { width: 1100, height: 800 } };
export const IS_FIREFOX = process.env.BROWSER === "firefox";

/** Firefox cannot be made to act as a phone, so there it only has the size of one. */
export const PHONE: BrowserContextOptions = {
  viewport: { width: 360, height: 740 },
  ...(IS_FIREFOX ? {} : { hasTouch: true, isMobile: true }),
};

/** The first of Korf's boards, 57 moves from its goal. */
export const KORF = "#board=14,13,15,7/11,12,9,5/6,0,2,1/4,8,10,3&goal=first";
/** It takes 80 moves, and its proof takes long. */
export const HARDEST_FIFTEEN = "#board=0,12,9,13/15,11,10,14/3,7,2,5/4,8,6,1";

function programPath(name: string): string {
  return execFileSync("sh", ["-c", `command -v ${name}`])
    .toString()
    .trim();
}

export function launch(): Promise<Browser> {
  return IS_FIREFOX
    ? firefox.launch({ channel: "moz-firefox", executablePath: programPath("firefox-esr") })
    : chromium.launch({ executablePath: process.env.CHROMIUM ?? programPath("chromium") });
}

/** Runs `use` on the page, and fails if that made any request or met any error. */
export async function visit(
  browser: Browser,
  link: string,
  use: (page: Page) => Promise<void>,
  device: BrowserContextOptions = DESKTOP,
): Promise<void> {
  const page = await browser.newPage(device);
  const troubles: string[] = [];
  page.setDefaultTimeout(Number(process.env.PATIENCE ?? 120_000));
  page.on("pageerror", (error) => troubles.push(error.message));
  page.on("console", (message) => troubles.push(message.text()));
  page.on("dialog", (dialog) => troubles.push(dialog.message()));
  page.on("request", (request) => {
    if (!request.url().startsWith(ADDRESS) && !request.url().startsWith("blob:")) {
      troubles.push(request.url());
    }
  });
  try {
    await page.goto(ADDRESS + link);
    await page.locator(".cell").first().waitFor();
    await use(page);
    assert.deepEqual(troubles, []);
  } finally {
    await page.close();
  }
}

export async function tiles(page: Page): Promise<number[]> {
  const labels = await page
    .locator(".cell")
    .evaluateAll((cells) => cells.map((cell) => cell.getAttribute("aria-label") ?? ""));
  return labels.map((label) => Number(/^Tile (\d+)/.exec(label)?.[1] ?? 0));
}

let lastPress = { name: "", x: 0, y: 0 };

/** Another button in the same place is pressed after a pause, or the page would take that for a double tap. */
export async function press(page: Page, name: string): Promise<void> {
  const button = page.getByRole("button", { name, exact: true });
  const centre = await button.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return { x: scrollX + x + width / 2, y: scrollY + y + height / 2 };
  });
  const isRepeatable = name === lastPress.name && name !== "Shuffle";
  if (!isRepeatable && Math.hypot(centre.x - lastPress.x, centre.y - lastPress.y) < 30) {
    await page.waitForTimeout(450);
  }
  lastPress = { name, ...centre };
  await button.click();
}

export async function reload(page: Page): Promise<void> {
  await page.reload();
  await page.locator("#depth option").first().waitFor({ state: "attached" });
}

export function tile(page: Page, number: number): ReturnType<Page["locator"]> {
  return page.getByRole("button", { name: `Tile ${number},` });
}

/** Waits until an element can be seen with some text. */
export function shows(page: Page, selector: string, text: string | RegExp): Promise<void> {
  return page.locator(selector, { hasText: text }).first().waitFor();
}

export async function paste(page: Page, text: string): Promise<void> {
  await page.getByLabel("Paste or type a board").fill(text);
  await press(page, "Use this board");
}

export async function checkAnswer(page: Page, answer: string): Promise<void> {
  await page.getByRole("tab", { name: "Check" }).click();
  await page.getByLabel("An answer for").fill(answer);
  await press(page, "Check it");
}
