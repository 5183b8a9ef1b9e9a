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

/** @type {(element: Element | null | undefined, name: string) => string | null} */
const dataOf = (element, name) => element?.getAttribute(`data-${name}`) ?? null;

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
 * As `replaceChildren`, but what is already as wanted stays in its place, so that the browser need not lay it out again.
 * @param {Element} parent
 * @param {Node[]} wanted
 */
function patchChildren(parent, wanted) {
  const shown = [...parent.childNodes];
  for (const [place, node] of wanted.entries()) {
    const old = shown[place];
    if (!old) parent.append(node);
    else if (old.isEqualNode(node)) continue;
    else if (old instanceof Element && node instanceof Element && dataOf(old, "id") && dataOf(old, "id") === dataOf(node, "id")) {
      for (const name of old.getAttributeNames()) if (!node.hasAttribute(name)) old.removeAttribute(name);
      for (const { name, value } of node.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
      patchChildren(old, [...node.childNodes]);
    } else old.replaceWith(node);
  }
  for (const old of shown.slice(wanted.length)) old.remove();
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 * @param {() => void} onClick
 */
function button(label, attributes, onClick) {
  const element = html("button", { type: "button", ...attributes }, label);
  element.addEventListener("click", onClick);
  return element;
}

/** @param {string} text */
const withArrow = (text) => text.replace(" ->", " →");
