// The list of instances, and after them those that the page has shown and that are gone.

class InstanceList {
  /** @type {Map<number, HTMLElement>} */
  rows = new Map();
  /** @type {Listing | null} */
  listing = null;
  /** @type {Map<number, Summary>} */
  listed = new Map();
  search = /** @type {HTMLInputElement} */ (byId("search"));

  /**
   * @param {Game} game
   * @param {(instance: Summary) => void} onSelect
   */
  constructor(game, onSelect) {
    this.game = game;
    this.onSelect = onSelect;
  }

  /** @returns {Promise<Listing | null>} The answer to the search as it stood when this was called. */
  async refresh() {
    const search = this.search.value;
    const listing = await this.game.find(search);
    if (search === this.search.value) this.listing = listing;
    return listing;
  }

  /** Asks first, since the rows may still be those of an earlier search. */
  async selectFirst() {
    const first = (await this.refresh())?.instances[0];
    if (!first) return;
    leaveField();
    this.onSelect(first);
  }

  /**
   * Selects the instance that lies `offset` rows from `selected`.
   * @type {(selected: number | undefined, offset: number) => void}
   */
  selectNeighbour(selected, offset) {
    const instances = [...this.listed.values()];
    const next = instances[instances.findIndex(({ id }) => id === selected) + offset];
    if (!next) return;
    this.onSelect(next);
    this.rows.get(next.id)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number | undefined} selected */
  render(selected) {
    if (!this.listing) return;
    const { instances, matches, total } = this.listing;
    // Only the instance on show is polled. That another is gone is seen from a list that is whole.
    /** @param {Session} session */
    const hasGone = ({ isGone, summary }) => isGone || (instances.length === total && instances.every(({ id }) => id !== summary.id));
    const gone = [...this.game.sessions.values()].filter((session) => session.past.report && hasGone(session));
    const summaries = [...instances, ...gone.map(({ summary }) => summary).sort((a, b) => a.id - b.id)];
    this.listed = new Map(summaries.map((summary) => [summary.id, summary]));
    const rows = reconcile(byId("instances"), this.rows, [...this.listed.keys()], (id) => {
      const row = button("", { class: "instance" }, () => this.onSelect(/** @type {Summary} */ (this.listed.get(id))));
      return fill(row, {}, ["name", "hint", "states"].map((role) => html("span", { class: role })));
    });
    [...this.listed.values()].forEach((instance, index) => {
      const [name, item, states] = rows[index].children;
      const session = this.game.sessions.get(instance.id);
      const isGone = session !== undefined && hasGone(session);
      const isRunning = instance.status === "Running";
      const status = isRunning ? [] : [instance.status.toLowerCase()];
      setText(name, labelOf(instance));
      setText(item, instance.item ?? "");
      setText(states, isGone ? "gone" : [...status, ...instance.states].join(", "));
      states.classList.toggle("running", isRunning && !isGone && this.game.isOnline);
      fill(rows[index], { "aria-current": instance.id === selected }, []);
    });
    const count = `${matches === total ? "" : `${matches} of `}${total} ${total === 1 ? "instance" : "instances"}`;
    setText(byId("instance-count"), matches > instances.length ? `${count}. Search to see past the first ${instances.length}.` : count);
  }
}
