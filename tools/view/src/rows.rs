//! What a statement says on the card that it leaves.

use crate::card::Row;
use crate::{Item, ItemKind, Node, NodeKind, Origin, PortKind, Statement, Target};

/// The port of an action or a join.
const ONLY_PORT: &str = "then";

/// The port that a statement leaves by, and its kind, if it has one.
pub fn port_of<'a>(item: &Item, statement: &'a Statement) -> Option<(&'a str, PortKind)> {
    match (&statement.origin, item.kind) {
        (Origin::Port(node, name), kind) => {
            let mut ports = item.nodes[*node].ports.iter();
            let unknown = match kind {
                ItemKind::Graph => PortKind::Event,
                ItemKind::Machine => PortKind::Exit,
            };
            let known = ports.find(|port| port.name == *name);
            Some((name, known.map_or(unknown, |port| port.kind)))
        }
        (Origin::OtherExits(_), _) => Some(("_", PortKind::Exit)),
        (Origin::Nodes(_), ItemKind::Graph) => Some((ONLY_PORT, PortKind::Event)),
        _ => None,
    }
}

/// When it applies, in as few words as will do.
pub fn trigger(item: &Item, statement: &Statement) -> String {
    let head = match &statement.origin {
        Origin::Jump(keyword) => Some(keyword.clone()),
        Origin::OtherExits(_) => Some("other exits".to_owned()),
        _ => port_of(item, statement).map(|(name, _)| match &statement.reasons {
            Some(reasons) => format!("{name}({})", without_paths(reasons)),
            None => name.to_owned(),
        }),
    };
    let guard_word = if statement.is_sustained {
        "while"
    } else {
        "if"
    };
    let clauses = [
        ("after", &statement.after),
        ("for", &statement.held_for),
        ("in", &statement.tests),
        (guard_word, &statement.guard),
    ];
    let clauses = clauses.map(|(word, text)| text.as_ref().map(|text| format!("{word} {text}")));
    let input = statement.on.as_deref().map(without_paths);
    let words: Vec<_> = [head, input].into_iter().chain(clauses).flatten().collect();
    words.join(" ")
}

/// `Hit(_) | Miss` for `Sense::Hit(_) | Sense::Miss`. A pattern with a literal is left alone.
fn without_paths(pattern: &str) -> String {
    if pattern.contains(['"', '\'']) {
        return pattern.to_owned();
    }
    let (paths, last) = pattern.rsplit_once("::").unwrap_or(("", pattern));
    let is_name = |character: char| character.is_alphanumeric() || character == '_';
    let kept = paths.split("::").map(|part| part.trim_end_matches(is_name));
    kept.chain([last]).collect()
}

/// A row for each target, or one for a statement that has none.
pub fn of_statement(
    item: &Item,
    statement: &Statement,
    id: &str,
    mut card_of: impl FnMut(Target) -> usize,
) -> Vec<Row> {
    let port = port_of(item, statement);
    let kind = match (&statement.origin, port) {
        (_, Some((_, kind))) => kind.word(),
        (Origin::Start, _) if item.kind == ItemKind::Graph => PortKind::Subgraph.word(),
        (Origin::Jump(_), _) => "jump",
        _ => "rule",
    };
    let row = |trigger: String, outcome: String| Row {
        trigger,
        outcome,
        target: None,
        statement: Some(id.to_owned()),
        port: port.map(|(name, _)| name.to_owned()),
        text: statement.text.clone(),
        kind,
        arrow_kind: kind,
    };
    let mut first = trigger(item, statement);
    if first.is_empty() && item.kind == ItemKind::Machine {
        first.push_str("else");
    }
    if statement.targets.is_empty() {
        let outcome = match item.kind {
            ItemKind::Graph => "do",
            ItemKind::Machine if statement.is_defer => "defer",
            ItemKind::Machine => "stay",
        };
        return vec![row(first, outcome.to_owned())];
    }
    let further = if item.kind == ItemKind::Machine {
        "&"
    } else {
        ""
    };
    let triggers = [first]
        .into_iter()
        .chain(std::iter::repeat(further.to_owned()));
    let rows = triggers.zip(&statement.targets).map(|(trigger, &target)| {
        let name = target.node().map_or("halt", |node| &item.nodes[node].name);
        Row {
            target: Some(card_of(target)),
            arrow_kind: if matches!(target, Target::Abort(_)) {
                "abort"
            } else {
                kind
            },
            ..row(trigger, format!("{name}{}", target.suffix()))
        }
    });
    rows.collect()
}

/// Adds a row for each of a node's own ports that leads nowhere, and puts a graph's in port order.
pub fn complete_ports(kind: ItemKind, node: &Node, rows: &mut Vec<Row>) {
    if kind == ItemKind::Machine && rows.iter().any(|row| row.port.as_deref() == Some("_")) {
        return;
    }
    let is_plain = matches!(node.kind, NodeKind::Action | NodeKind::Join);
    for port in node
        .ports
        .iter()
        .filter(|port| !port.is_standard && !is_plain)
    {
        if !rows.iter().any(|row| row.port.as_ref() == Some(&port.name)) {
            rows.push(Row {
                trigger: port.name.clone(),
                port: Some(port.name.clone()),
                text: format!("{}.{}", node.name, port.name),
                kind: port.kind.word(),
                ..Row::default()
            });
        }
    }
    if kind == ItemKind::Graph {
        rows.sort_by_key(|row| {
            let mut names = node.ports.iter().map(|port| &port.name);
            let place = names.position(|name| Some(name) == row.port.as_ref());
            place.unwrap_or(usize::MAX)
        });
    }
}

#[cfg(test)]
mod tests {
    use super::without_paths;

    #[test]
    fn a_pattern_loses_only_its_paths() {
        assert_eq!(
            without_paths("a::Sense::Hit(_) | Sense::Miss"),
            "Hit(_) | Miss"
        );
        assert_eq!(without_paths("Key::Down(Code::A)"), "Down(A)");
        assert_eq!(without_paths("Miss"), "Miss");
        assert_eq!(without_paths("Said(\"a::b\")"), "Said(\"a::b\")");
    }
}
