// The list of recent events, newest first, and of those that led to what is active.

/** @type {Partial<Record<Entry["kind"], string>>} */
const VERBS = { transition: "move", missing: "gone" };

/** @param {Step} step */
const verbOf = (step) => VERBS[step.kind] ?? step.kind;

/** @param {Step} step */
const clockOf = (step) => step.time.toFixed(step.time < 1000 ? 3 : 1);

/**
 * What counts as a transition among these steps. A graph has none, so there it is a state that is entered.
 * @type {(steps: Step[]) => (step: Step) => boolean}
 */
function transitionsAmong(steps) {
  const kind = steps.some((step) => step.kind === "transition") ? "transition" : "enter";
  return (step) => step.kind === kind;
}

class Timeline {
  /** @type {Map<Step, HTMLElement>} */
  rows = new Map();
  /** @type {Map<Step, HTMLElement>} */
  causeRows = new Map();
  filter = /** @type {HTMLInputElement} */ (byId("filter"));
  onlyTransitions = false;
  /** What the list was last built from. @type {unknown[]} */
  shown = [];

  /** @param {(step: Step) => void} onPick */
  constructor(onPick) {
    this.onPick = onPick;
  }

  /**
   * Whether a step has every word of the filter, and none that follows a `-`.
   * @type {(past: Past) => (step: Step) => boolean}
   */
  passes(past) {
    const words = this.filter.value.toLowerCase().split(/\s+/).filter((word) => word && word !== "-");
    const isOfKind = this.onlyTransitions ? transitionsAmong(past.steps) : () => true;
    return (step) => {
      const text = `${verbOf(step)} ${step.kind} ${step.text} ${step.reason}`.toLowerCase();
      const hasWords = words.every((word) => (/^-[^>]/.test(word) ? !text.includes(word.slice(1)) : text.includes(word)));
      return ALARMS.includes(step.kind) || (hasWords && isOfKind(step));
    };
  }

  /** @type {(past: Past, showsCauses: boolean) => void} */
  render(past, showsCauses) {
    const { steps, cursor, frozen } = past;
    this.renderCauses(showsCauses ? past.moment.causes : []);
    setText(byId("frozen-note"), frozen ? `${frozen.missed} newer` : "");
    setText(fill(byId("freeze"), { "aria-pressed": frozen !== null }, []), frozen ? "Resume" : "Freeze");
    fill(byId("only-transitions"), { "aria-pressed": this.onlyTransitions }, []);
    const inputs = [steps, cursor, this.filter.value, this.onlyTransitions];
    if (inputs.every((input, place) => input === this.shown[place])) return;
    this.shown = inputs;

    const passes = this.passes(past);
    byId("step-back").toggleAttribute("disabled", !past.neighbour(-1, passes));
    byId("step-forward").toggleAttribute("disabled", !past.neighbour(1, passes));
    byId("previous-transition").toggleAttribute("disabled", !past.neighbour(-1, transitionsAmong(steps)));
    const afterGaps = new Set(steps.filter((step, place) => place > 0 && step.number > steps[place - 1].number + 1));
    const listed = steps.filter((step) => step === cursor || passes(step)).reverse();
    const rows = reconcile(byId("timeline"), this.rows, listed, (step) => this.createRow(step));
    const current = cursor ? listed.indexOf(cursor) : -1;
    rows.forEach((row, index) => {
      const [step, earlier] = [listed[index], listed[index + 1]];
      row.classList.toggle("first-of-call", step.time !== earlier?.time || step.call !== earlier.call);
      row.classList.toggle("after-gap", afterGaps.has(step));
      row.classList.toggle("later", index < current);
      row.setAttribute("aria-current", String(index === current));
    });
    rows[current]?.scrollIntoView({ block: "nearest" });
  }

  /** @param {Step[]} causes */
  renderCauses(causes) {
    byId("causes").hidden = causes.length === 0;
    reconcile(byId("cause-list"), this.causeRows, causes, (step) =>
      button(`${clockOf(step)}  ${withArrow(step.text)}`, { class: "link", title: step.reason }, () => this.onPick(step)),
    );
  }

  /** @param {Step} step */
  createRow(step) {
    const text = html("span", { class: "text" }, withArrow(step.text));
    const row = html(
      "li",
      { "data-kind": step.kind, title: step.call && `During ${step.call}` },
      html("time", {}, clockOf(step)),
      html("span", { class: "verb" }, verbOf(step)),
      html("span", {}, text, " ", html("span", { class: "reason" }, step.reason)),
    );
    // Not a click: by the time that the button is up again, new rows may have pushed this one away.
    row.addEventListener("pointerdown", () => this.onPick(step));
    return row;
  }
}
