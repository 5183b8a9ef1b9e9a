// How fast the editor is on the boss: `TOOL_PROFILE=release node --test editor-speed.js`. It prints its figures,
// and judges none.

import assert from "node:assert/strict";
import { appendFileSync, cpSync, readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { find, press } from "./page.js";
import { editorTest, settled } from "./studio.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {import("./studio.js").Studio} Studio */

const RUNS = 21;
const BOSS = readFileSync(new URL("boss.rs", import.meta.url), "utf8");
const FILLER = fileURLToPath(new URL("../../tools/cli/src", import.meta.url));

/** The time from Enter in a rule's field to the frame that shows the new drawing. @param {string} delay */
async function timeEdit(delay) {
  const field = /** @type {HTMLTextAreaElement} */ (document.querySelector('textarea[name="after"]'));
  const world = /** @type {Element} */ (document.querySelector("#world"));
  field.focus();
  field.value = delay;
  field.dispatchEvent(new Event("input"));
  const began = performance.now();
  field.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter" }));
  await new Promise((done) => {
    const observer = new MutationObserver(() => world.textContent?.includes(delay) && done(observer.disconnect()));
    observer.observe(world, { childList: true, subtree: true });
  });
  await new Promise(requestAnimationFrame);
  return performance.now() - began;
}

/** The times between frames while the card with the most arrows is dragged. */
async function timeDrag() {
  const card = /** @type {Element} */ (document.querySelector('[data-id="chase"] .box'));
  const { x, y } = card.getBoundingClientRect();
  /** @type {(type: string, by: number) => boolean} */
  const send = (type, by) => card.dispatchEvent(new PointerEvent(type, { bubbles: true, cancelable: true, clientX: x + by, clientY: y + by }));
  send("pointerdown", 0);
  /** @type {number[]} */
  const frames = [];
  for (let by = 10; by < 130; by++) {
    send("pointermove", by);
    frames.push(await new Promise(requestAnimationFrame));
  }
  return frames.slice(1).map((time, place) => time - frames[place]);
}

/** @param {number[]} times */
function summary(times) {
  const [median, worst] = [0.5, 1].map((share) => times.toSorted((a, b) => a - b)[Math.floor(share * (times.length - 1))]);
  return `median ${median.toFixed(0)} ms, worst ${worst.toFixed(0)} ms`;
}

/** Gives the package copies of the tool's own source as modules, and counts their lines. @param {Studio} studio @param {number} copies */
function enlarge({ cwd, main }, copies) {
  const files = readdirSync(FILLER, { recursive: true, encoding: "utf8" }).filter((name) => name.endsWith(".rs"));
  for (let copy = 0; copy < copies; copy++) {
    cpSync(FILLER, join(cwd, "src", `part${copy}`), { recursive: true });
    appendFileSync(main, `#[path = "part${copy}/main.rs"]\nmod part${copy};\n`);
  }
  return copies * files.flatMap((name) => readFileSync(join(FILLER, name), "utf8").split("\n")).length;
}

/** @param {Page} page @param {Studio} studio */
async function measure(page, { has }) {
  await page.locator(".card").first().waitFor();
  await find(page, "wake");
  await press(page, "wake → idle");
  await press(page, "Fit");
  const edits = [];
  for (let run = 0; run < RUNS; run++) {
    edits.push(await page.evaluate(timeEdit, `${7000 + run}ms`));
    await page.waitForTimeout(400);
    await settled(page);
  }
  await has(`wake -> idle after ${7000 + RUNS - 1}ms;`);
  const frames = await page.evaluate(timeDrag);
  assert.equal(await page.locator("#canvas.dragging").count(), 1);
  console.log(`An edit shows: ${summary(edits)}\nA frame of a drag: ${summary(frames)}`);
}

for (const copies of [0, 3, 13]) {
  editorTest(`the editor's speed beside ${copies} copies of the tool`, BOSS, async (page, studio) => {
    console.log(`With ${enlarge(studio, copies)} more lines in the package`);
    await page.reload();
    await measure(page, studio);
  }, ["Boss"]);
}
