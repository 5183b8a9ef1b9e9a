// What the page has learnt from the game. It is kept, since the game may be gone at any moment.

/** A game that is stopped in a debugger accepts a request, but does not answer it. */
const POLL_TIMEOUT_MS = 4000;
const MAX_SESSIONS = 20;
const MAX_SCENES = 40;
/** A smaller item is also fetched with all its nested items open, to be looked into after a crash. */
const MAX_NODES_TO_PREFETCH = 1500;

/** An instance that the page has shown. */
class Session {
  past = new Past();
  isGone = false;
  /** Whether the page has moved on from it to a namesake, which it does only once. */
  isSucceeded = false;

  /** @param {Summary} summary */
  constructor(summary) {
    this.summary = { ...summary };
  }

  /** @param {Report | null} report */
  take(report) {
    this.isGone = report?.isGone ?? true;
    if (!report) return;
    if (this.past.report && report.item !== this.past.report.item) this.past = new Past();
    this.past.add(report);
    // Once it is gone, a namesake may be its successor, and says nothing of whether it had a twin.
    const sharesName = this.isGone ? this.summary.sharesName : report.sharesName;
    Object.assign(this.summary, { item: report.itemName, itemId: report.item, sharesName });
  }
}

class Game {
  isOnline = true;
  /** @type {Map<number, Session>} */
  sessions = new Map();
  /** @type {Map<string, Scene>} */
  scenes = new Map();

  /**
   * What the game has at `path`, or null if it has no such thing. Throws if it does not answer.
   * @template T
   * @param {string} path
   * @param {Record<string, string | number>} query
   * @param {AbortSignal} signal
   * @returns {Promise<T | null>}
   */
  async ask(path, query, signal = AbortSignal.timeout(POLL_TIMEOUT_MS)) {
    const parameters = new URLSearchParams(Object.entries(query).map(([key, value]) => [key, String(value)]));
    const response = await fetch(`${path}?${parameters}`, { signal });
    return response.ok ? response.json() : null;
  }

  /** @type {(search: string) => Promise<Listing | null>} */
  async find(search) {
    const listing = await this.ask("instances", { search });
    this.isOnline = listing !== null;
    return listing;
  }

  /** @param {Summary} summary */
  sessionOf(summary) {
    const session = this.sessions.get(summary.id) ?? new Session(summary);
    remember(this.sessions, summary.id, session, MAX_SESSIONS);
    return session;
  }

  /** @param {Session} session */
  async poll(session) {
    const { report } = session.past;
    /** @type {Report | null} */
    const next = await this.ask("watch", { id: session.summary.id, from: report?.next ?? 0 });
    if (session.past.report === report) session.take(next);
  }

  /** @type {(item: number, open: Id[], signal: AbortSignal) => Promise<Scene | null>} */
  async scene(item, open, signal) {
    const scene = await this.sceneWith(item, open.join(), signal);
    if (!scene) return this.scenes.get(`${item} ${open.length > 0 ? "*" : ""}`) ?? null;
    const hasClosedItems = scene.ids.some((id) => !Object.hasOwn(scene.frames, id));
    if (hasClosedItems && scene.ids.length <= MAX_NODES_TO_PREFETCH) this.sceneWith(item, "*", undefined);
    return scene;
  }

  /** @type {(item: number, open: string, signal: AbortSignal | undefined) => Promise<Scene | null>} */
  async sceneWith(item, open, signal) {
    const key = `${item} ${open}`;
    const asked = () => (this.isOnline ? this.ask("scene", { item, open }, signal).catch(() => null) : null);
    /** @type {Scene | null} */
    const scene = this.scenes.get(key) ?? (await asked());
    if (scene) remember(this.scenes, key, scene, MAX_SCENES);
    return scene;
  }
}

/**
 * Puts a value last in a map, and drops the first if there are then too many.
 * @template K, V
 * @param {Map<K, V>} map
 * @param {K} key
 * @param {V} value
 * @param {number} most
 */
function remember(map, key, value, most) {
  map.delete(key);
  map.set(key, value);
  if (map.size > most) map.delete([...map.keys()][0]);
}
