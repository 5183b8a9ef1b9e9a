// The item's source and its problems, beside the drawing.

const OWN_EDITOR_KEY = "statescript-editor";

/** The address that opens a file's line in each editor. @type {Record<string, (path: string, line: number) => string>} */
const OWN_EDITORS = {
  "VS Code": (path, line) => `vscode://file/${encodeURI(path).replace(/^\//, "")}:${line}`,
  Zed: (path, line) => `zed://file/${encodeURI(path).replace(/^\//, "")}:${line}`,
  JetBrains: (file, line) => `idea://open?${new URLSearchParams({ file, line: String(line) })}`,
};

class SourcePanel {
  ownEditor = /** @type {HTMLSelectElement} */ (byId("own-editor"));
  /** What `cargo check` last found. @type {CheckError[]} */
  checked = [];
  /** What the panel was last built from. @type {unknown[]} */
  shown = [];

  /**
   * @param {Draft} draft
   * @param {(item: ItemId) => void} onOpen
   */
  constructor(draft, onOpen) {
    this.draft = draft;
    this.onOpen = onOpen;
    this.ownEditor.append(...Object.keys(OWN_EDITORS).map((name) => html("option", {}, name)));
    this.ownEditor.value = storage()?.getItem(OWN_EDITOR_KEY) ?? this.ownEditor.value;
    this.ownEditor.addEventListener("change", () => {
      storage()?.setItem(OWN_EDITOR_KEY, this.ownEditor.value);
      this.render();
    });
    byId("source").addEventListener("click", ({ target }) => {
      const id = target instanceof Element ? dataOf(target, "id") : null;
      if (id && getSelection()?.isCollapsed) draft.board.locate(id);
    });
  }

  /** @type {(path: string, line: number) => string} */
  linkTo(path, line) {
    return (OWN_EDITORS[this.ownEditor.value] ?? OWN_EDITORS["VS Code"])(path, line);
  }

  render() {
    const { doc, changed, board, selectedParts } = this.draft;
    const inputs = [doc, changed, board.view.selection, this.checked, this.ownEditor.value];
    if (inputs.every((input, place) => input === this.shown[place])) return;
    this.shown = inputs;
    this.renderProblems(doc);
    if (!doc) return byId("source").replaceChildren();

    const line = selectedParts[0]?.range.line ?? doc.source.line;
    setText(fill(byId("source-link"), { href: this.linkTo(doc.source.path, line) }, []), `${doc.source.file}:${line}`);
    /** @type {[name: string, ranges: TextRange[]][]} */
    const marks = [
      ["selected", selectedParts.map(({ range }) => range)],
      ["changed", changed ? [changed] : []],
      ["mistaken", doc.errors.flatMap(({ range }) => range ?? [])],
    ];
    const ranges = [...marks.flatMap(([, ranges]) => ranges), ...doc.parts.map(({ range }) => range)];
    const cuts = [...new Set([0, doc.source.text.length, ...ranges.flatMap(({ from, to }) => [from, to])])].sort((a, b) => a - b);
    const pieces = cuts.slice(1).map((end, place) => {
      const covers = (/** @type {TextRange} */ { from, to }) => from < end && end <= to;
      const classes = marks.filter(([, ranges]) => ranges.some(covers)).map(([name]) => name);
      const id = doc.parts.findLast(({ range }) => covers(range))?.id ?? "";
      return html("span", { class: classes.join(" "), "data-id": id }, doc.source.text.slice(cuts[place], end));
    });
    patchChildren(byId("source"), pieces);
    (byId("source").querySelector(".selected") ?? byId("source").querySelector(".changed"))?.scrollIntoView({ block: "nearest" });
    byId("source").scrollLeft = 0;
  }

  /** @param {Doc | null} doc */
  renderProblems(doc) {
    const own = (doc?.errors ?? []).map(({ message, at }) => {
      const id = doc?.parts.find((part) => part.at === at)?.id;
      return button(message, { class: "link" }, () => (id ? this.draft.board.locate(id) : this.draft.board.select([])));
    });
    const elsewhere = this.checked
      .filter(({ item }) => item !== doc?.id)
      .map(({ item, place, message }) => button(`${place}: ${message}`, { class: "link" }, () => item && this.onOpen(item)));
    byId("problems").replaceChildren(...own, ...elsewhere);
  }
}
