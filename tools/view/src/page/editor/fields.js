// The text fields of the form. What is typed in one is kept until the source has taken it.

/** Fields that hold a block of Rust or prose, where Enter begins a new line. */
const LONG_FIELDS = ["docs", "enter", "update", "exit", "check", "body", "do"];

/** Text that the source has not taken, by item, part and field. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} name */
function focusField(name) {
  const field = byId("form").querySelector(`textarea[name="${name}"]`) ?? byId("form").querySelector("textarea");
  if (field instanceof HTMLTextAreaElement) field.select();
}

class TextField {
  /** What the source has. */
  saved = "";
  /** What is on its way there. @type {string | null} */
  sending = null;

  /**
   * @param {string} owner Names the item and the part.
   * @param {string} name
   * @param {() => string} read
   * @param {(text: string) => Promise<unknown>} write Gives something false if it was refused.
   */
  constructor(owner, name, read, write) {
    this.key = `${owner} ${name}`;
    this.read = read;
    this.write = write;
    this.input = /** @type {HTMLTextAreaElement} */ (html("textarea", { name, "aria-label": name, rows: 1, spellcheck: false }));
    this.element = html("label", {}, name, this.input);
    this.input.addEventListener("input", () => {
      unsaved.set(this.key, this.input.value);
      this.render();
    });
    this.input.addEventListener("blur", () => this.commit());
    this.input.addEventListener("keydown", (event) => {
      if (event.key === "Escape") {
        unsaved.delete(this.key);
        this.input.removeAttribute("aria-invalid");
        this.render();
      } else if (event.key === "Enter" && !event.isComposing && (LONG_FIELDS.includes(name) ? event.ctrlKey || event.metaKey : !event.shiftKey)) {
        event.preventDefault();
        leaveField();
      }
    });
  }

  async commit() {
    const text = unsaved.get(this.key);
    if (text === undefined || text === this.sending) return;
    this.sending = text;
    const isTaken = text === this.saved || Boolean(await this.write(text));
    this.sending = null;
    if (isTaken && unsaved.get(this.key) === text) unsaved.delete(this.key);
    fill(this.input, { "aria-invalid": !isTaken }, []);
    this.render();
  }

  render() {
    this.saved = this.read().replaceAll("\r\n", "\n");
    const text = unsaved.get(this.key) ?? this.saved;
    if (this.input.value !== text) this.input.value = text;
    this.input.rows = Math.min(12, text.split("\n").reduce((rows, line) => rows + Math.max(1, Math.ceil(line.length / 36)), 0));
  }
}
