// The panel about the selected node, rule or wire.

class DetailsPanel {
  /** @type {Details | undefined} */
  shown;

  /** @type {(details: Details | undefined, isSelection: boolean) => void} */
  render(details, isSelection) {
    if (details === this.shown) return;
    this.shown = details;
    const panel = byId("details");
    if (!details) return panel.replaceChildren();

    /** @type {(heading: string, ...value: (Node | string)[]) => Node[]} */
    const fact = (heading, ...value) => [html("dt", {}, heading), html("dd", {}, ...value)];
    const ports = (details.ports ?? []).map(({ text, kind }) => html("span", { class: kind }, text));
    panel.replaceChildren(
      html("div", { class: "kind" }, details.kind),
      html("h2", {}, details.title),
      ...details.docs.split(/\n\s*\n/).filter(Boolean).map(paragraph),
      html(
        "dl",
        {},
        ...details.facts.flatMap(([heading, value]) => fact(heading, value)),
        ...fact("Source", details.source),
        ...(ports.length > 0 ? fact("Ports", ...ports) : []),
      ),
      isSelection ? "" : html("p", { class: "hint" }, "Click a node, a rule or a wire to read about it."),
    );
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
