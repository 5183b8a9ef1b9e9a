// The list of instances.

class InstanceList {
  /** @type {Map<number, HTMLElement>} */
  rows = new Map();
  /** @type {Listing | null} */
  listing = null;
  search = /** @type {HTMLInputElement} */ (byId("search"));

  /** @param {(instance: Summary) => void} onSelect */
  constructor(onSelect) {
    this.onSelect = onSelect;
    this.search.addEventListener("keydown", (event) => {
      const first = this.listing?.instances[0];
      if (event.key === "Enter" && first) onSelect(first);
    });
  }

  /**
   * Selects the instance that lies `offset` rows from `selected`.
   * @type {(selected: number | undefined, offset: number) => void}
   */
  selectNeighbour(selected, offset) {
    const instances = this.listing?.instances ?? [];
    const next = instances[instances.findIndex(({ id }) => id === selected) + offset];
    if (!next) return;
    this.onSelect(next);
    this.rows.get(next.id)?.scrollIntoView({ block: "nearest" });
  }

  /** @param {number | undefined} selected */
  render(selected) {
    if (!this.listing) return;
    const { instances, matches, total } = this.listing;
    const summaries = new Map(instances.map((instance) => [instance.id, instance]));
    const rows = reconcile(byId("instances"), this.rows, [...summaries.keys()], (id) => {
      const parts = ["name", "hint", "states"].map((role) => html("span", { class: role }));
      const row = html("button", { class: "instance" }, ...parts);
      row.addEventListener("click", () => this.onSelect(/** @type {Summary} */ (summaries.get(id))));
      return row;
    });
    instances.forEach((instance, index) => {
      const [name, item, states] = rows[index].children;
      const isRunning = instance.status === "Running";
      const status = isRunning ? [] : [instance.status.toLowerCase()];
      setText(name, instance.name);
      setText(item, instance.item ?? "");
      setText(states, [...status, ...instance.states].join(", "));
      states.classList.toggle("running", isRunning);
      fill(rows[index], { title: instance.name, "aria-current": instance.id === selected }, []);
    });
    const count = `${matches === total ? "" : `${matches} of `}${total} ${total === 1 ? "instance" : "instances"}`;
    setText(byId("instance-count"), matches > instances.length ? `${count}. Search to see past the first ${instances.length}.` : count);
  }
}
