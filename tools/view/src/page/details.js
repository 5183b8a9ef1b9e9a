// The panel about the selected node, rule or wire.

class DetailsPanel {
  /** @type {Details | undefined} */
  shown;

  /** @type {(drawing: Drawing, selection: Id | undefined, onPick: (id: Id) => void) => void} */
  render(drawing, selection, onPick) {
    const details = drawing.detailsOf(selection ?? "") ?? drawing.detailsOf("");
    if (details === this.shown) return;
    this.shown = details;
    const panel = byId("details");
    if (!details) return panel.replaceChildren();

    /** @type {(heading: string, ...value: (Node | string)[]) => Node[]} */
    const fact = (heading, ...value) => [html("dt", {}, heading), html("dd", {}, ...value)];
    /** @param {Id} id */
    const link = (id) => button(withArrow(drawing.detailsOf(id)?.title ?? id), { class: "link" }, () => onPick(id));
    /** @type {(list: [string, Id[]]) => Node[]} */
    const list = ([heading, ids]) =>
      ids.length > 0 ? [html("h3", {}, heading), html("div", { role: "group", "aria-label": heading }, ...ids.map(link))] : [];
    const ports = (details.ports ?? []).map(([name, kind]) => html("span", { class: kind }, name));
    panel.replaceChildren(
      html("div", { class: "kind" }, details.kind),
      html("h2", {}, withArrow(details.title)),
      ...details.docs.split(/\n\s*\n/).filter(Boolean).map(paragraph),
      html(
        "dl",
        {},
        ...details.facts.flatMap(([heading, value]) => fact(heading, value)),
        ...fact("Source", details.source),
        ...(ports.length > 0 ? fact("Ports", ...ports) : []),
      ),
      ...(details.lists ?? []).flatMap(list),
      ...list(["Ends with it", drawing.endsWith(selection ?? "")]),
      ...list(["From", details.from ?? []]),
      ...list(["To", details.to ?? []]),
    );
    panel.parentElement?.scrollTo(0, 0);
  }
}

/**
 * A paragraph of a doc comment. Of its Markdown, only `code` is set apart.
 * @param {string} text
 */
function paragraph(text) {
  const parts = text.split(/`([^`]+)`/).map((part, index) => (index % 2 ? html("code", {}, part) : part));
  return html("p", {}, ...parts);
}
