// The text fields of the form. What is typed in one is kept until the source has taken it.

/** Fields that hold a block of Rust or prose, where Enter begins a new line. */
const LONG_FIELDS = ["docs", "enter", "update", "exit", "check", "body", "do", "text"];

/** What an empty field shows. @type {Record<string, string>} */
const EXAMPLES = {
  options: "such as timed, settle",
  derive: "such as Clone, Debug",
  on: "a pattern of the input",
  after: "such as 500ms",
  if: "a condition",
  params: "such as target: Entity",
  value: "such as Timer::secs(1)",
  add: "any statement",
};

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
   * @param {Slot} slot
   * @param {() => string} read
   * @param {(text: string) => Promise<unknown>} write Gives something false if it was refused.
   */
  constructor(slot, read, write) {
    const name = slot.field;
    this.slot = slot;
    this.read = read;
    this.write = write;
    this.input = /** @type {HTMLTextAreaElement} */ (html("textarea", { name, "aria-label": name, placeholder: EXAMPLES[name] ?? "", rows: 1, spellcheck: false }));
    this.element = html("label", {}, name, this.input);
    this.input.addEventListener("input", () => {
      unsaved.set(this.slot, this.input.value);
      this.render();
    });
    // Neither a form that is being rebuilt nor a visit to another window says that the text is finished.
    this.input.addEventListener("blur", () => this.input.closest("[inert]") || !document.hasFocus() || this.commit());
    this.input.addEventListener("keydown", (event) => {
      if (event.key === "Escape") {
        unsaved.set(this.slot, null);
        this.input.removeAttribute("aria-invalid");
        this.render();
      } else if (event.key === "Enter" && !event.isComposing && (LONG_FIELDS.includes(name) ? event.ctrlKey || event.metaKey : !event.shiftKey)) {
        event.preventDefault();
        leaveField();
      }
    });
  }

  async commit() {
    const text = unsaved.find(this.slot)?.text;
    if (text === undefined || text === this.sending) return;
    this.sending = text;
    const isTaken = text === this.saved || Boolean(await this.write(text));
    this.sending = null;
    if (isTaken && unsaved.find(this.slot)?.text === text) unsaved.set(this.slot, null);
    fill(this.input, { "aria-invalid": !isTaken }, []);
    this.render();
  }

  render() {
    this.saved = this.read().replaceAll("\r\n", "\n");
    const text = unsaved.find(this.slot)?.text ?? this.saved;
    if (this.input.value !== text) this.input.value = text;
    this.input.rows = Math.min(12, text.split("\n").reduce((rows, line) => rows + Math.max(1, Math.ceil(line.length / 36)), 0));
  }
}
