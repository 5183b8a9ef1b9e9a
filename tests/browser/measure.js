// Measures the drawing. It runs in the page, of either browser.

import assert from "node:assert/strict";

/** The size of each name on the screen, the names that stick out of their cards, and the arrows that cross one. */
export function measure() {
  const cards = [...document.querySelectorAll(".card:not(.dot)")].map((card) => {
    const texts = /** @type {SVGTextElement[]} */ ([...card.querySelectorAll(".title, .name")]);
    const name = /** @type {SVGTextElement} */ (texts.find((text) => text.getBoundingClientRect().width > 0));
    const size = parseFloat(getComputedStyle(name).fontSize) * (name.getScreenCTM()?.a ?? 0);
    const box = /** @type {Element} */ (card.querySelector(".box")).getBoundingClientRect();
    return { id: card.getAttribute("data-id"), isLeaf: !card.matches(".container"), size, box, name: name.getBoundingClientRect() };
  });
  const crossings = [...document.querySelectorAll(".arrow:not(.hidden) .line")].flatMap((element) => {
    const line = /** @type {SVGPathElement} */ (element);
    const [length, toScreen] = [line.getTotalLength(), line.getScreenCTM() ?? undefined];
    const points = Array.from({ length: 50 }, (_, step) => line.getPointAtLength((length * step) / 49).matrixTransform(toScreen));
    const crossed = cards.filter(({ isLeaf, box }) =>
      points.some(({ x, y }) => isLeaf && x > box.left + 2 && x < box.right - 2 && y > box.top + 2 && y < box.bottom - 2),
    );
    return crossed.map(({ id }) => id);
  });
  const overflowing = cards.filter(({ box, name }) => name.left < box.left || name.right > box.right).map(({ id }) => id);
  return { count: cards.length, smallest: Math.min(...cards.map(({ size }) => size)), overflowing, crossings };
}

/** @param {ReturnType<typeof measure>} measures Of a machine of the boss's size. */
export function assertReadable({ count, smallest, overflowing, crossings }) {
  assert.ok(count >= 42 && smallest >= 11, `${count} names, of ${smallest} px and up`);
  assert.deepEqual({ overflowing, crossings }, { overflowing: [], crossings: [] });
}
