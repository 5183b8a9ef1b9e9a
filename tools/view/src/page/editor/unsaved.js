// What was typed in the form and the source has not taken. It outlives the form, a refusal and a visit to another item.

/** @typedef {{ item: ItemId, part: string, field: string }} Slot */

const unsaved = {
  /** @type {(Slot & { text: string })[]} */
  entries: [],

  /** @param {Slot} slot */
  find({ item, part, field }) {
    return this.entries.find((it) => it.item === item && it.part === part && it.field === field);
  },

  /** @type {(slot: Slot, text: string | null) => void} */
  set(slot, text) {
    const old = unsaved.find(slot);
    unsaved.entries = unsaved.entries.filter((it) => it !== old).concat(text === null ? [] : { ...slot, text });
  },

  /**
   * Follows an item's parts to their new keys, and gives the text of those that have none.
   * @type {(item: ItemId, now: (part: string) => string | undefined) => string[]}
   */
  rekey(item, now) {
    const moved = unsaved.entries.map((entry) => ({ entry, part: entry.item === item ? now(entry.part) : entry.part }));
    unsaved.entries = moved.flatMap(({ entry, part }) => (part === undefined ? [] : { ...entry, part }));
    return moved.filter(({ part }) => part === undefined).map(({ entry }) => entry.text);
  },
};
