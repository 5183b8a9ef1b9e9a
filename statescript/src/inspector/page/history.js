// What has happened to one instance, and the moment of it that the page shows.

const MAX_STEPS = 500;

/**
 * An entry, with all that was active just after it.
 * @typedef {Entry & { active: Active[] }} Step
 */

/**
 * @typedef {object} Moment
 * @property {number} time
 * @property {Active[]} active
 * @property {Step[]} steps The steps up to it, oldest first.
 */

class Past {
  /** @type {Step[]} */
  steps = [];
  /** @type {Report | null} */
  report = null;
  /**
   * While frozen: how things stood, how many steps came since, and the step shown if any.
   * @type {{ moment: Moment, missed: number, cursor: number | null } | null}
   */
  frozen = null;

  /** @param {Report} report */
  add(report) {
    // The report has only what is active now, so undo its entries to learn what was before.
    let active = report.active;
    const shown = report.entries.slice(1 - MAX_STEPS);
    const lost = report.lost + report.entries.length - shown.length;
    const fresh = shown.toReversed().map((entry) => {
      const step = { ...entry, active };
      active = active.filter((state) => state.node !== entry.node).concat(entry.before ?? []);
      return step;
    });
    if (lost > 0 && this.report) {
      const text = `${lost} events were lost: the page fell behind`;
      fresh.push({ kind: "lost", time: fresh.at(-1)?.time ?? report.now, call: "", text, reason: "", active });
    }
    if (fresh.length > 0) this.steps = this.steps.concat(fresh.reverse()).slice(-MAX_STEPS);
    if (this.frozen) this.frozen.missed += report.entries.length + report.lost;
    this.report = report;
  }

  /** The steps that the timeline lists. */
  get listed() {
    return this.frozen?.moment.steps ?? this.steps;
  }

  /** The step that the page has been taken back to. */
  get cursor() {
    return this.listed[this.frozen?.cursor ?? -1];
  }

  /** @returns {Moment} */
  get moment() {
    const step = this.cursor;
    if (step) return { ...step, steps: this.listed.slice(0, this.listed.indexOf(step) + 1) };
    return this.frozen?.moment ?? { time: this.report?.now ?? 0, active: this.report?.active ?? [], steps: this.steps };
  }

  freeze() {
    return (this.frozen ??= { moment: this.moment, missed: 0, cursor: null });
  }

  toggleFreeze() {
    if (this.frozen) this.frozen = null;
    else this.freeze();
  }

  /** @param {Step} step */
  goTo(step) {
    this.freeze().cursor = this.listed.indexOf(step);
  }

  /**
   * The step that lies `offset` from the one shown.
   * @param {number} offset
   * @returns {Step | undefined}
   */
  neighbour(offset) {
    return this.listed[(this.frozen?.cursor ?? this.listed.length) + offset];
  }
}
