// Polls the game, and keeps every part of the page in step with it.

const WATCH_PERIOD_MS = 80;
const LIST_PERIOD_MS = 500;
/** A game that is stopped in a debugger accepts a request, but does not answer it. */
const POLL_TIMEOUT_MS = 4000;

/**
 * What the server has at `path`, or null if it has no such thing. Throws if it does not answer.
 * @template T
 * @param {string} path
 * @param {Record<string, string | number>} query
 * @param {AbortSignal} signal
 * @returns {Promise<T | null>}
 */
async function ask(path, query, signal = AbortSignal.timeout(POLL_TIMEOUT_MS)) {
  const parameters = new URLSearchParams(Object.entries(query).map(([key, value]) => [key, String(value)]));
  const response = await fetch(`${path}?${parameters}`, { signal });
  return response.ok ? response.json() : null;
}

class App {
  online = true;
  /** @type {{ id: number, name: string, isGone: boolean } | null} */
  instance = null;
  past = new Past();
  /** @type {number | null} */
  item = null;
  /** @type {Scene | null} */
  scene = null;
  /** The nested items that are open. They stay so while the instances shown share an item. */
  open = /** @type {Set<Position>} */ (new Set());
  /** @type {Position | StatementKey | null} */
  selection = null;
  layout = new AbortController();
  layoutFailed = false;

  viewport = new Viewport();
  details = new DetailsPanel();
  list = new InstanceList((instance) => this.watch(instance));
  timeline = new Timeline((step) => this.goTo(step));
  toolbar = new Toolbar((node) => this.locate(node));
  graph = new GraphView(
    (selection) => this.select(selection),
    (node) => this.toggle(node),
  );

  constructor() {
    this.bindControls();
    this.repeat(() => this.pollList(), LIST_PERIOD_MS);
    this.repeat(() => this.pollInstance(), WATCH_PERIOD_MS);
  }

  bindControls() {
    /** @type {[button: string | null, key: string, act: () => void][]} */
    const controls = [
      ["zoom-in", "+", () => this.viewport.zoomBy(1.25)],
      ["zoom-out", "-", () => this.viewport.zoomBy(0.8)],
      ["fit", "f", () => this.scene && this.viewport.fit(this.scene)],
      ["follow", "a", () => (this.viewport.follows = !this.viewport.follows)],
      ["freeze", " ", () => this.past.toggleFreeze()],
      ["step-back", "ArrowLeft", () => this.goTo(this.past.neighbour(-1))],
      ["step-forward", "ArrowRight", () => this.goTo(this.past.neighbour(1))],
      [null, "ArrowUp", () => this.list.selectNeighbour(this.instance?.id, -1)],
      [null, "ArrowDown", () => this.list.selectNeighbour(this.instance?.id, 1)],
      [null, "Escape", () => this.select(null)],
      [null, "/", () => this.list.search.focus()],
    ];
    /** @param {() => void} act */
    const perform = (act) => {
      act();
      this.render();
    };
    for (const [button, , act] of controls) if (button) byId(button).addEventListener("click", () => perform(act));
    window.addEventListener("keydown", (event) => {
      const act = controls.find(([, key]) => key === event.key)?.[2];
      const isTyping = event.target === this.list.search && !["ArrowUp", "ArrowDown"].includes(event.key);
      if (!act || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      perform(act);
    });
    byId("canvas").addEventListener("click", ({ target }) => target === byId("canvas") && this.select(null));
    this.list.search.addEventListener("input", () => this.attempt(() => this.pollList()));
  }

  /** @type {(poll: () => Promise<void>, period: number) => Promise<never>} */
  async repeat(poll, period) {
    for (;;) {
      await this.attempt(poll);
      await new Promise((wake) => setTimeout(wake, this.online ? period : LIST_PERIOD_MS));
    }
  }

  /** @param {() => Promise<void>} poll */
  async attempt(poll) {
    await poll().catch(() => (this.online = false));
    this.render();
  }

  /** @type {(search: string) => Promise<Listing | null>} */
  async find(search) {
    const listing = await ask("instances", { search });
    this.online = listing !== null;
    return listing;
  }

  async pollList() {
    const search = this.list.search.value;
    const listing = await this.find(search);
    if (search === this.list.search.value) this.list.listing = listing;
    if (this.instance && !this.instance.isGone) return;

    // An instance is known by its name across a reload of the page or a restart of the game.
    const lost = this.instance;
    const name = lost?.name ?? new URLSearchParams(location.hash.slice(1)).get("instance");
    const namesake = name === null ? null : (await this.find(name))?.instances.find((it) => it.name === name);
    const next = namesake ?? (lost ? null : listing?.instances[0]);
    // A frozen timeline is being read, and may be all that is left of a crash.
    if (next && this.instance === lost && !this.past.frozen) this.watch(next);
  }

  /** @param {Summary} summary */
  watch({ id, name }) {
    if (id === this.instance?.id) return;
    this.instance = { id, name, isGone: false };
    this.past = new Past();
    history.replaceState(null, "", `#${new URLSearchParams({ instance: name })}`);
    this.render();
  }

  async pollInstance() {
    const { instance, past } = this;
    if (!instance || instance.isGone) return;
    /** @type {Report | null} */
    const report = await ask("watch", { id: instance.id, from: past.report?.next ?? 0 });
    if (instance !== this.instance) return;
    instance.isGone = report === null;
    if (!report) return;
    if (report.item !== this.item) {
      this.item = report.item;
      this.past = new Past();
      this.loadScene(null);
    }
    this.past.add(report);
    if (this.viewport.follows && !this.past.frozen) {
      this.viewport.reveal(this.graph.rectsOf(report.active.map(({ node }) => node)));
    }
  }

  /** @param {Position | null} toggled The node that was opened or closed, or null for a new item. */
  async loadScene(toggled) {
    this.layout.abort();
    const { signal } = (this.layout = new AbortController());
    if (toggled === null) {
      this.open.clear();
      this.selection = this.scene = null;
      this.graph.draw(null);
    }
    this.layoutFailed = false;
    if (this.item === null) return;
    /** @type {Scene | null} */
    const scene = await ask("scene", { item: this.item, open: [...this.open].join() }, signal).catch(() => null);
    if (signal.aborted) return;
    this.layoutFailed = scene === null;
    if (!scene) return;
    this.graph.draw((this.scene = scene));
    const [focus] = this.graph.rectsOf([toggled, this.past.moment.active[0]?.node]);
    this.viewport.follows = toggled === null;
    this.viewport.present(scene, focus ?? scene.cards[0]);
    this.render();
  }

  /** @param {Position} node */
  toggle(node) {
    if (!this.open.delete(node)) this.open.add(node);
    this.loadScene(node);
  }

  /** @param {Position | StatementKey | null} selection */
  select(selection) {
    if (!this.viewport.isDragging) this.selection = selection;
    this.render();
  }

  /**
   * Opens what an active state is nested in, and brings it into view.
   * @param {Position} node
   */
  async locate(node) {
    const { active } = this.past.moment;
    const path = active.find((state) => state.node === node)?.path ?? [];
    const owners = active.filter((state) => state.node !== node && state.path.every((name, at) => name === path[at]));
    for (const owner of owners) this.open.add(owner.node);
    if (!this.graph.nodes.has(node)) await this.loadScene(node);
    const [rect] = this.graph.rectsOf([node]);
    if (rect) this.viewport.centre(rect);
    this.select(node);
  }

  /** @param {Step | undefined} step */
  goTo(step) {
    if (!step) return;
    this.past.goTo(step);
    this.viewport.reveal(this.graph.rectsOf([step.node, step.from]));
    this.select(step.node ?? step.statement ?? null);
  }

  get notice() {
    if (!this.online) return "The game has gone, or is not answering. This is the last that it sent. Reconnecting…";
    if (!this.instance?.isGone) return "";
    return `“${this.instance.name}” is gone. This is the last that it sent. Waiting for an instance of that name…`;
  }

  get placeholder() {
    if (this.scene || this.notice) return "";
    if (!this.instance) return "No instances yet. Make a probe with inspector.probe(name), and pass it to traced(..).";
    if (this.layoutFailed) return "This item could not be drawn.";
    return this.item === null ? "Waiting for this instance's first traced call…" : "Laying out…";
  }

  render() {
    const selected = this.graph.detailsOf(this.selection);
    this.list.render(this.instance?.id);
    this.toolbar.render(this.instance?.name ?? "", this.past, this.online);
    this.graph.mark(this.past.moment, this.selection);
    this.timeline.render(this.past);
    this.details.render(selected ?? this.scene?.details, Boolean(selected));
    fill(byId("follow"), { "aria-pressed": this.viewport.follows }, []);
    setText(byId("placeholder"), this.placeholder);
    setText(byId("notice"), this.notice);
    byId("notice").hidden = !this.notice;
  }
}

new App();
