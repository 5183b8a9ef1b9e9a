// Opens items, follows the files, and keeps every part of the page in step.

const REVISION_PERIOD_MS = 300;

class Editor {
  draft = new Draft(() => this.render());
  commands = new Commands(this.draft);
  handles = new Handles(this.draft);
  gestures = new Gestures(this.commands, this.handles, (action) => this.attempt(action));
  form = new Form(this.commands, (action) => this.attempt(action), (item) => this.goTo(item));
  source = new SourcePanel(this.draft, (item) => this.goTo(item));
  /** @type {Watcher | null} */
  watcher = null;
  revision = "";
  /** Why the tool cannot be reached. */
  outage = "";

  constructor() {
    const controls = this.controls.map(([id, keys, act]) => /** @type {Control} */ ([id, keys, () => this.attempt(act)]));
    bindControls([...this.draft.board.controls, ...controls], () => this.render());
    window.addEventListener("popstate", () => this.openFromAddress());
    window.addEventListener("beforeunload", (event) => unsaved.entries.length > 0 && event.preventDefault());
    document.addEventListener("paste", (event) => {
      if (document.activeElement?.matches("input, textarea")) return;
      this.attempt(() => this.commands.paste(event.clipboardData?.getData("text/plain") ?? null, this.commands.currentBlock));
    });
    byId("canvas").addEventListener("dblclick", (event) => this.attempt(() => this.doubleClick(event)));
    byId("creation-form").addEventListener("submit", (event) => this.create(event));
    this.attempt(() => this.begin());
  }

  /** @returns {Control[]} */
  get controls() {
    const { draft, commands } = this;
    const selected = () => draft.board.view.selection[0];
    const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
    return [
      ["back", [], () => history.back()],
      ["open-item", ["o"], () => this.chooseItem()],
      ["new-item", [], () => this.askForItem()],
      ["add", ["n"], () => commands.addNode()],
      ["undo", ["Ctrl+z"], () => this.travel("undo")],
      ["redo", ["Ctrl+Shift+z", "Ctrl+y"], () => this.travel("redo")],
      ["relayout", [], () => this.relayout()],
      ["check", [], () => this.check()],
      [null, ["c"], () => commands.askAndConnect(selected())],
      [null, ["g"], () => commands.group()],
      [null, ["!"], () => commands.invert(selected())],
      [null, ["["], () => commands.reorder(selected(), -1)],
      [null, ["]"], () => commands.reorder(selected(), 1)],
      [null, ["Enter", "F2"], () => focusField("name")],
      [null, ["Delete", "Backspace"], () => commands.remove()],
      [null, ["Ctrl+a"], () => draft.board.select(commands.nodes.map(keyOf))],
      [null, ["Ctrl+c"], () => this.copy(false)],
      [null, ["Ctrl+x"], () => this.copy(true)],
      [null, ["Ctrl+d"], () => commands.duplicate()],
      ...Object.entries(arrows).map(([key, [x, y]]) => /** @type {Control} */ ([null, [key], () => commands.selectTowards({ x, y })])),
    ];
  }

  /** Does something for the user, and tells them if it fails. @param {() => unknown} action */
  async attempt(action) {
    try {
      await action();
    } catch (error) {
      this.draft.say(messageOf(error));
    }
  }

  async begin() {
    keepDoing(() => this.followFiles(), REVISION_PERIOD_MS);
    const { items, games } = await call("items", {});
    this.watcher = new Watcher(this.draft, games);
    if (fragment().has("item")) await this.openFromAddress();
    else if (items.length === 1) await this.goTo(items[0].id);
    else if (items.length > 1) await this.chooseItem();
    this.render();
  }

  async followFiles() {
    // A new drawing would take the cards out of the user's hand.
    if (this.gestures.press) return;
    const answer = await call("revision", {}).catch(messageOf);
    const outage = typeof answer === "string" ? answer : "";
    const revision = typeof answer === "string" ? this.revision : answer.revision;
    const isNews = outage !== this.outage || revision !== this.revision;
    Object.assign(this, { outage, revision });
    if (isNews && !outage && this.draft.item !== null) await this.draft.refresh();
    if (isNews) this.render();
  }

  async openFromAddress() {
    const item = fragment().get("item");
    if (item !== null) await this.draft.open(item);
  }

  /** @param {ItemId} item */
  async goTo(item) {
    if (item === this.draft.item) return;
    const address = `#${new URLSearchParams({ ...Object.fromEntries(fragment()), item })}`;
    history[this.draft.item === null ? "replaceState" : "pushState"](null, "", address);
    await this.openFromAddress();
  }

  async chooseItem() {
    const { items, problems } = await call("items", {});
    if (problems.length > 0) this.draft.say(problems.join("\n"));
    const choices = items.map(({ id, name, kind, place, errors }) => ({ label: name, hint: `${errors > 0 ? "has errors · " : ""}${kind} · ${place}`, value: id }));
    const item = await pick("Open which item?", choices);
    if (item !== null) await this.goTo(item);
  }

  async askForItem() {
    const { files } = await call("items", {});
    const options = files.map(({ id, name }) => html("option", { value: id, ...(name === this.draft.doc?.source.file && { selected: "" }) }, name));
    byId("creation-file").replaceChildren(...options);
    setText(byId("creation-error"), "");
    /** @type {HTMLDialogElement} */ (byId("creation")).showModal();
  }

  /** @param {SubmitEvent} event */
  async create(event) {
    event.preventDefault();
    const form = /** @type {HTMLFormElement} */ (byId("creation-form"));
    const [file, kind, name, context] = ["file", "kind", "name", "context"].map((field) => String(new FormData(form).get(field)).trim());
    const created = await call("create", { file, kind, name, context: context || undefined }).catch(messageOf);
    if (typeof created === "string") return setText(byId("creation-error"), created);
    /** @type {HTMLDialogElement} */ (byId("creation")).close();
    leaveField();
    form.reset();
    await this.goTo(created.item);
  }

  /** @param {"undo" | "redo"} direction */
  async travel(direction) {
    const { item } = await this.draft.inTurn(() => call(direction, {}));
    this.draft.say("");
    await (item === this.draft.item ? this.draft.refresh() : this.goTo(item));
  }

  async relayout() {
    const { board } = this.draft;
    if ((await this.draft.edit(() => [{ op: "relayout" }])) && board.drawing.scene) board.viewport.present(board.drawing.scene);
  }

  /** Text that is selected in the source is copied as in any page. @param {boolean} cuts */
  copy(cuts) {
    const text = getSelection()?.toString();
    return text ? navigator.clipboard.writeText(text) : this.commands.copy(cuts);
  }

  async check() {
    const [control, began] = [byId("check"), Date.now()];
    const tick = () => setText(control, `Checking… ${Math.round((Date.now() - began) / 1000)} s`);
    const timer = setInterval(tick, 1000);
    tick();
    control.toggleAttribute("disabled", true);
    try {
      const { errors, success } = await call("check", {});
      this.source.checked = errors;
      if (this.draft.item !== null) await this.draft.refresh();
      this.draft.say(success ? "It compiles." : `It does not compile: ${errors.length} ${errors.length === 1 ? "error" : "errors"}.`, success);
    } finally {
      clearInterval(timer);
      setText(control, "Check");
      control.toggleAttribute("disabled", false);
    }
  }

  /** Steps into a nested item, or shows a state's type or else the statement in the user's own editor. @param {MouseEvent} event */
  doubleClick(event) {
    const { doc, selectedParts } = this.draft;
    const [part] = selectedParts;
    if (event.target === byId("canvas")) {
      const point = this.draft.board.viewport.pointOf(event);
      return this.commands.addNode(undefined, { block: this.gestures.blockAt(point), point });
    }
    if (!doc || !part || (event.target instanceof Element && event.target.closest(".toggle, .handle"))) return;
    if (part.nested) return this.goTo(part.nested);
    const { path, line } = part.definition ?? { path: doc.source.path, line: part.range.line };
    html("a", { href: this.source.linkTo(path, line) }).click();
  }

  render() {
    const { draft, watcher } = this;
    const { doc, message, obstacle } = draft;
    document.title = doc ? `${doc.name} · statescript editor` : "statescript editor";
    setText(byId("open-item"), doc?.name ?? "Open an item");
    byId("undo").toggleAttribute("disabled", doc?.canUndo === false);
    byId("redo").toggleAttribute("disabled", doc?.canRedo === false);
    for (const id of ["add", "relayout"]) byId(id).toggleAttribute("disabled", !doc || obstacle !== "");
    this.handles.render();
    this.form.render();
    this.source.render();
    watcher?.render();
    const trouble = this.outage || (obstacle && `Read-only: ${obstacle}`);
    byId("notice").classList.toggle("calm", !trouble && (message.isCalm || !message.text));
    const placeholder = draft.item === null ? "Open an item, or create one." : "";
    const advice = doc && this.commands.nodes.length === 0 ? "Drag from the + below the start dot to an empty spot, to add the first node." : "";
    draft.board.render(placeholder, trouble || message.text || watcher?.notice || advice);
  }
}

buildStage();
bindTheme();
new Editor();
