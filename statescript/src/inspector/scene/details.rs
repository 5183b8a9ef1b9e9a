//! What the page tells about an item, a node or a statement when it is clicked.

use super::kind_name;
use crate::Info;
use crate::info::edge::Statement;
use crate::info::{Location, Node, NodeKind};
use serde_json::{Value, json};
use std::prelude::rust_2024::*;

/// A heading and its value. One without a value is left out.
type Fact<'a> = (&'a str, Option<&'a str>);

fn details(kind: &str, title: &str, docs: &str, location: Location, facts: &[Fact<'_>]) -> Value {
    let known = facts.iter().filter(|fact| fact.1.is_some());
    json!({
        "kind": kind,
        "title": title,
        "docs": docs,
        "source": location.to_string(),
        "facts": known.collect::<Vec<_>>(),
    })
}

pub fn of_item(item: &Info) -> Value {
    let kind = kind_name(item.kind());
    details(&kind, item.name(), item.docs(), item.location(), &[])
}

pub fn of_node(node: Node) -> Value {
    let bans: Vec<_> = node.bans().map(|tag| tag.as_str()).collect();
    let bans = (!bans.is_empty()).then(|| bans.join(", "));
    let facts = [
        ("Code", node.code()),
        ("Nests", node.nested().map(Info::name)),
        ("Tag", node.tag().map(|tag| tag.as_str())),
        ("Bans", bans.as_deref()),
    ];
    let kind = kind_name(node.kind());
    let mut value = details(&kind, node.name(), node.docs(), node.location(), &facts);
    let ports = node.ports().filter(|_| node.kind() != NodeKind::Action);
    value["ports"] = ports
        .map(|port| json!({ "text": port.name, "kind": kind_name(port.kind) }))
        .collect();
    value
}

pub fn of_statement(statement: Statement) -> Value {
    match statement {
        Statement::Wire(wire, _) => {
            details("wire", &wire.to_string(), wire.docs(), wire.location(), &[])
        }
        Statement::Jump(jump) => {
            details("jump", &jump.to_string(), jump.docs(), jump.location(), &[])
        }
        Statement::Rule(rule) => {
            let priority = rule.priority().to_string();
            let facts = [
                ("Priority", Some(&*priority)),
                ("On", rule.on()),
                ("After", rule.after()),
                ("If", rule.guard()),
            ];
            let title = rule.to_string();
            details("rule", &title, rule.docs(), rule.location(), &facts)
        }
    }
}
