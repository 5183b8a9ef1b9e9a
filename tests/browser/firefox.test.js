// The inspector in Firefox. Playwright drives only its own build of that, so these use Puppeteer.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launch } from "puppeteer-core";
import { assertReadable, measure } from "./measure.js";
import { findProgram, startGame } from "./support.js";

const executablePath = findProgram("FIREFOX", "firefox-esr", "firefox");
const browser = await launch({ browser: "firefox", executablePath, timeout: 120_000, defaultViewport: { width: 1280, height: 800 } });
after(() => browser.close());

/** @type {(name: string, instance: string, body: (page: import("puppeteer-core").Page, game: import("./page.js").Game) => Promise<unknown>) => void} */
function firefoxTest(name, instance, body) {
  test(`in Firefox, ${name}`, async (context) => {
    const [game, page] = [await startGame(), await browser.newPage()];
    context.after(() => Promise.all([game.stop(), page.close()]));
    /** @type {string[]} */
    const faults = [];
    page.on("pageerror", (error) => void faults.push(String(error)));
    await page.goto(`${game.url}#instance=${instance}`);
    await page.waitForSelector(".card.active");
    await body(page, game);
    assert.deepEqual(faults, []);
  });
}

for (const instance of ["boss", "ogre"]) {
  firefoxTest(`every name of the ${instance} can be read and no arrow crosses a card`, instance, async (page) => {
    await page.click("#fit");
    assertReadable(await page.evaluate(measure));
  });
}

firefoxTest("a state is selected and found, and a transition in a closed item is stepped to", "boss", async (page, game) => {
  await page.click('[data-id="aim"] .name');
  await page.waitForSelector('.arrow.out.hidden[data-to="search"]', { visible: true });
  await page.keyboard.type("sreload\n");
  await page.waitForSelector('.card.selected[data-id="reload"]');

  game.play("boss-duel", "boss-send Next");
  await page.waitForSelector('#current [title="duel.feint"]');
  await page.keyboard.press("p");
  await page.waitForSelector('.card.end[data-id="duel.circle"] .row.fired');
});
