// Reads the drawing in a browser, at the size of a real machine.

import assert from "node:assert/strict";
import { assertReadable, measure } from "./measure.js";
import { activeAre, boxOf, eventually, find, firedFrom, inSight, marked, pageTest, press, shows } from "./page.js";

/** @typedef {import("playwright-core").Page} Page */

const MARKUP = "<img src=x onerror=alert(1)>";

/** @type {(page: Page, heading: string) => Promise<string[]>} */
const listed = (page, heading) => page.getByRole("group", { name: heading, exact: true }).getByRole("button").allTextContents();

for (const instance of ["boss", "ogre"]) {
  pageTest(`fitted, every name of the ${instance} can be read and no arrow crosses a card`, instance, async (page) => {
    await press(page, "Fit");
    assertReadable(await page.evaluate(measure));
    await inSight(page, "spawn", "climb_out");
  });
}

pageTest("a selected state lights its arrows and lists its rules in the order that they are tried", "boss", async (page) => {
  await page.locator('[data-id="aim"] .name').click();
  await marked(page, ".arrow.out", "data-to", ["search", "shoot", "stagger", "dodge"]);
  assert.ok(await page.locator('.arrow.out.hidden[data-to="search"]').isVisible());
  await marked(page, ".row.into", "data-from", ["pick_attack", "reload"]);
  const targets = (await listed(page, "Out, in an update")).map((text) => text.match(/→ (\w+)/)?.[1]);
  assert.deepEqual(targets, ["dying", "swim", "shoot"]);
  assert.equal((await listed(page, "Out, on an input")).length, 6);
  assert.deepEqual(await listed(page, "In"), ["pick_attack → aim if w.ammo > 0", "reload → aim after 2s"]);

  await press(page, "reload → aim");
  await marked(page, ".row.selected", "data-from", ["reload"]);
  await inSight(page, "reload", "aim");
  await page.locator('[data-id="reload"] .target').click();
  await marked(page, ".card.selected", "data-id", ["aim"]);
});

pageTest("blocks hold their states, regions are stacked, and an ancestor's rules are listed", "ogre", async (page, game) => {
  game.play("ogre-wait 1", "ogre-send Seen");
  await activeAre(page, "combat", "attack", "alert", "defence", "steady");
  await firedFrom(page, "calm");
  const [attack, defence] = [await boxOf(page, '[data-name="attack"] .box'), await boxOf(page, '[data-name="defence"] .box')];
  assert.deepEqual([attack.x, attack.width, attack.y + attack.height].map(Math.round), [defence.x, defence.width, defence.y].map(Math.round));

  await find(page, "stagger");
  const targets = (await listed(page, "Out, in an update")).map((text) => text.match(/→ (\w+)/)?.[1]);
  assert.deepEqual(targets, ["dying", "swim", "retreat", "enrage", "steady"]);
  assert.equal((await listed(page, "In"))[1], "stunned → chase & stagger after 2s");
});

pageTest("a pool counts its instances, and a message to a full one is told", "ogre", async (page, game) => {
  game.play("ogre-wait 1", "ogre-send Seen", "ogre-wait 3.7");
  await press(page, "Open volley");
  await shows(page, "#current button", "rocks×3");
  await marked(page, ".card.pool.active", "data-id", ["combat.attack.volley.rocks"]);
  await marked(page, ".arrow[data-to$='.both']", "data-port", ["Done", "Done"]);
  await shows(page, '#timeline [data-kind="full"]', "volley.rocks");
});

pageTest("a state is found by name, inside closed items too", "boss", async (page) => {
  await find(page, "follow_through");
  await inSight(page, "duel.lunge.follow_through");
  assert.match((await listed(page, "Out, in an update"))[0], /^_ except dying/);
  await page.keyboard.press("s");
  await page.keyboard.type("no such");
  await shows(page, "#found", "No state has that name.");
});

pageTest("a graph's node shades what ends with it", "boss", async (page) => {
  await find(page, "burning");
  await marked(page, ".card.owned", "data-name", ["pulse", "struck", "has_mana", "burn"]);
});

pageTest("a small graph shows all its arrows, and a colour for each kind of port", "sockets", async (page) => {
  assert.equal(await page.locator(".arrow:not(.hidden)").count(), 9);
  assert.equal(await page.locator(".pill").count(), 0);
  const fills = await page.locator('[data-id="aim"] .port').evaluateAll((ports) => ports.map((port) => getComputedStyle(port).fill));
  assert.equal(new Set(fills).size, 3);
});

pageTest("a nested item opens in place, and closes", "server", async (page, game) => {
  game.play("attack");
  await press(page, "Open cast");
  await activeAre(page, "cast", "active", "pulse", "flinch");
  game.play("tick", "tick");
  await marked(page, ".arrow.event.fired", "data-to", ["cast.hurt"]);
  await press(page, "Close cast");
  await activeAre(page, "cast");
});

pageTest("a click tells about a node or a rule", "server", async (page) => {
  await page.locator('[data-name="cast"] .title').click();
  await shows(page, "#details", /Casts Burn\..*combat\.cast.*action\.jump.*items\.rs:\d+/);
  await page.locator(".trigger", { hasText: "health == 0" }).click();
  await shows(page, "#details", /Death comes first\..*Priority2.*items\.rs:\d+/);
});

pageTest("the drawing pans and zooms", "server", async (page) => {
  const box = () => boxOf(page, '[data-name="idle"] .band');
  const before = await box();
  await page.mouse.move(before.x + 20, before.y + 10);
  await page.mouse.down();
  await page.mouse.move(before.x + 120, before.y + 10, { steps: 4 });
  await page.mouse.up();
  assert.equal(Math.round((await box()).x - before.x), 100);
  assert.equal(await page.locator(".card.selected").count(), 0);

  await page.keyboard.press("=");
  assert.ok((await box()).width > before.width * 1.2);
  await press(page, "Fit");
  assert.deepEqual(await box(), before);
});

pageTest("names and guards are text", MARKUP, async (page) => {
  await shows(page, "#instance-name", MARKUP);
  await page.locator(".row", { hasText: "<img" }).dispatchEvent("click");
  await shows(page, "#details", MARKUP);
  assert.equal(await page.locator("img, i, b").count(), 0);
});

pageTest("the theme follows the system until it is chosen", "server", async (page) => {
  const background = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await background();
  await page.emulateMedia({ colorScheme: "dark" });
  await eventually(async () => assert.notEqual(await background(), light));
  await press(page, /^Light$/);
  await page.reload();
  assert.equal(await background(), light);
});

pageTest("orange text stands out from what is behind it", "server", async (page, game) => {
  game.play("attack");
  await activeAre(page, "cast");
  /** @type {(selector: string) => Promise<number>} */
  const luminance = async (selector) => {
    const colour = await page.locator(selector).evaluate((element) => getComputedStyle(element).fill);
    const [red, green, blue] = (colour.match(/\d+/g) ?? []).map((value) => ((Number(value) / 255 + 0.055) / 1.055) ** 2.4);
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05;
  };
  assert.ok((await luminance(".row.fired .strip")) / (await luminance(".row.fired .trigger")) > 4.5);
});

pageTest("in a narrow window nothing is covered or out of reach", "boss", async (page, game) => {
  await page.setViewportSize({ width: 960, height: 600 });
  game.play("boss-switch cast", "boss-wait 2.5");
  await shows(page, "#current button", "struck");
  const [legend, buttons] = [await boxOf(page, "#legend"), await boxOf(page, "#view-buttons")];
  assert.ok(legend.x + legend.width <= buttons.x);
  for (const selector of ["#details h2", "#current button:last-child", "#fit", "#freeze", "#timeline li"]) {
    const { x, y, width, height } = await boxOf(page, selector);
    assert.ok(x + width <= 960 && y + height <= 600, selector);
  }
});
