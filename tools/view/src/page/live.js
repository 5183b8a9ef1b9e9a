// Watching a running instance: its name, its active states and their times.

/** A name, with what tells it from its namesakes. @param {Summary} summary */
const labelOf = ({ name, sharesName, serial }) => (sharesName ? `${name} #${serial}` : name);

/** @param {Active} state */
const idOf = (state) => state.path.join(".");

/**
 * Each active state once, in the order of the source, with its time or how many instances it has.
 * @type {(active: Active[], now: number) => { id: Id, path: string[], label: string }[]}
 */
function summarise(active, now) {
  const ordered = active.toSorted((a, b) => Number(isBoxed(a)) - Number(isBoxed(b)) || a.node - b.node);
  return [...new Set(ordered.map(idOf))].map((id) => {
    const instances = active.filter((state) => idOf(state) === id);
    const label = instances.length > 1 ? `×${instances.length}` : timeInState(instances[0], now);
    return { id, path: instances[0].path, label };
  });
}

/** Whether it is in a boxed item, which the drawing does not show. @param {Active} state */
const isBoxed = (state) => state.path[0].startsWith("[");

/**
 * The active states that have none active inside them, the latest to be entered last.
 * @param {Active[]} active
 */
function leavesOf(active) {
  const owners = new Set(active.flatMap((state) => ownersOf(idOf(state))));
  const leaves = active.filter((state) => !owners.has(idOf(state)));
  return leaves.sort((a, b) => a.since - b.since).map(idOf);
}

/** @type {(drawing: Drawing, active: Active[], now: number) => void} */
function markActive(drawing, active, now) {
  const labels = new Map(summarise(active, now).map(({ id, label }) => [id, label]));
  const cards = drawing.cardsOf([...labels.keys()]);
  for (const card of [...(drawing.marks.get("active") ?? []), ...cards]) {
    for (const time of card.querySelectorAll(".time, .age")) setText(time, labels.get(dataOf(card, "id") ?? "") ?? "");
  }
  drawing.mark("active", cards);
}

/**
 * At most six characters, and a sign if the state was entered at some unknown time before.
 * @param {Active} active
 * @param {number} now
 */
function timeInState(active, now) {
  const seconds = Math.max(0, now - active.since);
  const sign = active.exact ? "" : "≥";
  if (seconds < 100) return `${sign}${seconds.toFixed(1)}s`;
  if (seconds < 6000) return `${sign}${(seconds / 60).toFixed(1)}m`;
  return `${sign}${(seconds / 3600).toFixed(1)}h`;
}

/** @type {(task: () => Promise<unknown>, period: number) => Promise<never>} */
async function keepDoing(task, period) {
  for (;;) {
    await task();
    await new Promise((wake) => setTimeout(wake, period));
  }
}
