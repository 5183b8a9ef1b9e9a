//! Copies an `INFO` into the owned description that `statescript-view` draws.

use crate::Info;
use crate::info::node::FIRST_OWN_PORT;
use crate::info::{ItemKind, Jump, Node, NodeKind, Origin, PortKind, Rule, Source, Target, Wire};
use statescript_view as view;
use std::prelude::rust_2024::*;
use std::sync::Arc;
use std::{format, vec};

/// The item, and all that is nested in it.
#[must_use]
pub fn describe(item: &'static Info) -> view::Item {
    let statements = item.wires().map(wire).chain(item.rules().map(rule));
    view::Item {
        name: item.name().to_owned(),
        kind: match item.kind() {
            ItemKind::Graph => view::ItemKind::Graph,
            ItemKind::Machine => view::ItemKind::Machine,
        },
        docs: item.docs().to_owned(),
        source: item.location().to_string(),
        nodes: item.nodes().map(node).collect(),
        statements: statements.chain(item.jumps().map(jump)).collect(),
    }
}

fn node(node: Node) -> view::Node {
    let has_standard_ports = node.tag().is_some();
    let ports = node.ports().map(|port| view::Port {
        name: port.name.to_owned(),
        kind: match port.kind {
            PortKind::Event => view::PortKind::Event,
            PortKind::Exit => view::PortKind::Exit,
            PortKind::Subgraph => view::PortKind::Subgraph,
        },
        is_standard: has_standard_ports && port.index < FIRST_OWN_PORT,
    });
    view::Node {
        name: node.name().to_owned(),
        kind: match node.kind() {
            NodeKind::State => view::NodeKind::State,
            NodeKind::Watch => view::NodeKind::Watch,
            NodeKind::Listen => view::NodeKind::Listen,
            NodeKind::Until => view::NodeKind::Until,
            NodeKind::Action => view::NodeKind::Action,
            NodeKind::Condition => view::NodeKind::Condition,
            NodeKind::Choice => view::NodeKind::Choice,
            NodeKind::Join => view::NodeKind::Join,
        },
        parent: node.parent().map(Node::index),
        is_parallel: node.is_parallel(),
        pool: node.pool().map(str::to_owned),
        code: node.code().map(str::to_owned),
        tag: node.written_tag().map(|tag| tag.to_string()),
        bans: node.bans().map(|tag| tag.to_string()).collect(),
        ports: ports.collect(),
        nested: node.nested().map(|nested| Arc::new(describe(nested))),
        docs: node.docs().to_owned(),
        source: node.location().to_string(),
    }
}

fn target(target: Target) -> view::Target {
    match target {
        Target::Enter(node) => view::Target::Enter(node.index()),
        Target::Restart(node) => view::Target::Restart(node.index()),
        Target::Abort(node) => view::Target::Abort(node.index()),
        Target::Resume(node) => view::Target::Resume(node.index()),
        Target::ResumeDeep(node) => view::Target::ResumeDeep(node.index()),
        Target::Halt => view::Target::Halt,
    }
}

fn wire(wire: Wire) -> view::Statement {
    view::Statement {
        origin: match wire.source() {
            Source::Start => view::Origin::Start,
            Source::Port(node, port) => view::Origin::Port(node.index(), port.name.to_owned()),
            Source::OtherExits(node) => view::Origin::OtherExits(node.index()),
        },
        targets: wire.targets().map(target).collect(),
        reasons: wire.reasons().map(str::to_owned),
        text: wire.to_string(),
        docs: wire.docs().to_owned(),
        source: wire.location().to_string(),
        ..view::Statement::default()
    }
}

fn rule(rule: Rule) -> view::Statement {
    let nodes: Vec<_> = rule.nodes().map(Node::index).collect();
    let first = nodes.first().copied().unwrap_or_default();
    let tests = rule.tests().map(|test| {
        let not = if test.is_negated { "!" } else { "" };
        format!("{not}{}", test.node)
    });
    let tests: Vec<_> = tests.collect();
    view::Statement {
        origin: match rule.origin() {
            Origin::Start => view::Origin::Start,
            Origin::Nodes => view::Origin::Nodes(nodes),
            Origin::Any => view::Origin::Any(nodes),
            Origin::Exit(port) => view::Origin::Port(first, port.name.to_owned()),
            Origin::OtherExits => view::Origin::OtherExits(first),
        },
        written_in: rule.written_in().map(Node::index),
        targets: rule.targets().map(target).collect(),
        is_defer: rule.defers(),
        reasons: None,
        on: rule.on().map(str::to_owned),
        after: rule.after().map(str::to_owned),
        held_for: rule.defer_limit().map(str::to_owned),
        tests: (!tests.is_empty()).then(|| tests.join(" & ")),
        guard: rule.guard().map(str::to_owned),
        is_sustained: rule.is_sustained(),
        text: rule.to_string(),
        docs: rule.docs().to_owned(),
        source: rule.location().to_string(),
    }
}

fn jump(jump: Jump) -> view::Statement {
    view::Statement {
        origin: view::Origin::Jump(jump.keyword().to_owned()),
        targets: vec![target(jump.entry())],
        text: jump.to_string(),
        docs: jump.docs().to_owned(),
        source: jump.location().to_string(),
        ..view::Statement::default()
    }
}
