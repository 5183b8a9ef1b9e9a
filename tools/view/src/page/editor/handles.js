// What the editor puts on the drawing: handles to drag, colours and mistakes.

const MISTAKE_CHARACTERS = 34;

/** @type {(kind: string, at: Point, symbol: string, title: string, data?: Attributes) => SVGElement} */
const handle = (kind, { x, y }, symbol, title, data = {}) =>
  svg("g", { class: `handle ${kind}`, transform: `translate(${x} ${y})`, ...data }, svg("title", {}, title), svg("circle", { r: symbol ? 8 : 6 }), svg("text", {}, symbol));

/** The two ends of an arrow's line. @type {(arrow: Element) => [Point, Point]} */
function endsOfArrow(arrow) {
  const line = /** @type {SVGPathElement} */ (arrow.querySelector(".line"));
  const numbers = (line.getAttribute("d")?.match(/-?[\d.]+/g) ?? []).map(Number);
  const [x, y] = numbers.slice(-2);
  return [{ x: numbers[0], y: numbers[1] }, { x, y }];
}

class Handles {
  ofSelection = svg("g");
  /** What is drawn in the middle of a gesture. */
  sketch = svg("g", { id: "sketch" });
  /** The selection that has its handles. @type {Id[]} */
  served = [];

  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
    this.drawing = draft.board.drawing;
  }

  render() {
    const { draft, drawing } = this;
    byId("canvas").classList.toggle("read-only", draft.obstacle !== "");
    if (!drawing.scene || !draft.doc) return;
    const isRedrawn = !this.sketch.isConnected;
    if (isRedrawn) {
      this.addToCards(drawing.scene, draft.doc);
      byId("world").append(this.ofSelection, this.sketch);
    }
    const { selection } = draft.board.view;
    if (isRedrawn || selection !== this.served) this.ofSelection.replaceChildren(...this.forSelection(selection));
    this.served = selection;
  }

  /** @type {(scene: Scene, doc: Doc) => void} */
  addToCards(scene, doc) {
    const { drawing } = this;
    const parts = new Map(doc.parts.map((part) => [part.id, part]));
    for (const [id, card] of drawing.cards) {
      const { width, height } = scene.frames[id];
      if (!parts.has(id) && !(/@(start|any)$/.test(id) && this.draft.owns(id))) continue;
      const corner = card.matches(".dot") ? { x: width / 2, y: height + 10 } : { x: width, y: height };
      card.append(handle("connect", corner, "+", "Drag to connect"));
      const tint = doc.colours[parts.get(id)?.type ?? ""];
      if (tint && card instanceof SVGElement) {
        card.classList.add("tinted");
        card.style.setProperty("--tint", tint);
      }
    }
    const mistaken = doc.errors.flatMap(({ at, message }) => {
      const id = doc.parts.find((part) => part.at === at)?.id;
      if (!id) return [];
      const elements = isStatement(id) ? drawing.partsOf(id) : drawing.cardsOf([id]);
      const card = elements.map((element) => element.closest(".card")).find(Boolean);
      if (card && !card.querySelector(".mistake")) {
        const text = message.length > MISTAKE_CHARACTERS ? `${message.slice(0, MISTAKE_CHARACTERS)}…` : message;
        const y = scene.frames[dataOf(card, "id") ?? ""].height + 11;
        card.append(svg("text", { class: "mistake", y }, text), svg("title", {}, message));
      }
      return elements;
    });
    drawing.mark("mistaken", mistaken);
  }

  /** A selected statement has a handle at each end of its arrows, and a badge that inverts its guard. @param {Id[]} selection */
  forSelection([id, ...more]) {
    const part = this.draft.part(id);
    if (!part || more.length > 0 || !isStatement(id)) return [];
    const arrows = this.drawing.partsOf(id).filter((element) => element.matches(".arrow"));
    const handles = arrows.flatMap((arrow) => {
      const [tail, head] = endsOfArrow(arrow);
      const data = { "data-statement": id, "data-from": dataOf(arrow, "from") ?? "", "data-to": dataOf(arrow, "to") ?? "" };
      const ends = [handle("head", head, "", "Drag to another target", data), handle("tail", tail, "", "Drag to another source", data)];
      return part.kind === "jump" ? ends.slice(0, 1) : ends;
    });
    const row = this.drawing.partsOf(id).find((element) => element.matches(".row"));
    const [card] = this.drawing.rectsOf([dataOf(row, "from") ?? undefined]);
    const strip = row?.querySelector(".strip");
    if (card && strip && (part.fields.if || part.fields.while)) {
      const [x, y] = ["x", "y"].map((name) => Number(strip.getAttribute(name)));
      handles.push(handle("invert", { x: card.x + x - 16, y: card.y + y + 9 }, "!", "Invert the guard", { "data-statement": id }));
    }
    return handles;
  }
}
