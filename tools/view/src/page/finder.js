// Finding a node by its name, at any level, open or not.

const MAX_FOUND = 10;

class Finder {
  field = /** @type {HTMLInputElement} */ (byId("find"));
  /** @type {Id[]} */
  found = [];
  cursor = 0;

  /**
   * @param {Drawing} drawing
   * @param {(id: Id) => void} onPick
   */
  constructor(drawing, onPick) {
    this.drawing = drawing;
    this.onPick = onPick;
    this.field.addEventListener("input", () => this.search());
    this.field.addEventListener("blur", () => {
      this.field.value = "";
      this.search();
    });
    this.field.addEventListener("keydown", (event) => {
      const offset = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (event.key === "Enter") this.pick(this.found[this.cursor]);
      else if (offset) this.render(Math.max(0, Math.min(this.cursor + offset, this.found.length - 1, MAX_FOUND - 1)));
      else return;
      event.preventDefault();
    });
    // The field would lose the focus, and the list go, before the click.
    byId("found").addEventListener("mousedown", (event) => event.preventDefault());
  }

  search() {
    const text = this.field.value.trim().toLowerCase();
    /** @param {Id} id */
    const rank = (id) => {
      const name = text.includes(".") ? id.toLowerCase() : id.slice(id.lastIndexOf(".") + 1).toLowerCase();
      return [name === text, name.startsWith(text), name.includes(text)].indexOf(true);
    };
    const ids = text ? (this.drawing.scene?.ids ?? []) : [];
    this.found = ids.filter((id) => rank(id) >= 0).sort((a, b) => rank(a) - rank(b));
    this.drawing.mark("found", this.drawing.cardsOf(this.found.map((id) => this.drawing.nearestDrawn(id))));
    this.render(0);
  }

  /** @param {number} cursor */
  render(cursor) {
    this.cursor = cursor;
    const rows = this.found
      .slice(0, MAX_FOUND)
      .map((id, place) => button(id, { class: "link", tabindex: -1, "aria-current": place === cursor }, () => this.pick(id)));
    const rest = this.found.length - rows.length;
    const note = rows.length === 0 ? "No state has that name." : rest > 0 ? `and ${rest} more` : "";
    byId("found").replaceChildren(...rows, html("div", { class: "hint" }, note));
    byId("found").hidden = this.field.value.trim() === "";
  }

  /** @param {Id | undefined} id */
  pick(id) {
    if (id === undefined) return;
    leaveField();
    this.onPick(id);
  }
}
