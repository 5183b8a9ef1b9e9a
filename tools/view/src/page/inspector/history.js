// What has happened to one instance, and the moment of it that the page shows.

/** The page keeps this many of the latest steps, this many transitions before those, and all that led to what is active. */
const MAX_STEPS = 500;
const MAX_OLDER_TRANSITIONS = 100;
const MAX_OLDER_ALARMS = 5;

/** No filter hides these. */
const ALARMS = ["lost", "panic"];

/**
 * An entry, with its number and all that was active just after it.
 * @typedef {Entry & { number: number, active: Active[] }} Step
 */

/**
 * @typedef {object} Moment
 * @property {number} time
 * @property {Active[]} active
 * @property {Step[]} steps The steps up to it, oldest first.
 * @property {Step[]} causes Those of them that led to what is active.
 */

class Past {
  /** @type {Moment} */
  present = { time: 0, active: [], steps: [], causes: [] };
  /** @type {Report | null} */
  report = null;
  /**
   * While frozen: how things stood, how many steps came since, and the step shown if any.
   * @type {{ moment: Moment, missed: number, cursor: Step | null } | null}
   */
  frozen = null;

  /** @param {Report} report */
  add(report) {
    let { steps, causes } = this.present;
    if (report.entries.length + report.lost > 0 || !this.report) {
      steps = withCauses(steps.concat(stepsOf(report, this.report !== null)), report);
      causes = steps.filter((step) => report.causes.some(({ number }) => number === step.number));
      const older = steps.slice(0, -MAX_STEPS);
      const transitions = older.filter(({ kind }) => kind === "transition").slice(-MAX_OLDER_TRANSITIONS);
      const alarms = older.filter(({ kind }) => ALARMS.includes(kind)).slice(-MAX_OLDER_ALARMS);
      const kept = new Set([...causes, ...transitions, ...alarms]);
      steps = older.filter((step) => kept.has(step)).concat(steps.slice(-MAX_STEPS));
    }
    this.present = { time: report.now, active: report.active, steps, causes };
    if (this.frozen) this.frozen.missed += report.entries.length + report.lost;
    this.report = report;
  }

  /** The steps that the timeline can list. */
  get steps() {
    return (this.frozen?.moment ?? this.present).steps;
  }

  /** The step that the page has been taken back to. */
  get cursor() {
    return this.frozen?.cursor ?? undefined;
  }

  /** @returns {Moment} */
  get moment() {
    const step = this.cursor;
    if (step) return { ...step, steps: this.steps.slice(0, this.steps.indexOf(step) + 1), causes: [] };
    return this.frozen?.moment ?? this.present;
  }

  get hasPanicked() {
    return this.present.steps.at(-1)?.kind === "panic" && this.present.steps.at(-1)?.time === this.present.time;
  }

  freeze() {
    return (this.frozen ??= { moment: this.present, missed: 0, cursor: null });
  }

  toggleFreeze() {
    if (this.frozen) this.frozen = null;
    else this.freeze();
  }

  /**
   * The nearest step that is `wanted` before the one shown, or after it.
   * @type {(direction: -1 | 1, wanted: (step: Step) => boolean) => Step | undefined}
   */
  neighbour(direction, wanted) {
    const here = this.cursor?.number ?? Infinity;
    if (direction < 0) return this.steps.findLast((step) => step.number < here && wanted(step));
    return this.steps.find((step) => step.number > here && wanted(step));
  }
}

/**
 * A report has only what is active now, so its entries are undone to learn what was before.
 * @type {(report: Report, tellsOfLoss: boolean) => Step[]}
 */
function stepsOf(report, tellsOfLoss) {
  let { active, next: number } = report;
  const steps = report.entries.toReversed().map((entry) => {
    const step = { ...entry, number: --number, active };
    const added = ["enter", "found"].includes(entry.kind) ? active.findLastIndex((it) => idOf(it) === entry.state) : -1;
    active = active.filter((_, place) => place !== added).concat(entry.before ?? []);
    return step;
  });
  if (report.lost > 0 && tellsOfLoss) {
    const [time, text] = [steps.at(-1)?.time ?? report.now, `${report.lost} events were lost: the page fell behind`];
    steps.push({ kind: "lost", number: number - 0.5, time, call: "", text, reason: "", active });
  }
  return steps.reverse();
}

/**
 * Adds the causes that the page never got. Of what was active then, it knows only what still is.
 * @type {(steps: Step[], report: Report) => Step[]}
 */
function withCauses(steps, report) {
  const known = new Set(steps.map(({ number }) => number));
  const missed = report.causes.filter(({ number }) => !known.has(number));
  const added = missed.map(({ number, entry }) => {
    const active = report.active.filter((state) => state.since < entry.time || ownersOf(entry.statement ?? "").includes(idOf(state)));
    return { ...entry, number, active };
  });
  return steps.concat(added).sort((a, b) => a.number - b.number);
}

/**
 * The steps whose statements are marked as the latest: in each item that is active, its last transition with
 * those that it goes on from, or the wires of its last call. A switch, a stop or a load leaves none.
 * @type {(moment: Moment) => Step[]}
 */
function latestOf({ steps, active }) {
  const items = new Set(["", ...active.map(idOf)]);
  /** @type {Map<Id, Step>} */
  const earliestSoFar = new Map();
  const latest = [];
  for (const step of steps.toReversed()) {
    if (["found", "missing"].includes(step.kind) || ["stop", "reset"].includes(step.call)) break;
    // What came before a state was entered belongs to an earlier run of its item.
    if (step.kind === "enter") items.delete(step.state ?? "");
    if (step.within === undefined || !items.has(step.within)) continue;
    const later = earliestSoFar.get(step.within);
    const isSameCall = later?.time === step.time && later.call === step.call;
    if (!later || (isSameCall && (later.kind === "wire" || later.continues))) {
      latest.push(step);
      earliestSoFar.set(step.within, step);
    } else {
      items.delete(step.within);
    }
  }
  return latest;
}
