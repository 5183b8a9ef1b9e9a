// Uses the inspector's page in Chromium, on a game that moves only when it is told to.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchBrowser, startGame } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {Awaited<ReturnType<typeof startGame>>} Game */

const MARKUP = "<img src=x onerror=alert(1)>";

const browser = await launchBrowser();
after(() => browser.close());

/**
 * A test with a game and a page of its own. The page may raise no error, and ask only the game.
 * @type {(name: string, body: (page: Page, game: Game) => Promise<void>, example?: string) => void}
 */
function pageTest(name, body, example) {
  test(name, async (context) => {
    const game = await startGame(example);
    context.after(game.stop);
    const page = await browser.newPage({ viewport: { width: 1400, height: 850 } });
    context.after(() => page.close());
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => faults.push(String(error)));
    page.on("dialog", (dialog) => faults.push(dialog.message()));
    page.on("request", (request) => request.url().startsWith(game.url.href) || faults.push(request.url()));
    await page.goto(game.url.href);
    await page.locator(".card.active").first().waitFor();
    await body(page, game);
    assert.deepEqual(faults, []);
  });
}

/**
 * Waits until exactly these nodes are highlighted.
 * @type {(page: Page, ...names: string[]) => Promise<unknown>}
 */
const activeAre = (page, ...names) =>
  page.waitForFunction((names) => {
    const cards = [...document.querySelectorAll(".card.active")];
    return cards.map((card) => card.getAttribute("data-name")).join() === names.join();
  }, names);

/** @type {(page: Page, selector: string, hasText: string | RegExp) => Promise<void>} */
const shows = (page, selector, hasText) => page.locator(selector, { hasText }).first().waitFor();

/** @type {(page: Page, name: string) => Promise<void>} */
const press = (page, name) => page.getByRole("button", { name }).click();

pageTest("the highlight follows the game, with the rule and the time in state", async (page, game) => {
  await activeAre(page, "idle");
  game.play("attack", "tick");
  await activeAre(page, "cast");
  await shows(page, ".arrow.fired", "on Order::Attack");
  await shows(page, '[data-name="cast"] .time', "0.3s");
  await shows(page, "#current button", /^cast0\.3s$/);
  await shows(page, "#timeline li", "idle Interrupted");
});

pageTest("a nested item opens in place, and closes", async (page, game) => {
  game.play("attack");
  await press(page, "Open cast");
  await activeAre(page, "cast", "active", "pulse", "flinch");
  await shows(page, '[data-name="cast"] [data-name="active"] .port.subgraph', "subgraph");
  game.play("tick", "tick");
  await page.locator(".arrow.event.fired .line").waitFor({ state: "attached" });
  await press(page, "Close cast");
  await activeAre(page, "cast");
});

pageTest("a search finds an instance, and the view stays put to compare it", async (page, game) => {
  game.play("attack");
  await press(page, "Open cast");
  await activeAre(page, "cast", "active", "pulse", "flinch");
  const view = await page.locator("#world").getAttribute("transform");

  await page.getByRole("searchbox").fill("CLI");
  await shows(page, "#instance-count", "1 of 3");
  await press(page, "client");
  await activeAre(page, "idle");
  await shows(page, ".card", "pulse");
  assert.equal(await page.locator("#world").getAttribute("transform"), view);

  await page.reload();
  await shows(page, "#instance-name", "client");
});

pageTest("the timeline freezes and steps back while the game runs on", async (page, game) => {
  game.play("attack");
  await activeAre(page, "cast");
  await press(page, "Freeze");
  game.play("flinch");
  await shows(page, "#frozen-note", "7 newer");
  await activeAre(page, "cast");

  await page.locator("#timeline li", { hasText: "idle → cast" }).click();
  await activeAre(page);
  await press(page, "Step back");
  await page.keyboard.press("ArrowLeft");
  await activeAre(page, "idle");
  await shows(page, ".arrow.fired", "[1]");

  await press(page, "Resume");
  await shows(page, ".arrow.fired", "[4] Done");
});

pageTest("a click tells about a node or a rule", async (page) => {
  await page.locator('[data-name="cast"] .title').click();
  await shows(page, "#details", /Casts Burn\..*combat\.cast.*action\.jump.*items\.rs:\d+/);
  await page.locator(".arrow text", { hasText: "health == 0" }).click();
  await shows(page, "#details", /Death comes first\..*Priority2.*items\.rs:\d+/);
});

pageTest("the graph pans and zooms", async (page) => {
  const box = async () => (await page.locator('[data-name="idle"] .box').boundingBox()) ?? assert.fail();
  const before = await box();
  await page.mouse.move(before.x + 20, before.y + 10);
  await page.mouse.down();
  await page.mouse.move(before.x + 120, before.y + 10, { steps: 4 });
  await page.mouse.up();
  assert.equal(Math.round((await box()).x - before.x), 100);
  assert.equal(await page.locator(".card.selected").count(), 0);

  await press(page, "Zoom in");
  assert.ok((await box()).width > before.width * 1.2);
  await press(page, "Fit");
  assert.deepEqual(await box(), before);
});

pageTest("names and guards are text", async (page) => {
  await press(page, MARKUP);
  await shows(page, "#instance-name", MARKUP);
  await page.locator(".arrow", { hasText: "<img" }).dispatchEvent("click");
  await shows(page, "#details", MARKUP);
  assert.equal(await page.locator("img, i, b").count(), 0);
});

pageTest("the theme follows the system until it is chosen", async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  assert.notEqual(await background(), light);
  await press(page, "Light");
  await page.reload();
  assert.equal(await background(), light);
});

pageTest("a page that falls behind says so", async (page, game) => {
  game.play("flood");
  await shows(page, '#timeline [data-kind="lost"]', /\d+ events were lost/);
});

pageTest("it says when an instance is gone", async (page, game) => {
  await press(page, MARKUP);
  await activeAre(page, "end");
  game.play("despawn");
  await shows(page, "#notice", "is gone");
});

pageTest("it says when the game is gone, and finds the instance again", async (page, game) => {
  game.play("attack");
  await activeAre(page, "cast");
  await game.stop();
  await shows(page, "#notice", "The game has gone");
  await activeAre(page, "cast");

  const restarted = await startGame("browser_game", game.url.host);
  try {
    await activeAre(page, "idle");
    await page.locator("#notice").waitFor({ state: "hidden" });
  } finally {
    await restarted.stop();
  }
});

pageTest(
  "the example shows its guards and abilities",
  async (page) => {
    await press(page, "tower / heal");
    await shows(page, "#timeline li", "has_mana.true → heal");
  },
  "inspector",
);
