// The bar with the current state, and the choice of theme.

const THEME_KEY = "statescript-theme";

class Toolbar {
  /** @type {Map<Position, HTMLElement>} */
  chips = new Map();

  /** @param {(node: Position) => void} onLocate */
  constructor(onLocate) {
    this.onLocate = onLocate;
    const system = matchMedia("(prefers-color-scheme: dark)");
    const style = document.documentElement.style;
    const isDark = () => (style.colorScheme ? style.colorScheme === "dark" : system.matches);
    const label = () => setText(byId("theme"), isDark() ? "Light" : "Dark");
    style.colorScheme = storage()?.getItem(THEME_KEY) ?? "";
    label();
    system.addEventListener("change", label);
    byId("theme").addEventListener("click", () => {
      style.colorScheme = isDark() ? "light" : "dark";
      storage()?.setItem(THEME_KEY, style.colorScheme);
      label();
    });
  }

  /** @type {(name: string, past: Past, online: boolean) => void} */
  render(name, past, online) {
    const { active, time } = past.moment;
    document.title = name ? `${name} · statescript` : "statescript inspector";
    setText(byId("instance-name"), name);
    setText(byId("status"), past.frozen ? "" : (past.report?.status ?? ""));
    setText(byId("clock"), past.report ? `t = ${time.toFixed(1)}s` : "");
    const connection = !online ? "offline" : past.frozen ? "frozen" : "live";
    setText(fill(byId("connection"), { class: connection }, []), connection);

    const states = active.toSorted((a, b) => a.node - b.node);
    const nodes = states.map(({ node }) => node);
    const chips = reconcile(byId("current"), this.chips, nodes, (node) => {
      const chip = html("button", { title: "Show it in the graph" }, html("span"), html("time"));
      chip.addEventListener("click", () => this.onLocate(node));
      return chip;
    });
    states.forEach((state, index) => {
      const [path, age] = chips[index].children;
      setText(path, state.path.join("."));
      setText(age, timeInState(state, time));
    });
  }
}

/** A browser that is set to keep no site data throws at the very mention of its storage. */
function storage() {
  try {
    return localStorage;
  } catch {
    return null;
  }
}
