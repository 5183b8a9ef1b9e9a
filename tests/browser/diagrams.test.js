// Has the real Graphviz and the real Mermaid render each diagram, and reads the text back.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { fileURLToPath } from "node:url";
import { example, launchBrowser, targetDirectory } from "./support.js";

const AWKWARD_NAMES = ["end", "node", "graph", "style", "move", "__both__", "größe", "direction"];
const AWKWARD_LABELS = [
  String.raw`[2] if hero.said == "a \"quoted\" \\n {brace} [x](y) #1; &lt; 100%"`,
  "[3] if hero.health < 1 || hero.health > 2 && !hero.said.is_empty()",
  '[4] if hero.said == "<img src=x onerror=alert(1)> `tick` $$x$$ *a* _b_ ~~c~~"',
  '[6] if hero.said == "style a:#fff; classDef b:#000; fa:fa-car"',
  '[7] if hero.said == "%%{init: {}}%% direction TB --> http://localhost/a"',
  "[8] after (core::time::Duration::from_secs(2 * u64::from(hero.health)))",
  '[9] if matches!(hero.health, 1 | 2) || { hero.said == "|" }',
  "[11] except end | node on Order::Flinch",
];
const AWKWARD_TAG = 'a"b.<i>c</i>';
const MARKUP = [
  String.raw`millis('\n'.len_utf8()`,
  'millis("$$x$$".len()',
  "tag fa:fa-car",
  String.raw`ends_with('\n') || hero.said == "$$x$$ fa:fa-car"`,
];
const SENTRY = [
  "combat (parallel)",
  "any state",
  "[4] after 1s in legs & !rest",
  "[7] on Ping for 200ms (defers)",
  "[10] after 3s while *ammo == 0 (resume)",
];

const browser = await launchBrowser();
after(() => browser.close());
const page = await browser.newPage();
await page.addScriptTag({ path: fileURLToPath(import.meta.resolve("mermaid/dist/mermaid.min.js")) });

/** @type {(language: string) => Record<string, string>} */
const diagrams = (language) => JSON.parse(execFileSync(example("browser_game"), [language], { encoding: "utf8" }));

/**
 * The text of each label in an SVG image.
 * @type {(image: string, labels: string) => Promise<string[]>}
 */
async function readBack(image, labels) {
  await page.evaluate((image) => (document.body.innerHTML = image), image);
  return page.locator(labels).allTextContents();
}

/** @param {string} source */
async function renderMermaid(source) {
  /** @type {{ svg: string }} */
  const { svg } = await page.evaluate(`mermaid.render("diagram", ${JSON.stringify(source)})`);
  return readBack(svg, ".nodeLabel, span.edgeLabel");
}

/** @param {string} source */
function renderDot(source) {
  const { status, stdout, stderr } = spawnSync("dot", ["-Tsvg"], { input: source, encoding: "utf8" });
  assert.deepEqual({ status, stderr }, { status: 0, stderr: "" });
  return readBack(stdout, "text");
}

/** @type {(labels: string[], texts: string[]) => void} */
function assertShows(labels, texts) {
  for (const text of texts) {
    assert.ok(labels.some((label) => label.includes(text)), `${text} is not in:\n${labels.join("\n")}`);
  }
}

for (const [language, render] of Object.entries({ mermaid: renderMermaid, dot: renderDot })) {
  const sources = diagrams(language);

  test(`${language}: names, guards and tags stay text`, async () => {
    assertShows(await render(sources.Awkward), [...AWKWARD_NAMES, ...AWKWARD_LABELS, AWKWARD_TAG]);
  });

  test(`${language}: nodes and rules show no new line, formula or icon`, async () => {
    assertShows(await render(sources.Markup), MARKUP);
  });

  test(`${language}: blocks, regions, pools and joins render`, async () => {
    assertShows(await render(sources.Sentry), SENTRY);
    assertShows(await render(sources.Volley), ["pool of SHOTS", "both", "*ammo == 0"]);
  });

  test(`${language}: an item that is nested twice is drawn twice`, async () => {
    const labels = await render(sources.Party);
    assert.equal(labels.filter((label) => label.startsWith("pulse")).length, 2);
  });

  test(`${language}: every sort of wire renders`, async () => {
    assertShows(await render(sources.Sockets), ["Wobble (restart)", "(abort)", "other exits", "no node"]);
  });
}

/** @param {string} item */
async function readRustdoc(item, module = "items") {
  const file = readFileSync(join(targetDirectory, "doc", "browser_game", module, `struct.${item}.html`), "utf8");
  return page.evaluate((file) => {
    const docs = new DOMParser().parseFromString(file, "text/html");
    const rows = [...docs.querySelectorAll("tbody tr")];
    return {
      diagram: docs.querySelector("pre.language-mermaid")?.textContent ?? "",
      prose: [...docs.querySelectorAll(".top-doc p")].map((paragraph) => paragraph.textContent),
      table: rows.map((row) => [...row.children].map((cell) => cell.textContent)),
    };
  }, file);
}

test("rustdoc: the diagram source renders", async () => {
  const [awkward, sockets] = [await readRustdoc("Awkward"), await readRustdoc("Sockets")];
  assertShows(await renderMermaid(awkward.diagram), [...AWKWARD_NAMES, ...AWKWARD_LABELS]);
  assertShows(await renderMermaid(sockets.diagram), ["port 6 (restart)", "(abort)", "other exits"]);
});

test("rustdoc: blocks are drawn and listed", async () => {
  const { diagram, table } = await readRustdoc("Sentry", "forms");
  assertShows(await renderMermaid(diagram), SENTRY);
  assert.deepEqual(
    table.slice(3, 6).map(([, kind]) => kind),
    ["parallel block", "state in combat", "block in combat"],
  );
});

test("rustdoc: an indented block comment is prose", async () => {
  const { prose } = await readRustdoc("Volley", "forms");
  assert.deepEqual(prose, ["Fires until the ammunition is gone.", "Then it reloads."]);
});

test("rustdoc: the table has each node", async () => {
  const { table } = await readRustdoc("Awkward");
  assert.equal(table.length, 9);
  assert.deepEqual(table[0], ["end", "state", "", "", "", "Either | or, and <b>."]);
  assert.deepEqual(table[1], ["node", "state", "", AWKWARD_TAG, "", ""]);
  assert.deepEqual(table[3], ["subgraph", "state", "Burn::new()", "", "", ""]);
});
