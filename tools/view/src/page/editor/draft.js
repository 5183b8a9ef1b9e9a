// The open item: what the tool last said of it, and the edits on their way there.

/** A node's name, or what `Options::places` calls a card that is no node. @param {Id} id */
const nameOf = (id) => id.slice(id.lastIndexOf(".") + 1);

/** The name of the item's part that outlives an edit to its other parts. @param {Part} part */
const keyOf = (part) => part.id ?? `${part.kind} ${part.name ?? ""}`;

class Draft {
  /** @type {ItemId | null} */
  item = null;
  /** @type {Doc | null} */
  doc = null;
  /** Why the item could not be read just now. Its last drawing stays. */
  failure = "";
  /** What the last action had to say. */
  message = { text: "", isCalm: false };
  outsideChanges = 0;
  /** All that the drawing was made from, or nothing once a drag has disturbed it. */
  look = "";
  /** @type {TextRange | null} */
  changed = null;
  /**
   * Where each card was first seen once something led to it, so that an edit does not lay all out anew.
   * @type {Map<string, Frame>}
   */
  seen = new Map();
  /** Requests go one at a time, so that each is made of what the one before gave. @type {Promise<unknown>} */
  queue = Promise.resolve();

  /** @param {() => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
    this.board = new Board(() => this.refresh(), onChange);
  }

  /** Why it cannot be edited, or nothing. */
  get obstacle() {
    return this.failure || (this.doc?.readOnly ?? "");
  }

  /** @param {string | null | undefined} key */
  part(key) {
    return this.doc?.parts.find((part) => keyOf(part) === key);
  }

  get selectedParts() {
    return this.board.view.selection.flatMap((id) => this.part(id) ?? []);
  }

  /** Whether a card is the open item's own, and not one of a nested item's. @param {Id} id */
  owns(id) {
    return !isStatement(id) && ownersOf(id).every((owner) => this.isBlock(owner));
  }

  /** @param {Id} id */
  isBlock(id) {
    const at = this.part(id)?.at;
    return at !== undefined && Boolean(this.doc?.parts.some((part) => part.kind === "node" && part.parent === at));
  }

  /** @type {(text: string, isCalm?: boolean) => void} */
  say(text, isCalm = false) {
    this.message = { text, isCalm };
    this.onChange();
  }

  /**
   * @template T
   * @param {() => Promise<T>} task
   */
  inTurn(task) {
    const result = this.queue.then(task);
    const queue = (this.queue = result.catch(() => {}));
    fill(byId("stage"), { "aria-busy": true }, []);
    // By then, whoever asked has acted on the answer, and may have asked again.
    queue.then(() => setTimeout(() => fill(byId("stage"), { "aria-busy": this.queue !== queue }, [])));
    return result;
  }

  /** @param {ItemId} item */
  async open(item) {
    if (item === this.item) return;
    // What was typed last belongs to the item that is being left.
    await this.queue;
    Object.assign(this, { item, doc: null, failure: "", changed: null, message: { text: "", isCalm: false } });
    this.seen.clear();
    await this.board.show(item);
  }

  /** @returns {ItemRequest} */
  get request() {
    const places = Object.fromEntries([...this.seen].map(([name, { place }]) => [name, place]));
    return { item: this.item ?? "", open: [...this.board.view.open], places };
  }

  /** Reads the item again. */
  refresh() {
    return this.inTurn(() => this.read());
  }

  /** @returns {Promise<Scene | null>} */
  async read() {
    const { request } = this;
    const doc = await call("item", request).catch(messageOf);
    if (request.item !== this.item) return null;
    this.failure = typeof doc === "string" ? doc : "";
    if (typeof doc !== "string") {
      if (doc.version !== this.doc?.version && doc.source.text !== this.doc?.source.text) this.followOutsideChange(doc);
      await this.accept(doc);
    }
    this.onChange();
    return this.board.drawing.scene;
  }

  /**
   * A statement's id is its place in the source. After a change from outside, it is found again by its text, and
   * takes along the selection and what was being typed for it.
   * @param {Doc} doc
   */
  followOutsideChange(doc) {
    this.changed = null;
    if (!this.doc) return;
    this.outsideChanges++;
    /** @param {string} key */
    const now = (key) => {
      const old = this.part(key);
      if (!old) return key;
      const isSame = (/** @type {Part} */ it) => keyOf(it) === key && it.fields.from === old.fields.from && it.fields.to === old.fields.to;
      const found = doc.parts.find((it) => isSame(it) && it.text === old.text) ?? doc.parts.find(({ text }) => text === old.text) ?? doc.parts.find(isSame);
      return found && keyOf(found);
    };
    this.board.view.selection = this.board.view.selection.flatMap((id) => now(id) ?? []);
    const orphans = unsaved.rekey(doc.id, now);
    if (orphans.length > 0) this.message = { text: `What you were editing has left the source. You had typed:\n${orphans.join("\n")}`, isCalm: false };
  }

  /** @type {(doc: Doc, anchor?: [Id, Point]) => Promise<void>} */
  async accept(doc, anchor) {
    this.doc = doc;
    const { scene } = doc;
    if (!scene) return;
    const frames = Object.entries(scene.frames);
    const hasMoved = frames.some(([id, { parent }]) => {
      const before = this.seen.get(nameOf(id));
      return before && this.owns(id) && nameOf(before.parent) !== nameOf(parent);
    });
    // A place counts from the card's block, so it says nothing once the card is in another.
    if (hasMoved) {
      this.seen.clear();
      return void (await this.read());
    }
    // Each edit is followed by news of its own write, and a new drawing would swallow a click in progress.
    const look = JSON.stringify([doc.id, scene, doc.errors, doc.colours]);
    if (look !== this.look || !this.board.drawing.scene) this.redraw(scene, anchor);
    this.look = look;
    const reached = new Set(Object.values(scene.details).flatMap(({ to }) => to ?? []));
    for (const [id, frame] of frames) {
      const isSettled = reached.has(id) || id.includes("@");
      if (isSettled && this.owns(id) && !this.seen.has(nameOf(id))) this.seen.set(nameOf(id), frame);
    }
  }

  /**
   * Draws a scene so that `anchor`, or else the first card that both have, stays where it is on the screen.
   * @type {(scene: Scene, anchor?: [Id, Point]) => void}
   */
  redraw(scene, anchor) {
    const { viewport, drawing } = this.board;
    const before = drawing.scene;
    const wasWhole = before && viewport.shows({ x: 0, y: 0, ...before });
    this.board.draw(scene);
    const [id, old] = anchor ?? Object.entries(before?.frames ?? {}).find(([id]) => drawing.cards.has(id)) ?? [];
    const [now] = drawing.rectsOf([id]);
    if (now && old) viewport.place(viewport.x + (old.x - now.x) * viewport.zoom, viewport.y + (old.y - now.y) * viewport.zoom, viewport.zoom);
    if (!anchor && wasWhole) viewport.reveal([{ x: 0, y: 0, ...scene }], 0);
  }

  /**
   * Makes one step of edits, which are put together only when their turn has come. A refusal is told, and gives null.
   * @type {(build: () => Edit[], anchor?: [Id, Point]) => Promise<Edited | null>}
   */
  edit(build, anchor) {
    const { outsideChanges } = this;
    return this.inTurn(async () => {
      try {
        if (outsideChanges !== this.outsideChanges) throw new Error("The file has changed meanwhile, so nothing was written. Try again.");
        if (this.obstacle || !this.doc) throw new Error(`Nothing was changed. ${this.obstacle}`);
        const edits = build();
        if (edits.length === 0) return null;
        if (edits.some(({ op }) => ["relayout", "group", "move"].includes(op))) this.seen.clear();
        const edited = await call("edit", { ...this.request, version: this.doc.version, edits });
        this.changed = edited.changed ?? this.changed;
        await this.accept(edited, anchor);
        this.say(edited.notes.join("\n"), true);
        return edited;
      } catch (error) {
        this.say(messageOf(error));
        await this.read();
        return null;
      }
    });
  }

  /** The statement that a part is now. Throws if it has gone. @param {string} key */
  at(key) {
    const part = this.part(key);
    if (!part) throw new Error("That is no longer in the source.");
    return part.at;
  }
}
