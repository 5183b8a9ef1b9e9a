//! The records of `Name::INFO`. Each one's fields are in the order that the runtime's `info` names.

use super::{Locate, Table};
use crate::ir::{
    Body, Code, Delay, Destination, Entry, Item, Jump, Node, NodeId, NodeKind, Origin, Outlet,
    OwnPort, Resume, Rule, Source, Target, Wire,
};
use crate::text;
use quote::ToTokens;
use std::collections::HashMap;

/// The arguments of the runtime's `Info::new`, as far as they are known without types.
pub struct Description {
    pub table: Table,
    pub statement_count: usize,
    /// For each distinct type of a state or of its exits, the nodes that have it.
    pub types: Vec<Vec<NodeId>>,
    /// Each distinct expression of `#[bans]`.
    pub bans: Vec<Code>,
}

pub fn describe(item: &Item, locate: Locate) -> Description {
    let mut records = Records {
        table: Table::default(),
        locate,
        types: Distinct::new(),
        bans: Distinct::new(),
    };
    records.header(item);
    for (id, node) in item.nodes.iter().enumerate() {
        records.node(id, node);
    }
    let statement_count = match &item.body {
        Body::Graph(graph) => {
            graph.wires.iter().for_each(|wire| records.wire(wire));
            graph.wires.len()
        }
        Body::Machine(machine) => {
            machine.rules.iter().for_each(|rule| records.rule(rule));
            machine.jumps.iter().for_each(|jump| records.jump(jump));
            machine.rules.len()
        }
    };
    Description {
        table: records.table,
        statement_count,
        types: records.types.values,
        bans: records.bans.values,
    }
}

struct Records<'a> {
    table: Table,
    locate: Locate<'a>,
    types: Distinct<Vec<NodeId>>,
    bans: Distinct<Code>,
}

impl Records<'_> {
    fn header(&mut self, item: &Item) {
        let header = &item.header;
        let required = item.vars.iter().filter(|var| var.is_required);
        let fields: [&str; 6] = [
            &text::name(&header.name),
            match item.body {
                Body::Graph(_) => "graph",
                Body::Machine(_) => "machine",
            },
            &words(required.map(|var| text::name(&var.name))),
            &optional_code(item.pull.as_ref()),
            flag(header.options.settle.is_some()),
            &optional_code(header.options.held.as_ref()),
        ];
        let place = (self.locate)(header.name.span());
        self.table.push(place, &header.docs, 0, &fields);
    }

    fn node(&mut self, id: NodeId, node: &Node) {
        let type_key = match &node.kind {
            NodeKind::Typed { ty, .. } => Some(ty.to_token_stream().to_string()),
            NodeKind::Inline { check, .. } => check
                .as_ref()
                .map(|check| format!("-> {}", check.exit.to_token_stream())),
            NodeKind::Computed { exit, .. } => Some(format!("-> {}", exit.to_token_stream())),
            _ => None,
        };
        let type_slot = type_key.map_or(0, |key| {
            let index = self.types.index(key, Vec::new());
            self.types.values[index].push(id);
            1 + index
        });
        let banned = (node.bans.iter()).map(|ban| self.bans.index(ban.to_string(), ban.clone()));
        let fields: [&str; 9] = [
            &text::name(&node.name),
            text::keyword(node),
            &text::definition(node),
            &node.tag.as_ref().map(|tag| tag.value()).unwrap_or_default(),
            &words(banned),
            &words(node.parent),
            &words(&node.children),
            flag(node.is_parallel),
            &optional_code(node.pool.as_ref()),
        ];
        let place = (self.locate)(node.name.span());
        self.table.push(place, &node.docs, type_slot, &fields);
    }

    fn wire(&mut self, wire: &Wire) {
        let (node, port, reasons) = match &wire.source {
            Source::Start => Default::default(),
            Source::Node(node, outlet) => {
                let reasons = match outlet {
                    Outlet::OnDeactivate(reasons) => optional_code(reasons.as_ref()),
                    _ => String::new(),
                };
                (node.to_string(), outlet_key(outlet), reasons)
            }
        };
        let targets = words(wire.targets.iter().map(|target| match target {
            Target::Enter(entry) => entry_key(entry),
            Target::Restart(entry) => format!("{}.restart", entry.node),
            Target::Abort(node, _) => format!("{node}.abort"),
            Target::Halt(_) => "halt".to_owned(),
        }));
        let fields: [&str; 4] = [&node, &port, &reasons, &targets];
        let place = (self.locate)(wire.span);
        self.table.push(place, &wire.docs, 0, &fields);
    }

    fn rule(&mut self, rule: &Rule) {
        let (origin, nodes, port) = match &rule.from {
            Origin::Start => ("start", String::new(), String::new()),
            Origin::States(states) => ("", words(states), String::new()),
            Origin::Choice(choice) => ("", choice.to_string(), String::new()),
            Origin::Any { except } => ("any", words(except), String::new()),
            Origin::Exit(state, port) => ("exit", state.to_string(), own_port_key(port)),
        };
        let targets = match &rule.to {
            Some(Destination::Halt(_)) => "halt".to_owned(),
            _ => words(rule.targets().iter().map(entry_key)),
        };
        let tests = rule.tests.iter().map(|test| {
            let not = if test.is_negated { "!" } else { "" };
            format!("{not}{}", test.state)
        });
        let fields: [&str; 12] = [
            origin,
            &nodes,
            &port,
            &targets,
            &optional_code(rule.on.as_ref()),
            &optional_delay(rule.after.as_ref()),
            &optional_code(rule.guard.as_ref()),
            &words(rule.written_in),
            &words(tests),
            flag(rule.is_sustained),
            flag(rule.defer.is_some()),
            &optional_delay(rule.defer.as_ref().and_then(|defer| defer.limit.as_ref())),
        ];
        let place = (self.locate)(rule.span);
        self.table.push(place, &rule.docs, 0, &fields);
    }

    fn jump(&mut self, jump: &Jump) {
        let fields: [&str; 2] = [&text::name(&jump.keyword), &entry_key(&jump.to)];
        let place = (self.locate)(jump.keyword.span());
        self.table.push(place, &jump.docs, 0, &fields);
    }
}

/// Values that are listed once however many nodes use them.
struct Distinct<T> {
    indices: HashMap<String, usize>,
    values: Vec<T>,
}

impl<T> Distinct<T> {
    fn new() -> Self {
        Self {
            indices: HashMap::new(),
            values: Vec::new(),
        }
    }

    fn index(&mut self, key: String, value: T) -> usize {
        *self.indices.entry(key).or_insert_with(|| {
            self.values.push(value);
            self.values.len() - 1
        })
    }
}

fn entry_key(entry: &Entry) -> String {
    let input = match entry.resume {
        None => "",
        Some(Resume::Shallow) => ".resume",
        Some(Resume::Deep) => ".resume_deep",
    };
    format!("{}{input}", entry.node)
}

/// The port's index, or its name where only rustc knows the index.
fn outlet_key(outlet: &Outlet) -> String {
    let index = match outlet {
        Outlet::Next | Outlet::Branch(true) | Outlet::OnActivate => "0",
        Outlet::Branch(false) | Outlet::OnDeactivate(_) => "1",
        Outlet::OnAbort => "2",
        Outlet::Subgraph => "3",
        Outlet::Watched(true) | Outlet::Heard => "4",
        Outlet::Watched(false) => "5",
        Outlet::Own(port) => return own_port_key(port),
    };
    index.to_owned()
}

fn own_port_key(port: &OwnPort) -> String {
    match port {
        OwnPort::Named(name, _) => text::name(name),
        OwnPort::Index(index, _) => index.to_string(),
        OwnPort::OtherExits(_) => "_".to_owned(),
    }
}

fn flag(is_set: bool) -> &'static str {
    if is_set { "1" } else { "" }
}

fn optional_code(code: Option<&Code>) -> String {
    code.map(text::code).unwrap_or_default()
}

fn optional_delay(delay: Option<&Delay>) -> String {
    delay.map(text::delay).unwrap_or_default()
}

fn words(items: impl IntoIterator<Item: ToString>) -> String {
    let words: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    words.join(" ")
}
