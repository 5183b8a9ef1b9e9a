// A searchable list to choose from: items, the palette, ports and targets.

/**
 * @template T
 * @typedef {{ label: string, hint?: string, value: T }} Choice
 */

const MAX_CHOICES = 200;

/**
 * Gives null if the list is dismissed.
 * @template T
 * @param {string} question
 * @param {Choice<T>[]} choices
 * @param {(typed: string) => Choice<T>} [ofTyped] Makes a last choice of what was typed.
 * @returns {Promise<T | null>}
 */
function pick(question, choices, ofTyped) {
  const dialog = /** @type {HTMLDialogElement} */ (byId("picker"));
  const search = /** @type {HTMLInputElement} */ (byId("picker-search"));
  return new Promise((resolve) => {
    let [listed, cursor] = [choices, 0];
    /** @param {Choice<T> | undefined} choice */
    const take = (choice) => {
      if (!choice) return;
      dialog.close();
      leaveField();
      resolve(choice.value);
    };
    const render = () => {
      const rows = listed.map((choice, place) => {
        const row = button("", { class: "link", tabindex: -1, "aria-current": place === cursor }, () => take(choice));
        return fill(row, {}, [html("span", {}, choice.label), html("span", { class: "hint" }, choice.hint ?? "")]);
      });
      byId("picker-choices").replaceChildren(...(rows.length > 0 ? rows : [html("p", { class: "hint" }, "Nothing matches.")]));
      rows[cursor]?.scrollIntoView({ block: "nearest" });
    };
    const filter = () => {
      const typed = search.value.trim();
      const text = typed.toLowerCase();
      /** @param {Choice<T>} choice */
      const rank = ({ label, hint }) => {
        const name = label.toLowerCase();
        return [name === text, name.startsWith(text), name.includes(text), hint?.toLowerCase().includes(text)].indexOf(true);
      };
      listed = choices.filter((choice) => rank(choice) >= 0).sort((a, b) => rank(a) - rank(b)).slice(0, MAX_CHOICES);
      if (ofTyped && typed) listed.push(ofTyped(typed));
      cursor = 0;
      render();
    };
    search.oninput = filter;
    search.onkeydown = (event) => {
      const offset = { ArrowUp: -1, ArrowDown: 1 }[event.key];
      if (event.key === "Enter") take(listed[cursor]);
      else if (offset) cursor = Math.max(0, Math.min(listed.length - 1, cursor + offset));
      else return;
      event.preventDefault();
      render();
    };
    // An earlier list's `close` can arrive once this one is open.
    dialog.onclose = () => dialog.open || resolve(null);
    dialog.onclick = ({ target }) => target === dialog && dialog.close();
    search.value = "";
    fill(search, { placeholder: question, "aria-label": question }, []);
    filter();
    dialog.showModal();
  });
}
