// What the tests of the page share: a game and a tab for each, and ways to look at the drawing.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, startGame } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {Awaited<ReturnType<typeof startGame>>} Game */

export const browser = await launchBrowser();
after(() => browser.close());

/**
 * Opens a tab of 1,280 × 800, which may raise no error and ask nothing of any other address.
 * @type {(context: import("node:test").TestContext, url: URL) => Promise<{ page: Page, faults: string[] }>}
 */
export async function openTab(context, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  context.after(() => page.close());
  /** @type {string[]} */
  const faults = [];
  page.on("pageerror", (error) => faults.push(String(error)));
  page.on("dialog", (dialog) => faults.push(dialog.message()));
  page.on("request", (request) => /^data:/.test(request.url()) || request.url().startsWith(`${url.origin}/`) || faults.push(request.url()));
  await page.goto(url.href);
  return { page, faults };
}

/**
 * A test with a game of its own, and a tab that shows one of its instances.
 * @type {(name: string, instance: string, body: (page: Page, game: Game) => Promise<void>, example?: string) => void}
 */
export function pageTest(name, instance, body, example) {
  test(name, async (context) => {
    const game = await startGame(example);
    context.after(game.stop);
    const { page, faults } = await openTab(context, new URL(`#${new URLSearchParams({ instance })}`, game.url));
    await page.locator(".card.active").first().waitFor();
    await body(page, game);
    assert.deepEqual(faults, []);
  });
}

/**
 * Waits until the elements that match have exactly these values of an attribute, in any order.
 * @type {(page: Page, selector: string, attribute: string, wanted: string[]) => Promise<void>}
 */
export async function marked(page, selector, attribute, wanted) {
  /** @param {string[]} query */
  const read = ([selector, attribute]) => [...document.querySelectorAll(selector)].map((it) => it.getAttribute(attribute)).sort();
  await eventually(async () => assert.deepEqual(await page.evaluate(read, [selector, attribute]), wanted.toSorted()));
}

/**
 * Tries a check until it passes, or for 20 s.
 * @template T
 * @param {() => Promise<T>} check
 */
export async function eventually(check) {
  for (const deadline = Date.now() + 20_000; ; await new Promise((wake) => setTimeout(wake, 50))) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
  }
}

/** @type {(page: Page, ...names: string[]) => Promise<void>} */
export const activeAre = (page, ...names) => marked(page, ".card.active", "data-name", names);

/** Waits until the rows of exactly these cards are marked as the latest. @type {(page: Page, ...ids: string[]) => Promise<void>} */
export const firedFrom = (page, ...ids) => marked(page, ".row.fired", "data-from", ids);

/** @type {(page: Page, selector: string, hasText: string | RegExp) => Promise<void>} */
export const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** @type {(page: Page, name: string | RegExp) => Promise<void>} */
export const press = (page, name) => page.getByRole("button", { name }).first().click();

/** @type {(page: Page, selector: string) => Promise<{ x: number, y: number, width: number, height: number }>} */
export const boxOf = (page, selector) => eventually(async () => (await page.locator(selector).first().boundingBox()) ?? assert.fail(selector));

/** @param {Page} page */
export const cameraOf = (page) => page.locator("#world").getAttribute("transform");

/** Waits until all of each card is on the canvas. @type {(page: Page, ...ids: string[]) => Promise<void>} */
export const inSight = (page, ...ids) =>
  eventually(async () => {
    const canvas = await boxOf(page, "#canvas");
    for (const id of ids) {
      const { x, y, width, height } = await boxOf(page, `[data-id="${id}"] .box`);
      const [left, top] = [x - canvas.x, y - canvas.y];
      assert.ok(left > -3 && top > -3 && left + width < canvas.width + 3 && top + height < canvas.height + 3, `${id} is out of sight`);
    }
  });

/** @type {(page: Page, name: string) => Promise<void>} */
export async function find(page, name) {
  await page.keyboard.press("s");
  await page.keyboard.type(name);
  await page.keyboard.press("Enter");
  await marked(page, ".card.selected", "data-name", [name]);
}
