// Dragging cards, wires and a frame around several cards.

/** How far past its block's edge a card is dropped to leave the block, and not to make it larger. */
const BLOCK_SLACK = 70;

/** What a drag does as the pointer moves, and when it is let go. @typedef {{ move: (to: Point) => void, drop: (at: Point, event: PointerEvent) => unknown }} Drag */

/** @type {(rect: Rect, point: Point, slack?: number) => boolean} */
const isIn = (rect, { x, y }, slack = 0) =>
  x >= rect.x - slack && y >= rect.y - slack && x <= rect.x + rect.width + slack && y <= rect.y + rect.height + slack;

/** @type {(from: Point, to: Point) => string} */
function curveBetween(from, to) {
  const swing = Math.max(30, Math.abs(to.x - from.x) / 2);
  return `M${from.x},${from.y}C${from.x + swing},${from.y} ${to.x - swing},${to.y} ${to.x},${to.y}`;
}

class Gestures {
  /** @type {{ origin: Point, begin: () => Drag, drag?: Drag } | null} */
  press = null;

  /**
   * @param {Commands} commands
   * @param {Handles} handles
   * @param {(action: () => unknown) => void} attempt
   */
  constructor(commands, handles, attempt) {
    this.commands = commands;
    this.draft = commands.draft;
    this.board = commands.board;
    this.drawing = commands.drawing;
    this.sketch = handles.sketch;
    const { viewport } = this.board;

    // These come before the viewport and the board, which leave a press that is taken here alone.
    byId("window").addEventListener("pointerdown", (event) => this.take(event), { capture: true });
    byId("window").addEventListener("click", (event) => attempt(() => this.click(event)), { capture: true });
    window.addEventListener("pointermove", (event) => {
      const [{ press }, point] = [this, viewport.pointOf(event)];
      if (!press || (!press.drag && Math.hypot(point.x - press.origin.x, point.y - press.origin.y) * viewport.zoom < CLICK_SLOP)) return;
      viewport.canvas.classList.add("dragging");
      (press.drag ??= press.begin()).move(point);
    });
    window.addEventListener("pointerup", (event) => {
      const drag = this.end();
      if (drag) attempt(() => drag.drop(viewport.pointOf(event), event));
    });
    const cancel = () => this.end() && this.draft.refresh();
    window.addEventListener("pointercancel", cancel);
    window.addEventListener("keydown", ({ key }) => key === "Escape" && cancel());
  }

  end() {
    const drag = this.press?.drag;
    this.press = null;
    this.sketch.replaceChildren();
    this.drawing.mark("drop", []);
    return drag;
  }

  /** @param {MouseEvent} event */
  click(event) {
    const grip = event.target instanceof Element ? event.target.closest(".handle") : null;
    if (!grip || this.board.viewport.isDragging) return;
    event.stopPropagation();
    if (grip.matches(".invert")) return this.commands.invert(dataOf(grip, "statement") ?? "");
    if (grip.matches(".connect")) return this.commands.askAndConnect(dataOf(grip.closest(".card"), "id") ?? "");
  }

  /** @param {PointerEvent} event */
  take(event) {
    const { target } = event;
    if (event.button !== 0 || !(target instanceof Element) || !target.closest("#canvas")) return;
    const origin = this.board.viewport.pointOf(event);
    const begin = (this.draft.obstacle ? null : this.dragFrom(target, origin)) ?? (event.shiftKey ? () => this.frame(origin) : null);
    if (!begin) return;
    event.preventDefault();
    this.press = { origin, begin };
  }

  /** @type {(target: Element, origin: Point) => (() => Drag) | null} */
  dragFrom(target, origin) {
    const end = target.closest(".handle.head, .handle.tail");
    if (end) return () => this.looseEnd(end, origin);
    const card = dataOf(target.closest(".card"), "id");
    if (card === null || !this.draft.owns(card) || target.closest(".toggle")) return null;
    const port = target.matches(".port") ? dataOf(target.closest(".row"), "port") : null;
    return port || target.closest(".handle") ? () => this.wire({ card, port }, origin) : () => this.cards(card, origin);
  }

  /** The innermost of the item's own cards at a point. Of a block, only its header counts. @param {Point} point */
  cardAt(point) {
    const frames = Object.entries(this.drawing.scene?.frames ?? {}).filter(([id, frame]) => {
      const header = this.drawing.cards.get(id)?.querySelector(".header")?.getAttribute("height");
      return isIn(header && this.draft.isBlock(id) ? { ...frame, height: Number(header) } : frame, point, 8) && this.draft.owns(id);
    });
    return frames.map(([id]) => id).sort((a, b) => b.length - a.length)[0];
  }

  /** The innermost block at a point, other than these cards and what they hold. @type {(point: Point, except?: Id[]) => Id} */
  blockAt(point, except = []) {
    const around = Object.entries(this.drawing.scene?.frames ?? {}).filter(([id, frame]) => {
      const slack = except.some((card) => ownersOf(card).includes(id)) ? BLOCK_SLACK : 0;
      return isIn(frame, point, slack) && this.draft.isBlock(id) && ![...ownersOf(id), id].some((it) => except.includes(it));
    });
    return around.map(([id]) => id).sort((a, b) => b.length - a.length)[0] ?? "";
  }

  /** @type {(from: Point, to: Point, pointer: Point) => void} */
  sketchWire(from, to, pointer) {
    this.sketch.replaceChildren(svg("path", { d: curveBetween(from, to) }));
    this.drawing.mark("drop", this.drawing.cardsOf([this.cardAt(pointer)]));
  }

  /** @type {(outlet: Outlet, origin: Point) => Drag} */
  wire(outlet, origin) {
    return {
      move: (point) => this.sketchWire(origin, point, point),
      drop: (point) => {
        const card = this.cardAt(point);
        if (card !== undefined) return this.commands.connect(outlet, nameOf(card).replace(/.*@/, ""));
        // A block's `start` and `_` lead to its own states, wherever the wire is let go.
        const block = outlet.card.includes("@") ? outlet.card.slice(0, outlet.card.indexOf("@")) : this.blockAt(point);
        return this.commands.addNode(outlet, { block, point: { x: point.x, y: point.y - 12 } });
      },
    };
  }

  /** @type {(grip: Element, origin: Point) => Drag} */
  looseEnd(grip, origin) {
    const [statement, from, to] = ["statement", "from", "to"].map((name) => dataOf(grip, name) ?? "");
    const arrow = this.drawing.partsOf(statement, from).find((part) => part.matches(".arrow") && dataOf(part, "to") === to);
    const [tail, head] = arrow ? endsOfArrow(arrow) : [origin, origin];
    const isHead = grip.matches(".head");
    return {
      move: (point) => this.sketchWire(isHead ? tail : point, isHead ? point : head, point),
      drop: (point, { clientX, clientY }) => {
        const [card, row] = [this.cardAt(point), document.elementFromPoint(clientX, clientY)?.closest(".row")];
        const port = this.draft.doc?.kind === "graph" && dataOf(row, "from") === card ? dataOf(row, "port") : null;
        return card !== undefined && this.commands.moveEnd(statement, isHead ? "to" : "from", isHead ? to : from, { card, port });
      },
    };
  }

  /** @type {(grabbed: Id, origin: Point) => Drag} */
  cards(grabbed, origin) {
    const { drawing, draft } = this;
    draft.look = "";
    if (!this.board.view.selection.includes(grabbed)) this.board.select([grabbed]);
    const selected = this.board.view.selection.filter((id) => draft.owns(id));
    const outermost = selected.filter((id) => !ownersOf(id).some((owner) => selected.includes(owner)));
    /** @param {Id | null} id */
    const moves = (id) => id !== null && [...ownersOf(id), id].some((it) => outermost.includes(it));
    const carried = [...drawing.cards].filter(([id]) => moves(id)).map(([id, card]) => ({ card, frame: drawing.rectsOf([id])[0] }));
    // The same arrows stay drawn until the drop, so that none flickers.
    const arrows = [...byId("world").querySelectorAll(".arrow")]
      .map((arrow) => ({ arrow, moving: [moves(dataOf(arrow, "from")), moves(dataOf(arrow, "to"))], ends: endsOfArrow(arrow) }))
      .filter(({ moving }) => moving.includes(true));
    const home = drawing.scene?.frames[grabbed].parent ?? "";
    const nodes = outermost.filter((id) => draft.part(id));
    /** @param {Point} point */
    const blockAt = (point) => (nodes.includes(grabbed) ? this.blockAt(point, outermost) : home);
    return {
      move: (point) => {
        const [dx, dy] = [point.x - origin.x, point.y - origin.y];
        for (const { card, frame } of carried) card.setAttribute("transform", `translate(${frame.x + dx} ${frame.y + dy})`);
        for (const { arrow, moving, ends } of arrows) {
          const [line, head] = arrow.children;
          const [from, to] = ends.map(({ x, y }, end) => (moving[end] ? { x: x + dx, y: y + dy } : { x, y }));
          if (!moving.includes(false)) arrow.setAttribute("transform", `translate(${dx} ${dy})`);
          else line.setAttribute("d", curveBetween(from, to));
          if (moving[1] && !moving[0]) head.setAttribute("transform", `translate(${dx} ${dy})`);
        }
        drawing.mark("drop", drawing.cardsOf([blockAt(point)].filter((block) => block !== home)));
      },
      drop: (point) =>
        blockAt(point) === home
          ? this.commands.shift(outermost, { x: point.x - origin.x, y: point.y - origin.y })
          : this.commands.move(nodes, blockAt(point)),
    };
  }

  /** @type {(origin: Point) => Drag} */
  frame(origin) {
    /** @param {Point} point */
    const rectTo = (point) => union([origin, point].map((corner) => ({ ...corner, width: 0, height: 0 })));
    return {
      move: (point) => this.sketch.replaceChildren(svg("rect", { ...rectTo(point) })),
      drop: (point) => {
        const rect = rectTo(point);
        const inside = Object.entries(this.drawing.scene?.frames ?? {}).filter(
          ([id, frame]) => isIn(rect, frame) && isIn(rect, { x: frame.x + frame.width, y: frame.y + frame.height }) && this.draft.owns(id),
        );
        this.board.select([...new Set([...this.board.view.selection, ...inside.map(([id]) => id)])]);
      },
    };
  }
}
