// Shows a running instance of the open item on the drawing that is being edited.

const INSTANCES_PERIOD_MS = 1000;
const REPORT_PERIOD_MS = 120;

/**
 * The nodes and the statements of the outermost item, as text that is the same if they are.
 * @param {Scene} scene
 */
function outlineOf({ details, ids }) {
  const statements = Object.keys(details).filter((id) => id.startsWith("#")).sort();
  const isOwn = (/** @type {Id} */ id) => ownersOf(id).every((owner) => details[owner]?.kind.endsWith("block"));
  return JSON.stringify([ids.filter(isOwn).sort(), statements.map((id) => details[id].title.replace(/\s+/g, ""))]);
}

class Watcher {
  select = /** @type {HTMLSelectElement} */ (byId("live"));
  /** By the game's number and the instance's name. @type {Map<string, { game: number, id: number }>} */
  instances = new Map();
  /** @type {Map<string, HTMLElement>} */
  options = new Map();
  /** What the chosen instance last said, and how the build that runs it draws its item. @type {{ id: number, report: Report, scene: Scene } | null} */
  seen = null;

  /**
   * @param {Draft} draft
   * @param {string[]} games
   */
  constructor(draft, games) {
    this.draft = draft;
    this.games = games;
    this.select.hidden = games.length === 0;
    if (games.length === 0) return;
    keepDoing(() => this.list(), INSTANCES_PERIOD_MS);
    keepDoing(() => this.poll(), REPORT_PERIOD_MS);
  }

  /** @type {(game: number, path: string, query: Record<string, string>) => Promise<any>} */
  ask(game, path, query) {
    return call("game", { game, path: `/${path}?${new URLSearchParams(query)}` }).catch(() => null);
  }

  async list() {
    const search = this.draft.doc?.name ?? "";
    /** @type {(Listing | null)[]} */
    const listings = await Promise.all(this.games.map((_, game) => this.ask(game, "instances", { search })));
    const found = listings.flatMap((listing, game) =>
      (listing?.instances ?? []).filter(({ item }) => item === search).map((instance) => {
        const label = `${labelOf(instance)}${this.games.length > 1 ? ` at ${this.games[game]}` : ""}`;
        return /** @type {const} */ ([label, { game, id: instance.id }]);
      }),
    );
    this.instances = new Map(found);
    // The chosen one stays listed while its game restarts.
    const labels = [...new Set(["", ...this.instances.keys(), this.select.value])];
    const [none] = reconcile(this.select, this.options, labels, (value) => html("option", { value }, value));
    setText(none, found.length > 0 ? `Live: ${found.length} running` : "Live: none running");
  }

  async poll() {
    const chosen = this.instances.get(this.select.value);
    const before = this.seen?.id === chosen?.id ? this.seen : null;
    /** @type {Report | null} */
    const report = chosen ? await this.ask(chosen.game, "watch", { id: String(chosen.id), from: String(before?.report.next ?? 0) }) : null;
    const isKnown = before?.report.item === report?.item;
    const scene = chosen && report && (isKnown ? before?.scene : await this.ask(chosen.game, "scene", { item: String(report.item) }));
    const wasShown = this.seen !== null;
    this.seen = chosen && report && scene && !report.isGone ? { id: chosen.id, report, scene } : null;
    if (wasShown || this.seen) this.draft.onChange();
  }

  get isStale() {
    const { scene } = this.draft.board.drawing;
    return Boolean(this.seen && scene && outlineOf(this.seen.scene) !== outlineOf(scene));
  }

  get notice() {
    if (this.select.value && !this.instances.has(this.select.value)) return `No running instance of this item is called “${this.select.value}”.`;
    return this.isStale ? "The running build is not of this source, so nothing is marked. Build and run the game again." : "";
  }

  render() {
    const { board } = this.draft;
    const report = this.isStale ? undefined : this.seen?.report;
    markActive(board.drawing, report?.active ?? [], report?.now ?? 0);
    const causes = report?.causes.map(({ entry }) => entry) ?? [];
    // A nested item was not compared with its source, so only the outermost item's statements are marked.
    const own = causes.filter(({ within }) => within === "");
    const latest = own.filter(({ time }) => time === own.at(-1)?.time);
    board.drawing.mark("fired", latest.flatMap(({ statement, from }) => (statement ? board.drawing.partsOf(statement, from) : [])));
    board.followed = report ? leavesOf(report.active) : [];
    byId("follow").hidden = !report;
  }
}
