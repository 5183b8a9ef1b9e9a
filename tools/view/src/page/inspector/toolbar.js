// The bar with the instance's name and status, and the chips of its active states.

class Toolbar {
  /** @type {Map<Id, HTMLElement>} */
  chips = new Map();
  /** What the bar's height was found for. */
  heightIsFor = "";

  /** @param {(node: Id) => void} onLocate */
  constructor(onLocate) {
    this.onLocate = onLocate;
  }

  /** @type {(session: Session | null, past: Past, isOnline: boolean) => void} */
  render(session, past, isOnline) {
    const { active, time } = past.moment;
    const name = session ? labelOf(session.summary) : "";
    const connection = !isOnline ? "offline" : session?.isGone ? "gone" : past.frozen ? "frozen" : "live";
    const status = past.hasPanicked ? "Panicked" : connection === "live" ? past.report?.status : "";
    document.title = name ? `${name} · statescript` : "statescript inspector";
    setText(byId("instance-name"), name);
    setText(byId("status"), status ?? "");
    setText(byId("clock"), past.report ? `t = ${time.toFixed(1)}s` : "");
    setText(fill(byId("connection"), { class: connection }, []), connection);

    const [bar, states] = [byId("current"), summarise(active, time)];
    const chips = reconcile(bar, this.chips, states.map(({ id }) => id), (id) => {
      const chip = button("", { title: id, class: id.includes(".") ? "inner" : "" }, () => this.onLocate(id));
      return fill(chip, {}, [html("span"), html("time")]);
    });
    states.forEach(({ path, label }, index) => {
      setText(chips[index].children[0], path[path.length - 1]);
      setText(chips[index].children[1], label);
    });
    // The bar grows with its chips but does not shrink again, or the drawing would jump about.
    const subject = `${session?.summary.item} ${innerWidth}`;
    bar.style.minHeight = subject === this.heightIsFor ? `${bar.offsetHeight}px` : "";
    this.heightIsFor = subject;
  }
}
