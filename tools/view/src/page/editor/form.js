// The form for what is selected, or else for the item itself.

const FLAGS = ["parallel", "keep", "peek"];

/** Fields are shown in the order of the language. Any other comes last. */
const FIELD_ORDER = "context options derive from to on after for in if while do params type value body enter update exit check pool tag bans parallel keep peek docs".split(" ");

/** What can be declared in an item besides nodes and connections, with a start for each. */
const DECLARATIONS = { var: "var count: u32 = 0;", param: "param speed: f32 = 1.0;", input: "input Event;", jump: "jump Name -> state;", update: "update { }" };

class Form {
  /** What the form was built for. It is built again only when that changes, so that typing goes on through edits. */
  shape = "";
  /** What brings each control up to date. @type {(() => void)[]} */
  updates = [];

  /**
   * @param {Commands} commands
   * @param {(action: () => unknown) => void} attempt
   * @param {(item: ItemId) => void} onOpen
   */
  constructor(commands, attempt, onOpen) {
    this.commands = commands;
    this.draft = commands.draft;
    this.attempt = attempt;
    this.onOpen = onOpen;
  }

  render() {
    const { doc, board, selectedParts: parts } = this.draft;
    const { selection } = board.view;
    const subjects = selection.length === 0 ? (doc?.parts.filter(({ id }) => id === null) ?? []) : parts;
    const traits = subjects.map((part) => [keyOf(part), Object.keys(part.fields), part.nested, part.type, this.openExits(part)]);
    const shape = JSON.stringify([doc?.id, selection, traits, doc?.parts.filter(({ kind }) => kind === "node").length]);
    if (shape !== this.shape) {
      const focused = byId("form").querySelector("textarea:focus")?.getAttribute("name");
      [this.shape, this.updates] = [shape, []];
      for (const old of byId("form").children) old.toggleAttribute("inert", true);
      byId("form").replaceChildren(...(doc ? this.build(doc, selection, parts) : []));
      const again = byId("form").querySelector(`textarea[name="${CSS.escape(focused ?? "")}"]`);
      if (again instanceof HTMLElement) again.focus();
    }
    for (const update of this.updates) update();
  }

  /** @type {(doc: Doc, selection: Id[], parts: Part[]) => Node[]} */
  build(doc, selection, parts) {
    const { commands } = this;
    if (selection.length === 0) return this.ofItem(doc);
    if (selection.length === 1 && parts.length === 1) return this.ofPart(doc, parts[0]);
    if (parts.length > 0) return [heading(`${selection.length} selected`), this.actions(this.forSeveral(doc))];
    const [id] = selection;
    if (this.draft.owns(id)) return /@(start|any)$/.test(id) ? [heading(nameOf(id).replace(/.*@/, "")), this.actions({ "Connect…": () => commands.askAndConnect(id) })] : [];
    const nested = ownersOf(id).map((owner) => this.draft.part(owner)?.nested).find(Boolean);
    return nested ? [heading(`${id}, in a nested item`), this.actions({ "Step into": () => this.onOpen(nested) })] : [];
  }

  /** @param {Doc} doc */
  forSeveral(doc) {
    const { commands } = this;
    const group = doc.kind === "machine" ? () => commands.group() : null;
    return { "Group…": group, Duplicate: () => commands.duplicate(), Delete: () => commands.remove() };
  }

  /** @param {Doc} doc */
  ofItem(doc) {
    const { draft, commands } = this;
    const declarations = doc.parts.filter(({ id }) => id === null).map((part) => {
      const key = keyOf(part);
      /** @type {(text: string) => Edit} */
      const edit = (text) => (text.trim() ? { op: "set", at: draft.at(key), field: "text", text } : { op: "delete", at: [draft.at(key)] });
      return this.text(key, part.kind, () => draft.part(key)?.text ?? "", (text) => draft.edit(() => [edit(text)]));
    });
    const addition = this.text("", "add", () => "", (text) => draft.edit(() => [{ op: "add", text }]));
    const starters = Object.entries(DECLARATIONS).filter(([word]) => word !== "jump" || doc.kind === "machine").map(([word, text]) => [
      `+ ${word}`,
      () => {
        unsaved.set({ item: doc.id, part: "", field: "add" }, text);
        this.render();
        focusField("add");
      },
    ]);
    const anyState = doc.kind === "machine" ? () => commands.askAndConnect("@any") : null;
    return [
      heading(`${doc.kind} ${doc.name}`),
      html("div", { class: "fields" }, ...this.fields(null, doc.fields), ...declarations, addition),
      this.actions({ ...Object.fromEntries(starters), "+ rule from any state": anyState }),
    ];
  }

  /** @type {(doc: Doc, part: Part) => Node[]} */
  ofPart(doc, part) {
    const { draft, commands } = this;
    const id = keyOf(part);
    const mistakes = html("p", { class: "wrong" });
    this.updates.push(() => {
      const own = draft.doc?.errors.filter(({ at }) => at === draft.part(id)?.at) ?? [];
      setText(mistakes, own.flatMap(({ message, help }) => [message, help ?? []].flat()).join("\n"));
    });
    const fields = this.fields(id, part.fields);
    const whole = this.text(id, "text", () => draft.part(id)?.text ?? "", (text) => draft.edit(() => [{ op: "set", at: draft.at(id), field: "text", text }]));
    if (part.kind !== "node") {
      const invert = "if" in part.fields ? () => commands.invert(id) : null;
      const actions = { Earlier: () => commands.reorder(id, -1), Later: () => commands.reorder(id, 1), "Invert guard": invert, Delete: () => commands.remove() };
      return [heading(doc.kind === "graph" ? "wire" : part.kind === "edge" ? "rule" : part.kind), mistakes, this.actions(actions), html("div", { class: "fields" }, ...fields, whole)];
    }
    const { nested } = part;
    const halts = this.openExits(part).map((port) => [`${port} → halt`, () => commands.connect({ card: id, port }, "halt")]);
    const actions = this.actions({
      "Connect…": () => commands.askAndConnect(id),
      ...Object.fromEntries(halts),
      "+ rule from any state": draft.isBlock(id) ? () => commands.askAndConnect(`${id}@any`) : null,
      "Step into": nested ? () => this.onOpen(nested) : null,
      ...this.forSeveral(doc),
    });
    const name = this.text(id, "name", () => nameOf(id), (text) => commands.rename(id, text.trim()));
    const extras = [...(doc.kind === "machine" ? [this.blockChoice(id)] : []), ...(part.type ? [this.colour(part.type)] : [])];
    return [heading(part.keyword ?? "node"), mistakes, actions, html("div", { class: "fields" }, name, ...fields, ...extras, whole)];
  }

  /** The exits of a node that lead nowhere. @param {Part} part */
  openExits({ id }) {
    const rows = this.draft.board.drawing.cards.get(id ?? "")?.querySelectorAll(".row.exit:not([data-statement])");
    return [...(rows ?? [])].flatMap((row) => dataOf(row, "port") ?? []);
  }

  /** @type {(key: string | null, fields: Record<string, string>) => Node[]} */
  fields(key, fields) {
    const { draft } = this;
    /** @param {string} field */
    const rank = (field) => FIELD_ORDER.concat(field).indexOf(field);
    return Object.keys(fields).sort((a, b) => rank(a) - rank(b)).map((field) => {
      const read = () => (key === null ? draft.doc : draft.part(key))?.fields[field] ?? "";
      /** @param {string} text */
      const write = (text) => draft.edit(() => [{ op: "set", at: key === null ? null : draft.at(key), field, text }]);
      if (!FLAGS.includes(field)) return this.text(key ?? "", field, read, write);
      const box = /** @type {HTMLInputElement} */ (html("input", { type: "checkbox" }));
      return this.choice(field, box, () => (box.checked = read() !== ""), () => write(box.checked ? "true" : ""));
    });
  }

  /** @type {(key: string, name: string, read: () => string, write: (text: string) => Promise<unknown>) => Node} */
  text(key, name, read, write) {
    const field = new TextField({ item: this.draft.item ?? "", part: key, field: name }, read, write);
    this.updates.push(() => field.render());
    return field.element;
  }

  /** A control that writes as soon as it changes. @type {(name: string, control: HTMLElement, read: () => void, write: () => Promise<unknown>) => Node} */
  choice(name, control, read, write) {
    let isBusy = false;
    this.updates.push(() => isBusy || read());
    control.addEventListener("input", () => (isBusy = true));
    control.addEventListener("change", async () => {
      await write();
      isBusy = false;
      read();
    });
    return html("label", {}, name, fill(control, { "aria-label": name }, []));
  }

  /** @param {Id} id */
  blockChoice(id) {
    const blocks = this.commands.nodes.map(keyOf).filter((it) => this.draft.isBlock(it) && it !== id && !ownersOf(it).includes(id));
    const options = ["", ...blocks].map((value) => html("option", { value }, value || "(no block)"));
    const select = /** @type {HTMLSelectElement} */ (html("select", {}, ...options));
    return this.choice("inside", select, () => (select.value = ownersOf(id).at(-1) ?? ""), () => this.commands.move([id], select.value));
  }

  /** @param {string} type */
  colour(type) {
    const { draft } = this;
    const input = /** @type {HTMLInputElement} */ (html("input", { type: "color", title: `Of every ${type}. White is none.` }));
    const write = () => draft.edit(() => [{ op: "colour", type, colour: input.value === "#ffffff" ? "" : input.value }]);
    return this.choice("colour", input, () => (input.value = draft.doc?.colours[type] ?? "#ffffff"), write);
  }

  /** @param {Record<string, (() => unknown) | null>} actions */
  actions(actions) {
    const buttons = Object.entries(actions).flatMap(([label, act]) => (act ? button(label, {}, () => this.attempt(act)) : []));
    return html("div", { class: "actions" }, ...buttons);
  }
}

/** @param {string} text */
const heading = (text) => html("div", { class: "kind" }, text);
