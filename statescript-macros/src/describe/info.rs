//! The value of `Name::INFO`. Each record's fields are in the order that the runtime's `info` names.

use super::table::Table;
use super::text;
use crate::ir::{
    Body, Code, Destination, Item, Jump, NodeId, NodeKind, Origin, Outlet, OwnPort, Rule, Source,
    Target, Wire,
};
use proc_macro2::TokenStream;
use quote::{ToTokens, quote};
use std::collections::HashMap;

/// A constant expression of type `&'static Info`.
///
/// `type_info` gives the `TypeInfo` of a typed state, or of an inline state with `check`.
pub fn info(
    item: &Item,
    runtime: &TokenStream,
    type_info: &dyn Fn(NodeId) -> TokenStream,
) -> TokenStream {
    let header = &item.header;
    let (kind, statement_count) = match &item.body {
        Body::Graph(graph) => ("graph", graph.wires.len()),
        Body::Machine(machine) => ("machine", machine.rules.len()),
    };
    let mut table = Table::default();
    let name = text::name(&header.name);
    table.push(header.name.span(), &header.docs, 0, &[&name, kind]);

    let mut types = Distinct::default();
    let mut bans = Distinct::default();
    for (id, node) in item.nodes.iter().enumerate() {
        let type_key = match &node.kind {
            NodeKind::Typed { ty, .. } => Some(ty.to_token_stream().to_string()),
            NodeKind::Inline { check, .. } => check
                .as_ref()
                .map(|check| format!("-> {}", check.exit.to_token_stream())),
            _ => None,
        };
        let type_slot = type_key.map_or(0, |key| 1 + types.index(key, || type_info(id)));
        let banned = (node.bans.iter()).map(|ban| bans.index(ban.to_string(), || ban.clone()));
        let fields: [&str; 5] = [
            &text::name(&node.name),
            text::keyword(node),
            &text::definition(node),
            &node
                .tag
                .as_ref()
                .map(syn::LitStr::value)
                .unwrap_or_default(),
            &words(banned),
        ];
        table.push(node.name.span(), &node.docs, type_slot, &fields);
    }

    match &item.body {
        Body::Graph(graph) => {
            for wire in &graph.wires {
                push_wire(&mut table, wire);
            }
        }
        Body::Machine(machine) => {
            for rule in &machine.rules {
                push_rule(&mut table, rule);
            }
            for jump in &machine.jumps {
                push_jump(&mut table, jump);
            }
        }
    }

    let (literals, node_count) = (table.literals(), item.nodes.len());
    let (types, bans) = (types.values, bans.values);
    quote! {
        &#runtime::Info::new(#literals, #node_count, #statement_count, &[#(#types),*], &[#(#bans),*])
    }
}

/// Expressions that are emitted once however many nodes use them.
#[derive(Default)]
struct Distinct {
    indices: HashMap<String, usize>,
    values: Vec<TokenStream>,
}

impl Distinct {
    fn index(&mut self, key: String, value: impl FnOnce() -> TokenStream) -> usize {
        *self.indices.entry(key).or_insert_with(|| {
            self.values.push(value());
            self.values.len() - 1
        })
    }
}

fn push_wire(table: &mut Table, wire: &Wire) {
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
        Target::Enter(entry) => entry.node.to_string(),
        Target::Restart(entry) => format!("{}.restart", entry.node),
        Target::Abort(node, _) => format!("{node}.abort"),
        Target::Halt(_) => "halt".to_owned(),
    }));
    table.push(
        wire.span,
        &wire.docs,
        0,
        &[&node, &port, &reasons, &targets],
    );
}

fn push_rule(table: &mut Table, rule: &Rule) {
    let (origin, nodes, port) = match &rule.from {
        Origin::Start => ("start", String::new(), String::new()),
        Origin::States(states) => ("", words(states), String::new()),
        Origin::Choice(choice) => ("", choice.to_string(), String::new()),
        Origin::Any { except } => ("any", words(except), String::new()),
        Origin::Exit(state, port) => ("exit", state.to_string(), own_port_key(port)),
    };
    let target = match &rule.to {
        Some(Destination::Node(entry)) => entry.node.to_string(),
        Some(Destination::Several(entries)) => entries[0].node.to_string(),
        Some(Destination::Halt(_)) => "halt".to_owned(),
        None => String::new(),
    };
    let on = optional_code(rule.on.as_ref());
    let after = rule.after.as_ref().map(text::delay).unwrap_or_default();
    let guard = optional_code(rule.guard.as_ref());
    let fields = [origin, &nodes, &port, &target, &on, &after, &guard];
    table.push(rule.span, &rule.docs, 0, &fields);
}

fn push_jump(table: &mut Table, jump: &Jump) {
    let (keyword, target) = (text::name(&jump.keyword), jump.to.node.to_string());
    table.push(jump.keyword.span(), &jump.docs, 0, &[&keyword, &target]);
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

fn optional_code(code: Option<&Code>) -> String {
    code.map(text::code).unwrap_or_default()
}

fn words(items: impl IntoIterator<Item: ToString>) -> String {
    let words: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    words.join(" ")
}
