// Draws a scene, and marks on it what is active, what fired last and what is selected.

const PADDING = 10;
const TITLE_MIDDLE = 14;
const LINE_HEIGHT = 15;

/** @typedef {{ element: SVGElement, time: SVGElement, rect: Rect, details: Details | null }} DrawnNode */
/** @typedef {{ element: SVGElement, statement: StatementKey, from: Position | null }} DrawnArrow */

class GraphView {
  /** @type {Map<Position, DrawnNode>} */
  nodes = new Map();
  /** @type {DrawnArrow[]} */
  arrows = [];
  /** @type {Map<StatementKey, Details>} */
  statements = new Map();

  /**
   * @param {(selection: Position | StatementKey) => void} onSelect
   * @param {(node: Position) => void} onToggle
   */
  constructor(onSelect, onToggle) {
    this.onSelect = onSelect;
    this.onToggle = onToggle;
    for (const kind of ["event", "exit", "subgraph", "abort", "rule", "fired"]) {
      const frame = { viewBox: "0 0 10 10", refX: 8.5, refY: 5, markerWidth: 10, markerHeight: 10 };
      const marker = { ...frame, id: `head-${kind}`, class: kind, orient: "auto", markerUnits: "userSpaceOnUse" };
      byId("markers").append(svg("marker", marker, svg("path", { d: "M0 0.5L10 5L0 9.5z" })));
    }
  }

  /** @param {Scene | null} scene */
  draw(scene) {
    this.nodes.clear();
    this.statements.clear();
    this.arrows = [];
    byId("world").replaceChildren(scene ? this.drawScene(scene, 0, 0) : "");
  }

  /** @type {(scene: Scene, left: number, top: number) => SVGElement} */
  drawScene(scene, left, top) {
    for (const [key, details] of Object.entries(scene.statements)) this.statements.set(key, details);
    const arrows = scene.arrows.map((arrow) => this.drawArrow(arrow));
    return svg("g", {}, ...arrows, ...scene.cards.map((card) => this.drawCard(card, left + card.x, top + card.y)));
  }

  /** @type {(card: Card, left: number, top: number) => SVGElement} */
  drawCard(card, left, top) {
    const { width, height, node, inner } = card;
    const rx = { marker: 14, action: 2, condition: 2, choice: 2 }[card.kind] ?? 8;
    const time = svg("text", { class: "time", x: width - PADDING, y: TITLE_MIDDLE });
    const face = svg(
      "g",
      { class: "face" },
      svg("rect", { class: "halo", x: -4, y: -4, width: width + 8, height: height + 8, rx: rx + 4 }),
      svg("rect", { class: "box", width, height, rx }),
      svg("text", { class: "title", x: PADDING + (card.nests ? 22 : 0), y: TITLE_MIDDLE }, card.title),
      time,
      ...card.notes.map(({ text, y }) => svg("text", { x: PADDING, y }, text)),
      ...card.ports.map(({ text, kind, y }) => {
        const name = svg("text", { x: width - PADDING, y }, text);
        return svg("g", { class: `port ${kind}` }, name, svg("circle", { cx: width, cy: y, r: 4.5 }));
      }),
    );
    const attributes = { class: `card ${card.kind}`, "data-name": card.title, transform: `translate(${card.x} ${card.y})` };
    const element = svg("g", attributes, face);
    for (const { text, y, statement } of card.loops) {
      const back = svg("rect", { x: 5, y: y - 8, width: width - 10, height: 16, rx: 4 });
      element.append(this.track(svg("g", { class: "loop" }, back, svg("text", { x: PADDING, y }, text)), statement, node));
    }
    if (inner) {
      const well = svg("rect", { class: "well", x: 6, y: inner.y, width: width - 12, height: height - inner.y - 6, rx: 5 });
      const content = this.drawScene(inner.scene, left + inner.x, top + inner.y);
      element.append(well, fill(content, { transform: `translate(${inner.x} ${inner.y})` }, []));
    }
    if (node === null) return element;
    this.nodes.set(node, { element, time, rect: { x: left, y: top, width, height }, details: card.details });
    face.addEventListener("click", () => this.onSelect(node));
    if (card.nests) {
      face.addEventListener("dblclick", () => this.onToggle(node));
      element.append(this.drawToggle(card, node));
    }
    return element;
  }

  /** @type {(card: Card, node: Position) => SVGElement} */
  drawToggle(card, node) {
    const label = `${card.inner ? "Close" : "Open"} ${card.title}`;
    const toggle = svg(
      "g",
      { class: "toggle", role: "button", tabindex: 0, "aria-label": label, transform: `translate(${PADDING - 1} 6)` },
      svg("rect", { width: 16, height: 16, rx: 4 }),
      svg("path", { d: card.inner ? "M4 8h8" : "M4 8h8M8 4v8" }),
    );
    toggle.addEventListener("click", () => this.onToggle(node));
    toggle.addEventListener("keydown", (event) => event.key === "Enter" && this.onToggle(node));
    return toggle;
  }

  /** @param {Arrow} arrow */
  drawArrow({ kind, path, label, statement, from }) {
    const lines = ["reach", "line"].map((role) => svg("path", { class: role, d: path }));
    const element = svg("g", { class: `arrow ${kind}` }, ...lines);
    const { x, y, width, height } = label;
    if (label.lines.length > 0) element.append(svg("rect", { x, y, width, height, rx: 4 }));
    label.lines.forEach((line, index) => {
      const priority = (index === 0 && /^\[\d+\]/.exec(line)?.[0]) || "";
      const place = { x: x + width / 2, y: y + 2 + (index + 0.5) * LINE_HEIGHT, "text-anchor": "middle" };
      element.append(svg("text", place, svg("tspan", { class: "priority" }, priority), line.slice(priority.length)));
    });
    return this.track(element, statement, from);
  }

  /** @type {(element: SVGElement, statement: StatementKey, from: Position | null) => SVGElement} */
  track(element, statement, from) {
    this.arrows.push({ element, statement, from });
    element.addEventListener("click", () => this.onSelect(statement));
    return element;
  }

  /**
   * Where those of `nodes` that are drawn are.
   * @param {(Position | null | undefined)[]} nodes
   */
  rectsOf(nodes) {
    return nodes.flatMap((node) => this.nodes.get(node ?? -1)?.rect ?? []);
  }

  /** @param {Position | StatementKey | null} selection */
  detailsOf(selection) {
    if (typeof selection === "number") return this.nodes.get(selection)?.details;
    return this.statements.get(selection ?? "");
  }

  /**
   * The wires and rules on show that fired at the latest time that any did.
   * @param {Step[]} steps
   */
  latestFired(steps) {
    const drawn = steps.filter((step) => this.statements.has(step.statement ?? ""));
    const last = drawn.at(-1);
    if (last?.kind !== "wire") return drawn.slice(-1);
    // One message runs down several wires, so mark all of its call.
    const from = drawn.findLastIndex((step) => step.time !== last.time || step.call !== last.call);
    return drawn.slice(from + 1);
  }

  /** @type {(moment: Moment, selection: Position | StatementKey | null) => void} */
  mark(moment, selection) {
    const active = new Map(moment.active.map((state) => [state.node, state]));
    for (const [node, { element, time }] of this.nodes) {
      const state = active.get(node);
      element.classList.toggle("active", state !== undefined);
      element.classList.toggle("selected", node === selection);
      setText(time, state ? timeInState(state, moment.time) : "");
    }
    const fired = this.latestFired(moment.steps);
    for (const { element, statement, from } of this.arrows) {
      /** @param {Step} step */
      const tookIt = (step) => step.statement === statement && (from === null || (step.from ?? from) === from);
      element.classList.toggle("fired", fired.some(tookIt));
      element.classList.toggle("selected", statement === selection);
    }
  }
}
