// The drawing that the server has made, and the marks on it. `markup.rs` has its elements.

/** @param {Id} id */
const isStatement = (id) => id.includes("#");

/**
 * The paths of all that a node or a statement is in, outermost first.
 * @param {Id} id
 */
const ownersOf = (id) => [...id.matchAll(/[.#@]/g)].map(({ index }) => id.slice(0, index)).filter(Boolean);

class Drawing {
  /** @type {Scene | null} */
  scene = null;
  /** @type {Map<Id, Element>} */
  cards = new Map();
  /**
   * The rows and arrows of each statement.
   * @type {Map<Id | null, Element[]>}
   */
  parts = new Map();
  /** @type {Map<string, Set<Element>>} */
  marks = new Map();

  /** @param {Scene | null} scene */
  draw(scene) {
    this.scene = scene;
    // As XML, which has no scripts of its own and no forgiving of a stray bracket.
    const file = `<svg xmlns="http://www.w3.org/2000/svg">${scene?.markup ?? ""}</svg>`;
    const world = byId("world");
    patchChildren(world, [...new DOMParser().parseFromString(file, "image/svg+xml").documentElement.children]);
    this.cards = new Map([...world.querySelectorAll(".card")].map((card) => [dataOf(card, "id") ?? "", card]));
    this.parts = new Map();
    for (const part of world.querySelectorAll("[data-statement]")) {
      const id = dataOf(part, "statement");
      this.parts.set(id, [...(this.parts.get(id) ?? []), part]);
    }
    this.marks.clear();
  }

  /**
   * Gives a class to exactly these elements.
   * @type {(name: string, elements: Element[]) => void}
   */
  mark(name, elements) {
    const marked = new Set(elements);
    for (const element of this.marks.get(name) ?? []) if (!marked.has(element)) element.classList.remove(name);
    for (const element of marked) element.classList.toggle(name, true);
    this.marks.set(name, marked);
  }

  /** @param {(Id | null | undefined)[]} ids */
  cardsOf(ids) {
    return ids.flatMap((id) => this.cards.get(id ?? "") ?? []);
  }

  /**
   * A statement's rows and arrows. If it has several sources and `from` is one, only those that leave that.
   * @type {(statement: Id, from?: Id | null) => Element[]}
   */
  partsOf(statement, from) {
    const parts = this.parts.get(statement) ?? [];
    const leaving = parts.filter((part) => dataOf(part, "from") === from);
    return leaving.length > 0 ? leaving : parts;
  }

  /** The cards at both ends of these rows and arrows. @param {Element[]} parts */
  endsOf(parts) {
    return parts.flatMap((part) => [dataOf(part, "from"), dataOf(part, "to")]).filter((id) => id !== null);
  }

  /** The node, or else the closed item that it is in. @param {Id} id */
  nearestDrawn(id) {
    return [...ownersOf(id), id].findLast((it) => this.cards.has(it));
  }

  /** @param {(Id | undefined)[]} ids */
  rectsOf(ids) {
    return ids.flatMap((id) => (this.cards.has(id ?? "") && this.scene?.frames[id ?? ""]) || []);
  }

  /** @param {Id} id */
  detailsOf(id) {
    return this.scene && Object.hasOwn(this.scene.details, id) ? this.scene.details[id] : undefined;
  }

  /** @param {Id[]} selection */
  markSelection(selection) {
    this.mark("selected", selection.flatMap((id) => (isStatement(id) ? this.partsOf(id) : this.cardsOf([id]))));
    const node = selection.length === 1 && !isStatement(selection[0]) ? selection[0] : null;
    const listed = (this.detailsOf(node ?? "")?.lists ?? []).flatMap(([, statements]) => statements);
    const own = [...(this.cards.get(node ?? "")?.querySelectorAll(".row") ?? [])].map((row) => dataOf(row, "statement") ?? "");
    const parts = [...new Set([...listed, ...own])].flatMap((statement) => this.partsOf(statement));
    const leaving = [...(node === null ? [] : ownersOf(node)), node];
    /** @param {Element} part */
    const appliesToo = (part) => {
      const from = dataOf(part, "from") ?? "";
      return part.matches(".row") && dataOf(part, "to") !== node && (from.endsWith("@any") || leaving.includes(from));
    };
    this.mark("out", parts.filter((part) => dataOf(part, "from") === node || appliesToo(part)));
    this.mark("into", parts.filter((part) => dataOf(part, "to") === node));
    this.mark("owned", this.cardsOf(node === null ? [] : this.endsWith(node)));
    byId("canvas").classList.toggle("has-selection", parts.length > 0);
  }

  /**
   * The nodes of a graph that end with this one: all that is behind its subgraph ports.
   * @param {Id} node
   */
  endsWith(node) {
    /** @param {Id} id */
    const wiresOut = (id) =>
      (this.detailsOf(id)?.lists ?? [])
        .flatMap(([, statements]) => statements.flatMap((statement) => this.detailsOf(statement) ?? []))
        .filter((wire) => wire.from?.includes(id));
    const owned = new Set(wiresOut(node).flatMap((wire) => (wire.owns && wire.starts) || []));
    for (const id of owned) for (const next of wiresOut(id).flatMap((wire) => wire.starts ?? [])) owned.add(next);
    return [...owned];
  }
}
