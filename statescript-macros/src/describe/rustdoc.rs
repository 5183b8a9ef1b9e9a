//! The diagram and the table of nodes in a generated type's rustdoc.
//!
//! rustdoc needs its text before rustc knows any type, so this is a sketch of one level from what
//! is written. `INFO.mermaid()` draws the whole.

use super::text;
use crate::ir::{
    Body, Destination, Graph, Item, Machine, Node, NodeKind, Origin, Outlet, OwnPort, Rule, Source,
    Target,
};

const START: &str = "start((start))";
const HALT: &str = "halt(((halt)))";

/// Markdown to follow the item's own docs.
pub fn rustdoc(item: &Item) -> String {
    let mut out = String::from("\n# Diagram\n\n```mermaid\nflowchart LR\n");
    for (id, node) in item.nodes.iter().enumerate() {
        let (open, close) = match node.kind {
            NodeKind::Action(_) => ("[", "]"),
            NodeKind::Condition(_)
            | NodeKind::Choice
            | NodeKind::Computed { .. }
            | NodeKind::Join => ("{{", "}}"),
            _ => ("(", ")"),
        };
        let name = entities(&text::name(&node.name));
        out += &format!("    n{id}{open}\"{name}\"{close}\n");
    }
    match &item.body {
        Body::Graph(graph) => draw_wires(&mut out, graph),
        Body::Machine(machine) => draw_rules(&mut out, item, machine),
    }
    out += "```\n\n# Nodes\n\n| name | kind | definition | tag | bans | about |\n";
    out += "|---|---|---|---|---|---|\n";
    for node in &item.nodes {
        out += &table_row(node);
    }
    out
}

fn draw_wires(out: &mut String, graph: &Graph) {
    for wire in &graph.wires {
        let (from, (port, owns)) = match &wire.source {
            Source::Start => (START.to_owned(), (String::new(), true)),
            Source::Node(node, outlet) => (format!("n{node}"), outlet_label(outlet)),
        };
        let arrow = if owns { "==>" } else { "-->" };
        for target in &wire.targets {
            let (arrow, input, to) = match target {
                Target::Enter(entry) => (arrow, "", format!("n{}", entry.node)),
                Target::Restart(entry) => (arrow, " (restart)", format!("n{}", entry.node)),
                Target::Abort(node, _) => ("-.-x", " (abort)", format!("n{node}")),
                Target::Halt(_) => (arrow, "", HALT.to_owned()),
            };
            draw_edge(out, &from, arrow, &format!("{port}{input}"), &to);
        }
    }
}

/// The port's name, and whether it is known to own what it starts.
fn outlet_label(outlet: &Outlet) -> (String, bool) {
    let name = match outlet {
        Outlet::Next => String::new(),
        Outlet::Branch(value) | Outlet::Watched(value) => value.to_string(),
        Outlet::OnActivate => "on_activate".to_owned(),
        Outlet::OnDeactivate(None) => "on_deactivate".to_owned(),
        Outlet::OnDeactivate(Some(reasons)) => format!("on_deactivate({})", text::code(reasons)),
        Outlet::OnAbort => "on_abort".to_owned(),
        Outlet::Subgraph => "subgraph".to_owned(),
        Outlet::Heard => "Heard".to_owned(),
        Outlet::Own(port) => own_port_label(port),
    };
    (
        name,
        matches!(outlet, Outlet::Subgraph | Outlet::Watched(_)),
    )
}

fn own_port_label(port: &OwnPort) -> String {
    match port {
        OwnPort::Named(name, _) => text::name(name),
        OwnPort::Index(index, _) => format!("port {index}"),
        OwnPort::OtherExits(_) => "other exits".to_owned(),
    }
}

fn draw_rules(out: &mut String, item: &Item, machine: &Machine) {
    for (index, rule) in machine.rules.iter().enumerate() {
        let sources = match &rule.from {
            Origin::Start => vec![START.to_owned()],
            Origin::Any { .. } => vec!["any([any state])".to_owned()],
            Origin::States(states) => states.iter().map(|id| format!("n{id}")).collect(),
            Origin::Exit(id, _) | Origin::Choice(id) => vec![format!("n{id}")],
        };
        let label = format!("[{}]{}", index + 1, rule_label(item, rule));
        for from in &sources {
            let (arrow, to) = match &rule.to {
                Some(Destination::Node(entry)) => ("-->", format!("n{}", entry.node)),
                Some(Destination::Several(entries)) => ("-->", format!("n{}", entries[0].node)),
                Some(Destination::Halt(_)) => ("-->", HALT.to_owned()),
                None => ("-.->", from.clone()),
            };
            draw_edge(out, from, arrow, &label, &to);
        }
    }
    for (index, jump) in machine.jumps.iter().enumerate() {
        let from = format!("j{index}([\"jump {}\"])", text::name(&jump.keyword));
        draw_edge(out, &from, "-.->", "", &format!("n{}", jump.to.node));
    }
}

fn rule_label(item: &Item, rule: &Rule) -> String {
    let origin = match &rule.from {
        Origin::Exit(_, port) => format!(" {}", own_port_label(port)),
        Origin::Any { except } if !except.is_empty() => {
            let names = except.iter().map(|&id| text::name(&item.nodes[id].name));
            format!(" except {}", names.collect::<Vec<_>>().join(" | "))
        }
        _ => String::new(),
    };
    let clauses = [
        (" on ", rule.on.as_ref().map(text::code)),
        (" after ", rule.after.as_ref().map(text::delay)),
        (" if ", rule.guard.as_ref().map(text::code)),
    ];
    clauses
        .into_iter()
        .fold(origin, |label, (word, text)| match text {
            Some(text) => label + word + &text,
            None => label,
        })
}

fn draw_edge(out: &mut String, from: &str, arrow: &str, label: &str, to: &str) {
    *out += &match label.trim() {
        "" => format!("    {from} {arrow} {to}\n"),
        label => format!("    {from} {arrow}|\"{}\"| {to}\n", entities(label)),
    };
}

fn table_row(node: &Node) -> String {
    let bans: Vec<_> = node.bans.iter().map(text::code).collect();
    let docs = text::docs(&node.docs);
    let summary: Vec<_> = docs.lines().take_while(|line| !line.is_empty()).collect();
    format!(
        "| `{}` | {} | {} | {} | {} | {} |\n",
        text::name(&node.name),
        text::keyword(node),
        code_cell(&text::definition(node)),
        code_cell(
            &node
                .tag
                .as_ref()
                .map(syn::LitStr::value)
                .unwrap_or_default()
        ),
        code_cell(&bans.join(", ")),
        summary.join(" ").replace('|', "\\|"),
    )
}

fn code_cell(code: &str) -> String {
    if code.is_empty() {
        return String::new();
    }
    let longest_run = code.split(|c| c != '`').map(str::len).max();
    let fence = "`".repeat(longest_run.unwrap_or_default() + 1);
    let one_line = code.replace(['\n', '\r'], " ").replace('|', "\\|");
    format!("{fence} {one_line} {fence}")
}

/// Hides all that Mermaid would act on in a label, as the runtime's `diagram::mermaid` does.
fn entities(text: &str) -> String {
    let mut out = String::new();
    let mut in_word = false;
    for c in text.chars() {
        match c {
            '"' => out += "#quot;",
            '&' => out += "#amp;",
            '<' => out += "#lt;",
            '>' => out += "#gt;",
            _ if c.is_control() || "#$%*\\`~|".contains(c) || (c == '_' && !in_word) => {
                out += &format!("#{};", u32::from(c));
            }
            _ => out.push(c),
        }
        in_word = c.is_alphanumeric();
    }
    for keyword in ["style", "classDef", ":fa-", "](", "://", "direction "] {
        let (head, last) = keyword.split_at(keyword.len() - 1);
        out = out.replace(keyword, &format!("{head}#{};", last.as_bytes()[0]));
    }
    out
}
