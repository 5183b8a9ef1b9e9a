//! The distinct types of an item's states, and the indices of the ports that its wires name.

use super::generics::{can_be_probed, is_generic};
use super::naming::hidden_name;
use crate::code::{Splice, Tokens};
use crate::emit::tokens::{ident, number};
use crate::ir::{Body, Item, NodeId, NodeKind, Origin, Outlet, OwnPort, Source};
use crate::names::plain;
use proc_macro2::Ident;
use std::collections::HashMap;

/// The type of a typed state, or the exit type of an inline state with `check`, an `until` or a
/// choice with a value.
pub struct StateType {
    pub written: Tokens,
    pub is_generic: bool,
    pub is_exit_only: bool,
    /// The first node that has it.
    first_node: Ident,
    /// What generated code calls it.
    pub name: Tokens,
    /// The declaration of that name, if it needs one.
    pub alias: Tokens,
    /// The `Verdict` of its probe, for a type that can be probed.
    pub verdict: Option<Ident>,
}

#[derive(Default)]
pub struct StateTypes {
    pub all: Vec<StateType>,
    of_node: Vec<Option<usize>>,
    /// A type's index and a port's name, for each constant that looks one up.
    ports: Vec<(usize, String)>,
    port_indices: HashMap<(usize, String), usize>,
}

impl StateType {
    /// Its exit type, as it is written inside the anonymous constant.
    pub fn exit(&self) -> Tokens {
        let name = &self.name;
        if self.is_exit_only {
            name.clone()
        } else {
            code!(<#name as __rt::State>::Exit)
        }
    }

    /// The `Verdict` on whether this exit takes a pattern in parentheses.
    pub fn pattern_check(&self, exit: &Ident) -> Ident {
        check_name(exit, &self.first_node)
    }

    /// Its `PortNames`.
    pub fn ports(&self) -> Tokens {
        let name = &self.name;
        if self.is_exit_only {
            code!(__rt::exits_only::<#name>())
        } else {
            code!(<#name as __rt::State>::PORTS)
        }
    }

    pub fn type_info(&self) -> Tokens {
        let (name, ports) = (&self.name, self.ports());
        if self.is_exit_only {
            code!(__rt::type_info(#ports, &[], __rt::None))
        } else {
            code!(<#name as __rt::State>::TYPE_INFO)
        }
    }
}

impl StateTypes {
    pub fn of(item: &Item, runtime: &Tokens) -> Self {
        let mut types = Self::default();
        let mut indices = HashMap::new();
        for node in &item.nodes {
            let (written, is_exit_only) = match &node.kind {
                NodeKind::Typed { ty, .. } => (ty.tokens(), false),
                NodeKind::Inline {
                    check: Some(check), ..
                } => (check.exit.tokens(), true),
                NodeKind::Computed { exit, .. } => (exit.tokens(), true),
                NodeKind::Until(_) => (code!(#runtime::Done), true),
                _ => {
                    types.of_node.push(None);
                    continue;
                }
            };
            let index = *indices
                .entry((written.to_string(), is_exit_only))
                .or_insert(types.all.len());
            types.of_node.push(Some(index));
            if index == types.all.len() {
                let is_generic = is_generic(item, &written);
                let is_probed = match &node.kind {
                    NodeKind::Typed { ty, .. } => {
                        !is_generic || can_be_probed(ty, &item.header.generics)
                    }
                    NodeKind::Computed { .. } => !is_generic,
                    _ => false,
                };
                let verdict = is_probed.then(|| check_name(&node.name, &item.header.name));
                let admitted = match &verdict {
                    Some(verdict) => code!(<#verdict as #runtime::Admit<#written>>::State),
                    None => written.clone(),
                };
                // An alias could not name the item's parameters, or leave out a choice's lifetimes.
                let (name, alias) = if verdict.is_some() && !is_generic && !is_exit_only {
                    let name = hidden_name(item, &format!("type_of_{}", plain(&node.name)));
                    (code!(#name), code!(type #name = #admitted;))
                } else {
                    (admitted, Tokens::new())
                };
                types.all.push(StateType {
                    written,
                    is_generic,
                    is_exit_only,
                    first_node: node.name.clone(),
                    name,
                    alias,
                    verdict,
                });
            }
        }
        for (node, port) in own_ports(item) {
            if let (OwnPort::Named(name, _), Some(ty)) = (port, types.of_node[node]) {
                let key = (ty, plain(name));
                if *types
                    .port_indices
                    .entry(key.clone())
                    .or_insert(types.ports.len())
                    == types.ports.len()
                {
                    types.ports.push(key);
                }
            }
        }
        types
    }

    pub fn index_of(&self, node: NodeId) -> Option<usize> {
        self.of_node[node]
    }

    pub fn get(&self, node: NodeId) -> Option<&StateType> {
        self.of_node[node].map(|index| &self.all[index])
    }

    /// The type of a node that is known to have one.
    pub fn of_node(&self, node: NodeId) -> &StateType {
        self.get(node).expect("the node is typed or has a check")
    }

    /// The index of a port, in a method of the vars. `node._` has none.
    pub fn port(&self, node: NodeId, port: &OwnPort) -> Option<Tokens> {
        match port {
            OwnPort::Named(name, _) => {
                let ty = self.of_node[node].expect("the node is typed or has a check");
                let constant = port_constant(self.port_indices[&(ty, plain(name))]);
                Some(code!(Self::#constant))
            }
            OwnPort::Index(index, _) => Some(number((*index).min(u16::MAX.into())).tokens()),
            OwnPort::OtherExits(_) => None,
        }
    }

    pub fn port_constants(&self) -> Tokens {
        let constants = self.ports.iter().enumerate().map(|(index, (ty, name))| {
            let (constant, ports) = (port_constant(index), self.all[*ty].ports());
            code!(const #constant: u16 = __rt::port_named(#ports, #name);)
        });
        constants.collect()
    }
}

/// rustc shows the name of a check that fails, so it is in the user's words.
fn check_name(part: &Ident, whole: &Ident) -> Ident {
    ident(&format!("check_of_{}_in_{}", plain(part), plain(whole)))
}

fn port_constant(index: usize) -> Ident {
    ident(&format!("__PORT_{index}"))
}

/// Each use of a port of a state's own type, in written order.
pub fn own_ports(item: &Item) -> Vec<(NodeId, &OwnPort)> {
    match &item.body {
        Body::Graph(graph) => (graph.wires.iter())
            .filter_map(|wire| match &wire.source {
                Source::Node(node, Outlet::Own(port)) => Some((*node, port)),
                _ => None,
            })
            .collect(),
        Body::Machine(machine) => (machine.rules.iter())
            .filter_map(|rule| match &rule.from {
                Origin::Exit(node, port) => Some((*node, port)),
                _ => None,
            })
            .collect(),
    }
}
