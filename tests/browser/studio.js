// What the tests of the editor share: a package of their own, the tool on it, and the gestures.

import assert from "node:assert/strict";
import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath } from "node:url";
import { boxOf, eventually, openTab } from "./page.js";
import { startServer, targetDirectory } from "./support.js";

/** @typedef {import("playwright-core").Page} Page */
/** @typedef {Awaited<ReturnType<typeof openStudio>>} Studio */

const LIBRARY = fileURLToPath(new URL("../../statescript", import.meta.url));

/** Which build of the tool is run. */
const PROFILE = process.env.TOOL_PROFILE ?? "debug";

/** The packages share a folder of their own, so that the library is built for them once. */
export const ENVIRONMENT = { ...process.env, CARGO_TARGET_DIR: join(targetDirectory, "editor-tests") };

/**
 * Makes a package whose `src/main.rs` is `source`, and opens it in the editor.
 * @param {import("node:test").TestContext} context
 * @param {string} source
 * @param {string[]} options For `cargo statescript edit`.
 */
export async function openStudio(context, source, options = []) {
  const cwd = mkdtempSync(join(tmpdir(), "statescript-editor-"));
  const main = join(cwd, "src", "main.rs");
  const manifest = `[package]\nname = "my-game"\nedition = "2024"\n\n[dependencies]\nstatescript = { path = ${JSON.stringify(LIBRARY)} }\n`;
  mkdirSync(join(cwd, "src"));
  writeFileSync(join(cwd, "Cargo.toml"), manifest);
  writeFileSync(main, source);
  const tool = await startServer(join(targetDirectory, PROFILE, "cargo-statescript"), ["edit", "--no-open", ...options], { cwd, env: ENVIRONMENT });
  context.after(() => tool.stop().then(() => rmSync(cwd, { recursive: true })));
  const { page, faults } = await openTab(context, tool.url);
  const read = () => readFileSync(main, "utf8");
  /** Waits until the source has some text, with any space between its words. @param {string} text */
  const has = (text) => eventually(async () => assert.ok(read().replace(/\s+/g, " ").includes(text), `${text} in\n${read()}`));
  return { page, faults, tool, cwd, main, read, has };
}

/** @type {(name: string, source: string, body: (page: Page, studio: Studio) => Promise<void>, options?: string[]) => void} */
export function editorTest(name, source, body, options) {
  test(name, async (context) => {
    const studio = await openStudio(context, source, options);
    await body(studio.page, studio);
    assert.deepEqual(studio.faults, []);
  });
}

/** @param {string} name */
export const card = (name) => `.card[data-name="${name}"]`;

/** @type {(page: Page, selector: string) => Promise<{ x: number, y: number }>} */
export async function middleOf(page, selector) {
  const { x, y, width, height } = await boxOf(page, selector);
  return { x: x + width / 2, y: y + height / 2 };
}

/** A point on a card that has no row. @type {(page: Page, selector: string) => Promise<{ x: number, y: number }>} */
export async function gripOf(page, selector) {
  const { x, y, width } = await boxOf(page, `${selector} .box`);
  return { x: x + width / 3, y: y + 5 };
}

/** Waits until the page has drawn the answers to all that it has asked. @param {Page} page */
export const settled = (page) => page.locator('#stage[aria-busy="false"]').waitFor();

/** @type {(page: Page, from: { x: number, y: number }, to: { x: number, y: number }) => Promise<void>} */
export async function drag(page, from, to) {
  await page.mouse.move(from.x, from.y);
  await page.mouse.down();
  await page.mouse.move(to.x, to.y, { steps: 3 });
  await page.mouse.up();
  await settled(page);
}

/** Drags from a handle or a port to a card. @type {(page: Page, from: string, to: string) => Promise<void>} */
export const wire = async (page, from, to) => drag(page, await middleOf(page, from), await gripOf(page, to));

/** Drags from a handle or a port to the empty space beside it. @type {(page: Page, from: string, dx: number, dy: number) => Promise<void>} */
export async function wireToNothing(page, from, dx, dy) {
  const start = await middleOf(page, from);
  await drag(page, start, { x: start.x + dx, y: start.y + dy });
}

/** @type {(page: Page, ...names: string[]) => Promise<void>} */
export async function select(page, ...names) {
  await page.keyboard.press("Escape");
  await page.keyboard.press("Escape");
  await page.keyboard.down("Shift");
  for (const name of names) {
    const { x, y } = await gripOf(page, card(name));
    await page.mouse.click(x, y);
  }
  await page.keyboard.up("Shift");
}

/** Takes the best match from the list that is open. @type {(page: Page, text: string) => Promise<void>} */
export async function choose(page, text) {
  await page.locator("#picker-search").fill(text);
  await page.keyboard.press("Enter");
  await settled(page);
}

/** Types in the form's fields, and leaves each. @type {(page: Page, fields: Record<string, string>) => Promise<void>} */
export async function fillIn(page, fields) {
  for (const [name, text] of Object.entries(fields)) {
    await page.locator(`#form textarea[name="${name}"]`).fill(text);
    await page.keyboard.press("Control+Enter");
    await settled(page);
  }
}
