// A drawing that can be moved about, opened, searched and read. It is the middle of every page.

/**
 * How an item was last looked at.
 * @typedef {{ open: Set<Id>, selection: Id[], camera: [x: number, y: number, zoom: number] | null, follows: boolean }} View
 */

/** @returns {View} */
const freshView = () => ({ open: new Set(), selection: [], camera: null, follows: true });

function buildStage() {
  /** @type {(id: string, label: string, name: string, key: string) => Node} */
  const control = (id, label, name, key) => html("button", { id, "aria-label": name, title: `${name} (${key})` }, label);
  const kinds = { event: "event", exit: "exit", subgraph: "subgraph", abort: "abort", fired: "latest" };
  const canvas = svg("svg", { id: "canvas", class: "drawing", "aria-label": "Drawing" }, svg("g", { id: "world" }));
  byId("stage").append(
    html("div", { id: "window" }, canvas, html("p", { id: "placeholder" })),
    html("p", { id: "notice", role: "alert", hidden: "" }),
    html(
      "div",
      { id: "view-bar" },
      html("input", { id: "find", placeholder: "Find a state   S", "aria-label": "Find a state", autocomplete: "off", spellcheck: false }),
      html("div", { id: "found", hidden: "" }),
      html("div", { id: "legend" }, ...Object.entries(kinds).map(([kind, label]) => html("span", { class: kind }, label))),
      html(
        "div",
        { id: "view-buttons", class: "buttons" },
        control("follow", "Follow", "Follow the active state", "A"),
        control("zoom-out", "−", "Zoom out", "-"),
        control("zoom-in", "+", "Zoom in", "+"),
        control("fit", "Fit", "Fit", "F"),
      ),
    ),
  );
}

class Board {
  viewport = new Viewport();
  drawing = new Drawing();
  details = new DetailsPanel();
  finder = new Finder(this.drawing, (id) => this.locate(id));
  /** Each item's view, by a name that outlives a restart of whatever serves it. */
  views = /** @type {Map<string, View>} */ (new Map());
  view = freshView();
  loading = new AbortController();
  hasFailed = false;
  /**
   * The nodes that Follow keeps in sight, the most important last.
   * @type {Id[]}
   */
  followed = [];

  /**
   * @param {(open: Id[], signal: AbortSignal) => Promise<Scene | null>} fetchScene
   * @param {() => void} onChange
   */
  constructor(fetchScene, onChange) {
    this.fetchScene = fetchScene;
    this.onChange = onChange;
    byId("canvas").addEventListener("click", (event) => this.viewport.isDragging || this.press(event));
    byId("canvas").addEventListener("keydown", (event) => {
      if (![" ", "Enter"].includes(event.key)) return;
      event.preventDefault();
      this.press(event);
    });
  }

  /** @returns {Control[]} */
  get controls() {
    const { viewport, drawing } = this;
    return [
      ["zoom-in", ["+", "="], () => viewport.zoomBy(1.25)],
      ["zoom-out", ["-", "_"], () => viewport.zoomBy(0.8)],
      ["fit", ["f"], () => drawing.scene && viewport.fit(drawing.scene)],
      ["follow", ["a"], () => (viewport.follows = !viewport.follows)],
      [null, ["s"], () => this.finder.field.focus()],
      [null, ["Escape"], () => this.select([])],
    ];
  }

  /** @param {MouseEvent | KeyboardEvent} event */
  press({ target, shiftKey, ctrlKey, metaKey }) {
    if (!(target instanceof Element)) return;
    const card = dataOf(target.closest(".card"), "id");
    const part = target.closest("[data-statement]");
    const to = target.matches(".pill, .pill + .target") ? dataOf(part, "to") : null;
    if (card && target.closest(".toggle")) return void this.toggle(card);
    if (to) return void this.locate(to);
    const id = dataOf(part, "statement") ?? card;
    const kept = shiftKey || ctrlKey || metaKey ? this.view.selection : [];
    this.select(id === null ? kept : kept.includes(id) ? kept.filter((it) => it !== id) : [...kept, id]);
  }

  /**
   * Draws another item, as it was last looked at, or with `null` nothing.
   * @param {string | null} name
   */
  async show(name) {
    const { viewport } = this;
    if (this.drawing.scene) this.view.camera = [viewport.x, viewport.y, viewport.zoom];
    this.view.follows = viewport.follows;
    this.loading.abort();
    this.drawing.draw(null);
    this.hasFailed = false;
    this.view = (name !== null && this.views.get(name)) || freshView();
    if (name === null) return;
    this.views.set(name, this.view);
    viewport.follows = this.view.follows;
    await this.load();
  }

  /** Draws the item anew. @returns {Promise<boolean>} Whether this request's scene is now shown. */
  async load() {
    this.loading.abort();
    const { signal } = (this.loading = new AbortController());
    const scene = await this.fetchScene([...this.view.open].sort(), signal).catch(() => null);
    if (signal.aborted) return false;
    this.hasFailed = scene === null;
    if (scene) this.draw(scene);
    this.onChange();
    return scene !== null;
  }

  /** @param {Scene} scene */
  draw(scene) {
    if (scene === this.drawing.scene) return;
    const isFirst = this.drawing.scene === null;
    this.drawing.draw(scene);
    if (isFirst && this.view.camera) this.viewport.place(...this.view.camera);
    else if (isFirst) this.viewport.present(scene);
    this.drawing.markSelection(this.view.selection);
  }

  /** Opens or closes a nested item. @param {Id} id */
  async toggle(id) {
    const [before] = this.drawing.rectsOf([id]);
    const hadFocus = document.activeElement?.matches(".toggle:focus-visible");
    if (!this.view.open.delete(id)) this.view.open.add(id);
    if (!(await this.load())) return;
    const { viewport, drawing } = this;
    const [after] = drawing.rectsOf([id]);
    if (!after || !drawing.scene) return;
    // Its corner stays where it was, so that the eye need not look for it.
    const { x, y, zoom } = viewport;
    viewport.place(x + (before.x - after.x) * zoom, y + (before.y - after.y) * zoom, zoom);
    if (viewport.zoomToFit(drawing.scene) >= Math.min(zoom, ROWS_ZOOM)) viewport.fit(drawing.scene);
    else viewport.reveal([after, ...(viewport.follows ? this.followedRects.slice(-1) : [])], 0);
    const toggle = drawing.cards.get(id)?.querySelector(".toggle");
    if (hadFocus && toggle instanceof SVGElement) toggle.focus({ preventScroll: true });
  }

  /** @param {Id[]} selection */
  select(selection) {
    this.view.selection = selection;
    this.drawing.markSelection(selection);
    this.onChange();
  }

  /**
   * Selects a node or a statement, opens what it is in, and brings it into view with its ends.
   * @param {Id} id
   * @param {Id | null} [from] Which of a statement's sources is meant.
   * @returns {Promise<boolean>} Whether that moved the view.
   */
  async reveal(id, from) {
    const { drawing, view } = this;
    this.select([id]);
    const owners = ownersOf(id).filter((owner) => drawing.scene?.ids.includes(owner));
    if (!drawing.detailsOf(id) && owners.length > 0) {
      for (const owner of owners) view.open.add(owner);
      await this.load();
    }
    if (this.view.selection[0] !== id) return false;
    const ids = isStatement(id) ? [...drawing.endsOf(drawing.partsOf(id, from)), from ?? undefined] : [id];
    return this.viewport.reveal(drawing.rectsOf(ids), READING_ZOOM);
  }

  /** Reveals at the user's wish, which Follow must not then undo. @param {Id} id */
  async locate(id) {
    const follows = this.viewport.follows;
    this.viewport.follows = false;
    const moved = await this.reveal(id);
    this.viewport.follows = follows && (!moved || this.followed.includes(id));
    this.onChange();
  }

  get followedRects() {
    return this.drawing.rectsOf(this.followed.map((id) => this.drawing.nearestDrawn(id)));
  }

  /** @type {(placeholder: string, notice: string) => void} */
  render(placeholder, notice) {
    setText(byId("placeholder"), this.drawing.scene ? "" : placeholder);
    setText(byId("notice"), notice);
    byId("notice").hidden = !notice;
    if (this.viewport.follows) this.viewport.keepInSight(this.followedRects);
    this.details.render(this.drawing, this.view.selection.at(-1), (id) => this.locate(id));
    fill(byId("follow"), { "aria-pressed": this.viewport.follows }, []);
  }
}
