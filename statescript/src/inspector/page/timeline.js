// The list of recent events, newest first.

/** @type {Partial<Record<Entry["kind"], string>>} */
const VERBS = { transition: "move", missing: "gone" };

class Timeline {
  /** @type {Map<Step, HTMLElement>} */
  rows = new Map();
  /** @type {Step[] | undefined} */
  listed;
  /** @type {Step | undefined} */
  cursor;

  /** @param {(step: Step) => void} onPick */
  constructor(onPick) {
    this.onPick = onPick;
  }

  /** @param {Past} past */
  render(past) {
    const { listed, cursor, frozen } = past;
    setText(byId("frozen-note"), frozen ? `${frozen.missed} newer` : "");
    setText(fill(byId("freeze"), { "aria-pressed": frozen !== null }, []), frozen ? "Resume" : "Freeze");
    byId("step-back").toggleAttribute("disabled", !past.neighbour(-1));
    byId("step-forward").toggleAttribute("disabled", !past.neighbour(1));
    if (listed === this.listed && cursor === this.cursor) return;
    Object.assign(this, { listed, cursor });

    const steps = listed.toReversed();
    const rows = reconcile(byId("timeline"), this.rows, steps, (step) => this.createRow(step));
    const current = cursor ? steps.indexOf(cursor) : -1;
    rows.forEach((row, index) => {
      const [step, earlier] = [steps[index], steps[index + 1]];
      row.classList.toggle("first-of-call", step.time !== earlier?.time || step.call !== earlier.call);
      row.classList.toggle("later", index < current);
      row.setAttribute("aria-current", String(index === current));
    });
    rows[current]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Step} step */
  createRow(step) {
    const text = html("span", { class: "text" }, step.text.replace(" ->", " →"));
    const row = html(
      "li",
      { "data-kind": step.kind, title: step.call && `During ${step.call}` },
      html("time", {}, step.time.toFixed(step.time < 1000 ? 3 : 1)),
      html("span", { class: "verb" }, VERBS[step.kind] ?? step.kind),
      html("span", {}, text, " ", html("span", { class: "reason" }, step.reason)),
    );
    // Not a click: by the time that the button is up again, new rows may have pushed this one away.
    row.addEventListener("pointerdown", () => this.onPick(step));
    return row;
  }
}
