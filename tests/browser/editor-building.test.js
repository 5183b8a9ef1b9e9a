// Builds items from nothing by gestures alone, and has cargo run them.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { marked, press, shows } from "./page.js";
import { ENVIRONMENT, card, choose, editorTest, fillIn, select, settled, wire, wireToNothing } from "./studio.js";

/** @typedef {import("playwright-core").Page} Page */

/** @type {(page: Page, kind: string, name: string, context: string) => Promise<void>} */
async function create(page, kind, name, context) {
  await press(page, "New item");
  const dialog = page.getByRole("dialog", { name: "New item" });
  await dialog.getByLabel("name").fill(name);
  await dialog.getByLabel("kind").selectOption(kind);
  await dialog.getByLabel("context").fill(context);
  await press(page, "Create");
  await page.locator(card("start")).waitFor();
}

/** @param {string} cwd */
const run = (cwd) => execFileSync("cargo", ["run", "--quiet"], { cwd, env: ENVIRONMENT, encoding: "utf8" });

/** @type {(name: string, port: string) => string} */
const port = (name, port) => `${card(name)} .row[data-port="${port}"] .port`;

/** @param {string} name */
const plus = (name) => `${card(name)} .handle.connect`;

const FIREBALL_GAME = `use statescript::prelude::*;

fn main() {
    let (mut fireball, mut damage) = (Fireball::new(), 0);
    fireball.start(&mut damage);
    fireball.advance(&mut damage, core::time::Duration::from_secs(5));
    println!("{:?} {damage}", fireball.status());
}
`;

editorTest("the README's fireball", FIREBALL_GAME, async (page, { cwd, read }) => {
  await create(page, "graph", "Fireball", "damage: &mut u32");
  await wireToNothing(page, plus("start"), 60, -20);
  await choose(page, "Timer");
  await fillIn(page, { name: "wind_up" });
  await wireToNothing(page, port("wind_up", "Done"), 60, 0);
  await choose(page, "Timer");
  await fillIn(page, { name: "channel", value: "Timer::secs(3)" });

  await press(page, "Add node");
  await choose(page, "Tick");
  await fillIn(page, { name: "pulse", value: "Tick::millis(250)" });
  await shows(page, "#problems", "pulse");
  await marked(page, ".card.mistaken", "data-name", ["pulse"]);
  await press(page, "Fit");
  await wire(page, plus("channel"), card("pulse"));
  await choose(page, "subgraph");
  await wireToNothing(page, port("pulse", "Fired"), 40, 120);
  await choose(page, "action");
  await fillIn(page, { name: "burn", body: "*damage += 10;" });

  await marked(page, "#problems button", "class", []);
  assert.equal(run(cwd), "Halted 120\n", read());
});

const GUARD_GAME = `use statescript::prelude::*;
use std::time::Duration;

pub enum Sense {
    Enemy,
}

fn main() {
    let (mut guard, mut shots) = (Guard::new(), 0);
    guard.start(&mut shots);
    guard.advance(&mut shots, Duration::from_secs(2));
    println!("{:?}", guard.active().collect::<Vec<_>>());
    guard.send(&mut shots, &Sense::Enemy);
    println!("{:?} {shots}", guard.active().collect::<Vec<_>>());
}
`;

editorTest("a machine with blocks and regions", GUARD_GAME, async (page, { cwd, read, has }) => {
  await create(page, "machine", "Guard", "shots: &mut u32");
  await fillIn(page, { add: "input Sense;" });
  for (const name of ["patrol", "rest", "chase", "shoot"]) {
    await press(page, "Add node");
    await choose(page, "state");
    await fillIn(page, { name });
  }
  await fillIn(page, { enter: "*shots += 1;" });
  await press(page, "Fit");
  await wire(page, plus("start"), card("patrol"));
  await wire(page, plus("patrol"), card("rest"));
  await fillIn(page, { after: "2s" });

  for (const [name, ...states] of [["calm", "patrol", "rest"], ["combat", "chase", "shoot"]]) {
    await press(page, "Fit");
    await select(page, ...states);
    await press(page, "Group…");
    await choose(page, name);
  }
  await page.getByLabel("parallel").check();
  await has("#[parallel] state combat {");
  await settled(page);
  await press(page, "Fit");
  await wire(page, plus("calm"), card("combat"));
  await fillIn(page, { on: "Sense::Enemy", after: "" });

  await press(page, "Check");
  await page.locator("#notice", { hasText: "compile" }).waitFor({ timeout: 600_000 });
  assert.equal(await page.locator("#notice").textContent(), "It compiles.", read());
  assert.equal(run(cwd), "[Calm, Rest]\n[Combat, Chase, Shoot] 1\n", read());

  await fillIn(page, { if: "shots.is_lucky()" });
  await press(page, "Check");
  await page.locator("#problems", { hasText: "is_lucky" }).waitFor({ timeout: 600_000 });
  await marked(page, ".row.mistaken", "data-from", ["calm"]);
});

editorTest("the manual's first machine", "use statescript::prelude::*;\n", async (page, { read }) => {
  await create(page, "machine", "Lamp", "on: &mut bool");
  for (const [from, name] of [["start", "dark"], ["dark", "lit"]]) {
    await wireToNothing(page, plus(from), 80, -20);
    await choose(page, "state");
    await fillIn(page, { name });
  }
  await page.locator(`${card("dark")} .row[data-statement]`).click({ position: { x: 20, y: 8 } });
  await fillIn(page, { after: "2s" });
  await select(page, "lit");
  await fillIn(page, { enter: "*on = true;" });

  const manual = readFileSync(new URL("../../docs/editor.md", import.meta.url), "utf8");
  assert.equal(read().match(/^graph! {$.*^}$/ms)?.[0], manual.match(/^graph! {$.*?^}$/ms)?.[0]);
});
