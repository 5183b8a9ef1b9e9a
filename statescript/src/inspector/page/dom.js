// Building elements. Strings only ever become text nodes, so nothing from the game is markup.

/** @typedef {Record<string, string | number | boolean>} Attributes */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 * @returns {E}
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => HTMLElement} */
const html = (tag, attributes = {}, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes?: Attributes, ...children: (Node | string)[]) => SVGElement} */
const svg = (tag, attributes = {}, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} id */
function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}`);
  return element;
}

/**
 * Leaves text that has not changed alone, so that it can be selected.
 * @param {Element} element
 * @param {string} text
 */
function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Makes `parent`'s children stand for `keys`, keeping those that it has, so that a click or the
 * focus on one outlives a refresh.
 * @template K
 * @param {Element} parent
 * @param {Map<K, HTMLElement>} children
 * @param {K[]} keys
 * @param {(key: K) => HTMLElement} create
 */
function reconcile(parent, children, keys, create) {
  const wanted = new Set(keys);
  for (const [key, child] of children) {
    if (wanted.has(key)) continue;
    child.remove();
    children.delete(key);
  }
  let next = parent.firstElementChild;
  return keys.map((key) => {
    const child = children.get(key) ?? create(key);
    children.set(key, child);
    if (child === next) next = child.nextElementSibling;
    else parent.insertBefore(child, next);
    return child;
  });
}

/**
 * At most six characters, and a sign if the state was entered at some unknown time before.
 * @param {Active} active
 * @param {number} now
 */
function timeInState(active, now) {
  const seconds = Math.max(0, now - active.since);
  const sign = active.exact ? "" : "≥";
  if (seconds < 100) return `${sign}${seconds.toFixed(1)}s`;
  if (seconds < 6000) return `${sign}${(seconds / 60).toFixed(1)}m`;
  return `${sign}${(seconds / 3600).toFixed(1)}h`;
}
