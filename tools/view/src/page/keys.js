// Buttons, and the keys that do the same.

/**
 * A key is as `KeyboardEvent.key` has it, with letters in lower case, and after `Ctrl+` if it needs that or ⌘.
 * @typedef {[button: string | null, keys: string[], act: () => void]} Control
 */

/** @type {(controls: Control[], afterwards: () => void) => void} */
function bindControls(controls, afterwards) {
  /** @param {() => void} act */
  const perform = (act) => {
    act();
    afterwards();
  };
  for (const [id, , act] of controls) if (id) byId(id).addEventListener("click", () => perform(act));
  window.addEventListener("keydown", (event) => {
    const { target, key } = event;
    if (event.defaultPrevented || event.altKey || !(target instanceof Element) || target.closest("dialog")) return;
    if (target.matches("input, textarea, select")) return void (key === "Escape" && leaveField());
    if ([" ", "Enter"].includes(key) && target.matches("button, summary, [role=button]")) return;

    const modifiers = event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? "Shift+" : ""}` : "";
    const name = modifiers + (key.length === 1 ? key.toLowerCase() : key);
    const act = controls.find(([, keys]) => keys.includes(name))?.[2];
    if (!act) return;
    event.preventDefault();
    perform(act);
  });
}

/** Gives the keys back to the page. */
function leaveField() {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}
