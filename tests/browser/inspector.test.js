// Watches a game that moves only when it is told to: its instances, their past, and its end.

import assert from "node:assert/strict";
import { activeAre, cameraOf, find, firedFrom, inSight, marked, pageTest, press, shows } from "./page.js";
import { startGame } from "./support.js";

pageTest("the highlight follows the game, with the rule and the time in state", "server", async (page, game) => {
  await activeAre(page, "idle");
  game.play("attack", "tick");
  await activeAre(page, "cast");
  await shows(page, ".row.fired", "on Order::Attack");
  await shows(page, '[data-name="cast"] .time', "0.3s");
  await shows(page, "#current button", /^cast0\.3s$/);
  await shows(page, "#timeline li", "idle Interrupted");
});

pageTest("times under advance are those of each deadline", "light", async (page, game) => {
  game.play("light-wait 5");
  await shows(page, "#current button", /^green2\.0s$/);
  await shows(page, "#timeline li", /^3\.000movered → green/);
});

pageTest("Follow keeps the active leaf in sight, inside an item that was opened", "boss", async (page, game) => {
  game.play("boss-duel");
  await press(page, "Open duel");
  await activeAre(page, "duel", "circle");
  await marked(page, "#follow", "aria-pressed", ["true"]);
  for (const key of "======a") await page.keyboard.press(key);
  for (const state of ["feint", "lunge", "riposte", "guard_up", "sidestep"]) {
    game.play("boss-send Next");
    await activeAre(page, "duel", state);
    await inSight(page, `duel.${state}`);
  }
});

pageTest("stepping to a transition in a closed item shows its rule and both ends", "boss", async (page, game) => {
  game.play("boss-duel", "boss-send Next", "boss-send Stun");
  await activeAre(page, "stunned");
  await page.keyboard.press("p");
  await marked(page, ".card.end", "data-id", ["@any", "duel", "stunned"]);
  await inSight(page, "@any", "duel", "stunned");
  await page.keyboard.press("p");
  await marked(page, ".card.end", "data-id", ["duel.feint"]);
  await firedFrom(page);
  await page.keyboard.press("p");
  await firedFrom(page, "duel.circle");
  await marked(page, ".card.end", "data-id", ["duel.circle", "duel.feint"]);
  await inSight(page, "duel.circle", "duel.feint");
  await shows(page, "#details", /circle → feint.*Only feint.*boss\.rs:\d+/);
});

pageTest("the timeline freezes and steps back while the game runs on", "server", async (page, game) => {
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
  await marked(page, ".arrow.fired", "data-from", ["@start"]);

  await press(page, "Resume");
  await firedFrom(page, "cast");
});

pageTest("ticks neither evict nor bury the transitions that led here", "server", async (page, game) => {
  game.play("boss-wait 1", "boss-send Seen", "boss-wait 10");
  await shows(page, ".instance", /^boss.*cast$/);
  await press(page, /^boss/);
  await shows(page, "#causes", /chase → pick_attack.*pick_attack → cast/);
  await firedFrom(page, "chase", "pick_attack");

  await page.getByLabel("Filter events").fill("-wire");
  await marked(page, "#timeline li", "data-kind", ["transition", "transition"]);
  await page.keyboard.press("Enter");
  await page.keyboard.press("p");
  await marked(page, ".card.end", "data-id", ["pick_attack", "cast"]);
});

pageTest("no rule stays marked after a switch or a stop", "boss", async (page, game) => {
  game.play("boss-wait 1");
  await firedFrom(page, "spawn");
  game.play("boss-switch sleep");
  await activeAre(page, "sleep");
  await firedFrom(page);
  game.play("boss-send Stun");
  await firedFrom(page, "@any");
  game.play("boss-stop");
  await activeAre(page);
  await firedFrom(page);
});

pageTest("a page that falls behind says so", "server", async (page, game) => {
  game.play("flood");
  await shows(page, '#timeline [data-kind="lost"]', /\d+ events were lost/);
});

pageTest("a search finds an instance, and the view stays put to compare it", "server", async (page, game) => {
  game.play("attack");
  await press(page, "Open cast");
  await activeAre(page, "cast", "active", "pulse", "flinch");
  const camera = await cameraOf(page);

  await page.getByRole("searchbox").fill("CLI");
  await shows(page, "#instance-count", /^1 of/);
  await press(page, "client");
  await activeAre(page, "idle");
  await shows(page, ".card", "pulse");
  assert.equal(await cameraOf(page), camera);

  await page.reload();
  await shows(page, "#instance-name", "client");
});

pageTest("Enter opens what was just pasted, and gives the keys back", "server", async (page, game) => {
  game.play("crowd");
  await shows(page, "#instance-count", /^20\d\d instances/);
  await page.getByRole("searchbox").evaluate((/** @type {HTMLInputElement} */ field) => {
    field.focus();
    field.value = "guard 1234";
    field.dispatchEvent(new Event("input"));
    field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  });
  await shows(page, "#instance-name", "guard 1234");
  await page.keyboard.press(" ");
  await shows(page, "#connection", "frozen");
  await page.locator("#follow").press(" ");
  await marked(page, "#follow", "aria-pressed", ["false"]);
  await shows(page, "#connection", "frozen");
});

pageTest("an instance that is gone says so, and is not swapped for its twin", "server", async (page, game) => {
  game.play("spawn goblin", "spawn goblin");
  await press(page, /^goblin #/);
  await activeAre(page, "idle");
  await shows(page, "#status", "Running");
  const name = await page.locator("#instance-name").textContent();
  game.play("despawn goblin");
  await shows(page, "#notice", "Others share its name");
  await shows(page, ".instance", /^goblinBrain/);
  await page.waitForResponse(/search=goblin/);
  await page.waitForResponse(/search=goblin/);
  assert.deepEqual(await page.locator("#instance-name, #status, #connection").allTextContents(), [name, "", "gone"]);
});

pageTest("a reload waits for its instance, and a long name is shown whole", "server", async (page, game) => {
  const name = `${"world/region/dungeon/".repeat(6)}guard_17`;
  await page.goto(`${game.url}#${new URLSearchParams({ instance: name })}`);
  await page.reload();
  await shows(page, "#placeholder", "Waiting for “world");
  game.play(`spawn ${name}`);
  await shows(page, "#instance-name", name);
  for (const label of await page.locator("#instance-name, .instance").all()) {
    assert.ok(await label.evaluate((it) => it.scrollWidth <= it.clientWidth && it.scrollHeight <= it.clientHeight));
  }
});

pageTest("the call that panics is shown, and all that the page had is kept", "boss", async (page, game) => {
  game.play("boss-duel", "boss-send Next", "light-wait 3");
  await shows(page, "#timeline li", "circle → feint");
  await press(page, /^light/);
  await activeAre(page, "green");
  game.play("light-break");
  await shows(page, "#notice", "The game has gone");
  await shows(page, "#status", "Panicked");

  await press(page, /^boss/);
  await page.keyboard.press("p");
  await marked(page, ".card.end", "data-id", ["duel.circle", "duel.feint"]);
  await press(page, /^light/);
  await activeAre(page, "broken");
  await shows(page, "#timeline li", "send panicked");
});

pageTest("an instance that goes while another is shown stays in the list, with its timeline", "client", async (page, game) => {
  await press(page, /^boss/);
  await activeAre(page, "spawn");
  game.play("despawn client");
  await page.locator(".instance", { hasText: /^client.*gone$/ }).click();
  await shows(page, "#notice", "“client” is gone. This is the last that it sent.");
  await activeAre(page, "idle");
});

// A game that panics may empty the list on its way out. One that is killed cannot.
pageTest("after the game is killed, an instance that was never shown has no other's diagram", "boss", async (page, game) => {
  await shows(page, ".instance", /^server/);
  await game.stop();
  await shows(page, "#notice", "The game has gone");
  await press(page, /^server/);
  await shows(page, "#placeholder", "nothing of this instance");
  await marked(page, ".card", "data-id", []);
  await press(page, /^boss/);
  await activeAre(page, "spawn");
});

pageTest("after a restart of the game, the zoom and the open items are as they were", "boss", async (page, game) => {
  await find(page, "feint");
  game.play("boss-duel");
  await activeAre(page, "duel", "circle");
  const camera = await cameraOf(page);
  await game.stop();
  await shows(page, "#notice", "The game has gone");

  const restarted = await startGame("browser_game", game.url.host);
  try {
    await activeAre(page, "spawn");
    await page.locator("#notice").waitFor({ state: "hidden" });
    await inSight(page, "duel.feint");
    assert.equal(await cameraOf(page), camera);
    await page.locator(".instance", { hasText: /^boss.*gone$/ }).click();
    await activeAre(page, "duel", "circle");
  } finally {
    await restarted.stop();
  }
});

pageTest(
  "the example shows its guards and abilities",
  "gate",
  async (page) => {
    await press(page, "tower / heal");
    await shows(page, "#timeline li", "has_mana.true → heal");
  },
  "inspector",
);
