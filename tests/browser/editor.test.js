// Edits items that exist, and checks the source after each gesture.

import assert from "node:assert/strict";
import { chmodSync, existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { activeAre, boxOf, eventually, find, firedFrom, marked, press, shows } from "./page.js";
import { card, choose, drag, editorTest, fillIn, gripOf, middleOf, openStudio, select, settled, wire, wireToNothing } from "./studio.js";
import { startGame } from "./support.js";

const DOOR = `use statescript::{Timer, prelude::*};

graph! {
    graph Creak(_: &mut bool) {
        state low = Timer::secs(1);
        state high = Timer::secs(2);
        start -> low;
        low.Done -> high;
    }

    machine Door(locked: &mut bool) {
        state closed;   // odd  spacing, größe 😀
        state opening = Creak::new();
        state ajar {
            state wide;
            start -> wide;
        }

        start -> closed;
        closed -> opening if !*locked;
        closed -> ajar after 9s;
        opening.Done -> ajar;
    }
}

fn main() {}
`;

/** @type {(name: string, body: Parameters<typeof editorTest>[2], item?: string) => void} */
const doorTest = (name, body, item = "Door") =>
  editorTest(name, DOOR, async (page, studio) => {
    await page.locator(".card").first().waitFor();
    await body(page, studio);
  }, [item]);

/** @type {(from: string, to: string) => string} */
const row = (from, to) => `.row[data-from="${from}"][data-to="${to}"] .trigger`;

doorTest("opening writes nothing, and nested items are stepped into and out of", async (page, { read, cwd }) => {
  await page.locator(`${card("opening")} .title`).dblclick();
  await shows(page, "#open-item", "Creak");
  await select(page, "high");
  await shows(page, "#source .selected", "state high = Timer::secs(2);");
  assert.match((await page.locator("#source-link").getAttribute("href")) ?? "", /^vscode:\/\/file\/.*src\/main\.rs:6$/);
  await press(page, "Back");
  await shows(page, "#open-item", "Door");
  await page.keyboard.press("o");
  await choose(page, "cre");
  await shows(page, "#open-item", "Creak");
  assert.deepEqual([read(), existsSync(join(cwd, "statescript.layout"))], [DOOR, false]);
});

doorTest("a rule is inverted, reordered, moved at both ends and deleted, and all is undone", async (page, { has, read }) => {
  await page.locator(row("closed", "opening")).click();
  await page.locator(".handle.invert").click();
  await has("closed -> opening if *locked;");
  await shows(page, "#source .changed", /./);
  await press(page, "Later");
  await has("closed -> ajar after 9s; closed -> opening if *locked;");
  await settled(page);
  await wire(page, ".handle.head", card("wide"));
  await has("closed -> wide if *locked;");
  await wire(page, ".handle.tail", card("opening"));
  await has("opening -> wide if *locked;");
  await page.keyboard.press("Delete");
  await has("closed -> ajar after 9s; opening.Done");

  for (let step = 0; step < 5; step++) await page.keyboard.press("Control+z");
  await eventually(async () => assert.equal(read(), DOOR));
  await page.keyboard.press("Control+Shift+z");
  await has("closed -> opening if *locked;");
});

doorTest("an edit leaves the cards that it does not change in place, with one handle each", async (page) => {
  const untouched = await page.locator(card("wide")).elementHandle();
  await page.locator(row("closed", "ajar")).click();
  await fillIn(page, { after: "8s" });
  await shows(page, row("closed", "ajar"), /8s/);
  const found = await untouched?.evaluate((it) => [it.isConnected, it.querySelectorAll(".handle").length]);
  assert.deepEqual(found, [true, 1]);
});

doorTest("cards are dragged together, stay there, and go into and out of a block", async (page, { has, read, cwd }) => {
  const [closed, ajar] = [await gripOf(page, card("closed")), await gripOf(page, card("ajar"))];
  const frame = await boxOf(page, `${card("closed")} .box`);
  await page.keyboard.down("Shift");
  await drag(page, { x: frame.x + frame.width + 8, y: frame.y - 30 }, { x: 3, y: frame.y + frame.height + 20 });
  await page.keyboard.up("Shift");
  await marked(page, ".card.selected", "data-id", ["@start", "closed"]);
  await drag(page, closed, { x: closed.x, y: closed.y + 200 });
  assert.ok(Math.abs((await gripOf(page, card("closed"))).y - closed.y - 200) < 3);
  assert.ok(Math.abs((await gripOf(page, card("ajar"))).y - ajar.y) < 3);
  assert.match(readFileSync(join(cwd, "statescript.layout"), "utf8"), /Door closed/);
  assert.equal(read(), DOOR);

  await select(page, "opening");
  await drag(page, await gripOf(page, card("opening")), await middleOf(page, card("wide")));
  await marked(page, ".card.selected", "data-id", ["ajar.opening"]);
  await page.getByLabel("inside").selectOption("");
  await marked(page, ".card.selected", "data-id", ["opening"]);
  await press(page, "Lay out");
  await eventually(async () => assert.doesNotMatch(existsSync(join(cwd, "statescript.layout")) ? readFileSync(join(cwd, "statescript.layout"), "utf8") : "", /Door/));
  await has("state closed; // odd spacing, größe 😀");
});

doorTest("the clipboard holds the language's text", async (page, { has }) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await select(page, "low", "high");
  await page.keyboard.press("Control+c");
  await shows(page, "#notice", "Copied");
  assert.match(await page.evaluate(() => navigator.clipboard.readText()), /state low = Timer::secs\(1\);.*low\.Done -> high;/s);
  await page.keyboard.press("Control+v");
  await eventually(async () => assert.equal(await page.locator('.arrow[data-port="Done"]').count(), 2));
  await settled(page);
  await page.keyboard.press("Control+d");
  await eventually(async () => assert.equal(await page.locator('.arrow[data-port="Done"]').count(), 3));

  await press(page, "Fit");
  await select(page, "low");
  await page.getByLabel("colour").fill("#ff8800");
  await eventually(async () => assert.equal(await page.locator(".card.tinted").count(), 6));
  await has("start -> low;");
}, "Creak");

doorTest("a cycle and the deletion of start are refused, and an exit offers halt", async (page, { has, read }) => {
  await wire(page, `${card("high")} .port`, card("low"));
  await shows(page, "#notice", /cycle.*high -> low|cycle.*low -> high/);
  await select(page, "start");
  await page.keyboard.press("Delete");
  await shows(page, "#notice", "cannot be deleted");
  assert.equal(read(), DOOR);
  await wireToNothing(page, `${card("high")} .port`, 0, 100);
  await choose(page, "halt");
  await has("high.Done -> halt;");
}, "Creak");

doorTest("it can be used by keyboard, in a narrow window and the dark theme", async (page, { has }) => {
  await page.setViewportSize({ width: 960, height: 640 });
  await page.emulateMedia({ colorScheme: "dark" });
  await page.keyboard.press("n");
  await choose(page, "state");
  await page.locator('textarea[name="name"]:focus').waitFor();
  await page.keyboard.type("broken\n");
  await marked(page, ".card.selected", "data-id", ["broken"]);
  await find(page, "wide");
  await page.keyboard.press("c");
  await choose(page, "broken");
  await has("wide -> broken after 1s;");
  await find(page, "closed");
  await page.keyboard.press("ArrowLeft");
  await marked(page, ".card.selected", "data-id", ["@start"]);
  for (const selector of ["#theme", "#fit", "#source", "#form button"]) {
    const { x, y, width, height } = await boxOf(page, selector);
    assert.ok(x + width <= 960 && y + height <= 640, selector);
  }
});

doorTest("a save elsewhere redraws it, and while that does not parse the last drawing stays", async (page, { main }) => {
  await page.locator(row("closed", "ajar")).click();
  await page.locator('textarea[name="if"]').fill("half_typed(");
  writeFileSync(main, DOOR.replace("start -> closed;", "start -> closed;\n        ajar -> closed after 3s;"));
  await page.locator(row("ajar", "closed")).waitFor();
  await marked(page, ".row.selected", "data-to", ["ajar"]);
  assert.equal(await page.locator('textarea[name="if"]').inputValue(), "half_typed(");

  writeFileSync(main, DOOR.replace("fn main() {}", "fn main() {"));
  await shows(page, "#notice", "Read-only");
  assert.ok(await page.locator(row("ajar", "closed")).isVisible());
  writeFileSync(main, DOOR);
  await marked(page, '.row[data-from="ajar"]', "data-to", []);
});

doorTest("each refusal is told, and what was typed is kept", async (page, { main, tool, read }) => {
  const field = page.locator('textarea[name="if"]');
  /** @type {(text: string, notice: RegExp) => Promise<void>} */
  const isRefused = async (text, notice) => {
    await fillIn(page, { if: text });
    await shows(page, "#notice", notice);
    assert.deepEqual([await field.inputValue(), read().includes(text)], [text, false]);
  };
  await page.locator(row("closed", "ajar")).click();
  await isRefused("*locked && (", /\(|delimiter|bracket/);

  // The page is kept from seeing this save, as if it came just before the edit.
  await page.route("**/api/revision", () => {});
  await page.waitForRequest("**/api/revision");
  writeFileSync(main, DOOR.replace("9s", "8s"));
  await isRefused("first()", /changed/);

  chmodSync(main, 0o444);
  await isRefused("second()", /read-only/i);
  chmodSync(main, 0o644);
  await tool.stop();
  await isRefused("third()", /The tool has gone/);
});

test("a running game is shown on the drawing, unless it is of other source", async (context) => {
  const game = await startGame();
  context.after(game.stop);
  const boss = readFileSync(new URL("boss.rs", import.meta.url), "utf8");
  const { page, faults } = await openStudio(context, boss, ["Boss", "--game", game.url.host]);
  await page.getByLabel("Running instance").selectOption("boss");
  game.play("boss-wait 1.5");
  await activeAre(page, "idle");
  await firedFrom(page, "spawn");
  await shows(page, "#canvas .active .age", "0.5s");

  await find(page, "spawn");
  const before = await boxOf(page, `${card("surrender")} .box`);
  await page.keyboard.press("c");
  await choose(page, "surrender");
  await shows(page, "#notice", "The running build is not of this source");
  await activeAre(page);
  await firedFrom(page);
  const after = await boxOf(page, `${card("surrender")} .box`);
  assert.ok(Math.hypot(after.x - before.x, after.y - before.y) < 3, "a new rule must not lay all out anew");
  assert.deepEqual(faults, []);
});
