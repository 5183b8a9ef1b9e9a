// What the user can do to the open item, be it by a gesture, a button or a key.

/** Where a connection starts: a card, and its port if one was meant. @typedef {{ card: Id, port?: string | null }} Outlet */

/** Where a wire was dropped on nothing. @typedef {{ block: Id, point: Point }} Spot */

class Commands {
  /** @param {Draft} draft */
  constructor(draft) {
    this.draft = draft;
    this.board = draft.board;
    this.drawing = draft.board.drawing;
  }

  get nodes() {
    return this.draft.doc?.parts.filter((part) => part.kind === "node" && part.id !== null) ?? [];
  }

  get selectedNodes() {
    return this.draft.selectedParts.filter((part) => part.kind === "node").map(keyOf);
  }

  /** The statement of a block, or nothing for the item itself. @param {Id} block */
  into(block) {
    return block ? this.draft.at(block) : undefined;
  }

  /** The block that is selected, or that the selection is in. */
  get currentBlock() {
    const [id] = this.board.view.selection;
    if (id === undefined || !this.draft.owns(id)) return "";
    return this.draft.isBlock(id) ? id : (ownersOf(id).at(-1) ?? "");
  }

  /** Selects what an edit has added. @param {Edited | null} edited */
  async selectNew(edited) {
    if (!edited) return;
    const { added, changed, parts } = edited;
    const isNew = (/** @type {Part} */ { kind, name, range }) =>
      added.length > 0 ? kind === "node" && added.includes(name ?? "") : kind !== "node" && changed && range.from < changed.to && changed.from < range.to;
    const ids = parts.filter(isNew).flatMap(({ id }) => id ?? []);
    this.board.select(ids);
    this.board.viewport.reveal(this.drawing.rectsOf(ids), 0);
  }

  /** What stands before the arrow of a connection from here. It asks for the port if there is a choice. @param {Outlet} outlet */
  async source({ card, port }) {
    if (card.includes("@")) return { start: "start", any: "_" }[card.slice(card.indexOf("@") + 1)] ?? null;
    const [name, part] = [nameOf(card), this.draft.part(card)];
    if (["action", "join"].includes(part?.keyword ?? "")) return name;
    if (port) return `${name}.${port}`;
    const ports = (this.drawing.detailsOf(card)?.ports ?? []).map(([label, hint]) => ({ label, hint, value: `${name}.${label}` }));
    const isMachine = this.draft.doc?.kind === "machine";
    if (isMachine && ports.length === 0 && !part?.fields.value) return name;
    const plain = isMachine ? [{ label: name, hint: "on an input, a delay or a guard", value: name }] : [];
    const others = { label: "_", hint: "every other exit", value: `${name}._` };
    return pick("From which port?", [...plain, ...ports, others], (label) => ({ label, hint: "as typed", value: `${name}.${label}` }));
  }

  /** @type {(outlet: Outlet, to: string) => Promise<void>} */
  async connect(outlet, to) {
    const from = await this.source(outlet);
    if (from === null) return;
    const block = outlet.card.includes("@") ? outlet.card.slice(0, outlet.card.indexOf("@")) : "";
    await this.selectNew(await this.draft.edit(() => [{ op: "connect", from, to, into: this.into(block) }]));
  }

  /** Connects by keys alone. @param {Id | undefined} card */
  async askAndConnect(card) {
    if (card === undefined || isStatement(card)) return;
    const isGraph = this.draft.doc?.kind === "graph";
    const targets = this.nodes.flatMap(({ id, keyword }) => {
      const inputs = isGraph ? (keyword === "state" ? [".abort", ".restart"] : []) : this.draft.isBlock(id ?? "") ? [".resume"] : [];
      return ["", ...inputs].map((input) => nameOf(id ?? "") + input);
    });
    const to = await pick("Connect to what?", [...targets, "halt"].map((label) => ({ label, value: label })));
    if (to !== null) await this.connect({ card }, to);
  }

  /** Offers the palette, for a node by itself or at the loose end of a wire. @type {(outlet?: Outlet, spot?: Spot) => Promise<void>} */
  async addNode(outlet, spot) {
    const { draft } = this;
    if (!draft.doc) return;
    const { entries } = await call("palette", { item: draft.doc.id });
    /** @type {Choice<Edit & { op: "add" } | "halt">[]} */
    const choices = entries.map(({ label, group, ports, edit }) => ({ label, hint: [ports.join(" "), group].filter(Boolean).join(" · "), value: edit }));
    if (outlet) choices.push({ label: "halt", hint: "ends the item", value: "halt" });
    const chosen = await pick("Add which node?", choices);
    if (chosen === "halt" && outlet) return this.connect(outlet, "halt");
    const from = chosen && outlet ? await this.source(outlet) : undefined;
    if (!chosen || chosen === "halt" || from === null) return;

    const block = spot?.block ?? this.currentBlock;
    const [sibling] = spot ? this.siblingsIn(block) : [];
    /** @type {Place | undefined} */
    const place = sibling && spot && [Math.round(sibling[1].place[0] + spot.point.x - sibling[1].x), Math.round(sibling[1].place[1] + spot.point.y - sibling[1].y)];
    const build = () => [...(place ? [this.pin([block], [], { x: 0, y: 0 })] : []), { ...chosen, from, place, into: this.into(block) }];
    const edited = await draft.edit(build);
    await this.selectNew(edited);
    if (edited) focusField("name");
  }

  /** @param {Id} block */
  siblingsIn(block) {
    return Object.entries(this.drawing.scene?.frames ?? {}).filter(([, { parent }]) => parent === block);
  }

  /**
   * Fixes all cards of these blocks where they are, with some of them moved.
   * @type {(blocks: Id[], moved: Id[], by: Point) => Edit}
   */
  pin(blocks, moved, by) {
    const places = [...new Set(blocks)].flatMap((block) => this.siblingsIn(block)).map(([id, { place }]) => {
      const { x, y } = moved.includes(id) ? by : { x: 0, y: 0 };
      return [nameOf(id), [Math.round(place[0] + x), Math.round(place[1] + y)]];
    });
    return { op: "place", places: Object.fromEntries(places) };
  }

  /** @type {(cards: Id[], by: Point) => Promise<unknown>} */
  shift(cards, by) {
    const frames = cards.flatMap((id) => this.drawing.scene?.frames[id] ?? []);
    const edit = this.pin(frames.map(({ parent }) => parent), cards, by);
    return this.draft.edit(() => [edit], [cards[0], { x: frames[0].x + by.x, y: frames[0].y + by.y }]);
  }

  /** Makes an edit after which nodes have other paths, and selects them again. @type {(names: string[], build: () => Edit[]) => Promise<boolean>} */
  async editPaths(names, build) {
    const edited = await this.draft.edit(build);
    if (edited) this.board.select(this.nodes.map(keyOf).filter((id) => names.includes(nameOf(id))));
    return edited !== null;
  }

  /** @type {(nodes: Id[], block: Id) => Promise<boolean>} */
  move(nodes, block) {
    return this.editPaths(nodes.map(nameOf), () => [{ op: "move", at: nodes.map((id) => this.draft.at(id)), into: this.into(block) ?? null }]);
  }

  /** @type {(node: Id, name: string) => Promise<boolean>} */
  async rename(node, name) {
    const { seen } = this.draft;
    const frame = seen.get(nameOf(node));
    if (frame && !seen.has(name)) seen.set(name, frame);
    const edited = await this.draft.edit(() => [{ op: "rename", at: this.draft.at(node), name }]);
    const renamed = node.slice(0, node.lastIndexOf(".") + 1) + name.replace(/^r#/, "");
    if (edited) this.board.select(this.board.view.selection.map((id) => (id === node ? renamed : id)));
    return edited !== null;
  }

  async group() {
    const nodes = this.selectedNodes;
    if (nodes.length === 0) return this.draft.say("Select the states to group first.", true);
    const name = await pick("Name of the new block", [], (label) => ({ label, hint: "group into this block", value: label }));
    if (name !== null) await this.editPaths([name], () => [{ op: "group", at: nodes.map((id) => this.draft.at(id)), name }]);
  }

  /**
   * Moves one end of a statement from a card to another. Its other sources and targets, and its arguments, stay.
   * @type {(statement: Id, field: "from" | "to", old: Id, next: Outlet) => Promise<unknown>}
   */
  async moveEnd(statement, field, old, next) {
    const isPlainRule = this.draft.doc?.kind === "machine" && !this.draft.part(statement)?.fields.from?.includes(".");
    const needsPort = field === "from" && (!isPlainRule || next.card.includes("@"));
    const replacement = needsPort ? await this.source(next) : nameOf(next.card).replace(/.*@/, "");
    if (replacement === null) return;
    return this.draft.edit(() => {
      const written = this.draft.part(statement)?.fields[field] ?? "";
      const names = field === "to" ? /(^|[,&]\s*)(?:r#)?([\p{L}\p{N}_]+)/gu : /(^|\|\s*)(?:r#)?([\p{L}\p{N}_]+)(?=\s*(?:\||$))/gu;
      const match = [...written.matchAll(names)].find((it) => it[2] === nameOf(old).replace("@", ""));
      const text = match ? written.slice(0, match.index) + match[1] + replacement + written.slice(match.index + match[0].length) : replacement;
      return [{ op: "set", at: this.draft.at(statement), field, text }];
    });
  }

  /** @param {Id | undefined} statement */
  invert(statement) {
    return this.draft.edit(() => (statement && isStatement(statement) ? [{ op: "invert", at: this.draft.at(statement) }] : []));
  }

  /** Moves a statement past its neighbour on its card. @type {(statement: Id | undefined, offset: -1 | 1) => Promise<void>} */
  async reorder(statement, offset) {
    const row = this.drawing.partsOf(statement ?? "").find((part) => part.matches(".row"));
    const ids = [...new Set([...(row?.parentElement?.querySelectorAll(".row[data-statement]") ?? [])].map((it) => dataOf(it, "statement")))];
    const other = ids[ids.indexOf(statement ?? "") + offset];
    if (!statement || !other) return;
    const text = this.draft.part(statement)?.text;
    const side = offset < 0 ? "before" : "after";
    const edited = await this.draft.edit(() => [{ op: "reorder", at: this.draft.at(statement), [side]: this.draft.at(other) }]);
    if (edited) this.board.select([edited.parts.find((part) => part.text === text)?.id ?? other]);
  }

  async remove(keys = this.draft.selectedParts.map(keyOf)) {
    if (keys.length === 0) {
      const isStart = this.board.view.selection.some((id) => id.endsWith("@start"));
      return void (isStart && this.draft.say("`start` cannot be deleted. Select one of its arrows to delete that.", true));
    }
    if (await this.draft.edit(() => [{ op: "delete", at: keys.map((key) => this.draft.at(key)) }])) this.board.select([]);
  }

  /** The selection in the language's own text, or null if there is none. */
  async selectedText() {
    const [{ doc }, at] = [this.draft, this.draft.selectedParts.map((part) => part.at)];
    return doc && at.length > 0 ? (await call("copy", { item: doc.id, version: doc.version, at })).text : null;
  }

  /** @param {boolean} cuts */
  async copy(cuts) {
    const text = await this.selectedText();
    if (text === null) return;
    await navigator.clipboard.writeText(text);
    if (cuts) await this.remove();
    else this.draft.say("Copied.", true);
  }

  /** @type {(text: string | null, block: Id) => Promise<void>} */
  async paste(text, block) {
    if (text?.trim()) await this.selectNew(await this.draft.edit(() => [{ op: "add", text, into: this.into(block) }]));
  }

  async duplicate() {
    const [first] = this.selectedNodes;
    await this.paste(await this.selectedText(), this.drawing.scene?.frames[first]?.parent ?? "");
  }

  /** Selects the nearest card in a direction. @param {Point} direction */
  selectTowards(direction) {
    const [from = { x: 0, y: 0 }] = this.drawing.rectsOf(this.board.view.selection.slice(-1));
    const costs = Object.entries(this.drawing.scene?.frames ?? {}).map(([id, { x, y }]) => {
      const [dx, dy] = [x - from.x, y - from.y];
      const [along, across] = [dx * direction.x + dy * direction.y, Math.abs(dx * direction.y + dy * direction.x)];
      return { id, cost: along > 0 ? along + 2 * across : Infinity };
    });
    const [nearest] = costs.filter(({ cost }) => cost < Infinity).sort((a, b) => a.cost - b.cost);
    if (!nearest) return;
    this.board.select([nearest.id]);
    this.board.viewport.reveal(this.drawing.rectsOf([nearest.id]), 0);
  }
}
